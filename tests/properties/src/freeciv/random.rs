//! Random rulesets of Freeciv 3.2, as plain data and as files.

use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

pub const EFFECTS: [&str; 8] = [
    "Make_Content",
    "Make_Happy",
    "Growth_Food",
    "Size_Adj",
    "Defend_Bonus",
    "Pollu_Pop_Pct",
    "Upkeep_Free",
    "History",
];
/// Most of their rules have a twin with the opposite value.
const CANCELLING_EFFECTS: [&str; 3] = [EFFECTS[0], EFFECTS[1], EFFECTS[2]];
pub const BUILDINGS: [&str; 5] = ["Kiln", "Mill", "Well", "Beacon", "Spire"];
/// The buildings that a rule may ask for at Player range.
pub const WONDERS: [&str; 2] = ["Beacon", "Spire"];
pub const TECHS: [&str; 3] = ["Glass", "Knots", "Dyes"];
pub const MULTIPLIERS: [&str; 5] = ["Zeal", "Thrift", "Levy", "Tithe", "Drill"];

/// Each may get a twin.
const DRAWN_RULES: i32 = 50;

pub struct Ruleset {
    pub multipliers: [Multiplier; MULTIPLIERS.len()],
    pub rules: Vec<Rule>,
}

/// A number that is `None` is left out of the file.
pub struct Multiplier {
    pub name: &'static str,
    pub offset: Option<i32>,
    pub factor: Option<i32>,
}

#[derive(Clone)]
pub struct Rule {
    pub effect: &'static str,
    pub value: i32,
    pub multiplier: Option<&'static str>,
    /// Each with its `present` column.
    pub requirements: Vec<(Requirement, bool)>,
}

