use crate::dialect::modern::negation::Negation;
use crate::dialect::modern::version::Version;
use crate::syntax::{Section, Table};
use effects_core::diagnostic::{Lint, Problem};

pub static LINT: Lint = Lint {
    name: "ignored_negation",
    summary: "`nreqs`, `negated` or `present` in a version that does not read it",
    explanation: "Freeciv has changed how a requirement is turned round. `nreqs` works up to 2.6, the column \"negated\" \
                  up to 2.5, and the column \"present\" from 2.6. Other versions pass over them without a word, so the \
                  rule asks for the opposite, or for nothing.",
    bad: example_table!("3.2", r#""type", "name", "range", "negated""#, r#""Gov", "Anarchy", "Player", TRUE"#),
    good: example_table!("3.2", r#""type", "name", "range", "present""#, r#""Gov", "Anarchy", "Player", FALSE"#),
};

pub(in crate::dialect::modern) fn nreqs(section: &Section, version: Version) -> Option<Problem> {
    let problem = Problem::lint(&LINT, section.table("nreqs")?.key_span, format!("{version} does not read `nreqs`"));
    let problem = problem.note("the rule counts whether or not these rows hold");
    Some(problem.help("move the rows to `reqs`, with FALSE in a column \"present\""))
}

/// `None` if `column` is not another version's way to turn a row round.
pub(in crate::dialect::modern) fn check_column(table: &Table, column: &str, version: Version) -> Option<Problem> {
    let foreign = [Negation::PRESENT, Negation::NEGATED].into_iter().find(|negation| negation.column == column)?;
    let span = table.columns.iter().find(|(name, _)| name == column)?.1;
    let problem = Problem::lint(&LINT, span, format!("{version} does not read the column `{column}`"))
        .help(format!("call the column \"{}\", and swap TRUE and FALSE in it", version.negation().column));
    Some(match table.rows.values().find(|row| foreign.turns(row)) {
        Some(row) => problem.related(row.span, "so this row asks for the opposite of what it says"),
        None => problem.note("no row sets it to turn a requirement round yet"),
    })
}
