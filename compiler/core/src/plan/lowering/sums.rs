//! The sum of an effect's additions, or of its percentages.

use std::collections::BTreeMap;

use super::planner::Planner;
use super::ranking::{Side, by_group};
use super::rules::{Line, Placed};
use crate::model::{GroupId, Ranking, Rounding, Stacking};
use crate::plan::graph::{Number, ONE, Pending, ZERO};
use crate::plan::node::NodeId;
use crate::plan::range::Range;
use crate::plan::step::How;

impl<'a> Planner<'a> {
    /// Slot 0 takes the rules without a group. A `best` group has a slot for its bonus, and one for its penalty.
    pub(super) fn sum(&mut self, rules: &[Placed<'a>], stacking: Stacking) -> Number {
        if rules.is_empty() {
            return Number::whole(ZERO);
        }
        let is_ranked =
            |(_, rule): &Placed<'_>| rule.group.is_some_and(|group| self.model[group].ranking != Ranking::Best);
        let (ranked, plain): (Vec<_>, Vec<_>) = rules.iter().copied().partition(is_ranked);
        let lines = self.lines(&plain);
        let mut terms: Vec<_> = lines.iter().map(|line| self.term_of(line)).collect();
        let ranked = self.ranked_terms(&ranked);
        terms.extend(ranked.iter().map(|&(_, term)| term));
        let (values, denominator) = self.graph.over_one_denominator(&terms).expect("terms are in millionths at most");

        // Under `Max` or `Min` this is what slot 0 holds until a rule reaches it.
        let range = values.iter().map(|&value| self.graph[value].range).fold(Range::just(0), Range::hull);
        let (how, empty) = match stacking {
            Stacking::Sum => (How::Add, ZERO),
            Stacking::Max => (How::Raise, self.graph.integer(range.least - 1)),
            Stacking::Min => (How::Lower, self.graph.integer(range.greatest + 1)),
        };
        let (mut feeds, mut group_slots) = (Vec::new(), BTreeMap::new());
        for (line, &value) in lines.into_iter().zip(&values) {
            self.feed_sum(line, value, how, &mut group_slots, &mut feeds);
        }
        let ranked_values = &values[values.len() - ranked.len()..];
        feeds.extend(ranked.into_iter().zip(ranked_values).map(|((feed, _), &value)| Pending { value, ..feed }));

        let mut initial = vec![ZERO; 1 + group_slots.len()];
        initial[0] = empty;
        let slots = self.slots(initial, feeds);
        let total = self.combined(&slots, stacking, empty);
        self.graph.over(total, denominator)
    }

    /// Under `Max` a group's bonuses need no slot, since the best of them wins anyway; under `Min`, its penalties.
    fn feed_sum(
        &mut self,
        mut line: Line<'_>,
        value: NodeId,
        how: How,
        group_slots: &mut BTreeMap<(GroupId, How), usize>,
        feeds: &mut Vec<Pending>,
    ) {
        let Some(group) = line.rule.group.filter(|_| value != ZERO) else {
            return feeds.push(line.feed(0, how, value));
        };
        let range = self.graph[value].range;
        for (side, can_be) in [(How::Raise, range.greatest > 0), (How::Lower, range.least < 0)] {
            if can_be && side != how {
                let next = 1 + group_slots.len();
                feeds.push(line.feed(*group_slots.entry((group, side)).or_insert(next), side, value));
                line.trace = None;
            }
        }
        let is_in_slot = match how {
            How::Raise => self.graph.less(value, ZERO),
            How::Lower => self.graph.less(ZERO, value),
            _ => return,
        };
        let is_direct = self.graph.not(is_in_slot);
        line.test = self.graph.both(line.test, is_direct);
        feeds.push(line.feed(0, how, value));
    }

    fn combined(&mut self, slots: &[NodeId], stacking: Stacking, empty: NodeId) -> NodeId {
        let graph = &mut self.graph;
        let total = slots[1..].iter().fold(slots[0], |total, &group| {
            if stacking == Stacking::Sum {
                return graph.add(total, group).expect("terms are limited");
            }
            // A group that nothing reached holds 0, and takes no part.
            let is_idle = graph.equal(group, ZERO);
            let group = graph.select(is_idle, empty, group);
            if stacking == Stacking::Max { graph.max(total, group) } else { graph.min(total, group) }
        });
        let is_empty = graph.equal(total, empty);
        if stacking == Stacking::Sum { total } else { graph.select(is_empty, ZERO, total) }
    }

    /// For each side of each ranked group, a feed that still lacks its value, and that value.
    fn ranked_terms(&mut self, rules: &[Placed<'a>]) -> Vec<(Pending, Number)> {
        let mut terms = Vec::new();
        for (group, members) in by_group(rules) {
            for side in [Side::Bonus, Side::Penalty] {
                let Some(ranked) = self.ranked(group, &members, side) else { continue };
                let scaled = self.graph.scale(ranked.value, ranked.share, Rounding::Trunc, 1);
                let term = self.graph.cut(scaled, ranked.limit);
                terms.push((Pending::feed(Some(ranked.within), ranked.counts, 0, How::Add, ONE), term));
            }
        }
        terms
    }
}
