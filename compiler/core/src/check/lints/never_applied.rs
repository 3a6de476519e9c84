use crate::diagnostic::{Lint, Problem};
use crate::model::{ExprKind, Model, Ratio, Value};

pub static LINT: Lint = Lint {
    name: "never_applied",
    summary: "a modifier that `lasts` or `adds` 0 or less, so that applying it changes nothing",
    explanation: "A duration of 0 or -1 does not mean for ever. A modifier without `lasts` stays until it is removed.",
    bad: "effect Luck\nclock Turn\n\nmodifier Curse { lasts -1 Turn  Luck -1 }\n",
    good: "effect Luck\nclock Turn\n\nmodifier Curse { Luck -1 }\n",
};

pub(super) fn check(model: &Model, found: &mut Vec<Problem>) {
    for modifier in &model.modifiers {
        let durations = modifier.lasts.iter().map(|time| (&time.amount, "to have it stay for good, delete `lasts`"));
        for (amount, help) in durations.chain([(&modifier.adds, "write 1 or more")]) {
            if let ExprKind::Constant(Value::Number(number)) = *amount.kind()
                && number <= Ratio::ZERO
                && let Some(span) = amount.span()
            {
                let message = format!("applying `{}` changes nothing, since this is {number}", modifier.name.rule_name);
                found.push(Problem::lint(&LINT, span, message).help(help));
            }
        }
    }
}
