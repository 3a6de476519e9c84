//! The effects of section files, which are whole and whose values are in thousandths.

use super::ledger::{Stacking, Steps};
use super::line::{Contest, Line, Operand, TERM_LIMIT};
use crate::Op;
use crate::exact::{Ratio, Rounding};
use crate::fixed::MILLION;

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

    pub(crate) fn base(&self) -> Operand {
        Operand::Millionths(i128::from(self.base) * 1000)
    }

    pub(crate) fn steps(&self) -> Steps {
        let limits = (i64::from(self.limits.0) * MILLION, i64::from(self.limits.1) * MILLION);
        Steps { stacking: self.stacking, rounding: Rounding::Trunc, unit: MILLION, rounds_each: false, limits }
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
    #[inline]
    pub(crate) fn line(self) -> Line {
        let operand = match self.op {
            Op::Multiply => Operand::Factor(Ratio::new(self.value, 1000)),
            _ => Operand::Millionths(self.value.saturating_mul(1000).clamp(-TERM_LIMIT, TERM_LIMIT)),
        };
        Line { op: self.op, operand, group: self.group.map(Contest::Best), priority: 0, limit: TERM_LIMIT }
    }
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
