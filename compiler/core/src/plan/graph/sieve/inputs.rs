//! Sorts the tests of a sieve's rules by what they look at, and tries them on every value that this can have.

use std::collections::BTreeMap;

use super::bits::RuleBits;
use super::costs::{COST_OF_A_LOOKUP, COST_OF_A_TEST};
use super::increments::Member;
use super::windows::{has_gaps, subsets, windows};
use crate::plan::graph::{Graph, common_divisor};
use crate::plan::node::{Binary, NodeId, Operation, Width};
use crate::plan::range::Range;

/// A larger kind, or a longer ladder, is tested and not looked up.
const MOST_CELLS: i128 = 160;
/// The array of a window then takes two lines of the cache. It has half the cells if they need 32 bits.
const WIDEST_WINDOW: u32 = 6;

pub(super) struct Input {
    pub(super) index: Index,
    /// The rules that look at it.
    pub(super) rules: RuleBits,
    /// For each value of the index, the rules that fail.
    pub(super) failing: Vec<RuleBits>,
}

/// A small number that settles some tests.
pub(super) enum Index {
    /// 1 if all these pass.
    Flag(Vec<NodeId>),
    Position(NodeId),
    Window {
        word: NodeId,
        mask: u64,
    },
    /// How many steps a number is up a ladder. Sizes of at least 5, 9 and 13 make the ladder 1, 5, 9, 13.
    Rung {
        number: NodeId,
        ladder: Range,
        step: i128,
    },
}

/// What a test looks at.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Subject {
    Position(NodeId),
    Word(NodeId),
    Number(NodeId),
    Other,
}

/// Each test, with the rules that make it.
type Tests = [(NodeId, RuleBits)];

impl Index {
    /// In instructions, with its lookup.
    pub(super) fn cost(&self) -> usize {
        match *self {
            Self::Flag(ref tests) => tests.len() * COST_OF_A_TEST + 1,
            Self::Position(_) => COST_OF_A_LOOKUP,
            Self::Window { mask, .. } => COST_OF_A_LOOKUP + if has_gaps(mask) { 5 } else { 3 },
            Self::Rung { step, .. } => COST_OF_A_LOOKUP + if step == 1 { 6 } else { 8 },
        }
    }
}

