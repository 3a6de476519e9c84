use crate::diagnostic::{Lint, Problem};
use crate::dialect::modern::version::Version;
use crate::syntax::Section;

pub static LINT: Lint = Lint {
    name: "misspelt_section",
    summary: "a section of effects.ruleset whose name does not start with `effect_`",
    explanation: "Freeciv finds the rules by the start of their sections' names. It passes over any other section \
                  without a word, so one wrong letter drops the whole rule.",
    bad: example!("3.2", "[efect_temple]", "type  = \"Make_Content\"", "value = 1"),
    good: example_rule!("3.2", "value = 1"),
};

/// Checks a section that is not a rule.
pub(in crate::dialect::modern) fn check(section: &Section, version: Version) -> Option<Problem> {
    let is_known =
        section.name == "datafile" || (version.has_user_effect_sections() && section.name.starts_with("ueff_"));
    let is_empty = section.entries.is_empty() && section.tables.is_empty();
    if is_known || is_empty {
        return None;
    }
    let problem = Problem::lint(&LINT, section.span, format!("nothing reads the section `[{}]`", section.name));
    if version.effect_keys().iter().all(|key| section.entry(key).is_none()) || section.name.starts_with("ueff_") {
        return Some(problem.help("remove it, or make it a rule"));
    }
    let name = section.name.trim();
    let own = match name.split_once('_') {
        Some((prefix, own)) if crate::diagnostic::closest(prefix, ["effect"]).is_some() => own,
        _ => name.strip_prefix("effect").unwrap_or(name).trim_start_matches(['-', '.', ' ']),
    };
    Some(problem.note("Freeciv drops this rule and loads the rest").help(format!("did you mean `[effect_{own}]`?")))
}
