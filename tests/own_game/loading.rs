//! Edited files, loaded into a build of each dialect.

use std::path::Path;
use std::process::Command;

use effects_compiler::{Error, Loader};
use effects_runtime::{Op, Ruleset};

use crate::hero::Hero;
use crate::hero::rules::{Effect, Race, Rules};

mod freeciv20 {
    effects_macros::effects!("tests/own_game/rulesets/freeciv20", allow = [warnings]);
}
mod modern {
    effects_macros::effects!("tests/own_game/rulesets/modern", allow = [warnings]);
}

pub const HERO: &str = include_str!("rulesets/hero.ruleset");
const PALADIN: Hero = Hero { rings: 2, foe: Some(Race::Demon) };

pub fn load_text<R: Ruleset>(text: impl AsRef<[u8]>) -> Result<R, Error> {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("rules.ruleset"), text).unwrap();
    effects_compiler::load(folder.path())
}

#[track_caller]
fn assert_needs_rebuild<R: Ruleset>(text: &str, lacking: &str) {
    let error = load_text::<R>(text).unwrap_err();
    assert_eq!(error.diagnostics().iter().filter(|diagnostic| diagnostic.is_error()).count(), 1, "{error}");
    assert!(error.to_string().contains(lacking) && error.to_string().contains("a rebuild is needed"), "{error}");
}

#[test]
fn an_edit_changes_the_loaded_rules_and_no_others() {
    let rules: Rules = load_text(HERO.replace("base = 10", "base = 20").replace("Holy wrath", "Zeal")).unwrap();
    assert_eq!(rules.amount(Effect::Damage, &PALADIN), 54);
    assert_eq!(rules.amounts(&PALADIN)[Effect::Strength], 24);
    assert_eq!(rules.explain(Effect::Damage, &PALADIN).last().unwrap().to_string(), "+50% Zeal");
    assert_eq!(Rules::BUILT_IN.amount(Effect::Damage, &PALADIN), 31);
    assert_eq!(std::thread::spawn(move || rules.amount(Effect::Damage, &PALADIN)).join().unwrap(), 54);
}

#[test]
fn a_bad_edit_gives_its_place() {
    let error = load_text::<Rules>(HERO.replace("base = 10", "base = ten")).unwrap_err();
    let [mistake] = error.diagnostics() else { panic!("{error}") };
    assert_eq!((mistake.line(), mistake.column()), (Some(23), Some(8)));
}

#[test]
fn a_file_cut_short_anywhere_is_loaded_or_refused_as_this_dialect() {
    assert_needs_rebuild::<Rules>("", "the effect `Strength`");
    for end in (0..HERO.len()).step_by(7) {
        if let Err(error) = load_text::<Rules>(&HERO[..end]) {
            assert!(!error.to_string().contains("building"), "{error}");
        }
    }
}

#[test]
fn a_file_saved_on_windows_gives_the_same_amounts() {
    let rules: Rules = load_text(format!("\u{feff}{}", HERO.replace('\n', "\r\n"))).unwrap();
    assert_eq!(rules.amounts(&PALADIN), Effect::amounts(&PALADIN));
}

#[test]
fn what_the_build_lacks_needs_a_rebuild() {
    assert_needs_rebuild::<Rules>(&HERO.replace("Demon", "Devil"), "the Race `Devil`");
    assert_needs_rebuild::<Rules>(&HERO.replace("Foe", "Ally"), "the fact `Ally Race`");
    assert_needs_rebuild::<Rules>(&HERO.replace("one   =", "set   ="), "the fact `Foe Race` as a set of Race");
    let luck = "[effect_luck]\nname = \"Luck\"\n[rule_luck]\neffect = \"Luck\"\nvalue = 1\n";
    assert_needs_rebuild::<Rules>(&format!("{HERO}{luck}"), "the effect `Luck`");
}

#[test]
fn only_the_first_thousand_things_that_the_build_lacks_are_shown() {
    let lacking = |n| format!("[effect_e{n}]\nname = \"E{n}\"\n[rule_e{n}]\neffect = \"E{n}\"\nvalue = 1\n");
    let error = load_text::<Rules>(HERO.to_owned() + &(0..1100).map(lacking).collect::<String>()).unwrap_err();
    let errors: Vec<_> = error.diagnostics().iter().filter(|diagnostic| diagnostic.is_error()).collect();
    assert_eq!((errors.len(), errors[1000].message()), (1001, "stopped reporting after 1000 errors"));
}

