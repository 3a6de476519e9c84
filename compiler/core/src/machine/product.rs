//! The arithmetic of a typical effect, as one instruction.

use super::registers::Register;
use super::sum::{Extreme, Sum};
use crate::model::Rounding;

/// Sums that are multiplied in turn, and then clamped: `clamp((10 + rules) * (100 + percentages) / 100, 0, 75)`.
#[derive(Clone, Debug)]
pub(super) struct Product {
    first: Sum,
    /// The product so far is multiplied by each sum, and then divided by the number beside it, cutting towards zero.
    others: Vec<(Sum, i64)>,
    limits: Option<(i128, i128)>,
    /// Whether its value can be beyond 64 bits.
    pub(super) is_wide: bool,
}

impl From<Sum> for Product {
    fn from(first: Sum) -> Self {
        Self { first, others: Vec::new(), limits: None, is_wide: false }
    }
}

impl Product {
    #[inline]
    pub(super) fn value(&self, registers: &[i64]) -> i128 {
        let mut product = i128::from(self.first.value(registers));
        for (sum, divisor) in &self.others {
            product = product.wrapping_mul(sum.value(registers).into());
            if *divisor > 1 {
                product = Rounding::Trunc.divide_wide(product, (*divisor).into());
            }
        }
        self.limits.map_or(product, |(least, greatest)| product.max(least).min(greatest))
    }

    /// The sum, if it is no more than that.
    pub(super) fn as_sum(&self) -> Option<&Sum> {
        (self.others.is_empty() && self.limits.is_none()).then_some(&self.first)
    }

    /// `otherwise` stands in if it is more than a sum.
    pub(super) fn into_sum(self, otherwise: impl FnOnce(Self) -> Sum) -> Sum {
        if self.as_sum().is_some() { self.first } else { otherwise(self) }
    }

    pub(super) fn as_constant(&self) -> Option<i64> {
        self.as_sum().filter(|sum| sum.size() == 0).map(|sum| sum.constant)
    }

    /// The register and the factor, if it is only their product.
    pub(super) fn as_multiple(&self) -> Option<(Register, i64)> {
        self.as_sum().filter(|sum| sum.size() == 1 && sum.constant == 0)?.multiples.first().copied()
    }

    /// Takes out the extreme, if it is no more than one with this `flip`.
    pub(super) fn take_extreme(&mut self, flip: i64) -> Option<Extreme> {
        self.as_sum().filter(|sum| sum.size() == 1 && sum.constant == 0)?;
        self.first.extremes.pop_if(|extreme| extreme.flip == flip)
    }

    /// Whether working it out again costs about as much as reading a register.
    pub(super) fn is_short(&self) -> bool {
        self.as_sum().is_some_and(|sum| sum.size() <= 1 && sum.extremes.is_empty())
    }

    /// Only what is not clamped can be multiplied or divided.
    pub(super) fn is_clamped(&self) -> bool {
        self.limits.is_some()
    }

    pub(super) fn times(mut self, sum: Sum) -> Self {
        self.others.push((sum, 1));
        self
    }

    pub(super) fn divided(mut self, divisor: i64) -> Self {
        match self.others.last_mut() {
            Some((_, last @ 1)) => *last = divisor,
            _ => self.others.push((Sum::constant(1), divisor)),
        }
        self
    }

    pub(super) fn clamped(self, least: i128, greatest: i128) -> Self {
        let (low, high) = self.limits.unwrap_or((i128::MIN, i128::MAX));
        Self { limits: Some((low.clamp(least, greatest), high.clamp(least, greatest))), ..self }
    }
}
