//! A table's entries, and which of them name each value.

use std::collections::BTreeMap;

use effects_compiler::interpreter::look_up;
use effects_compiler::model::{KindId, Model, TableId, Value, ValueId};

use super::links::members;
use crate::cells;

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
        let numbered: Vec<Vec<_>> =
            axes.iter().map(|axis| axis.iter().map(|key| &key.1).enumerate().collect()).collect();
        let (mut entries, mut left_out, mut naming) = (Vec::new(), 0, BTreeMap::<_, Vec<_>>::new());
        cells::each_cell(&numbered, |chosen| {
            let keys: Vec<_> = chosen.iter().map(|(_, key)| (*key).clone()).collect();
            let result = look_up(table, &keys);
            if result == Value::None {
                return;
            }
            if entries.len() == MOST_ENTRIES {
                left_out += 1;
                return;
            }
            let types = table.keys.iter().map(|&key| model[key].ty).chain([table.ty]);
            for (value, kind) in keys.iter().chain([&result]).zip(types).filter_map(|(at, ty)| Some((at, ty.kind()?))) {
                for &member in members(value) {
                    let known = naming.entry((kind, member)).or_default();
                    known.extend((known.last() != Some(&entries.len())).then_some(entries.len()));
                }
            }
            entries.push((chosen.iter().map(|(position, _)| *position).collect(), result));
        });
        Self { id, axes, entries, left_out, naming }
    }

    pub fn key(&self, axis: usize, position: usize) -> &Value {
        &self.axes[axis][position].1
    }
}
