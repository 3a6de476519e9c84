//! Help for a key or a name that belongs to another version, outside the tables of requirements.

use effects_core::diagnostic::Problem;
use effects_freeciv::dialect::modern::porting::Fate::{Gone, Renamed};
use effects_freeciv::dialect::modern::porting::{self, Changes, History};
use effects_freeciv::dialect::modern::{self, Subject, Version};
use effects_freeciv::syntax::Section;

use crate::schema::{Layout, List};

const BLOCKED_BY: &str = "list the action in the `..._blocked_by` of each action that must yield to it";
const REMOVAL_TIME: &str = "give the time in a row of `extra_settings`, with `extra` and `removal_time`";
const CLEAN: &str = "use `Clean`, which removes fallout and pollution alike";

const KEYS: Changes = &[
    ("clean_fallout_time", Gone(REMOVAL_TIME)),
    ("clean_pollution_time", Gone(REMOVAL_TIME)),
    ("force_bombard", Gone(BLOCKED_BY)),
    ("force_capture_units", Gone(BLOCKED_BY)),
    ("force_explode_nuclear", Gone(BLOCKED_BY)),
    ("force_trade_route", Gone(BLOCKED_BY)),
    ("gov_req", Gone("move it to a row of `reqs`, with the type `Gov` and the range Player")),
    ("hut_behavior", Gone("say who meets huts in the action enablers for \"Enter Hut\" and \"Frighten Hut\"")),
    ("impr_req", Gone("move it to a row of `reqs`, with the type `Building` and the range City")),
    ("irrigation_result", Gone("put another terrain in `cultivate_result`; `irrigation_time` alone allows irrigation")),
    ("mining_result", Gone("put another terrain in `plant_result`; `mining_time` alone allows a mine")),
    ("paratroopers_mr_req", Gone("require `MinMoveFrags` in the action enablers for paradrops")),
    ("paratroopers_mr_sub", Gone("take the moves with the effect `Action_Success_Actor_Move_Cost`")),
    ("recycle_unit_max_range", Renamed("disband_unit_recover_max_range")),
    ("tech_req", Gone("move it to a row of `reqs`, with the type `Tech` and the range Player")),
    ("ui_name_recycle_unit", Renamed("ui_name_disband_unit_recover")),
    ("ui_name_road", Renamed("ui_name_build_road")),
    ("ui_name_transport_alight", Renamed("ui_name_transport_deboard")),
    ("veteran_raise_chance", Renamed("veteran_base_raise_chance")),
    ("will_never", Gone("negate these flags in the table `if_attacker`")),
];

/// Of the lists that no requirement chooses from.
const NAMES: Changes = &[
    ("CleanFallout", Gone(CLEAN)),
    ("CleanPollution", Gone(CLEAN)),
    ("Firepower1", Renamed("LowFirepower")),
    ("individual cities", Renamed("City")),
    ("individual units", Renamed("Unit")),
    ("itself", Renamed("Self")),
    ("tiles", Renamed("Tile")),
    ("unit stacks", Renamed("Stack")),
];

/// Adds to `problem`, which calls `typed` unknown and is at its quoted text.
pub(crate) fn name_with_history(problem: Problem, list: List, typed: &str, version: Version) -> Problem {
    let shared = match list {
        List::Action => modern::List::Action,
        List::ExtraFlag => modern::List::ExtraFlag,
        List::RoadFlag => modern::List::RoadFlag,
        List::TechFlag => modern::List::TechFlag,
        List::TerrainFlag => modern::List::TerrainFlag,
        List::UnitClassFlag => modern::List::UnitClassFlag,
        List::UnitFlag => modern::List::UnitFlag,
        _ => {
            let has = |version, name: &str| list.built_in(version).any(|own| own.eq_ignore_ascii_case(name));
            return match History::of(typed, version, has, NAMES) {
                Some(history) => history.add_to_name(problem),
                None => problem,
            };
        }
    };
    porting::with_history(problem, Subject::Name(shared), typed, version)
}

/// `None` unless another version has the key `typed` in such a section.
pub(crate) fn key_history(typed: &str, layout: &Layout, version: Version) -> Option<History> {
    let has = |version, name: &str| {
        layout.kind.keys().any(|key| key.versions().contains(&version) && key.names().any(|own| own == name))
    };
    // Spelling out every version's keys is slow, and most unknown keys are slips.
    layout.kind.keys().any(|key| key.names().any(|own| own == typed)).then(|| History::of(typed, version, has, KEYS))?
}

/// Adds to `problem`, which is at the key `typed`.
pub(crate) fn key_with_history(problem: Problem, typed: &str, section: &Section, history: &History) -> Problem {
    let problem = history.add_to(problem);
    match history.counterpart.zip(problem.span) {
        Some((name, span)) if section.entry(name).is_none() && span.range().len() == typed.len() => {
            problem.fix(span, name)
        }
        _ => problem,
    }
}
