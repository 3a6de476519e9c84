//! Evaluates a book as the compiler's interpreter evaluates a model, and notes what each value came from.

use alloc::collections::BTreeMap;
use alloc::vec::Vec;

use super::actors::{Actors, Applied};
use super::steps::{Settling, Term};
use super::trace::{Input, Purpose, Trace, What};
use crate::book::{At, Attribute, Body, Book, Effect, Expr, Item, Line, Parameter, Table};
use crate::exact::Ratio;
use crate::values::{self, Fold, Operator, Type, Value, convert, is_true, number, one};

pub(super) struct Walker<'a> {
    book: Book<'a>,
    actors: &'a dyn Actors,
    pub(super) trace: Trace,
    /// The position in the trace of each item, by its actor and arguments.
    known: BTreeMap<(usize, usize, Vec<Value>), usize>,
    /// What the expressions that are under way have read so far.
    pub(super) reads: Vec<Input>,
}

/// Who `self` is, and what the variables hold. Of two bindings of a variable, the later counts.
pub(super) struct Scope {
    pub(super) actor: usize,
    pub(super) bindings: Vec<(usize, Value)>,
}

impl<'a> Walker<'a> {
    pub(super) fn new(book: Book<'a>, actors: &'a dyn Actors) -> Self {
        Self { book, actors, trace: Trace::default(), known: BTreeMap::new(), reads: Vec::new() }
    }

    pub(super) fn value(&mut self, expr: At<Expr>, scope: &mut Scope) -> Value {
        match &self.book.get(expr) {
            Expr::Constant(value) => value.clone(),
            Expr::Variable(variable) => scope.get(*variable),
            Expr::Asked => Value::Actor(scope.actor),
            Expr::Read { item, actor, arguments } => self.call(*item, *actor, arguments, scope),
            Expr::Attribute { of, attribute } => self.attribute(*of, *attribute, scope),
            Expr::Apply(operator, operands) => self.apply(*operator, operands, scope),
            Expr::If { condition, then, otherwise } => {
                let branch = if is_true(&self.value(*condition, scope)) { then } else { otherwise };
                self.value(*branch, scope)
            }
            Expr::Fold { fold, variable, over, term } => self.fold(*fold, *variable, *over, *term, scope),
        }
    }

    /// A value, with what it read.
    fn value_apart(&mut self, expr: At<Expr>, scope: &mut Scope) -> (Value, Vec<Input>) {
        let start = self.reads.len();
        (self.value(expr, scope), self.reads.split_off(start))
    }

    fn apply(&mut self, operator: Operator, operands: &[At<Expr>], scope: &mut Scope) -> Value {
        let (mut values, mut starts) = (Vec::new(), Vec::new());
        for &operand in operands {
            starts.push(self.reads.len());
            let value = self.value(operand, scope);
            if operator == if is_true(&value) { Operator::Any } else { Operator::All } {
                return Value::Flag(is_true(&value));
            }
            let is_settled = operator == Operator::Otherwise && value != Value::None;
            values.push(value);
            if is_settled {
                break;
            }
        }
        if let (Operator::Multiply, [left, right]) = (operator, &values[..]) {
            let moot = match [left, right].map(|factor| number(factor) == Some(Ratio::ZERO)) {
                [true, _] => starts[1]..self.reads.len(),
                [false, true] => starts[0]..starts[1],
                [false, false] => 0..0,
            };
            self.reads[moot].iter_mut().for_each(|read| read.purpose = Purpose::Aside);
        }
        values::apply(operator, &values)
    }

    fn fold(&mut self, fold: Fold, variable: usize, over: At<Expr>, term: At<Expr>, scope: &mut Scope) -> Value {
        let Value::Set(members) = self.value(over, scope) else { return Value::None };
        let mut terms = Vec::with_capacity(members.len());
        for &member in members.iter() {
            scope.bindings.push((variable, Value::One(member)));
            terms.push((member, self.value(term, scope)));
            scope.bindings.pop();
        }
        values::fold(fold, &terms)
    }

    /// The value of something that its reader's name will show.
    fn argument(&mut self, expr: At<Expr>, scope: &mut Scope) -> Value {
        let (start, value) = (self.reads.len(), self.value(expr, scope));
        if let [.., last] = &mut self.reads[start..]
            && last.purpose == Purpose::Value
            && self.trace.found[last.found].value == value
        {
            last.purpose = Purpose::Argument;
        }
        value
    }

    fn attribute(&mut self, of: At<Expr>, attribute: At<Attribute>, scope: &mut Scope) -> Value {
        let Value::One(of) = self.argument(of, scope) else { return Value::None };
        let value = self.book.nth(self.book.get(attribute).cells, of.0);
        // No item has such a number, since a book is far shorter than half of all memory.
        let key = (usize::MAX - attribute.0, of.0, Vec::new());
        let add = || self.trace.add(What::Attribute { attribute, of }, 0, value.clone(), Vec::new());
        self.reads.push(Input::value(*self.known.entry(key).or_insert_with(add)));
        value
    }

    fn call(&mut self, item: usize, actor: Option<At<Expr>>, arguments: &[At<Expr>], scope: &mut Scope) -> Value {
        let Value::Actor(actor) = actor.map_or(Value::Actor(scope.actor), |actor| self.value(actor, scope)) else {
            return Value::None;
        };
        let (record, mut values) = (self.book.item(item), Vec::with_capacity(arguments.len()));
        for &expr in arguments {
            values.push(if record.is_scaffolding { self.value(expr, scope) } else { self.argument(expr, scope) });
        }
        let found = self.read(item, &record, actor, values);
        self.reads.push(Input::value(found));
        self.trace.found[found].value.clone()
    }

