//! The operations at any width. The plan's ranges rule out overflow.

use super::registers::{Target, low_half};
use crate::model::Ratio;
use crate::plan::{Binary, Unary};

/// An integer is the numerator of `operand`.
pub(super) fn unary(registers: &mut [i64], to: Target, operation: Unary, operand: Ratio) {
    let word = low_half(operand.numerator()).cast_unsigned();
    match operation {
        Unary::CountBits => to.set(registers, word.count_ones()),
        Unary::Bit(position) => to.set(registers, i64::from(word / 64 == position as u64) << (word % 64)),
        Unary::Sqrt => to.set_fraction(registers, operand.sqrt()),
        Unary::Round(rounding) => to.set(registers, operand.round(rounding)),
        Unary::Millionths => to.set(registers, operand.millionths()),
    }
}

#[inline]
pub(super) fn of_integers(registers: &mut [i64], to: Target, operation: Binary, left: i128, right: i128) {
    let result = match operation {
        Binary::Add => left.wrapping_add(right),
        Binary::Subtract => left.wrapping_sub(right),
        Binary::Multiply => left.wrapping_mul(right),
        Binary::Min => left.min(right),
        Binary::Max => left.max(right),
        Binary::Equal => (left == right).into(),
        Binary::Less => (left < right).into(),
        Binary::Divide(rounding) => rounding.divide_wide(left, right),
        Binary::And => left & right,
        Binary::Or => left | right,
        Binary::AndNot => left & !right,
        Binary::Over => return to.set_fraction(registers, Ratio::new(left, right)),
        Binary::OverUnreduced => return to.set_fraction(registers, Ratio::in_lowest_terms(left, right)),
        Binary::Quotient | Binary::Modulo | Binary::Pow => {
            return of_fractions(registers, to, operation, Ratio::whole(left), Ratio::whole(right));
        }
    };
    to.set(registers, result);
}

#[inline(never)]
pub(super) fn of_fractions(registers: &mut [i64], to: Target, operation: Binary, left: Ratio, right: Ratio) {
    let result = match operation {
        Binary::Add => left + right,
        Binary::Subtract => left - right,
        Binary::Multiply => left * right,
        Binary::Min => left.min(right),
        Binary::Max => left.max(right),
        Binary::Quotient => left / right,
        Binary::Modulo => left.modulo(right),
        Binary::Pow => left.pow(right),
        Binary::Equal => return to.set(registers, left == right),
        Binary::Less => return to.set(registers, left < right),
        Binary::Divide(_) | Binary::And | Binary::Or | Binary::AndNot | Binary::Over | Binary::OverUnreduced => {
            return of_integers(registers, to, operation, left.numerator(), right.numerator());
        }
    };
    to.set_fraction(registers, result);
}
