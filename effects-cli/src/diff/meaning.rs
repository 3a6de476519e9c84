//! A ruleset's rules, without whatever has no bearing on an amount.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::hash::{DefaultHasher, Hash, Hasher};

use effects_compiler::model::{Condition, ConditionId, Input, Model, Op, Rule, Scale, Stacking, Test};

use crate::wording;

/// The rules of one effect that differ only in their values.
pub struct Meaning<'a> {
    pub rule: &'a Rule,
    /// In thousandths, and sorted. Rules that simply add up have just their sum.
    pub values: Vec<i64>,
}

/// What two rulesets' rules must share to be the same but for their values.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Key {
    /// The operation, scale, group and priority, in words.
    pub manner: String,
    /// A digest of each part of the condition.
    pub needs: BTreeSet<u64>,
}

/// By the name of the effect, in the order of the files.
pub fn of(model: &Model) -> BTreeMap<&str, Vec<(Key, Meaning<'_>)>> {
    let mut digests = Digests { model, named: HashMap::new() };
    let mut by_effect = BTreeMap::new();
    for (effect, rules) in model.effects.iter().zip(model.rules_by_effect()) {
        let mut meanings: Vec<(Key, Meaning<'_>)> = Vec::new();
        let mut positions = HashMap::new();
        for rule in rules {
            let condition = rule.condition();
            if condition == Condition::FALSE {
                continue;
            }
            let key = Key { manner: wording::amount(model, rule, 0), needs: digests.of_parts(&condition) };
            let position = *positions.entry(key).or_insert_with_key(|key| {
                meanings.push((key.clone(), Meaning { rule, values: Vec::new() }));
                meanings.len() - 1
            });
            meanings[position].1.values.push(rule.value);
        }
        for (_, Meaning { rule, values }) in &mut meanings {
            let is_summed = rule.op == Op::Percent || (rule.op == Op::Add && effect.stacking == Stacking::Sum);
            let is_rounded = matches!(rule.scale, Some(Scale::Percent { .. }));
            if is_summed && rule.group.is_none() && !is_rounded {
                *values = vec![values.iter().sum()];
            }
            values.retain(|&value| !is_summed || value != 0);
            values.sort_unstable();
        }
        meanings.retain(|(_, meaning)| !meaning.values.is_empty());
        by_effect.insert(effect.name.rule_name.as_str(), meanings);
    }
    by_effect
}

/// Hashes conditions by names and in no order, so that those of two models can be compared.
struct Digests<'a> {
    model: &'a Model,
    named: HashMap<ConditionId, u64>,
}

impl Digests<'_> {
    fn of_parts(&mut self, condition: &Condition) -> BTreeSet<u64> {
        match condition {
            Condition::All(parts) => parts.iter().map(|part| self.of(part)).collect(),
            _ => BTreeSet::from([self.of(condition)]),
        }
    }

    fn of(&mut self, condition: &Condition) -> u64 {
        let model = self.model;
        let input = |input: Input| (matches!(input, Input::Effect(_)), wording::input(model, input));
        match condition {
            Condition::Constant(value) => digest(("constant", value)),
            Condition::Test(Test::Has(fact, values)) => {
                let names: BTreeSet<_> = values.iter().map(|&value| input(Input::Entry(*fact, value))).collect();
                digest(("has", names))
            }
            Condition::Test(Test::AtLeast(read, least)) => digest(("at least", input(*read), least)),
            Condition::Test(Test::Known(read)) => digest(("known", input(*read))),
            Condition::Not(inner) => digest(("not", self.of(inner))),
            Condition::All(_) => digest(("all", self.of_parts(condition))),
            Condition::Any(parts) => digest(("any", parts.iter().map(|part| self.of(part)).collect::<BTreeSet<_>>())),
            Condition::Named(named) => {
                let known = self.named.get(named).copied();
                let digest = known.unwrap_or_else(|| self.of(&model[*named].condition));
                self.named.insert(*named, digest);
                digest
            }
        }
    }
}

fn digest(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}
