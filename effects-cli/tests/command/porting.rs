//! `check` on a ruleset of another version.

use std::fs;

use crate::Sandbox;

const OLD: &str = "[datafile]\noptions = \"+Freeciv-3.0-ruleset\"\n";

fn table(key: &str, row: &str) -> String {
    format!("{key} = {{ \"type\", \"name\", \"range\"\n{row}\n}}\n")
}

#[test]
fn pure_renames_are_mended_in_every_file() {
    let files = |[range, action, relation, key, bonus]: [&str; 5]| {
        let rule = table("reqs", &format!(r#""Extra", "Ditch", "{range}""#));
        let actor = table("actor_reqs", &format!(r#""DiplRel", "{relation}", "Local""#));
        let site = table("reqs", &format!(r#""TerrainClass", "Land", "{range}""#));
        let bonuses = format!("bonuses = {{ \"flag\", \"type\", \"value\"\n\"IgTer\", \"{bonus}\", 1\n}}\n");
        [
            ("effects.ruleset", format!("{OLD}[effect_a]\ntype = \"Output_Add_Tile\"\nvalue = 1\n{rule}")),
            ("actions.ruleset", format!("{OLD}[actionenabler_a]\naction = \"{action}\"\n{actor}")),
            ("terrain.ruleset", format!("{OLD}[extra_ditch]\nname = \"Ditch\"\n{site}")),
            ("units.ruleset", format!("{OLD}[unit_scout]\nname = \"Scout\"\n{key} = 50, 0\n{bonuses}")),
        ]
    };
    let old = files(["Local", "Recycle Unit", "Is foreign", "veteran_raise_chance", "Firepower1"]);
    let sandbox = Sandbox::with(&old.each_ref().map(|(name, text)| (*name, text.as_str())));
    sandbox.run("check --dialect 3.2 --fix");
    for (name, text) in files(["Tile", "Disband Unit Recover", "Foreign", "veteran_base_raise_chance", "LowFirepower"])
    {
        assert_eq!(fs::read_to_string(sandbox.path(name)).unwrap(), text);
    }
}

#[test]
fn a_key_or_flag_that_went_says_what_took_its_place() {
    let units = format!("{OLD}[unit_sub]\nname = \"Sub\"\ntech_req = \"None\"\nflags = \"Partial_Invis\"\n");
    let terrain = format!("{OLD}[terrain_moor]\nname = \"Moor\"\nmining_result = \"no\"\n");
    let sandbox = Sandbox::with(&[("effects.ruleset", OLD), ("units.ruleset", &units), ("terrain.ruleset", &terrain)]);
    let run = sandbox.run("check --dialect 3.2");
    run.gives(0, &["move it to a row of `reqs`", "`vision_layer = \"Stealth\"`", "another terrain in `plant_result`"]);
    assert!(!run.stdout.contains("did you mean"), "{}", run.stdout);
}

#[test]
fn only_check_refuses_a_good_at_an_unknown_range_in_freeciv21() {
    let rule =
        format!("[effect_a]\ntype = \"Make_Content\"\nvalue = 7\n{}", table("reqs", r#""Good", "Silk", "Town""#));
    let sandbox = Sandbox::with(&[("effects.ruleset", &rule)]);
    sandbox.run("check --dialect freeciv21").gives(1, &["Freeciv refuses this", "falls back on `Local`"]);
    sandbox.run("check --dialect 3.0").gives(0, &["Freeciv reads it as `City`"]);
    sandbox.run("explain . Make_Content --dialect freeciv21 -f city_goods=Silk").gives(0, &["Make_Content = 7"]);
}

#[test]
fn a_branch_of_freeciv21_refuses_a_demand_that_it_cannot_meet() {
    let header = "[datafile]\noptions = \"+Freeciv-ruleset-Devel-2017.Jan.02 +Unit_Reachable\"\n";
    let sandbox = Sandbox::with(&[("effects.ruleset", header)]);
    let is_refused =
        |dialect| sandbox.run(&format!("check --dialect {dialect}")).stdout.contains("demands `Unit_Reachable`");
    assert_eq!(["freeciv21", "freeciv21-3.1", "freeciv21-dev"].map(is_refused), [false, true, false]);
}
