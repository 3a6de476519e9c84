//! `replaces`, by which a mod's rule takes the place of another.

use std::collections::HashMap;

use super::form::Form;
use super::layout::Layout;
use effects_core::diagnostic::{Problem, Report};
use effects_core::source::Span;

/// The rule that replaces another, and where it says so.
type Successor = Option<(usize, Span)>;

/// For each rule, whether another replaces it. `forms` are those of the layout's rules.
pub(super) fn find(layout: &Layout<'_>, forms: &[Form<'_>], report: &mut Report) -> Vec<bool> {
    let names: Vec<_> = layout.rules.iter().map(|section| section.name.as_str()).collect();
    let positions: HashMap<_, usize> = names.iter().copied().zip(0..).collect();
    let mut successors: Vec<Successor> = vec![None; names.len()];
    for (rule, form) in forms.iter().enumerate() {
        for typed in form.texts("replaces", report) {
            match positions.get(typed.text) {
                Some(&old) => {
                    if let Some((rival, first)) = successors[old].replace((rule, typed.span)) {
                        let problem = Problem::error(typed.span, format!("`{}` is replaced twice", typed.text));
                        let help = format!("remove one, or have this rule replace `{}` instead", names[rival]);
                        report.push(problem.related(first, "first replaced here").help(help));
                    }
                }
                None if layout.is_damaged() || report.is_full() => {}
                None => {
                    let problem = Problem::error(typed.span, format!("there is no rule `{}` to replace", typed.text));
                    let prefixed = format!("rule_{}", typed.text);
                    let meant = if positions.contains_key(prefixed.as_str()) { &prefixed } else { typed.text };
                    let others = report.searchable(&names).iter().copied().filter(|&name| name != names[rule]);
                    report.push(problem.suggest(meant, others, "name its section, and include the file that holds it"));
                }
            }
        }
    }
    check_cycles(&successors, &names, report);
    successors.iter().map(Option::is_some).collect()
}

/// Rules that replace one another would all vanish.
fn check_cycles(successors: &[Successor], names: &[&str], report: &mut Report) {
    let mut is_seen = vec![false; names.len()];
    for start in 0..names.len() {
        let mut path = Vec::new();
        let mut rule = start;
        while let Some((next, span)) = successors[rule].filter(|_| !is_seen[rule]) {
            is_seen[rule] = true;
            path.push((rule, span));
            rule = next;
        }
        if let Some(entry) = path.iter().position(|&(step, _)| step == rule) {
            let steps: Vec<_> = path[entry..].iter().rev().map(|&(step, _)| names[step]).collect();
            let message = format!("`{0}` replaces itself: {0} -> {1}", names[rule], steps.join(" -> "));
            report.push(Problem::error(path[path.len() - 1].1, message).help("remove one `replaces`"));
        }
    }
}
