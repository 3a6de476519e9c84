//! Tells a requirement that fails from one that only lacks a fact.
//!
//! In a section file both are false. Here a test of an absent fact is left open, so "the city has Shrine, and it is
//! not obsolete" fails for a city without one, and is open for a city of which nothing was said.

use std::collections::{BTreeSet, HashMap};

use effects_compiler::interpreter::Query;
use effects_compiler::model::{Condition, Expr, FactId, FormulaId, Input, Model};

use super::target::Target;

/// A condition's truth, or the absent facts that could settle it.
type Answer = Result<bool, BTreeSet<FactId>>;

pub struct Doubts<'a> {
    model: &'a Model,
    target: &'a Target<'a>,
    query: Query<'a, Target<'a>>,
    /// Many conditions share each formula.
    named: HashMap<FormulaId, Answer>,
}

impl<'a> Doubts<'a> {
    pub fn new(model: &'a Model, target: &'a Target<'a>, query: Query<'a, Target<'a>>) -> Self {
        Self { model, target, query, named: HashMap::new() }
    }

    /// The absent facts that could change whether `condition` holds.
    pub fn about(&mut self, condition: &Expr) -> BTreeSet<FactId> {
        self.answer(condition).err().unwrap_or_default()
    }

    fn answer(&mut self, condition: &Expr) -> Answer {
        match condition.as_condition() {
            Condition::Test(test) => match (test.input(), self.query.holds(condition)) {
                // A fact that only has what the narrower ones hold may have more.
                (Input::Fact(fact) | Input::Entry(fact, _), false) if !self.target.is_given(fact) => {
                    Err(BTreeSet::from([fact]))
                }
                (_, holds) => Ok(holds),
            },
            Condition::Not(inner) => self.answer(inner).map(|holds| !holds),
            Condition::All(parts) => self.joined(parts, false),
            Condition::Any(parts) => self.joined(parts, true),
            Condition::Named(formula) => {
                if !self.named.contains_key(&formula) {
                    let answer = self.answer(&self.model[formula].body);
                    self.named.insert(formula, answer);
                }
                self.named[&formula].clone()
            }
            Condition::Constant(_) | Condition::Other => Ok(self.query.holds(condition)),
        }
    }

    /// One part that is `deciding` settles the whole.
    fn joined(&mut self, parts: &[Expr], deciding: bool) -> Answer {
        let mut absent = BTreeSet::new();
        for part in parts {
            match self.answer(part) {
                Ok(holds) if holds == deciding => return Ok(deciding),
                Ok(_) => {}
                Err(facts) => absent.extend(facts),
            }
        }
        if absent.is_empty() { Ok(!deciding) } else { Err(absent) }
    }
}
