//! Files entries under their sections, and finds the keys that are given twice.
//!
//! A table is shorthand for the keys `table0.column`, and a vector for `key,1`. Either may be
//! written out, so both forms end up in the same shape here.

use std::collections::btree_map::Entry as Slot;
use std::collections::{BTreeMap, HashMap, HashSet};

use super::lints::dropped_text;
use super::{Data, Document, Entry, Flavor, Handling, Record, Section, Table, Value, values};
use effects_core::diagnostic::{Problem, Report};
use effects_core::source::Span;

/// The values of one entry or table row. Never empty.
pub(super) struct Row {
    pub(super) values: Vec<Value>,
    pub(super) is_damaged: bool,
}

pub(super) struct Assembler {
    flavor: Flavor,
    sections: Vec<Draft>,
    by_name: HashMap<String, usize>,
    current: Current,
    /// With the names that they were meant to have. Only at the end is it known whether those are free.
    odd_sections: Vec<(String, Problem)>,
}

#[derive(Clone, Copy)]
enum Current {
    BeforeFirstSection,
    Dropped,
    Section(usize),
}

struct Draft {
    section: Section,
    /// Where each entry and table is.
    entries: BTreeMap<String, usize>,
    tables: BTreeMap<String, usize>,
    /// The written-out cells and elements, which may come before or after what they belong to.
    cells: Vec<(String, usize, Entry)>,
    elements: Vec<(String, usize, Entry)>,
}

impl Assembler {
    pub(super) fn new(flavor: Flavor) -> Self {
        let (sections, by_name, odd_sections) = Default::default();
        Self { flavor, sections, by_name, current: Current::BeforeFirstSection, odd_sections }
    }

    pub(super) fn open_section(&mut self, name: String, span: Span) {
        if let Some(problem) = odd_name(self.flavor, &name, span, "the whole section") {
            self.odd_sections.push((mended_section_name(&name), problem));
            if self.flavor.odd_names == Handling::Drop {
                self.current = Current::Dropped;
                return;
            }
        }
        if self.flavor.is_pedantic {
            self.by_name.remove(&name);
        }
        let index = *self.by_name.entry(name).or_insert_with_key(|name| {
            let section = Section { name: name.clone(), record: Record::new(span), tables: Vec::new() };
            self.sections.push(Draft {
                section,
                entries: BTreeMap::new(),
                tables: BTreeMap::new(),
                cells: Vec::new(),
                elements: Vec::new(),
            });
            self.sections.len() - 1
        });
        self.current = Current::Section(index);
    }

    pub(super) fn mark_damaged(&mut self) {
        if let Current::Section(index) = self.current {
            self.sections[index].section.record.is_damaged = true;
        }
    }

    pub(super) fn add_entry(&mut self, key: String, key_span: Span, row: Row, report: &mut Report) {
        let Some(draft) = self.draft_for(&key, key_span, report) else { return };
        draft.section.record.is_damaged |= row.is_damaged;
        let entry = Entry { key, key_span, values: row.values };
        if let Some((table, number, column)) = split_cell(&entry.key) {
            draft.cells.push((table.to_owned(), number, Entry { key: column.to_owned(), ..entry }));
        } else if let Some((vector, position)) = split_element(&entry.key) {
            draft.elements.push((vector.to_owned(), position, entry));
        } else {
            let entries = &mut draft.section.record.entries;
            match draft.entries.entry(entry.key.clone()) {
                Slot::Occupied(first) => report.push(repeated(&entry.key, key_span, entries[*first.get()].key_span)),
                Slot::Vacant(slot) => {
                    slot.insert(entries.len());
                    entries.push(entry);
                }
            }
        }
    }

