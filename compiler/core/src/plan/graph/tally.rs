//! Makes a tally of some feeds, and works out the range of each slot.

use super::store::{Action, FALSE, Graph, Loop, Pending, TRUE, Tally, Traits, ZERO};
use crate::limits::MAX_INSTANCES;
use crate::plan::node::{Binary, LoopId, NodeId, Operation, TallyId, Width};
use crate::plan::range::Range;
use crate::plan::step::{How, Trace};
use crate::source::Span;

/// So few feeds share too little to be worth a tally, and become plain arithmetic.
const MOST_FEEDS_WRITTEN_OUT: usize = 2;

impl Pending {
    pub(in crate::plan) fn feed(within: Option<LoopId>, test: NodeId, slot: usize, how: How, value: NodeId) -> Self {
        Self { within, test, value, action: Action::Feed { slot, how, trace: None, span: None } }
    }

    /// The same feed, as that of a rule.
    pub(in crate::plan) fn of_rule(mut self, rule_span: Span, rule_trace: Option<Trace>) -> Self {
        if let Action::Feed { trace, span, .. } = &mut self.action {
            (*trace, *span) = (rule_trace, Some(rule_span));
        }
        self
    }

    fn is_traced(&self) -> bool {
        matches!(self.action, Action::Feed { trace: Some(_), .. })
    }
}

/// What a tally comes to.
pub(in crate::plan) struct Tallied {
    pub(in crate::plan) slots: Vec<NodeId>,
    /// The tally itself, if it has traces, so that it must run whether or not its slots are used.
    pub(in crate::plan) traced: Option<NodeId>,
}

impl Graph {
    /// Each slot is fed in one way only. `None` if a sum of integers could overflow.
    pub(in crate::plan) fn tally(&mut self, initial: Vec<NodeId>, mut feeds: Vec<Pending>) -> Option<Tallied> {
        feeds.retain(|feed| feed.test != FALSE);
        let feeds = self.with_tables(feeds);
        let is_fractional = initial.first().is_some_and(|&slot| self[slot].width == Width::Fraction);
        let is_traced = feeds.iter().any(Pending::is_traced);
        let is_small = feeds.len() <= MOST_FEEDS_WRITTEN_OUT && feeds.iter().all(|feed| feed.within.is_none());
        if feeds.is_empty() || (is_small && !is_traced && !is_fractional) {
            return Some(Tallied { slots: self.written_out(initial, &feeds)?, traced: None });
        }
        let ranges = if is_fractional { Vec::new() } else { self.slot_ranges(&initial, &feeds)? };
        let passed = feeds.iter().filter(|_| !is_fractional).map(|feed| self[feed.value].range);
        let widest = ranges.iter().map(|slot| slot.throughout).chain(passed).reduce(Range::hull);
        let width = widest.map_or(Width::Fraction, Width::holding);

        let mut traits = self.traits_of(&initial);
        self.add_traits(&feeds, &mut traits);
        // Its own loops are at this depth or deeper.
        traits.loops &= 1_u32.checked_shl(self.depth).map_or(u32::MAX, |bit| bit - 1);
        let steps = self.steps(&initial, feeds, traits.loops == 0);
        self.tallies.push(Tally { width, initial: initial.clone(), steps });
        let node = self.several(Operation::Tally(TallyId(self.tallies.len() - 1)));
        self.traits[node.0].add(traits);

        let slot = |(position, start): (usize, NodeId)| match ranges.get(position) {
            Some(range) if !range.is_fed => start,
            Some(range) => {
                let slot = self.ranged(Operation::Part(node, position), range.at_the_end);
                self.traits[slot.0].members = range.members.min(self.most_members(slot));
                slot
            }
            None => self.fractional(Operation::Part(node, position)),
        };
        Some(Tallied { slots: initial.into_iter().enumerate().map(slot).collect(), traced: is_traced.then_some(node) })
    }

    fn written_out(&mut self, mut slots: Vec<NodeId>, feeds: &[Pending]) -> Option<Vec<NodeId>> {
        for &Pending { test, value, action, .. } in feeds {
            let Action::Feed { slot, how, .. } = action else { unreachable!("only a loop takes offers") };
            let old = slots[slot];
            let value = self.select(test, value, if matches!(how, How::Add | How::Join) { ZERO } else { old });
            slots[slot] = match how {
                How::Add => self.add(old, value)?,
                How::Join => self.bitwise(Binary::Or, old, value),
                How::Raise => self.max(old, value),
                How::Lower => self.min(old, value),
                How::Multiply | How::Scale { .. } => unreachable!("these take fractions, in a loop"),
            };
        }
        Some(slots)
    }

    fn slot_ranges(&self, initial: &[NodeId], feeds: &[Pending]) -> Option<Vec<SlotRange>> {
        let start = |&node: &NodeId| SlotRange {
            throughout: self[node].range,
            at_the_end: self[node].range,
            members: self.most_members(node),
            is_fed: false,
        };
        let mut slots: Vec<_> = initial.iter().map(start).collect();
        for feed in feeds {
            let Action::Feed { slot, how, .. } = feed.action else { continue };
            let (value, is_certain) = (self[feed.value].range, feed.test == TRUE && feed.within.is_none());
            let times = Range::new(0, self.most_turns(feed.within));
            let fed = |old: Range, is_certain: bool| {
                let new = match how {
                    How::Add if is_certain => old.combine(value, i128::checked_add)?,
                    How::Add => old.combine(value.combine(times, i128::checked_mul)?, i128::checked_add)?,
                    How::Raise => old.combine(value, |old, value| Some(old.max(value)))?,
                    How::Lower => old.combine(value, |old, value| Some(old.min(value)))?,
                    How::Join => old.joined(value),
                    How::Multiply | How::Scale { .. } => Range::ANY,
                };
                Some(if is_certain { new } else { new.hull(old) })
            };
            let SlotRange { throughout, at_the_end, members, .. } = slots[slot];
            let is_once = how == How::Join && feed.within.is_none();
            slots[slot] = SlotRange {
                throughout: fed(throughout, false)?,
                at_the_end: fed(at_the_end, is_certain)?,
                members: if is_once { members.saturating_add(self.most_members(feed.value)) } else { usize::MAX },
                is_fed: true,
            };
        }
        Some(slots)
    }

    /// How often what is within a loop can run.
    pub(in crate::plan) fn most_turns(&self, within: Option<LoopId>) -> i128 {
        match within.map(|id| &self.loops[id.0]) {
            None => 1,
            Some(Loop::Members { most, .. }) => *most as i128,
            Some(Loop::Instances { .. }) => MAX_INSTANCES as i128,
            Some(Loop::Sorted { offers, .. }) => offers.iter().map(|offer| self.most_turns(offer.within)).sum(),
        }
    }

    fn add_traits(&self, feeds: &[Pending], traits: &mut Traits) {
        for feed in feeds {
            traits.add(self.traits_of(&[feed.test, feed.value]));
            match feed.within.map(|id| &self.loops[id.0]) {
                None | Some(Loop::Instances { .. }) => {}
                Some(Loop::Members { words, .. }) => traits.add(self.traits_of(words)),
                Some(Loop::Sorted { offers, .. }) => self.add_traits(offers, traits),
            }
        }
    }
}

#[derive(Clone, Copy)]
struct SlotRange {
    /// At any step, in any order of the feeds.
    throughout: Range,
    at_the_end: Range,
    /// How many of its bits can be set at the end.
    members: usize,
    is_fed: bool,
}
