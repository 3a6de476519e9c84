//! What `doc` and `list` say of section files.

mod oracle;

use std::fs;

use effects_compiler::analysis::Analysis;
use effects_compiler::options::Options;
use serde_json::Value;

use crate::{HEADER, Sandbox, files_in, rule};

const FENS: &str = include_str!("../../rulesets/fens.ruleset");
const HERO: &str = include_str!("../../rulesets/hero.ruleset");

fn manual_of(text: &str) -> Sandbox {
    let sandbox = Sandbox::with(&[]);
    for (name, text) in files_in("effects.ruleset", text) {
        sandbox.write(&format!("rules/{name}"), text.as_bytes());
    }
    sandbox.run("doc rules/effects.ruleset").gives(0, &[]);
    sandbox
}

impl Sandbox {
    fn html(&self, page: &str) -> String {
        let html = fs::read_to_string(self.path(&format!("manual/{page}.html"))).unwrap();
        html[html.find("<h1").unwrap()..html.find("</main>").unwrap()].to_owned()
    }

    /// Checks that a page's words hold these, in order. A link is `[words]`, and a heading starts with `#`.
    #[track_caller]
    fn reads(&self, page: &str, texts: &[&str]) {
        let piece = |piece: &str| {
            let (tag, text) = piece.split_once('>').unwrap_or_default();
            let mark = match tag.split(' ').next() {
                Some("a") => "[",
                Some("/a") => "]",
                Some("h2" | "h3") => "#",
                Some("dd") => ": ",
                Some("/li") => "|",
                _ => "",
            };
            format!("{mark}{}", text.replace("&#39;", "'").replace('\n', ""))
        };
        let pieces: Vec<_> = self.html(page).split('<').map(piece).collect();
        let (title, words) = (&pieces[1], pieces.concat());
        texts.iter().fold(&*words, |rest, text| {
            // A page does not link to itself.
            let text = text.replace(&format!("[{title}]"), title);
            rest.split_once(&text).unwrap_or_else(|| panic!("`{text}` is not in its place in:\n{words}")).1
        });
    }

    fn verdict(&self) -> oracle::Verdict {
        let analysis = Analysis::new(&self.path("rules"), &Options::default());
        oracle::judge(analysis.sound_model().unwrap().clone(), &self.path("manual"))
    }
}

#[test]
fn each_rule_is_on_the_right_side_of_the_right_pages() {
    let verdict = manual_of(FENS).verdict();
    assert_eq!((verdict.faults, verdict.confirmed), (vec![], 27));
}

#[test]
fn the_oracle_finds_a_missing_rule_and_one_on_the_wrong_side() {
    let sandbox = manual_of(FENS);
    sandbox.write("manual/government-moot.html", sandbox.html("government-moot").replace("#rule-1", "").as_bytes());
    sandbox.write("manual/tech-powder.html", sandbox.html("tech-powder").replace("takes away", "gives").as_bytes());
    let faults = sandbox.verdict().faults;
    let starts = ["the page of Moot lacks [effect_levy]", "the page of Powder wrongly has", "the page of Powder lacks"];
    assert!(
        faults.len() == 3 && faults.iter().zip(starts).all(|(fault, start)| fault.starts_with(start)),
        "{faults:?}"
    );
}

#[test]
fn a_government_has_the_rules_that_never_name_it() {
    let sandbox = manual_of(FENS);
    let sides = [
        "All may speak.Towns keep their own peace.|Nobody hurries.|",
        "#What it gives",
        "[Make_Content_Mil] +1 under [Moot]",
        "#What it takes away",
        "+2 when the city has at least size 3 and the city has less than size 9, except under [Moot] or [Crown]",
        "#What it needsThe player knows [Tallies].",
        "#Rules for a different governmentThese do not apply when the government in question is Moot.",
        "+3 under [Crown]",
    ];
    sandbox.reads("government-moot", &sides);
    let text = ["Starts rules of Make_Content_Mil\n  +1 under Moot", "Stops rules of Make_Content_Mil\n  +2 when"];
    sandbox.run("list rules Moot").gives(0, &text);
    let json: Value = serde_json::from_str(&sandbox.run("list rules Moot --format json").stdout).unwrap();
    let names =
        |key: &str| json["matches"][0][key].as_array().unwrap().iter().map(|rule| &rule["name"]).collect::<Vec<_>>();
    assert_eq!(names("starts"), ["effect_levy"]);
    assert_eq!(names("stops"), ["effect_muster"]);
    assert_eq!(names("needs_another"), ["effect_homage"]);
    assert_eq!(names("affects"), ["effect_muster"]);
    assert_eq!(names("affects_indirectly"), ["effect_levy", "effect_homage"]);
}

#[test]
fn rules_for_other_terrains_do_not_make_a_page() {
    let rules = concat!(env!("CARGO_MANIFEST_DIR"), "/../rulesets");
    let sandbox = Sandbox::with(&[]);
    crate::Run::of(sandbox.command("doc").arg(rules)).gives(0, &[]);
    let has_page = |name| sandbox.path(&format!("manual/terrain-{name}.html")).exists();
    assert_eq!(["ocean", "hills"].map(has_page), [true, false]);
    assert!(sandbox.html("all-terrain").contains("Hills"));
}

