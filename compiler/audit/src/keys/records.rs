//! Which keys a section has, and which columns a table has.

use effects_core::diagnostic::{Problem, closest};
use effects_core::source::Span;
use effects_freeciv::dialect::lints::{misspelt_key, unread_data};
use effects_freeciv::syntax::{Data, Record, Section, Table};

use super::checker::Checker;
use crate::files::File;
use crate::porting::{key_history, key_with_history};
use crate::schema::{Key, Layout, Need, Shape};

impl Checker<'_> {
    pub(super) fn check_section(&mut self, section: &Section, layout: &Layout) {
        let mut unknown = Vec::new();
        for entry in &section.entries {
            match layout.key(&entry.key) {
                Some(Key { shape: Shape::Requirements | Shape::Table(_), .. }) => {
                    self.warn_of(misspelt_key::wrong_shape(section, &entry.key, entry.key_span, false));
                }
                Some(key) => self.check_entry(entry, key),
                None => unknown.push((entry.key.as_str(), entry.key_span)),
            }
        }
        for table in &section.tables {
            match layout.key(&table.key).map(|key| key.shape) {
                Some(Shape::Requirements) => {}
                Some(Shape::Table(columns)) => self.check_table(table, columns),
                Some(_) => self.warn_of(misspelt_key::wrong_shape(section, &table.key, table.key_span, true)),
                // The lowering knows the effects of a building as 2.0 wrote them.
                None if table.key == "effect" && layout.file == File::Buildings => {}
                None => unknown.push((table.key.as_str(), table.key_span)),
            }
        }
        let required = layout.keys.iter().filter(|(_, key)| key.need == Need::Required);
        for (name, _) in required.filter(|(name, _)| lacks(section, name)) {
            let is_meant =
                |typed| closest(typed, [name.as_str()]).and_then(|_| nearest_lacking(typed, section, layout));
            let is_slip = |typed| key_history(typed, layout, self.ruleset.version).is_none();
            let near = unknown.iter().position(|&(typed, _)| is_meant(typed) == Some(name) && is_slip(typed));
            match near.map(|position| unknown.remove(position)) {
                Some((typed, span)) if name != "name" => {
                    let problem = Problem::error(span, format!("`{name}` is missing, and nothing reads `{typed}`"));
                    self.findings.refuse(meaning(problem, typed, span, name));
                }
                // The lowering may miss a name too, and then these are its very words.
                Some((_, span)) => self.findings.refuse(missing(section, name).related(span, "this is close")),
                None => self.findings.refuse_absence(missing(section, name)),
            }
        }
        for (typed, span) in unknown {
            self.findings.warn(self.unknown_key(typed, span, section, layout));
        }
    }

    fn unknown_key(&self, typed: &str, span: Span, section: &Section, layout: &Layout) -> Problem {
        let message = format!("{} does not read the key `{typed}`", self.ruleset.version);
        let problem = Problem::lint(&misspelt_key::LINT, span, message);
        if self.findings.is_full() {
            return problem;
        }
        if let Some(history) = key_history(typed, layout, self.ruleset.version) {
            return key_with_history(problem, typed, section, &history);
        }
        match nearest_lacking(typed, section, layout) {
            Some(near) => meaning(problem, typed, span, near),
            None => problem.help("remove it, or correct its name"),
        }
    }

    fn check_table(&mut self, table: &Table, columns: &[Key]) {
        let column = |name: &str| columns.iter().find(|column| column.pattern == name);
        for (name, span) in table.columns.iter().filter(|(name, _)| column(name).is_none()) {
            let known: Vec<_> = columns.iter().map(|column| column.pattern).collect();
            self.findings.warn(misspelt_key::column(name, *span, &known));
        }
        let lead = &columns[0];
        for row in table.leading_rows().filter(|row| !row.is_damaged) {
            if !row.value(lead.pattern).is_some_and(|value| lead.shape.fits(&value.data)) {
                return self.findings.warn(unread_data::later_rows(row, lead.pattern));
            }
            for cell in &row.entries {
                if let Some(column) = column(&cell.key) {
                    self.check_entry(cell, column);
                }
            }
            for column in columns.iter().filter(|column| column.need == Need::Required && lacks(row, column.pattern)) {
                self.findings.refuse_absence(missing(row, column.pattern));
            }
        }
    }

    fn warn_of(&mut self, problem: Option<Problem>) {
        if let Some(problem) = problem {
            self.findings.warn(problem);
        }
    }
}

fn lacks(record: &Record, key: &str) -> bool {
    !record.is_damaged && record.entry(key).is_none()
}

fn missing(record: &Record, key: &str) -> Problem {
    let dropped = record.entries.iter().find(|entry| entry.key == key && entry.value().data == Data::Dropped);
    let problem = Problem::error(record.span, format!("`{key}` is missing"));
    match dropped {
        Some(entry) => problem.related(entry.value().span, "this value is dropped").help("correct the value"),
        None => problem.help(format!("give it a `{key}`")),
    }
}

fn nearest_lacking<'a>(typed: &str, section: &Section, layout: &'a Layout) -> Option<&'a str> {
    let known = layout.keys.iter().map(|(name, _)| name.as_str());
    closest(typed, known).filter(|near| section.entry(near).is_none() && section.table(near).is_none())
}

/// Suggests the key `near`, with a fix if `typed` can have meant nothing else.
fn meaning(problem: Problem, typed: &str, span: Span, near: &str) -> Problem {
    let problem = problem.did_you_mean(near);
    // A digit may be all that tells two keys apart.
    let has_digit = |name: &str| name.contains(|c: char| c.is_ascii_digit() || c == '#');
    let is_certain = misspelt_key::is_slip(typed, near) && !has_digit(typed) && !has_digit(near);
    if is_certain && span.range().len() == typed.len() { problem.fix(span, near) } else { problem }
}
