//! Adding, multiplying, dividing and comparing fractions.
//!
//! Terms of 64 bits are reduced before they are multiplied, so that no step divides in 128 bits.

use core::cmp::Ordering;
use core::ops::{Add, Div, Mul, Neg, Sub};

use super::lowest_terms::common_divisor;
use super::ratio::Ratio;
use super::wide::U256;

impl Add for Ratio {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        if self.numerator() == 0 || other.numerator() == 0 {
            return if other.numerator() == 0 { self } else { other };
        }
        let (Some((left, left_denominator)), Some((right, right_denominator))) = (self.narrow(), other.narrow()) else {
            return add_wide(self, other);
        };
        let shared = common_divisor(left_denominator, right_denominator);
        if shared == 1 {
            let sum = product(left, right_denominator) + product(right, left_denominator);
            return Self::in_lowest_terms(sum, product(left_denominator, right_denominator));
        }
        let (left_only, right_only) = (left_denominator / shared, right_denominator / shared);
        let Ok(sum) = i64::try_from(product(left, right_only) + product(right, left_only)) else {
            return add_wide(self, other);
        };
        // A prime that is in only one denominator divides just one of the two products, and so not their sum.
        let common = common_divisor(sum, shared);
        Self::in_lowest_terms((sum / common).into(), product(left_only, right_denominator / common))
    }
}

#[cold]
fn add_wide(left: Ratio, right: Ratio) -> Ratio {
    let (left_size, right_size) = cross_products(left, right);
    let (negative, sum) = if is_negative(left) == is_negative(right) {
        (is_negative(left), left_size + right_size)
    } else if left_size >= right_size {
        (is_negative(left), left_size - right_size)
    } else {
        (is_negative(right), right_size - left_size)
    };
    Ratio::closest(negative, sum, common_denominator(left, right))
}

impl Sub for Ratio {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        self.add(-other)
    }
}

impl Neg for Ratio {
    type Output = Self;

    #[inline]
    fn neg(self) -> Self {
        Self::in_lowest_terms(self.numerator().wrapping_neg(), self.denominator())
    }
}

impl Mul for Ratio {
    type Output = Self;

    #[inline]
    fn mul(self, other: Self) -> Self {
        if self.numerator() == 0 || other.numerator() == 0 {
            return Self::ZERO;
        }
        let (Some(left), Some(right)) = (self.narrow(), other.narrow()) else { return multiply_wide(self, other) };
        let (left_numerator, right_denominator) = cancel(left.0, right.1);
        let (right_numerator, left_denominator) = cancel(right.0, left.1);
        Self::in_lowest_terms(product(left_numerator, right_numerator), product(left_denominator, right_denominator))
    }
}

#[inline]
fn cancel(numerator: i64, denominator: i64) -> (i64, i64) {
    match common_divisor(numerator, denominator) {
        1 => (numerator, denominator),
        common => (numerator / common, denominator / common),
    }
}

#[cold]
fn multiply_wide(left: Ratio, right: Ratio) -> Ratio {
    let numerator = U256::magnitude_of_product(left.numerator(), right.numerator());
    Ratio::closest(is_negative(left) != is_negative(right), numerator, common_denominator(left, right))
}

/// `x / 0` is 0.
impl Div for Ratio {
    type Output = Self;

    #[inline]
    fn div(self, other: Self) -> Self {
        self.mul(other.reciprocal())
    }
}

impl Ratio {
    /// `self - other * floor(self / other)`, as one step. It has the sign of `other`, and is `self` if that is 0.
    #[inline]
    #[must_use]
    pub fn modulo(self, other: Self) -> Self {
        if let (Some(left), Some(right)) = (self.narrow(), other.narrow())
            && let (Some(dividend), Some(divisor)) = (left.0.checked_mul(right.1), right.0.checked_mul(left.1))
            && let Some(remainder) = dividend.checked_rem(divisor)
        {
            let has_wrong_sign = remainder != 0 && (remainder < 0) != (divisor < 0);
            let remainder = if has_wrong_sign { remainder + divisor } else { remainder };
            return Self::new(remainder.into(), product(left.1, right.1));
        }
        modulo_wide(self, other)
    }
}

#[cold]
fn modulo_wide(left: Ratio, right: Ratio) -> Ratio {
    if right == Ratio::ZERO {
        return left;
    }
    let (dividend, divisor) = cross_products(left, right);
    let remainder = dividend.div_rem(divisor).1;
    let has_wrong_sign = remainder != U256::ZERO && is_negative(left) != is_negative(right);
    let remainder = if has_wrong_sign { divisor - remainder } else { remainder };
    Ratio::closest(is_negative(right), remainder, common_denominator(left, right))
}

impl Ord for Ratio {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        match (self.narrow(), other.narrow()) {
            (Some(left), Some(right)) => product(left.0, right.1).cmp(&product(right.0, left.1)),
            _ => compare_wide(*self, *other),
        }
    }
}

impl PartialOrd for Ratio {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

#[cold]
fn compare_wide(left: Ratio, right: Ratio) -> Ordering {
    let (left_size, right_size) = cross_products(left, right);
    let by_sign = left.numerator().signum().cmp(&right.numerator().signum());
    by_sign.then(if is_negative(left) { right_size.cmp(&left_size) } else { left_size.cmp(&right_size) })
}

#[inline]
fn product(left: i64, right: i64) -> i128 {
    i128::from(left) * i128::from(right)
}

fn is_negative(value: Ratio) -> bool {
    value.numerator() < 0
}

/// The sizes of the two numerators over the [`common_denominator`].
fn cross_products(left: Ratio, right: Ratio) -> (U256, U256) {
    (
        U256::magnitude_of_product(left.numerator(), right.denominator()),
        U256::magnitude_of_product(right.numerator(), left.denominator()),
    )
}

fn common_denominator(left: Ratio, right: Ratio) -> U256 {
    U256::magnitude_of_product(left.denominator(), right.denominator())
}
