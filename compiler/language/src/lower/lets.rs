//! Finds the type of each `let`. Each is checked after those that it names, and not from within their readers, so
//! that no chain or cycle can overflow the stack.

use effects_core::diagnostic::Problem;
use effects_core::model::{Expr, FormulaId, Item, Sort, Type};

use super::checker::{Checker, Scope};
use super::fit::{computed, is_error, may_have_fraction};
use crate::syntax::{Formula, Shape};

/// A name may be a value, and not the `let` that it seems to be. So a `let` that needs one without a type is put off,
/// this many times, before that counts as a cycle.
const MOST_ROUNDS: usize = 4;

impl Checker<'_> {
    /// `lets` has each one's original formula and its replacement, by id.
    pub(super) fn lower_lets(&mut self, lets: &[(&Formula, Option<&Formula>)]) {
        let mut waiting = self.in_order_of_need(lets);
        for round in 0..=MOST_ROUNDS {
            waiting.retain(|&id| !self.try_let(id, lets[id.0].0, round == MOST_ROUNDS));
        }
        for (id, (original, replacement)) in self.model.formula_ids().zip(lets) {
            if let Some(replacement) = replacement {
                self.model[id].body = self.replaced_body(id, original, replacement);
            }
        }
    }

    fn in_order_of_need(&self, lets: &[(&Formula, Option<&Formula>)]) -> Vec<FormulaId> {
        let named_by = |id: FormulaId| {
            let mut named = Vec::new();
            lets[id.0].0.walk(&mut |part| {
                if let Shape::Name(name, _) | Shape::Member(_, name, _) = &part.shape
                    && let Some(&Item::Formula(other)) = self.names.items.get(&name.text)
                {
                    named.push(other);
                }
            });
            named
        };
        let (mut order, mut is_seen) = (Vec::new(), vec![false; lets.len()]);
        let mut path = vec![(None, self.model.formula_ids().collect::<Vec<_>>().into_iter())];
        while let Some((reader, rest)) = path.last_mut() {
            if let Some(next) = rest.find(|next| !is_seen[next.0]) {
                is_seen[next.0] = true;
                path.push((Some(next), named_by(next).into_iter()));
            } else {
                order.extend(*reader);
                path.pop();
            }
        }
        order
    }

    /// Whether it is done. If not, it leaves no trace.
    fn try_let(&mut self, id: FormulaId, formula: &Formula, is_last_round: bool) -> bool {
        let before = (self.problems.len(), self.model.variables.len(), self.model.usages.len());
        self.needed_untyped = false;
        self.enter_let(id);
        let mut body = self.infer(formula, None);
        if self.needed_untyped && !is_last_round {
            self.problems.truncate(before.0);
            self.model.variables.truncate(before.1);
            self.model.usages.truncate(before.2);
            return false;
        }
        if body.ty().sort == Sort::Actor {
            let message = "a `let` cannot give an actor: only a parameter can be one";
            body = self.fail(formula.span, message, "give something that is read of it, as in `foe.Level`");
        }
        // A mod may put any other number in its place.
        let is_number = matches!(body.ty().sort, Sort::Number(_));
        self.model[id].ty =
            if is_number { computed(!may_have_fraction(&body), body.ty().is_optional) } else { body.ty() };
        self.model[id].body = body;
        self.untyped.remove(&id);
        true
    }

    fn enter_let(&mut self, id: FormulaId) {
        self.scope = Scope { own_let: Some(id), ..Scope::of(&self.model[id].parameters) };
    }

    pub(super) fn replaced_body(&mut self, id: FormulaId, original: &Formula, formula: &Formula) -> Expr {
        let (ty, before): (Type, _) = (self.model[id].ty, self.problems.len());
        self.enter_let(id);
        let found = self.infer(formula, Some(ty.sort));
        let is_sound = self.problems.len() == before && !is_error(&found);
        let (found_ty, body) = (found.ty(), self.fit(found, ty, formula.span));
        if !is_sound || ty == Type::ERROR || !(is_error(&body) || (body.ty().is_optional && !ty.is_optional)) {
            return body;
        }
        self.problems.truncate(before);
        let (name, was) = (&self.model[id].name.rule_name, self.spelt(ty));
        let message =
            format!("what replaces `{name}` must fit its type, `{was}`, and this is `{}`", self.spelt(found_ty));
        let problem = Problem::error(formula.span, message).related(original.span, "the old formula");
        self.report(
            problem.help("the rules that read it count on its type: round it, use `otherwise`, or declare a new `let`"),
        );
        Expr::error(formula.span)
    }
}
