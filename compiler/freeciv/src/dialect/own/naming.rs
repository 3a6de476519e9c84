//! The keys that name a thing: `name`, `label`, `help`, `rust_name` and `aliases`.

use std::collections::HashMap;

use heck::{ToSnakeCase, ToUpperCamelCase};

use super::form::Form;
use crate::dialect::fields::Text;
use crate::dialect::names::{Names, Origin};
use effects_core::diagnostic::{Problem, Report};
use effects_core::model::Name;

/// A variant with one of these names would hide something that generated code needs.
const RESERVED: [&str; 4] = ["Self", "ALL", "NAME", "ALIASES"];

/// What a `rust_name` names.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Item {
    TypeOrVariant,
    Method,
}

/// Adds the thing that `form` declares to `names`, and gives its name.
pub(super) fn declare(form: Form<'_>, item: Item, names: &mut Names, report: &mut Report) -> Option<Name> {
    if names.is_full() {
        return None;
    }
    let typed = form.required_text("name", "Its Name", report);
    let Some(mut name) = typed.map(|typed| plain(typed, report)) else {
        names.set_origin(Origin::Damaged);
        return None;
    };
    name.label = label(form, report).unwrap_or(name.label);
    if let Some((typed, ident)) = rust_name(form, item, report) {
        name.ident = ident;
        name.method = (item == Item::Method).then(|| typed.to_snake_case());
    }
    name.help = form.texts("help", report).into_iter().map(|text| prose(text, report)).collect::<Vec<_>>().join("\n\n");
    for alias in form.texts("aliases", report) {
        match Problem::long_name(alias.text, alias.span) {
            Some(problem) => report.push(problem),
            None => name.aliases.push(alias.text.to_owned()),
        }
    }
    add(name, names, report)
}

/// Adds a name to `names`. If it is refused, it was probably meant to be one that rules mention.
pub(super) fn add(name: Name, names: &mut Names, report: &mut Report) -> Option<Name> {
    let declared = names.declare(name.clone(), report);
    if declared.is_none() {
        names.set_origin(Origin::Damaged);
    }
    declared.map(|_| name)
}

/// A name with nothing else said of it.
pub(super) fn plain(typed: Text<'_>, report: &mut Report) -> Name {
    let trimmed = typed.text.trim();
    if trimmed != typed.text && !trimmed.is_empty() {
        let problem = Problem::error(typed.span, "this name starts or ends with a space");
        report.push(problem.help(format!("write \"{trimmed}\"")));
    }
    Name::new(trimmed, typed.span)
}

/// What players see.
pub(super) fn label(form: Form<'_>, report: &mut Report) -> Option<String> {
    let label = form.text("label", report)?;
    if label.text.trim().is_empty() {
        report.push(Problem::error(label.span, "this label is empty").help("write one, or remove the key"));
    }
    Some(prose(label, report).to_owned())
}

fn prose<'a>(text: Text<'a>, report: &mut Report) -> &'a str {
    if text.text.contains('\u{fffd}') {
        report
            .push(Problem::error(text.span, "this text holds bytes that are not UTF-8").help("save the file as UTF-8"));
    }
    text.text
}

/// As typed, and as a type or variant.
fn rust_name<'a>(form: Form<'a>, item: Item, report: &mut Report) -> Option<(&'a str, String)> {
    let Text { text, span } = form.text("rust_name", report)?;
    let ident = if item == Item::Method { text.to_upper_camel_case() } else { text.to_owned() };
    let is_word = text.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_');
    let help = if RESERVED.contains(&ident.as_str()) {
        "that name is reserved, so choose another"
    } else if is_word && ident.starts_with(|c: char| c.is_ascii_uppercase()) {
        return Some((text, ident));
    } else if item == Item::Method {
        "use the letters a to z, digits and `_`, and start with a letter, as in \"hit_points\""
    } else {
        "use the letters A to Z, digits and `_`, and start with a capital, as in \"OakShield\""
    };
    report.push(Problem::error(span, format!("`{text}` cannot be a `rust_name`")).help(help));
    None
}

/// A saved game must be able to tell which of `names` an alias stands for.
pub(super) fn check_aliases<'a>(names: impl Iterator<Item = &'a Name> + Clone, report: &mut Report) {
    let mut taken: HashMap<_, _> = names.clone().map(|name| (name.rule_name.to_ascii_lowercase(), name)).collect();
    for name in names {
        for alias in &name.aliases {
            if let Some(other) = taken.insert(alias.to_ascii_lowercase(), name) {
                let message = format!("the alias `{alias}` already stands for `{}`", other.rule_name);
                let other_span = other.span.filter(|_| other.span != name.span);
                report.push(
                    Problem::error(name.span, message).related(other_span, "defined here").help("remove the alias"),
                );
            }
        }
    }
}
