use crate::check::reasoning::{Guard, Reasoner, canonical};
use crate::diagnostic::{Lint, Problem};
use crate::model::{Expr, ExprKind, Model, Operator, Ratio, Value, Wording};

pub static LINT: Lint = Lint {
    name: "division_by_zero",
    summary: "a division by something that may be 0",
    explanation: "`x / 0` is 0, which is seldom what a formula means there. The lint goes by the declared ranges, the \
                  cells and the lines that there are. It is silent where a `when`, an `if` or a `max` rules 0 out.",
    bad: "fact Gold: 0..9999\nfact Heirs: 0..9\n\neffect Share = Gold / Heirs  rounds floor\n",
    good: "fact Gold: 0..9999\nfact Heirs: 0..9\n\neffect Share = Gold / max(1, Heirs)  rounds floor\n",
};

pub(super) fn check(expr: &Expr, guards: &[Guard<'_>], model: &Model, reasoner: &Reasoner<'_>) -> Option<Problem> {
    let ExprKind::Apply(operator @ (Operator::Divide | Operator::Mod), sides) = expr.kind() else { return None };
    if matches!(sides[1].kind(), ExprKind::Constant(Value::Number(number)) if *number != Ratio::ZERO) {
        return None;
    }
    let (span, divisor) = (sides[1].span().or(expr.span())?, canonical(&sides[1]));
    reasoner.finds(guards, &|knowledge| reasoner.range(&divisor, knowledge).holds(Ratio::ZERO)).then(|| {
        let written = Wording::of_expr(model, &sides[1]).english(model);
        Problem::lint(&LINT, span, format!("this divides by `{written}`, which may be 0"))
            .note(if *operator == Operator::Mod { "`mod(x, 0)` is `x`" } else { "`x / 0` is 0" })
            .help("narrow its range, keep it from 0 with `max`, or say with `if` or `when` what happens then")
    })
}
