//! Random actors for a program, and the questions to ask about them.

use std::collections::BTreeMap;

use crate::program::{Body, Dice, Item, MILLION, Program, Sort, Type, Value, WIDEST};

/// The one that is asked about, and one for each parameter that an effect may have.
const ACTORS: usize = 4;

#[derive(Debug)]
pub struct World {
    pub actors: Vec<Actor>,
}

#[derive(Debug)]
pub struct Actor {
    /// By the fact's position among the items, and its arguments.
    pub facts: BTreeMap<(usize, Vec<usize>), Value>,
    /// Each modifier's position among the items, and its arguments, of which the first is the stacks.
    pub instances: Vec<(usize, Vec<Value>)>,
}

impl World {
    pub fn random(program: &Program, dice: &mut Dice) -> Self {
        Self { actors: (0..ACTORS).map(|_| Actor::random(program, dice)).collect() }
    }
}

impl Actor {
    fn random(program: &Program, dice: &mut Dice) -> Self {
        let mut actor = Self { facts: BTreeMap::new(), instances: Vec::new() };
        for (position, item) in program.items.iter().enumerate() {
            if let Body::Fact { .. } = item.body {
                let facts =
                    all_keys(program, item).into_iter().map(|keys| ((position, keys), said(program, item.ty, dice)));
                actor.facts.extend(facts);
            } else if let Body::Modifier = item.body {
                // The most are more than a sorter's buffer holds.
                let count = if dice.one_in(16) { 40 } else { dice.pick(&[0, 0, 1, 1, 2, 3, 5]) };
                actor.instances.extend(arguments(program, item, count, dice).into_iter().map(|each| (position, each)));
            }
        }
        dice.shuffle(&mut actor.instances);
        actor
    }
}

/// Lists of arguments, each much like the one before. The nth that is an actor is actor n, or `none`.
pub fn arguments(program: &Program, item: &Item, count: usize, dice: &mut Dice) -> Vec<Vec<Value>> {
    let mut lists: Vec<Vec<Value>> = Vec::new();
    for _ in 0..count {
        let mut actors = 0;
        let argument = |(position, &(_, ty)): (usize, &(_, Type))| {
            actors += usize::from(ty.sort == Sort::Actor);
            match (lists.last(), said(program, ty, dice)) {
                (Some(last), _) if dice.one_in(2) => last[position].clone(),
                (_, Value::Actor(_)) => Value::Actor(actors),
                (_, value) => value,
            }
        };
        let list = item.parameters.iter().enumerate().map(argument).collect();
        lists.push(list);
    }
    lists
}

/// What a game may say, which need not be within the type's limits.
fn said(program: &Program, ty: Type, dice: &mut Dice) -> Value {
    match ty.sort {
        Sort::Whole if dice.one_in(10) => Value::Number(dice.number(MILLION, WIDEST)),
        Sort::Fraction if dice.one_in(10) => Value::Number(dice.number(1, (i64::MIN.into(), i64::MAX.into()))),
        _ => dice.value(ty, &program.kinds),
    }
}

fn all_keys(program: &Program, fact: &Item) -> Vec<Vec<usize>> {
    fact.parameters.iter().fold(vec![Vec::new()], |starts, (_, ty)| {
        let values = &program.kinds[ty.kind().unwrap()].order;
        starts.iter().flat_map(|start| values.iter().map(move |&value| [&start[..], &[value]].concat())).collect()
    })
}
