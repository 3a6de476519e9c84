//! Holds a written manual against the interpreter. `cargo xtask sides` runs this on the stock rulesets.
//!
//! It finds random games in which a rule holds, and then changes one government, building or tech at a time.
//! It shares no reasoning with the command, and reads only the HTML.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use effects_compiler::interpreter::{Facts, Interpreter};
use effects_compiler::model::{
    Answer, Condition, Expr, FactId, Input, InputTest, KindId, Model, Rule, Shape, Value, ValueId,
};
use rand::rngs::Xoshiro256PlusPlus as Random;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

const KINDS: [&str; 3] = ["Government", "Building", "Tech"];
/// How the heading of each side starts.
const HEADINGS: [(&str, Side); 3] =
    [("What it gives", Side::Starts), ("What it takes away", Side::Stops), ("Rules for a different", Side::Stops)];
/// How many games are tried for each rule, and how many before a page's claim is called unfounded.
const GAMES: usize = 12;
const MOST_GAMES: usize = 600;
const MOST_REPAIRS: usize = 60;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Side {
    Starts,
    Stops,
}

type Claims = BTreeSet<(KindId, ValueId, Side)>;

pub struct Verdict {
    /// How many times a rule was rightly on a page.
    pub confirmed: usize,
    pub faults: Vec<String>,
}

pub fn judge(model: Model, manual: &Path) -> Verdict {
    let interpreter = Interpreter::new(model);
    let model = interpreter.model();
    let mut listed = read_pages(model, manual);
    let mut verdict = Verdict { confirmed: 0, faults: Vec::new() };
    let mut prober = Prober::new(&interpreter);
    for effect in model.effect_ids() {
        for (rule, number) in interpreter.rules(effect).zip(1..) {
            let link = format!("effect-{}.html#rule-{number}", model[effect].name.snake_case());
            let claimed = listed.remove(&link).unwrap_or_default();
            let found = prober.dependences(rule, &claimed);
            verdict.confirmed += found.intersection(&claimed).count();
            for claim @ &(kind, value, side) in found.symmetric_difference(&claimed) {
                let fault = if found.contains(claim) { "lacks" } else { "wrongly has" };
                let (page, section) = (&model[kind][value].rule_name, &rule.section);
                verdict.faults.push(format!("the page of {page} {fault} [{section}] ({link}) on the side {side:?}"));
            }
        }
    }
    verdict.faults.extend(listed.keys().map(|link| format!("{link} is no rule")));
    verdict
}

fn is_checked(model: &Model, kind: KindId) -> bool {
    KINDS.contains(&&*model[kind].name.rule_name)
}

/// For the link to each rule, the pages and sides that have it.
fn read_pages(model: &Model, manual: &Path) -> BTreeMap<String, Claims> {
    let mut listed = BTreeMap::<_, Claims>::new();
    for kind in model.kind_ids().filter(|&kind| is_checked(model, kind)) {
        for value in model[kind].value_ids() {
            let file = format!("{}-{}.html", model[kind].name.snake_case(), model[kind][value].snake_case());
            // A thing with nothing to say has no page.
            let page = fs::read_to_string(manual.join(file)).unwrap_or_default();
            for section in page.split("<h2").skip(1) {
                let heading = section.split(['>', '<']).nth(1).unwrap_or_default();
                let Some(&(_, side)) = HEADINGS.iter().find(|(words, _)| heading.starts_with(words)) else { continue };
                for link in section.split('"').filter(|quoted| quoted.contains(".html#rule-")) {
                    listed.entry(link.to_owned()).or_default().insert((kind, value, side));
                }
            }
        }
    }
    listed
}

#[derive(Clone, Default)]
struct Game(BTreeMap<Input, Value>);

impl Facts for Game {
    fn fact(&self, _: usize, fact: FactId, keys: &[ValueId]) -> Option<Value> {
        self.0.get(&keys.first().map_or(Input::Fact(fact), |&key| Input::Entry(fact, key))).cloned()
    }
}

impl Game {
    fn members(&self, fact: FactId) -> BTreeSet<ValueId> {
        match self.0.get(&Input::Fact(fact)) {
            Some(Value::Set(members)) => members.iter().copied().collect(),
            _ => BTreeSet::new(),
        }
    }
}

/// For each input that is read, the values and the numbers that it is compared with.
type Tested = BTreeMap<Input, (BTreeSet<ValueId>, Vec<i64>)>;

struct Prober<'a> {
    interpreter: &'a Interpreter,
    model: &'a Model,
    /// A game works each of these facts out from another: it is the buildings of that one that are not obsolete.
    working: BTreeMap<FactId, FactId>,
    obsolete: BTreeMap<ValueId, &'a Expr>,
    random: Random,
}

impl<'a> Prober<'a> {
    fn new(interpreter: &'a Interpreter) -> Self {
        let model = interpreter.model();
        let standing = |fact: FactId| {
            let name = format!("{}buildings", model[fact].name.rule_name.strip_suffix("working_buildings")?);
            Some((fact, model.fact_ids().find(|&other| model[other].name.rule_name == name)?))
        };
        let obsolete = model.methods.iter().flat_map(|method| match &method.answer {
            Answer::Flag(conditions) if method.name == "is_obsolete" => &conditions[..],
            _ => &[],
        });
        let obsolete = obsolete.map(|(building, condition)| (*building, condition)).collect();
        let working = model.fact_ids().filter_map(standing).collect();
        Self { interpreter, model, working, obsolete, random: Random::seed_from_u64(1) }
    }

