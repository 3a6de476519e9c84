//! Runs a program for one target.

use effects_runtime::support::{Read, Term};

use super::program::{HOLDS, Program, Source};
use crate::model::EffectId;

/// Questions about one target.
pub(super) struct Query<'a> {
    program: &'a Program,
    read: Read<'a>,
    /// Every input, or none.
    snapshot: Vec<Option<i64>>,
    /// The effects, then the named conditions. Without this, a chain could take exponential time.
    remembered: Vec<Option<i32>>,
    /// A stack, shared by an effect and those that feed it.
    terms: Vec<Term>,
}

impl<'a> Query<'a> {
    pub(super) fn new(program: &'a Program, read: Read<'a>) -> Self {
        Self { program, read, snapshot: Vec::new(), remembered: Vec::new(), terms: Vec::with_capacity(20) }
    }

    /// A query about every effect, for which it pays to read each input once, up front.
    pub(super) fn wide(program: &'a Program, read: Read<'a>) -> Self {
        Self {
            snapshot: program.inputs.iter().map(|&(fact, key)| read(fact, key)).collect(),
            ..Self::new(program, read)
        }
    }

    pub(super) fn amount(&mut self, effect: EffectId) -> i32 {
        let start = self.terms.len();
        self.each_term(effect, |query, _, term| query.terms.push(term));
        let amount = self.program.effects[effect.0].0.amount(&self.terms[start..]);
        self.terms.truncate(start);
        amount
    }

    /// The same, for an effect that others may read too.
    pub(super) fn remembered_amount(&mut self, effect: EffectId) -> i32 {
        self.remember(effect.0, |query| query.amount(effect))
    }

    /// Visits the rules that hold, with their position among the effect's.
    pub(super) fn each_term(&mut self, effect: EffectId, mut visit: impl FnMut(&mut Self, usize, Term)) {
        for (position, rule) in self.program.effects[effect.0].1.iter().enumerate() {
            if !self.holds(rule.first_step) {
                continue;
            }
            let value = match rule.scale.as_deref() {
                Some(&(scale, source)) => self.number(source).map(|number| scale.apply(rule.value, number)),
                None => Some(rule.value.into()),
            };
            if let Some(value) = value {
                visit(self, position, Term { op: rule.op, group: rule.group, value });
            }
        }
    }

    #[inline]
    fn holds(&mut self, mut position: usize) -> bool {
        while let Some(step) = self.program.steps.get(position) {
            let passes = self.number(step.source).is_some_and(|number| (step.least..=step.greatest).contains(&number));
            position = if passes { step.if_so } else { step.if_not };
        }
        position == HOLDS
    }

    #[inline]
    fn number(&mut self, source: Source) -> Option<i64> {
        let Source::Input(input) = source else { return self.derived_number(source) };
        self.snapshot.get(input).copied().unwrap_or_else(|| {
            let (fact, key) = self.program.inputs[input];
            (self.read)(fact, key)
        })
    }

    /// Kept out of line, so that the loop over the steps stays small.
    #[inline(never)]
    fn derived_number(&mut self, source: Source) -> Option<i64> {
        match source {
            Source::Effect(effect) => Some(self.remembered_amount(EffectId(effect)).into()),
            Source::Condition(named) => {
                let (slot, first_step) = (self.program.effects.len() + named, self.program.conditions[named]);
                Some(self.remember(slot, |query| query.holds(first_step).into()).into())
            }
            Source::Input(_) | Source::Unbound => None,
        }
    }

    fn remember(&mut self, slot: usize, work_out: impl FnOnce(&mut Self) -> i32) -> i32 {
        if self.remembered.is_empty() {
            self.remembered = vec![None; self.program.effects.len() + self.program.conditions.len()];
        }
        let answer = self.remembered[slot].unwrap_or_else(|| work_out(self));
        *self.remembered[slot].insert(answer)
    }
}
