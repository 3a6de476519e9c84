//! Reading a table.

use crate::model::{Axis, Cells, Ratio, Table, Value};

/// The table's result for keys that have been converted to their types.
#[must_use]
pub fn look_up(table: &Table, keys: &[Value]) -> Value {
    let found = match (&table.cells, keys) {
        (Cells::Grid { axes, cells }, _) => {
            let mut choices = axes.iter().zip(keys);
            let position = choices.try_fold(0, |before, (axis, key)| Some(before * axis.size() + pick(axis, key)?));
            position.and_then(|position| cells.get(position).cloned())
        }
        (Cells::Smooth(points), [Value::Number(key)]) => interpolate(points, *key).map(Value::Number),
        (Cells::Smooth(_), _) => None,
    };
    found.unwrap_or(Value::None)
}

fn pick(axis: &Axis, key: &Value) -> Option<usize> {
    match (axis, key) {
        (Axis::Values(_), Value::One(value)) => Some(value.0),
        (Axis::Bands(starts), Value::Number(key)) => Some(starts.partition_point(|&start| whole(start) <= *key)),
        (Axis::Sparse { rows, .. }, Value::One(value)) => rows.get(value.0).copied(),
        (Axis::Values(_) | Axis::Sparse { .. } | Axis::Bands(_), _) => None,
    }
}

fn interpolate(points: &[(i32, Ratio)], key: Ratio) -> Option<Ratio> {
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
