//! A ruleset's files, each outlined when it is first asked about.

use std::collections::HashSet;
use std::sync::OnceLock;

use effects_audit::File;
use effects_compiler::analysis::Analysis;
use effects_core::model::Model;
use effects_core::source::{FileId, Sources};

use super::cell::Texts;
use super::dialect::Dialect;
use super::freeciv::Freeciv;
use super::outline::Outline;
use super::own::Own;
use super::part::{Declaration, Part};
use super::site::Scope;
use super::wanted::List;

pub(super) struct Ruleset {
    pub(super) analysis: Analysis,
    dialect: OnceLock<Box<dyn Dialect>>,
    /// The main file first. There are none if that was not found.
    roots: Vec<Root>,
}

/// A file that is read for its own sake, and not as an include.
struct Root {
    home: File,
    file: FileId,
    part: OnceLock<Part>,
}

impl Ruleset {
    pub(super) fn new(analysis: Analysis) -> Self {
        let sources = &analysis.sources;
        let main = sources.ids().next().map(|main| {
            let named = File::ALL.into_iter().find(|file| sources[main].path.ends_with(file.name()));
            let home = match analysis.model.as_ref().map(|model| model.dialect) {
                Some("2.0") => File::Buildings,
                _ if is_own(&analysis) => File::Effects,
                _ => named.unwrap_or(File::Effects),
            };
            (home, main)
        });
        let siblings = File::ALL.into_iter().filter_map(|home| Some((home, sources.found_sibling(home.name())?)));
        let siblings = siblings.filter(|&(_, file)| main.is_some_and(|(_, main)| main != file) && !is_own(&analysis));
        let roots = main.into_iter().chain(siblings).map(|(home, file)| Root { home, file, part: OnceLock::new() });
        Self { roots: roots.collect(), analysis, dialect: OnceLock::new() }
    }

    pub(super) fn sources(&self) -> &Sources {
        &self.analysis.sources
    }

    pub(super) fn model(&self) -> Option<&Model> {
        self.analysis.model.as_ref()
    }

    pub(super) fn texts(&self) -> Texts<'_> {
        Texts { sources: self.sources(), draft: None }
    }

    pub(super) fn dialect(&self) -> &dyn Dialect {
        let new = || -> Box<dyn Dialect> {
            if is_own(&self.analysis) { Box::new(Own) } else { Box::new(Freeciv::new(self.model(), self.sources())) }
        };
        &**self.dialect.get_or_init(new)
    }

    /// Call this only for a ruleset that has a file.
    pub(super) fn main(&self) -> &Part {
        self.part(&self.roots[0])
    }

    pub(super) fn parts(&self) -> impl Iterator<Item = &Part> {
        self.roots.iter().map(|root| self.part(root))
    }

    pub(super) fn part_declaring(&self, list: &List) -> Option<&Part> {
        let home = self.dialect().home_of(list)?;
        Some(self.part(self.roots.iter().find(|root| root.home == home)?))
    }

    /// `None` for a file that is only read as a string.
    pub(super) fn part_with(&self, file: FileId) -> Option<&Part> {
        Some(self.part(self.root_with(file)?))
    }

    /// The same part's home, without outlining all the nations.
    pub(super) fn home_of(&self, file: FileId) -> Option<File> {
        Some(self.root_with(file)?.home)
    }

    fn root_with(&self, file: FileId) -> Option<&Root> {
        let own = self.roots.iter().find(|root| root.file == file);
        own.or_else(|| self.roots.iter().find(|root| self.includes(root.file, file)))
    }

    fn includes(&self, outer: FileId, inner: FileId) -> bool {
        let (sources, mut open, mut seen) = (self.sources(), vec![outer], HashSet::new());
        while let Some(file) = open.pop().filter(|_| !seen.contains(&inner)) {
            let names = sources[file].text.split("*include").skip(1).filter_map(|rest| rest.split('"').nth(1));
            open.extend(names.filter_map(|name| sources.found(name)).filter(|&included| seen.insert(included)));
        }
        seen.contains(&inner)
    }

    fn part<'a>(&self, root: &'a Root) -> &'a Part {
        root.part.get_or_init(|| {
            let outline = Outline::with_includes(self.texts(), root.file);
            let scopes = Scope::all(&outline, self.texts(), root.home).enumerate();
            let declarations = scopes.flat_map(|(position, scope)| self.declarations(position, scope)).collect();
            Part::new(root.home, outline, declarations)
        })
    }

    fn declarations(&self, section: usize, scope: Scope<'_>) -> Vec<Declaration> {
        let (dialect, texts) = (self.dialect(), scope.texts);
        let header = dialect.declared_by_header(scope).map(|list| (scope.section.header, (list, true)));
        let values = scope.sites().filter(|site| site.cell.is_text());
        let values = values.filter_map(|site| Some((site.cell, dialect.declared(site)?)));
        let declarations = header.into_iter().chain(values).map(|(cell, (list, is_whole_section))| Declaration {
            list,
            name: cell.name(texts).into(),
            span: cell.name_span(texts),
            section,
            is_whole_section,
        });
        declarations.filter(|declaration| !declaration.name.is_empty()).collect()
    }
}

fn is_own(analysis: &Analysis) -> bool {
    analysis.model.as_ref().is_some_and(|model| model.dialect == "effects-1")
}
