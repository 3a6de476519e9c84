//! What a ruleset means, whatever its dialect. Everything that the ruleset fixes is already resolved.

mod closures;
mod condition;
mod dependencies;
mod kind;
mod name;
mod rule;

use std::collections::BTreeSet;
use std::ops::{Index, IndexMut};

pub use closures::Closures;
pub use condition::{Condition, Input, NamedCondition, Test};
pub use dependencies::{Node, Reads};
pub use effects_runtime::Op;
pub use effects_runtime::support::Stacking;
pub use kind::{Attribute, Column, Fact, Kind, Predicate, Shape};
pub use name::Name;
pub use rule::{Category, Effect, Requirement, Role, Rule, Scale};

#[derive(Clone, Debug, Default)]
pub struct Model {
    /// The dialect's name, as the `dialect` option spells it.
    pub dialect: &'static str,
    /// Whether files that are loaded later are read as this dialect, whatever they say.
    pub pins_dialect: bool,
    /// Whether the ruleset can choose its identifiers, with `rust_name`.
    pub has_rust_names: bool,
    pub kinds: Vec<Kind>,
    pub facts: Vec<Fact>,
    /// Pairs of facts of one kind, where in any real game the second holds every value of the first.
    /// Evaluation ignores them; lints and reports reason with them.
    pub inclusions: Vec<(FactId, FactId)>,
    pub conditions: Vec<NamedCondition>,
    pub effects: Vec<Effect>,
    pub rules: Vec<Rule>,
    /// The names of the groups within which rules compete.
    pub groups: Vec<String>,
    /// Whether a game must supply every fact, and not only those that the rules read.
    pub requires_all_facts: bool,
    /// The default role of each fact that has an unusual one. It is part of the fact's type.
    pub default_roles: std::collections::BTreeMap<FactId, String>,
    /// The optional files that were read.
    pub sibling_files: Vec<&'static str>,
    /// Those of them without which the same rules would mean something else.
    pub shaping_files: Vec<&'static str>,
    pub subject: Option<Subject>,
    pub state: Option<StateBinding>,
}

/// The kind whose values grant rules, such as the buildings, and can be asked what they would give.
#[derive(Clone, Debug)]
pub struct Subject {
    pub kind: KindId,
    /// The one-valued fact that names the value in question.
    pub fact: FactId,
    pub predicates: Vec<Predicate>,
}

/// How the runtime's `State` serves this model.
#[derive(Clone, Debug)]
pub struct StateBinding {
    pub building: KindId,
    pub tech: KindId,
    pub government: KindId,
    pub great_wonders: Vec<ValueId>,
    pub lost_on_transfer: Vec<ValueId>,
    /// The facts for which the runtime's `View` has a function of the same name.
    pub served: Vec<FactId>,
}

macro_rules! ids {
    ($($(#[$doc:meta])* $id:ident $(=> $item:ident in $field:ident, $add:ident, $all:ident)?;)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $id(pub usize);

        $(
            impl Index<$id> for Model {
                type Output = $item;

                fn index(&self, id: $id) -> &$item {
                    &self.$field[id.0]
                }
            }

            impl IndexMut<$id> for Model {
                fn index_mut(&mut self, id: $id) -> &mut $item {
                    &mut self.$field[id.0]
                }
            }

            impl Model {
                pub fn $add(&mut self, item: $item) -> $id {
                    self.$field.push(item);
                    $id(self.$field.len() - 1)
                }

                pub fn $all(&self) -> impl Iterator<Item = $id> + Clone + use<> {
                    (0..self.$field.len()).map($id)
                }
            }
        )?
    )*};
}

ids! {
    KindId => Kind in kinds, add_kind, kind_ids;
    FactId => Fact in facts, add_fact, fact_ids;
    ConditionId => NamedCondition in conditions, add_condition, condition_ids;
    EffectId => Effect in effects, add_effect, effect_ids;
    /// A value's position in its kind.
    ValueId;
}

impl Model {
    /// For each effect, its rules in the order in which they apply: by operation, with the largest
    /// multiplier and the winning override first, and otherwise as they are written.
    #[must_use]
    pub fn rules_by_effect(&self) -> Vec<Vec<&Rule>> {
        let mut by_effect = vec![Vec::new(); self.effects.len()];
        for rule in &self.rules {
            by_effect[rule.effect.0].push(rule);
        }
        for rules in &mut by_effect {
            rules.sort_by_key(|rule| match rule.op {
                Op::Multiply => (rule.op, 0, -rule.value),
                Op::Override => (rule.op, -i64::from(rule.priority), -rule.value),
                _ => (rule.op, 0, 0),
            });
        }
        by_effect
    }

    /// The facts that a game must supply.
    #[must_use]
    pub fn required_facts(&self, reads: &[Reads]) -> Vec<FactId> {
        let read = || reads.iter().flat_map(|reads| &reads.facts).copied().collect::<BTreeSet<_>>();
        if self.requires_all_facts { self.fact_ids().collect() } else { read().into_iter().collect() }
    }

    /// A fact's type in words, by which a build and a loaded file are compared.
    #[must_use]
    pub fn type_of(&self, fact: FactId) -> String {
        let name = |kind: KindId| &self[kind].name.rule_name;
        let shape = match self[fact].shape {
            Shape::One(kind) => format!("one {}", name(kind)),
            Shape::Set(kind) => format!("a set of {}", name(kind)),
            Shape::Counts(kind) => format!("a count of each {}", name(kind)),
            Shape::Numbers(kind) => format!("a number for each {}", name(kind)),
            Shape::Number => "a number".to_owned(),
            Shape::Flag => "a flag".to_owned(),
        };
        self.default_roles.get(&fact).map_or_else(|| shape.clone(), |role| format!("{shape}, of {role}"))
    }

    /// Leaves only the vocabulary, which is sound even when the rules are not.
    pub fn clear_rules(&mut self) {
        self.rules.clear();
        self.conditions.clear();
        for predicate in self.subject.iter_mut().flat_map(|subject| &mut subject.predicates) {
            predicate.conditions.clear();
        }
    }
}
