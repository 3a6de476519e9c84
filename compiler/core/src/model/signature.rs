//! Types as Rust sees them, in words. A loaded file must agree with the build on these.

use effects_runtime::Fixed;
use effects_runtime::support::values::{Domain, MILLION, Sort, Type, Value};

use super::expr::Item;
use super::ids::{KindId, ValueId};
use super::ruleset::Model;

impl Model {
    /// It leaves out a number's limits, which only the plan knows of.
    #[must_use]
    pub fn rust_type(&self, ty: Type) -> String {
        let certain = match ty.sort {
            Sort::Number(domain) => if domain.is_whole { "number" } else { "decimal" }.to_owned(),
            Sort::Flag => "flag".to_owned(),
            Sort::One(kind) => self[kind].name.rule_name.clone(),
            Sort::Set(kind) => format!("set {}", self[kind].name.rule_name),
            Sort::Actor => "Actor".to_owned(),
            Sort::Nothing | Sort::Error => "none".to_owned(),
        };
        if ty.is_optional { certain + "?" } else { certain }
    }

    /// `(foe: Actor?): number`. A fact's default is part of it, since a game that does not give the fact has that built in.
    #[must_use]
    pub fn rust_signature(&self, item: Item) -> String {
        self.rust_signature_naming(item, |kind, value| &self[kind][value].rule_name)
    }

    /// The same, where `name` says what each value of a kind is called.
    #[must_use]
    pub fn rust_signature_naming<'a>(&self, item: Item, name: impl Fn(KindId, ValueId) -> &'a str) -> String {
        let (parameters, ty) = match item {
            Item::Modifier(modifier) => (&self[modifier].parameters[..], None),
            _ => (self.signature(item).0, Some(self.signature(item).1)),
        };
        let written =
            |ty| if matches!(item, Item::Modifier(_)) { self.type_with_limits(ty) } else { self.rust_type(ty) };
        let parameters: Vec<_> =
            parameters.iter().map(|&id| format!("{}: {}", self[id].name, written(self[id].ty))).collect();
        let mut signature = if parameters.is_empty() { String::new() } else { format!("({})", parameters.join(", ")) };
        signature.extend(ty.map(|ty| format!(": {}", self.rust_type(ty))));
        if let Item::Fact(fact) = item
            && let Some(default) = &self[fact].default
        {
            let name = |value| self[fact].ty.kind().map_or("", |kind| name(kind, value));
            signature = format!("{signature} = {}", in_any_order(default, name));
        }
        signature
    }

    /// A modifier's ranges are built in, because its arguments are clamped and loaded from saves without the rules.
    fn type_with_limits(&self, ty: Type) -> String {
        let Sort::Number(Domain { is_whole, limits: limits @ Some((least, greatest)) }) = ty.sort else {
            return self.rust_type(ty);
        };
        if limits == Domain::I32.limits {
            return self.rust_type(ty);
        }
        let [least, greatest] = [least, greatest].map(|limit| {
            let point = if is_whole || limit % MILLION != 0 { "" } else { ".0" };
            format!("{}{point}", Fixed::from_millionths(limit))
        });
        format!("{least}..{greatest}{}", if ty.is_optional { "?" } else { "" })
    }
}

/// A constant, in words that do not depend on the order of a kind's values.
fn in_any_order<'a>(value: &Value, name: impl Fn(ValueId) -> &'a str) -> String {
    match value {
        Value::None | Value::Actor(_) => "none".to_owned(),
        Value::Number(number) => number.to_string(),
        Value::Flag(flag) => flag.to_string(),
        Value::One(value) => name(*value).to_owned(),
        Value::Set(values) => {
            let mut names: Vec<_> = values.iter().copied().map(name).collect();
            names.sort_unstable();
            format!("[{}]", names.join(", "))
        }
    }
}
