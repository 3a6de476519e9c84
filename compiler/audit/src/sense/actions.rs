//! Whether the settings of the actions go together.

use effects_core::diagnostic::Problem;
use effects_core::source::Span;
use effects_freeciv::dialect::modern::Version::{F21, V3_0, V3_1, V3_2};
use effects_freeciv::dialect::modern::{List, Version, Versions};
use effects_freeciv::syntax::Section;

use super::loaded::{Loaded, mention, names};
use crate::findings::Findings;
use crate::read::{Number, number};
use crate::requirements::actions::{Target, is_among};
use crate::requirements::places::enablers_file;

/// What a `max_range` of "unlimited" stands for. No map is as wide.
const UNLIMITED: i64 = 128_017;

/// The actions whose reach a ruleset may set.
struct Reach {
    versions: Versions,
    /// How their keys start.
    stems: &'static str,
    /// Whether there is a key for the least distance, and not only for the greatest.
    has_least: bool,
    usual: (i64, i64),
}

const fn reach(versions: Versions, stems: &'static str, has_least: bool, usual: (i64, i64)) -> Reach {
    Reach { versions, stems, has_least, usual }
}

const TELEPORTS: &str =
    "teleport teleport_conquer teleport_enter teleport_enter_conquer teleport_frighten teleport_frighten_conquer";

static REACHES: &[Reach] = &[
    reach(V3_0..=V3_2, "bombard", false, (1, 1)),
    reach(F21..=V3_2, "bombard_2 bombard_3 airlift", false, (1, 1)),
    reach(V3_2..=V3_2, "bombard_4 bombard_lethal bombard_lethal_2", false, (1, 1)),
    reach(F21..=V3_2, "help_wonder", false, (0, 1)),
    reach(F21..=F21, "recycle_unit explode_nuclear", false, (0, 1)),
    reach(F21..=F21, "nuke_city nuke_units", false, (1, 1)),
    reach(V3_1..=V3_2, "disband_unit_recover", false, (0, 1)),
    reach(V3_1..=V3_2, "explode_nuclear nuke_city", true, (0, 0)),
    reach(V3_1..=V3_2, "nuke_units user_action_4", true, (0, 1)),
    reach(F21..=V3_2, "user_action_1 user_action_2 user_action_3", true, (0, 1)),
    reach(V3_2..=V3_2, TELEPORTS, true, (1, UNLIMITED)),
];

/// How the keys start that say what blocks an action. None of these actions is aimed at a single unit.
static BLOCKED: &[(Versions, &str)] = &[
    (
        V3_1..=V3_2,
        "attack bombard bombard_2 bombard_3 conquer_city conquer_city_2 conquer_city_3 conquer_city_4 \
         enter_marketplace explode_nuclear move move_2 move_3 nuke_city nuke_units suicide_attack",
    ),
    (V3_2..=V3_2, "attack_2 bombard_4 bombard_lethal bombard_lethal_2 collect_ransom suicide_attack_2 wipe_units"),
    (V3_2..=V3_2, TELEPORTS),
];

pub(super) fn check(loaded: &Loaded<'_, '_>, findings: &mut Findings) {
    if let Some(settings) = loaded.actions.section {
        check_reaches(settings, loaded.version, findings);
        check_targets(loaded, findings);
        check_blockers(settings, loaded, findings);
        let with_odds = listed(settings, "diplchance_initial_odds", loaded).filter(|_| loaded.version >= V3_1);
        for (action, span) in with_odds.filter(|(action, _)| !is_left_to_chance(action, loaded.version)) {
            let problem = Problem::error(span, format!("`{action}` has no odds, because it is not left to chance"));
            findings.refuse(problem.help("remove it from this list"));
        }
    }
    let automatic =
        loaded.ruleset.section(enablers_file(loaded.version), "auto_attack").filter(|_| loaded.version >= F21);
    for (action, span) in automatic.into_iter().flat_map(|section| listed(section, "attack_actions", loaded)) {
        if !is_among(action, "Attack, Bombard, Capture Units, Collect Ransom, Suicide Attack") {
            let problem = Problem::error(span, format!("`{action}` cannot be an automatic attack"));
            findings.refuse(problem.help("use an action that attacks, bombards or captures units"));
        }
    }
}

/// Whether dice are rolled to see if the action fails.
pub(super) fn is_left_to_chance(action: &str, version: Version) -> bool {
    let always = "Incite City, Sabotage City, Spread Plague, Steal, Suitcase Nuke, Surgical Strike, Targeted";
    is_among(action, always) || (version >= V3_1 && is_among(action, "Poison City"))
}

/// The actions under `key` that the version has.
fn listed<'s>(section: &'s Section, key: &str, loaded: &Loaded<'_, '_>) -> std::vec::IntoIter<(&'s str, Span)> {
    let known = names(section, key).filter(|(action, _)| loaded.names.position(List::Action, action).is_some());
    known.collect::<Vec<_>>().into_iter()
}

fn check_reaches(settings: &Section, version: Version, findings: &mut Findings) {
    for Reach { stems, has_least, usual, .. } in REACHES.iter().filter(|reach| reach.versions.contains(&version)) {
        for stem in stems.split(' ') {
            let [least_key, greatest_key] = ["min", "max"].map(|end| format!("{stem}_{end}_range"));
            let unlimited =
                mention(settings, &greatest_key, "unlimited").map(|span| Number { number: UNLIMITED, span });
            let given_least = number(settings, &least_key).filter(|_| *has_least);
            let given_greatest = number(settings, &greatest_key).or(unlimited);
            let least = given_least.map_or(usual.0, |least| least.number);
            let greatest = given_greatest.map_or(usual.1, |greatest| greatest.number);
            let (blamed, key, allowed) = if !(0..UNLIMITED).contains(&least) {
                (given_least, least_key, (0, UNLIMITED - 1))
            } else if (least..=UNLIMITED).contains(&greatest) {
                continue;
            } else if given_greatest.is_some() {
                (given_greatest, greatest_key, (least, UNLIMITED))
            } else {
                (given_least, least_key, (0, greatest))
            };
            if let Some(Number { number: distance, span }) = blamed {
                let problem = Problem::error(span, format!("`{key}` cannot be {distance}"))
                    .note(format!("the action would reach from {least} to {greatest} tiles"));
                findings.refuse(problem.help(format!("use a number from {} to {}", allowed.0, allowed.1)));
            }
        }
    }
}

fn check_targets(loaded: &Loaded<'_, '_>, findings: &mut Findings) {
    for (action, other) in [("Explode Nuclear", Target::City), ("Nuke City", Target::City), ("Pillage", Target::Extras)]
    {
        let value = loaded.actions.choice_of_target(action);
        if let Some(value) = value.filter(|_| ![Target::Tile, other].contains(&loaded.actions.target(action))) {
            let problem = Problem::error(value.span, format!("`{action}` cannot have this kind of target"));
            findings.refuse(problem.help(format!("use `Tile` or `{other:?}`")));
        }
    }
}

fn check_blockers(settings: &Section, loaded: &Loaded<'_, '_>, findings: &mut Findings) {
    let lines = BLOCKED.iter().filter(|(versions, _)| versions.contains(&loaded.version));
    for stem in lines.flat_map(|(_, stems)| stems.split(' ')) {
        for (action, span) in listed(settings, &format!("{stem}_blocked_by"), loaded) {
            if loaded.actions.target(action) == Target::Unit {
                let message = format!("`{action}` is aimed at a single unit, so it cannot block an action that is not");
                findings.refuse(Problem::error(span, message).help("remove it from this list"));
            }
        }
    }
}
