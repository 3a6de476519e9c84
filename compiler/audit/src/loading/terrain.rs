use effects_core::diagnostic::Problem;
use effects_freeciv::dialect::modern::Version;
use effects_freeciv::syntax::Section;

use crate::files::File;
use crate::findings::Findings;
use crate::names::Names;
use crate::read;
use crate::repeats::refuse_repeats;
use crate::ruleset::Ruleset;
use crate::schema::List;

pub(super) fn check(ruleset: &Ruleset<'_>, names: &Names<'_>, findings: &mut Findings) {
    let terrains = || ruleset.sections(File::Terrain, "terrain_");
    check_identifiers(terrains(), 'u', findings);
    check_identifiers(ruleset.sections(File::Terrain, "resource_"), ' ', findings);
    for terrain in terrains().filter(|terrain| !terrain.is_damaged) {
        if ruleset.version >= Version::V3_1 {
            for work in ["cultivate", "plant", "transform"] {
                check_work(terrain, work, names, findings);
            }
        }
        let (resources, count) =
            (read::texts(terrain, "resources").count(), read::count_numbers(terrain, "resource_freq"));
        if let Some(entry) = terrain.entry("resource_freq").filter(|_| ruleset.version >= Version::V3_2)
            && count > 0
            && count != resources
        {
            let message = format!("`resource_freq` gives numbers for {count} of {resources} resources");
            findings.refuse(Problem::error(entry.key_span, message).help("give it one for each of `resources`"));
        }
    }
}

/// A saved game knows each by the first byte of its `identifier`.
fn check_identifiers<'a>(sections: impl Iterator<Item = &'a Section>, reserved: char, findings: &mut Findings) {
    let identifiers: Vec<_> = sections.filter_map(|section| read::text(section, "identifier")).collect();
    for identifier in identifiers.iter().filter(|it| it.text.is_empty() || it.text.starts_with(reserved)) {
        let problem = Problem::error(identifier.span, format!("an `identifier` cannot be empty or \"{reserved}\""));
        findings.refuse(problem.help("choose another letter"));
    }
    refuse_repeats(identifiers, |text| text.bytes().next(), "the identifier", findings);
}

/// Work that changes a terrain has both a result and a time, or neither.
fn check_work(terrain: &Section, work: &str, names: &Names<'_>, findings: &mut Findings) {
    let (result_key, time_key) = (format!("{work}_result"), format!("{work}_time"));
    let stated = read::text(terrain, &result_key);
    let result = stated.filter(|result| !matches!(result.text, "" | "no" | "none"));
    let is_same = |name| name == "yes" || names.section(List::Terrain, name).is_some_and(|it| it.span == terrain.span);
    if let Some(result) = result.filter(|result| work != "transform" && is_same(result.text)) {
        let problem = Problem::error(result.span, format!("`{result_key}` is the terrain itself"));
        return findings.refuse(problem.help("name another terrain, or write \"no\""));
    }
    let Some(time) = read::number(terrain, &time_key).filter(|time| (time.number > 0) != result.is_some()) else {
        return;
    };
    let message = format!("`{time_key}` and `{result_key}` disagree on whether the work can be done");
    let problem = Problem::error(time.span, message).related(stated.map(|result| result.span), "its result");
    let problem = problem.help("give a terrain and a time above 0, or else \"no\" and 0");
    if stated.is_some() {
        findings.refuse(problem);
    } else if work == "transform" {
        // The other results are required, and so were missed already.
        findings.refuse_absence(problem);
    }
}
