//! The search, against trying every game, on seeded random rulesets.

use std::fmt::Write;

use effects_audit::range::{BUDGET, Range, Ranges, Witness};
use effects_compiler::analysis::Analysis;
use effects_compiler::model::{EffectId, Input, KindId, Model, Shape, Value, ValueId};
use effects_compiler::options::Options;
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use crate::HEADER;

const TECHS: [&str; 8] = ["A", "B", "C", "D", "E", "F", "G", "H"];
const GOVERNMENTS: &str = "[government_a]\nname = \"Clan\"\n[government_b]\nname = \"Crown\"\n\
                           [government_c]\nname = \"Senate\"\n\
                           [multiplier_a]\nname = \"Zeal\"\nstart = -1\nstop = 6\nstep = 2\noffset = 1\nfactor = 30\n";
const BUILDINGS: &str = "[building_a]\nname = \"Shrine\"\ngenus = \"Improvement\"\n\
                         [building_b]\nname = \"Spire\"\ngenus = \"GreatWonder\"\n\
                         obsolete_by = { \"type\", \"name\", \"range\"\n\"Tech\", \"A\", \"World\"\n}\n";
const UNITS: &str = "[unitclass_a]\nname = \"Land\"\n[unitclass_b]\nname = \"Sea\"\n\
                     [unit_a]\nname = \"Scout\"\nclass = \"Land\"\n[unit_b]\nname = \"Pike\"\nclass = \"Land\"\n\
                     [unit_c]\nname = \"Boat\"\nclass = \"Sea\"\n";
const ROWS: [&str; 13] = [
    "Gov Clan Player",
    "Gov Crown Player",
    "Gov Senate Player",
    "Tech A Player",
    "Tech A World",
    "Building Shrine City",
    "Building Spire City",
    "Building Spire Player",
    "Building Spire World",
    "MinSize 3 City",
    "MinSize 5 City",
    "UnitType Scout Local",
    "UnitClass Land Local",
];

