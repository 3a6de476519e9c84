//! The tables `reqs` and `any`.

use super::form::Form;
use super::subject::{Places, Subject, What};
use super::vocabulary::Vocabulary;
use crate::dialect::fields;
use effects_core::diagnostic::{Problem, Report};
use effects_core::model::{
    Denial, Expr, FactId, FormulaId, Input, Model, Piece, Reference, Requirement, Shape, ValueId, Wording,
};
use effects_core::source::Span;

pub(super) const TABLES: [&str; 2] = ["reqs", "any"];
pub(super) const COLUMNS: [&str; 5] = ["type", "name", "present", "of", "at_least"];

/// Rows of which one must hold: a row of `reqs`, or the whole of `any`.
pub(super) struct Clause {
    pub(super) rows: Vec<Row>,
    pub(super) span: Span,
}

pub(super) struct Row {
    test: Test,
    places: Places,
    pub(super) present: bool,
    /// What it asks for, for players: "Oak Shield".
    pub(super) label: String,
}

#[derive(Clone, Copy)]
enum Test {
    Has(FactId, ValueId),
    AtLeast(Input, i32),
    Named(FormulaId),
}

/// The clauses, which must all hold, and where the rows with a mistake are.
pub(super) fn clauses(
    form: Form<'_>,
    vocabulary: &mut Vocabulary,
    model: &Model,
    report: &mut Report,
) -> (Vec<Clause>, Vec<Span>) {
    let mut broken = Vec::new();
    let mut read = |table| {
        let mut sound = Vec::new();
        for form in form.rows(table, &COLUMNS, report) {
            match row(form, vocabulary, model, report) {
                Some(row) => sound.push((row, form.span())),
                None => broken.push(form.span()),
            }
        }
        sound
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
    (clauses, broken)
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
            form.require("at_least", 10.clamp(*thresholds.start(), *thresholds.end()), report);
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
    Some(Row { test, places: Places::new(head, first, name), present, label })
}

impl Clause {
    /// `condition`, with its words.
    pub(super) fn worded(&self, condition: Expr, model: &Model) -> Requirement {
        let denial = if let [only] = &self.rows[..] { only.denial(model) } else { None };
        Requirement { denial, ..Requirement::new(condition, self.wording(model), self.span) }
    }

    /// A clause that is true when one of the rows holds.
    fn wording(&self, model: &Model) -> Wording {
        let mut wording = Wording::default();
        for row in &self.rows {
            if !wording.pieces.is_empty() {
                wording.push(", or ");
            }
            wording.pieces.extend(row.pieces(row.present, model));
        }
        wording
    }
}

impl Row {
    /// That it is known to hold, or with `holds` false to fail. Neither is so while its fact is absent.
    pub(super) fn condition(
        &self,
        holds: bool,
        model: &Model,
        opposite: &mut impl FnMut(FormulaId) -> FormulaId,
    ) -> Expr {
        let passes = self.present == holds;
        let placed = |test: Expr| test.named_at(self.places.item, self.places.value);
        let (test, input) = match self.test {
            Test::Has(fact, value) => (Expr::has(model, fact, [value]), Input::Fact(fact)),
            Test::AtLeast(input, least) => (Expr::at_least(model, input, least.into()), input),
            Test::Named(named) => return placed(Expr::named(if passes { named } else { opposite(named) })),
        };
        if passes { placed(test) } else { Expr::all([Expr::known(model, input), !placed(test)]) }
    }

    /// Only for a negated row about a value, whose words end with that value.
    fn denial(&self, model: &Model) -> Option<Box<Denial>> {
        if self.present || !matches!(self.test, Test::Has(..) | Test::AtLeast(Input::Entry(..), 1)) {
            return None;
        }
        let [mut lead, mut opposite_lead] = [false, true].map(|present| Wording::from(self.pieces(present, model)));
        let Piece::Mention(named) = lead.pieces.pop()? else { return None };
        opposite_lead.pieces.pop();
        Some(Box::new(Denial { lead, opposite_lead, named, ending: Wording::default() }))
    }

    fn pieces(&self, present: bool, model: &Model) -> Vec<Piece> {
        let pick = |yes: &'static str, no| Piece::from(if present { yes } else { no });
        let item = |of| Piece::label(of, self.places.item);
        let fact_name = |fact| item(Reference::Fact(fact));
        let value_name = |fact, value| {
            let mention = |kind| Piece::label(Reference::Value(kind, value), self.places.value);
            model.shape(fact).kind().map_or("".into(), mention)
        };
        let reaches = |of, least: i32| vec![item(of), pick(" is at least ", " is below "), Piece::Number(least.into())];
        match self.test {
            Test::Has(fact, value) if matches!(model.shape(fact), Shape::One(_)) => {
                vec![fact_name(fact), pick(" is ", " is not "), value_name(fact, value)]
            }
            Test::Has(fact, value) | Test::AtLeast(Input::Entry(fact, value), 1) => {
                vec![fact_name(fact), pick(" has ", " has no "), value_name(fact, value)]
            }
            Test::AtLeast(Input::Entry(fact, value), least) => {
                let verb = pick(" has at least ", " has fewer than ");
                vec![fact_name(fact), verb, Piece::Number(least.into()), " of ".into(), value_name(fact, value)]
            }
            Test::AtLeast(Input::Fact(fact), _) if model.shape(fact) == Shape::Flag => {
                vec![fact_name(fact), pick(" is on", " is off")]
            }
            Test::AtLeast(Input::Fact(fact), least) => reaches(Reference::Fact(fact), least),
            Test::AtLeast(Input::Effect(effect), least) => reaches(Reference::Effect(effect), least),
            Test::Named(named) => vec![item(Reference::Formula(named)), pick(" holds", " does not hold")],
        }
    }
}
