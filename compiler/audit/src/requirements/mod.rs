//! Every table of requirements, in every file. They are read and linted as those of the effects are.

pub(crate) mod actions;
mod effect_rows;
mod lints;
pub(crate) mod places;
mod tables;

pub(crate) use effect_rows::EffectRows;
pub use tables::{RequirementTable, RequirementTables};

use effects_freeciv::dialect::modern::Cast;
use effects_freeciv::dialect::modern::lints::unused_flaw;

use crate::findings::Findings;
use crate::ruleset::Ruleset;

/// Gives what it has read, for the checks of sense.
pub(crate) fn check<'a>(
    ruleset: &Ruleset<'a>,
    findings: &mut Findings,
) -> (RequirementTables<'a>, Vec<EffectRows<'a>>) {
    let mut reader = tables::reader(ruleset);
    let effects = effect_rows::read(ruleset, &mut reader, findings);
    let tables = RequirementTables::read_with(reader, ruleset, |_| &Cast::PLAIN);
    for table in &tables.tables {
        for problem in table.problems() {
            if !problem.is_error {
                findings.warn(problem);
            } else if table.place.prefix != places::UNREAD_ENABLER || ruleset.files.is_fragment() {
                findings.judge_row(problem);
            } else {
                findings.warn(problem.as_lint(&unused_flaw::LINT));
            }
        }
    }
    lints::check(&tables, ruleset, findings);
    (tables, effects)
}