/// Facts, each with its value in words: names with spaces between them, or a number.
type Game = Vec<(&'static str, String)>;

#[test]
fn a_city_of_the_players_own_with_a_multiplier() {
    let spire = chain("Spire", &["world_buildings", "player_buildings"]);
    let mut places: Vec<Game> = Vec::new();
    for (built, wider) in spire.iter().map(|game| ("", game)).chain([("Spire", &spire[2])]) {
        for shrine in ["", "Shrine"] {
            places.push([wider.clone(), vec![("city_buildings", format!("{shrine} {built}"))]].concat());
        }
    }
    let settings = each("multiplier_setting", &["-1", "1", "3", "5"]);
    let games = product(&[player(), places, each("city_size", &["1", "3", "5"]), settings]);
    for seed in 0..25 {
        compare(&random_ruleset(seed, "Make_Content", &ROWS, 9, true), "Make_Content", &games, seed);
    }
}

#[test]
fn a_unit_in_any_city_or_in_none() {
    let mut places = chain("Spire", &["world_buildings", "player_buildings"]);
    for wider in places.clone() {
        let has_spire = !wider[0].1.is_empty();
        let buildings = &["", "Shrine", "Spire", "Shrine Spire"][..if has_spire { 4 } else { 2 }];
        places.extend(product(&[vec![wider], each("city_buildings", buildings), each("city_size", &["1", "3", "5"])]));
    }
    let games = product(&[player(), places, each("unit_type", &["Scout", "Pike", "Boat"])]);
    for seed in 100..125 {
        compare(&random_ruleset(seed, "Defend_Bonus", &ROWS, 9, false), "Defend_Bonus", &games, seed);
    }
}

#[test]
fn many_rules_that_get_in_each_others_way() {
    let rows = TECHS.map(|tech| format!("Tech {tech} Player"));
    let known = |bits: usize| (0..8).filter(|bit| bits >> bit & 1 == 1).map(|bit| TECHS[bit]).collect::<Vec<_>>();
    let games: Vec<_> = (0..256).map(|bits| vec![("player_techs", known(bits).join(" "))]).collect();
    let mut bounds = 0;
    for seed in 200..240 {
        let ranges = random_ruleset(seed, "Max_Rates", &rows.each_ref().map(|row| &**row), 40, false);
        bounds += compare(&ranges, "Max_Rates", &games, seed);
    }
    assert!(bounds > 0, "no small budget ran out");
}

/// Gives how many of the searches with a small budget found only a bound.
fn compare(ranges: &Ranges, effect: &str, games: &[Game], seed: u64) -> usize {
    let (interpreter, model) = (ranges.interpreter(), ranges.interpreter().model());
    let effect = EffectId(model.effects.iter().position(|each| each.name.rule_name == effect).unwrap());
    let amounts: Vec<_> = games.iter().map(|game| interpreter.query(&facts(model, game)).amount(effect)).collect();
    let truth = (*amounts.iter().min().unwrap(), *amounts.iter().max().unwrap());

    let Range { least, greatest } = ranges.of(effect, BUDGET);
    assert_eq!([(least.reached, greatest.reached), (least.bound, greatest.bound)], [truth; 2], "seed {seed}");
    let mut bounds = 0;
    for budget in [0, 30, 300] {
        let Range { least, greatest } = ranges.of(effect, budget);
        assert!((least.bound..=least.reached).contains(&truth.0), "seed {seed}, budget {budget}");
        assert!((greatest.reached..=greatest.bound).contains(&truth.1), "seed {seed}, budget {budget}");
        bounds += usize::from(!least.is_exact() || !greatest.is_exact());
    }
    bounds
}

fn random_ruleset(seed: u64, effect: &str, rows: &[&str], rules: usize, has_multiplier: bool) -> Ranges {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
    let mut effects = HEADER.to_owned();
    for rule in 0..rules {
        writeln!(effects, "[effect_{rule}]\ntype = \"{effect}\"\nvalue = {}", random.random_range(-9..=9)).unwrap();
        if has_multiplier && random.random_range(0..3) == 0 {
            effects.push_str("multiplier = \"Zeal\"\n");
        }
        effects.push_str("reqs = { \"type\", \"name\", \"range\", \"present\"\n");
        for _ in 0..random.random_range(1..=3) {
            let row = rows[random.random_range(0..rows.len())].replace(' ', "\", \"");
            writeln!(effects, "\"{row}\", {}", ["TRUE", "FALSE"][random.random_range(0..2)]).unwrap();
        }
        effects.push_str("}\n");
    }
    let techs = TECHS.map(|tech| format!("[advance_{tech}]\nname = \"{tech}\"\n")).concat();
    let mut options = Options::default();
    options.memory.without_disk = true;
    let others = [("governments", GOVERNMENTS), ("buildings", BUILDINGS), ("units", UNITS)];
    for (file, text) in [("effects", &*effects), ("techs", &*techs)].into_iter().chain(others) {
        options.memory.insert(format!("r/{file}.ruleset").as_ref(), text.as_bytes());
    }
    let mut games = None;
    let analysis = Analysis::audited("r".as_ref(), &options, &mut |lowered| {
        games = lowered.kept.games;
        None
    });
    Ranges::new(analysis.sound_model().unwrap().clone(), games.unwrap())
}

fn player() -> Vec<Game> {
    product(&[each("government", &["Clan", "Crown", "Senate"]), chain("A", &["world_techs", "player_techs"])])
}

fn each(fact: &'static str, values: &[&str]) -> Vec<Game> {
    values.iter().map(|&value| vec![(fact, value.to_owned())]).collect()
}

/// `name` is in none of these sets, in the first, in the first two, and so on.
fn chain(name: &str, facts: &[&'static str]) -> Vec<Game> {
    let game = |count| (0..).zip(facts).map(move |(at, &fact)| (fact, if at < count { name } else { "" }.to_owned()));
    (0..=facts.len()).map(|count| game(count).collect()).collect()
}

fn product(parts: &[Vec<Game>]) -> Vec<Game> {
    parts.iter().fold(vec![Vec::new()], |games, part| {
        games.iter().flat_map(|game| part.iter().map(move |more| [&game[..], more].concat())).collect()
    })
}

fn facts(model: &Model, game: &Game) -> Witness {
    let entry = |(name, words): &(&str, String)| {
        let fact = model.fact_ids().find(|&fact| model[fact].name.rule_name == *name).unwrap();
        let value =
            |kind: KindId, word: &str| ValueId(model[kind].values.iter().position(|it| it.rule_name == word).unwrap());
        let number = || Value::whole(words.parse::<i32>().unwrap());
        match model.shape(fact) {
            Shape::One(kind) => (Input::Fact(fact), Value::One(value(kind, words))),
            Shape::Set(kind) => (Input::Fact(fact), Value::set(words.split_whitespace().map(|it| value(kind, it)))),
            Shape::Numbers(_) => (Input::Entry(fact, ValueId(0)), number()),
            _ => (Input::Fact(fact), number()),
        }
    };
    Witness(game.iter().map(entry).collect())
}
