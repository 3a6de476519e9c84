//! What reads what.

use std::collections::BTreeSet;

use super::{Closures, Condition, ConditionId, EffectId, FactId, Input, KindId, Model, Test, ValueId};

/// Something that others can read, and that could therefore be part of a cycle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Node {
    Condition(ConditionId),
    Effect(EffectId),
}

/// What some conditions or rules read.
#[derive(Clone, Debug, Default)]
pub struct Reads {
    pub facts: BTreeSet<FactId>,
    pub values: BTreeSet<(KindId, ValueId)>,
    pub nodes: BTreeSet<Node>,
}

impl Reads {
    /// Adds what `condition` reads itself, without following named conditions or effects.
    pub fn add_condition(&mut self, model: &Model, condition: &Condition) {
        condition.each_leaf(&mut |leaf| match leaf {
            Condition::Named(named) => drop(self.nodes.insert(Node::Condition(*named))),
            Condition::Test(Test::Has(fact, values)) => self.add_values(model, *fact, values),
            Condition::Test(test) => self.add_input(model, test.input()),
            _ => {}
        });
    }

    /// Adds what `rule` reads itself, even where it can never count.
    pub fn add_rule(&mut self, model: &Model, rule: &super::Rule) {
        for requirement in &rule.requirements {
            self.add_condition(model, &requirement.condition);
        }
        if let Some(scale) = rule.scale {
            self.add_input(model, scale.input());
        }
    }

    fn add_input(&mut self, model: &Model, input: Input) {
        match input {
            Input::Fact(fact) => self.add_values(model, fact, &[]),
            Input::Entry(fact, value) => self.add_values(model, fact, &[value]),
            Input::Effect(effect) => drop(self.nodes.insert(Node::Effect(effect))),
        }
    }

    fn add_values(&mut self, model: &Model, fact: FactId, values: &[ValueId]) {
        self.facts.insert(fact);
        if let Some(kind) = model[fact].shape.kind() {
            self.values.extend(values.iter().map(|&value| (kind, value)));
        }
    }
}

impl Model {
    /// What each effect's rules read themselves.
    #[must_use]
    pub fn direct_reads(&self) -> Vec<Reads> {
        let mut reads = vec![Reads::default(); self.effects.len()];
        for rule in &self.rules {
            reads[rule.effect.0].add_rule(self, rule);
        }
        reads
    }

    /// What each effect reads, through named conditions and other effects too.
    #[must_use]
    pub fn reads(&self) -> Vec<Reads> {
        let closures = Closures::new(self);
        self.effect_ids().map(|effect| closures.of_effect(effect)).collect()
    }

    /// What one node reads itself.
    #[must_use]
    pub fn reads_of(&self, node: Node, direct: &[Reads]) -> Reads {
        match node {
            Node::Effect(effect) => direct[effect.0].clone(),
            Node::Condition(named) => {
                let mut reads = Reads::default();
                reads.add_condition(self, &self[named].condition);
                reads
            }
        }
    }
}
