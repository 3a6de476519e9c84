//! What `explain` tells people, and `explain` and `list` as JSON.

use serde_json::{Value, json};

use crate::{HEADER, Run, Sandbox, rule};

const SHRINE: &str = r#""Building", "Shrine", "City""#;
const NOT_CHAOS: &str = r#""Gov", "Chaos", "Player", FALSE"#;
const GAME: &str = "kind Race { Human, Undead }\nfact Level: 1..60 = 1\nfact Luck: 0..9\nfact Race: Race\nfact Night: flag\n\
                    effect Damage(foe: Actor?) = Level / 2 rounds floor\n\
                    rule Zeal: Damage +50% when Level >= 3\n\
                    rule Bane: Damage +1 when foe.Race = Undead\n\
                    rule Dusk: Damage +2 when Level >= 50 and Night\n";

fn town(rules: &[&[&str]]) -> Sandbox {
    let rules = rules.iter().enumerate().map(|(number, rows)| rule(&number.to_string(), "1", rows));
    Sandbox::with(&[("town/effects.ruleset", &(HEADER.to_owned() + &rules.collect::<String>()))])
}

#[track_caller]
fn parsed(run: &Run) -> Value {
    run.gives(0, &[]);
    assert_eq!(run.stdout.lines().count(), 1);
    serde_json::from_str(&run.stdout).unwrap()
}

#[test]
fn a_fact_that_is_not_given_has_not_failed() {
    let sandbox = town(&[&[SHRINE, NOT_CHAOS]]);
    let absent = sandbox.run("explain town Make_Content -f city_buildings=Shrine");
    absent.gives(0, &["      government is not given\n"]);
    assert!(!absent.stdout.contains("failed"));
    let chaos = sandbox.run("explain town Make_Content -f city_buildings=Shrine -f government=Chaos");
    chaos.gives(0, &["      failed: the government is not Chaos\n"]);
}

#[test]
fn an_absent_fact_that_would_change_nothing_is_not_blamed() {
    let sandbox = town(&[&[SHRINE]]);
    let obsolete_by = "{ \"type\", \"name\", \"range\"\n\"Tech\", \"Logic\", \"Player\"\n}";
    let shrine = format!("{HEADER}[building_shrine]\nname = \"Shrine\"\nobsolete_by = {obsolete_by}\n");
    sandbox.write("town/buildings.ruleset", shrine.as_bytes());
    sandbox.run("explain town Make_Content -f city_buildings=").gives(0, &["failed: the city has Shrine"]);
    sandbox.run("explain town Make_Content -f player_techs=Logic").gives(0, &["failed: the city has Shrine"]);
    sandbox.run("explain town Make_Content -f player_techs=").gives(0, &["      city_buildings is not given"]);
}

