//! A program as the compiler reads it, on the interpreter and on the machine.

use std::path::Path;

use effects_compiler::analysis::Analysis;
use effects_compiler::interpreter::{self, Instance, Interpreter};
use effects_compiler::machine::{Machine, Reader, Request};
use effects_compiler::model::{self, EffectId, FactId, Model, ModifierId, Ratio, ValueId};
use effects_compiler::options::Options;
use effects_runtime::support::Standing;

use crate::program::{Body, MILLION, Program, Sort, Type, Value, WIDEST};
use crate::world::World;

/// An effect's position among the program's items, and its arguments.
pub type Question = (usize, Vec<Value>);

pub struct Analysed<'a> {
    program: &'a Program,
    interpreter: Interpreter,
    machine: Machine,
}

pub fn analyse(text: &str) -> Analysis {
    let (path, mut options) = (Path::new("random.rules"), Options::default());
    options.memory.without_disk = true;
    options.memory.insert(path, text.as_bytes());
    options.levels.push(("warnings".into(), effects_compiler::diagnostic::LintLevel::Allow));
    Analysis::new(path, &options)
}

impl<'a> Analysed<'a> {
    pub fn new(program: &'a Program) -> Self {
        let analysis = analyse(&program.text());
        let model = analysis.sound_model().unwrap_or_else(|mistakes| panic!("{mistakes}"));
        let questions = analysis.questions.as_ref().unwrap();
        let machine = Machine::new(model, &questions.plan, &questions.entries);
        Self { program, interpreter: Interpreter::new(model.clone()), machine }
    }

    pub fn interpreted(&self, world: &World, questions: &[Question]) -> Vec<Value> {
        let game = Game { program: self.program, model: self.interpreter.model(), world };
        let mut query = self.interpreter.query(&game);
        let answer = |(effect, arguments): &Question| {
            let answer = query.read(model::Item::Effect(game.effect(*effect)), 0, game.values(*effect, arguments));
            game.of_model(&answer, self.program.items[*effect].ty)
        };
        questions.iter().map(answer).collect()
    }

    /// The questions share one query.
    pub fn on_the_machine(&self, world: &World, questions: &[Question]) -> Vec<Value> {
        let game = Game { program: self.program, model: self.interpreter.model(), world };
        self.machine.query(&game, |query| {
            let answer = |(effect, arguments): &Question| {
                let (ty, mut words) = (self.program.items[*effect].ty, [0; 3]);
                let entry = game.model.effects[..game.effect(*effect).0].iter().filter(|each| !each.is_private).count();
                query.ask(entry, &game.all_words(*effect, arguments), &mut words);
                game.of_words(&words, ty)
            };
            questions.iter().map(answer).collect()
        })
    }
}

/// A world, in the model's positions.
struct Game<'a> {
    program: &'a Program,
    model: &'a Model,
    world: &'a World,
}

