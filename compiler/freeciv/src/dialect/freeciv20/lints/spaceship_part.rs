use super::super::rows::{Range, Row};
use effects_core::diagnostic::{Lint, Problem, Report};

pub static LINT: Lint = Lint {
    name: "spaceship_part",
    summary: "a spaceship part that is not Local, or that has other effects",
    explanation: "SS_Structural, SS_Component and SS_Module say what a building is, so their range should be Local. \
                  A part goes to the spaceship and never stands in a city, so its other effects are wasted.",
    bad: "[building_hull]\nname = \"Hull\"\neffect =\n  { \"name\"\n    \"SS_Structural\"\n  }\n",
    good: "[building_hull]\nname = \"Hull\"\neffect =\n  { \"name\", \"range\"\n    \"SS_Structural\", \"Local\"\n  }\n",
};

/// Checks the rows of one building.
pub(in super::super) fn check(rows: &[Row], report: &mut Report) {
    let (parts, others): (Vec<&Row>, Vec<&Row>) = rows.iter().partition(|row| row.effect_name().starts_with("SS_"));
    for part in parts.iter().filter(|part| part.placement.range != Range::Local) {
        let message = format!("`{}` should have the range Local", part.effect_name());
        report.push(Problem::lint(&LINT, part.placement.span, message).help("give the row the range \"Local\""));
    }
    if let (Some(part), Some(other)) = (parts.first(), others.first()) {
        let problem = Problem::lint(&LINT, other.span, "a spaceship part should have no other effects");
        report.push(problem.related(part.span, "this makes it a part").help("move this row to another building"));
    }
}
