//! Finds a spreadsheet's header, and with it what stands between its cells.

use super::rows::Rows;
use super::titles::{Top, is_named};
use crate::limits::MAX_TITLE_ROWS;

const DELIMITERS: [u8; 3] = [b',', b';', b'\t'];

/// What a row must be like to be the header.
pub(crate) enum Header<'a> {
    /// A column of names, and one for each attribute.
    Kind { name: &'a str, attributes: &'a [&'a str] },
    /// A column for each parameter.
    Test(&'a [&'a str]),
    /// Two texts, above rows that start with a text that passes as a key.
    List(&'a dyn Fn(&str) -> bool),
    /// A corner, and then texts that pass as keys.
    Grid(&'a dyn Fn(&str) -> bool),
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
        let top = Top::of(rows);
        let fit = |position: usize| {
            let cells = rows.texts(&rows.rows[position]);
            let found =
                |names: &[&str]| names.iter().filter(|name| cells.clone().any(|cell| is_named(cell, name))).count();
            let is_past_first = top.reach(position) > 1;
            match self {
                Self::Kind { name, attributes: [] } => top.fit_of_names(position, name),
                Self::Kind { attributes, .. } => 2 * found(attributes) + usize::from(is_past_first),
                Self::Test(names) => found(names),
                // A table's header may say anything, so a row of data must never pass for a better one.
                Self::List(_) | Self::Grid(_) if !top.has_only_titles_above(position) => 0,
                Self::List(is_key) => {
                    let is_over_keys = top.first_cell(position + 1).is_some_and(is_key);
                    usize::from(is_past_first) * (1 + usize::from(is_over_keys || !top.is_set_off(position)))
                }
                Self::Grid(is_key) => usize::from(is_past_first) + usize::from(cells.clone().skip(1).any(is_key)),
            }
        };
        let fits = (0..rows.rows.len()).map(fit).enumerate();
        fits.reduce(|best, next| if next.1 > best.1 { next } else { best }).unwrap_or_default()
    }

    /// The first, unless that holds an attribute and another is called `name`.
    pub(super) fn column_of_names<'t>(&self, mut titles: impl Iterator<Item = &'t str>) -> usize {
        let Self::Kind { attributes, .. } = self else { return 0 };
        let is_attribute = |title: &str| attributes.iter().any(|attribute| is_named(title, attribute));
        if !titles.next().is_some_and(is_attribute) {
            return 0;
        }
        titles.position(|title| is_named(title, "name") && !is_attribute(title)).map_or(0, |position| position + 1)
    }

    /// Whether the first row could as well be a title as the header. To guess would gain or lose a value.
    pub(super) fn is_unclear(&self, rows: &Rows, position: usize) -> bool {
        matches!(self, Self::Kind { name, attributes: [] } if Top::of(rows).is_unclear(position, name))
    }

    /// Whether that row could as well be a value, which would be lost.
    pub(super) fn could_be_missing(&self, rows: &Rows, position: usize) -> bool {
        matches!(self, Self::Kind { name, attributes: [] } if Top::of(rows).could_be_value(position, name))
    }
}
