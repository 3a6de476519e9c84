//! The types of facts, parameters and expressions.

use crate::exact::Ratio;
use crate::fixed::MILLION;

/// A kind's position among those of its ruleset.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct KindId(pub usize);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Type {
    pub sort: Sort,
    /// Whether it may be `none`.
    pub is_optional: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Sort {
    Number(Domain),
    Flag,
    One(KindId),
    Set(KindId),
    Actor,
    /// Of a `none` that nothing gives a type.
    Nothing,
    /// Of something with a mistake in it, which was reported. It fits everywhere.
    Error,
}

/// The numbers that a type holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Domain {
    pub is_whole: bool,
    /// The least and the greatest, in millionths. A number that is passed as this type is cut to six decimals and
    /// clamped to them. The result of arithmetic has none, and is exact.
    pub limits: Option<(i64, i64)>,
}

impl Domain {
    /// Any `i32`.
    pub const I32: Self = Self::whole(i32::MIN as i64, i32::MAX as i64);
    /// The same range, with six decimals.
    pub const DECIMAL: Self = Self { is_whole: false, ..Self::I32 };
    /// Any `u32`.
    pub const U32: Self = Self::whole(0, u32::MAX as i64);

    /// The whole numbers from `least` to `greatest`.
    #[must_use]
    pub const fn whole(least: i64, greatest: i64) -> Self {
        Self { is_whole: true, limits: Some((least * MILLION, greatest * MILLION)) }
    }

    /// A number, cut and clamped to this: its millionths, or the number itself if this is whole.
    #[must_use]
    pub fn word(self, number: Ratio) -> i64 {
        let (least, greatest) = self.limits.unwrap_or((i64::MIN, i64::MAX));
        let millionths = i64::try_from(number.millionths().max(least.into())).unwrap_or(greatest).min(greatest);
        if self.is_whole { millionths / MILLION } else { millionths }
    }
}

impl Type {
    pub const FLAG: Self = Self::of(Sort::Flag);
    /// Any whole number.
    pub const WHOLE: Self = Self::of(Sort::Number(Domain { is_whole: true, limits: None }));
    /// Any number.
    pub const FRACTION: Self = Self::of(Sort::Number(Domain { is_whole: false, limits: None }));
    pub const NOTHING: Self = Self::of(Sort::Nothing).optional();
    pub const ERROR: Self = Self::of(Sort::Error);

    /// A type that is never `none`.
    #[must_use]
    pub const fn of(sort: Sort) -> Self {
        Self { sort, is_optional: false }
    }

    #[must_use]
    pub const fn optional(self) -> Self {
        Self { is_optional: true, ..self }
    }

    /// The kind of a value or of a set.
    #[must_use]
    pub fn kind(self) -> Option<KindId> {
        match self.sort {
            Sort::One(kind) | Sort::Set(kind) => Some(kind),
            Sort::Number(_) | Sort::Flag | Sort::Actor | Sort::Nothing | Sort::Error => None,
        }
    }
}
