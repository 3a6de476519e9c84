//! Reading a table.

use effects_runtime::support::values::{cell_position, interpolate};

use crate::model::{Cells, Table, Value};

/// The table's result for keys that have been converted to their types.
#[must_use]
pub fn look_up(table: &Table, keys: &[Value]) -> Value {
    let found = match (&table.cells, keys) {
        (Cells::Grid { axes, cells }, _) => cell_position(axes, keys).and_then(|position| cells.get(position).cloned()),
        (Cells::Smooth(points), [Value::Number(key)]) => interpolate(points, *key).map(Value::Number),
        (Cells::Smooth(_), _) => None,
    };
    found.unwrap_or(Value::None)
}
