//! Finding a place in a table.

use alloc::vec::Vec;

use super::value::Value;
use crate::exact::Ratio;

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

/// Which cell of a grid these keys pick. The last key changes fastest.
#[must_use]
pub fn cell_position(axes: &[Axis], keys: &[Value]) -> Option<usize> {
    axes.iter().zip(keys).try_fold(0, |before, (axis, key)| Some(before * axis.size() + pick(axis, key)?))
}

fn pick(axis: &Axis, key: &Value) -> Option<usize> {
    match (axis, key) {
        (Axis::Values(_), Value::One(value)) => Some(value.0),
        (Axis::Bands(starts), Value::Number(key)) => Some(starts.partition_point(|&start| whole(start) <= *key)),
        (Axis::Sparse { rows, .. }, Value::One(value)) => rows.get(value.0).copied(),
        (Axis::Values(_) | Axis::Sparse { .. } | Axis::Bands(_), _) => None,
    }
}

/// The height at `key` of straight lines between points, which are flat beyond them.
#[must_use]
pub fn interpolate(points: &[(i32, Ratio)], key: Ratio) -> Option<Ratio> {
    let (reached, ahead) = points.split_at(points.partition_point(|&(at, _)| whole(at) <= key));
    match (reached.last(), ahead.first()) {
        (Some(&(start, from)), Some(&(end, to))) => {
            Some(from + (to - from) * (key - whole(start)) / (whole(end) - whole(start)))
        }
        (last, first) => last.or(first).map(|&(_, flat)| flat),
    }
}

fn whole(number: i32) -> Ratio {
    Ratio::whole(number.into())
}
