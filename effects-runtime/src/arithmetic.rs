//! The one definition of how rules combine into an amount.
//!
//! Values come in thousandths and the work is done in millionths, in 128 bits that saturate.
//! Generated code takes short cuts that give the same integer.

use crate::{Op, Status};

/// How an effect's `Add` rules combine.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stacking {
    /// All count.
    Sum,
    /// The largest counts.
    Max,
    /// The smallest counts.
    Min,
}

/// What an effect adds to its rules.
#[derive(Clone, Copy, Debug)]
pub struct Formula {
    /// In thousandths.
    pub base: i64,
    /// The least and the greatest amount.
    pub limits: (i32, i32),
    /// How `Add` rules combine.
    pub stacking: Stacking,
}

impl Formula {
    /// A plain sum.
    pub const SUM: Self = Self { base: 0, limits: (i32::MIN, i32::MAX), stacking: Stacking::Sum };

    /// The amount, given the rules that hold.
    #[must_use]
    pub fn amount(&self, terms: &[Term]) -> i32 {
        let mut ledger = Ledger::new(self, terms);
        ledger.enter_base(self.base);
        for (index, &term) in terms.iter().enumerate() {
            ledger.enter(terms, index, term);
        }
        clamp(ledger.whole(), self.limits.0, self.limits.1)
    }

    /// What becomes of each of the rules that hold.
    pub fn statuses<'a>(&self, terms: &'a [Term]) -> impl Iterator<Item = Status> + use<'a> {
        let mut ledger = Ledger::new(self, terms);
        terms.iter().enumerate().map(move |(index, &term)| ledger.enter(terms, index, term))
    }
}

/// A rule that holds.
#[derive(Clone, Copy, Debug)]
pub struct Term {
    /// What it does.
    pub op: Op,
    /// Rules of one group and operation compete.
    pub group: Option<u32>,
    /// In thousandths, after scaling.
    pub value: i128,
}

impl Term {
    /// Positive for a bonus and negative for a penalty.
    fn strength(self) -> i128 {
        if self.op == Op::Multiply { self.value - 1000 } else { self.value }
    }
}

/// The rules that hold, by operation; multipliers largest first, and the winning override first.
pub(crate) trait Terms {
    fn indexed(&self) -> impl Iterator<Item = (usize, Term)>;
}

impl Terms for [Term] {
    fn indexed(&self) -> impl Iterator<Item = (usize, Term)> {
        self.iter().copied().enumerate()
    }
}

/// A running total that takes the terms in order.
#[derive(Clone, Debug)]
pub(crate) struct Ledger {
    winning_override: Option<usize>,
    /// The only `Add` that counts, under `Max` or `Min` stacking.
    winning_add: Option<usize>,
    added: i128,
    percent: i128,
    millionths: i128,
}

impl Ledger {
    pub(crate) fn new(formula: &Formula, terms: &(impl Terms + ?Sized)) -> Self {
        let adds = terms.indexed().filter(|&(index, term)| term.op == Op::Add && !loses_in_group(terms, index, term));
        let winning_add = match formula.stacking {
            Stacking::Sum => None,
            Stacking::Max => adds.min_by_key(|(_, term)| -term.value),
            Stacking::Min => adds.min_by_key(|(_, term)| term.value),
        };
        let winning_override = terms.indexed().find(|(_, term)| term.op == Op::Override);
        Self {
            winning_override: winning_override.map(|(index, _)| index),
            winning_add: winning_add.map(|(index, _)| index),
            added: 0,
            percent: 0,
            millionths: 0,
        }
    }

    pub(crate) fn enter_base(&mut self, base: i64) -> Status {
        if self.winning_override.is_some() {
            return Status::Overridden;
        }
        self.apply(Op::Base, base.into());
        Status::Applied
    }

    pub(crate) fn enter(&mut self, terms: &(impl Terms + ?Sized), index: usize, term: Term) -> Status {
        if self.winning_override.is_some_and(|winner| winner != index) {
            return Status::Overridden;
        }
        let loses_the_stack = term.op == Op::Add && self.winning_add.is_some_and(|winner| winner != index);
        if loses_the_stack || loses_in_group(terms, index, term) {
            return Status::Outranked;
        }
        self.apply(term.op, term.value);
        Status::Applied
    }

    /// The total so far, truncated.
    pub(crate) fn whole(&self) -> i128 {
        scale::<1_000_000>(self.millionths, 1)
    }

    fn apply(&mut self, op: Op, value: i128) {
        self.millionths = match op {
            Op::Base | Op::Add => {
                self.added += value;
                self.added * 1000
            }
            Op::Percent => {
                self.percent += value;
                scale::<100>(self.added, 100_000 + self.percent)
            }
            Op::Multiply => scale::<1000>(self.millionths, value),
            Op::Override | Op::Limit => value * 1000,
            Op::AtLeast => self.millionths.max(value * 1000),
            Op::AtMost => self.millionths.min(value * 1000),
            Op::Remove => self.millionths,
        };
    }
}

/// Within a group only the best bonus and the worst penalty count; of equals, the first.
///
/// A scan for each grouped term needs no allocation. The compiler limits how many an effect has.
fn loses_in_group(terms: &(impl Terms + ?Sized), index: usize, term: Term) -> bool {
    let strength = term.strength();
    if term.group.is_none() || strength == 0 {
        return false;
    }
    terms.indexed().any(|(rival_index, rival)| {
        let lead = (rival.strength() - strength) * strength.signum();
        (rival.op, rival.group) == (term.op, term.group) && (lead > 0 || (lead == 0 && rival_index < index))
    })
}

/// `value * factor / DIVISOR`, truncated, and saturated only if the exact result is out of range.
#[inline]
#[must_use]
pub fn scale<const DIVISOR: i64>(value: i128, factor: i128) -> i128 {
    // Dividing in 128 bits is a library call, and ordinary amounts never need it.
    if let (Ok(value), Ok(factor)) = (i64::try_from(value), i64::try_from(factor))
        && let Some(product) = value.checked_mul(factor)
    {
        return (product / DIVISOR).into();
    }
    scale_wide(value, factor, DIVISOR.into())
}

#[cold]
fn scale_wide(value: i128, factor: i128, divisor: i128) -> i128 {
    let remainder = (value % divisor).saturating_mul(factor) / divisor;
    (value / divisor).saturating_mul(factor).saturating_add(remainder)
}

/// Brings `amount` within `least..=greatest`.
#[inline]
#[must_use]
#[expect(clippy::cast_possible_truncation, reason = "the limits are i32s")]
pub fn clamp(amount: impl Into<i128>, least: i32, greatest: i32) -> i32 {
    amount.into().max(least.into()).min(greatest.into()) as i32
}
