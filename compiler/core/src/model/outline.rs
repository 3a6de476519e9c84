//! What tools need to know of the text, and evaluation does not.

use super::expr::Item;
use super::ids::{AttributeId, ClockId, GroupId, KindId, ValueId, VariableId};
use super::name::Name;
use crate::source::Span;

/// Lines under one name. They are the rules that have that name as their `section`, and no modifier.
#[derive(Clone, Debug)]
pub struct NamedRule {
    pub name: Name,
    pub span: Span,
}

/// A name in the text, or in a cell, that stands for something declared elsewhere.
///
/// An argument that is left out has two with an empty span: of its parameter, and of the variable that is passed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Usage {
    pub span: Span,
    pub of: Symbol,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Symbol {
    Kind(KindId),
    Value(KindId, ValueId),
    Attribute(KindId, AttributeId),
    Item(Item),
    Variable(VariableId),
    Group(GroupId),
    Clock(ClockId),
    /// By its position among the model's named rules.
    Rule(usize),
}
