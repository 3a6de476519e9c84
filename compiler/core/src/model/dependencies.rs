//! What reads what.

use std::collections::BTreeSet;

use effects_runtime::support::values::Value;

use super::effect::Rule;
use super::expr::{Expr, ExprKind, Item};
use super::ids::{EffectId, FactId, FormulaId, KindId, ValueId};
use super::ruleset::Model;

/// Something that others can read, and that could therefore be part of a cycle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Node {
    Formula(FormulaId),
    Effect(EffectId),
}

/// What some expressions or rules read.
#[derive(Clone, Debug, Default)]
pub struct Reads {
    pub facts: BTreeSet<FactId>,
    pub values: BTreeSet<(KindId, ValueId)>,
    pub nodes: BTreeSet<Node>,
}

impl Reads {
    /// Adds what `expr` reads itself, without following formulas or effects.
    pub fn add_expr(&mut self, expr: &Expr) {
        expr.walk(&mut |part| match (part.kind(), part.ty().kind()) {
            (ExprKind::Read { item: Item::Fact(fact), .. }, _) => _ = self.facts.insert(*fact),
            (ExprKind::Read { item: Item::Formula(formula), .. }, _) => {
                self.nodes.insert(Node::Formula(*formula));
            }
            (ExprKind::Read { item: Item::Effect(effect), .. }, _) => _ = self.nodes.insert(Node::Effect(*effect)),
            (ExprKind::Constant(Value::One(value)), Some(kind)) => _ = self.values.insert((kind, *value)),
            (ExprKind::Constant(Value::Set(values)), Some(kind)) => {
                self.values.extend(values.iter().map(|&value| (kind, value)));
            }
            _ => {}
        });
    }

    /// Adds what `rule` reads itself, even where it can never count.
    pub fn add_rule(&mut self, rule: &Rule) {
        for requirement in &rule.requirements {
            self.add_expr(&requirement.condition);
        }
        self.add_expr(&rule.value);
    }
}

impl Model {
    /// What each effect's base and rules read themselves.
    #[must_use]
    pub fn direct_reads(&self) -> Vec<Reads> {
        let mut reads = vec![Reads::default(); self.effects.len()];
        for (reads, effect) in reads.iter_mut().zip(&self.effects) {
            reads.add_expr(&effect.base);
        }
        for rule in &self.rules {
            reads[rule.effect.0].add_rule(rule);
        }
        reads
    }

    /// What one node reads itself.
    #[must_use]
    pub fn reads_of(&self, node: Node, direct: &[Reads]) -> Reads {
        match node {
            Node::Effect(effect) => direct[effect.0].clone(),
            Node::Formula(formula) => {
                let mut reads = Reads::default();
                reads.add_expr(&self[formula].body);
                reads
            }
        }
    }

    /// The facts that a game must supply, given what each effect reads.
    #[must_use]
    pub fn required_facts(&self, reads: &[Reads]) -> Vec<FactId> {
        let read = || reads.iter().flat_map(|reads| &reads.facts).copied().collect::<BTreeSet<_>>();
        if self.requires_all_facts { self.fact_ids().collect() } else { read().into_iter().collect() }
    }
}
