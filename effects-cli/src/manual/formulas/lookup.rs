//! A table's entries, and which of them name each value.

use std::collections::{BTreeMap, BTreeSet};

use effects_compiler::interpreter::look_up;
use effects_compiler::model::{Axis, Cells, KindId, Model, Table, TableId, Type, Value, ValueId};

use crate::cells::{self, members};

/// A browser is slow to show more.
const MOST_ENTRIES: usize = 30_000;

pub struct Lookup {
    pub id: TableId,
    /// One for each key. Each row has a key that picks it: for a range, its first number.
    pub axes: Vec<Vec<cells::Key>>,
    /// The rows that give something, as a position on each axis, and what they give.
    pub entries: Vec<(Vec<usize>, Value)>,
    /// How many more there are.
    pub left_out: usize,
    /// For each value, the entries that have it as a key or in their result.
    pub naming: BTreeMap<(KindId, ValueId), Vec<usize>>,
}

impl Lookup {
    pub fn new(model: &Model, id: TableId) -> Self {
        let table = &model[id];
        let axes: Vec<_> = (0..table.keys.len()).map(|position| cells::keys(model, table, position, None)).collect();
        let alike: Vec<_> = axes.iter().enumerate().map(|(axis, keys)| alike(table, axis, keys.len())).collect();
        let (mut entries, mut total) = (Vec::new(), 0);
        cells::each_cell(&alike, |rows| {
            let keys: Vec<_> = rows.iter().zip(&axes).map(|(rows, keys)| keys[rows[0]].1.clone()).collect();
            let (result, count) = (look_up(table, &keys), rows.iter().map(|rows| rows.len()).product::<usize>());
            if result == Value::None {
                return;
            }
            total += count;
            if entries.len() + count <= MOST_ENTRIES {
                let rows: Vec<_> = rows.iter().map(|&rows| rows.clone()).collect();
                cells::each_cell(&rows, |at| entries.push((at.iter().map(|&&row| row).collect(), result.clone())));
            }
        });
        entries.sort();
        let mut lookup = Self { id, axes, left_out: total - entries.len(), entries, naming: BTreeMap::new() };
        lookup.find_names(model);
        lookup
    }

    /// For each kind, the tables that have it as a key or as their result.
    pub fn by_kind<'a>(model: &Model, lookups: &'a [Self]) -> Vec<Vec<&'a Self>> {
        let mut by_kind = vec![Vec::new(); model.kinds.len()];
        for lookup in lookups {
            let table = &model[lookup.id];
            let types = table.keys.iter().map(|&key| model[key].ty).chain([table.ty]);
            for kind in types.filter_map(Type::kind).collect::<BTreeSet<_>>() {
                by_kind[kind.0].push(lookup);
            }
        }
        by_kind
    }

    pub fn key(&self, axis: usize, position: usize) -> &Value {
        &self.axes[axis][position].1
    }

    fn find_names(&mut self, model: &Model) {
        let table = &model[self.id];
        for (entry, (positions, result)) in self.entries.iter().enumerate() {
            let keys = positions.iter().zip(&self.axes).map(|(&position, keys)| &keys[position].1);
            let types = table.keys.iter().map(|&key| model[key].ty).chain([table.ty]);
            for (value, kind) in keys.chain([result]).zip(types).filter_map(|(at, ty)| Some((at, ty.kind()?))) {
                for &member in members(value) {
                    let known = self.naming.entry((kind, member)).or_default();
                    known.extend((known.last() != Some(&entry)).then_some(entry));
                }
            }
        }
    }
}

/// The positions on one axis, gathered where they share their cells. Two large kinds may have only a few such sets.
pub fn alike(table: &Table, axis: usize, length: usize) -> Vec<Vec<usize>> {
    let shared = if let Cells::Grid { axes, .. } = &table.cells { axes.get(axis) } else { None };
    let mut sets: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for position in 0..length {
        let row = if let Some(Axis::Sparse { rows, .. }) = shared { rows[position] } else { position };
        sets.entry(row).or_default().push(position);
    }
    sets.into_values().collect()
}
