//! What some effects ask of their rules.

use std::collections::HashSet;

use effects_compiler::lints::never_enabled;
use effects_core::diagnostic::Problem;
use effects_freeciv::dialect::modern::Test;
use effects_freeciv::dialect::modern::Version::{F21, V3_0, V3_1, V3_2};
use effects_freeciv::dialect::modern::Versions;

use super::actions::is_left_to_chance;
use super::loaded::Loaded;
use crate::files::File;
use crate::findings::Findings;
use crate::requirements::EffectRows;
use crate::requirements::actions::Target;
use crate::requirements::places::{ENABLER, UNREAD_ENABLER, enablers_file};

/// The effects that are on while their amount is above 0.
static SWITCHES: &[(Versions, &str)] = &[
    (
        V3_0..=V3_2,
        "Any_Government Enable_Nuke Enable_Space Fanatics Gov_Center Happiness_To_Gold Has_Senate Have_Contacts \
         Have_Embassies Inspire_Partisans No_Anarchy No_Diplomacy No_Unhappy Not_Tech_Source Nuke_Proof Rapture_Grow \
         Reveal_Cities Reveal_Map Size_Unlimit SS_Component SS_Structural Victory",
    ),
    (V3_0..=F21, "Capital_City"),
    (V3_0..=V3_0, "Irrig_Possible Irrig_TF_Possible Mining_Possible Mining_TF_Possible Transform_Possible"),
];

pub(super) fn check(loaded: &Loaded<'_, '_>, findings: &mut Findings) {
    let enabled = enabled_actions(loaded);
    let is_enabled = |action: &str| enabled.as_ref().is_none_or(|all| all.contains(&action.to_lowercase()));
    for rule in loaded.effects {
        for test in rule.tests.iter().filter(|test| test.kind == "Action") {
            if let Some(problem) = check_action(rule, test, loaded) {
                findings.refuse(problem);
            } else if test.is_present && !is_asked_unbidden(rule, &test.name) && !is_enabled(&test.name) {
                let message = format!("this rule is never active: nothing enables the action `{}`", test.name);
                let help = format!("add an enabler to {}, or remove the rule", enablers_file(loaded.version).name());
                findings.warn(Problem::lint(&never_enabled::LINT, test.span, message).help(help));
            }
        }
    }
    if loaded.has_whole(File::Effects) {
        check_switches(loaded, findings);
        check_needed(loaded, findings);
    }
}

/// In lower case. `None` unless all the enablers are known, and there are some.
fn enabled_actions(loaded: &Loaded<'_, '_>) -> Option<HashSet<String>> {
    let file = enablers_file(loaded.version);
    let enablers = [ENABLER, UNREAD_ENABLER].into_iter().flat_map(|prefix| loaded.ruleset.sections(file, prefix));
    let enabled: HashSet<_> = enablers.filter_map(|enabler| enabler.text("action")).map(str::to_lowercase).collect();
    (loaded.has_whole(file) && !enabled.is_empty()).then_some(enabled)
}

/// Whether the engine asks for the rule's effect about `action` even though no unit may do it.
fn is_asked_unbidden(rule: &EffectRows<'_>, action: &str) -> bool {
    match action {
        // A caravan that finds no room for its route is paid as if it had done this.
        "Enter Marketplace" if rule.is("Trade_Revenue_Bonus") || rule.is("Trade_Revenue_Exponent") => true,
        // The price of an upgrade is worked out whether or not anyone may pay it.
        "Upgrade Unit" if rule.is("Unit_Shield_Value_Pct") => true,
        _ => rule.is("Illegal_Action_Move_Cost") || rule.is("Illegal_Action_HP_Cost"),
    }
}

fn check_action(rule: &EffectRows<'_>, test: &Test, loaded: &Loaded<'_, '_>) -> Option<Problem> {
    let why = if loaded.version < F21 {
        return None;
    } else if rule.is("Action_Odds_Pct") || rule.is("Action_Resist_Pct") {
        (test.is_present && !is_left_to_chance(&test.name, loaded.version)).then_some("is not left to chance")?
    } else if rule.is("Action_Success_Target_Move_Cost") {
        (loaded.actions.target(&test.name) != Target::Unit).then_some("is not aimed at a single unit")?
    } else {
        return None;
    };
    let problem = Problem::error(test.span, format!("`{}` cannot be about `{}`, which {why}", rule.effect, test.name));
    Some(problem.help("name another action, or use another effect"))
}

/// The most that the engine reckons an effect can reach: every bonus, and the penalties that always count.
pub(super) fn greatest(effect: &str, loaded: &Loaded<'_, '_>) -> i64 {
    let counted = loaded.effects.iter().filter(|rule| rule.is(effect) && (rule.value > 0 || rule.is_unconditional()));
    counted.fold(0, |sum, rule| sum.saturating_add(rule.value))
}

fn check_switches(loaded: &Loaded<'_, '_>, findings: &mut Findings) {
    let lines = SWITCHES.iter().filter(|(versions, _)| versions.contains(&loaded.version));
    for effect in lines.flat_map(|(_, effects)| effects.split(' ')) {
        let rules = || loaded.effects.iter().filter(|rule| rule.is(effect));
        let Some(penalty) = rules().find(|rule| rule.value < 0) else { continue };
        let counted = rules().filter(|rule| rule.value < 0 || rule.is_unconditional());
        if counted.fold(0_i64, |sum, rule| sum.saturating_add(rule.value)) < 0 && greatest(effect, loaded) == 0 {
            let message = format!("this rule switches `{effect}` off, but nothing switches it on");
            let problem = Problem::error(penalty.section.span, message);
            findings.refuse_absence(problem.help("add a rule with a value above 0, or remove this one"));
        }
    }
}

fn check_needed(loaded: &Loaded<'_, '_>, findings: &mut Findings) {
    let (needed, qualifier): (&[_], _) = match loaded.version {
        V3_1 => (&["City_Vision_Radius_Sq"], " without requirements"),
        V3_2 => (&["City_Vision_Radius_Sq", "Max_Rates"], ""),
        _ => return,
    };
    for effect in needed {
        if !loaded.effects.iter().any(|rule| rule.is(effect) && (qualifier.is_empty() || rule.is_unconditional())) {
            let problem = Problem::error(loaded.start_of(File::Effects), format!("`{effect}` has no rule{qualifier}"));
            findings.refuse_absence(problem.help("add one that gives the usual amount"));
        }
    }
}
