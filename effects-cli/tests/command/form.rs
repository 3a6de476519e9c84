//! What `effects doc` writes for an effect's form. `cargo xtask browser` checks the form's answers.

use std::fmt::Write;
use std::fs;

use serde_json::{Value, json};

use crate::{HEADER, Sandbox};

fn manual(file: &str, text: &str) -> Sandbox {
    let sandbox = Sandbox::with(&[(file, text)]);
    sandbox.run(&format!("doc {file}")).gives(0, &[]);
    sandbox
}

/// The scripts of an effect's page, joined.
fn scripts(sandbox: &Sandbox, effect: &str) -> String {
    let read = |name: &str| fs::read_to_string(sandbox.path("manual").join(name)).unwrap();
    let page = read(&format!("effect-{effect}.html"));
    page.split("<script defer src=\"").skip(1).map(|rest| read(rest.split('"').next().unwrap())).collect()
}

fn form(sandbox: &Sandbox, effect: &str) -> Value {
    let scripts = scripts(sandbox, effect);
    let json = scripts.lines().find_map(|line| line.strip_prefix("globalThis.effectsForm = ")).unwrap();
    serde_json::from_str(json.trim_end_matches(';')).unwrap()
}

fn each(fields: &Value, key: &str) -> Value {
    fields.as_array().unwrap().iter().map(|field| field[key].clone()).collect()
}

#[test]
fn a_form_asks_each_actor_for_only_what_is_read() {
    let rules = "kind Stat { Str, Dex, Wis }  kind Tag { Hot, Cold, Wet }
        fact Score(stat: Stat): 1..30 = 10  fact Tags: set Tag  fact Idle: flag  world fact Night: flag
        let Bonus(stat: Stat) = Score(stat) - 10
        effect Ward(tag: Tag)
        modifier Cloak { Ward(Cold) +1 }  modifier Amulet { Ward(Hot) +1 }
        effect Hit(foe: Actor?, roll: 0..20) = Bonus(Str) + roll - (foe.Bonus(Dex) + foe.Ward(Hot) otherwise 0)
        rule Alone: Hit +1 when foe = none and Tags has Wet and Night";
    let form = form(&manual("game.rules", rules), "hit");
    let [own, foe] = [0, 1].map(|actor| &form["actors"][actor]);
    assert_eq!(each(&form["arguments"], "start"), json!([true, "1"]));
    assert_eq!(each(&own["facts"], "key"), json!(["Score(Str)", "Tags"]));
    assert_eq!(each(&own["facts"], "matters"), json!([null, [2]]));
    assert_eq!(each(&foe["facts"], "key"), json!(["foe.Score(Dex)"]));
    assert_eq!([&own["modifiers"], &foe["modifiers"]], [&json!([]), &json!(["modifier1"])]);
    assert_eq!(each(&form["world"], "key"), json!(["Night"]));
}

#[test]
fn a_large_kind_is_written_once_and_loaded_only_where_it_is_needed() {
    let mut rules = "fact Level: 1..9  fact Pet: Beast  effect Plain = Level  effect Twice = 2 * Level
        effect Bite = Pet.size  effect Claw = 2 * Pet.size  kind Beast(size: 1..9) { Last(1)"
        .to_owned();
    (0..1000).for_each(|number| write!(rules, ", Beast{number}(2)").unwrap());
    let sandbox = manual("game.rules", &(rules + " }"));
    let loads = |effect| scripts(&sandbox, effect).contains("\"Beast499\"");
    assert_eq!(["plain", "bite", "claw"].map(loads), [false, true, true]);
    let files = fs::read_dir(sandbox.path("manual")).unwrap().map(|entry| entry.unwrap());
    let data = files.filter(|file| file.file_name().to_string_lossy().starts_with("form-"));
    assert_eq!(data.filter(|file| fs::read_to_string(file.path()).unwrap().contains("\"Beast499\"")).count(), 1);
}

#[test]
fn many_shared_kinds_are_loaded_from_one_file() {
    let mut rules = "effect Plain = 1".to_owned();
    for kind in 0..8 {
        let values: Vec<_> = (0..300).map(|number| format!("Beast{kind}x{number}")).collect();
        write!(rules, "\nkind Herd{kind} {{ {} }}\nfact Pet{kind}: Herd{kind}", values.join(", ")).unwrap();
        write!(rules, "\nrule Tame{kind}: Plain +1 when Pet{kind} = Beast{kind}x0").unwrap();
    }
    let sandbox = manual("game.rules", &(rules + "\neffect Twice = 2 * Plain"));
    let page = fs::read_to_string(sandbox.path("manual/effect-twice.html")).unwrap();
    assert_eq!(page.matches("src=\"form-").count(), 2);
}

#[test]
fn a_freeciv_form_starts_as_a_real_game_could() {
    let rule = "[effect_a]\ntype = \"Output_Bonus\"\nvalue = 1\nreqs = { \"type\", \"name\", \"range\"
        \"OutputType\", \"Gold\", \"Local\"\n\"MinSize\", \"3\", \"City\"\n}\n";
    let form = form(&manual("effects.ruleset", &format!("{HEADER}{rule}")), "output_bonus");
    let facts = &form["actors"][0]["facts"];
    assert_eq!(each(facts, "key"), json!(["city_size", "output"]));
    assert_eq!(each(facts, "start"), json!(["1", facts[1]["matters"][0]]));
    assert_eq!(each(facts, "offersNone"), json!([false, false]));
}
