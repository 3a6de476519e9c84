//! What a `[fact_*]` section declares: one fact of the model for each of its roles.

use std::ops::RangeInclusive;

use super::form::Form;
use super::{naming, numbers};
use crate::dialect::names::Names;
use effects_core::diagnostic::{Problem, Report, quoted_list};
use effects_core::limits::{MAX_LINE_BYTES, MAX_NAME_LENGTH, MAX_VALUES};
use effects_core::model::{FactId, KindId, Model, Name, Shape};

const SHAPES: [&str; 5] = ["one", "set", "counts", "number", "flag"];
pub(super) const KEYS: [&str; 10] =
    ["name", "one", "set", "counts", "number", "flag", "roles", "help", "rust_name", "aliases"];

/// The role of whatever lists none.
pub(super) const ONLY_ROLE: &str = "Self";

pub(super) struct DeclaredFact {
    /// For the default role. The other roles' facts follow it.
    pub(super) first: FactId,
    pub(super) roles: Names,
    /// Whether an error has cost it some roles.
    pub(super) is_damaged: bool,
    /// What `at_least` may be.
    pub(super) thresholds: RangeInclusive<i32>,
}

pub(super) fn read(
    form: Form<'_>,
    mut name: Name,
    kinds: &mut Names,
    model: &mut Model,
    report: &mut Report,
) -> Option<DeclaredFact> {
    let key = shape_key(form, report)?;
    let mut thresholds = 1..=i32::MAX;
    let mut kind = || kinds.resolve(form.text(key, report)?, report).map(KindId);
    let shape = match key {
        "one" => Shape::One(kind()?),
        "set" => Shape::Set(kind()?),
        "counts" => Shape::Counts(kind()?),
        "number" => {
            let (least, greatest) = numbers::bounds(form, key, report)?;
            thresholds = least..=greatest;
            let lead = if name.help.is_empty() { format!("The fact {}.", name.rule_name) } else { name.help };
            name.help =
                format!("{lead}\n\nThe rules expect a number from {least} to {greatest}, and use any other as it is.");
            Shape::Number
        }
        _ => flag(form, report)?,
    };
    let roles = roles(form, report);
    // Each further role is a fact with a copy of the help and the aliases.
    let copy = name.help.len() + name.aliases.len() * MAX_NAME_LENGTH + name.aliases.concat().len();
    if (roles.list().len() - 1).saturating_mul(copy) > MAX_LINE_BYTES {
        let message =
            format!("for all its roles, this fact's help and aliases pass the limit of {} MB", MAX_LINE_BYTES >> 20);
        report.push(Problem::error(form.span(), message).help("shorten them, or use fewer roles"));
        return None;
    }
    if model.facts.len() > MAX_VALUES {
        // The check of sizes reports this.
        return None;
    }
    let first = FactId(model.facts.len());
    if let Some(role) = roles.list().first().filter(|role| !role.rule_name.eq_ignore_ascii_case(ONLY_ROLE)) {
        model.default_roles.insert(first, role.rule_name.clone());
    }
    let others: Vec<_> = roles.list()[1..].iter().map(|role| with_role(&name, role)).collect();
    for name in [name].into_iter().chain(others) {
        model.add_shaped_fact(name, shape);
    }
    let is_damaged =
        form.is_damaged || form.entry("roles").is_some_and(|entry| entry.values.len() != roles.list().len());
    Some(DeclaredFact { first, roles, is_damaged, thresholds })
}

fn shape_key<'a>(form: Form<'a>, report: &mut Report) -> Option<&'a str> {
    let mut given: Vec<_> = SHAPES.iter().filter_map(|key| form.entry(key)).collect();
    given.sort_by_key(|entry| entry.key_span);
    match given[..] {
        [only] => return Some(&only.key),
        [first, second, ..] => report.push(
            Problem::error(second.key_span, format!("a fact cannot be both `{}` and `{}`", first.key, second.key))
                .help("remove one, or declare two facts"),
        ),
        [] if form.is_damaged => {}
        [] => report.push(
            Problem::error(form.span(), "this fact does not say what it holds")
                .help(format!("add {}", quoted_list(SHAPES))),
        ),
    }
    None
}

fn flag(form: Form<'_>, report: &mut Report) -> Option<Shape> {
    if !form.flag("flag", report)? {
        let problem = Problem::error(form.entry("flag")?.value().span, "`flag` can only be `TRUE`");
        report.push(problem.help("write `flag = TRUE`; the game says whether the flag is on"));
    }
    Some(Shape::Flag)
}

/// Never empty.
fn roles(form: Form<'_>, report: &mut Report) -> Names {
    let mut roles = Names::new("role", "");
    for role in form.texts("roles", report) {
        roles.declare(naming::plain(role, report), report);
    }
    if roles.list().is_empty() {
        roles.declare(Name::new(ONLY_ROLE, None), report);
    }
    roles
}

/// "Race" of "Foe" is "Foe Race", and so the method `foe_race`.
fn with_role(fact: &Name, role: &Name) -> Name {
    let prefixed = |name: &String| format!("{} {name}", role.rule_name);
    let mut name = Name::new(prefixed(&fact.rule_name), role.span);
    if fact.ident != Name::new(&*fact.rule_name, None).ident {
        name.ident = format!("{}{}", role.ident.trim_end_matches('_'), fact.ident);
    }
    name.method = fact.method.as_ref().map(|method| format!("{}_{method}", role.snake_case()));
    name.aliases = fact.aliases.iter().map(prefixed).collect();
    if !fact.help.is_empty() {
        name.help = format!("{}\n\nThis one is for the role {}.", fact.help, role.rule_name);
    }
    name
}
