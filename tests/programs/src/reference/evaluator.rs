//! Walks a program's own tree.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::effects;
use super::numbers::{Big, cut, of_millionths, step, whole};
use super::operators::{Exact, binary, call, exact, fold, holds, members, number};
use crate::program::{Body, Effect, Formula, Item, Key, Line, MILLION, Program, Sort, Type, Value};
use crate::world::World;

/// What an effect comes to for actor 0, unless an amount on the way is so great that the language does not say.
pub fn answer(program: &Program, world: &World, effect: usize, arguments: &[Value]) -> Option<Value> {
    let mut evaluator = Evaluator { program, world, known: BTreeMap::new(), is_vague: false };
    let answer = match evaluator.read(effect, 0, arguments.iter().map(exact).collect()) {
        Value::Number(number) => Value::Number((number * whole(MILLION)).to_integer().try_into().unwrap()),
        Value::Flag(flag) => Value::Flag(flag),
        Value::One(value) => Value::One(value),
        Value::Set(values) => Value::Set(values),
        Value::None | Value::Actor(_) => Value::None,
    };
    (!evaluator.is_vague).then_some(answer)
}

struct Evaluator<'a> {
    program: &'a Program,
    world: &'a World,
    known: BTreeMap<(usize, usize, Vec<Exact>), Exact>,
    is_vague: bool,
}

#[derive(Clone)]
struct Scope<'a> {
    actor: usize,
    variables: Vec<(&'a str, Exact)>,
}

impl<'a> Scope<'a> {
    fn get(&self, name: &str) -> Exact {
        let found = self.variables.iter().find(|(other, _)| *other == name);
        found.map_or(Value::Actor(self.actor), |(_, value)| value.clone())
    }

    fn with(&self, variables: impl IntoIterator<Item = (&'a str, Exact)>) -> Self {
        Self { actor: self.actor, variables: self.variables.iter().cloned().chain(variables).collect() }
    }
}

/// A number that enters is cut to six decimals and clamped.
fn passed(value: Exact, ty: Type) -> Exact {
    let Value::Number(number) = value else { return value };
    Value::Number(cut(&number).clamp(of_millionths(ty.limits.0), of_millionths(ty.limits.1)))
}

fn bind(item: &Item, arguments: impl IntoIterator<Item = Exact>) -> Vec<(&str, Exact)> {
    item.parameters.iter().zip(arguments).map(|((name, ty), value)| (name.as_str(), passed(value, *ty))).collect()
}

impl<'a> Evaluator<'a> {
    fn read(&mut self, position: usize, actor: usize, arguments: Vec<Exact>) -> Exact {
        let item = &self.program.items[position];
        if item.parameters.iter().zip(&arguments).any(|((_, ty), value)| !ty.is_optional && *value == Value::None) {
            return Value::None;
        }
        let scope = Scope { actor, variables: bind(item, arguments) };
        let key = (position, actor, scope.variables.iter().map(|(_, value)| value.clone()).collect::<Vec<_>>());
        if let Some(known) = self.known.get(&key) {
            return known.clone();
        }
        let value = match &item.body {
            Body::Fact { is_world } => {
                let facts = &self.world.actors[if *is_world { 0 } else { actor }].facts;
                passed(exact(&facts[&(position, key.2.iter().flat_map(members).collect())]), item.ty)
            }
            Body::Modifier => {
                let stacks = self.instances(position, actor).into_iter().map(|variables| variables[0].1.clone());
                passed(fold("sum", stacks.enumerate().collect()), item.ty)
            }
            Body::Let(formula) => self.value(formula, &scope),
            Body::Table { rows, rest } => {
                let row = rows.iter().find(|(keys, _)| keys.iter().zip(&key.2).all(|(key, value)| covers(key, value)));
                row.map(|(_, cell)| cell).or(rest.as_ref()).map_or(Value::None, exact)
            }
            Body::Smooth(points) => Value::Number(along(points, number(&key.2[0]).unwrap())),
            Body::Effect(effect) => self.effect(effect, item.ty, &scope),
        };
        self.known.insert(key, value.clone());
        value
    }

    /// The variables of each.
    fn instances(&self, modifier: usize, actor: usize) -> Vec<Vec<(&'a str, Exact)>> {
        let instances = self.world.actors[actor].instances.iter().filter(|(of, _)| *of == modifier);
        let variables = |(_, arguments): &(_, Vec<Value>)| {
            let mut variables = bind(&self.program.items[modifier], arguments.iter().map(exact));
            variables[0].0 = "stacks";
            variables
        };
        instances.map(variables).collect()
    }

