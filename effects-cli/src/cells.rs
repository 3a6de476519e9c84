//! The rows and cells of a `.rules` file's kinds and tables.

use std::collections::BTreeSet;

use effects_compiler::model::{
    Axis, Cells, Domain, KindId, MILLION, Model, Sort, Table, Type, Value, ValueId, Wording,
};

/// One row or column of a table: how it is shown, and a key that picks it.
pub type Key = (String, Value);

pub fn written(model: &Model, value: &Value, ty: Type) -> String {
    Wording::of_value(model, value, ty).english(model)
}

/// `Axe(power: 12, tags: [Melee])`.
pub fn row(model: &Model, kind: KindId, value: ValueId) -> String {
    let cells: Vec<_> = (model[kind].attributes.iter())
        .map(|each| format!("{}: {}", each.name.rule_name, written(model, &each.cells[value.0], each.ty)))
        .collect();
    let name = model[kind][value].in_rules();
    if cells.is_empty() { name.to_owned() } else { format!("{name}({})", cells.join(", ")) }
}

/// The values of a kind that a cell or a constant is or has.
pub fn members(value: &Value) -> &[ValueId] {
    match value {
        Value::One(one) => std::slice::from_ref(one),
        Value::Set(members) => members,
        Value::None | Value::Number(_) | Value::Flag(_) | Value::Actor(_) => &[],
    }
}

/// The rows that the key at `position` picks from. Those of numbers are also cut where `other` cuts them.
pub fn keys(model: &Model, table: &Table, position: usize, other: Option<&Table>) -> Vec<Key> {
    let (least, greatest) = match model[table.keys[position]].ty.sort {
        Sort::One(kind) => {
            return model[kind]
                .value_ids()
                .map(|value| (model[kind][value].in_rules().to_owned(), Value::One(value)))
                .collect();
        }
        Sort::Number(Domain { limits: Some((least, greatest)), .. }) => (least / MILLION, greatest / MILLION),
        _ => return Vec::new(),
    };
    let cuts = [table].into_iter().chain(other).flat_map(|table| cuts(table, position)).map(i64::from);
    if matches!(table.cells, Cells::Smooth(_)) {
        return cuts.collect::<BTreeSet<_>>().into_iter().map(|key| (key.to_string(), Value::whole(key))).collect();
    }
    let starts: BTreeSet<_> = cuts.filter(|cut| (least..=greatest).contains(cut)).chain([least]).collect();
    let ends = starts.iter().skip(1).map(|next| next - 1).chain([greatest]);
    let shown = |end: i64, open: i32| if end == i64::from(open) { String::new() } else { end.to_string() };
    let band = |(&start, end): (&i64, i64)| {
        let range = || format!("{}..{}", shown(start, i32::MIN), shown(end, i32::MAX));
        (if start == end { start.to_string() } else { range() }, Value::whole(start))
    };
    starts.iter().zip(ends).map(band).collect()
}

fn cuts(table: &Table, position: usize) -> Vec<i32> {
    match &table.cells {
        Cells::Smooth(points) => points.iter().map(|&(key, _)| key).collect(),
        Cells::Grid { axes, .. } => match axes.get(position) {
            Some(Axis::Bands(starts)) => starts.clone(),
            Some(Axis::Values(_) | Axis::Sparse { .. }) | None => Vec::new(),
        },
    }
}

/// Calls `visit` with each way to choose one from each of a table's one or two axes.
pub fn each_cell<T>(axes: &[Vec<T>], mut visit: impl FnMut(&[&T])) {
    for first in axes.first().into_iter().flatten() {
        match axes.get(1) {
            Some(seconds) => seconds.iter().for_each(|second| visit(&[first, second])),
            None => visit(&[first]),
        }
    }
}
