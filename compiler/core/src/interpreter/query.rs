//! Walks expressions and rules.

use std::collections::HashMap;
use std::rc::Rc;
use std::sync::{Arc, OnceLock};

use effects_runtime::support::values::{apply, convert, fold, is_true, number, one};

use super::account::{Account, Term};
use super::facts::{Facts, Instance, plainest};
use super::lookup::look_up;
use crate::model::{
    AttributeId, EffectId, Expr, ExprKind, FactId, Fold, Item, Model, ModifierId, Operator, Rule, Timing, Value,
    VariableId,
};

/// A model, with each effect's rules at hand.
#[derive(Clone, Debug)]
pub struct Interpreter {
    model: Arc<Model>,
    /// For each effect, the positions of its rules.
    by_effect: Vec<Vec<usize>>,
    /// Every run of a test that has modifiers needs it, and nothing else does.
    timing: OnceLock<Timing>,
}

impl Interpreter {
    /// The model must have been through [`check`](crate::check::check), with or without errors.
    pub fn new(model: impl Into<Arc<Model>>) -> Self {
        let model = model.into();
        Self { by_effect: model.rule_positions_by_effect(), timing: OnceLock::new(), model }
    }

    #[must_use]
    pub fn model(&self) -> &Model {
        &self.model
    }

    pub(super) fn timing(&self) -> &Timing {
        self.timing.get_or_init(|| Timing::new(&self.model))
    }

    /// An effect's rules, in the order of [`Model::rules_by_effect`].
    pub fn rules(&self, effect: EffectId) -> impl Iterator<Item = &Rule> + Clone {
        self.by_effect[effect.0].iter().map(|&position| &self.model.rules[position])
    }

    /// Starts a query about facts that do not change.
    pub fn query<'a, F: Facts + ?Sized>(&'a self, facts: &'a F) -> Query<'a, F> {
        Query { interpreter: self, model: &self.model, facts, known: HashMap::new(), instances: HashMap::new() }
    }
}

/// Questions about some actors. It remembers what is read, or chains would take exponential time.
pub struct Query<'a, F: ?Sized> {
    interpreter: &'a Interpreter,
    model: &'a Model,
    facts: &'a F,
    known: HashMap<(Item, usize, Vec<Value>), Value>,
    instances: HashMap<usize, Rc<[Instance]>>,
}

/// Who `self` is, and what the variables hold. Of two bindings of a variable, the later counts.
#[derive(Clone)]
struct Scope {
    actor: usize,
    bindings: Vec<(VariableId, Value)>,
}

impl<'a, F: Facts + ?Sized> Query<'a, F> {
    /// The amount of a whole effect without parameters, for actor 0.
    pub fn amount(&mut self, effect: EffectId) -> i32 {
        let amount = number(&self.read(Item::Effect(effect), 0, Vec::new())).unwrap_or_default();
        effects_runtime::support::clamp(amount.numerator() / amount.denominator(), i32::MIN, i32::MAX)
    }

    /// Whether a condition without variables holds for actor 0.
    pub fn holds(&mut self, condition: &Expr) -> bool {
        is_true(&self.evaluate(condition, 0, &[]))
    }

    /// The value of an expression where `actor` is `self`. A variable that is not bound is `none`.
    pub fn evaluate(&mut self, expr: &Expr, actor: usize, bindings: &[(VariableId, Value)]) -> Value {
        self.value(expr, &Scope { actor, bindings: bindings.to_vec() })
    }

    /// The value of an actor's item. The arguments are converted to the types of its parameters.
    pub fn read(&mut self, item: Item, actor: usize, arguments: Vec<Value>) -> Value {
        let Some(scope) = self.enter(item, actor, arguments) else { return Value::None };
        let key = (item, actor, scope.bindings.iter().map(|(_, value)| value.clone()).collect::<Vec<_>>());
        if let Some(value) = self.known.get(&key) {
            return value.clone();
        }
        let value = match item {
            Item::Fact(fact) => self.fact(fact, actor, &key.2),
            Item::Formula(formula) => self.value(&self.model[formula].body, &scope),
            Item::Table(table) => look_up(&self.model[table], &key.2),
            Item::Effect(effect) => self.settle(effect, &scope).value,
            Item::Modifier(modifier) => self.stacks(modifier, actor),
        };
        self.known.insert(key, value.clone());
        value
    }

