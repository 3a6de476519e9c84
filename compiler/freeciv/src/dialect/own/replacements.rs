//! `replaces` and `removes`, by which a mod takes rules away.

use std::collections::HashMap;

use super::form::Form;
use super::layout::Layout;
use crate::dialect::fields::Text;
use crate::syntax::Section;
use effects_core::diagnostic::{Problem, Report};
use effects_core::source::Span;

/// The rule that replaces another, and where it says so.
type Successor = Option<(usize, Span)>;

/// What the other sections do to a rule.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Fate {
    Stays,
    ReplacedBy(usize),
    Removed,
}

/// The fate of each rule. `forms` are those of the layout's rules.
pub(super) fn find(layout: &Layout<'_>, forms: &[Form<'_>], report: &mut Report) -> Vec<Fate> {
    let names: Vec<_> = layout.rules.iter().map(|section| section.name.as_str()).collect();
    let positions: HashMap<_, usize> = names.iter().copied().zip(0..).collect();
    let resolve = |typed: Text<'_>, rule: usize, verb: &str, report: &mut Report| {
        let found = positions.get(typed.text).copied();
        if found.is_none() && !layout.is_damaged() && !report.is_full() {
            let problem = Problem::error(typed.span, format!("there is no rule `{}` to {verb}", typed.text));
            let prefixed = format!("rule_{}", typed.text);
            let meant = if positions.contains_key(prefixed.as_str()) { &prefixed } else { typed.text };
            let others = report.searchable(&names).iter().copied().filter(|&name| name != names[rule]);
            report.push(problem.suggest(meant, others, "name its section, and include the file that holds it"));
        }
        found
    };
    let mut successors: Vec<Successor> = vec![None; names.len()];
    for (rule, form) in forms.iter().enumerate().filter(|(_, form)| !is_removal(**form)) {
        for typed in form.texts("replaces", report) {
            let Some(old) = resolve(typed, rule, "replace", report) else { continue };
            if let Some((rival, first)) = successors[old].replace((rule, typed.span)) {
                let problem = Problem::error(typed.span, format!("`{}` is replaced twice", typed.text));
                let help = format!("remove one, or have this rule replace `{}` instead", names[rival]);
                report.push(problem.related(first, "first replaced here").help(help));
            }
        }
    }
    check_cycles(&successors, &names, report);

    let mut fates: Vec<_> =
        successors.iter().map(|next| next.map_or(Fate::Stays, |(rule, _)| Fate::ReplacedBy(rule))).collect();
    for (rule, form) in forms.iter().enumerate().filter(|(_, form)| is_removal(**form)) {
        check_only_removes(layout.rules[rule], report);
        for typed in form.texts("removes", report) {
            let Some(old) = resolve(typed, rule, "remove", report) else { continue };
            if let Some((rival, span)) = successors[old] {
                let problem = Problem::error(typed.span, format!("`{}` is both removed and replaced", typed.text));
                report.push(problem.related(span, "replaced here").help(format!("remove `{}` instead", names[rival])));
            } else if is_removal(forms[old]) {
                let problem = Problem::error(typed.span, format!("`{}` is a removal, and not a rule", typed.text));
                report.push(problem.help("to bring a rule back, write it again under a new name"));
            }
            fates[old] = Fate::Removed;
        }
    }
    fates
}

/// Whether the section only takes rules away, and is none itself.
pub(super) fn is_removal(form: Form<'_>) -> bool {
    form.entry("removes").is_some()
}

fn check_only_removes(section: &Section, report: &mut Report) {
    let entries = section.entries.iter().map(|entry| (&entry.key, entry.key_span));
    let mut keys = entries.chain(section.tables.iter().map(|table| (&table.key, table.key_span)));
    if let Some((key, span)) = keys.find(|(key, _)| *key != "removes") {
        let problem = Problem::error(span, format!("`{key}` does not go with `removes`"));
        report.push(problem.help("give `removes` a section of its own, or use `replaces`"));
    }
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