    pub(super) fn add_table(&mut self, key: String, key_span: Span, header: &Row, rows: Vec<Row>, report: &mut Report) {
        if header.is_damaged {
            return self.mark_damaged();
        }
        let flavor = self.flavor;
        let Some(draft) = self.draft_for(&key, key_span, report) else { return };
        if let Some(&first) = draft.tables.get(&key) {
            return report.push(repeated(&key, key_span, draft.section.tables[first].key_span));
        }
        let mut seen = BTreeMap::new();
        let longest_row = rows.iter().map(|row| row.values.len()).max().unwrap_or(0);
        let columns: Vec<_> = (header.values.iter().enumerate())
            .map(|(position, value)| {
                let name = value.text().unwrap_or_default();
                if let Some(first) = seen.insert(name, value.span) {
                    // To the engine a header is no key: only a cell under it is.
                    let is_harmless = position >= longest_row && !flavor.is_pedantic;
                    let problem = repeated(name, value.span, first);
                    report.push(if is_harmless { dropped_text::from(problem, "this column") } else { problem });
                }
                keeps_name(flavor, name, value.span, "this column", report).then(|| (name.to_owned(), value.span))
            })
            .collect();
        let rows = rows.into_iter().map(|row| cells(row, &columns)).enumerate().collect();
        draft.tables.insert(key.clone(), draft.section.tables.len());
        draft.section.tables.push(Table { key, key_span, columns: columns.into_iter().flatten().collect(), rows });
    }

    pub(super) fn finish(self, report: &mut Report) -> Document {
        let mut taken: HashSet<_> = self.by_name.into_keys().collect();
        for (meant, problem) in self.odd_sections {
            let is_certain = !meant.is_empty() && meant.chars().all(is_plain) && taken.insert(meant.clone());
            report.push(match problem.span.filter(|_| is_certain) {
                Some(header) => problem.help(format!("did you mean `[{meant}]`?")).fix(header, format!("[{meant}]")),
                None => problem,
            });
        }
        Document {
            sections: self.sections.into_iter().map(|draft| draft.finish(report)).collect(),
            ..Document::default()
        }
    }

    fn draft_for(&mut self, key: &str, span: Span, report: &mut Report) -> Option<&mut Draft> {
        match self.current {
            Current::Section(index) => {
                keeps_name(self.flavor, key, span, "this entry", report).then(|| &mut self.sections[index])
            }
            Current::Dropped => None,
            Current::BeforeFirstSection => {
                let problem = Problem::error(span, format!("`{key}` comes before the first section"))
                    .help("add a `[section]` above it");
                report.push(match self.flavor.stray_entries {
                    Handling::Refuse => problem,
                    Handling::Keep | Handling::Drop => {
                        dropped_text::from(problem, "everything before the first section")
                    }
                });
                self.current = Current::Dropped;
                None
            }
        }
    }
}

impl Draft {
    fn finish(mut self, report: &mut Report) -> Section {
        self.elements.sort_by_key(|&(_, position, _)| position);
        for (vector, position, element) in self.elements {
            let entries = &mut self.section.record.entries;
            match self.entries.get(&vector).map(|&index| &mut entries[index].values) {
                Some(values) if position < values.len() => {
                    report.push(repeated(&element.key, element.key_span, values[position].span));
                }
                Some(values) if position == values.len() => values.extend(element.values),
                // The engine stops reading a vector at a gap.
                _ => entries.push(element),
            }
        }
        let mut filing = CellFiling::default();
        for (key, number, cell) in self.cells {
            let tables = &mut self.section.tables;
            let index = *self.tables.entry(key).or_insert_with_key(|key| {
                tables.push(Table {
                    key: key.clone(),
                    key_span: cell.key_span,
                    columns: Vec::new(),
                    rows: BTreeMap::new(),
                });
                tables.len() - 1
            });
            filing.add(index, &mut tables[index], number, cell, report);
        }
        self.section
    }
}

/// What the tables of one section already hold. Tables are known by position.
#[derive(Default)]
struct CellFiling {
    indexed: HashSet<usize>,
    columns: HashSet<(usize, String)>,
    cells: BTreeMap<(usize, usize, String), Span>,
}

