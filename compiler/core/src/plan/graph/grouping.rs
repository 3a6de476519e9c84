//! Groups a tally's feeds under the tests that they share, and cuts the result into small functions.
//!
//! The contract: the steps make exactly the feeds whose tests pass, each once. Their order is free, because every
//! integer slot is a sum, a maximum, a minimum or a set. Feeds of fractions, where rounding could tell, keep theirs.

use std::collections::BTreeMap;

use super::store::{Action, Graph, Loop, Pending, TRUE, ZERO};
use crate::plan::node::{LoopId, NodeId, Operation, Width};
use crate::plan::step::{Feed, How, Step, Trace};

/// rustc's time and memory grow much faster than a function's size.
const MOST_FEEDS_IN_A_FUNCTION: usize = 64;
/// A branch can be mispredicted, so it must skip enough tests to pay for that.
const FEWEST_FEEDS_UNDER_A_TEST: usize = 3;
const MOST_FEEDS_WORTH_NO_JUMP: usize = 5;
/// An array has a cell for every position, so a few feeds on a large kind stay a `Match`.
const MOST_CELLS_FOR_A_FEED: usize = 24;
/// Keeps the blocks shallow enough for rustc's stack.
const DEEPEST_NESTING: usize = 8;

/// A feed that is not yet placed.
struct Unplaced {
    pending: Pending,
    /// Those that no enclosing step has made.
    tests: Vec<NodeId>,
    /// Tests that need not be made, but that can skip many feeds at once: most queries have no unit.
    implied: Vec<NodeId>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Shared {
    Guard(NodeId),
    /// After `Guard`, so that it wins a tie.
    Match(NodeId),
}

#[derive(Clone, Copy)]
struct Place<'a> {
    initial: &'a [NodeId],
    depth: usize,
    /// Whether the steps here read no loop's variables.
    can_outline: bool,
}

impl Graph {
    pub(super) fn steps(&mut self, initial: &[NodeId], feeds: Vec<Pending>, can_outline: bool) -> Vec<Step> {
        let keeps_order = initial.first().is_some_and(|&slot| self[slot].width == Width::Fraction);
        let depth = if keeps_order { DEEPEST_NESTING } else { 0 };
        self.with_loops(feeds, Place { initial, depth, can_outline })
    }

    fn with_loops(&mut self, feeds: Vec<Pending>, place: Place<'_>) -> Vec<Step> {
        let mut by_loop = BTreeMap::<Option<LoopId>, Vec<Unplaced>>::new();
        for pending in feeds {
            let tests = self.conjuncts(pending.test);
            let implied = tests.iter().filter_map(|&test| self.implied_presence(test)).collect();
            by_loop.entry(pending.within).or_default().push(Unplaced { pending, tests, implied });
        }
        let inside = Place { can_outline: false, ..place };
        let (mut steps, mut arms_by_actor) = (Vec::new(), BTreeMap::<usize, Vec<_>>::new());
        for (within, feeds) in by_loop {
            let body = self.group(feeds, if within.is_some() { inside } else { place });
            match within.map(|id| (id, self.loops[id.0].clone())) {
                None => steps.extend(body),
                Some((id, Loop::Members { words, .. })) => steps.push(Step::EachMember { id, words, body }),
                Some((id, Loop::Instances { actor, modifier })) => {
                    arms_by_actor.entry(actor).or_default().push((modifier, id, body));
                }
                Some((id, Loop::Sorted { width, offers })) => {
                    steps.push(Step::Sorted { id, width, offers: self.with_loops(offers, inside), body });
                }
            }
        }
        for (actor, mut arms) in arms_by_actor {
            arms.sort_by_key(|arm| arm.0);
            let runs = if place.can_outline { batches(arms, |arm| weight(&arm.2)) } else { vec![arms] };
            steps.extend(runs.into_iter().map(|arms| Step::EachInstance { actor, arms }));
        }
        outlined(steps, place)
    }

