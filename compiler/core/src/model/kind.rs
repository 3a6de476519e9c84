//! The vocabulary: kinds of things, and the facts that a game can state about a target.

use super::{Condition, KindId, Name, ValueId};

/// A closed list of names. It becomes an enum.
#[derive(Clone, Debug)]
pub struct Kind {
    pub name: Name,
    pub values: Vec<Name>,
    pub attributes: Vec<Attribute>,
    /// Whether nothing declares the values, so that they are only those that the rules mention.
    pub is_inferred: bool,
}

impl Kind {
    #[must_use]
    pub fn new(name: Name) -> Self {
        Self { name, values: Vec::new(), attributes: Vec::new(), is_inferred: false }
    }

    pub fn value_ids(&self) -> impl Iterator<Item = ValueId> + Clone + use<> {
        (0..self.values.len()).map(ValueId)
    }
}

impl std::ops::Index<ValueId> for Kind {
    type Output = Name;

    fn index(&self, value: ValueId) -> &Name {
        &self.values[value.0]
    }
}

/// Something that the ruleset says of each value, such as a cost. It becomes a method over a table.
#[derive(Clone, Debug)]
pub struct Attribute {
    pub method: &'static str,
    /// Markdown.
    pub doc: &'static str,
    pub column: Column,
}

/// One cell for each value of the kind.
#[derive(Clone, Debug)]
pub enum Column {
    Numbers(Vec<i32>),
    Flags(Vec<bool>),
    Ones(KindId, Vec<Option<ValueId>>),
    Sets(KindId, Vec<Vec<ValueId>>),
}

/// Something that holds of a value for some targets, such as being obsolete. It becomes a method.
#[derive(Clone, Debug)]
pub struct Predicate {
    pub method: &'static str,
    /// Markdown.
    pub doc: &'static str,
    /// It never holds of a value that is left out.
    pub conditions: Vec<(ValueId, Condition)>,
}

/// One thing that a game can say about a target. It becomes a method of `Facts`, and may be absent.
#[derive(Clone, Debug)]
pub struct Fact {
    pub name: Name,
    pub shape: Shape,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    One(KindId),
    Set(KindId),
    /// A `u32` for each value.
    Counts(KindId),
    /// An `i32` for each value.
    Numbers(KindId),
    /// An `i32`.
    Number,
    /// A `bool`, which tests read as 0 or 1.
    Flag,
}

impl Shape {
    #[must_use]
    pub fn kind(self) -> Option<KindId> {
        match self {
            Self::One(kind) | Self::Set(kind) | Self::Counts(kind) | Self::Numbers(kind) => Some(kind),
            Self::Number | Self::Flag => None,
        }
    }
}
