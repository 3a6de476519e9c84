//! The steps of an effect. The runtime's `arithmetic` is the reference; this is the same in fewer operations.
//!
//! Rounding and clamping never change which of two numbers is the greater. So the amount, each override and each
//! bound are rounded and clamped first, and then compete as small integers.

use effects_runtime::support::TERM_LIMIT;

use super::planner::Planner;
use super::rules::Line;
use super::values::{Data, Lowered};
use crate::model::{Domain, Effect, EffectId, ExprKind, MILLION, Op, Ratio, Rounding, Rule, Sort, Stacking};
use crate::plan::graph::{Number, ONE, Pending, ZERO};
use crate::plan::node::{Binary, NodeId};
use crate::plan::range::Range;
use crate::plan::step::How;

impl<'a> Planner<'a> {
    /// The effect's parameters must be in scope.
    pub(super) fn amount(&mut self, id: EffectId) -> Lowered {
        let effect = &self.model[id];
        let mut base = self.with_shortcut(&effect.base);
        match effect.ty.sort {
            Sort::Number(domain) => {
                base.each_node(|node| *node = self.graph.tabulated(*node));
                let base = self.graph.shortest(&base, Some(TERM_LIMIT));
                let (amount, mut shortcut) = (self.traced_number(id, base, domain), None);
                if self.graph.constant_number(base).is_some() && self.graph.constant_number(amount).is_none() {
                    let usual = self.finished(effect, domain, base);
                    let usual = self.graph.over(usual, (MILLION / effect.unit).into());
                    shortcut = self.shortcut(id, usual);
                }
                Lowered { shortcut, ..Lowered::certain(Data::Number(amount)) }
            }
            Sort::Flag => {
                let as_integer = |planner: &mut Self, flag: &Lowered| {
                    let flag = planner.graph.truth(flag);
                    planner.graph.select(flag, ONE, ZERO)
                };
                let base = as_integer(self, &base);
                let winner = self.overridden(id, base, |planner, line| as_integer(planner, &line.value));
                Lowered::flag(self.graph.equal(winner, ONE))
            }
            Sort::One(kind) => self.one_of_a_kind(id, &base, self.model[kind].values.len()),
            Sort::Set(kind) => self.set(id, base, self.model[kind].values.len().div_ceil(64)),
            Sort::Actor | Sort::Nothing | Sort::Error => Lowered::NONE,
        }
    }

    /// In a plan that traces, an effect always has a function, which runs all its tallies.
    fn traced_number(&mut self, id: EffectId, base: Number, domain: Domain) -> Number {
        let outer = self.tracing.as_ref().map_or(0, |tracing| tracing.tallies.len());
        let mut units = self.units(id, base, domain);
        if let Some(tracing) = &mut self.tracing {
            let function =
                self.graph.function(self.model[id].name.snake_case(), &[units], tracing.tallies.split_off(outer));
            tracing.functions.insert(id, function);
            units = self.graph.call(function)[0];
        }
        self.graph.over(units, (MILLION / self.model[id].unit).into())
    }

