use std::collections::BTreeSet;

use effects_core::diagnostic::{Lint, Problem};
use effects_core::model::{EffectId, Model, Op, Rule, Stacking};
use effects_core::source::Span;

/// A game with two rules, and a mod's section that ends with these lines.
macro_rules! example_mod {
    ($($line:literal),+) => {
        concat!(
            "[datafile]\noptions = \"+effects-1\"\n\n",
            "[effect_cost]\nname     = \"Cost\"\nstacking = \"Min\"\n\n",
            "[rule_road]\neffect = \"Cost\"\nvalue  = 3\n\n",
            "[rule_rail]\neffect = \"Cost\"\nvalue  = 1\n\n",
            "[rule_no_rail]\n",
            $($line, "\n"),+
        )
    };
}

pub static LINT: Lint = Lint {
    name: "zero_replacement",
    summary: "a rule that is replaced with a `value` of 0, where that does not switch it off",
    explanation: "A rule of 0 is still a rule. Under \"Min\" stacking it beats every bonus, and under \"Max\" every \
                  penalty. As a Multiply or an Override it makes the amount 0. `removes` takes a rule away.",
    bad: example_mod!(r#"replaces = "rule_rail""#, r#"effect   = "Cost""#, "value    = 0"),
    good: example_mod!(r#"removes = "rule_rail""#),
};

/// The effects in which an `Add` of 0 can beat one of `rules`.
pub fn effects_where_zero_wins<'a>(rules: impl Iterator<Item = &'a Rule>, model: &Model) -> BTreeSet<EffectId> {
    let can_lose = |rule: &&Rule| {
        // What it is scaled by may have either sign.
        let is_scaled = rule.is_scaled() && rule.nominal != 0;
        match model[rule.effect].stacking {
            Stacking::Sum => false,
            Stacking::Min => is_scaled || rule.nominal > 0,
            Stacking::Max => is_scaled || rule.nominal < 0,
        }
    };
    rules.filter(|rule| rule.op == Op::Add).filter(can_lose).map(|rule| rule.effect).collect()
}

/// `new` replaces `old`, and has its value at `value`.
#[must_use]
pub fn check(old: &Rule, new: &Rule, value: Span, zero_wins_in: &BTreeSet<EffectId>) -> Option<Problem> {
    if new.nominal != 0 || old.nominal == 0 {
        return None;
    }
    let harm = match new.op {
        Op::Add if zero_wins_in.contains(&new.effect) => "under the effect's stacking, 0 beats other rules",
        // An author who chose a new `op` meant the 0.
        Op::Multiply | Op::Override if new.op == old.op => "it makes the whole amount 0",
        _ => return None,
    };
    let problem = Problem::lint(&LINT, value, "this 0 does not switch the replaced rule off").note(harm);
    Some(problem.help("to take the rule away, write `removes` for `replaces`, and drop the other keys"))
}
