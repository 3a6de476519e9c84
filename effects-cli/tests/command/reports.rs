//! `explain`, `list`, `diff` and `doc` on a game's own vocabulary, and the manual's folder.

#[cfg(unix)]
use std::collections::BTreeSet;
use std::fs;

use crate::{HEADER, Sandbox, rule};

const HERO: &str = include_str!("../rulesets/hero.ruleset");

#[test]
fn explain_reads_every_shape_of_fact() {
    let sandbox = Sandbox::with(&[("hero", HERO)]);
    for (facts, status, texts) in [
        ("Strength -f Equipped=ring_of_might:3,Buckler", 0, &["Strength = 16", "which comes to +6"][..]),
        ("Strength", 0, &["Strength = 10", "is not given", "Equipped: a count of each Item"]),
        ("Damage -f Equipped=Ring_of_Might -f Level=5", 0, &["Damage = 27"]),
        ("Damage -f Level=4", 0, &["Damage = 15", "failed: Level"]),
        ("Armor -f Equipped=Buckler -f Equipped=Shield,_Tower", 0, &["Armor = 20", "does not stack"]),
        ("Armor -f Equipped=Buckler -f Stunned", 0, &["Armor = 0", "an override replaces it"]),
        ("Armor -f Equipped=Buckler -f Stunned=no", 0, &["Armor = 5"]),
        ("Armour", 2, &["did you mean `Armor`?"]),
        ("Armor -f Equiped=Buckler", 2, &["did you mean `Equipped`?"]),
        ("Armor -f Equipped=Bucklr", 2, &["did you mean `Buckler`?"]),
        ("Armor -f Equipped=Buckler:-1", 2, &["from 0 to 4294967295"]),
        ("Strength -f Equipped=Ring_of_Might:4294967295", 0, &["Strength = 2147483647"]),
        ("Armor -f Equipped=Buckler:4294967296", 2, &["from 0 to 4294967295"]),
        ("Armor -f Equipped=Buckler:4294967295,Buckler", 2, &["adds up to 4294967296"]),
        ("Armor -f Level=2147483648", 2, &["from -2147483648 to 2147483647"]),
        ("Armor -f Level=high", 2, &["not a whole number"]),
        ("Armor -f Level", 2, &["needs `=`"]),
        ("Armor -f Level=1 -f Level=2", 2, &["twice"]),
    ] {
        sandbox.run(&format!("explain hero {facts}")).gives(status, texts);
    }
}

