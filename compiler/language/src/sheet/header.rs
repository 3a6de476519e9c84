//! Finds a spreadsheet's header, and with it what stands between its cells.

use super::rows::Rows;
use crate::limits::MAX_TITLE_ROWS;

const DELIMITERS: [u8; 3] = [b',', b';', b'\t'];

/// What a row must be like to be the header.
pub(crate) enum Header<'a> {
    /// A column of names, and one for each attribute.
    Kind { name: &'a str, attributes: &'a [&'a str] },
    /// A column for each parameter.
    Test(&'a [&'a str]),
    /// A key and a result.
    List,
    /// A corner, and then texts that pass as keys.
    Grid(&'a dyn Fn(&str) -> bool),
}

/// Whether a header's cell names a column: case aside, and with a blank for `_`.
pub(super) fn is_named(cell: &str, name: &str) -> bool {
    let words = |text| str::split(text, |c: char| c == '_' || c.is_whitespace()).filter(|word| !word.is_empty());
    let starts_alike = cell.bytes().next().map(|byte| byte | 0x20) == name.bytes().next().map(|byte| byte | 0x20);
    starts_alike
        && words(cell).count() == words(name).count()
        && words(cell).zip(words(name)).all(|(a, b)| a.eq_ignore_ascii_case(b))
}

impl Header<'_> {
    /// The delimiter, and the header's position among the rows that are not empty.
    pub(super) fn find(&self, text: &str) -> (u8, usize) {
        let top: Vec<_> =
            text.split('\n').filter(|line| line.contains(char::is_alphanumeric)).take(MAX_TITLE_ROWS).collect();
        let mut best = (DELIMITERS[0], 0, None);
        for delimiter in DELIMITERS {
            if delimiter != DELIMITERS[0] && !top.iter().any(|line| line.contains(char::from(delimiter))) {
                continue;
            }
            let rows = Rows::read(text, delimiter, MAX_TITLE_ROWS);
            let (position, fit) = self.best_row(&rows);
            // Under the wrong delimiter, rows are single cells, or are cut at a decimal comma here and there.
            let width = rows.rows.get(position).map_or(0, |header| header.fields.len());
            let is_even = rows.rows.iter().skip(position).all(|row| row.fields.len() == width);
            let is_first_column_clean = rows
                .rows
                .iter()
                .skip(position)
                .take(2)
                .all(|row| rows.texts(row).next().is_some_and(|first| !first.contains([';', '\t'])));
            let score = Some((fit, is_first_column_clean, is_even && width > 1, width));
            if score > best.2 {
                best = (delimiter, position, score);
            }
        }
        (best.0, best.1)
    }

    /// The first row that fits best, and how well it does.
    fn best_row(&self, rows: &Rows) -> (usize, usize) {
        let fits = rows.rows.iter().enumerate().map(|(position, row)| {
            let cells = rows.texts(row);
            let found =
                |names: &[&str]| names.iter().filter(|name| cells.clone().any(|cell| is_named(cell, name))).count();
            let filled = cells.clone().filter(|cell| !cell.is_empty()).count();
            let is_past_first = cells.clone().skip(1).any(|cell| !cell.is_empty());
            match self {
                // Any row could be this header, so only a plain sign makes those above it a title.
                Self::Kind { attributes: [], .. } if found(&["name", "was"]) > 0 => 2,
                Self::Kind { name, attributes: [] } => {
                    usize::from(found(&[name]) > 0 && (filled > 1 || position == 0 || row.number > position + 1))
                }
                Self::Kind { attributes, .. } => 2 * found(attributes) + usize::from(is_past_first),
                Self::Test(names) => found(names),
                Self::List => usize::from(
                    is_past_first && (filled > 1 || cells.clone().nth(1).is_some_and(|cell| !cell.is_empty())),
                ),
                Self::Grid(is_key) => usize::from(is_past_first) + usize::from(cells.clone().skip(1).any(is_key)),
            }
        });
        fits.enumerate().reduce(|best, next| if next.1 > best.1 { next } else { best }).unwrap_or_default()
    }
}
