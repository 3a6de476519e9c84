//! Where a running query keeps its values.
//!
//! A register holds 64 bits. An integer of 128 bits takes two, the low half first. A fraction takes four: its
//! numerator, and then its denominator.

use crate::model::Ratio;
use crate::plan::Width;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Register(pub(super) usize);

/// An integer of any width.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Operand {
    Constant(i128),
    Narrow(Register),
    Wide(Register),
}

/// The registers of one value.
#[derive(Clone, Copy, Debug)]
pub(super) struct Target {
    pub(super) first: Register,
    pub(super) width: Width,
}

impl Register {
    pub(super) fn plus(self, offset: usize) -> Self {
        Self(self.0 + offset)
    }

    /// The value at a position among those of one width that lie side by side from here.
    pub(super) fn nth(self, position: usize, width: Width) -> Target {
        Target { first: self.plus(position * register_count(width)), width }
    }
}

/// For one value.
pub(super) fn register_count(width: Width) -> usize {
    match width {
        Width::Flag | Width::I32 | Width::I64 | Width::Several => 1,
        Width::I128 => 2,
        Width::Fraction => 4,
    }
}

impl Operand {
    #[inline]
    pub(super) fn get(self, registers: &[i64]) -> i128 {
        match self {
            Self::Constant(number) => number,
            Self::Narrow(register) => registers[register.0].into(),
            Self::Wide(low) => i128::from(registers[low.0 + 1]) << 64 | i128::from(registers[low.0].cast_unsigned()),
        }
    }
}

#[inline]
pub(super) fn fraction([numerator, denominator]: [Operand; 2], registers: &[i64]) -> Ratio {
    Ratio::in_lowest_terms(numerator.get(registers), denominator.get(registers))
}

impl Target {
    #[inline]
    pub(super) fn set(self, registers: &mut [i64], value: impl Into<i128>) {
        let value = value.into();
        registers[self.first.0] = low_half(value);
        if self.width >= Width::I128 {
            registers[self.first.0 + 1] = low_half(value >> 64);
        }
    }

    /// A target for an integer takes only the numerator.
    pub(super) fn set_fraction(self, registers: &mut [i64], value: Ratio) {
        self.set(registers, value.numerator());
        if self.width == Width::Fraction {
            self.first.nth(1, Width::I128).set(registers, value.denominator());
        }
    }
}

#[inline]
#[expect(clippy::cast_possible_truncation, reason = "that is its job")]
pub(super) fn low_half(value: i128) -> i64 {
    value as i64
}

/// For a value that its range keeps within a list.
#[inline]
#[allow(clippy::cast_possible_truncation, clippy::cast_sign_loss, reason = "the ranges rule both out")]
pub(super) fn position(value: i64) -> usize {
    value as usize
}

/// Calls `work` with at least `count` registers that are 0.
///
/// Clearing them is much of the cost of a short query, so they come in several sizes.
#[inline]
pub(super) fn with_registers<T>(count: usize, work: impl FnOnce(&mut [i64]) -> T) -> T {
    match count {
        0..=32 => on_stack::<32, T>(work),
        33..=96 => on_stack::<96, T>(work),
        97..=256 => on_stack::<256, T>(work),
        257..=1024 => on_stack::<1024, T>(work),
        1025..=8192 => on_stack::<8192, T>(work),
        _ => on_heap(count, work),
    }
}

/// Out of line, so that a small query does not take the stack of a great one.
#[inline(never)]
fn on_stack<const COUNT: usize, T>(work: impl FnOnce(&mut [i64]) -> T) -> T {
    work(&mut [0; COUNT])
}

#[cold]
#[inline(never)]
fn on_heap<T>(count: usize, work: impl FnOnce(&mut [i64]) -> T) -> T {
    work(&mut vec![0; count])
}
