//! The Rust types and constants of a model.

use effects_core::model::{Domain, EffectId, FactId, KindId, Model, Sort, Type, Value, VariableId};
use effects_core::plan::word_count;
use proc_macro2::{Ident, TokenStream};
use quote::{ToTokens, quote};

use crate::tokens;

/// A model, as its items see it.
#[derive(Clone, Copy)]
pub(super) struct Scope<'a> {
    pub(super) model: &'a Model,
}

impl Scope<'_> {
    pub(super) fn kind(self, kind: KindId) -> TokenStream {
        let name = tokens::ident(&self.model[kind].name.ident);
        quote!(kinds::#name)
    }

    /// An actor is a `&'a F`.
    pub(super) fn ty(self, ty: Type) -> TokenStream {
        let certain = match ty.sort {
            Sort::Number(Domain { is_whole: true, .. }) => quote!(i32),
            Sort::Number(_) => quote!(rt::Fixed),
            Sort::Flag => quote!(bool),
            Sort::One(kind) => self.kind(kind),
            Sort::Set(kind) => {
                let kind = self.kind(kind);
                quote!(rt::Set<#kind>)
            }
            Sort::Actor => quote!(&'a F),
            // What is in error has some type, so that the rest can be emitted.
            Sort::Nothing | Sort::Error => return quote!(i32),
        };
        if ty.is_optional { quote!(::core::option::Option<#certain>) } else { certain }
    }

    /// An expression that a `const` can hold.
    pub(super) fn constant(self, value: &Value, ty: Type) -> TokenStream {
        let certain = match (value, ty.sort) {
            (Value::Number(number), Sort::Number(Domain { is_whole: true, .. })) => {
                tokens::number(number.numerator()).into_token_stream()
            }
            (Value::Number(number), Sort::Number(_)) => {
                let millionths = tokens::number(number.millionths());
                quote!(rt::Fixed::from_millionths(#millionths))
            }
            (Value::Flag(flag), Sort::Flag) => quote!(#flag),
            (Value::One(value), Sort::One(kind)) => {
                let (value, kind) = (tokens::ident(&self.model[kind][*value].ident), self.kind(kind));
                quote!(#kind::#value)
            }
            (Value::Set(values), Sort::Set(kind)) => {
                tokens::set(values.iter().map(|value| value.0), self.model[kind].values.len())
            }
            (_, Sort::Nothing | Sort::Error) => return quote!(0),
            _ => return quote!(None),
        };
        if ty.is_optional { quote!(Some(#certain)) } else { certain }
    }

    pub(super) fn variable(self, variable: VariableId) -> Ident {
        tokens::method(&tokens::snake_case(&self.model[variable].name))
    }

    pub(super) fn method(self, fact: FactId) -> Ident {
        tokens::method(&self.model[fact].name.snake_case())
    }

    pub(super) fn word_count(self, ty: Type) -> usize {
        word_count(self.model, ty)
    }

    pub(super) fn public_effects(self) -> impl Iterator<Item = EffectId> {
        self.model.effect_ids().filter(|&effect| !self.model[effect].is_private)
    }

    pub(super) fn kinds_with_rows(self) -> impl Iterator<Item = KindId> {
        self.model.kind_ids().filter(|&kind| !self.model[kind].attributes.is_empty())
    }
}
