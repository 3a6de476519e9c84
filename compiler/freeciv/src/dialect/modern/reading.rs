//! Reads any table of requirements as those of the rules are read. Only a check of the whole ruleset needs this.

use std::collections::HashMap;

use super::branch::Branch;
use super::conditions::Viewpoint;
use super::files::{File, Flaws};
use super::lints::{unknown_range, void_requirement};
use super::lowering::{Holders, Lowering};
use super::need::{Need, Operand};
use super::range::Range;
use super::rows::Row;
use super::tables::casts::Cast;
use super::tables::lists::{LISTS, List, Usage};
use super::tables::targets::Part;
use super::version::Version;
use super::wording::category;
use crate::dialect::lints::never_asked;
use crate::syntax::{Document, Section};
use effects_core::diagnostic::{Problem, Report};
use effects_core::model::{Category, KindId, Model, Name, Requirement, ValueId};
use effects_core::source::{Sources, Span};

/// Knows the names that a ruleset declares, and reads tables that use them.
pub struct TableReader<'a> {
    lowering: Lowering<'a>,
    holders: HashMap<List, Holders>,
}

/// A row as the engine keeps it, with its words in their usual spelling.
#[derive(Clone, Debug)]
pub struct Test {
    /// The row's `type`.
    pub kind: &'static str,
    /// A rule name, or a number.
    pub name: String,
    /// The target tile is `Tile`, also in the versions that call it Local.
    pub range: Range,
    pub survives: bool,
    pub is_present: bool,
    pub span: Span,
}

/// What one table holds.
#[derive(Debug, Default)]
pub struct Reading {
    /// The rows that are understood.
    pub tests: Vec<Test>,
    /// The meaning and the wording of every row, if they were asked for.
    pub requirements: Vec<Requirement>,
    /// Whether a row is not among `tests`: it has a mistake, or only a missing file could explain it.
    pub lacks_rows: bool,
    /// The engine refuses each error.
    pub problems: Vec<Problem>,
}

/// A class, a flag or another trait, with the values that have it.
#[derive(Clone, Debug)]
pub struct Grouping {
    pub category: Category,
    pub name: Name,
    pub kind: KindId,
    pub members: Vec<ValueId>,
}

/// A row's need and whether it is negated, or the span of a row that is not understood.
type Resolved = Result<(Need, bool), Span>;

impl<'a> TableReader<'a> {
    /// `document` gives the file of a name such as `units.ruleset`.
    pub fn new(
        version: Version,
        branch: Branch,
        sources: &'a Sources,
        document: impl Fn(&str) -> Option<&'a Document>,
    ) -> Self {
        let documents = File::ALL.map(|file| document(file.name()));
        let mut lowering = Lowering::new(version, branch, sources, documents, documents.map(Flaws::recalled));
        lowering.vocabulary.excuse_missing_files();
        let mut holders = HashMap::new();
        for definition in LISTS {
            if let Usage::TraitOf(owner) = definition.usage {
                holders.insert(definition.list, lowering.vocabulary.holders(definition.list, owner));
            }
        }
        lowering.traits.holders.clone_from(&holders);
        Self { lowering, holders }
    }

    /// Reads the table `key`, and leaves out what its rows mean.
    pub fn tests(&mut self, section: &'a Section, key: &str) -> Reading {
        self.read(section, key, true).0
    }

    /// Reads the table `key`. The engine checks only some tables for sense, and loads more in the others.
    pub fn requirements(
        &mut self,
        section: &'a Section,
        key: &str,
        is_checked_for_sense: bool,
        cast: &Cast,
    ) -> Reading {
        let (mut reading, needs) = self.read(section, key, is_checked_for_sense);
        let lowered = needs.into_iter().map(|need| match need {
            Ok((need, is_negated)) => {
                let condition = self.lowering.condition(&need, is_negated, false, Viewpoint::Query);
                self.lowering.worded(condition, &need, is_negated, cast)
            }
            Err(span) => Requirement::broken(span),
        });
        reading.requirements = lowered.collect();
        // That is about the buildings' `obsolete_by`, which is read in its turn, or about a limit of ours.
        self.lowering.report = Report::default();
        reading
    }

