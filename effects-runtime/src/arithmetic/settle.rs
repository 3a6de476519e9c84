//! An amount from lines in any order.

use core::cmp::Reverse;

use super::ledger::{Ledger, Lines, Steps};
use super::line::{Contest, Line, TERM_LIMIT};
use crate::exact::Ratio;
use crate::{Op, Status};

/// A line, and what became of it.
#[derive(Clone, Copy, Debug)]
pub struct Entry {
    /// The caller's name for it. Where nothing else orders two lines, the lower goes first.
    pub position: usize,
    /// In a ranked group, its value comes back scaled.
    pub line: Line,
    /// Its place in a ranked group, from 1.
    pub rank: Option<usize>,
    /// Whether it counted.
    pub status: Status,
    /// The running total after it, in millionths.
    pub total: i128,
}

impl Entry {
    /// A line that is yet to be settled.
    #[must_use]
    pub const fn new(position: usize, line: Line) -> Self {
        Self { position, line, rank: None, status: Status::Applied, total: 0 }
    }
}

/// What an effect comes to, in millionths.
#[derive(Clone, Copy, Debug)]
pub struct Outcome {
    /// Whether the base counted.
    pub base_status: Status,
    /// The amount before its limits.
    pub rounded: i128,
    /// The amount.
    pub amount: i128,
}

impl Steps {
    /// Works out an amount, and leaves the entries in the order in which they apply.
    ///
    /// `share` gives a ranked group's entry for a rank. A line that it gives none for does not count.
    pub fn settle(self, base: Ratio, entries: &mut [Entry], share: impl Fn(u32, usize) -> Option<Ratio>) -> Outcome {
        rank(entries, share);
        entries.sort_unstable_by_key(|Entry { line, position, .. }| {
            let is_ordered = matches!(line.op, Op::Multiply | Op::Override);
            (line.op, is_ordered.then_some(Reverse((line.priority, line.operand))), *position)
        });
        let mut ledger = Ledger::new(self, entries);
        let base_status = ledger.enter_base(Line::new(Op::Base, base, TERM_LIMIT).operand);
        for index in 0..entries.len() {
            if !is_dropped(&entries[index]) {
                entries[index].status = ledger.enter(entries, index, &entries[index].line);
            }
            entries[index].total = ledger.total();
        }
        Outcome { base_status, rounded: ledger.rounded(), amount: ledger.amount() }
    }
}

fn rank(entries: &mut [Entry], share: impl Fn(u32, usize) -> Option<Ratio>) {
    let field = |entry: &Entry| entry.line.field();
    entries.sort_unstable_by(|a, b| {
        field(a).cmp(&field(b)).then_with(|| match field(a) {
            Some(_) => a.line.rank_against(&b.line).then(a.position.cmp(&b.position)),
            None => a.position.cmp(&b.position),
        })
    });
    for rivals in entries.chunk_by_mut(|a, b| field(a) == field(b)) {
        let Some((_, Contest::Ranked(group), _)) = field(&rivals[0]) else { continue };
        for (entry, rank) in rivals.iter_mut().zip(1..) {
            entry.rank = Some(rank);
            match share(group, rank) {
                Some(share) => entry.line.scale(share),
                None => entry.status = Status::Outranked,
            }
        }
    }
}

/// Whether its rank gave it no share.
fn is_dropped(entry: &Entry) -> bool {
    entry.rank.is_some() && entry.status == Status::Outranked
}

impl Lines for [Entry] {
    fn of(&self, op: Op) -> impl Iterator<Item = (usize, Line)> {
        let start = self.partition_point(|entry| entry.line.op < op);
        let of_op = self.iter().enumerate().skip(start).take_while(move |(_, entry)| entry.line.op == op);
        of_op.filter(|(_, entry)| !is_dropped(entry)).map(|(index, entry)| (index, entry.line))
    }
}
