//! Refuses names that would become the same Rust identifier.
//!
//! A numeric suffix would shift when the ruleset is reordered, so none is added to a sound ruleset.

use std::collections::HashMap;

use crate::diagnostic::{Problem, Report};
use crate::model::{Model, Name};

/// The generated items that share a module with the kinds.
const RESERVED: [&str; 5] = ["Effect", "Fact", "Facts", "Rules", "Target"];
/// The same for a `.rules` file. It cannot choose its identifiers, so such a kind gets `Kind` after its name.
const RESERVED_BY_RULES: [&str; 9] =
    ["Clock", "Effect", "Facts", "Modifier", "ModifierName", "Modifiers", "Rules", "Sheet", "Target"];

/// A name in error gets a spare identifier, so that rustc has nothing to add.
pub(super) fn check(model: &mut Model, report: &mut Report) {
    let help = if model.has_rust_names { "rename one, or give it a `rust_name`" } else { "rename one of them" };
    for name in model.kinds.iter_mut().map(|kind| &mut kind.name) {
        if model.has_rust_names && RESERVED.contains(&name.ident.as_str()) {
            let message = format!("a kind cannot be called `{}` in Rust, because a generated item is", name.ident);
            report.push(Problem::error(name.span, message).help(format!("add `rust_name = \"{}Kind\"`", name.ident)));
            name.ident.push('_');
        } else if !model.has_rust_names && RESERVED_BY_RULES.contains(&name.ident.as_str()) {
            name.ident += "Kind";
        }
    }
    let ident = |name: &Name| name.ident.clone();
    distinct(model.kinds.iter_mut().map(|kind| &mut kind.name), ident, help, report);
    for kind in &mut model.kinds {
        distinct(kind.values.iter_mut(), ident, help, report);
    }
    distinct(model.effects.iter_mut().map(|effect| &mut effect.name), ident, help, report);
    distinct(model.modifiers.iter_mut().map(|modifier| &mut modifier.name), ident, help, report);
    distinct(model.clocks.iter_mut(), ident, help, report);
    for fact in model.facts.iter_mut().filter(|fact| fact.name.snake_case() == "modifiers") {
        if !model.modifiers.is_empty() {
            let message = format!("a fact cannot be called `{}` in rules that have modifiers", fact.name.rule_name);
            report.push(
                Problem::error(fact.name.span, message).help("rename it: Rust reads an actor's instances by that name"),
            );
            fact.name.ident += "Clash";
        }
    }
    distinct(model.facts.iter_mut().map(|fact| &mut fact.name), ident, help, report);
    distinct(model.facts.iter_mut().map(|fact| &mut fact.name), Name::snake_case, help, report);
    if !model.has_rust_names {
        // These become the fields of a struct.
        distinct(model.effects.iter_mut().map(|effect| &mut effect.name), Name::snake_case, help, report);
    }
}

fn distinct<'a>(
    names: impl Iterator<Item = &'a mut Name>,
    ident: impl Fn(&Name) -> String,
    help: &str,
    report: &mut Report,
) {
    let mut taken: HashMap<String, &Name> = HashMap::new();
    for (position, name) in names.enumerate() {
        let ident = ident(name);
        let Some(first) = taken.get(&ident) else {
            taken.insert(ident, name);
            continue;
        };
        let message = format!("`{}` and `{}` would both be `{ident}` in Rust", first.rule_name, name.rule_name);
        report.push(
            Problem::error(name.span.or(first.span), message)
                .related(name.span.and(first.span), "the other name")
                .help(help),
        );
        name.ident = format!("{}Clash{position}", name.ident);
        name.method = None;
    }
}
