//! `effects check` on a whole ruleset, `isles`, which is about the least that Freeciv 3.2 loads.

use std::fs;

use effects_audit::File;
use effects_compiler::options::Options;

use crate::Sandbox;

const VERDICT: &str = "Freeciv refuses this";

/// Without the two slips that the manual shows.
fn text_of(file: &str) -> String {
    let text = fs::read_to_string(format!("../docs/freeciv.in/isles/{file}.ruleset")).unwrap();
    text.replace("buidl_cost", "build_cost").replace("Ritaul", "Ritual")
}

fn isles() -> Sandbox {
    let sandbox = Sandbox::with(&[]);
    for name in File::ALL.map(File::name) {
        sandbox.write(&format!("isles/{name}"), text_of(name.trim_end_matches(".ruleset")).as_bytes());
    }
    sandbox
}

/// `isles`, with the first `old` of each file replaced by `new`.
fn slipped(slips: &[(&str, &str, &str)]) -> Sandbox {
    let sandbox = isles();
    for (file, old, new) in slips {
        assert!(text_of(file).contains(old), "{file} has no `{old}`");
        sandbox.write(&format!("isles/{file}.ruleset"), text_of(file).replacen(old, new, 1).as_bytes());
    }
    sandbox
}

#[test]
fn a_sound_ruleset_has_nothing_unchecked() {
    assert_eq!(isles().run("check isles").stdout, "Found no mistakes in 3 rules.\n");
}

#[test]
fn each_slip_is_an_error_that_says_so() {
    let cases = fs::read_to_string("tests/rulesets/slips-in-isles.txt").unwrap();
    for case in cases.lines().filter(|line| !line.starts_with('#')) {
        let [file, old, new, message] = *case.split(" | ").collect::<Vec<_>>() else { panic!("{case}") };
        let sandbox = slipped(&[(file, old, &new.replace("\\n", "\n"))]);
        let analysis =
            effects_audit::analyse(&sandbox.path("isles"), &Options { searches_parent: true, ..Options::default() });
        let mut errors =
            analysis.problems.iter().filter(|problem| problem.is_error && problem.message.contains(message));
        assert!(
            errors.any(|error| error.notes.first().is_some_and(|note| note == VERDICT)),
            "{case}\n{:#?}",
            analysis.problems
        );
    }
}

#[test]
fn every_refusal_is_shown_and_only_check_minds_them() {
    let sandbox = slipped(&[("units", "cargo = \"Foot\"", "cargo = \"Fot\""), ("game", "[about]", "[about")]);
    sandbox.run("check isles").gives(1, &["did you mean `Foot`?", "no closing bracket", "Found 2 errors"]);
    sandbox.run("check isles -A warnings").gives(1, &["Found 2 errors"]);
    sandbox.run("list isles").gives(0, &["Make_Content"]);
}

#[test]
fn a_missing_file_is_an_error_until_the_ruleset_is_a_fragment() {
    let sandbox = slipped(&[("units", "firepower = 1", "firepower = 0"), ("buildings", "upkeep = 1\n", "")]);
    fs::remove_file(sandbox.path("isles/cities.ruleset")).unwrap();
    sandbox.run("check isles").gives(1, &["cannot find `cities.ruleset`", "Found 3 errors"]);
    fs::remove_file(sandbox.path("isles/game.ruleset")).unwrap();
    let run = sandbox.run("check isles");
    run.gives(0, &["warning[refused_by_freeciv]: this `firepower` is out of range", VERDICT, "Found 1 warning"]);
    assert_eq!(run.stdout.lines().last(), Some("Not checked in this fragment: cities, game."));
}

#[test]
fn rules_in_a_file_of_another_name_are_a_fragment() {
    let sandbox = isles();
    sandbox.write("isles/part.ruleset", b"[effect_a]\ntype = \"Airlift\"\n");
    sandbox.run("check isles/part.ruleset --dialect 3.2").gives(0, &["Not checked in this fragment: effects.\n"]);
}

#[test]
fn what_freeciv_loads_is_only_a_warning() {
    for (file, old, new, message) in [
        ("terrain", "\"Foot\"", "\"Foot\",, \"Boat\"", "a value is missing before this comma"),
        ("governments", "graphic_alt = \"-\"", "graphic_alt = -", "`-` is not a number"),
        ("game", "gold_upkeep_style", "gold_upkep_style", "did you mean `gold_upkeep_style`?"),
        ("game", "[civstyle]", "[civstile]", "did you mean `[civstyle]`?"),
        ("units", "fuel = 0", "fuel = 0\ntech_req = \"Song\"", "Freeciv 3.1 was the last to have it"),
        ("units", "fuel = 0", "fuel = 0\nhitpoints = 1.5", "Freeciv takes 10 instead"),
        ("units", "\"Raft\"", "\"Walker\"", "the unit type `Walker` is defined twice"),
        ("buildings", "\"Player\"", "\"Playr\"", "Freeciv can never test this row"),
        (
            "effects",
            "value = 5",
            "value = 5\nreqs = { \"type\", \"name\", \"range\"\n\"Tech\", \"Song\", \"All\"\n}",
            "the compiler do not",
        ),
        ("cities", "[parameters]", "reqs = { \"type\", \"name\"; \"range\"\n}\n[parameters]", "did you mean `,`?"),
        ("techs", "[datafile]", "\u{feff}[datafile]", "byte order mark"),
    ] {
        slipped(&[(file, old, new)]).run("check isles").gives(0, &[message, "Found 1 warning"]);
    }
}

