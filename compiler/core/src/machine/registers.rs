//! Where a running query keeps its values.
//!
//! A register holds an integer of any width. A fraction takes two: its numerator, and then its denominator.

use crate::model::Ratio;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Register(pub(super) usize);

/// A register, or a position among the constants.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Operand(usize);

/// Constants are numbered from here, so the one test of a register's bounds also tells the two apart.
const FIRST_CONSTANT: usize = 1 << (usize::BITS - 1);

impl Register {
    pub(super) fn plus(self, offset: usize) -> Self {
        Self(self.0 + offset)
    }

    /// The fraction that starts here.
    pub(super) fn pair(self) -> [Operand; 2] {
        [self.into(), self.plus(1).into()]
    }
}

impl Operand {
    pub(super) fn constant(position: usize) -> Self {
        Self(FIRST_CONSTANT + position)
    }

    /// Its register, or else its position among the constants.
    pub(super) fn register(self) -> Result<Register, usize> {
        self.0.checked_sub(FIRST_CONSTANT).map_or(Ok(Register(self.0)), Err)
    }
}

impl From<Register> for Operand {
    fn from(register: Register) -> Self {
        Self(register.0)
    }
}

pub(super) struct Registers<'a> {
    pub(super) cells: &'a mut [i128],
    pub(super) constants: &'a [i128],
}

impl Registers<'_> {
    #[inline]
    pub(super) fn get(&self, operand: Operand) -> i128 {
        match self.cells.get(operand.0) {
            Some(&value) => value,
            None => self.constants[operand.0 - FIRST_CONSTANT],
        }
    }

    #[inline]
    pub(super) fn set(&mut self, register: Register, value: impl Into<i128>) {
        self.cells[register.0] = value.into();
    }

    /// For a value that its range keeps within a list.
    #[inline]
    #[allow(clippy::cast_possible_truncation, clippy::cast_sign_loss, reason = "the ranges rule both out")]
    pub(super) fn position(&self, operand: Operand) -> usize {
        self.get(operand) as usize
    }

    #[inline]
    pub(super) fn fraction(&self, [numerator, denominator]: [Operand; 2]) -> Ratio {
        Ratio::in_lowest_terms(self.get(numerator), self.get(denominator))
    }

    pub(super) fn set_fraction(&mut self, register: Register, value: Ratio) {
        self.set(register, value.numerator());
        self.set(register.plus(1), value.denominator());
    }
}

/// The lowest 64 bits.
#[inline]
#[expect(clippy::cast_possible_truncation, clippy::cast_sign_loss, reason = "that is its job")]
pub(super) fn bits(value: i128) -> u64 {
    value as u64
}

/// Calls `work` with at least `count` registers that are 0.
///
/// Clearing them is much of the cost of a short query, so they come in several sizes.
#[inline]
pub(super) fn with_registers<T>(count: usize, work: impl FnOnce(&mut [i128]) -> T) -> T {
    match count {
        0..=32 => on_stack::<32, T>(work),
        33..=64 => on_stack::<64, T>(work),
        65..=128 => on_stack::<128, T>(work),
        129..=256 => on_stack::<256, T>(work),
        257..=1024 => on_stack::<1024, T>(work),
        1025..=4096 => on_stack::<4096, T>(work),
        _ => work(&mut vec![0; count]),
    }
}

/// Out of line, so that a small query does not take the stack of a great one.
#[inline(never)]
fn on_stack<const COUNT: usize, T>(work: impl FnOnce(&mut [i128]) -> T) -> T {
    work(&mut [0; COUNT])
}
