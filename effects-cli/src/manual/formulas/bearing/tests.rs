//! Compares the bearings with what the interpreter finds by trying.

use effects_compiler::interpreter::{Facts, Interpreter};
use effects_compiler::model::{Expr, ExprKind, FactId, Item, KindId, Model, Place, Sort, Value, ValueId};
use effects_compiler::options::Options;
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::{Bearings, Side};
use crate::input::Ruleset;
use crate::manual::content::Subject;

const GAME: &str = "
kind Tag { Sharp, Heavy, Cold }
kind Tool(power: 0..9, tags: set Tag, sort: Tag?) { Axe(7, [Sharp, Heavy], Heavy), Pin(1, [Sharp], none), Ice(0, [Cold], Cold) }
table Match(tool: Tool, tag: Tag): 1..9? { Axe Heavy: 3, Pin Sharp: 2 }
table Favourite(tag: Tag): Tool? { Cold: Ice }
fact Held: Tool?
fact Bag: set Tool
fact Mood: Tag?
fact Calm: flag
let Armed = Held.power > 0
let Fits(tool: Tool) = not tool.tags has Heavy
effect E(foe: Actor?)
rule Lines {
  E +1 when Held = Axe
  E +1 when Held != Axe and Calm
  E +1 when not Held in [Axe, Pin] and not Calm
  E +1 when (Held = Pin or Calm) and Mood = Cold
  E +1 when not (Held = Pin and Calm)
  E +Held.power
  E +1 when Armed and not foe.Armed
  E +1 when Fits(Held)
  E +1 when Held.tags has [Sharp, Heavy] or foe.Held = none
  E +1 when Held.sort = Cold and Held != Ice or Held = Pin
  E +Match(Held, Mood)
  E +1 when Held != none and Held = Favourite(Mood)
  E +1 when any(for tag in Held.tags: tag = Mood)
  E +1 when Bag has Axe and not Bag has Pin
  E +1 when Bag has [Axe, Ice]
  E +1 when any(for tool in Bag: tool.power > 0)
  E +1 when all(for tool in foe.Bag: tool.power < 5)
  E +(if Calm then 2 else 3) when (Held.power otherwise 5) > 3
}";

/// For each of two actors, each fact.
#[derive(Clone)]
struct Scene([Vec<Value>; 2]);

impl Facts for Scene {
    fn fact(&self, actor: usize, fact: FactId, _: &[ValueId]) -> Option<Value> {
        Some(self.0[actor][fact.0].clone())
    }
}

#[test]
fn each_rule_that_depends_on_a_value_is_on_the_right_side() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("game.rules"), GAME).unwrap();
    let model = Ruleset::open(&folder.path().join("game.rules"), &Options::default()).unwrap().model;
    let (bearings, interpreter) = (Bearings::new(&model), Interpreter::new(model.clone()));
    let mut random = Xoshiro256PlusPlus::seed_from_u64(17);
    let scenes: Vec<_> = (0..150).map(|_| Scene([(); 2].map(|()| random_facts(&model, &mut random)))).collect();
    let mut sides = Vec::new();
    for (position, rule) in model.rules.iter().enumerate() {
        for (actor, fact) in model.fact_ids().flat_map(|fact| [(0, fact), (1, fact)]) {
            for subject in subjects(&model, fact) {
                let bearing = bearings.of(&subject).iter().find(|bearing| {
                    let ExprKind::Read { item, actor: whose, .. } = bearing.slot.kind() else { return false };
                    (bearing.place, *item, whose.is_some()) == (Place::Rule(position), Item::Fact(fact), actor == 1)
                });
                let (mut gains, mut loses) = (false, false);
                for (turn, scene) in scenes.iter().enumerate() {
                    let foe = if turn % 5 == 0 { Value::None } else { Value::Actor(1) };
                    let [with, without] = [true, false].map(|has| supposing(scene, actor, fact, &subject, has));
                    let count = |scene, conditions: &[&Expr], value| {
                        let (mut query, bindings) =
                            (interpreter.query(scene), [(model[rule.effect].parameters[0], foe.clone())]);
                        let holds =
                            conditions.iter().all(|each| query.evaluate(each, 0, &bindings) == Value::Flag(true));
                        if holds { query.evaluate(value, 0, &bindings) } else { Value::None }
                    };
                    let written: Vec<_> = rule.requirements.iter().map(|each| &each.condition).collect();
                    let (now, before) = (count(&with, &written, &rule.value), count(&without, &written, &rule.value));
                    gains |= now != before && now != Value::None;
                    loses |= now != before && now == Value::None;
                    if let Some(rest) =
                        bearing.map(|bearing| &bearing.rest).filter(|_| actor == 0 || foe != Value::None)
                    {
                        assert_eq!(count(&with, &[&rest.condition], &rest.value), now, "line {position}, {subject:?}");
                    }
                }
                let side = bearing.map(|bearing| bearing.side);
                let is_right = match (gains, loses) {
                    (true, false) => side == Some(Side::Gives),
                    (false, true) => side == Some(Side::TakesAway),
                    (true, true) => side.is_some(),
                    // It may still be told of a rule that names it as an exception.
                    (false, false) => side != Some(Side::Gives),
                };
                assert!(is_right, "line {position}, {subject:?} of actor {actor}: {side:?}, for {gains} and {loses}");
                sides.extend(side);
            }
        }
    }
    assert!(sides.contains(&Side::Gives) && sides.contains(&Side::TakesAway));
}

fn random_facts(model: &Model, random: &mut Xoshiro256PlusPlus) -> Vec<Value> {
    let value = |sort| match sort {
        Sort::One(kind) => model[kind].value_ids().nth(random.random_range(0..4)).map_or(Value::None, Value::One),
        Sort::Set(kind) => Value::set(model[kind].value_ids().filter(|_| random.random_bool(0.4))),
        _ => Value::Flag(random.random_bool(0.5)),
    };
    model.facts.iter().map(|fact| fact.ty.sort).map(value).collect()
}

fn subjects(model: &Model, fact: FactId) -> Vec<Subject> {
    let values = |kind: KindId| model[kind].value_ids().map(|value| Subject::Value(kind, value)).collect();
    model[fact].ty.kind().map_or_else(|| vec![Subject::Item(Item::Fact(fact))], values)
}

fn supposing(scene: &Scene, actor: usize, fact: FactId, subject: &Subject, has: bool) -> Scene {
    let mut scene = scene.clone();
    let slot = &mut scene.0[actor][fact.0];
    *slot = match (&*slot, subject) {
        (Value::Set(members), &Subject::Value(_, value)) => {
            Value::set(members.iter().copied().filter(|&member| member != value).chain(has.then_some(value)))
        }
        (_, &Subject::Value(_, value)) if has => Value::One(value),
        (_, Subject::Value(..)) => Value::None,
        _ => Value::Flag(has),
    };
    scene
}