#[test]
fn a_count_past_the_limit_is_reported_at_the_first_surplus_section() {
    let with_goods = |count| {
        let goods: Vec<_> = (0..count).map(|number| format!("[goods_{number}]\nname = \"G{number}\"\n")).collect();
        slipped(&[("game", "[goods_shells]", &(goods.concat() + "[goods_shells]"))]).run("check isles")
    };
    with_goods(24).gives(0, &["no mistakes"]);
    with_goods(25).gives(1, &["this good is past the limit of 25 in Freeciv 3.2", "[goods_shells]"]);
}

#[test]
fn a_missing_include_is_an_error_once_freecivs_own_data_is_in_sight() {
    let sandbox = slipped(&[("nations", "[nset_all]", "*include \"nation/welsh.ruleset\"\n[nset_all]")]);
    sandbox.run("check isles").gives(0, &["warning[missing_file]", "Not checked: the missing includes of nations.\n"]);
    sandbox.write("data/default/default.lua", b"");
    sandbox.run("check isles --data-dir data").gives(1, &["cannot find `nation/welsh.ruleset`", VERDICT]);
}

#[test]
fn rules_that_freeciv_may_have_are_not_missed_as_an_error() {
    let sandbox = slipped(&[("effects", "[effect_sight]", "*include \"default/ai_effects.ruleset\"\n[effect_sight]")]);
    sandbox.run("check isles").gives(0, &["warning[missing_file]", "the missing includes of effects"]);
    sandbox.run("list isles").gives(1, &["cannot find `default/ai_effects.ruleset`"]);
}

#[test]
fn fixes_reach_every_file() {
    let sandbox = slipped(&[
        ("actions", "\"Unit Move\"", "\"unit move\""),
        ("buildings", "sabotage", "sabotgae"),
        ("units", "attack = 1", "attack = \"1\""),
        ("styles", "[style_reed]", "*include \"more.ruleset\"\n[style_reed]"),
    ]);
    sandbox.write("isles/more.ruleset", b"");
    sandbox.run("check isles").gives(1, &["Freeciv would not find `more.ruleset`", "`--fix` can mend 4"]);
    sandbox.run("check isles --fix").gives(0, &["+ *include \"isles/more.ruleset\"", "Found no mistakes"]);
    for file in ["actions", "buildings", "units"] {
        assert_eq!(fs::read_to_string(sandbox.path(&format!("isles/{file}.ruleset"))).unwrap(), text_of(file));
    }
}

#[test]
fn unsaved_text_is_checked_in_place_of_its_file() {
    let mut options = Options::default();
    let sandbox = isles();
    let path = &sandbox.path("isles");
    options.memory.insert(&path.join("actions.ruleset"), text_of("actions").replace("Found", "Fund").as_bytes());
    let messages = effects_audit::analyse(path, &options).problems.into_iter().map(|it| it.message).collect::<Vec<_>>();
    assert_eq!(messages, ["unknown action `Fund City`"]);
}

#[test]
fn an_old_format_of_3_0_has_flags_that_cannot_be_declared() {
    let header = "[datafile]\noptions = \"+Freeciv-3.0-ruleset\"\n";
    let sandbox = Sandbox::with(&File::ALL.map(|file| (file.name(), header)));
    for (format, is_refused) in [("", true), ("format_version = 10", false)] {
        sandbox.write("units.ruleset", format!("{header}{format}\n[control]\nflags0.name = \"Marines\"\n").as_bytes());
        assert_eq!(sandbox.run("check").stdout.contains("adds the flag `Marines` itself"), is_refused);
    }
}

#[test]
fn an_old_version_has_the_syntax_of_every_file_checked() {
    let header = "[datafile]\noptions = \"+Freeciv-2.6-ruleset\"\n";
    let sandbox = Sandbox::with(&File::ALL.map(|file| (file.name(), header)));
    sandbox.write("styles.ruleset", format!("{header}[style_reed\n").as_bytes());
    sandbox.run("check").gives(1, &["no closing bracket", VERDICT, "Not checked: the keys outside the effects"]);
}
