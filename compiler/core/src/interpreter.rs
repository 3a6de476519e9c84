//! Evaluates a model directly. It is kept obvious, because generated code is tested against it.

use effects_runtime::support::Term;

use crate::model::{Condition, EffectId, FactId, Input, Model, Rule, Shape, Test, ValueId};

/// A target, as the interpreter asks about it.
pub trait Facts {
    /// The value of a one-valued fact.
    fn one(&self, fact: FactId) -> Option<ValueId>;

    /// For a number or a flag, with no value. For a set (0 or 1) or counts, with one.
    /// A set that is asked about no value tells only whether it is there.
    fn number(&self, fact: FactId, value: Option<ValueId>) -> Option<i64>;
}

/// A model with its rules in order, and their conditions joined.
#[derive(Debug)]
pub struct Interpreter {
    model: Model,
    by_effect: Vec<Vec<(Rule, Condition)>>,
}

impl Interpreter {
    /// The model must have passed its checks.
    #[must_use]
    pub fn new(model: Model) -> Self {
        let with_conditions =
            |rules: Vec<&Rule>| rules.into_iter().map(|rule| (rule.clone(), rule.condition())).collect();
        Self { by_effect: model.rules_by_effect().into_iter().map(with_conditions).collect(), model }
    }

    #[must_use]
    pub fn model(&self) -> &Model {
        &self.model
    }

    /// An effect's rules, in the order in which they apply.
    pub fn rules(&self, effect: EffectId) -> impl Iterator<Item = &Rule> {
        self.by_effect[effect.0].iter().map(|(rule, _)| rule)
    }

    /// Starts a query about one target.
    pub fn query<'a, F: Facts>(&'a self, facts: &'a F) -> Query<'a, F> {
        Query { interpreter: self, facts, conditions: Vec::new(), amounts: Vec::new(), terms: Vec::new() }
    }
}

/// Questions about one target. It remembers what others read, or chains would take exponential time.
pub struct Query<'a, F> {
    interpreter: &'a Interpreter,
    facts: &'a F,
    conditions: Vec<Option<bool>>,
    amounts: Vec<Option<i32>>,
    /// A stack, shared by an effect and those that feed it, so that a query allocates once.
    terms: Vec<Term>,
}

impl<F: Facts> Query<'_, F> {
    pub fn amount(&mut self, effect: EffectId) -> i32 {
        let start = self.terms.len();
        self.each_term(effect, |query, _, term| query.terms.push(term));
        let amount = self.interpreter.model[effect].formula().amount(&self.terms[start..]);
        self.terms.truncate(start);
        amount
    }

    /// The rules that hold, by their position among the effect's.
    pub fn terms(&mut self, effect: EffectId) -> Vec<(usize, Term)> {
        let mut terms = Vec::new();
        self.each_term(effect, |_, position, term| terms.push((position, term)));
        terms
    }

    fn each_term(&mut self, effect: EffectId, mut visit: impl FnMut(&mut Self, usize, Term)) {
        for (position, (rule, condition)) in self.interpreter.by_effect[effect.0].iter().enumerate() {
            if self.holds(condition) {
                let value = match rule.scale {
                    Some(scale) => scale.apply(rule.value, self.number(scale.input()).unwrap_or(0)),
                    None => rule.value.into(),
                };
                visit(self, position, Term { op: rule.op, group: rule.group, value });
            }
        }
    }

    pub fn holds(&mut self, condition: &Condition) -> bool {
        match condition {
            Condition::Constant(value) => *value,
            Condition::Test(test) => self.passes(test),
            Condition::Not(inner) => !self.holds(inner),
            Condition::All(parts) => parts.iter().all(|part| self.holds(part)),
            Condition::Any(parts) => parts.iter().any(|part| self.holds(part)),
            Condition::Named(named) => {
                let model = &self.interpreter.model;
                self.conditions.resize(model.conditions.len(), None);
                let holds = self.conditions[named.0].unwrap_or_else(|| self.holds(&model[*named].condition));
                *self.conditions[named.0].insert(holds)
            }
        }
    }

    fn passes(&mut self, test: &Test) -> bool {
        let is_one = |fact: FactId| matches!(self.interpreter.model[fact].shape, Shape::One(_));
        match *test {
            Test::Has(fact, ref values) if is_one(fact) => {
                self.facts.one(fact).is_some_and(|value| values.contains(&value))
            }
            Test::Has(fact, ref values) => values.iter().any(|&value| self.facts.number(fact, Some(value)) == Some(1)),
            Test::AtLeast(input, least) => self.number(input).is_some_and(|number| number >= least),
            Test::Known(Input::Fact(fact)) if is_one(fact) => self.facts.one(fact).is_some(),
            Test::Known(input) => self.number(input).is_some(),
        }
    }

    fn number(&mut self, input: Input) -> Option<i64> {
        match input {
            Input::Fact(fact) => self.facts.number(fact, None),
            Input::Entry(fact, value) => self.facts.number(fact, Some(value)),
            Input::Effect(effect) => {
                self.amounts.resize(self.interpreter.by_effect.len(), None);
                let amount = self.amounts[effect.0].unwrap_or_else(|| self.amount(effect));
                Some(i64::from(*self.amounts[effect.0].insert(amount)))
            }
        }
    }
}