impl CellFiling {
    fn add(&mut self, index: usize, table: &mut Table, number: usize, cell: Entry, report: &mut Report) {
        if self.indexed.insert(index) {
            self.columns.extend(table.columns.iter().map(|(column, _)| (index, column.clone())));
            for (&number, row) in &table.rows {
                self.cells
                    .extend(row.entries.iter().map(|cell| ((index, number, cell.key.clone()), cell.value().span)));
            }
        }
        if self.columns.insert((index, cell.key.clone())) {
            table.columns.push((cell.key.clone(), cell.key_span));
        }
        let row = table.rows.entry(number).or_insert_with(|| Record::new(cell.key_span));
        row.is_damaged |= cell.values.iter().any(|value| value.data == Data::Invalid);
        match self.cells.entry((index, number, cell.key.clone())) {
            Slot::Occupied(first) => {
                report.push(repeated(&format!("{}{number}.{}", table.key, cell.key), cell.key_span, *first.get()));
            }
            Slot::Vacant(slot) => {
                slot.insert(cell.value().span);
                row.entries.push(cell);
            }
        }
    }
}

/// Puts a row's values under their columns. `None` stands for a column that is dropped.
fn cells(row: Row, columns: &[Option<(String, Span)>]) -> Record {
    let span = row.values[0].span.to(row.values[row.values.len() - 1].span);
    let mut values = row.values.into_iter();
    let mut entries: Vec<Entry> = Vec::with_capacity(columns.len().min(values.len()));
    for (column, value) in columns.iter().zip(values.by_ref()) {
        entries.extend(column.clone().map(|(key, key_span)| Entry { key, key_span, values: vec![value] }));
    }
    if let Some(last) = entries.last_mut() {
        last.values.extend(values);
    }
    Record { span, entries, is_damaged: row.is_damaged }
}

/// `reqs0.type` is table `reqs`, row 0, column `type`.
fn split_cell(key: &str) -> Option<(&str, usize, &str)> {
    let (row, column) = key.split_once('.')?;
    let table = row.trim_end_matches(|c: char| c.is_ascii_digit());
    Some((table, row[table.len()..].parse().ok()?, column))
}

/// `flags,2` is vector `flags`, position 2.
fn split_element(key: &str) -> Option<(&str, usize)> {
    let (vector, position) = key.split_once(',')?;
    Some((vector, position.parse().ok().filter(|&position| position > 0)?))
}

fn keeps_name(flavor: Flavor, name: &str, span: Span, lost: &str, report: &mut Report) -> bool {
    if let Some(problem) = Problem::long_name(name, span) {
        report.push(problem);
        return false;
    }
    let Some(problem) = odd_name(flavor, name, span, lost) else { return true };
    report.push(problem);
    flavor.odd_names == Handling::Refuse
}

fn odd_name(flavor: Flavor, name: &str, span: Span, lost: &str) -> Option<Problem> {
    if flavor.odd_names == Handling::Keep {
        return None;
    }
    let odd = name.chars().find(|&c| !is_plain(c))?;
    let odd = if odd == ' ' { "a space".to_owned() } else { format!("`{odd}`") };
    let problem = values::lookalike(name, span).unwrap_or_else(|| {
        Problem::error(span, format!("the name `{name}` holds {odd}"))
            .help("use only the letters A to Z, digits and `_`")
    });
    Some(if flavor.odd_names == Handling::Drop { dropped_text::from(problem, lost) } else { problem })
}

fn is_plain(c: char) -> bool {
    c.is_ascii_alphanumeric() || "_.,-[]".contains(c)
}

/// A section's name without quotes, and with `_` for the spaces between its words.
#[must_use]
pub fn mended_section_name(name: &str) -> String {
    let unquoted = name.replace(['"', '\''], "");
    unquoted.split_whitespace().map(|word| word.trim_matches('_')).collect::<Vec<_>>().join("_")
}

fn repeated(key: &str, span: Span, first: Span) -> Problem {
    Problem::error(span, format!("`{key}` is given twice"))
        .related(first, "first given here")
        .help("remove one; if these are two things, give their sections different names")
}
