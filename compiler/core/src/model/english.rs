//! Turns wording into English, for showing it.

use std::borrow::Cow;

use effects_runtime::support::values::Value;

use super::effect::Requirement;
use super::expr::{Expr, ExprKind, Item};
use super::outline::Symbol;
use super::ruleset::Model;
use super::wording::{Piece, Reference, Spelling, Wording};
use crate::source::Span;

impl Wording {
    #[must_use]
    pub fn english(&self, model: &Model) -> String {
        self.pieces.iter().map(|piece| piece.english(model)).collect()
    }

    /// For an expression without a written form: `lead`, and then all that it names.
    /// `span` is for the names that have none of their own.
    fn listing(lead: &'static str, expr: &Expr, span: Span) -> Self {
        let mut wording = Self::from([lead.into()]);
        let mut mention = |of, part: &Expr| {
            wording.push(if wording.pieces.len() == 1 { " on " } else { ", " });
            wording.push(Piece::label(of, part.span().unwrap_or(span)));
        };
        expr.walk(&mut |part| match (part.kind(), part.ty().kind()) {
            (ExprKind::Read { item: Item::Fact(fact), .. }, _) => mention(Reference::Fact(*fact), part),
            (ExprKind::Read { item: Item::Effect(effect), .. }, _) => mention(Reference::Effect(*effect), part),
            (ExprKind::Read { item: Item::Formula(formula), .. }, _) => mention(Reference::Formula(*formula), part),
            (ExprKind::Constant(Value::One(value)), Some(kind)) => mention(Reference::Value(kind, *value), part),
            (ExprKind::Constant(Value::Set(values)), Some(kind)) => {
                values.iter().for_each(|&value| mention(Reference::Value(kind, value), part));
            }
            _ => {}
        });
        wording
    }
}

impl Piece {
    #[must_use]
    pub fn english<'a>(&'a self, model: &'a Model) -> Cow<'a, str> {
        match self {
            Self::Text(text) => Cow::Borrowed(text),
            Self::Number(number) => Cow::Owned(number.to_string()),
            Self::Mention(mention) => Cow::Borrowed(mention.of.spelt(mention.spelling, model)),
            Self::Symbol(symbol) => Cow::Borrowed(symbol.spelt(model)),
        }
    }
}

impl Symbol {
    #[must_use]
    pub fn spelt(self, model: &Model) -> &str {
        match self {
            Self::Kind(kind) => &model[kind].name.rule_name,
            Self::Value(kind, value) => model[kind][value].in_rules(),
            Self::Attribute(kind, attribute) => &model[kind].attributes[attribute.0].name.rule_name,
            Self::Item(item) => &model.name_of(item).rule_name,
            Self::Variable(variable) => &model[variable].name,
            Self::Group(group) => &model[group].name.rule_name,
            Self::Clock(clock) => &model[clock].rule_name,
            Self::Rule(position) => &model.named_rules[position].name.rule_name,
        }
    }
}

impl Reference {
    #[must_use]
    pub fn spelt<'a>(&'a self, spelling: Spelling, model: &'a Model) -> &'a str {
        let name = match *self {
            Self::Value(kind, value) => &model[kind][value],
            Self::Fact(fact) => &model[fact].name,
            Self::Effect(effect) => &model[effect].name,
            Self::Formula(formula) => &model[formula].name,
            Self::Category(ref category) => {
                return if spelling == Spelling::Label { &category.label } else { &category.name };
            }
        };
        if spelling == Spelling::Label { &name.label } else { &name.rule_name }
    }
}

impl Requirement {
    /// A clause that is true when it holds. Without a written form, that is "a condition on Level holds".
    #[must_use]
    pub fn wording(&self) -> Cow<'_, Wording> {
        let listing = || {
            let mut wording = Wording::listing("a condition", &self.condition, self.span);
            wording.push(" holds");
            Cow::Owned(wording)
        };
        self.written.as_ref().map_or_else(listing, Cow::Borrowed)
    }

    /// The clause with its proviso.
    #[must_use]
    pub fn full_wording(&self) -> Cow<'_, Wording> {
        let mut wording = self.wording();
        if let Some(proviso) = &self.proviso {
            wording.to_mut().pieces.extend_from_slice(&proviso.pieces);
        }
        wording
    }

    #[must_use]
    pub fn english(&self, model: &Model) -> String {
        self.full_wording().english(model)
    }
}
