//! How an effect's amount is worked out, in as many steps as its rules call for.

use std::collections::BTreeSet;

use effects_compiler::model::{EffectId, Model, Op, Rule, Stacking};
use effects_runtime::Decimal;

use crate::manual::content::{Block, Text};

const WHOLE: i64 = 1000;

pub fn of(model: &Model, effect: EffectId, rules: &[&Rule]) -> Block {
    let formula = model[effect].formula();
    let has = |op| rules.iter().any(|rule| rule.op == op);
    let mut steps = vec![format!("Start at {}.", Decimal::from_thousandths(formula.base.into()))];
    let groups: BTreeSet<_> = rules.iter().filter_map(|rule| Some(&*model[rule.group?].name.label)).collect();
    if !groups.is_empty() {
        let which = if groups.len() == 1 { "the group" } else { "each of the groups" };
        steps.push(format!(
            "Of the rules of {which} {} that hold, keep only the best bonus and the worst penalty. \
             Additions, percentages and factors are compared apart.",
            Text::series(groups, " and ")
        ));
    }
    let adding = match formula.stacking {
        Stacking::Sum => "Add every addition that holds.",
        Stacking::Max => "Add the largest addition that holds, and no other.",
        Stacking::Min => "Add the smallest addition that holds, and no other.",
    };
    let is_inexact = has(Op::Percent)
        || formula.base % WHOLE != 0
        || rules.iter().any(|rule| rule.op != Op::Override && rule.nominal % WHOLE != 0);
    let later = [
        (has(Op::Add), adding),
        (has(Op::Percent), "Add up the percentages that hold, and change the total by that share."),
        (has(Op::Multiply), "Multiply by each factor that holds."),
        (is_inexact, "Drop the fraction."),
        (
            has(Op::Override),
            "If an override holds, take its value in place of all that. Among several, the highest priority wins, \
             and then the larger value.",
        ),
    ];
    steps.extend(later.into_iter().filter(|(applies, _)| *applies).map(|(_, step)| step.to_owned()));
    steps.extend(match formula.limits {
        (i32::MIN, i32::MAX) => None,
        (least, i32::MAX) => Some(format!("Raise the result to {least} if it is below that.")),
        (i32::MIN, greatest) => Some(format!("Lower the result to {greatest} if it is above that.")),
        (least, greatest) => Some(format!("Keep the result from {least} to {greatest}.")),
    });
    match &steps[1..] {
        [only] if formula.base == 0 && formula.stacking == Stacking::Sum && only == adding => {
            Block::Paragraph("The amount is the sum of the rules that hold, or 0 if none does.".into())
        }
        _ => Block::Steps(steps.into_iter().map(Text::from).collect()),
    }
}
