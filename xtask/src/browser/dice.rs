//! Random values, which lean to those that the rules speak of.

use std::collections::BTreeSet;

use effects_compiler::interpreter::{Interpreter, convert};
use effects_compiler::model::{
    Domain, Expr, ExprKind, FactId, Item, KindId, MILLION, Model, ModifierId, Ratio, Sort, Type, Value, ValueId,
};
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IteratorRandom;
use rand::{RngExt, SeedableRng};

/// What some expressions name.
#[derive(Default)]
pub struct Named {
    pub facts: BTreeSet<FactId>,
    pub modifiers: BTreeSet<ModifierId>,
    members: BTreeSet<(KindId, ValueId)>,
    numbers: BTreeSet<Ratio>,
    followed: BTreeSet<Item>,
}

impl Named {
    /// Adds what an expression itself names, and gives the items that it reads.
    pub fn add(&mut self, expr: &Expr) -> Vec<Item> {
        let mut items = Vec::new();
        expr.walk(&mut |part| match (part.kind(), part.ty().kind()) {
            (ExprKind::Read { item, .. }, _) => items.push(*item),
            (ExprKind::Constant(Value::Number(number)), _) => _ = self.numbers.insert(*number),
            (ExprKind::Constant(Value::One(member)), Some(kind)) => _ = self.members.insert((kind, *member)),
            (ExprKind::Constant(Value::Set(members)), Some(kind)) => {
                self.members.extend(members.iter().map(|&member| (kind, member)));
            }
            _ => {}
        });
        items
    }

    /// Adds these items, and all that they name, directly or not.
    pub fn follow(&mut self, interpreter: &Interpreter, mut waiting: Vec<Item>) {
        let model = interpreter.model();
        while let Some(item) = waiting.pop() {
            match item {
                _ if !self.followed.insert(item) => {}
                Item::Fact(fact) => _ = self.facts.insert(fact),
                Item::Modifier(modifier) => _ = self.modifiers.insert(modifier),
                Item::Table(_) => {}
                Item::Formula(formula) => waiting.extend(self.add(&model[formula].body)),
                Item::Effect(effect) => {
                    waiting.extend(self.add(&model[effect].base));
                    for rule in interpreter.rules(effect) {
                        self.modifiers.extend(rule.modifier);
                        waiting.extend(self.add(&rule.value));
                        waiting.extend(self.add(&rule.condition()));
                    }
                }
            }
        }
    }
}

pub struct Dice(pub Xoshiro256PlusPlus);

impl Dice {
    pub fn new(seed: u64) -> Self {
        Self(Xoshiro256PlusPlus::seed_from_u64(seed))
    }

    pub fn one_in(&mut self, count: u32) -> bool {
        self.0.random_ratio(1, count)
    }

    /// Anything but an actor.
    pub fn value(&mut self, model: &Model, ty: Type, named: &Named) -> Value {
        match ty.sort {
            _ if ty.is_optional && self.one_in(6) => Value::None,
            Sort::Number(domain) => convert(Value::Number(self.number(domain, named)), ty),
            Sort::Flag => Value::Flag(self.one_in(2)),
            Sort::One(kind) => self.member(model, kind, named).map_or(Value::None, Value::One),
            Sort::Set(kind) => {
                let size = self.0.random_range(0..=model[kind].values.len().min(8));
                Value::set((0..size).filter_map(|_| self.member(model, kind, named)))
            }
            Sort::Actor | Sort::Nothing | Sort::Error => Value::None,
        }
    }

    /// A set gains or loses one member, and so keeps what other tests need of it.
    pub fn changed(&mut self, model: &Model, ty: Type, old: &Value, named: &Named) -> Value {
        let (Sort::Set(kind), Value::Set(members)) = (ty.sort, old) else { return self.value(model, ty, named) };
        let Some(member) = self.member(model, kind, named) else { return old.clone() };
        let others = members.iter().copied().filter(|&other| other != member);
        Value::set(others.chain((!members.contains(&member)).then_some(member)))
    }

    fn member(&mut self, model: &Model, kind: KindId, named: &Named) -> Option<ValueId> {
        let spoken_of = named.members.range((kind, ValueId(0))..=(kind, ValueId(usize::MAX))).choose(&mut self.0);
        spoken_of
            .map(|member| member.1)
            .filter(|_| !self.one_in(4))
            .or_else(|| model[kind].value_ids().choose(&mut self.0))
    }

    fn number(&mut self, domain: Domain, named: &Named) -> Ratio {
        let (least, greatest) = domain.limits.unwrap_or((i64::MIN, i64::MAX));
        let (near_least, near_greatest) =
            ((-100 * MILLION).clamp(least, greatest), (300 * MILLION).clamp(least, greatest));
        let millionths = match (self.0.random_range(0..10), named.numbers.iter().choose(&mut self.0)) {
            (0, _) => [least, greatest][usize::from(self.one_in(2))],
            (1, _) => self.0.random_range(least..=greatest),
            (2..6, Some(&number)) => return number + Ratio::whole(self.0.random_range(-1..=1)),
            (6, _) => self.0.random_range(0..4 * MILLION),
            _ => self.0.random_range(near_least..=near_greatest),
        };
        Ratio::from_millionths(millionths.into())
    }
}
