//! Works out in advance what depends on only a few small inputs, and looks it up.
//!
//! "+1 with Forging and +2 with a Furnace, for a unit on foot" is one table, with a cell for each unit and each choice
//! of those two bits. A lookup takes no branch, however many rules it stands for.

use super::store::{Action, Graph, Pending, TRUE, ZERO};
use crate::model::Rounding;
use crate::plan::node::{Binary, NodeId, Operation, Width};
use crate::plan::range::Range;
use crate::plan::step::How;

/// So that a game's tables stay in the nearest cache.
const MOST_CELLS: usize = 1024;
/// For a table that stands for one small expression. A flag's then fits one word.
const MOST_CELLS_OF_A_COLUMN: usize = 64;
/// Fewer take no longer than finding their cell.
const FEWEST_FEEDS_IN_A_TABLE: usize = 3;
/// A feed may join any of so many of the latest tables, which keeps the search linear.
const OPEN_TABLES: usize = 4;
/// A larger expression is not looked into.
const GREATEST_SIZE: u32 = 64;

/// One digit of a cell's place.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Input {
    node: NodeId,
    /// If only some bits of the node are read: the lowest, and the one after the highest.
    bits: Option<(u32, u32)>,
    /// How many values the digit has.
    count: usize,
}

/// Some feeds that add to one slot, and all that they depend on.
struct Table {
    slot: usize,
    inputs: Vec<Input>,
    feeds: Vec<usize>,
}

impl Graph {
    /// The same value, as one lookup if it takes several operations on one small input.
    pub(in crate::plan) fn tabulated(&mut self, node: NodeId) -> NodeId {
        let Some(&[input @ Input { bits: None, .. }]) = self.inputs(node).as_deref() else { return node };
        let size = self.traits[node.0].size;
        if input.count > MOST_CELLS_OF_A_COLUMN || size < self.traits[input.node.0].size + 2 {
            return node;
        }
        let Some(cells) = self.cells(&[input], &[(TRUE, node)]) else { return node };
        if self[node].width == Width::Flag {
            let mask = cells.iter().rfold(0, |later, &cell| later << 1 | cell.cast_unsigned());
            return self.among(input.node, vec![mask]);
        }
        // A cell below the input's least value is never read, and must not widen the range.
        let Range { least, greatest } = self[node].range;
        let within = |cell| i64::try_from(i128::from(cell).clamp(least, greatest)).unwrap_or(cell);
        let array = self.array(cells.into_iter().map(within).collect());
        self.look_up(array, input.node)
    }

    /// The same feeds, but with one lookup for any that fit a table together.
    pub(super) fn with_tables(&mut self, feeds: Vec<Pending>) -> Vec<Pending> {
        if self.table_budget == 0 {
            return feeds;
        }
        let mut tables = Vec::<Table>::new();
        for (position, feed) in feeds.iter().enumerate() {
            let (None, Action::Feed { slot, how: How::Add, trace: None, .. }) = (feed.within, feed.action) else {
                continue;
            };
            let inputs = self.inputs(feed.test).zip(self.inputs(feed.value));
            let Some(inputs) = inputs.and_then(|(of_test, of_value)| joined(of_test, &of_value)) else { continue };
            let mut open = tables.iter_mut().rev().take(OPEN_TABLES).filter(|table| table.slot == slot);
            match open.find_map(|table| Some((joined(inputs.clone(), &table.inputs)?, table))) {
                Some((inputs, table)) => {
                    table.inputs = inputs;
                    table.feeds.push(position);
                }
                None => tables.push(Table { slot, inputs, feeds: vec![position] }),
            }
        }
        let mut feeds: Vec<_> = feeds.into_iter().map(Some).collect();
        for table in tables.iter().filter(|table| table.feeds.len() >= FEWEST_FEEDS_IN_A_TABLE) {
            let members = table.feeds.iter().filter_map(|&position| feeds[position].as_ref());
            let terms: Vec<_> = members.map(|feed| (feed.test, feed.value)).collect();
            let Some(cells) = self.cells(&table.inputs, &terms) else { continue };
            let (array, place) = (self.array(cells), self.place(&table.inputs));
            let (value, first) = (self.look_up(array, place), feeds[table.feeds[0]].take());
            table.feeds.iter().for_each(|&position| feeds[position] = None);
            feeds[table.feeds[0]] = first.map(|first| Pending { test: TRUE, value, ..first });
        }
        feeds.into_iter().flatten().collect()
    }

