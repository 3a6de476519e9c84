//! A value, with all that surrounds it.

use std::borrow::Cow;

use effects_audit::File;

use super::cell::{Cell, Texts};
use super::outline::{Entry, Outline, Section};

/// A section, in the file of the ruleset that holds or includes it.
#[derive(Clone, Copy)]
pub(super) struct Scope<'a> {
    pub(super) texts: Texts<'a>,
    pub(super) home: File,
    pub(super) name: &'a str,
    pub(super) section: &'a Section,
    outline: &'a Outline,
}

#[derive(Clone, Copy)]
pub(super) struct Site<'a> {
    pub(super) scope: Scope<'a>,
    pub(super) key: &'a str,
    /// Empty unless it is in a table.
    pub(super) column: &'a str,
    pub(super) cell: Cell,
    /// Its row, or all the values of its key.
    pub(super) row: &'a [Cell],
    pub(super) position: usize,
    pub(super) entry: &'a Entry,
}

impl<'a> Scope<'a> {
    pub(super) fn new(outline: &'a Outline, position: usize, texts: Texts<'a>, home: File) -> Self {
        let section = &outline.sections[position];
        Self { texts, home, name: texts.at(section.header.inner), section, outline }
    }

    pub(super) fn all(outline: &'a Outline, texts: Texts<'a>, home: File) -> impl Iterator<Item = Self> {
        (0..outline.sections.len()).map(move |position| Self::new(outline, position, texts, home))
    }

    pub(super) fn sites(self) -> impl Iterator<Item = Site<'a>> {
        self.section.entries.iter().flat_map(move |entry| self.sites_of(entry))
    }

    pub(super) fn sites_of(self, entry: &'a Entry) -> impl Iterator<Item = Site<'a>> {
        let (key, written_column) = split_key(self.texts.at(entry.key));
        let site = move |row: &'a [Cell], position: usize| {
            // The surplus of a long row goes to its last column.
            let title = entry.columns.as_ref().and_then(|columns| columns.get(position).or(columns.last()));
            let column = title.map_or(written_column, |title| self.texts.at(title.inner));
            Site { scope: self, key, column, cell: row[position], row, position, entry }
        };
        entry.rows.iter().flat_map(move |row| (0..row.len()).map(move |position| site(row, position)))
    }

    /// The first value of `key`. Naming a section again reopens it, so that may be under another header.
    pub(super) fn value(self, key: &str) -> Option<Cow<'a, str>> {
        let value_in = |section: &'a Section| {
            let entry = section.entries.iter().find(|entry| self.texts.at(entry.key) == key)?;
            Some(entry.rows.first()?.first()?.name(self.texts))
        };
        value_in(self.section).or_else(|| {
            // A search for each section would take quadratic time, and no real file has so many.
            const MOST_SEARCHED: usize = 2000;
            let sections = self.outline.sections.iter().filter(|_| self.outline.sections.len() <= MOST_SEARCHED);
            sections.filter(|section| self.texts.at(section.header.inner) == self.name).find_map(value_in)
        })
    }
}

impl<'a> Site<'a> {
    pub(super) fn name(self) -> Cow<'a, str> {
        self.cell.name(self.scope.texts)
    }

    /// What its row has under `column`.
    pub(super) fn beside(self, column: &str) -> Option<Cow<'a, str>> {
        let texts = self.scope.texts;
        let Some(titles) = &self.entry.columns else {
            let (row, _) = texts.at(self.entry.key).split_once('.')?;
            return self.scope.value(&format!("{row}.{column}"));
        };
        let position = titles.iter().position(|title| texts.at(title.inner) == column)?;
        Some(self.row.get(position)?.name(texts))
    }
}

/// A table is shorthand for the keys `table0.column`, and a list for `key,1`. Either may be written out.
pub(super) fn split_key(written: &str) -> (&str, &str) {
    let key = written.split(',').next().unwrap_or(written);
    let cell =
        key.split_once('.').map(|(row, column)| (row, row.trim_end_matches(|c: char| c.is_ascii_digit()), column));
    cell.filter(|(row, table, _)| row != table).map_or((key, ""), |(_, table, column)| (table, column))
}
