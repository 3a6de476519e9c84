//! The tree of techs, and whatever names a tech that is out of the game.

use effects_core::diagnostic::Problem;
use effects_freeciv::dialect::modern::Version;
use effects_freeciv::syntax::Section;

use crate::files::File;
use crate::findings::Findings;
use crate::names::Names;
use crate::read::{self, Text};
use crate::ruleset::Ruleset;
use crate::schema::List;

pub(super) fn check(ruleset: &Ruleset<'_>, names: &Names<'_>, findings: &mut Findings) {
    let mut needed = Vec::new();
    for tech in ruleset.sections(File::Techs, "advance_").filter(|tech| !tech.is_damaged) {
        match ["req1", "req2"].map(|key| prerequisite(tech, key)) {
            [Some(first), Some(second)] => {
                if first.is("None") && !second.is("None") {
                    let problem = Problem::error(first.span, "`req1` is \"None\" while `req2` is not");
                    findings.refuse(problem.help("swap them"));
                }
                needed.extend([first, second]);
            }
            [Some(_), None] => report_half_removed(tech, "req2", findings),
            [None, Some(_)] => report_half_removed(tech, "req1", findings),
            [None, None] => {}
        }
        if let Some(class) = read::text(tech, "class").map(|class| Text { text: class.text.trim(), ..class })
            && !class.text.is_empty()
            && !names.all(List::TechClass).is_empty()
            && names.lacks(List::TechClass, class.text)
        {
            findings.refuse(names.unknown(List::TechClass, class, &[], findings));
        }
    }
    needed
        .extend(ruleset.section(File::Game, "options").into_iter().flat_map(|it| read::texts(it, "global_init_techs")));
    needed.extend(ruleset.sections(File::Nations, "nation").flat_map(|nation| read::texts(nation, "init_techs")));
    needed.extend(ruleset.sections(File::Units, "unit_").flat_map(|unit| techs_of_unit(unit, ruleset.version)));
    for mention in needed {
        let Some(tech) = names.section(List::Tech, mention.text) else { continue };
        // In a fragment, a tech that says nothing of its place in the tree is not meant to be removed.
        let is_stated = tech.entry("req1").is_some() || !ruleset.files.is_fragment();
        if is_stated && !tech.is_damaged && ["req1", "req2"].iter().all(|key| prerequisite(tech, key).is_none()) {
            let problem = Problem::error(mention.span, format!("the tech `{}` is out of the game", mention.text));
            findings.refuse(problem.related(tech.span, "it requires \"Never\"").help("name another tech"));
        }
    }
}

/// `None` stands for "Never", as a key that is left out does.
fn prerequisite<'a>(tech: &'a Section, key: &str) -> Option<Text<'a>> {
    read::text(tech, key).filter(|name| name.text != "Never")
}

fn report_half_removed(tech: &Section, key: &str, findings: &mut Findings) {
    if let Some(never) = read::text(tech, key) {
        let problem = Problem::error(never.span, "only one of `req1` and `req2` is \"Never\"");
        findings.refuse(problem.help("make both \"Never\" to take the tech out of the game, or write \"None\""));
    } else {
        let problem = Problem::error(tech.span, format!("`{key}` is missing"));
        findings.refuse_absence(problem.help(format!("write `{key} = \"None\"` if it needs no such tech")));
    }
}

fn techs_of_unit(unit: &Section, version: Version) -> Vec<Text<'_>> {
    if version < Version::V3_2 {
        // Freeciv21's development branch takes any.
        return read::text(unit, "tech_req").filter(|_| version != Version::F21).into_iter().collect();
    }
    let rows = read::rows(unit, "reqs", "type");
    let needed = rows.filter(|(kind, row)| kind.is("Tech") && read::boolean(row, "present") != Some(false));
    needed.filter_map(|(_, row)| read::text(row, "name")).collect()
}
