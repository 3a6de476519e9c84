//! Loaded rules as a flat list of tests and jumps, with every name already resolved to the build's.

use std::collections::HashMap;
use std::ops::RangeInclusive;

use effects_runtime::support::Formula;

use super::binding::Binding;
use crate::model::{Condition, EffectId, FactId, Input, Model, Op, Rule, Scale, Shape, Test, ValueId};

/// Where a run of steps ends. Any smaller number is a step's position.
pub(super) const HOLDS: usize = usize::MAX;
const FAILS: usize = usize::MAX - 1;

const ANYTHING: RangeInclusive<i64> = i64::MIN..=i64::MAX;

pub(super) struct Program {
    pub(super) steps: Vec<Step>,
    /// The arguments of `Read` for each number that the rules need from the game.
    pub(super) inputs: Vec<(usize, usize)>,
    /// The first step of each named condition.
    pub(super) conditions: Vec<usize>,
    /// By the model's position, each with its rules in the order in which they apply.
    pub(super) effects: Vec<(Formula, Vec<BoundRule>)>,
}

/// Asks whether a number is there and within bounds.
pub(super) struct Step {
    pub(super) source: Source,
    pub(super) least: i64,
    pub(super) greatest: i64,
    pub(super) if_so: usize,
    pub(super) if_not: usize,
}

#[derive(Clone, Copy)]
pub(super) enum Source {
    /// A position in the program's inputs.
    Input(usize),
    Effect(usize),
    /// 1 if it holds, else 0.
    Condition(usize),
    /// Something that the build lacks, which only a condition that no rule uses can read.
    Unbound,
}

pub(super) struct BoundRule {
    pub(super) first_step: usize,
    pub(super) op: Op,
    pub(super) group: Option<u32>,
    pub(super) value: i64,
    pub(super) scale: Option<Box<(Scale, Source)>>,
}

impl Program {
    /// The model must have passed its checks.
    pub(super) fn new(model: &Model, binding: &Binding) -> Self {
        let mut assembler =
            Assembler { model, binding, steps: Vec::new(), inputs: Vec::new(), positions: HashMap::new() };
        let conditions =
            model.conditions.iter().map(|named| assembler.branch(&named.condition, HOLDS, FAILS)).collect();
        let effects = model.effects.iter().zip(model.rules_by_effect());
        let effects = effects
            .map(|(effect, rules)| (effect.formula(), rules.into_iter().map(|rule| assembler.rule(rule)).collect()));
        Self { conditions, effects: effects.collect(), steps: assembler.steps, inputs: assembler.inputs }
    }

    pub(super) fn formula(&self, effect: EffectId) -> Formula {
        self.effects[effect.0].0
    }
}

struct Assembler<'a> {
    model: &'a Model,
    binding: &'a Binding,
    steps: Vec<Step>,
    inputs: Vec<(usize, usize)>,
    positions: HashMap<(usize, usize), usize>,
}

impl Assembler<'_> {
    fn rule(&mut self, rule: &Rule) -> BoundRule {
        let scale = rule.scale.map(|scale| Box::new((scale, self.source(scale.input()))));
        // Reading the scale shows whether it is there, so that needs no step.
        let first_step =
            (rule.requirements.iter()).rfold(HOLDS, |next, each| self.branch(&each.condition, next, FAILS));
        BoundRule { first_step, op: rule.op, group: rule.group, value: rule.value, scale }
    }

    /// Adds the steps that go on to `if_so` where `condition` holds, and gives the first.
    fn branch(&mut self, condition: &Condition, if_so: usize, if_not: usize) -> usize {
        let alternatives = match condition {
            Condition::Constant(true) => return if_so,
            Condition::Constant(false) => return if_not,
            Condition::Not(inner) => return self.branch(inner, if_not, if_so),
            Condition::All(parts) => return parts.iter().rfold(if_so, |next, part| self.branch(part, next, if_not)),
            Condition::Any(parts) => return parts.iter().rfold(if_not, |next, part| self.branch(part, if_so, next)),
            Condition::Named(named) => vec![(Source::Condition(named.0), 1..=1)],
            Condition::Test(Test::Known(input)) => vec![(self.source(*input), ANYTHING)],
            Condition::Test(Test::AtLeast(input, least)) => vec![(self.source(*input), *least..=i64::MAX)],
            Condition::Test(Test::Has(fact, values)) => self.ways_to_have(*fact, values),
        };
        alternatives.into_iter().rfold(if_not, |if_not, (source, bounds)| {
            self.steps.push(Step { source, least: *bounds.start(), greatest: *bounds.end(), if_so, if_not });
            self.steps.len() - 1
        })
    }

    fn ways_to_have(&mut self, fact: FactId, values: &[ValueId]) -> Vec<(Source, RangeInclusive<i64>)> {
        if !matches!(self.model[fact].shape, Shape::One(_)) {
            return values.iter().map(|&value| (self.source(Input::Entry(fact, value)), 1..=1)).collect();
        }
        let positions = values.iter().filter_map(|&value| i64::try_from(self.position(fact, value)?).ok());
        let mut positions: Vec<_> = positions.collect();
        positions.sort_unstable();
        let runs = positions.chunk_by(|position, next| position + 1 == *next);
        runs.map(|run| (self.source(Input::Fact(fact)), run[0]..=run[run.len() - 1])).collect()
    }

    fn source(&mut self, input: Input) -> Source {
        let (fact, key) = match input {
            Input::Effect(effect) => return Source::Effect(effect.0),
            Input::Fact(fact) => (fact, Some(0)),
            Input::Entry(fact, value) => (fact, self.position(fact, value)),
        };
        let Some(arguments) = self.binding.facts[fact.0].zip(key) else { return Source::Unbound };
        Source::Input(*self.positions.entry(arguments).or_insert_with(|| {
            self.inputs.push(arguments);
            self.inputs.len() - 1
        }))
    }

    fn position(&self, fact: FactId, value: ValueId) -> Option<usize> {
        self.binding.values[self.model[fact].shape.kind()?.0][value.0]
    }
}
