//! A resource, a base or a road is an extra with that cause, and a second section that names the extra.

use std::collections::HashSet;

use effects_core::diagnostic::Problem;
use effects_core::source::Span;
use effects_freeciv::syntax::Section;

use crate::files::File;
use crate::findings::Findings;
use crate::names::Names;
use crate::read;
use crate::repeats::refuse_repeats;
use crate::ruleset::Ruleset;
use crate::schema::List;

pub(super) fn check(ruleset: &Ruleset<'_>, names: &Names<'_>, findings: &mut Findings) {
    check_pairs(ruleset, "Resource", "resource_", names, findings);
    check_pairs(ruleset, "Base", "base_", names, findings);
    let road_extras = check_pairs(ruleset, "Road", "road_", names, findings);
    let roads = || ruleset.sections(File::Terrain, "road_");
    for other in roads().flat_map(|road| read::texts(road, "integrates")) {
        let extra = names.section(List::Extra, other.text);
        if extra.zip(road_extras.as_ref()).is_some_and(|(extra, roads)| !roads.contains(&extra.span)) {
            let problem = Problem::error(other.span, format!("the extra `{}` is no road", other.text));
            findings.refuse(problem.help("name an extra that has a `[road_...]` section"));
        }
    }
    let old_roads = roads().filter_map(|road| read::text(road, "compat_special")).filter(|old| !old.is("None"));
    refuse_repeats(old_roads, str::to_lowercase, "the old road", findings);
}

/// Gives the headers of the extras that have a second section, unless a mistake may have hidden some.
fn check_pairs(
    ruleset: &Ruleset<'_>,
    cause: &str,
    prefix: &'static str,
    names: &Names<'_>,
    findings: &mut Findings,
) -> Option<HashSet<Span>> {
    let cause_of = |extra: &Section| read::texts(extra, "causes").find(|each| each.is(cause)).map(|found| found.span);
    let (mut paired, mut is_complete) = (HashSet::new(), ruleset.files.is_complete(File::Terrain));
    for section in ruleset.sections(File::Terrain, prefix) {
        let mention = read::text(section, "extra");
        let Some((mention, extra)) = mention.and_then(|it| Some((it, names.section(List::Extra, it.text)?))) else {
            is_complete = false;
            continue;
        };
        paired.insert(extra.span);
        if cause_of(extra).is_none() && !extra.is_damaged {
            let problem =
                Problem::error(mention.span, format!("the extra `{}` lacks the cause `{cause}`", mention.text));
            let problem = problem.related(extra.span, "the extra").help(format!("add \"{cause}\" to its `causes`"));
            if extra.entry("causes").is_some() { findings.refuse(problem) } else { findings.refuse_absence(problem) }
        }
    }
    for extra in ruleset.sections(File::Terrain, "extra_").filter(|extra| is_complete && !paired.contains(&extra.span))
    {
        if let Some(span) = cause_of(extra) {
            let problem = Problem::error(span, format!("this extra has the cause `{cause}`, but no section for that"));
            findings.refuse_absence(problem.help(format!("add a section `[{prefix}...]` whose `extra` names it")));
        }
    }
    is_complete.then_some(paired)
}
