mod brute_force;

use serde_json::Value;

use crate::{HEADER, Run, Sandbox, rule};

const GOVERNMENTS: &str = "[government_a]\nname = \"Clan\"\n[government_b]\nname = \"King's Crown\"\n\
                           [multiplier_a]\nname = \"Zeal\"\nstart = 0\nstop = 1000\nstep = 1\nfactor = 33\n";

fn sandbox(rules: &[String]) -> Sandbox {
    Sandbox::with(&[
        ("r/effects.ruleset", &(HEADER.to_owned() + &rules.concat())),
        ("r/governments.ruleset", GOVERNMENTS),
    ])
}

fn town() -> Vec<String> {
    vec![
        rule("a", "2", &[r#""Building", "Shrine, Old", "City""#, r#""Building", "Spire", "Player", FALSE"#]),
        rule("b", "3", &[r#""Building", "Spire", "Player""#, r#""Tech", "Writing", "World", FALSE"#]),
        rule("c", "4", &[r#""Gov", "King's Crown", "Player""#, r#""MinSize", "6", "City""#]),
        rule("d", "-1", &[r#""Tech", "Writing", "Player""#, r#""CityStatus", "Starved", "City""#]),
        rule("e", "2", &[r#""Building", "Shrine, Old", "City""#, r#""Building", "Mill", "City""#]),
    ]
}

#[test]
fn explain_gives_each_amount_for_its_facts() {
    let sandbox = sandbox(&town());
    let found: Value = serde_json::from_str(&sandbox.run("range r --format json").stdout).unwrap();
    for (end, amount) in [("least", -1), ("greatest", 9)] {
        let extreme = &found["effects"][0][end];
        assert_eq!((&extreme["amount"], &extreme["exact"]), (&amount.into(), &true.into()));
        let mut explain = sandbox.command("explain r Make_Content");
        for fact in extreme["facts"].as_array().unwrap() {
            explain.args(["--fact", fact.as_str().unwrap()]);
        }
        Run::of(&mut explain).gives(0, &[&format!("Make_Content = {amount}\n")]);
    }
    sandbox.run("range r make_content").gives(0, &[r"--fact 'government=King'\''s Crown'", "+4 under King's Crown"]);
}

#[test]
fn a_bound_is_called_one() {
    sandbox(&town()).run("range r --budget 0").gives(0, &["ran out of budget. 11 is only a bound."]);

    // Between its ends, a multiplier with this many settings is not tried.
    let scaled = |name, value| rule(name, value, &[]) + "multiplier = \"Zeal\"\n";
    sandbox(&[scaled("a", "2"), scaled("b", "-1")]).run("range r").gives(0, &["334 is only a bound"]);
    sandbox(&[scaled("a", "2"), scaled("b", "1")])
        .run("range r")
        .gives(0, &["0 to 990\n", "multiplier_setting=Zeal:1000"]);
}

#[test]
fn a_kind_without_its_file_has_other_values_too() {
    let rules = [rule("a", "1", &[r#""Terrain", "Hills", "Tile", FALSE"#])];
    sandbox(&rules).run("range r").gives(0, &["0 to 1\n", "'terrain=(any other)'"]);
}

#[test]
fn what_has_no_range_is_refused() {
    let sandbox = Sandbox::with(&[("a.rules", "effect Luck = 1\n"), ("empty", HEADER)]);
    sandbox.run("range a.rules").gives(2, &["only Freeciv's rulesets"]);
    sandbox.run("range empty").gives(0, &["No effect has a rule."]);
    sandbox.run("range empty Make_Happy").gives(0, &["Make_Happy: 0 to 0"]);
    sandbox.run("range empty Make_Hapy").gives(2, &["did you mean `Make_Happy`?"]);
}

#[test]
fn check_holds_a_pinned_range() {
    let pinned = |comment: &str| sandbox(&[vec![format!("{comment}\n")], town()].concat());
    for kept in ["Make_Content, -1..9", "make_content, ..20", " Make_Content , -5.. ", "Make_Happy, 0..0"] {
        pinned(&format!("; effects: range({kept}) by design")).run("check r").gives(0, &["Found no mistakes"]);
    }
    let broken = pinned("; effects: range(Make_Content, 0..8)");
    broken
        .run("check r")
        .gives(1, &["reach 9, which is above the pinned 8", "reach -1, which is below", "this counts"]);
    broken.run("list r").gives(0, &["Make_Content"]);
    pinned("# effects: range(Make_Contnt, 0..8)").run("check r").gives(1, &["did you mean `Make_Content`?", ":3:12"]);
    for wrong in
        ["Make_Content)", "Make_Content, 9..1)", "Make_Content, ..)", "Make_Content, 0..x)", "Make_Content, 0..9"]
    {
        pinned(&format!("; effects: range({wrong}")).run("check r").gives(1, &["no range that can be held"]);
    }
    pinned("; effects: range of the temple").run("check r").gives(0, &["Found no mistakes"]);
    pinned("description = \"\n; effects: range(Make_Content, 0..0)\n\"")
        .run("check r")
        .gives(0, &["Found no mistakes"]);
}
