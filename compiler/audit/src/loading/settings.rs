//! The server's settings that a ruleset changes. The engine passes over each row that it cannot use.

use effects_compiler::lints::ignored_value;
use effects_core::diagnostic::Problem;
use effects_freeciv::syntax::{Data, Value};

use crate::files::File;
use crate::findings::Findings;
use crate::read::{self, Text};
use crate::ruleset::Ruleset;
use crate::schema::{Takes, settings};

pub(super) fn check(ruleset: &Ruleset<'_>, findings: &mut Findings) {
    let Some(section) = ruleset.section(File::Game, "settings") else { return };
    let known = settings(ruleset.version);
    for (name, row) in read::rows(section, "set", "name").filter(|(_, row)| !row.is_damaged) {
        if findings.is_full() {
            return;
        }
        let problem = match (known.clone().find(|(setting, _)| name.is(setting)), row.value("value")) {
            (None, _) => {
                let problem = Problem::error(name.span, format!("unknown setting `{}`", name.text));
                let remedy = format!("use a setting of {}", ruleset.version);
                Some(problem.suggest(name.text, known.clone().map(|(setting, _)| setting), remedy))
            }
            (Some(_), None) => Some(Problem::error(name.span, "this setting has no `value`").help("give it one")),
            (Some((_, takes)), Some(value)) => unusable(name, value, takes),
        };
        if let Some(problem) = problem {
            findings.warn(problem.as_lint(&ignored_value::LINT).note("Freeciv leaves the setting as it was"));
        }
    }
}

fn unusable(name: Text<'_>, value: &Value, takes: Takes) -> Option<Problem> {
    let unknown = |word: &str, choices: &'static str| {
        let is_known = choices.split(", ").any(|choice| choice.eq_ignore_ascii_case(word));
        (!is_known).then(|| Problem::unknown("choice", word, value.span, choices.split(", ")))
    };
    let wanted = match (takes, &value.data) {
        (Takes::Switch, Data::Bool(_)) | (Takes::Text, Data::Text(_)) => return None,
        (Takes::Number(least, most), Data::Integer(number)) if (least.into()..=most.into()).contains(number) => {
            return None;
        }
        (Takes::Switch, Data::Text(word)) => return unknown(word, "ENABLED, DISABLED"),
        (Takes::OneOf(choices), Data::Text(word)) => return unknown(word, choices),
        (Takes::AnyOf(choices), Data::Text(words)) => {
            let mut words = words.split('|').map(str::trim).filter(|word| !word.is_empty());
            return words.find_map(|word| unknown(word, choices));
        }
        (Takes::Switch, _) => "`TRUE` or `FALSE`".to_owned(),
        (Takes::Number(least, most), _) => format!("a whole number from {least} to {most}"),
        (Takes::Text | Takes::OneOf(_) | Takes::AnyOf(_), _) => "text in double quotes".to_owned(),
    };
    Some(Problem::error(value.span, format!("`{}` cannot have this value", name.text)).help(format!("write {wanted}")))
}
