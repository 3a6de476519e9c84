//! Types as Rust sees them, in words. A loaded file must agree with the build on these.

use super::expr::Item;
use super::ids::{KindId, ValueId};
use super::ruleset::Model;
use super::types::{Sort, Type};
use super::value::Value;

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
        let parameters: Vec<_> =
            parameters.iter().map(|&id| format!("{}: {}", self[id].name, self.rust_type(self[id].ty))).collect();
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
