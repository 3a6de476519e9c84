//! The nations together: their names, and the sets that a game chooses from.

use effects_core::diagnostic::Problem;
use effects_freeciv::dialect::without_qualifier;
use effects_freeciv::syntax::Section;

use super::nation::Surroundings;
use crate::files::File;
use crate::findings::Findings;
use crate::names::{Names, rule_name};
use crate::read::{self, Text};
use crate::repeats::refuse_repeats;
use crate::ruleset::Ruleset;
use crate::schema::List;

/// The engine's limit. More are reported with the schema, and checking each would only take long.
const MOST_SETS: usize = 32;

pub(super) fn check(ruleset: &Ruleset<'_>, names: &Names<'_>, findings: &mut Findings) {
    let all = |prefix| ruleset.sections(File::Nations, prefix).collect::<Vec<_>>();
    let (nations, sets, groups) = (all("nation"), all("nset"), all("ngroup"));
    let surroundings = Surroundings::new(ruleset, names, findings);
    for nation in nations.iter().filter(|nation| !read::is_damaged(nation)) {
        surroundings.check(nation, findings);
    }
    for (key, what) in [("name", "the nation"), ("plural", "the plural")] {
        refuse_repeats(nations.iter().filter_map(|nation| read::text(nation, key)), without_qualifier, what, findings);
    }
    refuse_repeats(nations.iter().filter_map(|nation| rule_name(nation)), |name| name, "the nation", findings);
    let lists = sets.iter().chain(&groups).filter_map(|section| rule_name(section));
    refuse_repeats(lists, str::to_lowercase, "the set or group", findings);
    if ruleset.files.is_complete(File::Nations) && !nations.iter().chain(&sets).any(|each| each.is_damaged) {
        check_sets(ruleset, &nations, &sets, names, findings);
    }
}

fn check_sets(
    ruleset: &Ruleset<'_>,
    nations: &[&Section],
    sets: &[&Section],
    names: &Names<'_>,
    findings: &mut Findings,
) {
    let stated = ruleset.section(File::Nations, "compatibility").and_then(|it| it.text("default_nationset"));
    let common = match (stated, sets) {
        (Some(name), _) => {
            let Some(set) = names.section(List::NationSet, name) else { return };
            Some(set.span)
        }
        (None, []) => return,
        (None, [only]) => Some(only.span),
        (None, _) => None,
    };
    let sets_of = |nation: &Section| -> Vec<_> {
        let named = read::texts(nation, "groups").filter_map(|group| names.section(List::NationSet, group.text));
        named.map(|set| set.span).chain(common).collect()
    };
    let memberships: Vec<_> = nations.iter().map(|&nation| (nation, sets_of(nation))).collect();
    for (nation, _) in memberships.iter().filter(|(_, sets)| sets.is_empty()) {
        let problem = Problem::error(nation.span, "this nation is in no nation set");
        findings.refuse_absence(
            problem.help("name a set in its `groups`, or give `default_nationset` in `[compatibility]`"),
        );
    }
    for set in sets.iter().take(MOST_SETS).filter(|_| !nations.is_empty()) {
        let members = || memberships.iter().filter(|(_, sets)| sets.contains(&set.span)).map(|&(nation, _)| nation);
        let is_at = |place, kind: Text<'_>| kind.is(place) || kind.is("LandAndSea");
        let has_barbarians =
            |place| members().any(|nation| read::text(nation, "barbarian_type").is_some_and(|kind| is_at(place, kind)));
        let needs = [
            (members().any(|nation| read::boolean(nation, "is_playable") != Some(false)), "playable nation"),
            (has_barbarians("Land"), "barbarians on land"),
            (has_barbarians("Sea"), "barbarians at sea"),
        ];
        for (_, lacking) in needs.into_iter().filter(|(is_met, _)| !is_met) {
            let problem = Problem::error(set.span, format!("this nation set has no {lacking}"));
            findings.refuse_absence(problem.help("add such a nation to it"));
        }
    }
}
