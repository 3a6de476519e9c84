use crate::diagnostic::{Lint, Problem};
use crate::interpreter::apply;
use crate::model::{Again, Effect, Expr, ExprKind, Item, Model, Op, Ratio, Rounding, Rule, Sort, Value};

pub static LINT: Lint = Lint {
    name: "lost_fraction",
    summary: "a line with a constant fraction, on an effect that is whole",
    explanation: "An effect is whole unless it says otherwise, so `+0.25` is rounded away. The lint is silent where the \
                  base or another line is there to make something of the fraction.",
    bad: "fact Mounted: flag\neffect Speed = 1\n\nrule Horse: Speed +0.25 when Mounted\n",
    good: "fact Mounted: flag\neffect Speed: decimal = 1\n\nrule Horse: Speed +0.25 when Mounted\n",
};

/// `lines` are those of `effect`.
pub(super) fn check(effect: &Effect, lines: &[&Rule], model: &Model, found: &mut Vec<Problem>) {
    if !matches!(effect.ty.sort, Sort::Number(domain) if domain.is_whole) {
        return;
    }
    // An author who chose a rounding has thought of fractions, so then any other line excuses one.
    let is_chosen = effect.rounding != Rounding::Trunc;
    let is_there = |rule: &Rule| is_chosen || (rule.requirements.is_empty() && rule.modifier.is_none());
    let brings_fraction =
        |expr: &Expr| may_have_fraction(expr) && !constant(expr, model, true).is_some_and(Ratio::is_whole);
    let is_partner = |rule: &Rule| match rule.op {
        Op::Add => is_there(rule) && brings_fraction(&rule.value),
        op => is_there(rule) && matches!(op, Op::Percent | Op::Multiply),
    };
    let partners = usize::from(brings_fraction(&effect.base)) + lines.iter().filter(|rule| is_partner(rule)).count();
    for rule in lines.iter().filter(|rule| may_have_fraction(&rule.value)) {
        let repeats = rule.modifier.is_some_and(|id| model[id].again == Again::Separate || model[id].is_per_source);
        let is_lost = match rule.op {
            Op::Add => partners == usize::from(is_partner(rule)) && !(repeats && is_chosen),
            op => matches!(op, Op::Override | Op::AtLeast | Op::AtMost),
        };
        if let Some(number) = constant(&rule.value, model, true).filter(|number| is_lost && !number.is_whole()) {
            let name = &effect.name.rule_name;
            let message = format!("`{name}` is whole, so the fraction of {} is rounded away", number.abs());
            found.push(
                Problem::lint(&LINT, rule.value.span().unwrap_or(rule.span), message)
                    .related(effect.name.span, "the effect")
                    .help("write a whole number, or give the effect decimals, with `: decimal` or as in `rounds round to 0.01`"),
            );
        }
    }
}

fn may_have_fraction(expr: &Expr) -> bool {
    matches!(expr.ty().sort, Sort::Number(domain) if !domain.is_whole)
}

/// What a formula of numbers comes to. It may name `let`s of numbers, but it follows them only one level deep.
fn constant(expr: &Expr, model: &Model, follows: bool) -> Option<Ratio> {
    let value = match expr.kind() {
        ExprKind::Constant(value) => value.clone(),
        ExprKind::Apply(operator, operands) => {
            let operands = operands.iter().map(|operand| constant(operand, model, follows).map(Value::Number));
            apply(*operator, &operands.collect::<Option<Vec<_>>>()?)
        }
        ExprKind::Read { item: Item::Formula(id), actor: None, .. } if follows => {
            return constant(&model[*id].body, model, false);
        }
        _ => return None,
    };
    if let Value::Number(number) = value { Some(number) } else { None }
}
