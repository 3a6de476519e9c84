use effects_core::diagnostic::Problem;

use crate::files::File;
use crate::findings::Findings;
use crate::read;
use crate::ruleset::Ruleset;

pub(super) fn check(ruleset: &Ruleset<'_>, findings: &mut Findings) {
    if let Some(parameters) = ruleset.section(File::Cities, "parameters").filter(|section| !section.is_damaged) {
        let rates = [("forced_science", 0), ("forced_luxury", 100), ("forced_gold", 0)];
        let total =
            rates.iter().fold(0_i64, |sum, &(key, rate)| sum.saturating_add(read::number_or(parameters, key, rate)));
        if total != 100 {
            let span = rates.iter().find_map(|(key, _)| read::number(parameters, key)).map(|rate| rate.span);
            let problem = Problem::error(span, format!("the forced rates add up to {total}"));
            findings.refuse(problem.help("make `forced_science`, `forced_luxury` and `forced_gold` add up to 100"));
        }
    }
}
