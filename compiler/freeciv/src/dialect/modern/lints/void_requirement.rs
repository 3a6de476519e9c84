use crate::dialect::fields::Text;
use crate::dialect::modern::version::Version;
use effects_core::diagnostic::{Lint, Problem};

pub static LINT: Lint = Lint {
    name: "void_requirement",
    summary: "a requirement that Freeciv loads but cannot test as it is written",
    explanation: "Each type of requirement works only at some ranges, and `survives` at fewer still. Up to 2.3 Freeciv \
                  takes a requirement with a wrong range as always true. Later versions refuse most of them, but load \
                  a few that then never hold.",
    bad: example_table!("3.2", r#""type", "name", "range""#, r#""Building", "Temple", "Adjacent""#),
    good: example_table!("3.2", r#""type", "name", "range""#, r#""Building", "Temple", "City""#),
};

/// What later versions refuse.
pub(in crate::dialect::modern) fn always_true(problem: Problem, version: Version) -> Problem {
    problem.as_lint(&LINT).note(format!("{version} takes this requirement as always true"))
}

pub(in crate::dialect::modern) fn never_found(problem: Problem) -> Problem {
    problem.as_lint(&LINT).note("Freeciv loads the requirement, and never finds the building")
}

pub(in crate::dialect::modern) fn survives(problem: Problem, never_holds: bool) -> Problem {
    problem.as_lint(&LINT).note(if never_holds { "Freeciv never finds the building" } else { "Freeciv ignores it" })
}

pub(in crate::dialect::modern) fn untestable(type_name: &str, range: Text<'_>) -> Problem {
    Problem::lint(&LINT, range.span, format!("{type_name} cannot be tested at the range {}", range.text))
        .note("Freeciv loads the requirement, and never finds it met")
        .help("use another range")
}

pub(in crate::dialect::modern) fn not_a_number(name: Text<'_>, read: i32) -> Problem {
    Problem::lint(&LINT, name.span, format!("`{}` is not a whole number", name.text))
        .note(format!("Freeciv reads it as {read}"))
        .help("write only digits")
}
