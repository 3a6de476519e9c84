//! Constants and types.

use effects_runtime::support::Ratio;

use super::writer::Writer;
use crate::model::{Domain, Model, Sort, Symbol, Type, Value, Wording};

impl Wording {
    /// `1.5`, `Undead`, `[Fire, Ice]`.
    #[must_use]
    pub fn of_value(model: &Model, value: &Value, ty: Type) -> Self {
        Writer::wording(model, |writer| _ = writer.value(value, ty))
    }

    /// `1..60`, `set Race`, `Weapon?`.
    #[must_use]
    pub fn of_type(model: &Model, ty: Type) -> Self {
        Writer::wording(model, |writer| _ = writer.ty(ty))
    }
}

impl Writer<'_> {
    pub(super) fn value(&mut self, value: &Value, ty: Type) -> &mut Self {
        match (value, ty.kind()) {
            (Value::Number(number), _) => self.put(number.to_string()),
            (Value::Flag(flag), _) => self.put(if *flag { "true" } else { "false" }),
            (Value::One(value), Some(kind)) => self.put(Symbol::Value(kind, *value)),
            (Value::Set(values), Some(kind)) => self
                .put("[")
                .joined(", ", values.iter(), |writer, &value| writer.put(Symbol::Value(kind, value)))
                .put("]"),
            (Value::Actor(0), _) => self.put("self"),
            (Value::Actor(_), _) => self.put("another"),
            (Value::None, _) | (Value::One(_) | Value::Set(_), None) => self.put("none"),
        }
    }

    pub(super) fn ty(&mut self, ty: Type) -> &mut Self {
        match ty.sort {
            Sort::Number(domain) => self.put(
                written_range(domain).unwrap_or_else(|| if domain.is_whole { "number" } else { "decimal" }.to_owned()),
            ),
            Sort::Flag => self.put("flag"),
            Sort::One(kind) => self.put(Symbol::Kind(kind)),
            Sort::Set(kind) => self.put("set ").put(Symbol::Kind(kind)),
            Sort::Actor => self.put("Actor"),
            Sort::Nothing | Sort::Error => return self.put("none"),
        };
        if ty.is_optional { self.put("?") } else { self }
    }
}

/// `1..60` or `0.0..`, unless it is open at both ends.
#[must_use]
pub fn written_range(domain: Domain) -> Option<String> {
    let (open, limits) = Domain::I32.limits.zip(domain.limits).filter(|(open, limits)| open != limits)?;
    let end = |millionths: i64, open: i64| match Ratio::from_millionths(millionths.into()) {
        _ if millionths == open => String::new(),
        end if end.is_whole() && !domain.is_whole => format!("{end}.0"),
        end => end.to_string(),
    };
    Some(format!("{}..{}", end(limits.0, open.0), end(limits.1, open.1)))
}
