//! A rule that adds nothing.

use effects_compiler::lints::zero_value::LINT;
use effects_core::diagnostic::Problem;
use effects_core::model::Model;

use crate::findings::Findings;

pub(crate) fn check(model: &Model, findings: &mut Findings) {
    for rule in model.rules.iter().filter(|rule| rule.nominal == 0 && !rule.is_broken()) {
        let message = format!("this rule adds nothing to `{}`: its value is 0", model[rule.effect].name.rule_name);
        let problem = Problem::lint(&LINT, rule.span, message).note("rules add up, so a 0 does not reset the amount");
        findings.warn(problem.help("give it the value that you mean, or delete it"));
    }
}
