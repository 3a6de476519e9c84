use effects_core::diagnostic::Problem;
use effects_freeciv::dialect::modern::Version;
use effects_freeciv::syntax::Section;

use crate::files::File;
use crate::findings::Findings;
use crate::read;
use crate::repeats::refuse_repeats;
use crate::ruleset::Ruleset;

pub(super) fn check(ruleset: &Ruleset<'_>, findings: &mut Findings) {
    if let Some(civstyle) = ruleset.section(File::Game, "civstyle").filter(|_| ruleset.version >= Version::V3_2) {
        check_homeless_upkeep(civstyle, findings);
    }
    if let Some(colors) = ruleset.section(File::Game, "playercolors").filter(|colors| !read::is_damaged(colors)) {
        let first = colors.rows("colorlist").next();
        if !first.is_some_and(|color| ["r", "g", "b"].iter().all(|part| read::number(color, part).is_some())) {
            let problem = Problem::error(first.map_or(colors.span, |row| row.span), "the players have no colours");
            findings.refuse_absence(problem.help("start `colorlist` with a row of numbers under `r`, `g` and `b`"));
        }
    }
    if ruleset.version >= Version::F21 {
        let types = ruleset.sections(File::Game, "clause_").filter_map(|clause| read::text(clause, "type"));
        refuse_repeats(types, str::to_lowercase, "the clause", findings);
    }
}

fn check_homeless_upkeep(civstyle: &Section, findings: &mut Findings) {
    let style = read::text(civstyle, "gold_upkeep_style");
    if read::boolean(civstyle, "homeless_gold_upkeep") == Some(true) && style.is_none_or(|style| style.is("City")) {
        let span = civstyle.value("homeless_gold_upkeep").map(|value| value.span);
        let problem = Problem::error(span, "homeless units cannot cost gold while cities pay the upkeep");
        let problem = problem.related(style.map(|style| style.span), "cities pay");
        findings.refuse(problem.help("set `gold_upkeep_style` to \"Mixed\" or \"Nation\""));
    }
}
