//! An amount for each way to choose one point of every axis.

use anyhow::ensure;

use super::axis::{self, Axis, Label};

/// The words of the command line.
pub struct Request<'a> {
    pub effect: &'a str,
    pub by: &'a [String],
    pub facts: &'a [String],
    pub arguments: &'a [String],
    pub modifiers: &'a [String],
}

pub struct Sheet {
    pub effect: String,
    pub axes: Vec<Axis>,
    /// The last axis changes fastest.
    pub cells: Vec<Cell>,
    /// The facts that the effect reads, and that no flag gives.
    pub not_given: Vec<String>,
    /// The axes that the effect does not read.
    pub not_read: Vec<String>,
}

pub struct Cell {
    /// A point of each axis, by position.
    pub at: Vec<usize>,
    pub amount: Amount,
}

#[derive(Clone, PartialEq, Eq)]
pub enum Amount {
    /// The effect is `none`.
    Nothing,
    One(Label),
    /// The members of a class differ.
    Between(i32, i32),
}

/// Calls `amount` for each cell, with the cell's point of each axis.
pub fn cells(
    axes: &[Axis],
    mut amount: impl FnMut(&[&[String]]) -> anyhow::Result<Amount>,
) -> anyhow::Result<Vec<Cell>> {
    for (position, axis) in axes.iter().enumerate() {
        ensure!(!axis.points.is_empty(), "`{}` has no values to go over", axis.name);
        ensure!(axes[..position].iter().all(|other| other.name != axis.name), "`--by {}` is given twice", axis.name);
    }
    let flags = |axis: &Axis| axis.points.iter().map(|point| point.flags.len()).sum::<usize>();
    axis::check_size(axes.iter().map(flags).fold(1, usize::saturating_mul))?;
    let cell = |at: Vec<usize>| {
        let flags: Vec<_> = axes.iter().zip(&at).map(|(axis, &point)| &axis.points[point].flags[..]).collect();
        Ok(Cell { amount: amount(&flags)?, at })
    };
    combinations(axes.iter().map(|axis| axis.points.len()).collect()).map(cell).collect()
}

/// Each list of positions below these `counts`, in order.
pub fn combinations(counts: Vec<usize>) -> impl Iterator<Item = Vec<usize>> {
    (0..counts.iter().product()).map(move |mut number: usize| {
        let mut positions = vec![0; counts.len()];
        for (position, count) in positions.iter_mut().zip(&counts).rev() {
            (*position, number) = (number % count, number / count);
        }
        positions
    })
}
