//! Tests many rules at once, with one bit for each and no branch.
//!
//! Take "+1 with a Temple", "+2 under Monarchy" and "+4 with both". Each **input** gives the rules that it lets
//! pass: Monarchy gives `111` and any other government `001`; a Temple gives `111` and its lack `010`. The rules that
//! hold are those that every input lets pass, and an array of 8 cells has the sum for each set of them.
//!
//! Only a plan that traces has sieves. It is for compiled section files, and the machine has loops of its own.

mod bits;
mod costs;
mod forks;
mod increments;
mod inputs;
mod windows;

use self::bits::{RuleBits, all_of, gathered, positions};
use self::costs::{COST_OF_A_SUM, COST_OF_A_TEST};
pub(super) use self::forks::Fork;
pub(super) use self::increments::Increment;
use self::increments::Member;
use self::inputs::{Index, Input};
use super::store::{Graph, ZERO};
use crate::model::Rounding;
use crate::plan::node::{Binary, NodeId, Operation, Width};
use crate::plan::range::Range;
use crate::plan::step::Step;

/// So that a set of them is a cell of 32 bits.
pub(super) const MOST_RULES_IN_A_SIEVE: usize = 31;
/// An array of sums then takes a few lines of the cache.
const MOST_RULES_IN_A_SUM: usize = 7;

/// An index, and a cell for each of its values.
type Column = (NodeId, Vec<i64>);

impl Graph {
    /// The sieves that pay, and the positions of the increments that are in none.
    pub(super) fn sieves(&mut self, increments: &[Member<'_>]) -> (Vec<Step>, Vec<usize>) {
        let (mut steps, mut left) = (Vec::new(), all_of(increments.len()));
        for (rules, inputs) in families(self.inputs_of(increments)) {
            let members: Vec<_> = positions(rules).map(|rule| increments[rule]).collect();
            if cost_of_sieving(&members, &inputs) < cost_one_by_one(&members) {
                steps.push(self.sieve(&members, rules, &inputs));
                left ^= rules;
            }
        }
        (steps, positions(left).collect())
    }

    fn sieve(&mut self, members: &[Member<'_>], rules: RuleBits, inputs: &[Input]) -> Step {
        let values: Vec<_> = members.iter().map(|(increment, _)| increment.value).collect();
        let mut passed: Vec<Column> = Vec::new();
        for input in inputs {
            let cells = input.failing.iter().map(|&failing| gathered(!failing, rules).cast_signed());
            passed.push((self.index(&input.index), cells.collect()));
        }
        let all_passed = self.look_up_all(&passed).into_iter();
        let passing = all_passed.reduce(|so_far, next| self.bitwise(Binary::And, so_far, next)).expect("it has inputs");
        let sums = match &passed[..] {
            [(index, cells)] => {
                vec![(*index, cells.iter().map(|cell| sum_of(&values, cell.cast_unsigned())).collect())]
            }
            _ => self.sums_by_set(&values, passing),
        };
        let sums = self.look_up_all(&sums).into_iter();
        let sum = sums.fold(ZERO, |total, sum| self.add(total, sum).expect("the values are small"));
        Step::Sieve { sum, passing, rules: members.iter().map(|(increment, _)| increment.origin).collect() }
    }

    /// For each run of a few rules, the sum of every set of them.
    fn sums_by_set(&mut self, values: &[i64], passing: NodeId) -> Vec<Column> {
        let length = even_length(values.len(), MOST_RULES_IN_A_SUM);
        let column = |(run, first): (&[i64], usize)| {
            let all = all_of(run.len());
            (self.gather(passing, all << first), (0..=all).map(|rules| sum_of(run, rules)).collect())
        };
        values.chunks(length).zip((0..).step_by(length)).map(column).collect()
    }

    /// The chosen cell of each column. They share one array, because each array's address takes an instruction.
    fn look_up_all(&mut self, columns: &[Column]) -> Vec<NodeId> {
        let (chosen, looked_up): (Vec<_>, Vec<_>) =
            columns.iter().partition(|(index, _)| self[*index].width == Width::Flag);
        let array = self.array(looked_up.iter().flat_map(|(_, cells)| cells).copied().collect());
        let (mut found, mut start) = (Vec::new(), 0);
        for (index, cells) in looked_up {
            let offset = self.integer(start);
            let position = self.add(*index, offset).expect("an array is short");
            found.push(self.look_up(array, position));
            start += cells.len() as i128;
        }
        for (flag, cells) in chosen {
            let [otherwise, then] = [cells[0], cells[1]].map(|cell| self.integer(cell.into()));
            found.push(self.select(*flag, then, otherwise));
        }
        found
    }

    fn index(&mut self, index: &Index) -> NodeId {
        match *index {
            Index::Flag(ref tests) => self.all(tests),
            Index::Position(position) => position,
            Index::Window { word, mask } => self.gather(word, mask),
            Index::Rung { number, ladder, step } => {
                let (number, first, step) =
                    (self.clamp(number, ladder), self.integer(ladder.least), self.integer(step));
                let height = self.subtract(number, first).expect("the number has 64 bits");
                self.divide(Rounding::Trunc, height, step)
            }
        }
    }

    fn gather(&mut self, word: NodeId, mask: u64) -> NodeId {
        let range = Range::new(0, all_of(mask.count_ones() as usize).into());
        self.ranged(Operation::Gather { word, mask, multiplier: windows::multiplier(mask) }, range)
    }
}

/// Sorts inputs into groups that have no rule in common, each with its rules.
fn families(inputs: Vec<Input>) -> Vec<(RuleBits, Vec<Input>)> {
    let mut families = Vec::<RuleBits>::new();
    for input in &inputs {
        let related = families.extract_if(.., |family| *family & input.rules != 0);
        let joined = related.fold(input.rules, |joined, family| joined | family);
        families.push(joined);
    }
    let mut families: Vec<_> = families.into_iter().map(|rules| (rules, Vec::new())).collect();
    for input in inputs {
        families.iter_mut().find(|(rules, _)| rules & input.rules != 0).expect("it was joined").1.push(input);
    }
    families
}

fn cost_of_sieving(members: &[Member<'_>], inputs: &[Input]) -> usize {
    let sums = if inputs.len() == 1 { 0 } else { members.len().div_ceil(MOST_RULES_IN_A_SUM) };
    inputs.iter().map(|input| input.index.cost()).sum::<usize>() + sums * COST_OF_A_SUM
}

/// Each test is made once. A rule then joins its tests, and chooses whether to add.
fn cost_one_by_one(members: &[Member<'_>]) -> usize {
    let mut tests: Vec<_> = members.iter().flat_map(|&(_, tests)| tests).collect();
    let uses = tests.len();
    tests.sort_unstable();
    tests.dedup();
    tests.len() * COST_OF_A_TEST + uses
}

/// The length of the fewest runs of at most `most` that `count` things make, if they are about as long as each other.
pub(super) fn even_length(count: usize, most: usize) -> usize {
    count.div_ceil(count.div_ceil(most).max(1)).max(1)
}

fn sum_of(values: &[i64], rules: RuleBits) -> i64 {
    positions(rules).map(|rule| values[rule]).sum()
}
