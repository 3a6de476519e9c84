use crate::dialect::fields;
use crate::dialect::modern::version::Version;
use crate::syntax::{Data, Section};
use effects_core::diagnostic::{Lint, Problem, Report};

pub static LINT: Lint = Lint {
    name: "default_value",
    summary: "a rule whose `value` is missing or is not a whole number, and so counts as 1",
    explanation: "Freeciv gives a rule the value 1 unless it finds a whole number under `value`. A number in quotes or \
                  with decimals is not one.",
    bad: example_rule!("3.2", "value = \"2\""),
    good: example_rule!("3.2", "value = 2"),
};

/// A rule's value. `is_misspelt` says that a key which seems to stand for it was reported.
pub(in crate::dialect::modern) fn read(
    section: &Section,
    is_misspelt: bool,
    version: Version,
    report: &mut Report,
) -> i32 {
    let Some(value) = section.value("value") else {
        let is_explained =
            is_misspelt || section.is_damaged || section.entries.iter().any(|entry| entry.key == "value");
        if !is_explained {
            let problem = Problem::lint(&LINT, section.span, "this rule has no `value`");
            report.push(
                problem.note("Freeciv gives it the value 1").help("add `value = 1`, or the number that you mean"),
            );
        }
        return 1;
    };
    let help = match value.data {
        Data::Text(_) => "write the number without quotes",
        Data::Decimal(_) | Data::Bool(_) => "write a whole number",
        Data::Integer(_) | Data::Dropped | Data::Invalid => "",
    };
    if help.is_empty() || !version.forgives_wrong_types() {
        return fields::as_integer(value, "value", fields::ANY_I32, report).unwrap_or(1);
    }
    let problem = Problem::lint(&LINT, value.span, "this `value` is not a whole number");
    let problem = problem.note("Freeciv gives the rule the value 1").help(help);
    report.push(match value.text().and_then(|text| text.trim().parse::<i32>().ok()) {
        Some(number) => problem.fix(value.span, number.to_string()),
        None => problem,
    });
    1
}
