//! An effect's rules as arithmetic on whole numbers, which every peer can do exactly.
//!
//! It covers what the benchmark's rulesets use. Any other would fail the comparison of answers.

use anyhow::bail;
use effects_compiler::model::{EffectId, ExprKind, GroupId, Node, Op, Operator, Reads, Rule, Stacking};

use crate::layout::{Layout, Operators};

/// `added * percent * multipliers / divisor`, unless an override holds, and then within the limits.
pub struct Formula {
    pub added: Sum,
    pub percent: Option<Sum>,
    /// Each guard, numerator and denominator.
    pub multipliers: Vec<(Option<String>, i64, i64)>,
    pub divisor: i64,
    /// The winner is last.
    pub overrides: Vec<Term>,
    pub limits: Option<(i32, i32)>,
}

pub struct Sum {
    pub start: i64,
    pub parts: Vec<Rivals>,
    /// How many make a whole.
    fraction: i64,
}

/// Of these terms only the strongest counts. Most rules stand alone.
pub struct Rivals {
    pub are_penalties: bool,
    pub terms: Vec<Term>,
}

pub struct Term {
    pub guard: Option<String>,
    pub value: String,
}

/// The formulas of all effects, by their position.
pub fn all(operators: &Operators, layout: &mut Layout<'_>) -> anyhow::Result<Vec<Formula>> {
    let model = layout.model;
    let mut writer = Writer { operators, layout };
    model.effect_ids().zip(model.rules_by_effect()).map(|(effect, rules)| writer.formula(effect, &rules)).collect()
}

/// `wanted` and the effects that they read, each after those that it reads. `reads` is from `Model::reads`.
pub fn in_order(reads: &[Reads], wanted: &[EffectId]) -> Vec<EffectId> {
    let is_read = |effect| wanted.iter().any(|reader| reads[reader.0].nodes.contains(&Node::Effect(effect)));
    let mut needed: Vec<_> =
        (0..reads.len()).map(EffectId).filter(|&effect| wanted.contains(&effect) || is_read(effect)).collect();
    // An effect reads all that its inputs read, and those inputs too.
    needed.sort_by_key(|effect| reads[effect.0].nodes.iter().filter(|node| matches!(node, Node::Effect(_))).count());
    needed
}

struct Writer<'a, 'model> {
    operators: &'a Operators,
    layout: &'a mut Layout<'model>,
}

impl Writer<'_, '_> {
    fn formula(&mut self, effect: EffectId, rules: &[&Rule]) -> anyhow::Result<Formula> {
        let model = self.layout.model;
        let (effect, is_clamped) = (model[effect].formula(), !model[effect].refuses_overflow);
        let of = |op| rules.iter().copied().filter(|rule| rule.op == op).collect::<Vec<_>>();
        let added = self.sum(effect.base, &of(Op::Add), effect.stacking)?;
        let percent = Some(self.sum(100_000, &of(Op::Percent), Stacking::Sum)?).filter(|sum| !sum.parts.is_empty());
        let divisor = added.fraction * percent.as_ref().map_or(1, |percent| 100 * percent.fraction);
        let multiplier = |rule: &Rule| {
            let unit = gcd(1000, rule.nominal);
            (self.layout.guard(self.operators, &rule.condition()), rule.nominal / unit, 1000 / unit)
        };
        let multipliers = of(Op::Multiply).into_iter().map(multiplier).collect();
        let overrides = of(Op::Override).iter().rev().map(|rule| self.term(rule, 1000)).collect::<Result<_, _>>()?;
        Ok(Formula { added, percent, multipliers, divisor, overrides, limits: is_clamped.then_some(effect.limits) })
    }

    /// `start` is in thousandths.
    fn sum(&mut self, start: i64, rules: &[&Rule], stacking: Stacking) -> anyhow::Result<Sum> {
        let unit = rules.iter().map(|rule| rule.nominal).fold(gcd(1000, start), gcd);
        let mut parts: Vec<(Option<GroupId>, Rivals)> = Vec::new();
        for rule in rules {
            let (term, are_penalties) = (self.term(rule, unit)?, rule.nominal < 0);
            let group = if stacking == Stacking::Sum { rule.group } else { Some(GroupId(0)) };
            let is_rival = |part: &&mut (_, Rivals)| (part.0, part.1.are_penalties) == (group, are_penalties);
            match group.and_then(|_| parts.iter_mut().find(is_rival)) {
                Some((_, rivals)) => rivals.terms.push(term),
                None => parts.push((group, Rivals { are_penalties, terms: vec![term] })),
            }
        }
        Ok(Sum { start: start / unit, parts: parts.into_iter().map(|part| part.1).collect(), fraction: 1000 / unit })
    }

    fn term(&mut self, rule: &Rule, unit: i64) -> anyhow::Result<Term> {
        if matches!(rule.value.kind(), ExprKind::Apply(Operator::Round(_), _)) {
            bail!("[{}] has a multiplier, which no peer is given", rule.section);
        }
        let value = match (rule.scales().pop(), rule.nominal / unit) {
            (None, value) => value.to_string(),
            (Some(input), 1) => self.layout.input(self.operators, input),
            (Some(input), value) => format!("{value} * {}", self.layout.input(self.operators, input)),
        };
        let condition = rule.condition_with_scales(self.layout.model);
        Ok(Term { guard: self.layout.guard(self.operators, &condition), value })
    }
}

fn gcd(a: i64, b: i64) -> i64 {
    if b == 0 { a.abs() } else { gcd(b, a % b) }
}
