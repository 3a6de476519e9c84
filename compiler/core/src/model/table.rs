//! Lookups.

use effects_runtime::support::Ratio;

use super::ids::VariableId;
use super::name::Name;
use super::types::Type;
use super::value::Value;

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

/// How a key picks a row or a column.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Axis {
    /// By its position among this many values.
    Values(usize),
    /// By this list, which has one of `size` rows for each value. The values that no row names share the last, so that
    /// a few pairs of two large kinds make a small grid.
    Sparse { rows: Vec<usize>, size: usize },
    /// By how many of these rising numbers it has reached: `[6, 9]` gives the rows `..5`, `6..8` and `9..`.
    Bands(Vec<i32>),
}

impl Axis {
    /// The number of rows or columns.
    #[must_use]
    pub fn size(&self) -> usize {
        match self {
            Self::Values(size) | Self::Sparse { size, .. } => *size,
            Self::Bands(starts) => starts.len() + 1,
        }
    }
}
