//! The operations of 64 bits. They wrap: the plan's ranges prove that each result fits.

use std::sync::Arc;

use super::check::Check;
use super::digit::Digit;
use super::registers::{Offset, Register, Registers, position};
use super::rules::Rules;
use crate::model::Rounding;

/// What one instruction works out.
#[derive(Clone, Debug)]
#[repr(u8)]
pub(super) enum Addend {
    Multiple(Register, i64),
    Digit(Digit),
    Product(Register, Offset),
    Quotient(Rounding, Register, Offset),
    Min(Register, Offset),
    Max(Register, Offset),
    Clamped(Register, i64, i64),
    And(Register, Offset),
    Or(Register, Offset),
    AndNot(Register, Offset),
    /// The cell at a position.
    Cell(Register, Arc<[i64]>),
    CellByDigits(Arc<Lookup>),
    /// The bit at a position.
    Bit(Register, Arc<[u64]>),
    /// The register if all the checks pass, and otherwise 0.
    Checked(Register, Arc<[Check]>),
    /// The sum of the rules that hold.
    Total(Arc<Rules>),
    /// These three start from an offset, and take in the rules that hold.
    Greatest(Arc<Rules>, Offset),
    Least(Arc<Rules>, Offset),
    Joined(Arc<Rules>, Offset),
}

/// The cell whose position is the sum of a constant and two digits.
#[derive(Debug)]
pub(super) struct Lookup {
    pub(super) constant: i64,
    pub(super) digits: [Digit; 2],
    pub(super) cells: Arc<[i64]>,
}

impl From<Digit> for Addend {
    fn from(digit: Digit) -> Self {
        if (digit.mask, digit.shift) == (!0, 0) {
            Self::Multiple(digit.register, digit.factor)
        } else {
            Self::Digit(digit)
        }
    }
}

impl Addend {
    pub(super) fn as_digit(&self) -> Option<Digit> {
        match *self {
            Self::Multiple(register, factor) => Some(Digit::whole(register, factor)),
            Self::Digit(digit) => Some(digit),
            _ => None,
        }
    }

    #[inline(always)]
    #[expect(clippy::inline_always, reason = "this match is the machine's choice of an instruction")]
    pub(super) fn value(&self, registers: &Registers) -> i64 {
        match *self {
            Self::Multiple(register, factor) => registers[register].wrapping_mul(factor),
            Self::Digit(ref digit) => digit.get(registers),
            Self::Product(left, right) => registers[left].wrapping_mul(right.get(registers)),
            Self::Quotient(rounding, left, right) => rounding.divide(registers[left], right.get(registers)),
            Self::Min(left, right) => registers[left].min(right.get(registers)),
            Self::Max(left, right) => registers[left].max(right.get(registers)),
            Self::Clamped(register, least, greatest) => registers[register].max(least).min(greatest),
            Self::And(left, right) => registers[left] & right.get(registers),
            Self::Or(left, right) => registers[left] | right.get(registers),
            Self::AndNot(left, right) => registers[left] & !right.get(registers),
            Self::Cell(at, ref cells) => cells.get(position(registers[at])).copied().unwrap_or(0),
            Self::CellByDigits(ref lookup) => {
                let at = lookup.digits.iter().fold(lookup.constant, |at, digit| at.wrapping_add(digit.get(registers)));
                lookup.cells.get(position(at)).copied().unwrap_or(0)
            }
            Self::Bit(at, ref words) => {
                let at = position(registers[at]);
                words.get(at / 64).map_or(0, |word| word >> (at % 64) & 1).cast_signed()
            }
            Self::Checked(register, ref checks) => registers[register] * i64::from(Check::all_pass(checks, registers)),
            Self::Total(ref rules) => rules.fold(registers, 0, i64::wrapping_add),
            Self::Greatest(ref rules, start) => rules.fold(registers, start.get(registers), i64::max),
            Self::Least(ref rules, start) => rules.fold(registers, start.get(registers), i64::min),
            Self::Joined(ref rules, start) => rules.fold(registers, start.get(registers), |bits, more| bits | more),
        }
    }
}
