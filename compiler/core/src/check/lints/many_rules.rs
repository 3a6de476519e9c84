use crate::diagnostic::{Lint, Problem, Report};
use crate::limits::MANY_RULES;
use crate::model::Model;

pub static LINT: Lint = Lint {
    name: "many_rules",
    summary: "more than 5,000 rules",
    explanation: "The game's build takes longer with each rule. While tuning a ruleset this large, have the game load \
                  it at run time, which needs no rebuild.",
    bad: "",
    good: "",
};

pub(super) fn check(model: &Model, report: &mut Report) {
    if let Some(rule) = model.rules.get(MANY_RULES) {
        let message = format!("the ruleset has {} rules, so it will be slow to build", model.rules.len());
        let problem = Problem::lint(&LINT, rule.span, message).note(format!("this is the first past {MANY_RULES}"));
        report.push(problem.help("use `effects_compiler::load` while tuning, and allow this lint"));
    }
}