    /// Gives each feed to the most widely shared of its tests. One pass for each level keeps it linear.
    fn group(&mut self, feeds: Vec<Unplaced>, place: Place<'_>) -> Vec<Step> {
        let mut counts = BTreeMap::<Shared, usize>::new();
        if place.depth < DEEPEST_NESTING && feeds.len() >= FEWEST_FEEDS_UNDER_A_TEST {
            for &test in feeds.iter().flat_map(Unplaced::shareable) {
                *counts.entry(self.shared(test)).or_default() += 1;
            }
        }
        let mut groups = BTreeMap::<Option<Shared>, Vec<Unplaced>>::new();
        for feed in feeds {
            let keys = feed.shareable().map(|&test| self.shared(test));
            let candidates = keys.filter_map(|key| Some((*counts.get(&key)?, key)));
            let best = candidates.filter(|&(count, _)| count >= FEWEST_FEEDS_UNDER_A_TEST).max();
            groups.entry(best.map(|(_, key)| key)).or_default().push(feed);
        }
        let (mut steps, deeper) = (Vec::new(), Place { depth: place.depth + 1, ..place });
        for (key, mut members) in groups {
            match key.filter(|_| members.len() >= FEWEST_FEEDS_UNDER_A_TEST) {
                Some(Shared::Match(position)) => steps.extend(self.arrays_or_matches(position, members, deeper)),
                Some(Shared::Guard(test)) => {
                    for member in &mut members {
                        member.tests.retain(|&other| other != test);
                        member.implied.retain(|&other| other != test);
                    }
                    steps.push(Step::Guard { test: self.lazily(test), body: self.group(members, deeper) });
                }
                None => steps.extend(members.iter().map(|member| self.step(member))),
            }
        }
        outlined(steps, place)
    }

    /// Feeds of constants to one slot become a lookup in an array. Any other `Match` compiles to a jump, which is
    /// hard to predict, so a few feeds that fit no array are tested on their own.
    fn arrays_or_matches(&mut self, position: NodeId, members: Vec<Unplaced>, place: Place<'_>) -> Vec<Step> {
        let mut by_slot = BTreeMap::<(usize, How), BTreeMap<usize, Unplaced>>::new();
        let mut others = Vec::new();
        for member in members {
            let cell = self.array_slot(&member, place).zip(self.only_position(member.tests[0]));
            match cell {
                Some((slot, (_, wanted))) => others.extend(by_slot.entry(slot).or_default().insert(wanted, member)),
                None => others.push(member),
            }
        }
        let cells = usize::try_from(self[position].range.greatest).unwrap_or(0) + 1;
        let fewest = FEWEST_FEEDS_UNDER_A_TEST.max(cells.div_ceil(MOST_CELLS_FOR_A_FEED));
        let (mut arrays, sparse): (Vec<_>, Vec<_>) = by_slot.into_iter().partition(|(_, feeds)| feeds.len() >= fewest);
        others.extend(sparse.into_iter().flat_map(|(_, feeds)| feeds.into_values()));
        let mut steps = if others.len() > MOST_FEEDS_WORTH_NO_JUMP {
            others.extend(arrays.drain(..).flat_map(|(_, feeds)| feeds.into_values()));
            self.matches(position, others, place)
        } else {
            others.iter().map(|member| self.step(member)).collect()
        };
        for ((slot, how), feeds) in arrays {
            let unchanging = if matches!(how, How::Add | How::Join) { ZERO } else { place.initial[slot] };
            steps.push(Step::Feed(self.lookup(position, cells, (slot, how, unchanging), &feeds)));
        }
        steps
    }

    /// The slot that a feed changes by a constant, if its one test is all that it needs.
    fn array_slot(&self, feed: &Unplaced, place: Place<'_>) -> Option<(usize, How)> {
        let Action::Feed { slot, how, trace, .. } = feed.pending.action else { return None };
        let is_cell = |node| self.constant(node).is_some_and(|cell| i64::try_from(cell).is_ok());
        let has_blank = matches!(how, How::Add | How::Join) || is_cell(place.initial[slot]);
        let is_plain = trace.is_none_or(|trace| trace.scaled.is_none());
        (feed.tests.len() == 1 && is_cell(feed.pending.value) && has_blank && is_plain).then_some((slot, how))
    }

    fn lookup(
        &mut self,
        position: NodeId,
        cells: usize,
        (slot, how, unchanging): (usize, How, NodeId),
        feeds: &BTreeMap<usize, Unplaced>,
    ) -> Feed {
        let cell = |node| self.constant(node).and_then(|cell| i64::try_from(cell).ok()).unwrap_or(0);
        let (mut values, mut rules) = (vec![cell(unchanging); cells], vec![Trace::NO_RULE; cells]);
        let (mut first_span, mut is_traced) = (None, false);
        for (&wanted, feed) in feeds {
            values[wanted] = cell(feed.pending.value);
            if let Action::Feed { trace, span, .. } = feed.pending.action {
                rules[wanted] = trace.map_or(Trace::NO_RULE, |trace| cell(trace.rule));
                (first_span, is_traced) = (first_span.or(span), is_traced || trace.is_some());
            }
        }
        let mut look_up = |cells| {
            let array = self.array(cells);
            self.look_up(array, position)
        };
        let trace = is_traced.then(|| Trace { rule: look_up(rules), scaled: None });
        Feed { test: TRUE, slot, how, value: look_up(values), trace, span: first_span }
    }