#[test]
fn a_loader_gives_the_warnings_with_the_rules() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("rules.ruleset"), HERO.replace(r#"wrath")"#, r#"wrath""#)).unwrap();
    let loaded = Loader::new(folder.path()).load::<Rules>().unwrap();
    assert_eq!(loaded.rules.amount(Effect::Damage, &PALADIN), 31);
    assert!(loaded.warnings.iter().any(|warning| warning.lint() == Some("unclosed_translation")));
}

#[test]
fn a_loader_without_a_disk_says_what_it_read_and_what_it_lacks() {
    let main = "*include \"hero\"\n[rule_more]\neffect = \"Strength\"\nvalue = 100\n";
    let loader = Loader::new("mod").data_dir("game").without_disk().file("mod/rules.ruleset", main);
    let error = loader.load::<Rules>().unwrap_err();
    assert_eq!(error.files(), [Path::new("mod/rules.ruleset")]);
    assert_eq!(error.missing_files()[..2], ["mod/hero", "game/hero"].map(Path::new));

    let loaded = loader.file("game/hero", HERO).load::<Rules>().unwrap();
    assert_eq!(loaded.rules.amount(Effect::Strength, &PALADIN), 114);
    assert_eq!(loaded.files, ["mod/rules.ruleset", "game/hero"].map(Path::new));
    assert_eq!(loaded.missing_files, [Path::new("mod/hero")]);
}

#[test]
fn a_renamed_effect_or_fact_is_found_by_its_alias() {
    let renamed = HERO
        .replace("\"Damage\"", "\"Harm\"")
        .replace("[effect_damage]", "[effect_damage]\naliases = \"Damage\"")
        .replace("\"Equipped\"", "\"Worn\"")
        .replace("[fact_equipped]", "[fact_equipped]\naliases = \"Equipped\"");
    assert_eq!(load_text::<Rules>(renamed).unwrap().amount(Effect::Damage, &PALADIN), 31);
}

#[test]
fn freeciv_2_0_rules_are_retuned() {
    use freeciv20::{Building, Effect, Rules, Target};
    let text = include_str!("rulesets/freeciv20/buildings.ruleset");
    let city = Target::default().with_city_buildings([Building::Shrine]);
    let rules: Rules = load_text(text.replace("\"City\", 1", "\"City\", 4")).unwrap();
    assert_eq!([Effect::MakeContent.amount(&city), rules.amount(Effect::MakeContent, &city)], [1, 4]);
    assert_needs_rebuild::<Rules>(&text.replace("Shrine", "Chapel"), "`Chapel`");
}

#[test]
fn modern_freeciv_rules_are_retuned() {
    use modern::{Effect, Government, Rules, Target};
    let text = include_str!("rulesets/modern/effects.ruleset");
    let player = Target::default().with_government(Government::Council);
    let rules: Rules = load_text(text.replace("value = 2", "value = 5")).unwrap();
    assert_eq!([Effect::MakeContent.amount(&player), rules.amount(Effect::MakeContent, &player)], [2, 5]);
    assert_needs_rebuild::<Rules>(&text.replace("Council", "Senate"), "`Senate`");
}

#[test]
fn a_file_whose_absence_would_change_the_rules_is_needed() {
    mod whole {
        effects_macros::effects!("tests/own_game/rulesets/whole", allow = [warnings]);
    }
    let error = load_text::<whole::Rules>(include_str!("rulesets/whole/effects.ruleset")).unwrap_err();
    assert!(error.to_string().contains("compiled with a `buildings.ruleset`"), "{error}");
    assert!(effects_compiler::load::<whole::Rules>("tests/own_game/rulesets/whole").is_ok());
}

#[test]
fn the_limit_of_an_undeclared_effect_has_the_place_of_its_rule() {
    mod scaled {
        effects_macros::effects!("tests/own_game/rulesets/scaled", allow = [warnings]);
    }
    use scaled::{Effect, Multiplier, Rules, Target};
    let zealot = Target::default().with_multiplier_setting(Multiplier::Zeal, 3_000_000);
    for rules in [Rules::BUILT_IN, effects_compiler::load("tests/own_game/rulesets/scaled").unwrap()] {
        let parts: Vec<_> = rules.explain(Effect::MakeContent, &zealot).map(|part| (part.op(), part.place())).collect();
        let place = Effect::MakeContent.rules()[0].place();
        assert_eq!(parts, [(Op::Add, place), (Op::Limit, place)]);
    }
}

