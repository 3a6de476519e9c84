//! The tables `reqs` and `any`.

use super::form::Form;
use super::subject::{Subject, What};
use super::vocabulary::Vocabulary;
use crate::dialect::fields;
use effects_core::diagnostic::{Problem, Report};
use effects_core::model::{Condition, ConditionId, FactId, Input, Model, Shape, ValueId};
use effects_core::source::Span;

pub(super) const TABLES: [&str; 2] = ["reqs", "any"];
pub(super) const COLUMNS: [&str; 5] = ["type", "name", "present", "of", "at_least"];

/// Rows of which one must hold: a row of `reqs`, or the whole of `any`.
pub(super) struct Clause {
    pub(super) rows: Vec<Row>,
    pub(super) span: Span,
}

pub(super) struct Row {
    pub(super) test: Test,
    pub(super) present: bool,
    /// What it asks for, for players: "Oak Shield".
    pub(super) label: String,
}

#[derive(Clone, Copy)]
pub(super) enum Test {
    Has(FactId, ValueId),
    AtLeast(Input, i32),
    Named(ConditionId),
}

/// All must hold.
pub(super) fn clauses(form: Form<'_>, vocabulary: &mut Vocabulary, model: &Model, report: &mut Report) -> Vec<Clause> {
    let mut read = |table| {
        let rows = form.rows(table, &COLUMNS, report).into_iter();
        rows.filter_map(|row| Some((self::row(row, vocabulary, model, report)?, row.span()))).collect::<Vec<_>>()
    };
    let mut clauses: Vec<_> = read("reqs").into_iter().map(|(row, span)| Clause { rows: vec![row], span }).collect();
    let rows: Vec<_> = read("any").into_iter().map(|(row, _)| row).collect();
    match form.table("any") {
        Some(table) if table.rows.is_empty() => report.push(
            Problem::error(table.key_span, "this `any` has no rows, so it can never hold")
                .help("add a row, or remove it"),
        ),
        Some(table) if !rows.is_empty() => clauses.push(Clause { rows, span: table.key_span }),
        _ => {}
    }
    clauses
}

fn row(form: Form<'_>, vocabulary: &mut Vocabulary, model: &Model, report: &mut Report) -> Option<Row> {
    if form.is_damaged {
        return None;
    }
    let first = form.required_text("type", "Race", report)?;
    let name = form.entry("name").map(crate::syntax::Entry::value);
    let next = name.and_then(|name| Some(fields::Text { text: name.text()?, span: name.span }));
    let head = vocabulary.head(first, next, model, report)?;
    let name = match name {
        _ if head.takes_name() => Some(form.required_text("name", "Its Name", report)?),
        Some(name) => {
            let problem = Problem::error(name.span, format!("`{}` takes no `name`", first.text));
            report.push(
                problem
                    .help("write \"\" here; a number to reach goes under `at_least`, and a yes or no under `present`"),
            );
            return None;
        }
        None => None,
    };
    let role = if form.entry("of").is_some() { Some(form.text("of", report)?) } else { None };
    let present = form.flag("present", report).unwrap_or(true);
    let Subject { what, mut label } = vocabulary.subject(head, name, role, model, report)?;
    let test = match (what, form.entry("at_least")) {
        (What::Number(input @ Input::Entry(..), _), None) => Test::AtLeast(input, 1),
        (What::Number(input, thresholds), _) => {
            form.require("at_least", &10.clamp(*thresholds.start(), *thresholds.end()).to_string(), report);
            let least = fields::as_integer(form.value("at_least", report)?, "at_least", thresholds, report)?;
            label = if matches!(input, Input::Entry(..)) {
                format!("{least} of {label}")
            } else {
                format!("{label} {least}")
            };
            Test::AtLeast(input, least)
        }
        (_, Some(entry)) => {
            let problem = Problem::error(entry.value().span, format!("`{}` has no number to compare", first.text));
            report.push(problem.help("write \"\" here, or use `at_least` with a count, a number or an effect"));
            return None;
        }
        (What::Value(fact, value), None) => Test::Has(fact, value),
        (What::Flag(fact), None) => Test::AtLeast(Input::Fact(fact), 1),
        (What::Condition(named), None) => Test::Named(named),
    };
    Some(Row { test, present, label })
}

impl Test {
    /// That it is known to pass, or with `passes` false to fail. Neither holds while its fact is absent.
    pub(super) fn condition(self, passes: bool, opposite: &mut impl FnMut(ConditionId) -> ConditionId) -> Condition {
        let (test, input) = match self {
            Self::Has(fact, value) => (Condition::has(fact, [value]), Input::Fact(fact)),
            Self::AtLeast(input, least) => (Condition::at_least(input, least.into()), input),
            Self::Named(named) => return Condition::Named(if passes { named } else { opposite(named) }),
        };
        if passes { test } else { Condition::all([Condition::known(input), !test]) }
    }
}

impl Row {
    /// A clause that is true when the row holds.
    pub(super) fn wording(&self, model: &Model) -> String {
        let pick = |yes, no| if self.present { yes } else { no };
        let fact_name = |fact: FactId| &model[fact].name.label;
        let value_name =
            |fact: FactId, value: ValueId| model[fact].shape.kind().map_or("", |kind| &model[kind][value].label);
        match self.test {
            Test::Has(fact, value) if matches!(model[fact].shape, Shape::One(_)) => {
                format!("{} {} {}", fact_name(fact), pick("is", "is not"), value_name(fact, value))
            }
            Test::Has(fact, value) | Test::AtLeast(Input::Entry(fact, value), 1) => {
                format!("{} {} {}", fact_name(fact), pick("has", "has no"), value_name(fact, value))
            }
            Test::AtLeast(Input::Entry(fact, value), least) => {
                format!(
                    "{} has {} {least} of {}",
                    fact_name(fact),
                    pick("at least", "fewer than"),
                    value_name(fact, value)
                )
            }
            Test::AtLeast(Input::Fact(fact), _) if model[fact].shape == Shape::Flag => {
                format!("{} is {}", fact_name(fact), pick("on", "off"))
            }
            Test::AtLeast(Input::Fact(fact), least) => {
                format!("{} is {} {least}", fact_name(fact), pick("at least", "below"))
            }
            Test::AtLeast(Input::Effect(effect), least) => {
                format!("{} is {} {least}", model[effect].name.label, pick("at least", "below"))
            }
            Test::Named(_) => format!("{} {}", self.label, pick("holds", "does not hold")),
        }
    }
}
