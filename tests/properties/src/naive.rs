//! The documented formula, word for word, in integers of any size and three-valued logic.

use std::collections::HashMap;

use num_bigint::BigInt;

use crate::random::{Op, Row, Rule, Ruleset, Stacking, Subject, Tests};
use crate::world::World;

#[derive(Debug)]
pub struct Outcome {
    pub amount: i32,
    /// The rules that hold, each with its value in thousandths.
    pub holding: Vec<(usize, i128)>,
    /// The values of those that count, sorted.
    pub counting: Vec<i128>,
    pub is_limited: bool,
}

struct Evaluator<'a> {
    ruleset: &'a Ruleset,
    world: &'a World<'a>,
    outcomes: Vec<Outcome>,
    conditions: HashMap<usize, Option<bool>>,
}

/// By effect. Each reads only those before it.
pub fn evaluate(ruleset: &Ruleset, world: &World<'_>) -> Vec<Outcome> {
    let mut evaluator = Evaluator { ruleset, world, outcomes: Vec::new(), conditions: HashMap::new() };
    for effect in 0..ruleset.effects.len() {
        let holding = evaluator.holding(effect);
        evaluator.outcomes.push(outcome(ruleset, effect, holding));
    }
    evaluator.outcomes
}

impl Evaluator<'_> {
    fn holding(&mut self, effect: usize) -> Vec<(usize, i128)> {
        let rules = &self.ruleset.rules;
        let in_force = |&(index, rule): &(usize, &Rule)| {
            rule.effect == effect && rules.iter().all(|other| other.replaces != Some(index))
        };
        let held = rules.iter().enumerate().filter(in_force).filter_map(|(index, rule)| {
            let times = rule.per.map_or(Some(1), |subject| self.number(subject))?;
            self.tests(&rule.tests)?.then_some((index, i128::from(rule.value) * i128::from(times)))
        });
        held.collect()
    }

    /// `None` where an absent fact leaves the answer open.
    fn tests(&mut self, tests: &Tests) -> Option<bool> {
        let decide = |answers: Vec<Option<bool>>, decisive: bool| match answers {
            _ if answers.contains(&Some(decisive)) => Some(decisive),
            _ if answers.contains(&None) => None,
            _ => Some(!decisive),
        };
        let mut all: Vec<_> = tests.reqs.iter().map(|row| self.row(row)).collect();
        if !tests.any.is_empty() {
            all.push(decide(tests.any.iter().map(|row| self.row(row)).collect(), true));
        }
        decide(all, false)
    }

    fn row(&mut self, row: &Row) -> Option<bool> {
        Some((self.number(row.subject)? >= row.at_least.unwrap_or(1).into()) == row.present)
    }

    fn number(&mut self, subject: Subject) -> Option<i64> {
        match subject {
            Subject::Fact(fact, value) => self.world.cells[fact][value.unwrap_or(0)],
            Subject::Effect(effect) => Some(self.outcomes[effect].amount.into()),
            Subject::Condition(condition) => {
                if !self.conditions.contains_key(&condition) {
                    let answer = self.tests(&self.ruleset.conditions[condition]);
                    self.conditions.insert(condition, answer);
                }
                self.conditions[&condition].map(i64::from)
            }
        }
    }
}

fn outcome(ruleset: &Ruleset, effect: usize, holding: Vec<(usize, i128)>) -> Outcome {
    let effect = &ruleset.effects[effect];
    let of = |op| {
        holding.iter().map(|&(index, value)| (&ruleset.rules[index], value)).filter(move |(rule, _)| rule.op == op)
    };
    let mut adds = after_groups(of(Op::Add), 0);
    match effect.stacking {
        Stacking::Sum => {}
        Stacking::Max => adds = adds.into_iter().max().into_iter().collect(),
        Stacking::Min => adds = adds.into_iter().min().into_iter().collect(),
    }
    let percents = after_groups(of(Op::Percent), 0);
    let mut multipliers = after_groups(of(Op::Multiply), 1000);
    multipliers.sort_unstable();

    let millionths = |thousandths: i128| BigInt::from(thousandths) * 1000;
    let sum = |values: &[i128]| values.iter().copied().map(millionths).sum::<BigInt>();
    let saturate = |number: BigInt| number.clamp(i128::MIN.into(), i128::MAX.into());
    let hundred: BigInt = millionths(100_000);
    let mut amount = saturate((millionths(effect.base.into()) + sum(&adds)) * (&hundred + sum(&percents)) / &hundred);
    for &multiplier in multipliers.iter().rev() {
        amount = saturate(amount * multiplier / 1000);
    }
    let mut counting = [adds, percents, multipliers].concat();
    if let Some((_, value)) = of(Op::Override).map(|(rule, value)| (rule.priority, value)).max() {
        (amount, counting) = (millionths(value), vec![value]);
    }
    counting.sort_unstable();

    let whole: BigInt = amount / 1_000_000;
    let (least, greatest) = effect.limits.unwrap_or((i32::MIN, i32::MAX));
    let limited = whole.clone().clamp(least.into(), greatest.into());
    Outcome { is_limited: limited != whole, amount: limited.try_into().unwrap(), holding, counting }
}

/// Of each group, the best bonus and the worst penalty.
fn after_groups<'a>(rules: impl Iterator<Item = (&'a Rule, i128)>, neutral: i128) -> Vec<i128> {
    let mut kept = Vec::new();
    let mut groups = HashMap::<_, Vec<i128>>::new();
    for (rule, value) in rules {
        match rule.group {
            Some(group) if value != neutral => groups.entry(group).or_default().push(value),
            _ => kept.push(value),
        }
    }
    for values in groups.values() {
        kept.extend(values.iter().filter(|&&value| value > neutral).max());
        kept.extend(values.iter().filter(|&&value| value < neutral).min());
    }
    kept
}