    /// The amount, in the unit that the effect rounds to. The base has been cut.
    fn units(&mut self, id: EffectId, base: Number, domain: Domain) -> NodeId {
        let effect = &self.model[id];
        let added = self.sum(&self.rules_of(id, Op::Add), effect.stacking);
        let sum = self.graph.calculate(Binary::Add, added, base);
        let mut amount = sum;

        let percent = self.sum(&self.rules_of(id, Op::Percent), Stacking::Sum);
        if percent != Number::whole(ZERO) {
            let hundred = self.graph.number(Ratio::whole(100));
            let factor = self.graph.calculate(Binary::Add, percent, hundred);
            let factor = self.graph.calculate(Binary::Quotient, factor, hundred);
            amount = self.graph.scale(amount, factor, Rounding::Trunc, 1);
        }
        amount = self.multiplied(id, amount);
        let mut units = self.finished(effect, domain, amount);
        if self.tracing.is_none() && self.rules[id.0].iter().any(|rule| may_be_costly_factor(rule)) {
            // Within the effect's limits, 0 becomes the number that is nearest to it.
            let is_zero = self.graph.compare(Binary::Equal, sum, Number::whole(ZERO));
            units = self.graph.skipped_if(is_zero, units);
        }

        let finished_line = |planner: &mut Self, line: &Line<'a>| {
            let term = planner.term_of(line);
            planner.finished(effect, domain, term)
        };
        units = self.overridden(id, units, finished_line);
        for (op, how) in [(Op::AtLeast, How::Raise), (Op::AtMost, How::Lower)] {
            let lines = self.lines(&self.rules_of(id, op));
            let feeds = lines.iter().map(|line| line.feed(0, how, finished_line(self, line))).collect();
            units = self.slots(vec![units], feeds)[0];
        }
        units
    }

    /// A number that has been cut, rounded to the effect's unit and clamped to its limits.
    fn finished(&mut self, effect: &Effect, domain: Domain, number: Number) -> NodeId {
        let units = self.graph.count(number, (MILLION / effect.unit).into(), effect.rounding);
        let (least, greatest) = domain.limits.unwrap_or((-i64::MAX, i64::MAX));
        let limits = Range::new((least / effect.unit).into(), (greatest / effect.unit).into());
        self.graph.clamp(units.expect("its millionths fit"), limits)
    }

    /// The value of the winning override, or else `amount`. Of equal priorities, the greater integer wins.
    ///
    /// Each line bids one integer: the place of its priority from 1 up, above the bits of its value.
    fn overridden(&mut self, id: EffectId, amount: NodeId, value: impl Fn(&mut Self, &Line<'a>) -> NodeId) -> NodeId {
        let lines = self.lines(&self.rules_of(id, Op::Override));
        let values: Vec<_> = lines.iter().map(|line| value(self, line)).collect();
        let Some(range) = values.iter().map(|&value| self.graph[value].range).reduce(Range::hull) else {
            return amount;
        };
        if let [Line { within: None, trace: None, test, .. }] = lines[..] {
            return self.graph.select(test, values[0], amount);
        }
        let mut priorities: Vec<_> = lines.iter().map(|line| line.rule.priority).collect();
        priorities.sort_unstable();
        priorities.dedup();
        let offsets = Range::new(0, range.greatest - range.least);
        let mask = offsets.joined(offsets).greatest;
        let bid = |(line, value): (&Line<'_>, NodeId)| {
            let place = priorities.partition_point(|&priority| priority <= line.rule.priority) as i128;
            let lead = self.graph.integer(place * (mask + 1) - range.least);
            line.feed(0, How::Raise, self.graph.add(value, lead).expect("an amount is within its limits"))
        };
        let feeds = lines.iter().zip(values).map(bid).collect();
        let mut best = self.slots(vec![ZERO], feeds)[0];
        if self.graph.outlives(best, amount) {
            let model = self.model;
            best = self.shared_integer(best, &|| format!("{}_override", model[id].name.snake_case()));
        }
        let graph = &mut self.graph;
        let (mask, least) = (graph.integer(mask), graph.integer(range.least));
        let offset = graph.bitwise(Binary::And, best, mask);
        graph.narrow(offset, offsets);
        let (is_overridden, winner) =
            (graph.less(ZERO, best), graph.add(offset, least).expect("it is one of the values"));
        graph.select(is_overridden, winner, amount)
    }

    /// The earlier value wins, so positions compete counted from the end.
    fn one_of_a_kind(&mut self, id: EffectId, base: &Lowered, count: usize) -> Lowered {
        let none = self.graph.integer(count as i128);
        let reversed = |planner: &mut Self, value: &Lowered| {
            let position = if let Data::One { position, .. } = value.data { position } else { none };
            planner.graph.subtract(none, position).expect("a kind is small")
        };
        if self.rules[id.0].is_empty() {
            return base.clone();
        }
        let base = reversed(self, base);
        let winner = self.overridden(id, base, |planner, line| {
            let value = planner.graph.assumed(line.value.clone());
            reversed(planner, &value)
        });
        let position = self.graph.subtract(none, winner).expect("a kind is small");
        self.graph.one(position, count)
    }

    fn set(&mut self, id: EffectId, base: Lowered, length: usize) -> Lowered {
        let mut rules = self.rules_of(id, Op::Add);
        rules.extend(self.rules_of(id, Op::Remove));
        let mut feeds: Vec<Pending> = Vec::new();
        for line in self.lines(&rules) {
            let Data::Set(words) = &line.value.data else { continue };
            let slots = (if line.rule.op == Op::Add { 0 } else { length }..).zip(words);
            feeds
                .extend(slots.filter(|&(_, &word)| word != ZERO).map(|(slot, &word)| line.feed(slot, How::Join, word)));
        }
        let mut initial = if let Data::Set(words) = base.data { words } else { Vec::new() };
        initial.resize(2 * length, ZERO);
        let slots = self.slots(initial, feeds);
        let words = (0..length).map(|word| self.graph.bitwise(Binary::AndNot, slots[word], slots[length + word]));
        Lowered::certain(Data::Set(words.collect()))
    }
}

/// Whether a percentage or a multiplier needs a loop or a formula, which an amount of 0 can skip.
fn may_be_costly_factor(rule: &Rule) -> bool {
    match rule.op {
        Op::Percent => rule.modifier.is_some(),
        Op::Multiply => rule.modifier.is_some() || !matches!(rule.value.kind(), ExprKind::Constant(_)),
        _ => false,
    }
}
