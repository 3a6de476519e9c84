//! The numbers that an effect can come to with the lines that it has.
//!
//! Each line is taken to count or not whatever the others do. Only the last rounding is followed.

use super::interval::Interval;
use super::knowledge::Knowledge;
use super::reasoner::Reasoner;
use crate::limits::MAX_INSTANCES;
use crate::model::{Again, EffectId, Expr, Op, Ranking, Ratio, Rule, VariableId};

/// What one line can bring.
struct Share {
    op: Op,
    value: Interval,
    always_counts: bool,
    /// Whether it can count any number of times, once for each instance of a modifier.
    repeats: bool,
}

impl Reasoner<'_> {
    pub(super) fn effect(&self, id: EffectId, bindings: &[(VariableId, Expr)]) -> Interval {
        let effect = &self.model[id];
        let lines = self.lines[id.0].iter().take_while(|_| !self.is_spent());
        let shares: Vec<_> = lines.filter_map(|rule| self.share(rule, bindings)).collect();
        let of = |op| shares.iter().filter(move |share| share.op == op);
        let sum = |op, start| of(op).fold(start, |sum: Interval, share| sum.plus(share.added()));

        let mut amount = sum(Op::Add, self.range(&self.instance(&effect.base, bindings), &Knowledge::default()));
        let hundred = Ratio::whole(100);
        amount = amount.times(sum(Op::Percent, Interval::point(hundred)).map(|percent| percent / hundred));
        amount = of(Op::Multiply).fold(amount, |amount, share| amount.times(share.factor()));
        if of(Op::Override).any(|share| share.always_counts) {
            amount = Interval::EMPTY;
        }
        amount = of(Op::Override).fold(amount, |amount, share| amount.hull(share.value));
        amount = of(Op::AtLeast).fold(amount, |amount, share| share.bound(amount, Ratio::max));
        amount = of(Op::AtMost).fold(amount, |amount, share| share.bound(amount, Ratio::min));

        let (unit, limits) = (Ratio::from_millionths(effect.unit.into()), Interval::declared(effect.ty));
        amount.map(|end| {
            (Ratio::whole((end / unit).round(effect.rounding)) * unit).max(limits.least).min(limits.greatest)
        })
    }

    /// `None` if the line cannot count with these arguments.
    fn share(&self, rule: &Rule, bindings: &[(VariableId, Expr)]) -> Option<Share> {
        let (condition, mut knowledge) = (self.instance(&rule.condition(), bindings), Knowledge::default());
        if !self.assume(&condition, true, &mut knowledge) {
            return None;
        }
        let mut value = self.range(&self.instance(&rule.value, bindings), &knowledge);
        if rule.group.is_some_and(|group| self.model[group].ranking != Ranking::Best) {
            // A rank scales it towards what changes nothing.
            value = value.hull(if rule.op == Op::Multiply { Interval::ONE } else { Interval::ZERO });
        }
        let modifier = rule.modifier.map(|modifier| &self.model[modifier]);
        let is_plain = modifier.is_none() && rule.group.is_none() && !rule.value.ty().is_optional;
        let is_alone = rule.group.is_some_and(|group| self.model[group].ranking == Ranking::Best);
        (!value.is_empty()).then(|| Share {
            op: rule.op,
            value,
            always_counts: is_plain && !self.assume(&condition, false, &mut Knowledge::default()),
            repeats: !is_alone && modifier.is_some_and(|each| each.again == Again::Separate || each.is_per_source),
        })
    }
}

impl Share {
    fn added(&self) -> Interval {
        match self {
            Self { always_counts: true, .. } => self.value,
            Self { repeats: true, .. } => self.value.times(Interval::up_to(MAX_INSTANCES)),
            Self { .. } => self.value.hull(Interval::ZERO),
        }
    }

    fn factor(&self) -> Interval {
        match self {
            Self { always_counts: true, .. } => self.value,
            Self { repeats: true, .. } => self.value.repeated(),
            Self { .. } => self.value.hull(Interval::ONE),
        }
    }

    fn bound(&self, amount: Interval, pick: fn(Ratio, Ratio) -> Ratio) -> Interval {
        let bounded = amount.corners(self.value, pick);
        if self.always_counts { bounded } else { bounded.hull(amount) }
    }
}