impl Graph {
    /// Inputs that make all the tests of these rules between them.
    pub(super) fn inputs_of(&self, increments: &[Member<'_>]) -> Vec<Input> {
        let mut by_subject = BTreeMap::<Subject, BTreeMap<NodeId, RuleBits>>::new();
        for (rule, &(_, tests)) in increments.iter().enumerate() {
            for &test in tests {
                *by_subject.entry(self.subject(test)).or_default().entry(test).or_default() |= 1 << rule;
            }
        }
        let widest = WIDEST_WINDOW - u32::from(increments.len() >= i16::BITS as usize);
        let (mut inputs, mut flags) = (Vec::new(), BTreeMap::<RuleBits, Vec<NodeId>>::new());
        for (subject, tests) in by_subject {
            let tests = Vec::from_iter(tests);
            let looked_up = match subject {
                Subject::Position(position) => self.by_position(position, &tests).map(|only| vec![only]),
                Subject::Word(word) => Some(self.by_window(word, &tests, widest)),
                Subject::Number(number) => self.by_rung(number, &tests).map(|only| vec![only]),
                Subject::Other => None,
            };
            let cost = |inputs: &[Input]| inputs.iter().map(|input| input.index.cost()).sum::<usize>();
            match looked_up.filter(|inputs| cost(inputs) < tests.len() * (COST_OF_A_TEST + 1)) {
                Some(looked_up) => inputs.extend(looked_up),
                None => tests.into_iter().for_each(|(test, rules)| flags.entry(rules).or_default().push(test)),
            }
        }
        let flag = |(rules, tests)| Input { index: Index::Flag(tests), rules, failing: vec![rules, 0] };
        inputs.extend(flags.into_iter().map(flag));
        inputs
    }

    pub(super) fn subject(&self, test: NodeId) -> Subject {
        match self[test].operation {
            Operation::Among { position, .. } => Subject::Position(position),
            Operation::Bits { word, .. } => Subject::Word(word),
            _ => self.threshold(test).map_or(Subject::Other, |(number, ..)| Subject::Number(number)),
        }
    }

    /// For a comparison with a constant: the number, the least value on the upper side, and whether that side passes.
    fn threshold(&self, test: NodeId) -> Option<(NodeId, i128, bool)> {
        match self[test].operation {
            Operation::Not(inner) => self.threshold(inner).map(|(number, least, passes)| (number, least, !passes)),
            Operation::Binary(Binary::Less, left, right) if self[left].width.max(self[right].width) <= Width::I64 => {
                let below = self.constant(right).map(|bound| (left, bound, false));
                below.or_else(|| self.constant(left).map(|bound| (right, bound + 1, true)))
            }
            _ => None,
        }
    }

    fn by_position(&self, position: NodeId, tests: &Tests) -> Option<Input> {
        let count = Some(self.value_count(position)).filter(|&count| count as i128 <= MOST_CELLS)?;
        let masks = tests.iter().filter_map(|&(test, rules)| match &self[test].operation {
            Operation::Among { mask, .. } => Some((&mask[..], rules)),
            _ => None,
        });
        let passes = |mask: &&[u64], at: usize| mask[at / 64] >> (at % 64) & 1 == 1;
        Some(Input::new(Index::Position(position), &masks.collect::<Vec<_>>(), 0..count, passes))
    }

    fn by_window(&self, word: NodeId, tests: &Tests, widest: u32) -> Vec<Input> {
        let patterns = tests.iter().filter_map(|&(test, rules)| match self[test].operation {
            Operation::Bits { mask, wanted, .. } => Some(((mask, wanted), rules)),
            _ => None,
        });
        let patterns: Vec<_> = patterns.collect();
        let input = |window: u64| {
            let within: Vec<_> = patterns.iter().copied().filter(|((mask, _), _)| mask & window != 0).collect();
            let passes = |&(mask, wanted): &(u64, u64), word: u64| (word ^ wanted) & mask & window == 0;
            Input::new(Index::Window { word, mask: window }, &within, subsets(window), passes)
        };
        let tested = patterns.iter().fold(0, |tested, ((mask, _), _)| tested | mask);
        windows(tested, widest).into_iter().map(input).collect()
    }

    fn by_rung(&self, number: NodeId, tests: &Tests) -> Option<Input> {
        let sides = tests.iter().filter_map(|&(test, rules)| Some((self.threshold(test)?, rules)));
        let sides: Vec<_> = sides.map(|((_, least, passes), rules)| ((least, passes), rules)).collect();
        let thresholds = || sides.iter().map(|&((least, _), _)| least);
        let (lowest, highest) = (thresholds().min()?, thresholds().max()?);
        let step = thresholds().fold(0, |step, threshold| common_divisor(step, threshold - lowest)).max(1);
        let ladder = Range::new(lowest - step, highest);
        let last = Some((highest - ladder.least) / step).filter(|&last| last < MOST_CELLS)?;
        let passes = |&(least, upper_passes): &(i128, bool), value: i128| (value >= least) == upper_passes;
        let rungs = (0..=last).map(|rung| ladder.least + rung * step);
        Some(Input::new(Index::Rung { number, ladder, step }, &sides, rungs, passes))
    }
}

impl Input {
    /// `values` has what the subject is, for each value of the index.
    fn new<T, V: Copy>(
        index: Index,
        tests: &[(T, RuleBits)],
        values: impl Iterator<Item = V>,
        passes: impl Fn(&T, V) -> bool,
    ) -> Self {
        let failing =
            |value| tests.iter().fold(0, |all, (test, rules)| if passes(test, value) { all } else { all | rules });
        Self {
            index,
            rules: tests.iter().fold(0, |all, (_, rules)| all | rules),
            failing: values.map(failing).collect(),
        }
    }
}
