//! A file as sections, entries and tables.

use std::collections::BTreeMap;
use std::ops::Deref;

use effects_core::diagnostic::Problem;
use effects_core::source::{FileId, Span};

/// A file with its includes spliced in.
#[derive(Debug, Default)]
pub struct Document {
    /// In order of first appearance.
    pub sections: Vec<Section>,
    /// Not yet reported: only a dialect knows whether any rule depends on them.
    pub missing_includes: Vec<Problem>,
    /// Whether an error kept the whole file from being read.
    pub is_refused: bool,
    pub log: Log,
}

/// How the reading of a document went, whatever a dialect has made of that since.
#[derive(Debug, Default)]
pub struct Log {
    pub file: Option<FileId>,
    pub problems: Vec<Problem>,
    /// Each is at the quoted name.
    pub missing_includes: Vec<Problem>,
    /// The quoted name of each include that was found, and its file.
    pub includes: Vec<(Span, FileId)>,
}

impl Document {
    #[must_use]
    pub fn section(&self, name: &str) -> Option<&Section> {
        self.sections.iter().find(|section| section.name == name)
    }

    /// The sections whose names start with `prefix`.
    pub fn sections_named<'a>(&'a self, prefix: &'a str) -> impl Iterator<Item = &'a Section> {
        self.sections.iter().filter(move |section| section.name.starts_with(prefix))
    }
}

/// `[name]` and what follows it. It dereferences to its entries.
#[derive(Debug)]
pub struct Section {
    pub name: String,
    pub record: Record,
    pub tables: Vec<Table>,
}

impl Section {
    #[must_use]
    pub fn table(&self, key: &str) -> Option<&Table> {
        self.tables.iter().find(|table| table.key == key)
    }

    /// The rows of a table, from 0 up to the first gap; none if there is no such table.
    pub fn rows(&self, key: &str) -> impl Iterator<Item = &Record> {
        self.table(key).into_iter().flat_map(Table::leading_rows)
    }
}

impl Deref for Section {
    type Target = Record;

    fn deref(&self) -> &Record {
        &self.record
    }
}

/// The entries of a section, or the cells of a row under their columns' names.
#[derive(Debug)]
pub struct Record {
    /// The section's header, or the row.
    pub span: Span,
    pub entries: Vec<Entry>,
    /// Whether an error was reported in it, so that what it lacks is no further news.
    pub is_damaged: bool,
}

impl Record {
    pub(super) fn new(span: Span) -> Self {
        Self { span, entries: Vec::new(), is_damaged: false }
    }

    /// The entry for `key`, unless the version drops its value.
    #[must_use]
    pub fn entry(&self, key: &str) -> Option<&Entry> {
        self.entries.iter().find(|entry| entry.key == key && entry.value().data != Data::Dropped)
    }

    /// The first value of `key`.
    #[must_use]
    pub fn value(&self, key: &str) -> Option<&Value> {
        self.entry(key).map(Entry::value)
    }

    /// The first value of `key`, if it is a string.
    #[must_use]
    pub fn text(&self, key: &str) -> Option<&str> {
        self.value(key)?.text()
    }

    /// The strings among the values of `key`.
    pub fn texts(&self, key: &str) -> impl Iterator<Item = &str> {
        self.entry(key).into_iter().flat_map(|entry| &entry.values).filter_map(Value::text)
    }
}

/// `key = value, value`, or one cell. The surplus of a long row goes to its last cell.
#[derive(Debug)]
pub struct Entry {
    pub key: String,
    /// The key, or the column's header.
    pub key_span: Span,
    /// Never empty.
    pub values: Vec<Value>,
}

impl Entry {
    /// The first value.
    #[must_use]
    pub fn value(&self) -> &Value {
        &self.values[0]
    }
}

/// `key = { header, rows }`, together with any cells written out as `key0.column = value`.
#[derive(Debug)]
pub struct Table {
    pub key: String,
    pub key_span: Span,
    pub columns: Vec<(String, Span)>,
    pub rows: BTreeMap<usize, Record>,
}

impl Table {
    #[must_use]
    pub fn has_column(&self, name: &str) -> bool {
        self.columns.iter().any(|(column, _)| column == name)
    }

    /// The rows from 0 up to the first gap.
    pub fn leading_rows(&self) -> impl Iterator<Item = &Record> {
        self.rows.iter().enumerate().map_while(|(expected, (&number, row))| (number == expected).then_some(row))
    }
}

#[derive(Debug)]
pub struct Value {
    pub span: Span,
    pub data: Data,
}

impl Value {
    #[must_use]
    pub fn text(&self) -> Option<&str> {
        match &self.data {
            Data::Text(text) => Some(text),
            _ => None,
        }
    }
}

#[derive(Debug, PartialEq, Eq)]
pub enum Data {
    Text(String),
    /// Saturated, so a huge number is still out of any range.
    Integer(i64),
    /// A number with a point, as written.
    Decimal(String),
    Bool(bool),
    /// A `*file*` string whose file is missing, or a value that the version's engine drops. It was warned of.
    Dropped,
    /// It was reported as an error.
    Invalid,
}
