//! The operations that have no instruction of their own. The plan's ranges rule out overflow.

use super::registers::{Register, Registers, bits};
use crate::model::Ratio;
use crate::plan::{Binary, Unary};

impl Registers<'_> {
    /// An integer is the numerator of `operand`.
    #[inline(never)]
    pub(super) fn unary(&mut self, to: Register, operation: Unary, operand: Ratio) {
        let word = bits(operand.numerator());
        match operation {
            Unary::CountBits => self.set(to, word.count_ones()),
            Unary::Bit(position) => self.set(to, i64::from(word / 64 == position as u64) << (word % 64)),
            Unary::Sqrt => self.set_fraction(to, operand.sqrt()),
            Unary::Round(rounding) => self.set(to, operand.round(rounding)),
            Unary::Millionths => self.set(to, operand.millionths()),
        }
    }

    #[inline(never)]
    pub(super) fn of_integers(&mut self, to: Register, operation: Binary, left: i128, right: i128) {
        match operation {
            Binary::Add => self.set(to, left.wrapping_add(right)),
            Binary::Subtract => self.set(to, left.wrapping_sub(right)),
            Binary::Multiply => self.set(to, left.wrapping_mul(right)),
            Binary::Min => self.set(to, left.min(right)),
            Binary::Max => self.set(to, left.max(right)),
            Binary::Equal => self.set(to, left == right),
            Binary::Less => self.set(to, left < right),
            Binary::Divide(rounding) => self.set(to, rounding.divide_wide(left, right)),
            Binary::And => self.set(to, left & right),
            Binary::Or => self.set(to, left | right),
            Binary::AndNot => self.set(to, left & !right),
            Binary::Over => self.set_fraction(to, Ratio::new(left, right)),
            Binary::OverUnreduced => self.set_fraction(to, Ratio::in_lowest_terms(left, right)),
            Binary::Quotient | Binary::Modulo | Binary::Pow => {
                self.of_fractions(to, operation, Ratio::whole(left), Ratio::whole(right));
            }
        }
    }

    #[inline(never)]
    pub(super) fn of_fractions(&mut self, to: Register, operation: Binary, left: Ratio, right: Ratio) {
        match operation {
            Binary::Add => self.set_fraction(to, left + right),
            Binary::Subtract => self.set_fraction(to, left - right),
            Binary::Multiply => self.set_fraction(to, left * right),
            Binary::Min => self.set_fraction(to, left.min(right)),
            Binary::Max => self.set_fraction(to, left.max(right)),
            Binary::Equal => self.set(to, left == right),
            Binary::Less => self.set(to, left < right),
            Binary::Quotient => self.set_fraction(to, left / right),
            Binary::Modulo => self.set_fraction(to, left.modulo(right)),
            Binary::Pow => self.set_fraction(to, left.pow(right)),
            Binary::Divide(_) | Binary::And | Binary::Or | Binary::AndNot | Binary::Over | Binary::OverUnreduced => {
                self.of_integers(to, operation, left.numerator(), right.numerator());
            }
        }
    }
}
