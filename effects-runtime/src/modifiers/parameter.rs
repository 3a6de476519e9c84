//! A modifier's parameters, as a save needs to know them.

use crate::Kind;

/// One parameter of a modifier.
#[derive(Clone, Copy, Debug)]
pub struct Parameter {
    /// As the rules spell it.
    pub name: &'static str,
    /// What it holds.
    pub holds: Holds,
    /// Whether it may be `none`.
    pub is_optional: bool,
}

/// The type of a parameter.
#[derive(Clone, Copy, Debug)]
pub enum Holds {
    /// A whole number from the first to the second.
    Whole(i64, i64),
    /// The same with decimals, in millionths.
    Decimal(i64, i64),
    /// True or false.
    Flag,
    /// One value of a kind.
    One(Names),
    /// Any number of them.
    Set(Names),
}

/// The names of a kind's values.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(not(feature = "serde"), expect(dead_code, reason = "only a save reads them"))]
pub struct Names {
    pub(super) kind: &'static str,
    pub(super) count: usize,
    pub(super) name: fn(usize) -> &'static str,
    /// It knows former names too.
    pub(super) position: fn(&str) -> Option<usize>,
}

impl Names {
    /// Those of `K`.
    #[must_use]
    pub const fn of<K: Kind>() -> Self {
        Self {
            kind: K::NAME,
            count: K::ALL.len(),
            name: |position| K::ALL[position].rule_name(),
            position: |name| name.parse().ok().map(K::index),
        }
    }
}
