use crate::{HEADER, Run, Sandbox, rule};

const GOV: &str = r#""Gov", "Anarchy", "Player""#;
const TECH: &str = r#""Tech", "Pottery", "Player""#;
const SIZE: &str = r#""MinSize", "3", "City""#;

fn diff(old: &[String], new: &[String]) -> Run {
    let [old, new] = [old, new].map(|rules| HEADER.to_owned() + &rules.concat());
    Sandbox::with(&[("old", &old), ("new", &new)]).run("diff old new")
}

#[test]
fn order_names_layout_and_splitting_are_no_change() {
    let old = [rule("a", "3", &[GOV, TECH]), rule("b", "1", &[r#""Tech", "Writing", "Player""#])];
    let new = [
        rule("x", "  1 ; one", &[r#""tech",  "Writing", "PLAYER", TRUE"#]),
        rule("y", "1", &[TECH, GOV]),
        rule("z", "2", &[GOV, TECH, GOV]),
        rule("nothing", "0", &[SIZE]),
    ];
    diff(&old, &new).gives(0, &["No change in meaning."]);
}

#[test]
fn each_sort_of_change_is_told() {
    let old = [rule("a", "1", &[GOV, TECH])];
    let negated = format!("{GOV}, FALSE");
    diff(&old, &[rule("a", "2", &[GOV, TECH])]).gives(1, &["changed  +1 -> +2 under Anarchy, when", "1 change."]);
    diff(&old, &[rule("b", "1", &[&negated, TECH])]).gives(1, &["now needs that the government is not Anarchy"]);
    diff(&old, &[old[0].clone(), rule("b", "1", &[TECH, GOV])]).gives(1, &["+1 -> +2"]);
    diff(&old, &[rule("a", "5", &[SIZE])]).gives(1, &["removed  +1 under Anarchy", "added    +5 when", "2 changes."]);
    diff(&old, &[rule("a", "x y", &[])]).gives(2, &["new:5:"]);
}

#[test]
fn a_change_in_another_file_shows_in_the_rule_that_it_reaches() {
    let effects = HEADER.to_owned() + &rule("a", "1", &[r#""UnitFlag", "NonMil", "Local""#]);
    let units = |flag: &str| {
        let unit = |name, flag| format!("[unit_{name}]\nname = \"{name}\"\nclass = \"Land\"\nflags = \"{flag}\"\n");
        format!("[unitclass_land]\nname = \"Land\"\n{}{}", unit("Scout", "NonMil"), unit("Spy", flag))
    };
    let sandbox = Sandbox::with(&[
        ("old/effects.ruleset", &effects),
        ("old/units.ruleset", &units("")),
        ("new/effects.ruleset", &effects),
        ("new/units.ruleset", &units("NonMil")),
    ]);
    sandbox
        .run("diff old new")
        .gives(1, &["now depends on the UnitType Spy", "Spy, flags: now has NonMil", "2 changes."]);
    sandbox.write("old/units.ruleset", units("NonMil").replace("Spy", "Agent").as_bytes());
    sandbox
        .run("diff old new")
        .gives(1, &["UnitType\n  removed  Agent  (old/units.ruleset:7:1)\n  added    Spy  (new"]);
    sandbox.run("list new nonmil").gives(0, &["affects Make_Content"]);
    sandbox.run("list new Spy").gives(0, &["Affects Make_Content"]);
}

#[test]
fn another_shape_or_default_role_of_a_fact_is_a_change() {
    let old = "[datafile]\noptions = \"+effects-1\"\n[kind_a]\nname = \"Race\"\nvalues = \"Elf\"\n\
               [fact_a]\nname = \"Race\"\none = \"Race\"\nroles = \"Hero\", \"Foe\"\n[effect_a]\nname = \"Luck\"\n\
               [rule_a]\neffect = \"Luck\"\nvalue = 1\nreqs = { \"type\", \"name\"\n\"Race\", \"Elf\"\n}\n";
    let edited = |from, to| Sandbox::with(&[("old", old), ("new", &old.replace(from, to))]).run("diff old new");
    edited("one =", "set =").gives(1, &["changed  Race: one Race, of Hero -> a set of Race, of Hero", "2 changes."]);
    edited(r#""Hero", "Foe""#, r#""Foe", "Hero""#)
        .gives(1, &["removed  Foe Race", "added    Hero Race", "changed  Race: one Race, of Hero -> one Race, of Foe"]);
}

#[test]
fn case_is_no_change_where_the_dialect_ignores_it() {
    let old = "[datafile]\noptions = \"+effects-1\"\n[kind_a]\nname = \"Gear\"\nvalues = \"Ring\"\n\
               [fact_a]\nname = \"Worn\"\ncounts = \"Gear\"\nroles = \"Hero\", \"Foe\"\n[effect_a]\nname = \"Luck\"\n\
               [rule_a]\neffect = \"Luck\"\nvalue = 1\ngroup = \"Aura\"\nper = \"Worn\", \"Ring\", \"Foe\"\n\
               [rule_b]\neffect = \"Luck\"\nvalue = 2\ngroup = \"aura\"\nreqs = { \"type\", \"name\"\n\"Worn\", \"Ring\"\n}\n";
    let edited =
        |from, to: &str| Sandbox::with(&[("old", old), ("new", &old.replacen(from, to, 1))]).run("diff old new");
    for name in ["Aura", "Gear", "Ring", "Worn", "Hero", "Foe", "Luck"] {
        edited(name, &name.to_uppercase()).gives(0, &["No change in meaning."]);
    }
    edited("Aura", "Halo").gives(1, &["(group Halo)", "1 change."]);

    // A name that no file declares is spelt as its first mention is.
    let rules = [rule("a", "1", &[TECH]), rule("b", "2", &[&TECH.to_lowercase(), GOV])];
    diff(&rules, &[rules[1].clone(), rules[0].clone()]).gives(0, &["No change in meaning."]);
}

#[test]
fn case_is_a_change_where_the_dialect_minds_it() {
    let old = "[building_a]\nname = \"Shrine\"\neffect = { \"name\"\n\"Make_Content\"\n}\n";
    let sandbox = Sandbox::with(&[("old", old), ("new", &old.replace("Shrine", "SHRINE"))]);
    sandbox.run("diff old new").gives(1, &["removed  Shrine", "added    SHRINE"]);
}

#[test]
fn a_rule_is_paired_with_its_counterpart_in_another_version() {
    let ruleset = |version: &str, value: i32, row: &str| {
        let rule =
            format!("type = \"Make_Content\"\nvalue = {value}\nreqs = {{ \"type\", \"name\", \"range\"\n{row}\n}}\n");
        format!("[datafile]\noptions = \"+Freeciv-{version}-ruleset\"\n[effect_{value}]\n{rule}")
    };
    let old = ruleset("2.5", 1, r#""Special", "Irrigation", "Local""#);
    let new = ruleset("3.2", 2, r#""Extra", "Irrigation", "Tile""#);
    let run = Sandbox::with(&[("old", &old), ("new", &new)]).run("diff old new");
    run.gives(1, &["changed  +1 -> +2 when the tile has Irrigation", "1 change."]);
}

#[test]
fn a_rule_that_keeps_its_section_may_change_in_value_and_requirements() {
    diff(&[rule("a", "1", &[GOV, TECH])], &[rule("a", "2", &[GOV, SIZE])])
        .gives(1, &["changed  +1 -> +2", "no longer needs that the player knows Pottery", "1 change."]);
}

#[test]
fn the_cells_of_a_new_value_are_shown() {
    let ruleset = |values, rows| {
        format!(
            "kind Race {{ {values} }}\nfact Race: Race\ntable Grit(race: Race): number {{ Elf: 1, {rows} }}\n\
             effect Armor = Grit(Race)\n"
        )
    };
    let sandbox = Sandbox::with(&[
        ("old.rules", &ruleset("Elf, Orc", "else: 2")),
        ("new.rules", &ruleset("Elf, Orc, Imp", "else: 2")),
    ]);
    sandbox.run("diff old.rules new.rules").gives(1, &["added    Grit(Imp): 2", "2 changes."]);
    sandbox.write("new.rules", ruleset("Imp, Elf, Orc", "Imp: 7, Orc: 3").as_bytes());
    sandbox.run("diff old.rules new.rules").gives(1, &["added    Grit(Imp): 7", "changed  Grit(Orc): 2 -> 3"]);
    sandbox.run("diff old.rules new.rules --format json").gives(1, &[r#""after":"3","before":"2","change":"changed""#]);
}
