//! `diff` of what a Freeciv ruleset says beside its effects.

use serde_json::{Value, json};

use crate::{HEADER, Run, Sandbox, rule};

const FILES: [(&str, &str); 6] = [
    (
        "units",
        "[unitclass_land]\nname = \"Land\"\n\
         [unit_scout]\nname = _(\"Scout\")\nclass = \"Land\"\nbuild_cost = 10\nflags = \"NonMil\", \"IgZOC\"\n\
         graphic = \"u.scout\"\nhelptext = \"Sees far.\"\nveteran_power_fact = 100, 150\n\
         bonuses = { \"flag\", \"type\", \"value\"\n\"NonMil\", \"DefenseMultiplier\", 1\n}\n\
         [unit_pike]\nname = \"Pike\"\nclass = \"Land\"\nbuild_cost = 20\nuk_gold = 1\n",
    ),
    (
        "buildings",
        "[building_shrine]\nname = \"Shrine\"\ngenus = \"Improvement\"\nbuild_cost = 30\n\
         reqs = { \"type\", \"name\", \"range\"\n\"Tech\", \"Ritual\", \"Player\"\n\"MinSize\", \"3\", \"City\"\n}\n",
    ),
    ("terrain", "[terrain_hills]\nname = \"Hills\"\nfood = 1\nresources = \"Coal\", \"Wine\"\nresource_freq = 1, 3\n"),
    (
        "actions",
        "[actionenabler_a]\naction = \"Pillage\"\nactor_reqs = { \"type\", \"name\", \"range\", \"present\"\n\
         \"UnitClass\", \"Land\", \"Local\", TRUE\n\"UnitFlag\", \"NonMil\", \"Local\", FALSE\n}\n\
         [actionenabler_b]\naction = \"Pillage\"\nactor_reqs = { \"type\", \"name\", \"range\"\n\
         \"UnitType\", \"Scout\", \"Local\"\n}\n",
    ),
    ("game", "[civstyle]\nfood_cost = 2\n"),
    ("governments", "[multiplier_zeal]\nname = \"Zeal\"\nstart = 0\nstop = 4\nstep = 1\n"),
];

/// Compares the ruleset with a copy in which each `from` is replaced, in the one file that has it.
#[track_caller]
fn edited(edits: &[(&str, &str)]) -> Sandbox {
    let effects = HEADER.to_owned() + &rule("a", "2", &[]) + "multiplier = \"Zeal\"\n";
    let sandbox = Sandbox::with(&[]);
    for (from, _) in edits {
        assert_eq!(FILES.iter().filter(|(_, text)| text.contains(from)).count(), 1, "{from}");
    }
    for (file, text) in FILES.into_iter().chain([("effects", &*effects)]) {
        let later = edits.iter().fold(text.to_owned(), |text, (from, to)| text.replacen(from, to, 1));
        sandbox.write(&format!("old/{file}.ruleset"), text.as_bytes());
        sandbox.write(&format!("new/{file}.ruleset"), later.as_bytes());
    }
    sandbox
}

#[track_caller]
fn diff(from: &str, to: &str) -> Run {
    edited(&[(from, to)]).run("diff old new")
}

#[test]
fn spelling_order_defaults_and_presentation_are_no_change() {
    let (pike, scout) =
        ("[unit_pike]\nname = \"Pike\"\nclass = \"Land\"\nbuild_cost = 20\nuk_gold = 1\n", "[unit_scout]\n");
    let edits = [
        (pike, ""),
        (scout, &format!("; Moved up.\n{pike}[unit_rover]\nuk_food = 0\nobsolete_by = \"None\"\nroles = \"\"\n")),
        ("_(\"Scout\")", "_(\"?unit:Rover\")\nrule_name = \"SCOUT\""),
        ("\"NonMil\", \"IgZOC\"", "\"igzoc\", \"NonMil\""),
        ("u.scout", "u.rover"),
        ("Sees far.", "Sees further."),
        (
            "\"value\"\n\"NonMil\", \"DefenseMultiplier\", 1",
            "\"value\", \"quiet\"\n\"nonmil\", \"DefenseMultiplier\", 1, TRUE",
        ),
        (
            "\"range\"\n\"Tech\", \"Ritual\", \"Player\"\n\"MinSize\", \"3\", \"City\"",
            "\"range\", \"present\"\n\"MinSize\", 3, \"city\", TRUE\n\"tech\", \"ritual\", \"Player\"",
        ),
        ("\"Coal\", \"Wine\"\nresource_freq = 1, 3", "\"Wine\", \"Coal\"\nresource_freq = 3, 1"),
        ("[actionenabler_a]", "[actionenabler_z]"),
        ("[civstyle]\nfood_cost = 2\n", "[illness]\nillness_on = FALSE\n[about]\nname = \"Mine\"\n"),
    ];
    assert_eq!(edited(&edits).run("diff old new").stdout, "No change in meaning.\n");
}

