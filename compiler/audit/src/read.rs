//! Values as the engine sees them: one of the wrong type is as good as none.

use effects_core::source::Span;
use effects_freeciv::syntax::{Data, Record, Section, Table, Value};

#[derive(Clone, Copy, Debug)]
pub struct Text<'a> {
    pub text: &'a str,
    pub span: Span,
}

#[derive(Clone, Copy, Debug)]
pub struct Number {
    pub number: i64,
    pub span: Span,
}

impl<'a> Text<'a> {
    pub fn of(value: &'a Value) -> Option<Self> {
        Some(Self { text: value.text()?, span: value.span })
    }

    /// Whether, as a C format, it takes one text and nothing else.
    pub fn has_one_slot(self) -> bool {
        const CONVERSIONS: &str = "*diouxXeEfFgGaAcspn";
        let mut slots = self.text.split('%').skip(1).map(|rest| rest.chars().find(|&c| CONVERSIONS.contains(c)));
        (slots.next(), slots.next()) == (Some(Some('s')), None)
    }

    /// Whether it is `word`, in any case.
    pub fn is(self, word: &str) -> bool {
        self.text.eq_ignore_ascii_case(word)
    }
}

pub fn text<'a>(record: &'a Record, key: &str) -> Option<Text<'a>> {
    Text::of(record.value(key)?)
}

pub fn number(record: &Record, key: &str) -> Option<Number> {
    let Value { span, data: Data::Integer(number) } = *record.value(key)? else { return None };
    Some(Number { number, span })
}

pub fn number_or(record: &Record, key: &str, fallback: i64) -> i64 {
    number(record, key).map_or(fallback, |found| found.number)
}

pub fn boolean(record: &Record, key: &str) -> Option<bool> {
    let Data::Bool(boolean) = record.value(key)?.data else { return None };
    Some(boolean)
}

/// A list of texts. One value of another type loses the whole list.
pub fn texts<'a>(record: &'a Record, key: &str) -> impl Iterator<Item = Text<'a>> + Clone + use<'a> {
    list(record, key, |data| matches!(data, Data::Text(_))).iter().filter_map(Text::of)
}

/// How many values a list of numbers has.
pub fn count_numbers(record: &Record, key: &str) -> usize {
    list(record, key, |data| matches!(data, Data::Integer(_))).len()
}

/// The values up to the first that was dropped, where the engine's list ends.
pub fn before_gap(values: &[Value]) -> &[Value] {
    &values[..values.iter().position(|value| value.data == Data::Dropped).unwrap_or(values.len())]
}

/// The rows of a table, up to the first without a text in the column `lead`. Each comes with that text.
pub fn rows<'a>(
    section: &'a Section,
    key: &str,
    lead: &'a str,
) -> impl Iterator<Item = (Text<'a>, &'a Record)> + use<'a> {
    let rows = section.table(key).into_iter().flat_map(Table::leading_rows);
    rows.map_while(move |row| Some((text(row, lead)?, row)))
}

/// Whether a mistake of syntax was reported in the section, so that what it seems to lack is no further news.
pub fn is_damaged(section: &Section) -> bool {
    section.is_damaged || section.tables.iter().any(|table| table.rows.values().any(|row| row.is_damaged))
}

fn list<'a>(record: &'a Record, key: &str, fits: fn(&Data) -> bool) -> &'a [Value] {
    let values = record.entry(key).map_or(&[][..], |entry| before_gap(&entry.values));
    if values.iter().all(|value| fits(&value.data)) { values } else { &[] }
}
