//! Groups a tally's feeds under the tests that they share, and cuts the result into small functions.
//!
//! The contract: the steps make exactly the feeds whose tests pass, each once. Their order is free, because every
//! integer slot is a sum, a maximum, a minimum or a set. Feeds of fractions, where rounding could tell, keep theirs.

use std::collections::BTreeMap;

use super::sieve::{Fork, Increment, MOST_RULES_IN_A_SIEVE, even_length};
use super::store::{Action, Graph, Loop, Pending, TRUE, ZERO};
use crate::plan::node::{LoopId, NodeId, Operation, Width};
use crate::plan::step::{Feed, How, Step, Trace};

/// rustc's time and memory grow much faster than a function's size.
const MOST_FEEDS_IN_A_FUNCTION: usize = 64;
/// A branch can be mispredicted, so it must skip enough tests to pay for that.
const FEWEST_FEEDS_UNDER_A_TEST: usize = 3;
const MOST_FEEDS_WORTH_NO_JUMP: usize = 5;
/// Two sieves take less time than a mispredicted jump.
const MOST_INCREMENTS_WORTH_NO_JUMP: usize = 2 * MOST_RULES_IN_A_SIEVE;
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
    increment: Option<Increment>,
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
            let increment = self.increment(&pending, &tests);
            by_loop.entry(pending.within).or_default().push(Unplaced { pending, tests, implied, increment });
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
    fn group(&mut self, mut feeds: Vec<Unplaced>, place: Place<'_>) -> Vec<Step> {
        let mut steps = Vec::new();
        if feeds.iter().filter(|feed| feed.increment.is_some()).count() <= MOST_INCREMENTS_WORTH_NO_JUMP {
            steps = self.sieved(feeds.extract_if(.., |feed| feed.increment.is_some()).collect(), place);
        }
        let mut counts = BTreeMap::<Fork, usize>::new();
        if place.depth < DEEPEST_NESTING && feeds.len() >= FEWEST_FEEDS_UNDER_A_TEST {
            for &test in feeds.iter().flat_map(Unplaced::shareable) {
                *counts.entry(self.shared(test)).or_default() += 1;
            }
        }
        let mut groups = BTreeMap::<Option<Fork>, Vec<Unplaced>>::new();
        for feed in feeds {
            let keys = feed.shareable().map(|&test| self.shared(test));
            let candidates = keys.filter_map(|key| Some((*counts.get(&key)?, key)));
            let best = candidates.filter(|&(count, _)| count >= FEWEST_FEEDS_UNDER_A_TEST).max();
            groups.entry(best.map(|(_, key)| key)).or_default().push(feed);
        }
        let deeper = place.deeper();
        for (key, mut members) in groups {
            match key.filter(|_| members.len() >= FEWEST_FEEDS_UNDER_A_TEST) {
                Some(Fork::Match(position)) => steps.extend(self.arrays_or_matches(position, members, deeper)),
                Some(Fork::Guard(test)) => {
                    let members = taken_under(test, &mut members, |_| true);
                    steps.push(Step::Guard { test: self.lazily(test), body: self.group(members, deeper) });
                }
                None => steps.extend(self.side_by_side(&members)),
            }
        }
        outlined(steps, place)
    }

    /// Increments need no branch. They get those that ask whether a fact is there, and then at most one more.
    fn sieved(&mut self, mut feeds: Vec<Unplaced>, place: Place<'_>) -> Vec<Step> {
        if place.depth >= DEEPEST_NESTING {
            return self.side_by_side(&feeds);
        }
        if let Some(test) = self.shared_presence(&feeds) {
            let members = taken_under(test, &mut feeds, |feed| feed.implied.contains(&test));
            let mut steps = self.sieved(feeds, place.deeper());
            steps.push(Step::Guard { test, body: self.sieved(members, place.deeper()) });
            return steps;
        }
        let fork = self.best_fork(&tests_of(feeds.iter())).map(|fork| self.forked(fork, &mut feeds));
        let mut steps = self.side_by_side(&feeds);
        steps.extend(fork);
        steps
    }

    /// That a fact is there, if several feeds need it. At one place in a game's code that seldom changes.
    fn shared_presence(&self, feeds: &[Unplaced]) -> Option<NodeId> {
        let mut counts = BTreeMap::<NodeId, usize>::new();
        for &test in feeds.iter().flat_map(|feed| &feed.implied) {
            *counts.entry(test).or_default() += 1;
        }
        let (test, _) = counts.into_iter().max_by_key(|&(_, count)| count)?;
        let side = |is_inside| tests_of(feeds.iter().filter(|feed| feed.implied.contains(&test) == is_inside));
        self.are_worth_skipping(&side(true), &side(false)).then_some(test)
    }

    /// Takes the feeds that belong under a branch.
    fn forked(&mut self, fork: Fork, feeds: &mut Vec<Unplaced>) -> Step {
        match fork {
            Fork::Guard(test) => {
                let members = taken_under(test, feeds, |feed| self.needs(&feed.tests, test));
                Step::Guard { test, body: self.side_by_side(&members) }
            }
            Fork::Match(position) => {
                let members = feeds.extract_if(.., |feed| self.arm(&feed.tests, position).is_some()).collect();
                let arms = self.by_arm(position, members).into_iter();
                Step::Match { position, arms: arms.map(|(arm, feeds)| (arm, self.side_by_side(&feeds))).collect() }
            }
        }
    }

    /// Feeds under no further branch: in sieves where those pay, and otherwise one by one.
    fn side_by_side(&mut self, feeds: &[Unplaced]) -> Vec<Step> {
        let (increments, mut others): (Vec<_>, Vec<_>) = feeds.iter().partition(|feed| feed.increment.is_some());
        let mut steps = Vec::new();
        for run in increments.chunks(even_length(increments.len(), MOST_RULES_IN_A_SIEVE)) {
            let rules: Vec<_> = run.iter().filter_map(|feed| Some((feed.increment?, &feed.tests[..]))).collect();
            let (sieves, left) = self.sieves(&rules);
            steps.extend(sieves);
            others.extend(left.into_iter().map(|position| run[position]));
        }
        steps.extend(others.into_iter().map(|feed| self.step(feed)));
        steps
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
        let cells = self.value_count(position);
        let fewest = FEWEST_FEEDS_UNDER_A_TEST.max(cells.div_ceil(MOST_CELLS_FOR_A_FEED));
        let (mut arrays, sparse): (Vec<_>, Vec<_>) = by_slot.into_iter().partition(|(_, feeds)| feeds.len() >= fewest);
        others.extend(sparse.into_iter().flat_map(|(_, feeds)| feeds.into_values()));
        // A costly value is behind a branch anyway.
        let costly = others.iter().filter(|member| self.traits[member.pending.value.0].is_costly).count();
        let mut steps = if others.len() > MOST_FEEDS_WORTH_NO_JUMP || costly >= FEWEST_FEEDS_UNDER_A_TEST {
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
        let arms = self.by_arm(position, members).into_iter();
        let arms = arms.map(|(wanted, feeds)| (wanted, self.group(feeds, place))).collect();
        batches(arms, |(_, body)| weight(body)).into_iter().map(|arms| Step::Match { position, arms }).collect()
    }

    /// Sorts feeds by the one value of a position that they need, and drops their tests of it.
    fn by_arm(&self, position: NodeId, members: Vec<Unplaced>) -> BTreeMap<usize, Vec<Unplaced>> {
        let mut by_position = BTreeMap::<usize, Vec<Unplaced>>::new();
        for mut member in members {
            let matched = member.tests.extract_if(.., |test| self.shared(*test) == Fork::Match(position)).next();
            let (_, wanted) = matched.and_then(|test| self.only_position(test)).expect("it was grouped by this test");
            let is_settled =
                |test| matches!(self[test].operation, Operation::Among { position: of, .. } if of == position);
            member.implied.retain(|&test| !is_settled(test));
            by_position.entry(wanted).or_default().push(member);
        }
        by_position
    }

    fn step(&mut self, feed: &Unplaced) -> Step {
        let test = self.all(&feed.tests);
        let (test, value) = (self.lazily(test), feed.pending.value);
        match feed.pending.action {
            Action::Feed { slot, how, trace, span } => Step::Feed(Feed { test, slot, how, value, trace, span }),
            Action::Offer { to, major, minor } => Step::Offer { to, test, major, value, minor },
        }
    }

    fn shared(&self, test: NodeId) -> Fork {
        self.only_position(test).map_or(Fork::Guard(test), |(position, _)| Fork::Match(position))
    }

    /// The position that a test is about, and the one value of it that passes, if there is just one.
    pub(super) fn only_position(&self, test: NodeId) -> Option<(NodeId, usize)> {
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

impl Place<'_> {
    fn deeper(self) -> Self {
        Self { depth: self.depth + 1, ..self }
    }
}

fn tests_of<'a>(feeds: impl Iterator<Item = &'a Unplaced>) -> Vec<&'a [NodeId]> {
    feeds.map(|feed| &feed.tests[..]).collect()
}

/// Takes some feeds out, for a place where `test` has passed.
fn taken_under(test: NodeId, feeds: &mut Vec<Unplaced>, is_taken: impl Fn(&Unplaced) -> bool) -> Vec<Unplaced> {
    let mut taken: Vec<_> = feeds.extract_if(.., |feed| is_taken(feed)).collect();
    for feed in &mut taken {
        feed.tests.retain(|&other| other != test);
        feed.implied.retain(|&other| other != test);
    }
    taken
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
        Step::Sieve { rules, .. } => rules.len().div_ceil(2),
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