    fn read(&mut self, section: &'a Section, key: &str, is_checked_for_sense: bool) -> (Reading, Vec<Resolved>) {
        let version = self.lowering.version;
        let rows = self.lowering.rows(section, key);
        let mut reading =
            Reading { problems: std::mem::take(&mut self.lowering.report).into_problems(), ..Reading::default() };
        let mut needs = Vec::new();
        for row in rows {
            needs.push(row.and_then(|row| {
                let need = self.lowering.need_in_table(&row, is_checked_for_sense).ok_or(row.span)?;
                reading.tests.push(self.test(&need, &row));
                Ok((need, row.is_negated))
            }));
        }
        for problem in std::mem::take(&mut self.lowering.report).into_problems() {
            let is_refused = problem.code == Some(unknown_range::REFUSED_BY_ENGINE);
            let problem = if is_refused { problem.as_error() } else { problem };
            let is_forgiven = problem.is_error && version.forgives_invalid_requirements();
            reading.problems.push(if is_forgiven { void_requirement::always_true(problem, version) } else { problem });
        }
        reading.lacks_rows = reading.tests.len() < needs.len();
        (reading, needs)
    }

    fn test(&self, need: &Need, row: &Row<'_>) -> Test {
        let name = match need.operand {
            Operand::Value(list, value) => self.lowering.vocabulary.names(list)[value.0].rule_name.clone(),
            Operand::Number(number) => number.to_string(),
            Operand::NoTech | Operand::Fixed(_) => row.name.to_string(),
        };
        let &Need { range, survives, span, .. } = need;
        Test { kind: need.kind().name, name, range, survives, is_present: !row.is_negated, span }
    }

    /// What `requirement` is about, such as "a city", if that is none of `parts`.
    pub fn lacking(&self, requirement: &Requirement, parts: &[Part]) -> Option<&'static str> {
        let lacked = |fact| self.lowering.facts.part(fact).filter(|part| !parts.contains(part)).map(Part::noun);
        never_asked::lacking(requirement, &lacked)
    }

    /// The kinds, facts and formulas that the requirements refer to. Call this once, after the last table.
    pub fn take_model(&mut self) -> Model {
        let mut model = std::mem::take(&mut self.lowering.model);
        let vocabulary = &self.lowering.vocabulary;
        for list in LISTS.iter().map(|definition| definition.list) {
            if let Some(kind) = vocabulary.kind_if_any(list) {
                model[kind].values = vocabulary.names(list).to_vec();
                model[kind].is_inferred = list.file().is_some_and(|file| vocabulary.document(file).is_none());
            }
        }
        model
    }

    /// Every trait of every list.
    pub fn groupings(&self) -> Vec<Grouping> {
        let (vocabulary, mut groupings) = (&self.lowering.vocabulary, Vec::new());
        for definition in LISTS {
            let Usage::TraitOf(owner) = definition.usage else { continue };
            let Some(kind) = vocabulary.kind_if_any(owner) else { continue };
            let list = definition.list;
            for (name, holders) in vocabulary.names(list).iter().zip(&self.holders[&list]) {
                let mut members = holders.clone();
                if list == List::UnitClassFlag {
                    members =
                        holders.iter().flat_map(|class| &self.holders[&List::UnitClass][class.0]).copied().collect();
                }
                groupings.push(Grouping { category: category(list, name), name: name.clone(), kind, members });
            }
        }
        groupings
    }

    /// The rule name and the section of each thing that `list` has, in order.
    pub fn definitions(&self, list: List) -> impl Iterator<Item = (&str, &'a Section)> {
        let vocabulary = &self.lowering.vocabulary;
        vocabulary.names(list).iter().map(|name| &*name.rule_name).zip(vocabulary.sections(list).iter().copied())
    }

    /// Where `name` comes in `list`.
    pub fn position(&self, list: List, name: &str) -> Option<usize> {
        self.lowering.vocabulary.find(list, name).map(|value| value.0)
    }

    pub fn definition(&self, list: List, name: &str) -> Option<&'a Section> {
        self.lowering.vocabulary.sections(list).get(self.position(list, name)?).copied()
    }

    /// Whether the `thing` of that list has the flag, class or other trait `name`. `None` if either is unknown.
    /// The flags of a unit class are had by classes, and not by unit types.
    pub fn has_trait(&self, (owners, thing): (List, &str), (traits, name): (List, &str)) -> Option<bool> {
        self.definition(owners, thing)?;
        let holders = self.holders.get(&traits)?.get(self.position(traits, name)?)?;
        Some(holders.contains(&ValueId(self.position(owners, thing)?)))
    }
}
