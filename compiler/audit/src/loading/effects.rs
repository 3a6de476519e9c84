//! The names in effects.ruleset, apart from its requirements.

use effects_core::diagnostic::Problem;
use effects_freeciv::dialect::modern::Version;

use crate::files::File;
use crate::findings::Findings;
use crate::names::Names;
use crate::read::{self, Text};
use crate::repeats::refuse_repeats;
use crate::ruleset::Ruleset;
use crate::schema::List;

pub(super) fn check(ruleset: &Ruleset<'_>, names: &Names<'_>, findings: &mut Findings) {
    let known: Vec<_> = ruleset.model.effects.iter().map(|effect| effect.name.rule_name.as_str()).collect();
    let check_known = |effect: Text<'_>, findings: &mut Findings| {
        let is_known = known.iter().any(|name| effect.is(name));
        if !is_known {
            let problem = Problem::error(effect.span, format!("unknown effect `{}`", effect.text));
            let remedy = format!("use an effect of {}", ruleset.version);
            findings.refuse(problem.suggest(effect.text, findings.searchable(&known).iter().copied(), remedy));
        }
        is_known
    };
    for rule in ruleset.sections(File::Effects, "effect_").filter(|rule| !rule.is_damaged) {
        if let Some(effect) = read::text(rule, "type") {
            check_known(effect, findings);
        }
        if let Some(multiplier) = read::text(rule, "multiplier").filter(|it| names.lacks(List::Multiplier, it.text)) {
            findings.refuse(names.unknown(List::Multiplier, multiplier, &[], findings));
        }
    }
    let advice = || ruleset.sections(File::Effects, "ueff_").filter(|_| ruleset.version >= Version::V3_2);
    for section in advice() {
        for (key, is_for_scripts, help) in
            [("type", true, "name one such as `User_Effect_1`"), ("ai_valued_as", false, "name one of Freeciv's own")]
        {
            let Some(effect) = read::text(section, key) else { continue };
            if check_known(effect, findings) && effect.text.to_lowercase().starts_with("user_effect_") != is_for_scripts
            {
                let what = if is_for_scripts { "must" } else { "cannot" };
                findings.refuse(Problem::error(effect.span, format!("`{key}` {what} be a user effect")).help(help));
            }
        }
    }
    refuse_repeats(
        advice().filter_map(|section| read::text(section, "type")),
        str::to_lowercase,
        "the effect",
        findings,
    );
}
