//! The tables of requirements of a whole ruleset, lowered.

use std::collections::HashMap;

use effects_core::diagnostic::Problem;
use effects_core::model::{Model, Requirement};
use effects_core::source::Span;
use effects_freeciv::dialect::modern::{Branch, Cast, Grouping, Reading, TableReader, Test};
use effects_freeciv::syntax::Section;

use super::places::{PLACES, Place};
use crate::files::File;
use crate::read;
use crate::ruleset::Ruleset;

/// Every table of requirements but those of the effects, which are in the ruleset's own model.
pub struct RequirementTables<'a> {
    /// What the requirements refer to: `requirement.english(&tables.model)` puts one into words. It has no rules, and
    /// its ids are not those of the ruleset's own model.
    pub model: Model,
    /// A key that a section leaves out has no table.
    pub tables: Vec<RequirementTable<'a>>,
    pub(crate) reader: TableReader<'a>,
    /// By the header of the section, and the key.
    positions: HashMap<(Span, &'static str), usize>,
}

pub struct RequirementTable<'a> {
    pub file: File,
    pub section: &'a Section,
    pub key: &'static str,
    /// Where the key is.
    pub span: Span,
    pub(crate) place: &'static Place,
    pub(crate) reading: Reading,
}

impl<'a> RequirementTables<'a> {
    /// A row with a mistake is broken, as in a rule. Only `check` reports it.
    /// The wording says whose each row is, as a message beside the row need not.
    pub fn read(ruleset: &Ruleset<'a>) -> Self {
        Self::read_with(reader(ruleset), ruleset, Cast::of_table)
    }

    pub(crate) fn read_with(
        mut reader: TableReader<'a>,
        ruleset: &Ruleset<'a>,
        cast: fn(&str) -> &'static Cast,
    ) -> Self {
        let mut tables = Vec::new();
        for place in PLACES.iter().filter(|place| place.versions.contains(&ruleset.version)) {
            let &Place { file, key, .. } = place;
            for section in ruleset.sections(file, place.prefix) {
                if let Some(span) = section.table(key).map(|table| table.key_span) {
                    let reading = reader.requirements(section, key, place.is_checked, cast(key));
                    tables.push(RequirementTable { file, section, key, span, place, reading });
                }
            }
        }
        let positions = tables.iter().enumerate().map(|(position, table)| ((table.section.span, table.key), position));
        Self { model: reader.take_model(), positions: positions.collect(), tables, reader }
    }

    pub fn get(&self, section: &Section, key: &'static str) -> Option<&RequirementTable<'a>> {
        self.positions.get(&(section.span, key)).map(|&position| &self.tables[position])
    }

    /// Every class, flag and other trait, with its members.
    pub fn groupings(&self) -> Vec<Grouping> {
        self.reader.groupings()
    }

    /// All the rows of a table, which are none if it is left out. `None` if one is not understood.
    pub(crate) fn all_tests(&self, section: &Section, key: &'static str) -> Option<&[Test]> {
        match self.get(section, key) {
            _ if read::is_damaged(section) => None,
            Some(table) => (!table.reading.lacks_rows).then_some(table.tests()),
            None => Some(&[]),
        }
    }
}

impl RequirementTable<'_> {
    /// The meaning and the wording of each row.
    pub fn requirements(&self) -> &[Requirement] {
        &self.reading.requirements
    }

    /// The rows that are understood, as the engine keeps them.
    pub fn tests(&self) -> &[Test] {
        &self.reading.tests
    }

    /// Whether all rows must hold. In `obsolete_by`, one is enough.
    pub fn needs_all(&self) -> bool {
        self.place.needs_all()
    }

    pub(crate) fn problems(&self) -> impl Iterator<Item = Problem> {
        self.reading.problems.iter().cloned()
    }
}

pub(crate) fn reader<'a>(ruleset: &Ruleset<'a>) -> TableReader<'a> {
    let document = |name: &str| ruleset.document(File::ALL.into_iter().find(|file| file.name() == name)?);
    TableReader::new(ruleset.version, Branch::of_dialect(ruleset.model.dialect), ruleset.sources, document)
}
