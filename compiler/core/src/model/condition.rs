//! Two-valued logic over facts. A dialect lowers "unknown" away with [`Test::Known`].

use std::ops::Not;

use super::{ConditionId, EffectId, FactId, ValueId};
use crate::source::Span;

/// Build one with the functions below, which fold constants and flatten.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Condition {
    Constant(bool),
    Test(Test),
    Not(Box<Condition>),
    All(Vec<Condition>),
    Any(Vec<Condition>),
    Named(ConditionId),
}

/// Every test of an absent fact is false.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Test {
    /// A one-valued fact is one of these values, or a set has one of them. They are sorted.
    Has(FactId, Vec<ValueId>),
    AtLeast(Input, i64),
    Known(Input),
}

/// Something that a test or a scale reads.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Input {
    /// A whole fact of any shape but counts and numbers by value.
    Fact(FactId),
    /// The count or number for one value.
    Entry(FactId, ValueId),
    /// An effect's amount, which is never absent.
    Effect(EffectId),
}

/// A condition that others share, so that a chain of them does not grow exponentially.
#[derive(Clone, Debug)]
pub struct NamedCondition {
    /// For messages and reports.
    pub name: String,
    pub condition: Condition,
    pub span: Span,
}

impl Condition {
    pub const TRUE: Self = Self::Constant(true);
    pub const FALSE: Self = Self::Constant(false);

    pub fn has(fact: FactId, values: impl IntoIterator<Item = ValueId>) -> Self {
        let mut values: Vec<_> = values.into_iter().collect();
        values.sort_unstable();
        values.dedup();
        if values.is_empty() { Self::FALSE } else { Self::Test(Test::Has(fact, values)) }
    }

    #[must_use]
    pub fn at_least(input: Input, least: i64) -> Self {
        Self::Test(Test::AtLeast(input, least))
    }

    #[must_use]
    pub fn known(input: Input) -> Self {
        if matches!(input, Input::Effect(_)) { Self::TRUE } else { Self::Test(Test::Known(input)) }
    }

    pub fn all(parts: impl IntoIterator<Item = Self>) -> Self {
        Self::join(parts, true)
    }

    pub fn any(parts: impl IntoIterator<Item = Self>) -> Self {
        Self::join(parts, false)
    }

    fn join(parts: impl IntoIterator<Item = Self>, is_all: bool) -> Self {
        let mut flat = Vec::new();
        for part in parts {
            match part {
                Self::Constant(value) if value == is_all => {}
                Self::Constant(_) => return part,
                Self::All(inner) if is_all => flat.extend(inner),
                Self::Any(inner) if !is_all => flat.extend(inner),
                _ => flat.push(part),
            }
        }
        match flat.len() {
            0 => Self::Constant(is_all),
            1 => flat.remove(0),
            _ if is_all => Self::All(flat),
            _ => Self::Any(flat),
        }
    }

    /// Calls `visit` with each test and each reference to a named condition, without following those.
    pub fn each_leaf<'a>(&'a self, visit: &mut impl FnMut(&'a Self)) {
        match self {
            Self::Constant(_) => {}
            Self::Test(_) | Self::Named(_) => visit(self),
            Self::Not(inner) => inner.each_leaf(visit),
            Self::All(parts) | Self::Any(parts) => parts.iter().for_each(|part| part.each_leaf(visit)),
        }
    }

    /// The number of leaves.
    #[must_use]
    pub fn size(&self) -> usize {
        let mut size = 0;
        self.each_leaf(&mut |_| size += 1);
        size
    }
}

/// The plain opposite, which holds where a fact is absent.
impl Not for Condition {
    type Output = Self;

    fn not(self) -> Self {
        match self {
            Self::Constant(value) => Self::Constant(!value),
            Self::Not(inner) => *inner,
            _ => Self::Not(Box::new(self)),
        }
    }
}

impl Test {
    #[must_use]
    pub fn input(&self) -> Input {
        match *self {
            Self::Has(fact, _) => Input::Fact(fact),
            Self::AtLeast(input, _) | Self::Known(input) => input,
        }
    }
}
