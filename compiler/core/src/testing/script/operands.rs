//! Gives the value of an expression its places.

use std::collections::BTreeSet;

use effects_runtime::support::testing::Step;

use super::scripter::{Formula, Scripter};
use crate::interpreter::{convert, push_words};
use crate::model::{Expr, ExprKind, Sort, Type};

impl Scripter<'_> {
    /// The places of each expression, as the type beside it. Those that need working out share one formula.
    pub(super) fn places_of(&mut self, operands: &[(Expr, Type)]) -> Vec<Vec<usize>> {
        let at_hand: Vec<_> = operands.iter().map(|(expr, ty)| self.at_hand(expr, *ty)).collect();
        let (to, mut results) = (self.script.words.len(), Vec::new());
        let room = |(places, operand): (Option<_>, &(Expr, Type))| {
            places.unwrap_or_else(|| {
                results.push(operand.clone());
                self.room_for(operand.1)
            })
        };
        let places = at_hand.into_iter().zip(operands).map(room).collect();
        if !results.is_empty() {
            self.work_out(results, to);
        }
        places
    }

    /// The places of a constant or a variable, if it is held just as `ty` would be.
    ///
    /// A variable is not clamped to `ty`, since the code under test must do that.
    pub(super) fn at_hand(&mut self, expr: &Expr, ty: Type) -> Option<Vec<usize>> {
        match expr.kind() {
            ExprKind::Constant(value) if convert(value.clone(), ty) == *value => {
                let mut words = Vec::new();
                push_words(&self.shared.model, value, ty, &mut words);
                Some(words.into_iter().map(|word| self.constant(word)).collect())
            }
            ExprKind::Variable(variable) => {
                let (own, mut places) = (self.shared.model[*variable].ty, self.places.get(variable)?.clone());
                let is_alike = match (own.sort, ty.sort) {
                    (Sort::Number(own), Sort::Number(wanted)) => own.is_whole == wanted.is_whole,
                    (own, wanted) => own == wanted,
                };
                if ty.is_optional && !own.is_optional && !matches!(ty.sort, Sort::One(_)) {
                    places.insert(0, self.constant(1));
                }
                (is_alike && (ty.is_optional || !own.is_optional)).then_some(places)
            }
            _ => None,
        }
    }

    fn work_out(&mut self, results: Vec<(Expr, Type)>, to: usize) {
        let mut variables = BTreeSet::new();
        for (expr, _) in &results {
            expr.walk(&mut |part| {
                if let ExprKind::Variable(variable) = part.kind()
                    && self.places.contains_key(variable)
                {
                    variables.insert(*variable);
                }
            });
        }
        let actors = variables.iter().filter(|variable| self.test.actors.contains(variable));
        self.script.steps.push(Step::Work {
            formula: self.shared.formulas.len(),
            others: actors.map(|&actor| self.test.position_of(Some(actor))).collect(),
            arguments: variables.iter().flat_map(|variable| &self.places[variable]).copied().collect(),
            to,
        });
        self.shared.formulas.push(Formula { variables: variables.into_iter().collect(), results });
    }
}
