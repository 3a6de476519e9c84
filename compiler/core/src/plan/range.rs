//! The integers that a node can come to.

/// Neither end is `i128::MIN`, so every number in a range can be negated.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Range {
    pub least: i128,
    pub greatest: i128,
}

impl Range {
    pub const FLAG: Self = Self::new(0, 1);
    /// One word of a set.
    pub const WORD: Self = Self::new(i64::MIN as i128, i64::MAX as i128);
    pub const ANY: Self = Self::new(-i128::MAX, i128::MAX);

    #[must_use]
    pub const fn new(least: i128, greatest: i128) -> Self {
        Self { least, greatest }
    }

    #[must_use]
    pub const fn just(number: i128) -> Self {
        Self::new(number, number)
    }

    /// The one number in it, if it has only one.
    #[must_use]
    pub fn only(self) -> Option<i128> {
        (self.least == self.greatest).then_some(self.least)
    }

    #[must_use]
    pub fn contains(self, number: i128) -> bool {
        self.least <= number && number <= self.greatest
    }

    /// The smallest range that holds both.
    #[must_use]
    pub fn hull(self, other: Self) -> Self {
        Self::new(self.least.min(other.least), self.greatest.max(other.greatest))
    }

    /// The range of two words' bits together.
    #[must_use]
    pub fn joined(self, other: Self) -> Self {
        let both = self.hull(other);
        if both.least < 0 { Self::WORD } else { Self::new(0, i128::MAX >> (both.greatest.leading_zeros() - 1)) }
    }

    /// The greatest distance from 0.
    #[must_use]
    pub fn magnitude(self) -> i128 {
        self.greatest.max(-self.least)
    }

    /// The range of an operation whose extremes lie at the corners, or `None` if it could overflow.
    #[must_use]
    pub fn combine(self, other: Self, operation: impl Fn(i128, i128) -> Option<i128>) -> Option<Self> {
        let corner = |a, b| operation(a, b).filter(|&number| number != i128::MIN).map(Self::just);
        let lower = corner(self.least, other.least)?.hull(corner(self.least, other.greatest)?);
        Some(lower.hull(corner(self.greatest, other.least)?).hull(corner(self.greatest, other.greatest)?))
    }
}