impl Game<'_> {
    fn effect(&self, item: usize) -> EffectId {
        self.model.effect_ids().find(|&id| self.model[id].name.rule_name == self.program.items[item].name).unwrap()
    }

    fn modifier(&self, item: usize) -> ModifierId {
        self.model.modifier_ids().find(|&id| self.model[id].name.rule_name == self.program.items[item].name).unwrap()
    }

    fn fact_item(&self, fact: FactId) -> usize {
        let is_it = |item: &crate::program::Item| item.name == self.model[fact].name.rule_name;
        self.program.items.iter().position(|item| matches!(item.body, Body::Fact { .. }) && is_it(item)).unwrap()
    }

    fn order(&self, ty: Type) -> &[usize] {
        ty.kind().map_or(&[], |kind| &self.program.kinds[kind].order)
    }

    fn position(&self, value: usize, ty: Type) -> usize {
        self.order(ty).iter().position(|&other| other == value).unwrap()
    }

    fn said(&self, actor: usize, item: usize, positions: &[usize]) -> &Value {
        let keys = self.program.items[item].parameters.iter().zip(positions);
        &self.world.actors[actor].facts[&(item, keys.map(|((_, ty), &position)| self.order(*ty)[position]).collect())]
    }

    fn value(&self, value: &Value, ty: Type) -> model::Value {
        match value {
            Value::None => model::Value::None,
            Value::Number(millionths) => model::Value::Number(Ratio::from_millionths(*millionths)),
            Value::Flag(flag) => model::Value::Flag(*flag),
            Value::One(value) => model::Value::One(ValueId(self.position(*value, ty))),
            Value::Set(values) => model::Value::set(values.iter().map(|&value| ValueId(self.position(value, ty)))),
            Value::Actor(actor) => model::Value::Actor(*actor),
        }
    }

    fn values(&self, item: usize, arguments: &[Value]) -> Vec<model::Value> {
        self.program.items[item]
            .parameters
            .iter()
            .zip(arguments)
            .map(|((_, ty), value)| self.value(value, *ty))
            .collect()
    }

    fn of_model(&self, value: &model::Value, ty: Type) -> Value {
        match value {
            model::Value::None | model::Value::Actor(_) => Value::None,
            model::Value::Number(number) => Value::Number(number.millionths()),
            model::Value::Flag(flag) => Value::Flag(*flag),
            model::Value::One(value) => Value::One(self.order(ty)[value.0]),
            model::Value::Set(values) => Value::Set(values.iter().map(|value| self.order(ty)[value.0]).collect()),
        }
    }

    fn words(&self, value: &Value, ty: Type) -> Vec<i64> {
        let word = |number: i128| i64::try_from(number).unwrap();
        let mut words = Vec::from_iter(ty.is_optional.then(|| i64::from(*value != Value::None)));
        match (value, ty.sort) {
            (Value::One(value), _) => return vec![word(self.position(*value, ty) as i128)],
            (_, Sort::One(_)) => return vec![word(self.order(ty).len() as i128)],
            (Value::Number(millionths), Sort::Whole) => words.push(word(millionths / MILLION)),
            (Value::Number(millionths), _) => words.push(word(*millionths)),
            (Value::Set(values), _) => {
                words.extend(self.order(ty).chunks(64).map(|chunk| {
                    chunk.iter().rev().fold(0, |word, value| word << 1 | i64::from(values.contains(value)))
                }));
            }
            (_, Sort::Actor) => {}
            _ => words.push(i64::from(*value == Value::Flag(true))),
        }
        words
    }

    fn all_words(&self, item: usize, arguments: &[Value]) -> Vec<i64> {
        self.program.items[item]
            .parameters
            .iter()
            .zip(arguments)
            .flat_map(|((_, ty), value)| self.words(value, *ty))
            .collect()
    }

    fn of_words(&self, words: &[i64], ty: Type) -> Value {
        let order = self.order(ty);
        match ty.sort {
            Sort::Whole => Value::Number(i128::from(words[0]) * MILLION),
            Sort::Fraction => Value::Number(words[0].into()),
            Sort::Flag => Value::Flag(words[0] != 0),
            Sort::One(_) => {
                order.get(usize::try_from(words[0]).unwrap()).map_or(Value::None, |&value| Value::One(value))
            }
            Sort::Set(_) => {
                let positions =
                    (0..words.len() * 64).filter(|position| words[position / 64] >> (position % 64) & 1 == 1);
                Value::Set(positions.map(|position| order[position]).collect())
            }
            Sort::Actor => Value::None,
        }
    }
}

fn stacks(arguments: &[Value]) -> i32 {
    let Value::Number(millionths) = arguments[0] else { panic!("the stacks come first") };
    (millionths.clamp(MILLION, WIDEST.1) / MILLION).try_into().unwrap()
}

impl interpreter::Facts for Game<'_> {
    fn fact(&self, actor: usize, fact: FactId, keys: &[ValueId]) -> Option<model::Value> {
        let (item, positions) = (self.fact_item(fact), keys.iter().map(|key| key.0).collect::<Vec<_>>());
        Some(self.value(self.said(actor, item, &positions), self.program.items[item].ty))
    }

    fn instances(&self, actor: usize) -> Vec<Instance> {
        let instance = |(item, arguments): &(usize, Vec<Value>)| Instance {
            modifier: self.modifier(*item),
            stacks: stacks(arguments),
            arguments: self.values(*item, arguments),
            standing: Standing::default(),
        };
        self.world.actors[actor].instances.iter().map(instance).collect()
    }
}

impl Reader for Game<'_> {
    fn read(&self, requests: &[Request], words: &mut [i64]) {
        Request::each(requests, words, |request, words| {
            let (item, mut rest, mut positions) = (self.fact_item(FactId(request.fact)), request.key, Vec::new());
            for (_, ty) in self.program.items[item].parameters.iter().rev() {
                positions.insert(0, rest % self.order(*ty).len());
                rest /= self.order(*ty).len();
            }
            assert_eq!(rest, 0, "a key is within its fact");
            let said = self.words(self.said(request.actor, item, &positions), self.program.items[item].ty);
            words.iter_mut().zip(said).for_each(|(word, said)| *word = said);
        });
    }

    fn each_instance(&self, actor: usize, visit: &mut dyn FnMut(usize, i64, &[i64])) {
        for (item, arguments) in &self.world.actors[actor].instances {
            visit(self.modifier(*item).0, stacks(arguments).into(), &self.all_words(*item, arguments));
        }
    }
}
