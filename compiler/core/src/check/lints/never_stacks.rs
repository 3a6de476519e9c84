use std::collections::HashMap;

use crate::diagnostic::{Lint, Problem};
use crate::model::{Again, ExprKind, Model, Ratio, Value};

pub static LINT: Lint = Lint {
    name: "never_stacks",
    summary: "a modifier that seems meant to stack, and never has more than one stack",
    explanation: "A modifier stacks only if it says `stacks`. Without that, a line that reads `stacks` always gets 1. \
                  `stacks 0` allows one stack too, and `stacks` alone any number.",
    bad: "effect Damage = 10\nclock Turn\n\nmodifier Rage { lasts 3 Turn  Damage +4% per stacks }\n",
    good: "effect Damage = 10\nclock Turn\n\nmodifier Rage { lasts 3 Turn  stacks 5  Damage +4% per stacks }\n",
};

pub(super) fn check(model: &Model, found: &mut Vec<Problem>) {
    let mut without_clause = HashMap::new();
    for modifier in &model.modifiers {
        let name = &modifier.name.rule_name;
        match (modifier.most_stacks.kind(), modifier.most_stacks.span()) {
            (&ExprKind::Constant(Value::Number(most)), Some(span)) if most < Ratio::ONE => found.push(
                Problem::lint(&LINT, span, format!("`{name}` never has more than one stack"))
                    .help("for any number of them, write `stacks` alone"),
            ),
            // Separate instances add up much as stacks would.
            (_, None) if modifier.again == Again::Separate => {}
            (&ExprKind::Constant(Value::Number(Ratio::ONE)), None) => _ = without_clause.insert(modifier.stacks, name),
            _ => {}
        }
    }
    if without_clause.is_empty() {
        return;
    }
    model.each_expr(|_, expr| {
        expr.walk(&mut |part| {
            if let (ExprKind::Variable(variable), Some(span)) = (part.kind(), part.span())
                && let Some(name) = without_clause.remove(variable)
            {
                let problem = Problem::lint(&LINT, span, format!("this is always 1, since `{name}` does not stack"));
                found.push(problem.help("add `stacks` to the modifier, or a most as in `stacks 5`"));
            }
        });
    });
}
