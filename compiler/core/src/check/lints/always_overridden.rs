use std::cmp::Reverse;
use std::collections::HashMap;

use crate::check::reasoning::Reasoner;
use crate::diagnostic::{Lint, Problem};
use crate::model::{Expr, ExprKind, Model, Op, Operator, Rule, Value};

pub static LINT: Lint = Lint {
    name: "always_overridden",
    summary: "a line that never counts, because an override beats it whenever it holds",
    explanation: "An override replaces all that is added and multiplied. Among overrides the highest `priority` wins, \
                  and then the larger number, `true`, or the earlier value. The order of the text means nothing. An \
                  override in another file, such as a mod's, is taken to be meant.",
    bad: "fact Level: 1..60\neffect Cooldown = 9\n\nrule Practice {\n  Cooldown = 6 when Level >= 10\n  Cooldown = 3 when Level >= 20\n}\n",
    good: "fact Level: 1..60\neffect Cooldown = 9\n\nrule Practice {\n  Cooldown = 6 when Level >= 10\n  Cooldown = 3 priority 1 when Level >= 20\n}\n",
};

/// How many overrides of each sort a line is compared with, so that the work grows only with the number of lines.
const MOST_RIVALS: usize = 8;

/// `lines` are those of one effect that can count.
pub(super) fn check(lines: &[&Rule], model: &Model, reasoner: &Reasoner<'_>, found: &mut Vec<Problem>) {
    let has_value = |rule: &Rule| !rule.value.ty().is_optional || constant(rule).is_some();
    let mut overrides: Vec<_> =
        lines.iter().copied().filter(|rule| rule.op == Op::Override && has_value(rule)).collect();
    if overrides.is_empty() {
        return;
    }
    overrides.sort_by_key(|rule| Reverse((rule.priority, preference(rule))));
    // An override that needs `Race = Elf` can only always beat a line that needs the same.
    let mut by_need: HashMap<_, Vec<&Rule>> = HashMap::new();
    for rule in overrides {
        by_need
            .entry((rule.span.file, rule.modifier, needs(rule).find(|need| is_narrow(need))))
            .or_default()
            .push(rule);
    }
    for &rule in lines.iter().filter(|rule| !matches!(rule.op, Op::AtLeast | Op::AtMost)) {
        reasoner.start(1 + rule.requirements.len());
        let holders = [None].into_iter().chain(rule.modifier.map(Some));
        let narrow = || needs(rule).filter(|need| is_narrow(need)).map(Some).chain([None]);
        let lists = holders.flat_map(|holder| narrow().map(move |need| (rule.span.file, holder, need)));
        let mut rivals = lists.filter_map(|key| by_need.get(&key)).flat_map(|rivals| rivals.iter().take(MOST_RIVALS));
        if let Some(rival) = rivals.find(|rival| outranks(rival, rule) && follows(rival, rule, reasoner)) {
            found.push(problem(rule, rival, model));
        }
    }
}

fn needs(rule: &Rule) -> impl Iterator<Item = &Expr> {
    rule.requirements.iter().map(|requirement| &requirement.condition)
}

/// Whether little but itself implies it.
fn is_narrow(condition: &Expr) -> bool {
    use Operator::{Any, AtLeast, AtMost, Greater, In, Less, NotEqual};
    !matches!(condition.kind(), ExprKind::Apply(Less | AtMost | Greater | AtLeast | NotEqual | In | Any, _))
}

fn constant(rule: &Rule) -> Option<&Value> {
    if let ExprKind::Constant(value) = rule.value.kind() { Some(value) } else { None }
}

/// Of two constant overrides with one priority, the greater wins.
fn preference(rule: &Rule) -> Option<(Option<&Value>, Reverse<usize>)> {
    Some(match constant(rule)? {
        Value::One(value) => (None, Reverse(value.0)),
        Value::None => (None, Reverse(usize::MAX)),
        other => (Some(other), Reverse(0)),
    })
}

fn outranks(rival: &Rule, rule: &Rule) -> bool {
    let is_preferred = || preference(rival).zip(preference(rule)).is_some_and(|(rival, own)| rival > own);
    rule.op != Op::Override || rival.priority > rule.priority || (rival.priority == rule.priority && is_preferred())
}

/// Whether `rival` holds whenever `rule` does.
fn follows(rival: &Rule, rule: &Rule, reasoner: &Reasoner<'_>) -> bool {
    needs(rival).all(|need| {
        let goals = || needs(rule).map(|own| (own, true)).chain([(need, false)]).collect::<Vec<_>>();
        !reasoner.is_spent() && (needs(rule).any(|own| own == need) || !reasoner.can_hold(&goals()))
    })
}

fn problem(rule: &Rule, rival: &Rule, model: &Model) -> Problem {
    let (note, help) = match rule.op {
        Op::Override if rival.priority > rule.priority => {
            ("the higher `priority` wins", "raise this line's, or narrow the other's conditions")
        }
        Op::Override => (
            "with the same `priority`, the larger number, `true` or the earlier value wins, wherever it is written",
            "give this line a higher `priority`, or narrow the other's conditions",
        ),
        _ => (
            "an override replaces all that is added and multiplied",
            "to start from that number, make it the effect's base",
        ),
    };
    let message =
        format!("this line never counts, because another always overrides `{}`", model[rule.effect].name.rule_name);
    Problem::lint(&LINT, rule.span, message).related(rival.span, "this holds whenever it does").note(note).help(help)
}
