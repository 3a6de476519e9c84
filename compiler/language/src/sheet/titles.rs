//! Tells the titles at the top of a spreadsheet from what follows them.

use super::rows::Rows;
use crate::limits::MAX_TITLE_ROWS;

/// What people call a column of names, besides the kind's own name.
const NAME_COLUMNS: [&str; 4] = ["name", "names", "id", "key"];

/// Whether a header's cell names a column: case aside, and with a blank for `_`.
pub(super) fn is_named(cell: &str, name: &str) -> bool {
    let words = |text| str::split(text, |c: char| c == '_' || c.is_whitespace()).filter(|word| !word.is_empty());
    let starts_alike = cell.bytes().next().map(|byte| byte | 0x20) == name.bytes().next().map(|byte| byte | 0x20);
    starts_alike
        && words(cell).count() == words(name).count()
        && words(cell).zip(words(name)).all(|(a, b)| a.eq_ignore_ascii_case(b))
}

/// The first rows that are not empty.
pub(super) struct Top<'a> {
    rows: &'a Rows,
    widest: usize,
}

impl<'a> Top<'a> {
    pub(super) fn of(rows: &'a Rows) -> Self {
        let mut top = Self { rows, widest: 0 };
        top.widest = (0..MAX_TITLE_ROWS).map(|position| top.reach(position)).max().unwrap_or(0);
        top
    }

    fn cells(&self, position: usize) -> impl Iterator<Item = &'a str> + use<'a> {
        let rows = self.rows;
        rows.rows.get(position).into_iter().flat_map(|row| rows.texts(row))
    }

    pub(super) fn first_cell(&self, position: usize) -> Option<&'a str> {
        self.cells(position).find(|cell| !cell.is_empty())
    }

    /// How many columns a row has, up to its last cell that is not empty.
    pub(super) fn reach(&self, position: usize) -> usize {
        self.cells(position).zip(1..).filter(|(cell, _)| !cell.is_empty()).last().map_or(0, |(_, count)| count)
    }

    /// Whether an empty row follows.
    pub(super) fn is_set_off(&self, position: usize) -> bool {
        matches!(self.rows.rows.get(position..=position + 1), Some([row, next]) if next.number > row.number + 1)
    }

    fn is_phrase(&self, position: usize) -> bool {
        self.first_cell(position).is_some_and(|cell| cell.contains(' '))
    }

    pub(super) fn has_only_titles_above(&self, position: usize) -> bool {
        (0..position).all(|above| {
            let is_alone = self.cells(above).filter(|cell| !cell.is_empty()).count() == 1;
            (is_alone && (above == 0 || self.is_phrase(above)))
                || self.is_set_off(above)
                || self.reach(above) < self.widest
        })
    }

    /// How well a row does as the header of a kind without attributes. Any row could be that, so it needs a sign.
    pub(super) fn fit_of_names(&self, position: usize, kind: &str) -> usize {
        let first = self.first_cell(position).unwrap_or_default();
        if !self.has_only_titles_above(position) {
            0
        } else if NAME_COLUMNS.iter().any(|name| is_named(first, name))
            || self.cells(position).skip(1).any(|cell| is_named(cell, "was"))
        {
            3
        } else if is_named(&first.replace([' ', '_'], ""), kind) {
            2
        } else {
            let is_below_title = position > 0 && (self.is_set_off(position - 1) || self.is_phrase(0));
            usize::from(is_below_title && (0..position).all(|above| self.reach(above) < self.reach(position)))
        }
    }

    /// Whether nothing tells the header that was found for such a kind from its first value.
    pub(super) fn could_be_value(&self, header: usize, kind: &str) -> bool {
        let Some(first) = self.first_cell(header) else { return false };
        let letters = first.replace([' ', '_'], "").to_lowercase();
        let kind = kind.to_lowercase();
        let plurals = [format!("{kind}s"), format!("{kind}es"), format!("{}ies", kind.trim_end_matches('y'))];
        let is_title = plurals.contains(&letters) || letters.ends_with("name") || letters.ends_with("names");
        let style = |cell: &str| (cell.starts_with(char::is_lowercase), cell.contains(char::is_lowercase));
        let mut below = (header + 1..header + MAX_TITLE_ROWS).filter_map(|position| self.first_cell(position));
        !is_title && self.fit_of_names(header, &kind) < 2 && below.any(|cell| style(cell) == style(first))
    }

    /// Whether the header that was found for such a kind is only a guess.
    pub(super) fn is_unclear(&self, header: usize, kind: &str) -> bool {
        let stands_out = (self.is_set_off(0) && !self.is_set_off(1)) || self.reach(0) < self.reach(1);
        match header {
            0 => self.fit_of_names(0, kind) == 0 && stands_out && self.rows.rows.len() > 2,
            1 => {
                let names_kind = |title: &str| title.to_lowercase().starts_with(&kind.to_lowercase());
                let is_title = stands_out || self.is_phrase(0) || self.first_cell(0).is_some_and(names_kind);
                !is_title && self.first_cell(1).is_some_and(|cell| cell.starts_with(char::is_uppercase))
            }
            _ => false,
        }
    }
}