    /// An effect's value with its terms. There is none if an argument is `none` and its parameter is not optional.
    pub fn account(&mut self, effect: EffectId, actor: usize, arguments: Vec<Value>) -> Option<Account<'a>> {
        let scope = self.enter(Item::Effect(effect), actor, arguments)?;
        Some(self.settle(effect, &scope))
    }

    fn enter(&self, item: Item, actor: usize, arguments: Vec<Value>) -> Option<Scope> {
        let bindings = self.model.signature(item).0.iter().zip(arguments).map(|(&parameter, argument)| {
            let ty = self.model[parameter].ty;
            (ty.is_optional || argument != Value::None).then(|| (parameter, convert(argument, ty)))
        });
        Some(Scope { actor, bindings: bindings.collect::<Option<_>>()? })
    }

    fn value(&mut self, expr: &Expr, scope: &Scope) -> Value {
        match expr.kind() {
            ExprKind::Constant(value) => value.clone(),
            ExprKind::Variable(variable) => scope.get(*variable),
            ExprKind::Asked => Value::Actor(scope.actor),
            ExprKind::Read { item, actor, arguments } => self.call(*item, actor.as_ref(), arguments, scope),
            ExprKind::Attribute { of, attribute } => self.attribute(of, *attribute, scope),
            ExprKind::Apply(Operator::All, parts) => Value::Flag(parts.iter().all(|part| self.passes(part, scope))),
            ExprKind::Apply(Operator::Any, parts) => Value::Flag(parts.iter().any(|part| self.passes(part, scope))),
            ExprKind::Apply(operator, operands) => apply(*operator, &self.values(operands, scope)),
            ExprKind::If { condition, then, otherwise } => {
                let branch = if self.passes(condition, scope) { then } else { otherwise };
                self.value(branch, scope)
            }
            ExprKind::Fold { fold, variable, over, term } => self.fold(*fold, *variable, over, term, scope),
            ExprKind::Error => Value::None,
        }
    }

    fn values(&mut self, exprs: &[Expr], scope: &Scope) -> Vec<Value> {
        // A plain loop takes less of the stack than an iterator does in a build that is not optimised.
        let mut values = Vec::with_capacity(exprs.len());
        for expr in exprs {
            values.push(self.value(expr, scope));
        }
        values
    }

    fn passes(&mut self, condition: &Expr, scope: &Scope) -> bool {
        is_true(&self.value(condition, scope))
    }

    fn call(&mut self, item: Item, actor: Option<&Expr>, arguments: &[Expr], scope: &Scope) -> Value {
        let Value::Actor(actor) = actor.map_or(Value::Actor(scope.actor), |actor| self.value(actor, scope)) else {
            return Value::None;
        };
        let arguments = self.values(arguments, scope);
        self.read(item, actor, arguments)
    }

    fn attribute(&mut self, of: &Expr, attribute: AttributeId, scope: &Scope) -> Value {
        let (Some(kind), Value::One(value)) = (of.ty().kind(), self.value(of, scope)) else { return Value::None };
        self.model[kind].attributes[attribute.0].cells.get(value.0).cloned().unwrap_or(Value::None)
    }

    fn fold(&mut self, how: Fold, variable: VariableId, over: &Expr, term: &Expr, scope: &Scope) -> Value {
        let Value::Set(members) = self.value(over, scope) else { return Value::None };
        let mut terms = Vec::with_capacity(members.len());
        for &member in members.iter() {
            terms.push((member, self.value(term, &scope.with([(variable, Value::One(member))]))));
        }
        fold(how, &terms)
    }

    fn fact(&self, id: FactId, actor: usize, keys: &[Value]) -> Value {
        let fact = &self.model[id];
        let Some(keys) = keys.iter().map(one).collect::<Option<Vec<_>>>() else { return Value::None };
        let said = self.facts.fact(if fact.is_world { 0 } else { actor }, id, &keys);
        convert(said.or_else(|| fact.default.clone()).unwrap_or_else(|| plainest(self.model, fact.ty)), fact.ty)
    }

    fn stacks(&mut self, modifier: ModifierId, actor: usize) -> Value {
        let instances = self.instances(actor);
        let stacks = instances.iter().filter(|each| each.modifier == modifier).map(|each| i128::from(each.stacks));
        convert(Value::whole(stacks.sum::<i128>()), self.model.signature(Item::Modifier(modifier)).1)
    }

    fn instances(&mut self, actor: usize) -> Rc<[Instance]> {
        self.instances.entry(actor).or_insert_with(|| self.facts.instances(actor).into()).clone()
    }

    fn settle(&mut self, id: EffectId, scope: &Scope) -> Account<'a> {
        let (model, mut terms) = (self.model, Vec::new());
        for (position, rule) in self.interpreter.rules(id).enumerate() {
            let Some(modifier) = rule.modifier else {
                terms.extend(self.line(rule, scope).map(|value| Term::new(rule, position, None, value)));
                continue;
            };
            for (index, instance) in self.instances(scope.actor).iter().enumerate() {
                if instance.modifier == modifier {
                    let value = self.line(rule, &scope.within(model, instance));
                    terms.extend(value.map(|value| Term::new(rule, position, Some(index), value)));
                }
            }
        }
        let base = match self.value(&model[id].base, scope) {
            Value::None => plainest(model, model[id].ty),
            base => base,
        };
        Account::settle(model, &model[id], base, terms)
    }

    /// A rule's value, if the rule counts.
    fn line(&mut self, rule: &Rule, scope: &Scope) -> Option<Value> {
        for requirement in &rule.requirements {
            if !self.passes(&requirement.condition, scope) {
                return None;
            }
        }
        Some(self.value(&rule.value, scope)).filter(|value| self.model.clears(rule) || *value != Value::None)
    }
}

impl Scope {
    fn get(&self, variable: VariableId) -> Value {
        self.bindings.iter().rfind(|(bound, _)| *bound == variable).map_or(Value::None, |(_, value)| value.clone())
    }

    fn with(&self, bindings: impl IntoIterator<Item = (VariableId, Value)>) -> Self {
        Self { actor: self.actor, bindings: self.bindings.iter().cloned().chain(bindings).collect() }
    }

    /// With an instance's parameters and `stacks` too.
    fn within(&self, model: &Model, instance: &Instance) -> Self {
        let modifier = &model[instance.modifier];
        let arguments = (modifier.parameters.iter().zip(&instance.arguments))
            .map(|(&parameter, argument)| (parameter, convert(argument.clone(), model[parameter].ty)));
        self.with(arguments.chain([(modifier.stacks, Value::whole(instance.stacks))]))
    }
}
