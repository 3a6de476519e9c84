//! `--format json`, for the commands that report on a sound ruleset.

use std::fmt::Debug;

use effects_compiler::model::{Model, Name, Rule};
use effects_compiler::source::{Sources, Span};
use effects_compiler::text::printable;
use serde_json::{Number, Value, json};

use crate::output::Output;
use crate::wording;

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    /// For people
    Text,
    /// One JSON object, on one line
    Json,
}

/// Adds `value` as one line. Whatever its strings hold, they stay text on a terminal.
pub fn print(mut value: Value, output: &mut Output) {
    make_printable(&mut value);
    output.verbatim(&format!("{value}\n"));
}

fn make_printable(value: &mut Value) {
    match value {
        Value::String(text) => *text = printable(text),
        Value::Array(items) => items.iter_mut().for_each(make_printable),
        Value::Object(members) => members.values_mut().for_each(make_printable),
        Value::Null | Value::Bool(_) | Value::Number(_) => {}
    }
}

/// `object` with the keys `file`, `line` and `column`, which are `null` without a span.
pub fn placed(mut object: Value, sources: &Sources, span: Option<Span>) -> Value {
    let position = span.map(|span| sources[span.file].line_and_column(span));
    object["file"] = span.map(|span| &*sources[span.file].shown).into();
    object["line"] = position.map(|(line, _)| line).into();
    object["column"] = position.map(|(_, column)| column).into();
    object
}

/// A rule of a section file, or a line of a `.rules` file.
pub fn rule(model: &Model, sources: &Sources, rule: &Rule) -> Value {
    let text = wording::rule_or_line(model, rule);
    let object = json!({ "effect": model[rule.effect].name.rule_name, "name": rule.section, "text": text });
    placed(object, sources, Some(rule.span))
}

/// One of our exact numbers, which all show as plain decimals.
pub fn number(number: &impl ToString) -> Value {
    number.to_string().parse::<Number>().ok().into()
}

/// The paragraphs of a name's help.
pub fn help(help: &str) -> Value {
    wording::paragraphs(help).map(|paragraph| paragraph.replace('\n', " ")).collect()
}

/// A variant's name in snake case. Those of the runtime's enums are API, and so are stable.
pub fn word(variant: impl Debug) -> String {
    Name::new(format!("{variant:?}"), None).snake_case()
}
