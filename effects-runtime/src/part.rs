//! One line of an explanation.

use core::fmt::{self, Display};

use crate::{Decimal, Op, Place, Rule};

/// One line of an explanation: a rule whose requirements hold, the base, or a limit.
///
/// `Display` words it for players: "+1 Temple, with Mysticism".
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Part<'a> {
    pub(crate) rule: Rule<'a>,
    pub(crate) value: Decimal,
    pub(crate) applied: i64,
    pub(crate) status: Status,
}

impl<'a> Part<'a> {
    /// What the part does with its value.
    #[must_use]
    pub const fn op(&self) -> Op {
        self.rule.op()
    }

    /// The rule's value for this target: 50 for "+50%", or 6 for "+2 a ring" with three rings.
    #[must_use]
    pub const fn value(&self) -> Decimal {
        self.value
    }

    /// How far the part moved the amount. Over one explanation these add up to the amount.
    ///
    /// It is an `i64` because one step can cross the whole range of an `i32`.
    #[must_use]
    pub const fn applied(&self) -> i64 {
        self.applied
    }

    /// Whether the part counted, and if not, why.
    #[must_use]
    pub const fn status(&self) -> Status {
        self.status
    }

    /// What grants the rule, in words for players: a building's label, say, or the rule's own.
    ///
    /// It is for showing, and need not be unique or parse as a name.
    #[must_use]
    pub const fn source(&self) -> &'a str {
        self.rule.source()
    }

    /// Where the rule is written. For a base or a limit, where the effect is declared.
    ///
    /// Freeciv's effects are declared nowhere, so their limit has the place of the first rule that holds.
    #[must_use]
    pub const fn place(&self) -> Place<'a> {
        self.rule.place()
    }
}

impl Display for Part<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.rule.describe(self.value, f)?;
        match self.status {
            Status::Applied | Status::Limited => Ok(()),
            Status::Outranked => f.write_str(" (does not stack)"),
            Status::Overridden => f.write_str(" (overridden)"),
        }
    }
}

/// What became of a [`Part`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Status {
    /// It counts.
    Applied,
    /// It lost to another rule of its group, or to the effect's `Max` or `Min` stacking.
    Outranked,
    /// It lost to an override.
    Overridden,
    /// It is what the other parts lost to the effect's limits.
    Limited,
}
