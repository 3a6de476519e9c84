//! Closed lists of names, and what the ruleset says of each.

use effects_runtime::support::values::{Type, Value};

use super::ids::ValueId;
use super::name::Name;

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

/// Something that the ruleset says of each value, such as a cost.
#[derive(Clone, Debug)]
pub struct Attribute {
    pub name: Name,
    /// Markdown, for one that the dialect itself defines.
    pub doc: Option<&'static str>,
    pub ty: Type,
    /// One for each value of the kind.
    pub cells: Vec<Value>,
}