#[test]
fn a_fact_that_nothing_reads_is_noted_with_its_like() {
    let sandbox = town(&[&[SHRINE], &[r#""Tech", "Logic", "World""#], &[r#""MinSize", "3", "City""#]]);
    let run =
        sandbox.run("explain town Make_Content -f Building=Shrine -f trade_size=4 -f year=1 -f player_techs=Logic");
    let notes =
        "does not read\n  building: did you mean `city_buildings`?\n  trade_size: did you mean `city_size`?\n  year\n";
    assert!(run.stdout.ends_with(notes), "{}", run.stdout);
    sandbox.run("explain town Make_Content -f player_techs=").gives(0, &["      world_techs is not given\n"]);
    let sandbox = Sandbox::with(&[("game.rules", GAME)]);
    sandbox.run("explain game.rules Damage -f Luck=2 -f Night").gives(0, &["does not read\n  Luck\n"]);
}

#[test]
fn only_the_nearest_misses_are_shown_unless_all_are_asked_for() {
    let techs: Vec<_> = (0..20).map(|tech| format!(r#""Tech", "T{tech}", "Player""#)).collect();
    let alone: Vec<_> = techs.iter().map(|tech| [tech.as_str()]).collect();
    let (far, near) = ([&techs[0], NOT_CHAOS], [SHRINE, &techs[19]]);
    let sandbox = town(&alone.iter().map(|rows| &rows[..]).chain([&far[..], &near]).collect::<Vec<_>>());
    let command = "explain town Make_Content -f city_buildings=Shrine -f player_techs= -f government=Chaos";
    let usual = sandbox.run(command);
    usual.gives(
        0,
        &["Near misses\n  +1 when the city has Shrine and", "14 other rules do not count; `--all` shows why."],
    );
    assert!(!usual.stdout.contains("Chaos"));
    assert_eq!(sandbox.run(&format!("{command} --all")).stdout.matches("+1 when").count(), 22);

    let sandbox = Sandbox::with(&[("game.rules", GAME)]);
    sandbox
        .run("explain game.rules Damage -f Level=5")
        .gives(0, &["foe.Race is none (not given)", "1 other line does not"]);
    sandbox.run("explain game.rules Damage -f Level=5 --all").gives(0, &["failed: Level >= 50, because Level is 5\n"]);
}

#[test]
fn an_explanation_in_json_has_every_rule() {
    let sandbox = town(&[&[SHRINE], &[NOT_CHAOS, r#""MinSize", "3", "City""#]]);
    let all = parsed(
        &sandbox.run("explain town Make_Content -f city_buildings=Shrine -f city_size=2 -f year=1 --format json"),
    );
    let shrine = json!({
        "effect": "Make_Content", "name": "effect_0", "text": "+1 when the city has Shrine", "operation": "add", "value": 1,
        "file": "town/effects.ruleset", "line": 3, "column": 1,
    });
    assert_eq!((&all["value"], &all["counting"]), (&json!(1), &json!([shrine])));
    let idle = &all["not_counting"][0];
    assert_eq!([&idle["reasons"][0]["cause"], &idle["reasons"][1]["cause"]], ["not_given", "failed"]);
    assert_eq!(idle["near_miss"], false);
    assert_eq!(all["not_given"], json!([{ "fact": "government", "type": "one Government" }]));
    assert_eq!(all["not_read"], json!([{ "fact": "year", "suggestions": [] }]));

    let sandbox = Sandbox::with(&[("game.rules", GAME)]);
    let all = parsed(&sandbox.run("explain game.rules Damage -f Level=5 -f foe.Race=Human --format json"));
    let (base, zeal) = (&all["tree"]["children"][0], &all["tree"]["children"][1]);
    assert_eq!((&all["value"], &base["role"], &base["value"]), (&json!(3), &json!("base"), &json!(2.5)));
    assert_eq!([&zeal["label"], &zeal["operation"], &zeal["status"]], ["Zeal", "percent", "applied"]);
    assert_eq!([&all["not_counting"][0]["name"], &all["not_counting"][0]["reasons"][0]["cause"]], ["Bane", "failed"]);
}

#[test]
fn json_gives_a_value_by_its_name_and_not_its_label() {
    let rules = "kind Beast { Ox \"Draught ox\" }\neffect Team(spareBeast: Beast) \"Yoke\": Beast = spareBeast";
    let all = parsed(&Sandbox::with(&[("game.rules", rules)]).run("explain game.rules Team(Ox) --format json"));
    assert_eq!([&all["value"], &all["tree"]["key"], &all["tree"]["label"]], ["Ox", "effect.Team", "Yoke"]);
    assert_eq!(all["tree"]["arguments"], json!([{ "name": "spareBeast", "value": "Ox" }]));
}

#[test]
fn a_list_in_json_has_what_the_text_has() {
    let sandbox = town(&[&[SHRINE, NOT_CHAOS]]);
    let effects = parsed(&sandbox.run("list town --format json"));
    let content = json!({ "name": "Make_Content", "count": 1, "reads": ["city_buildings", "government"] });
    assert!(effects["effects"].as_array().unwrap().contains(&content));
    let shrine = &parsed(&sandbox.run("list town shrine --format json"))["matches"][0];
    assert_eq!([&shrine["sort"], &shrine["kind"], &shrine["name"]], ["value", "Building", "Shrine"]);
    assert_eq!(shrine["affects"][0]["requirements"], json!(["the city has Shrine", "the government is not Chaos"]));
    assert_eq!(parsed(&sandbox.run("list town Government --format json"))["matches"][0]["values"], json!(["Chaos"]));

    let sandbox = Sandbox::with(&[("game.rules", GAME)]);
    let contents = parsed(&sandbox.run("list game.rules --format json"));
    assert_eq!((&contents["facts"][0]["name"], &contents["tables"]), (&json!("Level"), &json!([])));
    let race = &parsed(&sandbox.run("list game.rules Race --format json"))["matches"];
    assert_eq!((&race[0]["sort"], &race[0]["entries"]), (&json!("kind"), &json!(["Human", "Undead"])));
    assert_eq!((&race[1]["sort"], &race[1]["read_by"][0]["line"]), (&json!("fact"), &json!(8)));
}

#[test]
fn a_name_stays_text_in_json() {
    let sandbox = town(&[&["\"Building\", \"A\u{9b}\u{1b}[2J\", \"City\""]]);
    for command in ["list town Building", "explain town Make_Content"] {
        let run = sandbox.run(&format!("{command} --format json"));
        assert!(parsed(&run).to_string().contains("[2J") && !run.stdout.contains(['\u{9b}', '\u{1b}']));
    }
}

#[test]
fn one_of_a_thing_is_in_the_singular() {
    let rows = [r#""MinMoveFrags", "1", "Local""#, r#""MinHitPoints", "2", "Local""#, r#""Age", "1", "City""#];
    let sandbox = Sandbox::with(&[("effects.ruleset", &format!("{HEADER}{}", rule("a", "1", &rows)))]);
    let words = ["at least 1 move fragment and", "at least 2 hit points and", "at least 1 turn old"];
    sandbox.run("list effects.ruleset Make_Content").gives(0, &words);
}

#[test]
fn a_part_of_a_name_brings_up_the_names_that_have_it() {
    let sandbox = town(&[&[NOT_CHAOS]]);
    sandbox.run("explain town Make_Content -f Gov=Chaos").gives(2, &["did you mean `government`"]);
    sandbox.run("explain town Make_Content -f Tech=Logic").gives(2, &["`player_techs`", "`world_techs`"]);
}
