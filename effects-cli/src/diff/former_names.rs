//! The former names that a ruleset has dropped. Saved games that hold one no longer load.

use std::collections::HashMap;

use effects_compiler::model::{Model, Name};

use super::changes::{Change, Place, Verb};
use crate::input::Ruleset;

const SUBJECT: &str = "Former names";

/// Those of things that are still there, perhaps under a new name. A thing that has gone is a change by itself.
pub fn dropped(old: &Ruleset, new: &Ruleset) -> Vec<Change> {
    let mut heirs = HashMap::new();
    for (list, name) in names(&new.model) {
        heirs.extend([&name.rule_name].into_iter().chain(&name.aliases).map(|saved| ((list, saved), name)));
    }
    let mut changes = Vec::new();
    for (list, name) in names(&old.model) {
        let Some(heir) = heirs.get(&(list, &name.rule_name)) else { continue };
        let leads_to_heir = |former: &&String| heirs.get(&(list, *former)).is_some_and(|it| std::ptr::eq(*it, *heir));
        for former in name.aliases.iter().filter(|former| !leads_to_heir(former)) {
            let change = Change::new(SUBJECT, Verb::Removed, format!("{} was \"{former}\"", name.rule_name));
            changes.push(change.at(Place::of(&old.sources, name.span)));
        }
    }
    changes
}

/// Within one of these, a saved name stands for one thing.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum List<'a> {
    Items(&'static str),
    ValuesOf(&'a str),
}

fn names(model: &Model) -> impl Iterator<Item = (List<'_>, &Name)> {
    let items = model.items().map(|item| (List::Items(crate::wording::sort_of(item)), model.name_of(item)));
    let kinds = model.kinds.iter();
    items.chain(kinds.flat_map(|kind| kind.values.iter().map(|value| (List::ValuesOf(&kind.name.rule_name), value))))
}