#[test]
fn a_needed_file_may_be_edited_until_it_shapes_nothing() {
    mod removed {
        effects_macros::effects!("tests/own_game/rulesets/removed", allow = [warnings]);
    }
    use removed::{Building, Effect, Rules, Target};
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("buildings.ruleset"), include_str!("rulesets/removed/buildings.ruleset"))
        .unwrap();
    let error = effects_compiler::load::<Rules>(folder.path()).unwrap_err();
    assert!(error.to_string().contains("compiled with a `techs.ruleset`"), "{error}");

    std::fs::write(folder.path().join("techs.ruleset"), "[advance_magic]\nname = \"Magic\"\n").unwrap();
    let rules: Rules = effects_compiler::load(folder.path()).unwrap();
    assert_eq!(rules.amount(Effect::MakeContent, &Target::default().with_city_buildings([Building::Tower])), 1);
}

#[test]
fn a_lacking_name_is_found_behind_named_conditions() {
    let needing = |head: &str, row: &str| format!("{head}\nreqs = {{ \"type\", \"name\"\n{row}\n}}\n");
    let text = [
        HERO.replacen("\"Human\"", "\"Elf\", \"Human\"", 1),
        needing("[condition_a]\nname = \"A\"", r#""Race", "Elf""#),
        needing("[condition_b]\nname = \"B\"", r#""Condition", "A""#),
        needing("[rule_elf]\neffect = \"Armor\"\nvalue = 1", r#""Condition", "B""#),
    ];
    assert_needs_rebuild::<Rules>(&text.concat(), "the Race `Elf`");
}

#[test]
fn swapped_roles_need_a_rebuild() {
    assert_needs_rebuild::<Rules>(&HERO.replace(r#""Self", "Foe""#, r#""Foe", "Self""#), "one Race, of Foe");
}

#[test]
fn two_mods_may_both_include_the_games_rules() {
    let bonus = |name: &str, value| {
        format!("*include \"effects.ruleset\"\n[rule_{name}]\neffect = \"Strength\"\nvalue = {value}\n")
    };
    let folder = tempfile::tempdir().unwrap();
    let both = "*include \"a\"\n*include \"b\"\n".to_owned();
    for (name, text) in
        [("effects.ruleset", HERO.to_owned()), ("a", bonus("a", 100)), ("b", bonus("b", 200)), ("rules.ruleset", both)]
    {
        std::fs::write(folder.path().join(name), text).unwrap();
    }
    assert_eq!(effects_compiler::load::<Rules>(folder.path()).unwrap().amount(Effect::Strength, &PALADIN), 314);
}

/// This package is such a game: it compiles its rules in a build script.
#[test]
fn a_game_that_never_loads_links_no_parser() {
    let arguments = "tree --offline --package example-game --edges normal,no-proc-macro --prefix none --format {p}:{f}";
    let output = Command::new(env!("CARGO")).args(arguments.split(' ')).output().unwrap();
    let tree = String::from_utf8(output.stdout).unwrap();
    let runtime = tree.lines().find(|line| line.starts_with("effects-runtime ")).expect("the game links the runtime");
    assert!(!runtime.rsplit(':').next().unwrap().contains("load"), "{tree}");
    assert!(!tree.lines().any(|line| line.starts_with("effects-compiler ") || line.starts_with("pest")), "{tree}");
}

#[test]
fn a_batch_has_a_row_for_each_target_under_either_rules() {
    let loaded: Rules = load_text(HERO.replace("base = 10", "base = 20")).unwrap();
    let (effects, heroes) =
        ([Effect::Damage, Effect::Strength, Effect::Damage], [PALADIN, Hero { rings: 0, foe: None }]);
    for (rules, expected) in [(Rules::BUILT_IN, [31, 14, 31, 15, 10, 15]), (loaded, [54, 24, 54, 30, 20, 30])] {
        let mut amounts = [0; 6];
        rules.batch(&effects, &heroes, &mut amounts);
        assert_eq!(amounts, expected);
        rules.batch(&[], &heroes, &mut []);
    }
}

#[test]
#[should_panic(expected = "one amount for each effect of each target")]
fn a_loaded_batch_needs_the_right_room() {
    load_text::<Rules>(HERO).unwrap().batch(&[Effect::Damage], &[PALADIN], &mut [0; 2]);
}

#[test]
fn loaded_amounts_allocate_nothing() {
    for text in [HERO.to_owned(), HERO.replace(r#""Human", "Undead", "Demon""#, r#""Demon", "Undead""#)] {
        let rules: Rules = load_text(text).unwrap();
        let used = allocation_counter::measure(|| {
            let mut row = [0];
            rules.batch(&[Effect::Damage], &[PALADIN], &mut row);
            assert_eq!(
                [rules.amount(Effect::Damage, &PALADIN), rules.amounts(&PALADIN)[Effect::Damage], row[0]],
                [31; 3]
            );
        });
        assert_eq!(used.count_total, 0);
    }
}
