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
use crate::dialect::formulas::named_condition;
use effects_core::diagnostic::{Problem, Report};
use effects_core::model::{Expr, FormulaId, Model, Name};

pub(super) struct Conditions {
    /// Of those that the ruleset names.
    clauses: Vec<Vec<Clause>>,
    opposites: Opposites,
}

/// The conditions that some row negates. In the model their opposites follow the named ones.
struct Opposites {
    first: usize,
    wanted: Vec<FormulaId>,
    ids: HashMap<FormulaId, FormulaId>,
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
            declared.extend(name.map(|name| (Name { span: Some(form.span()), ..name }, form)));
        }
        let mut opposites = Opposites { first: declared.len(), wanted: Vec::new(), ids: HashMap::new() };
        let mut all_clauses = Vec::new();
        for (name, form) in declared {
            let (clauses, _) = rows::clauses(form, vocabulary, model, report);
            let worded = |clause: &Clause| clause.worded(opposites.lower(clause, true, model), model);
            let requirements: Vec<_> = clauses.iter().map(worded).collect();
            let condition = Expr::all(requirements.iter().map(|requirement| requirement.condition.clone()));
            let formula = model.add_formula(named_condition(name, condition));
            model.written_conditions.insert(formula, requirements);
            all_clauses.push(clauses);
        }
        Self { clauses: all_clauses, opposites }
    }

    pub(super) fn lower(&mut self, clause: &Clause, model: &Model) -> Expr {
        self.opposites.lower(clause, true, model)
    }

    /// Adds the opposites that are needed, which may need others.
    pub(super) fn finish(mut self, model: &mut Model) {
        while let Some(&named) = self.opposites.wanted.get(model.formulas.len() - self.opposites.first) {
            let condition =
                Expr::any(self.clauses[named.0].iter().map(|clause| self.opposites.lower(clause, false, model)));
            let name = Name::new(format!("not {}", model[named].name.rule_name), model[named].name.span);
            model.add_formula(named_condition(name, condition));
        }
    }
}

impl Opposites {
    /// That a clause is known to hold, or with `holds` false to fail.
    fn lower(&mut self, clause: &Clause, holds: bool, model: &Model) -> Expr {
        let rows = clause.rows.iter().map(|row| row.condition(holds, model, &mut |named| self.of(named)));
        if holds { Expr::any(rows) } else { Expr::all(rows) }
    }

    fn of(&mut self, named: FormulaId) -> FormulaId {
        *self.ids.entry(named).or_insert_with(|| {
            self.wanted.push(named);
            FormulaId(self.first + self.wanted.len() - 1)
        })
    }
}
