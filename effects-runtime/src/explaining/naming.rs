//! Gives what is in a trace its labels.

use alloc::collections::BTreeMap;
use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;

use super::trace::{Found, Step, Trace, What};
use crate::Fixed;
use crate::book::{At, Attribute, Body, Book, Name, Parameter, Place};
use crate::explain::{self, Instance, Label, Node, Role, Word};
use crate::values::{KindId, Type, Value, ValueId, convert};

pub(super) struct Namer<'a> {
    pub(super) book: Book<'a>,
    pub(super) trace: &'a Trace,
    /// What the question calls each actor but the first.
    pub(super) actors: BTreeMap<usize, At<Name>>,
}

impl Namer<'_> {
    /// It has no children yet.
    pub(super) fn node(&self, found: usize) -> Node {
        let found = &self.trace.found[found];
        match &found.what {
            What::Item { item, arguments } => self.item(found, *item, arguments),
            What::Attribute { attribute, of } => self.attribute(found, &self.book.get(*attribute), *of),
            What::Step(step) => self.step(found, step),
            What::Condition => Node::new(Role::Condition, Word::WHEN.label(), explain::Value::Flag(true)),
        }
    }

    fn item(&self, found: &Found, item: usize, arguments: &[Value]) -> Node {
        let item = self.book.item(item);
        let (role, has_actor) = match item.body {
            Body::Fact { is_world } => (Role::Fact, !is_world),
            Body::Formula(_) => (Role::Formula, true),
            Body::Table(_) => (Role::Cell, false),
            Body::Effect(_) => (Role::Effect, true),
            Body::Stacks(_) => (Role::Stacks, true),
        };
        Node {
            arguments: self.arguments(&item.parameters, arguments),
            actor: has_actor.then(|| self.actor(found.actor)),
            place: self.place(item.place),
            ..Node::new(role, self.label(item.name), self.value(&found.value, item.ty))
        }
    }

    fn attribute(&self, found: &Found, attribute: &Attribute, of: ValueId) -> Node {
        let (kind, of) = (self.book.kind(attribute.kind), explain::Value::One(self.member(attribute.kind, of)));
        Node {
            arguments: [(self.label(kind.name), of)].into(),
            ..Node::new(Role::Attribute, self.label(attribute.name), self.value(&found.value, attribute.ty))
        }
    }

    fn step(&self, found: &Found, step: &Step) -> Node {
        let &Step { role, ty, op, status, moved, rank, line, instance } = step;
        let line = line.map(|line| self.book.get(line));
        let label = match (&line, role) {
            (Some(line), _) => self.label(line.name),
            (None, Role::Rounding) => Word::ROUNDING.label(),
            (None, Role::Limit) => Word::LIMIT.label(),
            (None, _) => Word::BASE.label(),
        };
        let (actor, place) = (Some(self.actor(found.actor)), line.and_then(|line| self.place(line.place)));
        let plain = Node::new(role, label, self.value(&found.value, ty));
        let mut node = Node { op: Some(op), status, moved, rank, actor, place, ..plain };
        if let Some(position) = instance {
            let (applied, contents) = (&self.trace.instances[&found.actor][position], self.book.contents);
            let left = |&(clock, left)| (self.label(self.book.nth(contents.clocks, clock)), left);
            let time_left = applied.standing.time_left.iter().map(left).collect();
            node.instance = Some(Instance { stacks: applied.stacks, source: applied.standing.source, time_left });
            let modifier = self.book.nth(contents.modifiers, applied.modifier);
            node.arguments = self.arguments(&modifier.parameters, &applied.arguments);
        }
        node
    }

    fn arguments(&self, parameters: &[Parameter], arguments: &[Value]) -> Vec<(Label, explain::Value)> {
        let named = |(to, value): (&Parameter, &Value)| {
            (self.label(to.name), self.value(&convert(value.clone(), to.ty), to.ty))
        };
        parameters.iter().zip(arguments).map(named).collect()
    }

    pub(super) fn value(&self, value: &Value, ty: Type) -> explain::Value {
        match (value, ty.kind()) {
            (Value::Number(number), _) => {
                let nearest = if number.numerator() < 0 { i64::MIN } else { i64::MAX };
                explain::Value::Number(Fixed::from_millionths(number.millionths().try_into().unwrap_or(nearest)))
            }
            (Value::Flag(flag), _) => explain::Value::Flag(*flag),
            (Value::One(value), Some(kind)) => explain::Value::One(self.member(kind, *value)),
            (Value::Set(values), kind) => {
                explain::Value::Set(values.iter().filter_map(|&value| Some(self.member(kind?, value))).collect())
            }
            (Value::Actor(actor), _) => explain::Value::Actor(self.actor(*actor)),
            (Value::None | Value::One(_), _) => explain::Value::None,
        }
    }

    fn member(&self, kind: KindId, value: ValueId) -> Label {
        let (kind_key, (name, text)) = (self.label(self.book.kind(kind).name).key, self.book.spelling(kind, value));
        Label { key: format!("value.{}.{name}", kind_key.trim_start_matches("kind.")), text }
    }

    fn actor(&self, actor: usize) -> Label {
        match self.actors.get(&actor) {
            _ if actor == 0 => Word::SELF.label(),
            Some(&name) => self.label(name),
            None => Label { key: format!("actor.{actor}"), text: actor.to_string() },
        }
    }

    pub(super) fn label(&self, name: At<Name>) -> Label {
        let Name { key, label } = self.book.get(name);
        Label { key, text: label }
    }

    fn place(&self, place: Option<Place>) -> Option<(String, u32, u32)> {
        place.map(|place| (self.book.get(place.file), place.line, place.column))
    }
}
