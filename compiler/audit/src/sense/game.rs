//! The remaining checks: of the game's options, achievements, governments, nations and styles.

use std::collections::HashSet;

use effects_core::diagnostic::Problem;
use effects_freeciv::dialect::modern::List;
use effects_freeciv::syntax::Data;

use super::loaded::{Loaded, mention, names};
use crate::files::File;
use crate::findings::Findings;

/// In bytes. It is sent to the players in one piece.
const LONGEST_SUMMARY: usize = 4076;

pub(super) fn check(loaded: &Loaded<'_, '_>, findings: &mut Findings) {
    check_options(loaded, findings);
    check_achievements(loaded, findings);
    check_first_governments(loaded, findings);
    check_embedded_nations(loaded, findings);
    check_styles(loaded, findings);
}

fn check_options(loaded: &Loaded<'_, '_>, findings: &mut Findings) {
    let summary = loaded.ruleset.section(File::Game, "about").and_then(|about| about.value("summary"));
    if let Some(summary) = summary.filter(|summary| summary.text().is_some_and(|text| text.len() > LONGEST_SUMMARY)) {
        let problem = Problem::error(summary.span, format!("this `summary` is longer than {LONGEST_SUMMARY} bytes"));
        findings.refuse(problem.help("move some of it to `description`"));
    }
    if let Some(research) = loaded.ruleset.section(File::Game, "research")
        && let Some(method) = mention(research, "free_tech_method", "Cheapest")
        && let Some(style) = mention(research, "tech_cost_style", "Civ I|II")
    {
        let problem = Problem::error(method, "no tech is the cheapest").related(style, "this makes all cost the same");
        findings.refuse(problem.help("use `Goal` or `Random`"));
    }
}

fn check_achievements(loaded: &Loaded<'_, '_>, findings: &mut Findings) {
    for (name, achievement) in loaded.all(File::Game, "achievement_") {
        let shared = achievement.value("unique").filter(|unique| unique.data == Data::Bool(false));
        if let Some(shared) = shared.filter(|_| !achievement.is_damaged && achievement.text("cons_msg").is_none()) {
            let problem =
                Problem::error(shared.span, format!("several players can reach `{name}`, so it needs a `cons_msg`"));
            findings.refuse_absence(problem.help("add the message for all but the first of them"));
        }
    }
}

fn check_first_governments(loaded: &Loaded<'_, '_>, findings: &mut Findings) {
    let governments = loaded.ruleset.section(File::Governments, "governments");
    let Some((reserved, reservation)) = governments.and_then(|it| names(it, "during_revolution").next()) else {
        return;
    };
    let compatibility = loaded.ruleset.section(File::Nations, "compatibility");
    let nations = loaded.all(File::Nations, "nation").map(|(_, nation)| (nation, "init_government"));
    for (section, key) in compatibility.map(|section| (section, "default_government")).into_iter().chain(nations) {
        if let Some(span) = mention(section, key, reserved) {
            let problem = Problem::error(span, format!("nobody can start with the government `{reserved}`"));
            findings.refuse(problem.related(reservation, "it is kept for revolutions").help("name another government"));
        }
    }
}

fn check_embedded_nations(loaded: &Loaded<'_, '_>, findings: &mut Findings) {
    let editor = loaded.ruleset.section(File::Nations, "ruledit").filter(|_| loaded.has_whole(File::Nations));
    for (name, span) in editor.into_iter().flat_map(|editor| names(editor, "embedded_nations")) {
        if loaded.names.position(List::Nation, name).is_none() {
            let problem = Problem::error(span, format!("unknown nation `{name}`"));
            findings.refuse(problem.help("name a nation of this file, or remove it from this list"));
        }
    }
}

/// A new city needs a look, before its owner has anything but a style.
fn check_styles(loaded: &Loaded<'_, '_>, findings: &mut Findings) {
    let looks = loaded.ruleset.sections(File::Styles, "citystyle_").map(|look| loaded.tables.all_tests(look, "reqs"));
    let Some(looks) = looks.collect::<Option<Vec<_>>>().filter(|_| loaded.has_whole(File::Styles)) else { return };
    let basic = looks.into_iter().filter_map(|tests| {
        let style = &*tests.first()?.name;
        tests.iter().all(|test| test.kind == "Style" && test.name == style).then_some(style)
    });
    // Of two styles with one name, a requirement can name only the first.
    let mut served: HashSet<_> = basic.collect();
    for (name, style) in loaded.all(File::Styles, "style_").filter(|(name, _)| !served.remove(name)) {
        let problem = Problem::error(style.span, format!("the style `{name}` has no city style to start with"));
        findings.refuse_absence(problem.help("add a `[citystyle_...]` whose only requirement is this style"));
    }
}
