//! The lints about what a table means.

use effects_core::check::lints::{Holder, check_requirements};
use effects_core::diagnostic::{Problem, Report};
use effects_freeciv::dialect::lints::never_asked;
use effects_freeciv::dialect::modern::{List, Part};

use super::actions::{Settings, Target};
use super::places;
use super::tables::{RequirementTable, RequirementTables};
use crate::findings::Findings;
use crate::ruleset::Ruleset;

pub(super) fn check(tables: &RequirementTables<'_>, ruleset: &Ruleset<'_>, findings: &mut Findings) {
    let mut report = Report::default();
    // What is left of a broken table would only draw false findings.
    let whole = || tables.tables.iter().filter(|table| !table.reading.lacks_rows);
    let lists = whole().filter(|table| table.needs_all()).map(RequirementTable::requirements);
    check_requirements(lists.collect(), Holder::TABLE, &tables.model, &mut report);
    let settings = Settings::of(ruleset);
    for table in whole() {
        let parts = asked_about(table, tables, &settings);
        for requirement in table.requirements() {
            // A row that is about an extra has had its own warning, with help on the ranges.
            if let Some(thing) = tables.reader.lacking(requirement, parts).filter(|&thing| thing != Part::Extra.noun())
            {
                let message = format!("Freeciv cannot test this: it never asks `{}` here about {thing}", table.key);
                let nouns: Vec<_> = parts.iter().map(|part| part.noun()).collect();
                let problem = Problem::lint(&never_asked::LINT, requirement.span, message)
                    .note(format!("it asks only about {}", nouns.join(", ")));
                report.push(problem.help("use another range, or remove this requirement"));
            }
        }
    }
    for problem in report.into_problems() {
        findings.warn(problem);
    }
}

fn asked_about(
    table: &RequirementTable<'_>,
    tables: &RequirementTables<'_>,
    settings: &Settings<'_>,
) -> &'static [Part] {
    let is_known = |action: &&str| table.key == "target_reqs" && tables.reader.position(List::Action, action).is_some();
    match table.section.text("action").filter(is_known).map(|action| settings.target(action)) {
        Some(Target::City) => places::TARGET_CITY,
        Some(Target::Unit | Target::Stack) => places::ACTOR,
        Some(Target::Tile | Target::Extras) => places::TARGET_TILE,
        Some(Target::Itself) | None => table.place.parts,
    }
}