#[test]
fn a_wider_range_holds_what_the_narrower_one_does_unless_it_is_given() {
    let sandbox =
        Sandbox::with(&[("rules", &(HEADER.to_owned() + &rule("a", "1", &[r#""Tech", "Pottery", "World""#])))]);
    sandbox.run("explain rules Make_Content -f player_techs=Pottery").gives(0, &["Make_Content = 1"]);
    sandbox.run("explain rules Make_Content -f player_techs=Pottery -f world_techs=").gives(0, &["Make_Content = 0"]);
}

#[test]
fn list_and_diff_follow_effects_that_feed_others() {
    let tuned = HERO.replace("base = 10", "base = 12").replace("1.5", "1.25");
    let sandbox = Sandbox::with(&[("hero", HERO), ("tuned", &tuned)]);
    sandbox.run("list hero").gives(0, &["Damage    2 rules    reads Equipped, Level"]);
    sandbox.run("list hero Strength").gives(0, &["It starts at 10.", "Affects Damage"]);
    sandbox.run("list hero Item").gives(0, &["  Ring of Might\n"]);
    sandbox.run("list hero Bucklr").gives(2, &["did you mean `Buckler`?"]);
    sandbox.run("diff hero tuned").gives(1, &["it starts at 10 -> it starts at 12", "-> +1.25 for each", "2 changes."]);
}

#[test]
fn a_manual_replaces_only_its_own_pages() {
    let renamed = HERO.replace("Buckler", "Targe");
    let sandbox = Sandbox::with(&[("hero", HERO), ("renamed", &renamed), ("site/index.html", "mine")]);
    sandbox.run("doc hero --out site").gives(2, &["it holds other files"]);
    sandbox.run("doc hero").gives(0, &["index.html"]);
    assert!(sandbox.path("manual/item-buckler.html").exists());
    sandbox.write("manual/notes.html", b"mine");
    sandbox.run("doc renamed").gives(0, &[]);
    let exists =
        ["item-buckler", "item-targe", "notes"].map(|page| sandbox.path(&format!("manual/{page}.html")).exists());
    assert_eq!(exists, [false, true, true]);
    assert_eq!(fs::read_to_string(sandbox.path("site/index.html")).unwrap(), "mine");
}

#[cfg(unix)]
#[test]
fn a_manual_that_ran_out_of_room_can_be_written_again() {
    for setup in ["trap '' XFSZ; ulimit -f 0", "ulimit -f 0", "ulimit -f 1"] {
        let sandbox = Sandbox::with(&[("hero", HERO)]);
        let contents = || -> BTreeSet<_> {
            let paths = fs::read_dir(sandbox.path("manual")).unwrap().map(|entry| entry.unwrap().path());
            paths.map(|path| (fs::read(&path).unwrap(), path)).collect()
        };
        // First into a new folder, and then over a whole manual.
        let [first, second] = [(); 2].map(|()| {
            assert!(!sandbox.succeeds_after(setup, "doc hero"), "{setup}");
            sandbox.run("doc hero").gives(0, &["index.html"]);
            contents()
        });
        assert!(first == second && !sandbox.path("manual/.effects-doc-draft").exists(), "{setup}");
    }
}

#[test]
fn names_become_neither_markup_nor_paths() {
    let sandbox = Sandbox::with(&[("rules", include_str!("../rulesets/markup.ruleset"))]);
    sandbox.run("doc rules --out deep/down").gives(0, &[]);
    assert_eq!(fs::read_dir(sandbox.path("deep")).unwrap().count(), 1);
    let mut shown = 0;
    for entry in fs::read_dir(sandbox.path("deep/down")).unwrap().map(Result::unwrap) {
        let (name, text) = (entry.file_name().into_string().unwrap(), fs::read_to_string(entry.path()).unwrap());
        assert!(name.chars().all(|c| c.is_ascii_alphanumeric() || "-_.".contains(c)), "{name}");
        if text.starts_with("<!DOCTYPE") {
            assert!(!text.contains("<script>") && !text.contains("<img"), "{text}");
            shown += usize::from(text.contains("&#60;script&#62;"));
        }
    }
    assert!(shown > 0);
}

#[test]
fn a_removed_rule_takes_no_part_in_the_stacking() {
    for (stacking, sign) in [("Min", ""), ("Max", "-")] {
        let game = format!(
            "[datafile]\noptions = \"+effects-1\"\n[effect_cost]\nname = \"Cost\"\nstacking = \"{stacking}\"\n\
             [rule_road]\neffect = \"Cost\"\nvalue = {sign}3\n[rule_rail]\neffect = \"Cost\"\nvalue = {sign}1\n"
        );
        let twice = "*include \"game\"\n[rule_a]\nremoves = \"rule_rail\"\n[rule_b]\nremoves = \"rule_rail\"\n";
        let sandbox = Sandbox::with(&[("game", &game), ("mod", twice)]);
        sandbox.run("explain mod Cost").gives(0, &[&format!("Cost = {sign}3\n")]);
        sandbox.run("check mod").gives(0, &["no mistakes in 1 rule."]);
    }
}

#[test]
fn a_doubtful_removal_is_one_error() {
    let old = "[rule_old]\neffect = \"Armor\"\nvalue = 1\n[rule_gone]\n";
    for (rest, message) in [
        ("removes = \"old\"", "did you mean `rule_old`?"),
        ("removes = \"rule_gone\"", "is a removal, and not a rule"),
        ("removes = \"rule_old\"\nvalue = 0", "`value` does not go with `removes`"),
        (
            "removes = \"rule_old\"\n[rule_new]\nreplaces = \"rule_old\"\neffect = \"Armor\"\nvalue = 2",
            "remove `rule_new` instead",
        ),
    ] {
        Sandbox::with(&[("hero", &[HERO, old, rest].concat())]).run("check hero").gives(1, &[message, "1 error"]);
    }
}
