//! How each value, and each flag, bears on the rules: which it turns on, and which off.
//!
//! A **slot** is anything in a rule that could be the value, such as `Held` or `foe.Race`. The rule is worked out as
//! far as it can be with the value in the slot, and again with nothing there. With an Axe in `Held`,
//! `Damage +Held.power when Held.heavy and Raging` becomes `Damage +12 when Raging`, and with nothing it never counts.
//! So the Axe gives that, though the rule does not name it.

mod logic;
mod opening;
mod possible;
mod slots;
mod supposing;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;

use effects_compiler::model::{Expr, ExprKind, Item, KindId, Model, Operator, Place, Rule, Sort, Value, ValueId};

use crate::manual::content::Subject;
use logic::{implies, junction, size, truth};
use possible::Possible;
use slots::Slot;
use supposing::{Supposed, Supposing};

/// For one kind, the most pairs of a value and a rule that does not name it. Past this, only names count.
const MOST_PAIRS: usize = 200_000;

pub struct Bearings {
    of: BTreeMap<Subject, Vec<Bearing>>,
    pairs: BTreeMap<KindId, usize>,
}

pub struct Bearing {
    /// A rule, or an effect for its base.
    pub place: Place,
    pub slot: Expr,
    pub side: Side,
    /// What is left of the rule.
    pub rest: Outcome,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    /// With it, the rule counts more often, or for an amount of its own.
    Gives,
    TakesAway,
    /// The rule counts in other cases, which are neither more nor fewer.
    Changes,
}

#[derive(Clone, PartialEq, Eq)]
pub struct Outcome {
    pub condition: Expr,
    pub value: Expr,
}

impl Bearings {
    pub fn new(model: &Model) -> Self {
        let rules = model.rules.iter().enumerate().map(|(position, rule)| (Place::Rule(position), Outcome::of(rule)));
        let bases = model.effect_ids().map(|effect| {
            (
                Place::Item(Item::Effect(effect)),
                Outcome { condition: logic::flag(true), value: model[effect].base.clone() },
            )
        });
        let mut bearings = Self { of: BTreeMap::new(), pairs: BTreeMap::new() };
        let mut slots = Vec::new();
        for (place, written) in bases.chain(rules) {
            for slot in Slot::all(model, &written.condition, &written.value) {
                if let Some(kind) = slot.expr.ty().kind().filter(|_| slot.tells_others_apart) {
                    *bearings.pairs.entry(kind).or_default() += model[kind].values.len();
                }
                slots.push((place, slot));
            }
        }
        let possible = Possible::new(model);
        for (place, slot) in slots {
            bearings.add(model, &possible, place, &slot);
        }
        bearings
    }

    pub fn of(&self, subject: &Subject) -> &[Bearing] {
        self.of.get(subject).map_or(&[], Vec::as_slice)
    }

    /// Whether its values have the rules that do not name them, too.
    pub fn is_whole(&self, kind: KindId) -> bool {
        self.pairs.get(&kind).is_none_or(|&pairs| pairs <= MOST_PAIRS)
    }

    fn add(&mut self, model: &Model, possible: &Possible<'_>, place: Place, slot: &Slot) {
        let clears = matches!(place, Place::Rule(position) if model.clears(&model.rules[position]));
        let outcome = |supposed| {
            let supposing = Supposing { model, possible, slot: &slot.expr, supposed };
            let value = supposing.rest_of(&slot.value);
            let is_void =
                !clears && matches!(place, Place::Rule(_)) && *value.kind() == ExprKind::Constant(Value::None);
            Outcome { condition: if is_void { logic::flag(false) } else { supposing.rest_of(&slot.condition) }, value }
        };
        let mut found = Vec::new();
        match (slot.expr.ty().sort, slot.expr.kind()) {
            (Sort::One(kind), _) => {
                let without = outcome(Supposed::Is(Value::None));
                let is_possible = |value: &ValueId| possible.may_be(&slot.expr, &Value::One(*value));
                let values = self.candidates(model, slot, kind).into_iter().filter(is_possible);
                let outcomes: Vec<_> = values.map(|value| (value, outcome(Supposed::Is(Value::One(value))))).collect();
                let can_count = outcomes.iter().any(|(_, with)| !with.is_never());
                for (value, with) in outcomes {
                    // As Misty is in `Type = Terrain.type and Terrain != Misty`.
                    let is_exception = can_count && with.is_never() && slot.named.contains(&value);
                    let side = if is_exception { Some(Side::TakesAway) } else { side(&with, &without) };
                    // `Ability != foe.Ability` says no more of one ability than of another.
                    let is_special = slot.picks_rows || slot.named.contains(&value);
                    found.push((
                        Subject::Value(kind, value),
                        side.filter(|&side| side != Side::Changes || is_special),
                        with,
                    ));
                }
            }
            (Sort::Set(kind), _) => {
                for value in self.candidates(model, slot, kind) {
                    let [with, without] = [true, false].map(|has| outcome(Supposed::Has(value, has)));
                    found.push((Subject::Value(kind, value), side(&with, &without), with));
                }
            }
            (Sort::Flag, ExprKind::Read { item, .. }) => {
                let [with, without] = [true, false].map(|holds| outcome(Supposed::Is(Value::Flag(holds))));
                found.push((Subject::Item(*item), side(&with, &without), with));
            }
            _ => {}
        }
        for (subject, side, rest) in found {
            let Some(side) = side else { continue };
            // A base in which nothing could be worked out says nothing new.
            if matches!(place, Place::Item(Item::Effect(effect)) if size(&rest.value) >= size(&model[effect].base)) {
                continue;
            }
            let known = self.of.entry(subject).or_default();
            // `element = against` says the same of both.
            let is_variable = |expr: &Expr| matches!(expr.kind(), ExprKind::Variable(_));
            let repeats = |last: &Bearing| (last.place, last.side) == (place, side) && is_variable(&last.slot);
            if !(is_variable(&slot.expr) && known.last().is_some_and(repeats)) {
                known.push(Bearing { place, slot: slot.expr.clone(), side, rest });
            }
        }
    }

    fn candidates(&self, model: &Model, slot: &Slot, kind: KindId) -> Vec<ValueId> {
        if slot.tells_others_apart && self.is_whole(kind) {
            model[kind].value_ids().collect()
        } else {
            slot.named.iter().copied().collect()
        }
    }
}

impl Outcome {
    /// As it is written.
    pub fn of(rule: &Rule) -> Self {
        let condition = junction(Operator::All, rule.requirements.iter().map(|each| each.condition.clone()));
        Self { condition, value: rule.value.clone() }
    }
    fn is_never(&self) -> bool {
        truth(&self.condition) == Some(false)
    }
}

impl Bearing {
    /// "is" or "has": what goes between the slot and the value.
    pub fn verb(&self) -> &'static str {
        if matches!(self.slot.ty().sort, Sort::Set(_)) { "has" } else { "is" }
    }
}

/// `None` if it makes no difference.
fn side(with: &Outcome, without: &Outcome) -> Option<Side> {
    if with == without || (with.is_never() && without.is_never()) {
        None
    } else if implies(&without.condition, &with.condition) {
        Some(Side::Gives)
    } else if implies(&with.condition, &without.condition) {
        Some(Side::TakesAway)
    } else {
        Some(Side::Changes)
    }
}