#[test]
fn a_chain_of_negations_is_turned_round_only_where_that_is_the_same() {
    let sandbox = manual_of(FENS);
    sandbox.reads("effect-move_bonus", &["and the unit is of the class [Boat]"]);
    // It also holds for a question without an output.
    let outputs = "+10 times the setting of [Tolls] when the output is not [Food], [Shield], [Trade] or [Science]";
    sandbox.reads("effect-output_bonus", &[outputs]);
    // Without their file, there may be governments that no rule names.
    let not = |government| format!(r#""Gov", "{government}", "Player", FALSE"#);
    let rules = rule("a", "1", &[&not("Feud"), &not("Crown")]) + &rule("b", "1", &[&not("Moot")]);
    Sandbox::with(&[("rules", &(HEADER.to_owned() + &rules))])
        .run("list rules Make_Content")
        .gives(0, &["+1 except under Feud or Crown"]);
}

#[test]
fn a_bonus_against_a_unit_is_not_its_own() {
    let sandbox = manual_of(FENS);
    let rule = "[Defend_Bonus] +50 when the defended city has [Dyke] and the attacker has the class flag [Wading] and \
                the defender's tile is a [Center] tile";
    let numbers = ["Attack: 3", "Defence: 2", "Hit points: 10", "Unit class: [Foot]"];
    sandbox.reads("unit_type-reeve", &[&numbers[..], &["#What others get against it", rule, "[Found City]"]].concat());
    sandbox.reads("unit_class_flag-wading", &["Goes through the marsh.", "[Foot], [Horse]", "[Reeve]|[Rider]|#", rule]);
    sandbox.reads("tile_state-center", &["The tile on which a city stands.", rule]);
    assert!(!sandbox.html("unit_type-punt").contains("Found City"));
}

#[test]
fn a_wonder_and_the_tech_that_ends_it_name_each_other() {
    let sandbox = manual_of(FENS);
    let ended = "the player has [Beacon] (obsolete once some player knows [Charts])";
    let freed = "the player does not have [Beacon] (or it is obsolete, because some player knows [Charts])";
    sandbox.reads(
        "building-beacon",
        &["Cost in shields: 180", ended, freed, "#What makes it obsoleteSome player knows [Charts]."],
    );
    let made_obsolete = "#What it makes obsoleteBuildings: [Beacon], [Butts]";
    sandbox.reads(
        "tech-charts",
        &["#What it gives", freed, "#What it takes away", ended, "Techs: [Powder]", made_obsolete],
    );

    let old = "[datafile]\noptions = \"+Freeciv-2.5-ruleset\"\n; techs.ruleset\n[advance_a]\nname = \"Charts\"\n\
               ; buildings.ruleset\n[building_a]\nname = \"Beacon\"\ngenus = \"GreatWonder\"\nobsolete_by = \"Charts\"\n";
    let sandbox = manual_of(old);
    sandbox.reads("building-beacon", &["#What makes it obsoleteSome player knows [Charts]."]);
    sandbox.reads("tech-charts", &["#What it makes obsoleteBuildings: [Beacon]"]);
}

#[test]
fn a_page_says_what_the_thing_is() {
    let sandbox = manual_of(FENS);
    sandbox.reads("terrain-marsh", &["Food: 2", "Shields: 0", "Defence: +25%", "Resources: [Eels]"]);
    sandbox.reads("extra-eels", &["Food: +3", "#Where it is foundTerrains: [Marsh]"]);
    sandbox.reads("tech-tallies", &["Techs: [Charts], [Powder]", "Governments: [Moot]", "Unit types: [Reeve]"]);
    let enabler = "Actor: the acting unit has the flag [Settlers]. Target: the target tile is not a [Center] tile.";
    sandbox.reads("action-found_city", &[enabler]);
    sandbox.reads("effect-move_bonus", &["[Settlers] (which is never so in this ruleset)"]);
    sandbox
        .reads("fact-city_size", &["Size of the city", "#Rules that start or grow as it rises[Make_Content_Mil] +2"]);
}

#[test]
fn no_page_is_only_a_heading() {
    for sandbox in [manual_of(FENS), manual_of(HERO), manual_of(HEADER)] {
        for entry in fs::read_dir(sandbox.path("manual")).unwrap() {
            let name = entry.unwrap().file_name().into_string().unwrap();
            let Some(page) = name.strip_suffix(".html") else { continue };
            assert!(!sandbox.html(page).trim_end().ends_with("</h1>"), "{page}");
        }
    }
}

#[test]
fn an_effect_says_how_its_amount_is_worked_out() {
    let sandbox = manual_of(&HERO.replace("name = \"Armor\"", "name = \"Armor\"\nlimits = 0, 75"));
    let steps = ["Start at 0.", "group Shield that hold, keep only the best", "an override", "from 0 to 75"];
    sandbox.reads("effect-armor", &[&steps[..], &["#Additions of the group Shield, which do not stack+5"]].concat());
    sandbox.reads("fact-stunned", &["#Rules that start with it[Armor] set to 0"]);
    sandbox.reads("effect-damage", &["Add up the percentages", "Drop the fraction."]);
    sandbox.reads("item-buckler", &["[Armor] +5 when [Equipped] has [Buckler] (does not stack"]);
    let ring = ["[Strength] +2 for each [Ring of Might] ([Equipped])|", "#Through other effects", "[Damage] +1.5"];
    sandbox.reads("item-ring_of_might", &ring);
}

#[test]
fn a_named_condition_says_what_it_means() {
    let more = r#"
[condition_bare]
name = "Bare"
reqs = { "type", "name", "present"
  "Equipped", "Buckler", FALSE
  "Equipped", "Shield, Tower", FALSE
}
[rule_cover]
effect = "Armor"
value = 1
reqs = { "type", "name", "present"
  "Condition", "Bare", FALSE
}
"#;
    let sandbox = manual_of(&[HERO, more].concat());
    let rule = "[Armor] +1 when [Bare] does not hold";
    sandbox
        .reads("formula-bare", &["[Equipped] has no [Buckler] or [Shield, Tower].", "#Rules that rule it out", rule]);
    sandbox.reads("item-buckler", &["#What it gives", rule, "#Conditions that name it[Bare]"]);
}
