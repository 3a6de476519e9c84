//! Values whose order is known only when the game runs.

use std::collections::BTreeMap;

use effects_runtime::support::TERM_LIMIT;

use super::planner::Planner;
use super::rules::Placed;
use super::values::{Data, Lowered};
use crate::model::{GroupId, Item, Op, Ranking};
use crate::plan::graph::{Action, FALSE, Graph, Loop, Number, ONE, Pending, ZERO};
use crate::plan::node::{Binary, LoopId, NodeId, Operation, Width};
use crate::plan::range::Range;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Side {
    Bonus,
    Penalty,
}

/// A value to be sorted, or one that a loop gives out. Of equal `major`s and values, the greater `minor` comes first.
pub(super) struct Offer {
    pub(super) within: Option<LoopId>,
    pub(super) test: NodeId,
    pub(super) major: NodeId,
    pub(super) value: Number,
    pub(super) minor: NodeId,
}

/// What a loop over offers gives its body.
pub(super) struct Sorted {
    pub(super) within: LoopId,
    pub(super) value: Number,
    minor: NodeId,
    rank: NodeId,
}

/// The lines on one side of a group, the strongest first.
pub(super) struct Ranked {
    pub(super) within: LoopId,
    /// Whether a line of this rank counts at all.
    pub(super) counts: NodeId,
    pub(super) value: Number,
    /// What a line of this rank is scaled by.
    pub(super) share: Number,
    pub(super) priority: NodeId,
    /// How far from 0 a scaled value may be, in millionths.
    pub(super) limit: i128,
}

pub(super) fn by_group<'a>(rules: &[Placed<'a>]) -> BTreeMap<GroupId, Vec<Placed<'a>>> {
    let mut groups = BTreeMap::<_, Vec<_>>::new();
    for (group, &placed) in rules.iter().filter_map(|placed| Some((placed.1.group?, placed))) {
        groups.entry(group).or_default().push(placed);
    }
    groups
}

impl<'a> Planner<'a> {
    /// `None` if no line can be on that side.
    pub(super) fn ranked(&mut self, group: GroupId, rules: &[Placed<'a>], side: Side) -> Option<Ranked> {
        let multiplies = rules[0].1.op == Op::Multiply;
        let neutral = Number::whole(if multiplies { ONE } else { ZERO });
        // The worst penalty is the greatest of the opposites.
        let facing = |graph: &mut Graph, value| match side {
            Side::Bonus => value,
            Side::Penalty => graph.calculate(Binary::Subtract, Number::whole(ZERO), value),
        };
        let (mut offers, mut limit) = (Vec::new(), TERM_LIMIT);
        for line in self.lines(rules) {
            let value = if multiplies { line.value.number() } else { self.term_of(&line) };
            let graph = &mut self.graph;
            let (value, neutral) = (facing(graph, value), facing(graph, neutral));
            let is_on_side = graph.compare(Binary::Less, neutral, value);
            let (test, minor) = (graph.both(line.test, is_on_side), graph.integer(line.rule.priority.into()));
            offers.push(Offer { within: line.within, test, major: ZERO, value, minor });
            limit = limit.min(line.limit());
        }
        let sorted = self.graph.sorted(offers)?;
        let share = match self.model[group].ranking {
            Ranking::Best => Lowered::new(self.graph.equal(sorted.rank, ONE), Data::Number(Number::whole(ONE))),
            Ranking::Ranked(table) => {
                let rank = Lowered::certain(Data::Number(Number::whole(sorted.rank)));
                let rank = self.graph.convert(rank, self.model[self.model[table].keys[0]].ty);
                self.item(Item::Table(table), self.actor, vec![rank])
            }
        };
        let (within, priority, value) = (sorted.within, sorted.minor, facing(&mut self.graph, sorted.value));
        Some(Ranked { within, counts: share.known, value, share: share.number(), priority, limit })
    }
}

impl Graph {
    /// `None` if nothing can be offered.
    pub(super) fn sorted(&mut self, mut offers: Vec<Offer>) -> Option<Sorted> {
        offers.retain(|offer| offer.test != FALSE);
        let range_of = |graph: &Self, nodes: &[NodeId]| nodes.iter().map(|&node| graph[node].range).reduce(Range::hull);
        let minors = range_of(self, &offers.iter().map(|offer| offer.minor).collect::<Vec<_>>())?;
        let numbers: Vec<_> = offers.iter().map(|offer| offer.value).collect();
        let integers = self.over_one_denominator(&numbers).and_then(|(numerators, denominator)| {
            let range = range_of(self, &numerators).filter(|&range| Width::holding(range) <= Width::I64)?;
            Some((numerators, denominator, range))
        });
        let (width, values) = match &integers {
            Some((numerators, ..)) => (Width::I64, numerators.clone()),
            None => (Width::Fraction, numbers.into_iter().map(|number| self.fraction(number)).collect()),
        };
        let within = self.next_loop();
        let pending = |(Offer { within: outer, test, major, minor, .. }, value)| Pending {
            within: outer,
            test,
            value,
            action: Action::Offer { to: within, major, minor },
        };
        self.add_loop(Loop::Sorted { width, offers: offers.into_iter().zip(values).map(pending).collect() });
        let value = match integers {
            Some((_, denominator, range)) => {
                let numerator = self.ranged(Operation::Variable(within, 1), range);
                self.over(numerator, denominator)
            }
            None => Number::Fraction(self.fractional(Operation::Variable(within, 1))),
        };
        let minor = self.ranged(Operation::Variable(within, 2), minors);
        let rank = self.ranged(Operation::Variable(within, 3), Range::new(1, self.most_turns(Some(within))));
        Some(Sorted { within, value, minor, rank })
    }
}
