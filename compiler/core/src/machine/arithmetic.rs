//! The operations beyond 64 bits. The plan's ranges rule out overflow.

use super::registers::{Operand, Registers, Target, low_half};
use crate::model::Ratio;
use crate::plan::{Binary, Unary};

/// Operations of 128 bits, each on the result of the one before: `x * y / 100`, and at most 75.
#[derive(Clone, Debug)]
pub(super) struct Chain {
    pub(super) first: Operand,
    pub(super) links: Vec<(Binary, Operand)>,
}

impl Chain {
    #[inline(never)]
    pub(super) fn store(&self, to: Target, registers: &mut Registers) {
        let link = |left, &(operation, right): &(Binary, Operand)| operation.of_integers(left, right.get(registers));
        let value = self.links.iter().fold(self.first.get(registers), link);
        to.set(registers, value);
    }
}

#[inline(never)]
pub(super) fn of_fractions(registers: &mut Registers, to: Target, operation: Binary, left: Ratio, right: Ratio) {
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
            unreachable!("it takes integers")
        }
    };
    to.set_fraction(registers, result);
}

/// An integer is the numerator of `operand`.
pub(super) fn unary(registers: &mut Registers, to: Target, operation: Unary, operand: Ratio) {
    let word = low_half(operand.numerator()).cast_unsigned();
    match operation {
        Unary::CountBits => to.set(registers, word.count_ones()),
        Unary::Bit(position) => to.set(registers, i64::from(word / 64 == position as u64) << (word % 64)),
        Unary::Sqrt => to.set_fraction(registers, operand.sqrt()),
        Unary::Round(rounding) => to.set(registers, operand.round(rounding)),
        Unary::Millionths => to.set(registers, operand.millionths()),
    }
}
