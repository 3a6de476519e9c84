use crate::dialect::modern::version::Version;
use crate::syntax::{Data, Value};
use effects_core::diagnostic::{Lint, Problem};

pub static LINT: Lint = Lint {
    name: "not_a_boolean",
    summary: "a `present`, `survives`, `negated` or `quiet` that is not TRUE or FALSE",
    explanation: "These columns take TRUE or FALSE without quotes. 1 and 0 work only up to Freeciv 2.4. For anything \
                  else Freeciv keeps the column's default, so a requirement is not turned round.",
    bad: example_table!("3.2", r#""type", "name", "range", "present""#, r#""Gov", "Anarchy", "Player", "FALSE""#),
    good: example_table!("3.2", r#""type", "name", "range", "present""#, r#""Gov", "Anarchy", "Player", FALSE"#),
};

/// The yes or no in the column `key`.
pub(in crate::dialect::modern) fn read(
    value: &Value,
    key: &str,
    default: bool,
    version: Version,
) -> Result<bool, Box<Problem>> {
    let problem = Problem::error(value.span, format!("this `{key}` is not a yes or a no"));
    match value.data {
        Data::Bool(flag) => Ok(flag),
        Data::Integer(number @ (0 | 1)) if version.has_digits_as_booleans() => Ok(number == 1),
        Data::Integer(_) if !version.forgives_wrong_types() => Ok(true),
        _ if !version.forgives_wrong_types() => Err(Box::new(problem.help("write 1 or 0, without quotes"))),
        _ => {
            let note = format!("{version} takes it as {}", if default { "TRUE" } else { "FALSE" });
            let problem = problem.as_lint(&LINT).note(note).help("write TRUE or FALSE, without quotes");
            let meant = match &value.data {
                Data::Integer(number) => {
                    ["FALSE", "TRUE"].into_iter().zip(0..).find(|(_, digit)| digit == number).map(|it| it.0)
                }
                _ => ["FALSE", "TRUE"]
                    .into_iter()
                    .find(|word| value.text().is_some_and(|text| text.eq_ignore_ascii_case(word))),
            };
            Err(Box::new(if let Some(meant) = meant { problem.fix(value.span, meant) } else { problem }))
        }
    }
}
