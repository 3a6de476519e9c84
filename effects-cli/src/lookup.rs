//! Resolves the names on the command line.

use anyhow::{anyhow, bail};
use effects_compiler::diagnostic::{Lint, closest, quoted_list};
use effects_compiler::lints::{self, LINTS};
use effects_compiler::model::{EffectId, Kind, Model, Name, ValueId};

/// Fewer letters are part of too many names to suggest one.
const SHORTEST_PART: usize = 3;
const MOST_SUGGESTED: usize = 8;

/// The position of the name that `typed` means. `what` and `remedy` are for the message.
pub fn position<'a>(
    typed: &str,
    names: impl Iterator<Item = &'a Name> + Clone,
    what: &str,
    remedy: &str,
) -> anyhow::Result<usize> {
    find(typed, names.clone()).ok_or_else(|| unknown(typed, names.map(|name| name.rule_name.as_str()), what, remedy))
}

/// An effect of a section file.
pub fn effect(typed: &str, model: &Model) -> anyhow::Result<EffectId> {
    let names = model.effects.iter().map(|effect| &effect.name);
    position(typed, names, "effect", "`effects list` shows them").map(EffectId)
}

/// A value of a section file's kind.
pub fn value(typed: &str, kind: &Kind) -> anyhow::Result<ValueId> {
    let what = &kind.name.rule_name;
    position(typed, kind.values.iter(), what, &format!("`effects list RULESET {what}` shows them")).map(ValueId)
}

pub fn truth(typed: &str) -> anyhow::Result<bool> {
    match typed.to_lowercase().as_str() {
        "true" | "yes" | "1" => Ok(true),
        "false" | "no" | "0" => Ok(false),
        _ => bail!("`{typed}` is neither `true` nor `false`"),
    }
}

/// A rule name as it is spelt wins over one in another case, a label or a former name.
pub fn find<'a>(typed: &str, mut names: impl Iterator<Item = &'a Name> + Clone) -> Option<usize> {
    let exact = names.clone().position(|name| name.rule_name == typed);
    let typed = loosely(typed);
    exact.or_else(|| {
        names.position(|name| {
            [&name.rule_name, &name.label].into_iter().chain(&name.aliases).any(|name| loosely(name) == typed)
        })
    })
}

/// The same in a `.rules` file, where a name may also be spelt as its identifier.
pub fn find_symbol<'a>(typed: &str, mut names: impl Iterator<Item = &'a Name> + Clone) -> Option<usize> {
    let exact = names.clone().position(|name| name.ident == typed);
    exact.or_else(|| find(typed, names.clone())).or_else(|| names.position(|name| is_like(typed, &name.ident)))
}

/// The one of a `.rules` file's `things` that `typed` means. `what` is for the message.
pub fn one_of<'a, T>(
    typed: &str,
    mut things: impl Iterator<Item = (T, &'a Name)> + Clone,
    what: &str,
) -> anyhow::Result<T> {
    let names = things.clone().map(|(_, name)| name);
    let found = find_symbol(typed, names.clone()).and_then(|position| things.nth(position)).map(|(thing, _)| thing);
    found.ok_or_else(|| unknown(typed, names.map(|name| name.rule_name.as_str()), what, "`effects list` shows them"))
}

pub fn is_like(typed: &str, name: &str) -> bool {
    loosely(typed) == loosely(name)
}

/// Spares the quotes that a shell would need round a space.
fn loosely(name: &str) -> String {
    name.trim().to_lowercase().replace([' ', '-'], "_")
}

pub fn lint(typed: &str) -> anyhow::Result<&'static Lint> {
    let names = LINTS.iter().map(|lint| lint.name);
    lints::find(typed).ok_or_else(|| unknown(typed, names, "lint", "`effects lints` lists them"))
}

pub fn unknown<'a>(typed: &str, names: impl Iterator<Item = &'a str>, what: &str, remedy: &str) -> anyhow::Error {
    let (names, part) = (names.collect::<Vec<_>>(), loosely(typed));
    // A requirement's `Tech` is the fact `player_techs`, or one of its like.
    let holding = names.iter().copied().filter(|name| part.len() >= SHORTEST_PART && loosely(name).contains(&part));
    let near = closest(typed, names.iter().copied());
    let meant = near.map_or_else(|| holding.take(MOST_SUGGESTED).collect(), |near| vec![near]);
    if meant.is_empty() {
        anyhow!("unknown {what} `{typed}`; {remedy}")
    } else {
        anyhow!("unknown {what} `{typed}`; did you mean {}?", quoted_list(meant))
    }
}
