use serde_json::{Value, json};

use crate::{HEADER, Sandbox, rule};

const HERO: &str = "kind Element { Fire, Ice }\nfact Level: 1..3\nfact Luck: decimal\nfact Mounted: flag\n\
                    fact Weak: set Element\nfact Score(of: Element): number\n\
                    effect Harm(element: Element, foe: Actor): decimal = Level + Luck + Score(Ice)\n\
                    rule Burn: Harm +10 when element in foe.Weak\nrule Charge: Harm *2 when Mounted\n\
                    modifier Rage { stacks 5  Harm +100 per stacks }\n";

fn town() -> Sandbox {
    let rules = [
        rule("a", "-2", &[r#""Gov", "=1+1", "Player""#]),
        rule("b", "3", &[r#""MinSize", "4", "City""#, r#""Tech", "Writing", "World""#]),
        rule("c", "5", &[r#""UnitType", "Pike", "Local""#]),
    ];
    let governments = ["Clan", "=1+1", " @x", "a;-b", "Say \\\"hi\\\", go"].iter().enumerate();
    let governments: Vec<_> = governments.map(|(at, name)| format!("[government_{at}]\nname = \"{name}\"\n")).collect();
    let units = "[unitclass_a]\nname = \"Land\"\n[unitclass_b]\nname = \"Sea\"\n[unit_a]\nname = \"Scout\"\n\
                 class = \"Land\"\n[unit_b]\nname = \"Pike\"\nclass = \"Land\"\n[unit_c]\nname = \"Boat\"\nclass = \"Sea\"\n";
    Sandbox::with(&[
        ("r/effects.ruleset", &(HEADER.to_owned() + &rules.concat())),
        ("r/governments.ruleset", &governments.concat()),
        ("r/units.ruleset", units),
        ("hero.rules", HERO),
    ])
}

#[track_caller]
fn assert_csv(sandbox: &Sandbox, arguments: &str, expected: &str) {
    let run = sandbox.run(&format!("table {arguments} --format csv"));
    assert_eq!(run.stdout, expected, "{}", run.stderr);
}

#[test]
fn names_stay_text_in_csv_and_amounts_stay_numbers() {
    let expected = "government,Make_Content\nClan,0\n'=1+1,-2\n' @x,0\na;'-b,0\n\"Say \"\"hi\"\", go\",0\n";
    assert_csv(&town(), "r Make_Content --by government", expected);
}

#[test]
fn a_number_goes_over_its_thresholds_and_a_set_over_its_members() {
    let expected = "city_size,(none),Writing\n1,0,0\n4,0,3\n";
    assert_csv(&town(), "r Make_Content --by city_size --by player_techs", expected);
    let expected = "city_size,Make_Content\n2,0\n5,3\n8,3\n9,3\n";
    assert_csv(&town(), "r Make_Content --by city_size=2..8:3,9 --fact player_techs=Writing", expected);
}

#[test]
fn a_class_whose_members_differ_shows_both_ends() {
    assert_csv(&town(), "r Make_Content --by UnitClass", "unit_class,Make_Content\nLand,0 to 5\nSea,0\n");
    let run = town().run("table r Make_Content --by unit_class --by output=Gold --format json");
    let found: Value = serde_json::from_str(&run.stdout).unwrap();
    let cells = json!([
        { "at": { "unit_class": "Land", "output": "Gold" }, "amount": null, "least": 0, "greatest": 5 },
        { "at": { "unit_class": "Sea", "output": "Gold" }, "amount": 0 },
    ]);
    assert_eq!((&found["cells"], &found["not_read"]), (&cells, &json!(["output"])));
    assert_eq!(found["not_given"], json!(["player_techs", "world_techs", "government", "city_size"]));
}

#[test]
fn a_rules_file_goes_over_facts_parameters_and_other_actors() {
    let sandbox = town();
    let expected = "element,[],[Fire],[Ice]\nFire,1,11,1\nIce,1,1,11\n";
    assert_csv(&sandbox, "hero.rules Harm --by element --by foe.Weak", expected);
    let expected = "Level,Luck,false,true\n1,0,201,402\n1,0.5,201.5,403\n3,0,203,406\n3,0.5,203.5,407\n";
    assert_csv(&sandbox, "hero.rules Harm(Fire) -b level=1,3 -b Luck=0..0.9:0.5 -b Mounted -m Rage:2", expected);
    let expected = "Score(Ice),1,2,3\n-4,-3,-2,-1\n";
    assert_csv(&sandbox, "hero.rules Harm --arg element=Ice --by Score(Ice)=-4 --by Level", expected);
}

#[test]
fn the_own_dialect_goes_over_counts() {
    let ruleset = "[datafile]\noptions = \"+effects-1\"\n[kind_a]\nname = \"Gear\"\nvalues = \"Ring\"\n\
                   [fact_a]\nname = \"Worn\"\ncounts = \"Gear\"\n[effect_a]\nname = \"Luck\"\n\
                   [rule_a]\neffect = \"Luck\"\nvalue = 2\nper = \"Worn\", \"Ring\"\n";
    let sandbox = Sandbox::with(&[("own", ruleset)]);
    assert_csv(&sandbox, "own Luck --by Worn(ring)=0..2", "Worn(Ring),Luck\n0,0\n1,2\n2,4\n");
    sandbox.run("table own Luck --by Worn").gives(2, &["`Worn(NAME)=0..3`"]);
    sandbox.run("table own Luck --by Worn(Ring)").gives(2, &["list its values"]);
}

#[test]
fn a_wrong_or_oversized_table_is_refused() {
    let sandbox = town();
    for (arguments, message) in [
        ("r Make_Content --by goverment", "did you mean `government`?"),
        ("r Make_Content --by government --by government", "given twice"),
        ("r Make_Content --by government --fact government=Clan", "given twice"),
        ("r Make_Content --by government=", "no values"),
        ("r Make_Content --by unit_class=Lnd", "`Lnd`"),
        ("r Make_Content --by city_size=9..1", "does not count upwards"),
        ("r Make_Content --by city_size=1..9:0", "does not count upwards"),
        ("r Make_Content --by city_size=1.5", "not a whole number"),
        ("r Make_Content --by city_size=0..999999999999", "limit of 100000 cells"),
        ("r Make_Content --by city_size=1..1000 --by year=1..101", "limit of 100000 cells"),
        ("hero.rules Harm(Fire) --by Luck", "too many values"),
        ("hero.rules Harm(Fire) --by Level=0..2", "does not fit the type `1..3`"),
        ("hero.rules Harm(Fire) --by foe", "is an actor"),
        ("hero.rules Harm --by Level", "needs `element`"),
    ] {
        sandbox.run(&format!("table {arguments}")).gives(2, &[message]);
    }
}

#[test]
fn a_rules_file_tells_of_a_fact_that_is_not_read() {
    let sandbox = Sandbox::with(&[("hero.rules", &format!("{HERO}let Twice = 2 * Level\n"))]);
    sandbox.run("table hero.rules Twice --by Level --by Mounted").gives(0, &["Twice does not read: Mounted."]);
}
