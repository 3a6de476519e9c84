//! Named conditions, and their opposites.
//!
//! A row about an absent fact holds neither as it is nor negated. So the opposite of a named
//! condition is not its plain negation, but a second condition made by De Morgan's laws.

use std::collections::HashMap;

use super::form::Form;
use super::layout::Layout;
use super::naming::{self, Item};
use super::rows::{self, Clause};
use super::vocabulary::Vocabulary;
use effects_core::diagnostic::{Problem, Report};
use effects_core::model::{Condition, ConditionId, Model, NamedCondition};

pub(super) struct Conditions {
    /// Of those that the ruleset names.
    clauses: Vec<Vec<Clause>>,
    opposites: Opposites,
}

/// The conditions that some row negates. In the model their opposites follow the named ones.
struct Opposites {
    first: usize,
    wanted: Vec<ConditionId>,
    ids: HashMap<ConditionId, ConditionId>,
}

impl Conditions {
    pub(super) fn read(
        layout: &Layout<'_>,
        vocabulary: &mut Vocabulary,
        model: &mut Model,
        report: &mut Report,
    ) -> Self {
        // One may mention another that comes later.
        let mut declared = Vec::new();
        for section in &layout.conditions {
            let form = Form::new(section, &["name", "label", "help"], &rows::TABLES, report);
            if form.table("any").is_none()
                && form.table("reqs").is_none_or(|reqs| reqs.rows.is_empty())
                && !form.is_damaged
            {
                report.push(
                    Problem::error(form.span(), "this condition tests nothing").help("add rows under `reqs` or `any`"),
                );
            }
            let name = naming::declare(form, Item::TypeOrVariant, &mut vocabulary.conditions, report);
            declared.extend(name.map(|name| (name.rule_name, form)));
        }
        let mut opposites = Opposites { first: declared.len(), wanted: Vec::new(), ids: HashMap::new() };
        let mut all_clauses = Vec::new();
        for (name, form) in declared {
            let clauses = rows::clauses(form, vocabulary, model, report);
            let condition = Condition::all(clauses.iter().map(|clause| opposites.lower(clause, true)));
            model.add_condition(NamedCondition { name, condition, span: form.span() });
            all_clauses.push(clauses);
        }
        Self { clauses: all_clauses, opposites }
    }

    pub(super) fn lower(&mut self, clause: &Clause) -> Condition {
        self.opposites.lower(clause, true)
    }

    /// Adds the opposites that are needed, which may need others.
    pub(super) fn finish(mut self, model: &mut Model) {
        while let Some(&named) = self.opposites.wanted.get(model.conditions.len() - self.opposites.first) {
            let condition =
                Condition::any(self.clauses[named.0].iter().map(|clause| self.opposites.lower(clause, false)));
            let (name, span) = (format!("not {}", model[named].name), model[named].span);
            model.add_condition(NamedCondition { name, condition, span });
        }
    }
}

impl Opposites {
    /// That a clause is known to hold, or with `holds` false to fail.
    fn lower(&mut self, clause: &Clause, holds: bool) -> Condition {
        let rows = clause.rows.iter().map(|row| row.test.condition(row.present == holds, &mut |named| self.of(named)));
        if holds { Condition::any(rows) } else { Condition::all(rows) }
    }

    fn of(&mut self, named: ConditionId) -> ConditionId {
        *self.ids.entry(named).or_insert_with(|| {
            self.wanted.push(named);
            ConditionId(self.first + self.wanted.len() - 1)
        })
    }
}
