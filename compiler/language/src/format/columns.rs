//! Keeps a table lined up. Where the author padded most neighbouring lines to one column, all of them are padded to it:
//!
//! ```text
//! rule Zeal:     Damage +20% when Angry
//! rule Training: Damage +1   when Level > 3
//! ```

use std::collections::BTreeMap;
use std::ops::Range;

use super::token::{Column, Gap, Part, Token, lines};

/// Further along a line nothing is lined up, so that one huge line cannot widen thousands.
const LAST_COLUMN: usize = 240;

pub(super) fn align(tokens: &[Token<'_>], gaps: &mut [Gap]) {
    let mut rows: Vec<Range<usize>> = Vec::new();
    for line in lines(gaps) {
        let (first, gap) = (&tokens[line.start], gaps[line.start]);
        let is_row = first.begins.is_some();
        let is_level = rows.last().is_none_or(|row| gaps[row.start].spaces == gap.spaces);
        // Comments and the further lines of a row may stand within a table.
        if gap.breaks > 1 || first.role.closes() || (is_row && !is_level) {
            align_table(tokens, gaps, &std::mem::take(&mut rows));
        }
        rows.extend(is_row.then_some(line));
    }
    align_table(tokens, gaps, &rows);
}

struct Cell {
    row: usize,
    token: usize,
    /// How far along its line it is, before any padding.
    at: usize,
}

fn align_table(tokens: &[Token<'_>], gaps: &mut [Gap], rows: &[Range<usize>]) {
    let mut paddings = vec![0; rows.len()];
    for cells in columns(tokens, gaps, rows).values() {
        let furthest = cells.iter().map(|cell| cell.at + paddings[cell.row]).max().unwrap_or(0);
        if furthest <= LAST_COLUMN && was_lined_up(tokens, gaps, cells) {
            for cell in cells {
                let padding = furthest - cell.at - paddings[cell.row];
                gaps[cell.token].spaces += padding;
                paddings[cell.row] += padding;
            }
        }
    }
}

/// A row that is a list has the same columns for each of its items, so a column is found by the item's number too.
fn columns(tokens: &[Token<'_>], gaps: &[Gap], rows: &[Range<usize>]) -> BTreeMap<(usize, Column), Vec<Cell>> {
    let mut columns = BTreeMap::<_, Vec<_>>::new();
    for (row, line) in rows.iter().enumerate() {
        let is_list = matches!(tokens[line.start].begins, Some(Part::Item | Part::Step));
        let (mut at, mut item, mut last) = (0, 0, None);
        for token in line.clone().skip(1) {
            at += tokens[token - 1].width() + gaps[token].spaces;
            let Some(column) = tokens[token].column.filter(|&column| is_list || column >= Column::Name) else {
                continue;
            };
            item += usize::from(column == Column::Item);
            let key = (if column == Column::Comment { usize::MAX } else { item }, column);
            // Columns are padded in order, so one that is out of order must be left out.
            if last < Some(key) {
                last = Some(key);
                columns.entry(key).or_default().push(Cell { row, token, at });
            }
        }
    }
    columns
}

/// Whether most cells were in one place, and got there by different numbers of spaces. Equal numbers may be chance.
fn was_lined_up(tokens: &[Token<'_>], gaps: &[Gap], cells: &[Cell]) -> bool {
    let mut paddings_at = BTreeMap::<_, Vec<_>>::new();
    for cell in cells {
        let token = &tokens[cell.token];
        let padding = token.written.spaces.saturating_sub(gaps[cell.token].spaces);
        if token.written.breaks == 0 {
            paddings_at.entry(token.written_at).or_default().push(padding);
        }
    }
    paddings_at.values().any(|paddings| 2 * paddings.len() > cells.len() && paddings.iter().any(|&n| n != paddings[0]))
}
