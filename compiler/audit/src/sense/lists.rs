//! What one list of requirements may hold.

use effects_core::diagnostic::Problem;
use effects_freeciv::dialect::modern::Version::{F21, V3_0, V3_1, V3_2};
use effects_freeciv::dialect::modern::{Range, Test, Version, Versions};

use super::contradictions::amount;
use super::loaded::Loaded;
use crate::files::File;
use crate::findings::Findings;
use crate::read::{Number, number};

/// How many rows of a type a list may have, at whatever ranges. Negated rows do not count.
static MOST_ROWS: &[(Versions, usize, &[&str])] = &[
    (
        V3_0..=V3_2,
        1,
        &[
            "Action",
            "Activity",
            "AI",
            "BuildingGenus",
            "FormAge",
            "Gov",
            "MinCalFrag",
            "MinForeignPct",
            "MinHitPoints",
            "MinMoveFrags",
            "MinSize",
            "MinVeteran",
            "MinYear",
            "NationalIntelligence",
            "OriginalOwner",
            "OutputType",
            "Specialist",
            "Style",
            "TerrainAlter",
            "UnitClass",
            "UnitType",
            "VisionLayer",
        ],
    ),
    (V3_0..=V3_0, 1, &["CityTile"]),
    (F21..=V3_1, 1, &["CityStatus"]),
    (V3_0..=V3_2, 2, &["MinTechs", "TerrainClass"]),
    (V3_0..=V3_2, 3, &["Age"]),
];

/// These are about running a server, or about looks.
const NOT_RULES_OF_THE_GAME: [&str; 10] = [
    "autotoggle",
    "ec_chat",
    "ec_info",
    "fixedlength",
    "iphide",
    "naturalcitynames",
    "scorelog",
    "threaded_save",
    "turnblock",
    "unitwaittime_extended",
];

pub(super) fn check(loaded: &Loaded<'_, '_>, findings: &mut Findings) {
    let tables = loaded.tables.tables.iter().filter(|table| table.place.is_checked);
    let tables = tables.map(|table| (table.tests(), table.needs_all()));
    let fragments = loaded.ruleset.section(File::Game, "calendar").and_then(|calendar| number(calendar, "fragments"));
    for (tests, needs_all) in loaded.effects.iter().map(|rule| (&*rule.tests, true)).chain(tables) {
        for (position, test) in tests.iter().enumerate() {
            let earlier = &tests[..position];
            let problem = check_alone(test, fragments, loaded)
                .or_else(|| needs_all.then(|| check_count(test, earlier, loaded.version))?)
                .or_else(|| check_contradiction(test, earlier, loaded))
                .or_else(|| check_single_pole(test, tests, needs_all, loaded.version));
            if let Some(problem) = problem {
                findings.refuse(problem);
            }
        }
    }
}

fn check_alone(test: &Test, fragments: Option<Number>, loaded: &Loaded<'_, '_>) -> Option<Problem> {
    match test.kind {
        "ServerSetting" if NOT_RULES_OF_THE_GAME.contains(&&*test.name) => {
            let message = format!("a requirement cannot name `{}`, which is no rule of the game", test.name);
            Some(Problem::error(test.span, message).help("remove this requirement"))
        }
        "MinCalFrag" if loaded.has_whole(File::Game) => {
            let (count, span) = fragments.map_or((0, None), |Number { number, span }| (number, Some(span)));
            (amount(test) >= count).then(|| {
                Problem::error(test.span, format!("the calendar's years have no fragment {}", test.name))
                    .related(span, "they have this many, counted from 0")
                    .help("name an earlier one, or raise `fragments` in `[calendar]` of game.ruleset")
            })
        }
        _ => None,
    }
}

fn check_count(test: &Test, earlier: &[Test], version: Version) -> Option<Problem> {
    if !test.is_present {
        return None;
    }
    let present = |kind| earlier.iter().filter(move |other| other.is_present && other.kind == kind);
    let beside = |kind| present(kind).find(|other| other.range == test.range);
    let clash = match (test.kind, test.range) {
        ("Terrain", Range::Tile) => beside("TerrainClass"),
        ("TerrainClass", Range::Tile) => beside("Terrain"),
        ("Extra", Range::Local) => beside("Extra"),
        _ => None,
    };
    if let Some(other) = clash {
        let (message, help) = if test.kind == "Extra" {
            ("a list can require only one Extra at the range Local", "for the extras on a tile, use the range Tile")
        } else {
            ("a list cannot require both a Terrain and a TerrainClass of one tile", "remove one of them")
        };
        return Some(Problem::error(test.span, message).related(other.span, "this is the other").help(help));
    }
    let first = present(test.kind).next()?;
    let &(_, most, _) =
        MOST_ROWS.iter().find(|(versions, _, kinds)| versions.contains(&version) && kinds.contains(&test.kind))?;
    (present(test.kind).count() >= most).then(|| {
        let rows = if most == 1 { "one row".to_owned() } else { format!("{most} rows") };
        Problem::error(test.span, format!("a list can have only {rows} of the type {}, negated ones aside", test.kind))
            .related(first.span, "this is the first")
            .help("remove one, or for \"this or that\" write two sections")
    })
}

fn check_contradiction(test: &Test, earlier: &[Test], loaded: &Loaded<'_, '_>) -> Option<Problem> {
    let other = earlier.iter().find(|other| loaded.contradict(test, other))?;
    let problem = Problem::error(test.span, "this requirement contradicts an earlier one");
    Some(problem.related(other.span, "it cannot hold together with this").help("correct one, or remove it"))
}

/// In 3.1 a map without poles ignores `singlepole`, so a list must rule such maps out.
fn check_single_pole(test: &Test, tests: &[Test], needs_all: bool, version: Version) -> Option<Problem> {
    let names = |test: &Test, setting| test.kind == "ServerSetting" && test.name == setting;
    let is_guard = |other: &Test| names(other, "alltemperate") && other.is_present != needs_all;
    (version == V3_1 && names(test, "singlepole") && !tests.iter().any(is_guard)).then(|| {
        let present = if needs_all { "FALSE" } else { "TRUE" };
        Problem::error(test.span, "a list that names `singlepole` must also name `alltemperate`")
            .help(format!("add `\"ServerSetting\", \"alltemperate\", \"World\"`, with {present} under \"present\""))
    })
}