    /// What a node is made from, unless that is too much for a table.
    fn inputs(&self, id: NodeId) -> Option<Vec<Input>> {
        let (node, traits) = (&self[id], self.traits[id.0]);
        if self.table_budget == 0 || node.width > Width::I64 || traits.is_costly || traits.size > GREATEST_SIZE {
            return None;
        }
        let of_operands = match node.operation {
            Operation::Integer(_) | Operation::Flag(_) => return Some(Vec::new()),
            Operation::Bits { word, mask, .. } => {
                let (lowest, end) = (mask.trailing_zeros(), u64::BITS - mask.leading_zeros());
                return bit_field(word, lowest, end).map(|field| vec![field]);
            }
            Operation::Not(_)
            | Operation::All(_)
            | Operation::Among { .. }
            | Operation::Select { .. }
            | Operation::Lookup(..)
            | Operation::Binary(..) => {
                let mut inputs = Some(Vec::new());
                node.operation.each_operand(|operand| {
                    inputs = inputs.take().and_then(|inputs| joined(inputs, &self.inputs(operand)?));
                });
                inputs
            }
            _ => None,
        };
        let is_digit = node.width == Width::I32 && node.range.least >= 0;
        let count = usize::try_from(node.range.greatest + 1).ok().filter(|&count| is_digit && count <= MOST_CELLS);
        of_operands.or_else(|| Some(vec![Input { node: id, bits: None, count: count? }]))
    }

    fn place(&mut self, inputs: &[Input]) -> NodeId {
        inputs.iter().fold(ZERO, |place, &Input { node, bits, count }| {
            let digit = bits.map_or(node, |(lowest, end)| {
                let (mask, unit) = (self.integer((1 << end) - (1 << lowest)), self.integer(1 << lowest));
                let field = self.bitwise(Binary::And, node, mask);
                self.divide(Rounding::Trunc, field, unit)
            });
            self.times(place, count as i128).and_then(|place| self.add(place, digit)).expect("a table is small")
        })
    }

    /// For each place, the sum of the values whose tests pass. `None` if the budget is spent, or a cell overflows.
    fn cells(&mut self, inputs: &[Input], terms: &[(NodeId, NodeId)]) -> Option<Vec<i64>> {
        let size = |node: NodeId| self.traits[node.0].size as usize;
        let work: usize = terms.iter().map(|&(test, value)| 1 + size(test) + size(value)).sum();
        self.table_budget = self.table_budget.checked_sub(work * cell_count(inputs))?;
        let mut given: Vec<_> = inputs.iter().map(|&input| (input, 0)).collect();
        let cell = |mut place: usize| {
            for (input, value) in given.iter_mut().rev() {
                *value = i64::try_from(place % input.count).ok()? << input.bits.map_or(0, |(lowest, _)| lowest);
                place /= input.count;
            }
            terms.iter().try_fold(0_i64, |sum, &(test, value)| match self.evaluate(test, &given)? {
                0 => Some(sum),
                _ => sum.checked_add(self.evaluate(value, &given)?),
            })
        };
        (0..cell_count(inputs)).map(cell).collect()
    }

    /// A flag is 0 or 1. Inputs may be given values that no query has together, so each step is checked.
    fn evaluate(&self, node: NodeId, given: &[(Input, i64)]) -> Option<i64> {
        let given_as = |node, is_field| {
            given.iter().find(|(input, _)| input.node == node && input.bits.is_some() == is_field).map(|pair| pair.1)
        };
        let value = |operand| self.evaluate(operand, given);
        if let Some(value) = given_as(node, false) {
            return Some(value);
        }
        Some(match self[node].operation {
            Operation::Integer(number) => number.try_into().ok()?,
            Operation::Flag(flag) => flag.into(),
            Operation::Bits { word, mask, wanted } => (given_as(word, true)?.cast_unsigned() & mask == wanted).into(),
            Operation::Not(flag) => 1 - value(flag)?,
            Operation::All(ref flags) => flags.iter().try_fold(1, |all, &flag| Some(all & value(flag)?))?,
            Operation::Among { position, ref mask } => {
                let position = usize::try_from(value(position)?).ok()?;
                (mask.get(position / 64)? >> (position % 64) & 1).cast_signed()
            }
            Operation::Select { test, then, otherwise } => value(if value(test)? == 0 { otherwise } else { then })?,
            Operation::Lookup(array, position) => *self.plan[array].get(usize::try_from(value(position)?).ok()?)?,
            Operation::Binary(operation, left, right) => {
                operation.of_integers(value(left)?.into(), value(right)?.into()).try_into().ok()?
            }
            _ => return None,
        })
    }
}

/// The last bit is a word's sign, which a division would not bring down.
fn bit_field(word: NodeId, lowest: u32, end: u32) -> Option<Input> {
    let count = 1_usize.checked_shl(end - lowest).filter(|&count| count <= MOST_CELLS && end < u64::BITS)?;
    Some(Input { node: word, bits: Some((lowest, end)), count })
}

/// All of both, with one field for each word. `None` if their table would be too large.
fn joined(mut inputs: Vec<Input>, others: &[Input]) -> Option<Vec<Input>> {
    for &other in others {
        let same =
            inputs.iter_mut().find(|input| input.node == other.node && input.bits.is_some() == other.bits.is_some());
        match (same, other.bits) {
            (None, _) => inputs.push(other),
            (Some(same), Some((lowest, end))) => {
                let (own_lowest, own_end) = same.bits?;
                *same = bit_field(other.node, lowest.min(own_lowest), end.max(own_end))?;
            }
            (Some(_), None) => {}
        }
    }
    (cell_count(&inputs) <= MOST_CELLS).then_some(inputs)
}

fn cell_count(inputs: &[Input]) -> usize {
    inputs.iter().fold(1, |count, input| count.saturating_mul(input.count))
}