#[test]
fn each_sort_of_key_is_compared() {
    for (from, to, change) in [
        (
            "build_cost = 10",
            "build_cost = 15",
            "UnitType\n  changed  Scout, build_cost: 10 -> 15  (new/units.ruleset:6:1)",
        ),
        ("uk_gold = 1\n", "", "Pike, uk_gold: 1 -> 0"),
        ("uk_gold = 1", "uk_gold = \"1\"", "Pike, uk_gold: 1 -> 0"),
        ("\"IgZOC\"", "\"IgTer\"", "Scout, flags: no longer has IgZOC; now has IgTer"),
        ("100, 150", "150, 100", "veteran_power_fact: 100, 150 -> 150, 100"),
        ("Multiplier\", 1", "Multiplier\", 2", "now has (flag NonMil, type DefenseMultiplier, value 2)"),
        (
            "\"MinSize\", \"3\", \"City\"",
            "\"Gov\", \"Crown\", \"Player\"",
            "no longer needs MinSize 3 (City); now needs Gov Crown",
        ),
        ("1, 3", "3, 1", "now has Coal (frequency 3), Wine"),
        (
            "\"Local\", FALSE",
            "\"Local\", TRUE",
            "Pillage, actor_reqs: no longer needs not UnitFlag NonMil (Local); now needs",
        ),
        (
            "[civstyle]\nfood_cost = 2",
            "[culture]\nmigration_pml = 9",
            "game.ruleset\n  changed  [culture], migration_pml: 50 -> 9",
        ),
    ] {
        diff(from, to).gives(1, &[change, "\n1 change."]);
    }
    diff("[actionenabler_b]\naction = \"Pillage\"", "[actionenabler_b]\naction = \"Attack\"")
        .gives(1, &["added    Attack", "removed  Pillage", "actor_reqs: UnitType Scout (Local)", "2 changes."]);
}

#[test]
fn a_range_moves_without_any_rule_changing() {
    let sandbox = edited(&[("stop = 4", "stop = 5")]);
    sandbox.run("diff old new").gives(1, &["Ranges that moved\n  Make_Content: 0 to 8 -> 0 to 10\n\n1 change."]);
    let found: Value = serde_json::from_str(&sandbox.run("diff old new --format json").stdout).unwrap();
    let change = json!({
        "subject": "Multiplier", "change": "changed", "text": "Zeal, stop: 4 -> 5", "before": "4", "after": "5",
        "details": [], "revision": null, "file": "new/governments.ruleset", "line": 4, "column": 1,
    });
    let range = |greatest| json!({ "least": 0, "greatest": greatest, "exact": true });
    let moved = json!({ "effect": "Make_Content", "before": range(8), "after": range(10) });
    assert_eq!(found, json!({ "changes": [change], "ranges": [moved], "notes": [] }));
}

#[test]
fn a_file_that_freeciv_would_refuse_is_still_compared() {
    let sandbox = edited(&[("action = \"Pillage\"", "action \"Pillage\""), ("food = 1", "food = 2")]);
    sandbox.run("diff old new").gives(1, &["Hills, food: 1 -> 2", "The later actions.ruleset has mistakes"]);
}

#[test]
fn a_faithful_port_to_another_version_is_no_change() {
    let enabler = |range| {
        format!(
            "[actionenabler_a]\naction = \"Attack\"\n\
             target_reqs = {{ \"type\", \"name\", \"range\"\n\"TerrainClass\", \"Land\", \"{range}\"\n}}\n"
        )
    };
    let unit = |needs| format!("[unit_a]\nname = \"Pike\"\n{needs}\n");
    let sandbox = Sandbox::with(&[
        ("old/effects.ruleset", &HEADER.replace("3.2", "3.1")),
        ("old/game.ruleset", &enabler("Local")),
        ("old/units.ruleset", &unit("tech_req = \"Iron\"\nimpr_req = \"None\"")),
        ("new/effects.ruleset", HEADER),
        ("new/actions.ruleset", &enabler("Tile")),
        (
            "new/units.ruleset",
            &unit("hitpoints = 10\nreqs = { \"type\", \"name\", \"range\"\n\"Tech\", \"Iron\", \"Player\"\n}"),
        ),
    ]);
    sandbox.run("diff old new").gives(0, &["No change in meaning."]);
}

#[test]
fn versions_that_are_not_described_are_compared_key_by_key() {
    let unit =
        |cost, flags| format!("[unit_a]\nname = \"Pike\"\nbuild_cost = {cost}\nflags = {flags}\nodd_key = {cost}\n");
    let header = HEADER.replace("3.2", "2.5");
    let sandbox = Sandbox::with(&[
        ("old/effects.ruleset", &header),
        ("old/units.ruleset", &unit(10, r#""NonMil", "IgZOC""#)),
        ("new/effects.ruleset", &header),
        ("new/units.ruleset", &unit(20, r#""IgZOC", "NonMil""#)),
    ]);
    sandbox.run("diff old new").gives(1, &["Pike, build_cost: 10 -> 20", "Pike, odd_key: 10 -> 20", "2 changes."]);
}
