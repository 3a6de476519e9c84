//! Lays a table's rows out as a grid, and finds where they overlap or leave gaps.

use effects_core::model::{Axis, KindId, ValueId};

/// A kind with no more values than this has a row for each.
const SMALL_KIND: usize = 32;

/// What one key of one row covers.
#[derive(Clone)]
pub(super) enum Pick {
    /// Both ends are within the key's range.
    Numbers(i32, i32),
    Values(Vec<ValueId>),
}

/// What a key can be.
#[derive(Clone, Copy)]
pub(super) enum KeyRange {
    Numbers(i32, i32),
    Values(KindId, usize),
}

impl KeyRange {
    /// The numbers from `first` to `last`, if there are any and the key can be them all.
    pub(super) fn numbers(self, first: i32, last: i32) -> Option<Pick> {
        let Self::Numbers(least, greatest) = self else { return None };
        (least <= first && first <= last && last <= greatest).then_some(Pick::Numbers(first, last))
    }

    /// Rows or columns that tell all of `picks` apart. Few are worth a further lookup if it `is_one_of_two`.
    pub(super) fn axis<'p>(self, picks: impl Iterator<Item = &'p Pick>, is_one_of_two: bool) -> Axis {
        let (least, greatest) = match self {
            Self::Values(_, count) if is_one_of_two && count > SMALL_KIND => return named_values(picks, count),
            Self::Values(_, count) => return Axis::Values(count),
            Self::Numbers(least, greatest) => (least, greatest),
        };
        let mut starts = Vec::new();
        for pick in picks {
            if let Pick::Numbers(first, last) = *pick {
                starts.extend((first > least).then_some(first).into_iter().chain((last < greatest).then(|| last + 1)));
            }
        }
        starts.sort_unstable();
        starts.dedup();
        Axis::Bands(starts)
    }
}

fn named_values<'p>(picks: impl Iterator<Item = &'p Pick>, count: usize) -> Axis {
    let mut is_named = vec![false; count];
    for value in picks.flat_map(|pick| if let Pick::Values(values) = pick { values.as_slice() } else { &[] }) {
        is_named[value.0] = true;
    }
    let named: Vec<_> = (0..count).filter(|&value| is_named[value]).collect();
    if 2 * named.len() > count {
        return Axis::Values(count);
    }
    let mut rows = vec![named.len(); count];
    for (row, &value) in named.iter().enumerate() {
        rows[value] = row;
    }
    Axis::Sparse { rows, size: named.len() + 1 }
}

impl Pick {
    /// The rows or columns that it covers, each once.
    pub(super) fn positions(&self, axis: &Axis) -> Vec<usize> {
        match (self, axis) {
            (Self::Numbers(first, last), Axis::Bands(starts)) => {
                let band = |number: &i32| starts.partition_point(|start| start <= number);
                (band(first)..=band(last)).collect()
            }
            (Self::Values(values), _) => {
                let row = |value: &ValueId| if let Axis::Sparse { rows, .. } = axis { rows[value.0] } else { value.0 };
                let mut positions: Vec<_> = values.iter().map(row).collect();
                positions.sort_unstable();
                positions.dedup();
                positions
            }
            (Self::Numbers(..), Axis::Values(_) | Axis::Sparse { .. }) => Vec::new(),
        }
    }
}

/// Which row covers each cell of a grid.
pub(super) struct Coverage {
    pub(super) axes: Vec<Axis>,
    pub(super) rows: Vec<Option<usize>>,
}

impl Coverage {
    pub(super) fn new(axes: Vec<Axis>) -> Self {
        Self { rows: vec![None; size(&axes)], axes }
    }

    /// Gives `row` the cells that its keys pick. If one is taken, it stops and gives that cell and its row.
    pub(super) fn cover(&mut self, row: usize, keys: &[Pick]) -> Result<(), (usize, usize)> {
        let positions: Vec<_> = keys.iter().zip(&self.axes).map(|(key, axis)| key.positions(axis)).collect();
        let (across, width) = positions.get(1).map_or((&[0][..], 1), |across| (across, self.axes[1].size()));
        for cell in positions[0].iter().flat_map(|down| across.iter().map(move |across| down * width + across)) {
            if let Some(other) = self.rows[cell].replace(row) {
                return Err((cell, other));
            }
        }
        Ok(())
    }

    /// A cell's position on each axis.
    pub(super) fn positions(&self, cell: usize) -> Vec<usize> {
        self.axes.get(1).map_or_else(|| vec![cell], |across| vec![cell / across.size(), cell % across.size()])
    }
}

pub(super) fn size(axes: &[Axis]) -> usize {
    axes.iter().map(Axis::size).fold(1, usize::saturating_mul)
}