    /// Works an item out, unless that is done, and gives its position in the trace.
    pub(super) fn read(&mut self, item: usize, record: &Item, actor: usize, arguments: Vec<Value>) -> usize {
        let is_nobodys = matches!(record.body, Body::Table(_) | Body::Fact { is_world: true });
        let mut scope = Scope { actor: if is_nobodys { 0 } else { actor }, bindings: Vec::new() };
        scope.bind(&record.parameters, arguments);
        let key = (item, scope.actor, scope.bindings.iter().map(|(_, value)| value.clone()).collect::<Vec<_>>());
        if let Some(&found) = self.known.get(&key) {
            return found;
        }
        let lacks = |(parameter, value): (&Parameter, &Value)| !parameter.ty.is_optional && *value == Value::None;
        let (value, inputs) = match record.body {
            _ if record.parameters.iter().zip(&key.2).any(lacks) => (Value::None, Vec::new()),
            Body::Formula(body) => self.value_apart(body, &mut scope),
            Body::Effect(effect) => self.effect(&self.book.get(effect), record.ty, &mut scope),
            Body::Fact { .. } => (self.fact(item, scope.actor, &key.2, record.ty), Vec::new()),
            Body::Table(table) => (look_up(&self.book, table, &key.2), Vec::new()),
            Body::Stacks(modifier) => (self.stacks(modifier, scope.actor, record.ty), Vec::new()),
        };
        let found = self.trace.add(What::Item { item, arguments: key.2.clone() }, scope.actor, value, inputs);
        self.known.insert(key, found);
        found
    }

    fn fact(&self, fact: usize, actor: usize, keys: &[Value], ty: Type) -> Value {
        let keys = keys.iter().map(one).collect::<Option<Vec<_>>>();
        keys.map_or(Value::None, |keys| convert(self.actors.fact(actor, fact, &keys), ty))
    }

    fn stacks(&mut self, modifier: usize, actor: usize, ty: Type) -> Value {
        let instances = self.instances(actor).iter().filter(|instance| instance.modifier == modifier);
        convert(Value::whole(instances.map(|instance| i128::from(instance.stacks)).sum::<i128>()), ty)
    }

    fn instances(&mut self, actor: usize) -> &[Applied] {
        self.trace.instances.entry(actor).or_insert_with(|| self.actors.instances(actor))
    }

    fn effect(&mut self, effect: &Effect, ty: Type, scope: &mut Scope) -> (Value, Vec<Input>) {
        let (base, mut terms) = (self.value_apart(effect.base, scope), Vec::new());
        for &at in &effect.lines {
            let line = self.book.get(at);
            match line.modifier {
                Some(modifier) => self.modifier_terms(at, &line, modifier, scope, &mut terms),
                None => self.term(at, &line, None, scope, &mut terms),
            }
        }
        let book = self.book;
        let settling = Settling { trace: &mut self.trace, actor: scope.actor, ty, inputs: Vec::new() };
        settling.settle(effect.steps, base, terms, |group, rank| share(&book, group, rank))
    }

    fn modifier_terms(&mut self, at: At<Line>, line: &Line, modifier: usize, scope: &mut Scope, terms: &mut Vec<Term>) {
        let (record, outer) = (self.book.nth(self.book.contents.modifiers, modifier), scope.bindings.len());
        for position in 0..self.instances(scope.actor).len() {
            let instance = &self.trace.instances[&scope.actor][position];
            if instance.modifier == modifier {
                scope.bind(&record.parameters, instance.arguments.clone());
                scope.bindings.push((record.stacks, Value::whole(instance.stacks)));
                self.term(at, line, Some(position), scope, terms);
                scope.bindings.truncate(outer);
            }
        }
    }

    /// Adds a line to `terms`, if it counts.
    fn term(&mut self, at: At<Line>, line: &Line, instance: Option<usize>, scope: &mut Scope, terms: &mut Vec<Term>) {
        let start = self.reads.len();
        for &condition in &line.conditions {
            if !is_true(&self.value(condition, scope)) {
                return self.reads.truncate(start);
            }
        }
        let conditions = self.reads.split_off(start);
        let (value, mut inputs) = self.value_apart(line.value, scope);
        if value == Value::None && !line.clears {
            return;
        }
        if !conditions.is_empty() {
            let found = self.trace.add(What::Condition, scope.actor, Value::Flag(true), conditions);
            inputs.push(Input { found, purpose: Purpose::Aside });
        }
        terms.push(Term { line: at, op: line.op, group: line.group, priority: line.priority, instance, value, inputs });
    }
}

fn look_up(book: &Book<'_>, table: At<Table>, keys: &[Value]) -> Value {
    let found = match book.get(table) {
        Table::Grid { axes, cells } => values::cell_position(&axes, keys).map(|position| book.nth(cells, position)),
        Table::Smooth(points) => {
            keys.first().and_then(number).and_then(|key| values::interpolate(&points, key)).map(Value::Number)
        }
    };
    found.unwrap_or(Value::None)
}

/// A ranked group's entry for a rank.
fn share(book: &Book<'_>, group: u32, rank: usize) -> Option<Ratio> {
    let shares = book.item(book.nth(book.contents.groups, group as usize).shares?);
    let Body::Table(table) = shares.body else { return None };
    number(&look_up(book, table, &[convert(values::count(rank), shares.parameters.first()?.ty)]))
}

impl Scope {
    fn get(&self, variable: usize) -> Value {
        self.bindings.iter().rfind(|(bound, _)| *bound == variable).map_or(Value::None, |(_, value)| value.clone())
    }

    fn bind(&mut self, parameters: &[Parameter], arguments: Vec<Value>) {
        let converted = parameters.iter().zip(arguments).map(|(to, value)| (to.variable, convert(value, to.ty)));
        self.bindings.extend(converted);
    }
}
