use crate::check::reasoning::{Guard, Reasoner, canonical};
use crate::diagnostic::{Lint, Problem};
use crate::model::{Expr, ExprKind, Model, Operator, Wording};

pub static LINT: Lint = Lint {
    name: "none_equals_none",
    summary: "`=` between two values that may both be `none`",
    explanation: "`none = none` is true. So two actors without a guild are \"in the same guild\", unless the condition \
                  also says that one of them has one.",
    bad: "kind Guild { Smiths, Weavers }\nfact Guild: Guild?\neffect Price(seller: Actor) = 100\n\n\
          rule Fellows: Price -10% when Guild = seller.Guild\n",
    good: "kind Guild { Smiths, Weavers }\nfact Guild: Guild?\neffect Price(seller: Actor) = 100\n\n\
           rule Fellows: Price -10% when Guild != none and Guild = seller.Guild\n",
};

pub(super) fn check(expr: &Expr, guards: &[Guard<'_>], model: &Model, reasoner: &Reasoner<'_>) -> Option<Problem> {
    let ExprKind::Apply(Operator::Equal, sides) = expr.kind() else { return None };
    if !sides.iter().all(|side| side.ty().is_optional && !matches!(side.kind(), ExprKind::Constant(_))) {
        return None;
    }
    let (span, both) = (expr.span()?, [canonical(&sides[0]), canonical(&sides[1])]);
    reasoner.finds(guards, &|knowledge| both.iter().all(|side| reasoner.may_be_none(side, knowledge))).then(|| {
        let [left, right] = [&sides[0], &sides[1]].map(|side| Wording::of_expr(model, side).english(model));
        Problem::lint(&LINT, span, format!("this is also true when `{left}` and `{right}` are both `none`"))
            .help(format!("unless that is meant, add `and {left} != none`"))
    })
}
