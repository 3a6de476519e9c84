//! The other files of a ruleset. Their mistakes stop a build only if a rule depends on them.

use std::collections::BTreeSet;

use super::lints::unused_flaw;
use super::version::Version;
use crate::dialect::context::Context;
use crate::syntax::lints::missing_file;
use crate::syntax::{Document, Flavor};
use effects_core::diagnostic::{Problem, Report};
use effects_core::source::{ReadError, Span};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum File {
    Buildings,
    Techs,
    Governments,
    Terrain,
    Units,
    Cities,
    Styles,
    Game,
    Nations,
}

impl File {
    pub(super) const ALL: [Self; 9] = [
        Self::Buildings,
        Self::Techs,
        Self::Governments,
        Self::Terrain,
        Self::Units,
        Self::Cities,
        Self::Styles,
        Self::Game,
        Self::Nations,
    ];

    pub(super) fn name(self) -> &'static str {
        match self {
            Self::Buildings => "buildings.ruleset",
            Self::Techs => "techs.ruleset",
            Self::Governments => "governments.ruleset",
            Self::Terrain => "terrain.ruleset",
            Self::Units => "units.ruleset",
            Self::Cities => "cities.ruleset",
            Self::Styles => "styles.ruleset",
            Self::Game => "game.ruleset",
            Self::Nations => "nations.ruleset",
        }
    }

    fn flavor(self, version: Version) -> Flavor {
        // These are most of a stock ruleset's text.
        let unread_keys: &[_] = if self == Self::Nations { &["cities", "leaders", "ruler_titles"] } else { &[] };
        Flavor { unread_keys, ..version.flavor() }
    }
}

/// One for each file, in order.
pub(super) type PerFile<T> = [T; File::ALL.len()];

/// What is wrong with one file, until it is known whether that matters.
#[derive(Default)]
pub(super) struct Flaws {
    pub(super) report: Report,
    missing_include: Option<Problem>,
    pub(super) dependence: Dependence,
}

/// How much of a file the rules depend on.
#[derive(Clone, Default)]
pub(super) struct Dependence {
    pub(super) is_whole: bool,
    /// Whether the rules would be accepted without the file, and mean something else.
    pub(super) is_shaping: bool,
    /// The headers of the sections that define what the rules name.
    pub(super) sections: BTreeSet<Span>,
}

/// Reads the files that `is_wanted` chooses. One that is not there is `None`.
pub(super) fn read(
    context: &mut Context<'_>,
    version: Version,
    is_wanted: impl Fn(File) -> bool,
) -> (PerFile<Option<Document>>, PerFile<Flaws>) {
    let mut all_flaws = PerFile::<Flaws>::default();
    let documents = File::ALL.map(|file| {
        let flaws = &mut all_flaws[file as usize];
        let mut document = match is_wanted(file).then(|| context.sources.find_sibling(file.name()))? {
            Ok(id) => {
                let flavor = if context.kept.is_some() { version.flavor() } else { file.flavor(version) };
                context.reader.read(context.sources, id, flavor, &mut flaws.report)
            }
            Err(ReadError::Missing { .. }) => return None,
            Err(error) => {
                flaws.report.push(Problem::unreadable(None, file.name(), &error));
                Document { is_refused: true, ..Document::default() }
            }
        };
        // A missing folder of nations is one mistake, not hundreds.
        let mut missing = document.missing_includes.drain(..);
        flaws.missing_include = missing.next().map(|first| match missing.len() {
            0 => first,
            more => first.note(format!("{more} more of the includes of {} are missing", file.name())),
        });
        drop(missing);
        Some(document)
    });
    (documents, all_flaws)
}

impl Flaws {
    /// For a file that was read before, and whose mistakes were reported then.
    pub(super) fn recalled(document: Option<&Document>) -> Self {
        let missing_include = document.and_then(|document| document.log.missing_includes.first().cloned());
        Self { missing_include, ..Self::default() }
    }

    /// Whether an error that costs the file some names will be reported, if a rule depends on the file.
    pub(super) fn lacks_include(&self, version: Version) -> bool {
        self.missing_include.is_some() && !version.skips_missing_includes()
    }

    pub(super) fn report_to(self, document: Option<&Document>, version: Version, report: &mut Report) {
        let Dependence { is_whole, sections, .. } = &self.dependence;
        let is_fatal = *is_whole && self.lacks_include(version);
        report.extend(
            self.missing_include.map(|problem| if is_fatal { problem } else { problem.as_lint(&missing_file::LINT) }),
        );
        let headers: BTreeSet<_> =
            document.iter().flat_map(|file| &file.sections).map(|section| section.span).collect();
        for problem in self.report.finish() {
            let header = problem.span.and_then(|span| headers.range(..=span).next_back());
            let matters = *is_whole || header.is_some_and(|header| sections.contains(header));
            report.push(if matters { problem } else { unused_flaw::from(problem) });
        }
    }
}
