//! Reads entries as the types that a dialect expects, and reports those of another type.

use std::ops::RangeInclusive;

use crate::syntax::{Data, Record, Table, Value};
use effects_core::diagnostic::{Problem, Report, closest};
use effects_core::source::Span;

pub const ANY_I32: RangeInclusive<i32> = i32::MIN..=i32::MAX;

/// A string of the ruleset, and where it is.
#[derive(Clone, Copy, Debug)]
pub struct Text<'a> {
    pub text: &'a str,
    pub span: Span,
}

/// The string under `key`, if there is one.
pub fn text<'a>(record: &'a Record, key: &str, report: &mut Report) -> Option<Text<'a>> {
    as_text(record.value(key)?, key, report)
}

/// The string under `key`. `example` is a value to show if it is missing.
pub fn required_text<'a>(record: &'a Record, key: &str, example: &str, report: &mut Report) -> Option<Text<'a>> {
    if record.entry(key).is_none() {
        report.extend(missing(record, key, &format!("\"{example}\"")));
    }
    text(record, key, report)
}

/// The whole number under `key`. `example` is a value to show if it is missing.
pub fn required_integer(record: &Record, key: &str, example: i32, report: &mut Report) -> Option<i32> {
    if record.entry(key).is_none() {
        report.extend(missing(record, key, &example.to_string()));
    }
    integer(record, key, ANY_I32, report)
}

fn missing(record: &Record, key: &str, example: &str) -> Option<Problem> {
    if record.is_damaged {
        return None;
    }
    let keys = record.entries.iter().map(|entry| &*entry.key);
    let problem = Problem::error(record.span, format!("`{key}` is missing"));
    Some(match closest(key, keys).and_then(|near| record.entry(near)) {
        Some(near) => with_slip(problem.related(near.key_span, "this is close"), &near.key, near.key_span, key),
        None => problem.help(format!("give it a `{key}`, such as {example}")),
    })
}

/// `problem` is that the header lacks `wanted`. This moves it to the column that seems to stand for that, if one does.
pub fn at_misspelt_column(problem: Problem, table: &Table, wanted: &str) -> Problem {
    let near = closest(wanted, table.columns.iter().map(|(column, _)| &**column));
    match table.columns.iter().find(|(column, _)| Some(&**column) == near) {
        Some((column, span)) => with_slip(Problem { span: Some(*span), ..problem }, column, *span, wanted),
        None => problem,
    }
}

fn with_slip(problem: Problem, slip: &str, span: Span, meant: &str) -> Problem {
    problem.help(format!("did you mean `{meant}` for `{slip}`?")).guess(span, meant)
}

/// `value` as a string. `key` is for the message.
pub fn as_text<'a>(value: &'a Value, key: &str, report: &mut Report) -> Option<Text<'a>> {
    let text = value.text().map(|text| Text { text, span: value.span });
    if text.is_none() {
        wrong_type(value, format!("`{key}` must be text"), "put it in double quotes", report);
    }
    text
}

/// The whole number under `key`, if there is one within `range`.
pub fn integer(record: &Record, key: &str, range: RangeInclusive<i32>, report: &mut Report) -> Option<i32> {
    as_integer(record.value(key)?, key, range, report)
}

/// `value` as a whole number within `range`. `key` is for the message.
pub fn as_integer(value: &Value, key: &str, range: RangeInclusive<i32>, report: &mut Report) -> Option<i32> {
    let Data::Integer(number) = value.data else {
        wrong_type(value, format!("`{key}` must be a whole number"), "write it without quotes or decimals", report);
        return None;
    };
    let fitting = i32::try_from(number).ok().filter(|number| range.contains(number));
    if fitting.is_none() {
        let problem = Problem::error(value.span, format!("this `{key}` is out of range"));
        report.push(problem.help(format!("use a number from {} to {}", range.start(), range.end())));
    }
    fitting
}

/// The yes or no under `key`, written as `TRUE`, `FALSE`, 1 or 0.
pub fn flag(record: &Record, key: &str, report: &mut Report) -> Option<bool> {
    let value = record.value(key)?;
    match value.data {
        Data::Bool(flag) => Some(flag),
        Data::Integer(number @ (0 | 1)) => Some(number == 1),
        _ => {
            wrong_type(
                value,
                format!("`{key}` must be a yes or a no"),
                "write 1 or `TRUE`, or 0 or `FALSE`, without quotes",
                report,
            );
            None
        }
    }
}

fn wrong_type(value: &Value, message: String, help: &str, report: &mut Report) {
    if !matches!(value.data, Data::Invalid | Data::Dropped) {
        report.push(Problem::error(value.span, message).help(help));
    }
}

/// The entry of `choices` that `typed` names, ignoring case. `what` is for the message: "range".
pub fn choice<T: Copy>(typed: Text<'_>, what: &str, choices: &[(&str, T)], report: &mut Report) -> Option<T> {
    let found = choices.iter().find(|(name, _)| name.eq_ignore_ascii_case(typed.text));
    if found.is_none() {
        report.push(Problem::unknown(what, typed.text, typed.span, choices.iter().map(|&(name, _)| name)));
    }
    found.map(|&(_, choice)| choice)
}
