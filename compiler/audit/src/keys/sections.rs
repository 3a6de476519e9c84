//! Which sections a file has, and how many.

use std::collections::HashMap;

use effects_compiler::lints::{duplicate_name, ignored_value};
use effects_core::diagnostic::{Problem, closest};
use effects_core::source::Span;
use effects_freeciv::dialect::lints::misspelt_section;
use effects_freeciv::syntax::{Document, Section};

use super::checker::Checker;
use crate::files::File;
use crate::names::rule_name;
use crate::schema::{Layout, Naming, Need};

impl Checker<'_> {
    pub(super) fn check_file(&mut self, file: File, document: &Document) {
        let schema = self.schema;
        let mut unread = Vec::new();
        for section in &document.sections {
            match schema.layout(file, section) {
                Some(layout) if layout.kind.naming == Naming::Prefix("effect_") => {}
                Some(layout) => self.check_section(section, layout),
                None => unread.push(section),
            }
        }
        // The lowering has gone through the effects, wherever they are, and through what else their file holds.
        for &section in unread.iter().filter(|section| file != File::Effects && !section.name.starts_with("effect_")) {
            if !section.entries.is_empty() || !section.tables.is_empty() {
                self.findings.warn(self.unread_section(file, section));
            }
        }
        for layout in schema.layouts(file) {
            let sections: Vec<_> =
                document.sections.iter().filter(|each| layout.kind.naming.fits(&each.name)).collect();
            self.check_count(layout, &sections);
            self.check_names(layout, &sections);
            if let Some(id) = document.log.file.filter(|_| sections.is_empty() && self.ruleset.files.is_complete(file))
            {
                self.check_absent(layout, &unread, Span::new(id, 0..0));
            }
        }
    }

    fn unread_section(&self, file: File, section: &Section) -> Problem {
        let message = format!("nothing reads the section `[{}]`", section.name);
        let problem = Problem::lint(&misspelt_section::LINT, section.span, message);
        if let Some(meant) = self.schema.layouts(file).find_map(|layout| mended(&section.name, layout.kind.naming)) {
            let problem = problem.note("Freeciv drops the whole section");
            return problem.help(format!("did you mean `[{meant}]`?"));
        }
        match self.schema.layouts.iter().find(|layout| layout.kind.naming.fits(&section.name)) {
            Some(home) => problem.help(format!("move it to {}", home.file.name())),
            None => problem.help("remove it, or correct its name"),
        }
    }

    fn check_count(&mut self, layout: &Layout, sections: &[&Section]) {
        let (version, what) = (self.ruleset.version, layout.kind.what);
        if let Some(most) = layout.kind.most(version)
            && let Some(surplus) = sections.get(most)
        {
            let problem = Problem::error(surplus.span, format!("this {what} is past the limit of {most} in {version}"));
            self.findings.refuse(problem.help(format!("remove {} of them", sections.len() - most)));
        }
    }

    fn check_names(&mut self, layout: &Layout, sections: &[&Section]) {
        let mut seen = HashMap::new();
        for name in sections.iter().filter(|_| layout.key("rule_name").is_some()).filter_map(|each| rule_name(each)) {
            let first = *seen.entry(name.text.to_lowercase()).or_insert(name.span);
            if first != name.span {
                let message = format!("the {} `{}` is defined twice", layout.kind.what, name.text);
                let problem = Problem::lint(&duplicate_name::LINT, name.span, message);
                self.findings.tolerate(problem.related(first, "first defined here").help("rename one of them"));
            } else if name.text.trim().is_empty() {
                let message = format!("this {} has an empty name", layout.kind.what);
                self.findings.tolerate(Problem::lint(&ignored_value::LINT, name.span, message).help("give it a name"));
            }
        }
    }

    fn check_absent(&mut self, layout: &Layout, unread: &[&Section], start: Span) {
        let naming = layout.kind.naming;
        let (message, help) = match naming {
            Naming::Prefix(prefix) if layout.kind.is_needed => {
                (format!("this file defines no {}", layout.kind.what), format!("add a section `[{prefix}...]`"))
            }
            Naming::Prefix(_) => return,
            Naming::Exactly(name) => {
                let Some((key, _)) = layout.keys.iter().find(|(_, key)| key.need == Need::Required) else { return };
                (format!("the section `[{name}]` is missing"), format!("add it, with `{key}`"))
            }
        };
        let near = unread.iter().find(|section| mended(&section.name, naming).is_some());
        let problem = Problem::error(start, message).related(near.map(|near| near.span), "this is close");
        self.findings.refuse_absence(problem.help(help));
    }
}

/// The name of that kind that `typed` seems to be a slip for.
fn mended(typed: &str, naming: Naming) -> Option<String> {
    match naming {
        Naming::Exactly(name) => closest(typed, [name]).map(str::to_owned),
        Naming::Prefix(prefix) => {
            let (start, rest) = typed.split_once(['_', '-', '.'])?;
            let stem = prefix.trim_end_matches('_');
            let is_shortened = start.len() * 2 > stem.len() && stem.ends_with(start);
            (is_shortened || closest(start, [stem]).is_some()).then(|| format!("{stem}_{rest}"))
        }
    }
}
