//! A table as text, CSV or JSON.

use effects_compiler::text::printable;
use serde_json::{Map, Value, json};
use textwrap::core::display_width;

use super::axis::Label;
use super::sheet::{Amount, Cell, Sheet};
use crate::json;
use crate::output::{FAINT, HEADING, Output, PLAIN, complain_of};

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum Format {
    Text,
    /// For a spreadsheet
    Csv,
    /// One JSON object, on one line
    Json,
}

impl Format {
    pub fn write(self, sheet: &Sheet, output: &mut Output) -> anyhow::Result<()> {
        match self {
            Self::Text => text(sheet, output),
            Self::Csv => {
                output.verbatim(&csv(sheet)?);
                notes(sheet).for_each(|note| complain_of(&printable(&note)));
            }
            Self::Json => json::print(object(sheet), output),
        }
        Ok(())
    }
}

/// The header and the rows. Of several axes, the last gives the columns.
fn grid(sheet: &Sheet) -> Vec<Vec<Label>> {
    let (down, across) = sheet.axes.split_at(keys(sheet));
    let columns: Vec<_> = match across {
        [across] => across.points.iter().map(|point| point.label.clone()).collect(),
        _ => vec![Label::Text(sheet.effect.clone())],
    };
    let row = |cells: &[Cell]| {
        let keys = down.iter().zip(&cells[0].at).map(|(axis, &point)| axis.points[point].label.clone());
        let amounts = cells.iter().map(|cell| match &cell.amount {
            Amount::Nothing => Label::Text("none".to_owned()),
            Amount::One(amount) => amount.clone(),
            Amount::Between(least, greatest) => Label::Text(format!("{least} to {greatest}")),
        });
        keys.chain(amounts).collect()
    };
    let rows = sheet.cells.chunks(columns.len()).map(row);
    [down.iter().map(|axis| Label::Text(axis.name.clone())).chain(columns).collect()].into_iter().chain(rows).collect()
}

/// How many columns say which row it is.
fn keys(sheet: &Sheet) -> usize {
    (sheet.axes.len() - 1).max(1)
}

fn text(sheet: &Sheet, output: &mut Output) {
    let shown = |row: Vec<Label>| row.iter().map(|label| printable(&label.to_string())).collect();
    let rows: Vec<Vec<_>> = grid(sheet).into_iter().map(shown).collect();
    let width = |column: usize| rows.iter().map(|row| display_width(&row[column])).max().unwrap_or(0);
    let widths: Vec<_> = (0..rows[0].len()).map(width).collect();
    if let [_, .., across] = &sheet.axes[..] {
        output.line(HEADING, format!("{}, with a column for each {}", sheet.effect, across.name));
    }
    for (number, row) in rows.iter().enumerate() {
        let padded = row.iter().zip(&widths).enumerate().map(|(column, (text, width))| {
            let padding = " ".repeat(width - display_width(text));
            if column < keys(sheet) { format!("{text}{padding}") } else { format!("{padding}{text}") }
        });
        output.line(if number == 0 { HEADING } else { PLAIN }, padded.collect::<Vec<_>>().join("  "));
    }
    for note in notes(sheet) {
        output.gap();
        output.line(FAINT, note);
    }
}

fn notes(sheet: &Sheet) -> impl Iterator<Item = String> {
    let notes = [("also reads, and was not given", &sheet.not_given), ("does not read", &sheet.not_read)];
    let notes = notes.into_iter().filter(|(_, names)| !names.is_empty());
    notes.map(|(note, names)| format!("{} {note}: {}.", sheet.effect, names.join(", ")))
}

fn csv(sheet: &Sheet) -> anyhow::Result<String> {
    let mut writer = csv::Writer::from_writer(Vec::new());
    for row in grid(sheet) {
        writer.write_record(row.iter().map(|label| match label {
            Label::Text(text) => inert(text),
            Label::Number(_) | Label::Flag(_) => label.to_string(),
        }))?;
    }
    Ok(String::from_utf8(writer.into_inner()?)?)
}

/// Text that no spreadsheet takes for a formula: a `'` goes before a sign that could start one. Where `;` is the
/// separator, a cell may start after any `;` too.
fn inert(text: &str) -> String {
    let starts_formula = |part: &str| {
        let start = part.trim_start_matches(|character: char| character.is_whitespace() || character == '"');
        start.starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠'])
    };
    let part = |part| if starts_formula(part) { format!("'{part}") } else { part.to_owned() };
    printable(text).split(';').map(part).collect::<Vec<_>>().join(";")
}

fn object(sheet: &Sheet) -> Value {
    let value = |label: &Label| match label {
        Label::Number(_) => json::number(label),
        Label::Flag(flag) => json!(flag),
        Label::Text(text) => json!(text),
    };
    let cell = |cell: &Cell| {
        let points = sheet.axes.iter().zip(&cell.at);
        let at: Map<_, _> =
            points.map(|(axis, &point)| (axis.name.clone(), value(&axis.points[point].label))).collect();
        match &cell.amount {
            Amount::Nothing => json!({ "at": at, "amount": null }),
            Amount::One(amount) => json!({ "at": at, "amount": value(amount) }),
            Amount::Between(least, greatest) => {
                json!({ "at": at, "amount": null, "least": least, "greatest": greatest })
            }
        }
    };
    json!({
        "effect": sheet.effect,
        "by": sheet.axes.iter().map(|axis| &axis.name).collect::<Vec<_>>(),
        "cells": sheet.cells.iter().map(cell).collect::<Vec<_>>(),
        "not_given": sheet.not_given,
        "not_read": sheet.not_read,
    })
}
