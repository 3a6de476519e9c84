//! `[datafile]`, by which each file says which engines can read it.

use effects_core::diagnostic::Problem;
use effects_freeciv::dialect::modern::{Branch, Version};

use crate::files::File;
use crate::findings::Findings;
use crate::read::{self, Text};
use crate::ruleset::Ruleset;

/// What a ruleset may demand of every branch of Freeciv21, and what only of the development branch.
const FREECIV21_FEATURES: [&str; 5] =
    ["Bombard_Limit_Pct", "HP_Regen_Min", "Nation_Intelligence", "Vision_Layer", "Wonder_Visible"];
const DEVELOPMENT_FEATURES: [&str; 2] = ["Per_Citizen_Unhappy_Pct", "Unit_Reachable"];

pub(crate) fn check(ruleset: &Ruleset<'_>, findings: &mut Findings) {
    let version = ruleset.version;
    let own = match version {
        Version::V2_1 | Version::V2_2 => return,
        Version::F21 => "Freeciv-ruleset-Devel-2017.Jan.02".to_owned(),
        _ => format!("Freeciv-{}-ruleset", version.name()),
    };
    let options_of = |file| read::text(ruleset.section(file, "datafile")?, "options");
    let has_own = |options: Text<'_>| words(options).any(|word| word.strip_prefix('+').unwrap_or(word) == own);
    // Whoever chose another version than the ruleset states knows that much.
    if ruleset.model.pins_dialect && !options_of(File::Effects).is_some_and(has_own) {
        return;
    }
    let is_offered = |feature: &str| match version {
        Version::F21 if DEVELOPMENT_FEATURES.contains(&feature) => {
            Branch::of_dialect(ruleset.model.dialect).covers(Branch::Development)
        }
        Version::F21 => FREECIV21_FEATURES.contains(&feature),
        _ => feature == "web-compatible",
    };
    for options in File::ALL.into_iter().filter_map(options_of) {
        let demands = words(options).filter_map(|word| word.strip_prefix('+'));
        if !has_own(options) {
            let problem = Problem::error(options.span, format!("this file is not marked as one for {version}"));
            findings.refuse(problem.help(format!("write \"+{own}\", as in the ruleset's effects")));
        } else if let Some(unknown) = demands.into_iter().find(|&word| word != own && !is_offered(word)) {
            let problem = Problem::error(options.span, format!("this file demands `{unknown}`, which {version} lacks"));
            findings.refuse(problem.help("remove the word, or the `+` that makes it a demand"));
        }
    }
    if version >= Version::V3_1 {
        check_formats_agree(ruleset, findings);
    }
}

fn words(options: Text<'_>) -> impl Iterator<Item = &str> {
    options.text.split([' ', '\t', '\n', ','])
}

fn check_formats_agree(ruleset: &Ruleset<'_>, findings: &mut Findings) {
    let format_of = |file| read::number(ruleset.section(file, "datafile")?, "format_version");
    let Some(game) = format_of(File::Game) else { return };
    // With a lower one, the engine would not look for actions.ruleset, and yet miss it.
    let (own, is_usable) = if ruleset.version >= Version::V3_2 { (30, game.number >= 30) } else { (20, true) };
    let help = format!("write {own} in every file");
    if !is_usable {
        let message = format!("this `format_version` is too low for {}", ruleset.version);
        return findings.refuse(Problem::error(game.span, message).help(help));
    }
    let mut odd: Vec<_> = File::ALL.into_iter().filter_map(format_of).filter(|it| it.number != game.number).collect();
    // If the game's number is the odd one, that is one mistake.
    odd.truncate(if game.number == own { odd.len() } else { 1 });
    for format in odd {
        let problem = Problem::error(format.span, "this `format_version` differs from that of game.ruleset");
        findings.refuse(problem.related(game.span, "the game's").help(&help));
    }
}
