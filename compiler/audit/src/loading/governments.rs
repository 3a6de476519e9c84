use effects_core::diagnostic::Problem;
use effects_freeciv::syntax::Section;

use crate::files::File;
use crate::findings::Findings;
use crate::read::{self, Number, Text};
use crate::ruleset::Ruleset;

pub(super) fn check(ruleset: &Ruleset<'_>, findings: &mut Findings) {
    for government in ruleset.sections(File::Governments, "government_") {
        let titles = ["ruler_male_title", "ruler_female_title"].map(|key| read::text(government, key));
        titles.into_iter().flatten().filter_map(unusable_title).for_each(|problem| findings.refuse(problem));
    }
    for multiplier in ruleset.sections(File::Governments, "multiplier_") {
        if let Some(factor) = read::number(multiplier, "factor").filter(|factor| factor.number == 0) {
            findings.refuse(Problem::error(factor.span, "a `factor` cannot be 0").help("use 100 for no scaling"));
        }
        if let Some(problem) = uneven_scale(multiplier) {
            findings.refuse(problem);
        }
    }
}

/// A title is a C format, into which the ruler's name goes.
pub(super) fn unusable_title(title: Text<'_>) -> Option<Problem> {
    (!title.has_one_slot()).then(|| {
        Problem::error(title.span, "a ruler's title needs one `%s`, and no other `%`")
            .help("write it like \"King %s\": the name takes the place of `%s`")
    })
}

fn uneven_scale(multiplier: &Section) -> Option<Problem> {
    let fitting = |key| read::number(multiplier, key).filter(|found| i32::try_from(found.number).is_ok());
    let [start, stop, step, default] = [fitting("start")?, fitting("stop")?, fitting("step")?, fitting("default")?];
    let is_on_scale = |point: Number| (point.number - start.number).checked_rem(step.number) == Some(0);
    let (culprit, message) = if stop.number <= start.number {
        (stop, "`stop` is not above `start`")
    } else if !is_on_scale(stop) {
        (step, "steps of this size do not lead from `start` to `stop`")
    } else if !(start.number..=stop.number).contains(&default.number) || !is_on_scale(default) {
        (default, "`default` is not one of the steps from `start` to `stop`")
    } else {
        return None;
    };
    let scale = format!("the scale goes from {} to {} in steps of {}", start.number, stop.number, step.number);
    Some(Problem::error(culprit.span, message).note(scale).help("correct one of these numbers"))
}
