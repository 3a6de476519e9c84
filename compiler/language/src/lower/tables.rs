//! Tables, whether their rows are written or come from a spreadsheet.

use effects_core::diagnostic::Problem;
use effects_core::model::{Axis, Cells, Domain, MILLION, Sort, TableId, Type, Value, ValueId};
use effects_core::source::Span;

use super::checker::Checker;
use super::grid::{self, Coverage, KeyRange, Pick};
use crate::syntax::{Key, Number, Row, Rows, Table};

/// After this many overlaps, the rest of a table is not searched.
const MOST_OVERLAPS: usize = 5;

/// What some entries are of: a whole table, or one edge of a spreadsheet's grid.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Part {
    Whole,
    Down,
    Across,
}

/// A row that has been read.
pub(super) struct Entry {
    /// None for `else`.
    pub(super) keys: Vec<Pick>,
    pub(super) value: Value,
    pub(super) span: Span,
}

impl Checker<'_> {
    pub(super) fn fill_tables(&mut self, tables: &[(TableId, &Table)]) {
        for &(id, table) in tables {
            if let Some(cells) = self.table_cells(id, table) {
                self.model[id].cells = cells;
            }
        }
    }

    fn table_cells(&mut self, id: TableId, table: &Table) -> Option<Cells> {
        let (keys, ty, name) = (self.key_ranges(id, table)?, self.model[id].ty, table.heading.name.span);
        let has_decimals = matches!(ty.sort, Sort::Number(Domain { is_whole: false, .. }) | Sort::Error);
        if table.is_smooth && !(matches!(keys[..], [KeyRange::Numbers(..)]) && has_decimals) {
            let help = "write it as in `table Curve(level: 1..60): decimal smooth`";
            self.error(name, "a smooth table has one whole key, and results with decimals", help);
            return None;
        }
        let entries = match &table.rows {
            Rows::Written(rows) => {
                let entries: Vec<_> = rows.iter().map(|row| self.entry(row, &keys, ty)).collect();
                entries.into_iter().collect::<Option<_>>()?
            }
            Rows::From(file) if keys.len() == 2 => return self.read_grid(file, [keys[0], keys[1]], ty),
            Rows::From(file) => self.read_entries(file, id, keys[0])?,
        };
        if table.is_smooth {
            return self.points(entries, name);
        }
        let coverage = self.coverage(&entries, &keys, ty, name, Part::Whole)?;
        let cells = coverage.rows.iter().map(|row| row.map_or(Value::None, |row| entries[row].value.clone())).collect();
        Some(Cells::Grid { axes: coverage.axes, cells })
    }

    fn key_ranges(&mut self, id: TableId, table: &Table) -> Option<Vec<KeyRange>> {
        if !(1..=2).contains(&table.heading.parameters.len()) {
            self.error(
                table.heading.name.span,
                "a table has one or two keys",
                "write it as in `table Bonus(rank: 1..9): 1..3`",
            );
            return None;
        }
        let whole = |millionths: i64| i32::try_from(millionths / MILLION).unwrap_or_default();
        let keys = self.model[id].keys.clone();
        let ranges = keys.into_iter().zip(&table.heading.parameters).map(|(key, written)| match self.model[key].ty {
            Type {
                sort: Sort::Number(Domain { is_whole: true, limits: Some((least, greatest)) }),
                is_optional: false,
            } => Some(KeyRange::Numbers(whole(least), whole(greatest))),
            Type { sort: Sort::One(kind), is_optional: false } => {
                Some(KeyRange::Values(kind, self.model[kind].values.len()))
                    .filter(|_| !self.names.incomplete.contains(&kind))
            }
            Type::ERROR => None,
            _ => {
                self.error(
                    written.ty.span,
                    "a table's key is a whole number or a kind",
                    "write a range such as `1..9`, or a kind without `?`",
                );
                None
            }
        });
        ranges
            .collect::<Option<Vec<_>>>()
            .filter(|ranges| ranges.len() == table.heading.parameters.len() && !self.is_refused())
    }

    fn entry(&mut self, row: &Row, ranges: &[KeyRange], ty: Type) -> Option<Entry> {
        let value = self.constant(&row.result, ty, "a table's result");
        if !row.keys.is_empty() && row.keys.len() != ranges.len() {
            let help = if ranges.len() == 1 {
                "write one key; several values go in a list, as in `[Road, Ice]`"
            } else {
                "write two side by side, as in `Road Ride: 1`"
            };
            self.error(
                row.span,
                format!("the table has {} keys, and this row has {}", ranges.len(), row.keys.len())
                    .replace("1 keys", "1 key"),
                help,
            );
            return None;
        }
        let keys: Option<Vec<_>> =
            row.keys.iter().zip(ranges).map(|((key, span), &range)| self.pick(key, *span, range)).collect();
        Some(Entry { keys: keys?, value: value?, span: row.span })
    }

    fn pick(&mut self, key: &Key, span: Span, range: KeyRange) -> Option<Pick> {
        let ends = match (key, range) {
            (Key::Value(path), KeyRange::Values(kind, _)) => {
                return Some(Pick::Values(vec![self.value_at(path, kind)?]));
            }
            (Key::List(paths), KeyRange::Values(kind, _)) if !paths.is_empty() => {
                let values: Vec<_> = paths.iter().map(|path| self.value_at(path, kind)).collect();
                return values.into_iter().collect::<Option<_>>().map(Pick::Values);
            }
            (Key::Number(number), KeyRange::Numbers(..)) => [Some(*number); 2],
            (Key::Range(range), KeyRange::Numbers(..)) => [range.least, range.greatest],
            _ => [None; 2],
        };
        let pick = match range {
            KeyRange::Numbers(least, greatest) if ends.iter().any(Option::is_some) => {
                let end = |end: Option<Number>, open| {
                    end.map_or(Some(open), |end| {
                        i32::try_from(end.value.numerator()).ok().filter(|_| end.value.is_whole())
                    })
                };
                end(ends[0], least).zip(end(ends[1], greatest)).and_then(|(first, last)| range.numbers(first, last))
            }
            _ => None,
        };
        if pick.is_none() {
            self.error(span, format!("`{}` cannot be this key", self.written(span)), self.key_help(range));
        }
        pick
    }

    pub(super) fn key_help(&self, range: KeyRange) -> String {
        match range {
            KeyRange::Numbers(least, greatest) => {
                let range = crate::number::written(Domain::whole(least.into(), greatest.into()));
                format!("write a whole number or a rising range, within {range}")
            }
            KeyRange::Values(kind, _) => format!("write a value of `{}`", self.model[kind].name.rule_name),
        }
    }

    /// Which entry covers each cell.
    pub(super) fn coverage(
        &mut self,
        entries: &[Entry],
        ranges: &[KeyRange],
        ty: Type,
        table: Span,
        part: Part,
    ) -> Option<Coverage> {
        let noun = if part == Part::Across { "column" } else { "row" };
        let axis = |(position, range): (usize, &KeyRange)| {
            range.axis(
                entries.iter().filter_map(|entry| entry.keys.get(position)),
                part != Part::Whole || ranges.len() == 2,
            )
        };
        let axes: Vec<_> = ranges.iter().enumerate().map(axis).collect();
        if !self.spend_cells(grid::size(&axes), table) {
            return None;
        }
        let (mut coverage, mut rest, mut overlaps) = (Coverage::new(axes), None, 0);
        for (row, entry) in entries.iter().enumerate() {
            let clash = if entry.keys.is_empty() {
                rest.replace(row).map(|other| ("the rest".to_owned(), other))
            } else {
                coverage
                    .cover(row, &entry.keys)
                    .err()
                    .map(|(cell, other)| (self.cell_keys(&coverage, ranges, cell), other))
            };
            let Some((keys, other)) = clash else { continue };
            let problem = Problem::error(entry.span, format!("two {noun}s cover {keys}"));
            self.report(problem.related(entries[other].span, "the other").help("take it out of one of them"));
            overlaps += 1;
            if overlaps == MOST_OVERLAPS {
                break;
            }
        }
        for row in &mut coverage.rows {
            *row = row.or(rest);
        }
        if let Some(gap) = coverage.rows.iter().position(Option::is_none).filter(|_| overlaps == 0 && !ty.is_optional) {
            let message = format!("no {noun} covers {}", self.cell_keys(&coverage, ranges, gap));
            self.error(
                table,
                message,
                format!("add a {noun} for it, or one with `else`; or make the result optional, with `?`"),
            );
        }
        (overlaps == 0).then_some(coverage)
    }

    /// "`Ice` with `5..9`".
    fn cell_keys(&self, coverage: &Coverage, ranges: &[KeyRange], cell: usize) -> String {
        let keys =
            coverage.positions(cell).into_iter().zip(&coverage.axes).zip(ranges).map(|((at, axis), range)| {
                match (*range, axis) {
                    (KeyRange::Numbers(least, greatest), Axis::Bands(starts)) => {
                        let first = at.checked_sub(1).map_or(least, |before| starts[before]);
                        match starts.get(at).map_or(greatest, |next| next - 1) {
                            last if last == first => format!("`{first}`"),
                            last => format!("`{}`", crate::number::written(Domain::whole(first.into(), last.into()))),
                        }
                    }
                    (KeyRange::Values(kind, _), Axis::Sparse { rows, .. }) => {
                        let value = rows.iter().position(|&row| row == at).unwrap_or_default();
                        format!("`{}`", self.model[kind][ValueId(value)].rule_name)
                    }
                    (KeyRange::Values(kind, _), _) => format!("`{}`", self.model[kind][ValueId(at)].rule_name),
                    (KeyRange::Numbers(..), _) => String::new(),
                }
            });
        keys.collect::<Vec<_>>().join(" with ")
    }

    fn points(&mut self, entries: Vec<Entry>, table: Span) -> Option<Cells> {
        let mut points = Vec::new();
        for entry in entries {
            let (&[Pick::Numbers(key, last)], Value::Number(value)) = (&entry.keys[..], &entry.value) else {
                self.error(
                    entry.span,
                    "a smooth table has no `else` and no `none`",
                    "delete this row: it is flat beyond its points",
                );
                return None;
            };
            if key != last {
                self.error(
                    entry.span,
                    "a smooth table's rows are single numbers",
                    "write a row for each end of this range",
                );
            }
            points.push((key, entry.span, *value));
        }
        points.sort_unstable();
        if let Some(pair) = points.windows(2).find(|pair| pair[0].0 == pair[1].0) {
            let problem = Problem::error(pair[1].1, format!("two rows cover `{}`", pair[0].0));
            self.report(problem.related(pair[0].1, "the other").help("delete one of them"));
        }
        if points.is_empty() {
            self.error(table, "a smooth table needs at least one row", "write its points, as in `{ 1: 10, 60: 400 }`");
        }
        let is_sound = !points.is_empty() && self.spend_cells(points.len(), table);
        is_sound.then(|| Cells::Smooth(points.into_iter().map(|(key, _, value)| (key, value)).collect()))
    }
}