    fn matches(&mut self, position: NodeId, members: Vec<Unplaced>, place: Place<'_>) -> Vec<Step> {
        let mut by_position = BTreeMap::<usize, Vec<Unplaced>>::new();
        for mut member in members {
            let matched = member.tests.extract_if(.., |test| self.shared(*test) == Shared::Match(position)).next();
            let (_, wanted) = matched.and_then(|test| self.only_position(test)).expect("it was grouped by this test");
            let is_settled =
                |test| matches!(self[test].operation, Operation::Among { position: of, .. } if of == position);
            member.implied.retain(|&test| !is_settled(test));
            by_position.entry(wanted).or_default().push(member);
        }
        let arms = by_position.into_iter().map(|(wanted, feeds)| (wanted, self.group(feeds, place))).collect();
        batches(arms, |(_, body)| weight(body)).into_iter().map(|arms| Step::Match { position, arms }).collect()
    }

    fn step(&mut self, feed: &Unplaced) -> Step {
        let test = self.all(&feed.tests);
        let (test, value) = (self.lazily(test), feed.pending.value);
        match feed.pending.action {
            Action::Feed { slot, how, trace, span } => Step::Feed(Feed { test, slot, how, value, trace, span }),
            Action::Offer { to, major, minor } => Step::Offer { to, test, major, value, minor },
        }
    }

    fn shared(&self, test: NodeId) -> Shared {
        self.only_position(test).map_or(Shared::Guard(test), |(position, _)| Shared::Match(position))
    }

    /// The position that a test is about, and the one value of it that passes, if there is just one.
    fn only_position(&self, test: NodeId) -> Option<(NodeId, usize)> {
        let Operation::Among { position, mask } = &self[test].operation else { return None };
        let mut filled = mask.iter().enumerate().filter(|&(_, &word)| word != 0);
        let (index, word) = filled.next().filter(|(_, word)| word.is_power_of_two() && filled.next().is_none())?;
        Some((*position, index * 64 + word.trailing_zeros() as usize))
    }

    /// That an optional fact of a kind is there, if `test` says so and more.
    fn implied_presence(&mut self, test: NodeId) -> Option<NodeId> {
        let Operation::Among { position, ref mask } = self[test].operation else { return None };
        let absent = *self.absent_positions.get(&position)?;
        if mask.get(absent / 64).is_none_or(|word| word >> (absent % 64) & 1 == 1) {
            return None;
        }
        let is_absent = self.is(position, absent);
        // With one value, its presence would be taken for a `Match` that the feed does not make.
        Some(self.not(is_absent)).filter(|&is_there| is_there != test && absent > 1)
    }
}

impl Unplaced {
    fn shareable(&self) -> impl Iterator<Item = &NodeId> {
        self.tests.iter().chain(&self.implied)
    }
}

fn outlined(mut steps: Vec<Step>, place: Place<'_>) -> Vec<Step> {
    while place.can_outline && steps.len() > 1 && weight(&steps) > MOST_FEEDS_IN_A_FUNCTION {
        steps = batches(steps, |step| weight(std::slice::from_ref(step))).into_iter().map(Step::Outlined).collect();
    }
    steps
}

/// How many feeds and calls some steps put in their function.
fn weight(steps: &[Step]) -> usize {
    let of_step = |step: &Step| match step {
        Step::Outlined(_) => 1,
        _ => step.bodies().into_iter().map(weight).sum::<usize>().max(1),
    };
    steps.iter().map(of_step).sum()
}

/// Cuts `items` into runs that each fit in a function.
fn batches<T>(items: Vec<T>, weight: impl Fn(&T) -> usize) -> Vec<Vec<T>> {
    let mut batches: Vec<Vec<T>> = Vec::new();
    let mut room = 0;
    for item in items {
        if weight(&item) > room {
            batches.push(Vec::new());
            room = MOST_FEEDS_IN_A_FUNCTION;
        }
        room = room.saturating_sub(weight(&item));
        batches.last_mut().expect("every item has a weight").push(item);
    }
    batches
}
