//! What a game can know about a rule.

use core::fmt::{self, Display};

use crate::Decimal;
use crate::text::Shown;

/// One rule of a ruleset. `Display` words it for players: "+1 Temple, with Mysticism".
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rule<'a> {
    op: Op,
    thousandths: i64,
    source: &'a str,
    detail: &'a str,
    place: Place<'a>,
    pub(crate) group: Option<u32>,
    /// For a rule that a number scales: where a trace keeps its scaled value.
    pub(crate) scaled_slot: Option<u32>,
}

impl<'a> Rule<'a> {
    /// What the rule does with its value.
    #[must_use]
    pub const fn op(&self) -> Op {
        self.op
    }

    /// The value as written, before any number scales it.
    #[must_use]
    pub const fn value(&self) -> Decimal {
        Decimal::from_thousandths(self.thousandths as i128)
    }

    /// What grants the rule, in words for players: a building's label, say, or the rule's own.
    ///
    /// It is for showing, and need not be unique or parse as a name.
    #[must_use]
    pub const fn source(&self) -> &'a str {
        self.source
    }

    /// Where the rule is written.
    #[must_use]
    pub const fn place(&self) -> Place<'a> {
        self.place
    }

    #[doc(hidden)]
    #[must_use]
    pub const fn new(
        thousandths: i64,
        source: &'a str,
        detail: &'a str,
        file: &'a str,
        line: u32,
        column: u32,
    ) -> Self {
        let place = Place { file, line, column };
        Self { op: Op::Add, thousandths, source, detail, place, group: None, scaled_slot: None }
    }

    #[doc(hidden)]
    #[must_use]
    pub const fn with(self, op: Op, group: Option<u32>, scaled_slot: Option<u32>) -> Self {
        Self { op, group, scaled_slot, ..self }
    }

    pub(crate) fn describe(&self, value: Decimal, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", Notation(self.op, value), Shown(self.source))?;
        if !self.detail.is_empty() {
            write!(f, ", {}", Shown(self.detail))?;
        }
        Ok(())
    }
}

impl Display for Rule<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.describe(self.value(), f)
    }
}

/// A step in working out an amount. Freeciv has only `Add`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Op {
    /// Starts from the effect's base.
    Base,
    /// Adds the value.
    Add,
    /// Adds a percentage of the base and the additions.
    Percent,
    /// Multiplies by the value.
    Multiply,
    /// Replaces the amount by the value.
    Override,
    /// Brings the amount within the effect's limits.
    Limit,
    /// Raises the amount to the value, if it is below.
    AtLeast,
    /// Lowers the amount to the value, if it is above.
    AtMost,
    /// Takes values out of a set.
    Remove,
}

/// Shows an operation with its value: "+1", "+50%", "x2" or "=3".
pub struct Notation(pub Op, pub Decimal);

impl Display for Notation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self(op, value) = self;
        match op {
            Op::Add | Op::Base | Op::Limit => write!(f, "{value:+}"),
            Op::Percent => write!(f, "{value:+}%"),
            Op::Multiply => write!(f, "x{value}"),
            Op::Override => write!(f, "={value}"),
            Op::AtLeast => write!(f, "at least {value}"),
            Op::AtMost => write!(f, "at most {value}"),
            Op::Remove => write!(f, "-{value}"),
        }
    }
}

/// A place in a ruleset. `Display` gives `file:line:column`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Place<'a> {
    file: &'a str,
    line: u32,
    column: u32,
}

impl<'a> Place<'a> {
    #[doc(hidden)]
    #[must_use]
    pub const fn new(file: &'a str, line: u32, column: u32) -> Self {
        Self { file, line, column }
    }

    /// The file's path within the ruleset's folder or the data folder that held it.
    #[must_use]
    pub const fn file(&self) -> &'a str {
        self.file
    }

    /// The line, from 1.
    #[must_use]
    pub const fn line(&self) -> u32 {
        self.line
    }

    /// The column in characters, from 1.
    #[must_use]
    pub const fn column(&self) -> u32 {
        self.column
    }
}

impl Display for Place<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}:{}", Shown(self.file), self.line, self.column)
    }
}