#[derive(Clone, Copy)]
pub enum Requirement {
    LocalBuilding(&'static str),
    CityBuilding(&'static str),
    PlayerWonder(&'static str),
    Tech(&'static str),
    MinSize(i32),
}

/// Draws numbers, of which a share is at or near the ends of `i32`, or of a narrower integer.
pub struct Dice {
    pub rng: Xoshiro256PlusPlus,
    pub extreme_share: f64,
}

impl Dice {
    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        *choices.choose(&mut self.rng).expect("there are choices")
    }

    pub fn maybe<T>(&mut self, chance: f64, make: impl FnOnce(&mut Self) -> T) -> Option<T> {
        self.rng.random_bool(chance).then(|| make(self))
    }

    pub fn number(&mut self) -> i32 {
        let (tiny, small) = (self.rng.random_range(-3..=3), self.rng.random_range(-120..=200));
        if !self.rng.random_bool(self.extreme_share) {
            return self.pick(&[tiny, small]);
        }
        let anything = self.rng.random();
        self.pick(&[i32::MIN, i32::MIN + 1, i32::MAX, i32::MAX / 100, 1 << 16, -(1 << 15), anything])
    }

    fn requirement(&mut self) -> (Requirement, bool) {
        let requirement = match self.rng.random_range(0..8) {
            0 => Requirement::LocalBuilding(self.pick(&BUILDINGS)),
            1..=3 => Requirement::CityBuilding(self.pick(&BUILDINGS)),
            4 | 5 => Requirement::PlayerWonder(self.pick(&WONDERS)),
            6 => Requirement::Tech(self.pick(&TECHS)),
            _ => Requirement::MinSize(self.rng.random_range(1..10)),
        };
        (requirement, self.rng.random_bool(0.7))
    }

    fn rule(&mut self) -> Rule {
        let (value, multiplier) = (self.number(), self.maybe(0.6, |dice| dice.pick(&MULTIPLIERS)));
        Rule {
            effect: self.pick(&EFFECTS),
            // The compiler refuses rules with no multiplier that could add up to more than an `i32`.
            value: if multiplier.is_some() { value } else { value % (i32::MAX / (2 * DRAWN_RULES + 1)) },
            multiplier,
            requirements: (0..self.pick(&[0, 1, 1, 2, 2, 3])).map(|_| self.requirement()).collect(),
        }
    }
}

impl Ruleset {
    /// All have the same names, so one build can load any variant.
    pub fn random(seed: u64, variant: u64) -> Self {
        let extreme_share = [0.0, 0.15, 0.6][usize::try_from((seed + variant) % 3).expect("it is small")];
        let mut dice = Dice { rng: SeedableRng::seed_from_u64(seed ^ variant << 32), extreme_share };
        let multipliers = MULTIPLIERS.map(|name| Multiplier {
            name,
            offset: dice.maybe(0.8, Dice::number),
            factor: dice.maybe(0.8, Dice::number),
        });
        let mut rules = vec![reading_every_fact()];
        for _ in 0..DRAWN_RULES {
            let rule = dice.rule();
            // Huge terms that cancel show an inexact sum, which the final clamp would otherwise hide.
            let is_cancelled = CANCELLING_EFFECTS.contains(&rule.effect) && dice.rng.random_bool(0.8);
            rules.extend(is_cancelled.then(|| Rule { value: rule.value.saturating_neg(), ..rule.clone() }));
            rules.push(rule);
        }
        Self { multipliers, rules }
    }

    /// The name and the text of each file.
    pub fn files(&self) -> [(&'static str, String); 4] {
        let building = |name| {
            let genus = if WONDERS.contains(&name) { "GreatWonder" } else { "Improvement" };
            format!("[building_{name}]\nname = \"{name}\"\ngenus = \"{genus}\"\nbuild_cost = 10\nupkeep = 0\n")
        };
        let tech = |name| format!("[advance_{name}]\nname = \"{name}\"\nreq1 = \"None\"\nreq2 = \"None\"\n");
        let rules = self.rules.iter().enumerate().map(|(position, rule)| rule.text(position));
        [
            ("effects.ruleset", rules.collect::<String>()),
            ("buildings.ruleset", BUILDINGS.map(building).concat()),
            ("techs.ruleset", TECHS.map(tech).concat()),
            ("governments.ruleset", self.multipliers.iter().map(Multiplier::text).collect()),
        ]
        .map(|(name, text)| (name, format!("[datafile]\noptions = \"+Freeciv-3.2-ruleset\"\n{text}")))
    }
}

/// Loaded rules may read only the facts that the compiled ones do.
fn reading_every_fact() -> Rule {
    let requirements = vec![
        (Requirement::LocalBuilding(BUILDINGS[0]), false),
        (Requirement::CityBuilding(BUILDINGS[1]), true),
        (Requirement::PlayerWonder(WONDERS[0]), true),
        (Requirement::Tech(TECHS[0]), true),
        (Requirement::MinSize(2), true),
    ];
    Rule { effect: EFFECTS[0], value: 7, multiplier: Some(MULTIPLIERS[0]), requirements }
}

impl Multiplier {
    fn text(&self) -> String {
        let Self { name, offset, factor } = *self;
        let line = |key, number: Option<i32>| number.map_or_else(String::new, |number| format!("{key} = {number}\n"));
        format!("[multiplier_{name}]\nname = \"{name}\"\n{}{}", line("offset", offset), line("factor", factor))
    }
}

impl Rule {
    fn text(&self, position: usize) -> String {
        let row = |&(requirement, present): &(Requirement, bool)| {
            let (kind, name, range) = match requirement {
                Requirement::LocalBuilding(name) => ("Building", name.to_owned(), "Local"),
                Requirement::CityBuilding(name) => ("Building", name.to_owned(), "City"),
                Requirement::PlayerWonder(name) => ("Building", name.to_owned(), "Player"),
                Requirement::Tech(name) => ("Tech", name.to_owned(), "Player"),
                Requirement::MinSize(size) => ("MinSize", size.to_string(), "City"),
            };
            format!("\"{kind}\", \"{name}\", \"{range}\", {}\n", if present { "TRUE" } else { "FALSE" })
        };
        let rows: String = self.requirements.iter().map(row).collect();
        let multiplier = self.multiplier.map_or_else(String::new, |name| format!("multiplier = \"{name}\"\n"));
        let table = format!("reqs = {{ \"type\", \"name\", \"range\", \"present\"\n{rows}}}\n");
        format!("[effect_{position}]\ntype = \"{}\"\nvalue = {}\n{multiplier}{table}", self.effect, self.value)
    }
}
