//! A ruleset's rules, without whatever has no bearing on an amount.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use effects_compiler::model::{Condition, ExprKind, Model, Op, Operator, Rule, Stacking};

use super::digests::{Digests, digest};
use super::outline::{gist, outline};

/// The rules of one effect that differ only in their values.
pub struct Meaning<'a> {
    pub rule: &'a Rule,
    /// In thousandths, and sorted. Rules that simply add up have just their sum.
    pub values: Vec<i64>,
    /// The [`outline`] of each requirement.
    pub clauses: BTreeSet<u64>,
    /// The [`gist`] of each.
    pub gists: BTreeSet<u64>,
    /// The name of the value that grants it, if one does.
    pub granter: Option<&'a str>,
}

/// What two rulesets' rules must share to be the same but for their values.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Key {
    /// A digest of the operation, scale, group and priority.
    pub manner: u64,
    /// A digest of each part of the condition.
    pub needs: BTreeSet<u64>,
}

/// By the name of the effect, in the order of the files.
pub fn of(model: &Model) -> BTreeMap<&str, Vec<(Key, Meaning<'_>)>> {
    let mut digests = Digests::new(model);
    let mut by_effect = BTreeMap::new();
    for (effect, rules) in model.effects.iter().zip(model.rules_by_effect()) {
        let mut meanings: Vec<(Key, Meaning<'_>)> = Vec::new();
        let mut positions = HashMap::new();
        for rule in rules {
            let condition = rule.condition_with_scales(model);
            if condition.as_condition() == Condition::Constant(false) {
                continue;
            }
            let group = rule.group.map(|group| &model[group].name.rule_name);
            let manner = digest((rule.op, digests.of_scaling(&rule.value), group, rule.priority));
            let key = Key { manner, needs: digests.of_parts(&condition) };
            let position = *positions.entry(key).or_insert_with_key(|key| {
                let clauses = rule.requirements.iter().map(|requirement| outline(model, requirement)).collect();
                let gists = rule.requirements.iter().map(|requirement| gist(model, requirement)).collect();
                let granter = rule.granter.map(|(kind, value)| &*model[kind][value].rule_name);
                meanings.push((key.clone(), Meaning { rule, values: Vec::new(), clauses, gists, granter }));
                meanings.len() - 1
            });
            meanings[position].1.values.push(rule.nominal);
        }
        for (_, Meaning { rule, values, .. }) in &mut meanings {
            let is_summed = rule.op == Op::Percent || (rule.op == Op::Add && effect.stacking == Stacking::Sum);
            let is_rounded = matches!(rule.value.kind(), ExprKind::Apply(Operator::Round(_), _));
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
