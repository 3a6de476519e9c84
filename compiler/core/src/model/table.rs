//! Lookups.

use effects_runtime::support::Ratio;
use effects_runtime::support::values::{Axis, Type, Value};

use super::ids::VariableId;
use super::name::Name;

#[derive(Clone, Debug)]
pub struct Table {
    pub name: Name,
    /// One or two, each a whole number or one value of a kind.
    pub keys: Vec<VariableId>,
    pub ty: Type,
    pub cells: Cells,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Cells {
    /// An axis for each key, and a cell for each way to choose from them. The last key changes fastest.
    Grid { axes: Vec<Axis>, cells: Vec<Value> },
    /// Points by rising key, with straight lines between them. There is at least one.
    Smooth(Vec<(i32, Ratio)>),
}
