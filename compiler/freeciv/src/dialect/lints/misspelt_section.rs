use std::cell::LazyCell;
use std::collections::HashSet;

use crate::syntax::{Document, Section, mended_section_name};
use effects_core::diagnostic::{Lint, Problem, Report, closest};

pub static LINT: Lint = Lint {
    name: "misspelt_section",
    summary: "a section whose name does not start as Freeciv expects, so that it is dropped",
    explanation: "Freeciv finds rules by the start of their sections' names: `effect_`, or in 2.0 `building_` and \
                  `group_`. It passes over any other section without a word, so one wrong letter drops the whole rule.",
    bad: example!("3.2", "[efect_temple]", "type  = \"Make_Content\"", "value = 1"),
    good: example_rule!("3.2", "value = 1"),
};

/// Reports sections that nothing reads. Each comes with the prefix of those whose keys it has, if any: "effect".
pub fn check(unread: &[(&Section, Option<&str>)], document: &Document, report: &mut Report) {
    let names = LazyCell::new(|| document.sections.iter().map(|section| &*section.name).collect::<HashSet<_>>());
    report.extend(unread.iter().filter_map(|&(section, prefix)| problem(section, prefix, |name| names.contains(name))));
}

fn problem(section: &Section, prefix: Option<&str>, is_taken: impl Fn(&str) -> bool) -> Option<Problem> {
    if section.entries.is_empty() && section.tables.is_empty() {
        return None;
    }
    let problem = Problem::lint(&LINT, section.span, format!("nothing reads the section `[{}]`", section.name));
    let Some(prefix) = prefix else { return Some(problem.help("remove it, or correct its name")) };
    let name = mended_section_name(&section.name);
    let (typed, rest) = name.split_once(['_', '-', '.']).unwrap_or((&name, ""));
    let own = if closest(typed, [prefix]).is_some() { rest } else { name.strip_prefix(prefix).unwrap_or(&name) };
    let meant = format!("{prefix}_{own}");
    let problem = problem.note("Freeciv drops the whole section and loads the rest");
    let problem = problem.help(format!("did you mean `[{meant}]`?"));
    // Other letters may be how its author switched it off.
    let is_certain = typed.eq_ignore_ascii_case(prefix) && !section.is_damaged && !is_taken(&meant);
    Some(if is_certain { problem.fix(section.span, format!("[{meant}]")) } else { problem })
}