    fn dependences(&mut self, rule: &Rule, claimed: &Claims) -> Claims {
        let (condition, mut found) = (rule.condition(), Claims::new());
        let tested = self.tested(&condition);
        let kind_of = |input: &Input| match *input {
            Input::Fact(fact) => self.model[fact].ty.kind().filter(|&kind| is_checked(self.model, kind)),
            Input::Entry(..) | Input::Effect(_) => None,
        };
        let changing: Vec<_> =
            tested.iter().filter_map(|(input, (values, _))| Some((*input, kind_of(input)?, values))).collect();
        let parts: Vec<_> =
            rule.requirements.iter().map(|each| (&each.condition, self.tested(&each.condition))).collect();
        for games in 0..MOST_GAMES {
            if changing.is_empty() || (games >= GAMES && claimed.is_subset(&found)) {
                break;
            }
            let Some(game) = self.witness(&tested, &parts) else { continue };
            for &(input, kind, values) in &changing {
                let sides = self.flips(&condition, &game, input, values);
                found.extend(sides.into_iter().map(|(value, side)| (kind, value, side)));
            }
        }
        found
    }

    /// `condition` holds in `game`.
    fn flips(&self, condition: &Expr, game: &Game, input: Input, read: &BTreeSet<ValueId>) -> Vec<(ValueId, Side)> {
        let Input::Fact(fact) = input else { return Vec::new() };
        let mut changed = game.clone();
        let mut holds_with = |value: Value| {
            changed.0.insert(input, value);
            self.holds(condition, &mut changed)
        };
        if let Shape::One(kind) = self.model.shape(fact) {
            let values = self.model[kind].value_ids();
            let side = |value| (value, if holds_with(Value::One(value)) { Side::Starts } else { Side::Stops });
            let sides: Vec<_> = values.map(side).collect();
            return if sides.iter().any(|(_, side)| *side == Side::Stops) { sides } else { Vec::new() };
        }
        let members = game.members(fact);
        let matters = |value: &&ValueId| !holds_with(Value::set(&members ^ &BTreeSet::from([**value])));
        let side = |&value: &ValueId| (value, if members.contains(&value) { Side::Starts } else { Side::Stops });
        read.iter().filter(matters).map(side).collect()
    }

    /// Draws anew what a failing requirement reads, until none fails.
    fn witness(&mut self, all: &Tested, parts: &[(&Expr, Tested)]) -> Option<Game> {
        let mut game = Game::default();
        self.draw(all, &mut game);
        for _ in 0..MOST_REPAIRS * parts.len() {
            match parts.iter().find(|(condition, _)| !self.holds(condition, &mut game)) {
                Some((_, tested)) => self.draw(tested, &mut game),
                None => return Some(game),
            }
        }
        None
    }

    fn draw(&mut self, tested: &Tested, game: &mut Game) {
        for (&input, (values, numbers)) in tested {
            let (Input::Fact(fact) | Input::Entry(fact, _)) = input else { continue };
            let (read, random) = (values.iter().copied().collect::<Vec<_>>(), &mut self.random);
            let value = match self.model.shape(fact) {
                Shape::One(kind) => match read.choose(random).filter(|_| random.random()) {
                    Some(&value) => Value::One(value),
                    None => Value::One(ValueId(random.random_range(0..self.model[kind].values.len().max(1)))),
                },
                Shape::Set(_) => {
                    let share = *[0.1, 0.5, 0.5].choose(random).unwrap_or(&0.5);
                    let drawn = read.into_iter().filter(|_| random.random_bool(share));
                    Value::set((&game.members(fact) - values).into_iter().chain(drawn))
                }
                Shape::Flag => Value::Flag(random.random()),
                Shape::Number | Shape::Numbers(_) | Shape::Counts(_) => {
                    Value::whole(numbers.choose(random).unwrap_or(&0) - random.random_range(0..2))
                }
            };
            game.0.insert(input, value);
        }
    }

    fn holds(&self, condition: &Expr, game: &mut Game) -> bool {
        for (&working, &standing) in &self.working {
            if !game.0.contains_key(&Input::Fact(working)) {
                continue;
            }
            let mut buildings = game.members(standing);
            let mut query = self.interpreter.query(game);
            buildings.retain(|building| !query.holds(self.obsolete[building]));
            game.0.insert(Input::Fact(working), Value::set(buildings));
        }
        self.interpreter.query(game).holds(condition)
    }

    fn tested(&self, condition: &Expr) -> Tested {
        let (mut tested, mut open) = (Tested::new(), vec![condition]);
        while let Some(condition) = open.pop() {
            condition.each_leaf(&mut |_, leaf| match leaf {
                Condition::Named(formula) => open.push(&self.model[formula].body),
                Condition::Test(InputTest::Has(fact, values)) => {
                    let standing = self.working.get(&fact);
                    open.extend(values.iter().filter(|_| standing.is_some()).map(|building| self.obsolete[building]));
                    tested.entry(Input::Fact(fact)).or_default();
                    tested.entry(Input::Fact(*standing.unwrap_or(&fact))).or_default().0.extend(values);
                }
                Condition::Test(InputTest::AtLeast(input, least)) => tested.entry(input).or_default().1.push(least),
                Condition::Test(InputTest::Known(input)) => _ = tested.entry(input).or_default(),
                _ => {}
            });
        }
        tested
    }
}