    fn value(&mut self, formula: &'a Formula, scope: &Scope<'a>) -> Exact {
        match formula {
            Formula::Constant(value, _) => exact(value),
            Formula::Variable(name) => scope.get(name),
            Formula::Read { actor, item, arguments } => {
                let Value::Actor(actor) = scope.get(actor.as_deref().unwrap_or("self")) else { return Value::None };
                let arguments = arguments.iter().map(|argument| self.value(argument, scope)).collect();
                self.read(*item, actor, arguments)
            }
            Formula::Attribute { of, kind, attribute } => match self.value(of, scope) {
                Value::One(value) => exact(&self.program.kinds[*kind].attributes[*attribute].1[value]),
                _ => Value::None,
            },
            Formula::Call("if", parts) => {
                let branch = if holds(&self.value(&parts[0], scope)) { &parts[1] } else { &parts[2] };
                self.value(branch, scope)
            }
            Formula::Call(name, operands) => {
                call(name, &operands.iter().map(|operand| self.value(operand, scope)).collect::<Vec<_>>())
            }
            Formula::Binary(operator, sides) => {
                binary(operator, self.value(&sides[0], scope), self.value(&sides[1], scope))
            }
            Formula::Fold { fold: name, variable, kind, set, term } => {
                let mut members = self.program.kinds[*kind].order.clone();
                match set.as_ref().map(|set| self.value(set, scope)) {
                    Some(Value::Set(set)) => members.retain(|member| set.contains(member)),
                    Some(_) => return Value::None,
                    None => {}
                }
                let term = |member| (member, self.value(term, &scope.with([(variable.as_str(), Value::One(member))])));
                fold(name, members.into_iter().map(term).collect())
            }
        }
    }

    fn effect(&mut self, effect: &'a Effect, ty: Type, scope: &Scope<'a>) -> Exact {
        let (program, base, mut terms) = (self.program, self.value(&effect.base, scope), Vec::new());
        for line in &effect.lines {
            for variables in line.modifier.map_or(vec![Vec::new()], |modifier| self.instances(modifier, scope.actor)) {
                terms.extend(self.line(line, &scope.with(variables)).map(|value| (line, value)));
            }
        }
        if let Sort::Set(_) = ty.sort {
            terms.sort_by_key(|(line, _)| line.is_minus);
            return terms
                .into_iter()
                .fold(base, |set, (line, value)| binary(if line.is_minus { "-" } else { "+" }, set, value));
        }
        let Value::Number(base) = base else {
            let place = |value: &Exact| match (value, ty.sort) {
                (Value::One(value), Sort::One(kind)) => {
                    program.kinds[kind].order.iter().position(|other| other == value)
                }
                _ => holds(value).then_some(0),
            };
            let winner = terms
                .into_iter()
                .min_by_key(|(line, value)| (Reverse(line.priority), place(value).unwrap_or(usize::MAX)));
            return winner.map_or(base, |(_, value)| value);
        };
        let terms: Vec<_> = terms.iter().map(|(line, value)| (*line, number(value).unwrap().clone())).collect();
        let share = |group: usize, rank: usize| {
            number(&self.read(program.groups[group]?, 0, vec![Value::Number(whole(rank))])).cloned()
        };
        let amount = effects::amount(effect, &base, &terms, |group| program.groups[group].is_some(), share);
        self.is_vague |= amount.is_none();
        passed(Value::Number(amount.unwrap_or(whole(0))), ty)
    }

    /// Its value, if it counts.
    fn line(&mut self, line: &'a Line, scope: &Scope<'a>) -> Option<Exact> {
        let fits =
            line.narrowing.as_ref().is_none_or(|(name, _, values)| !members(&scope.get(name)).is_disjoint(values));
        if !fits || line.when.as_ref().is_some_and(|condition| !holds(&self.value(condition, scope))) {
            return None;
        }
        let mut value = match self.value(&line.value, scope) {
            Value::Number(number) if line.is_minus => -number,
            Value::Number(number) => number,
            Value::None if !matches!(line.value, Formula::Constant(..)) => return None,
            other => return Some(other),
        };
        if let Some((size, counted)) = &line.per {
            value = step("*", &value, &step("/", number(&self.value(counted, scope))?, &of_millionths(*size)).floor());
        }
        Some(Value::Number(value))
    }
}

fn covers(key: &Key, value: &Exact) -> bool {
    match key {
        Key::Between(first, last) => (of_millionths(*first)..=of_millionths(*last)).contains(number(value).unwrap()),
        Key::Among(values) => members(value).is_subset(values),
    }
}

/// Straight lines between the points, and flat beyond them.
fn along(points: &[(i128, i128)], key: &Big) -> Big {
    let points: Vec<_> = points.iter().map(|&(key, cell)| (of_millionths(key), of_millionths(cell))).collect();
    match (points.iter().rfind(|(at, _)| at <= key), points.iter().find(|(at, _)| at > key)) {
        (Some((from, low)), Some((to, high))) => low + (high - low) * (key - from) / (to - from),
        (before, after) => before.or(after).unwrap().1.clone(),
    }
}
