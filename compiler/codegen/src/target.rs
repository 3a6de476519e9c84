//! `Target`, the snapshot that implements `Facts`.

use proc_macro2::TokenStream;
use quote::{format_ident, quote};

use crate::emitter::Emitter;
use crate::{facts, tokens};
use effects_core::model::{FactId, Shape};

/// What one fact adds to each part of `Target`.
struct Field {
    declaration: TokenStream,
    absent: TokenStream,
    copied: TokenStream,
    getter: TokenStream,
    setter: TokenStream,
}

pub(crate) fn items(emitter: &Emitter<'_>) -> TokenStream {
    let fields: Vec<_> = emitter.model.fact_ids().map(|fact| field(emitter, fact)).collect();
    let part = |part: fn(&Field) -> &TokenStream| fields.iter().map(part);
    let (declarations, absent, copied) = (part(|f| &f.declaration), part(|f| &f.absent), part(|f| &f.copied));
    let (getters, setters) = (part(|f| &f.getter), part(|f| &f.setter));
    quote! {
        /// A snapshot of facts. Its default has every fact absent.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub struct Target {
            #(#declarations,)*
        }

        #[automatically_derived]
        impl Default for Target {
            #[inline]
            fn default() -> Self {
                Self { #(#absent,)* }
            }
        }

        impl Target {
            /// Copies every fact.
            #[inline]
            #[must_use]
            pub fn of(facts: &(impl Facts + ?Sized)) -> Self {
                Self { #(#copied,)* }
            }

            #(#setters)*
        }

        #[automatically_derived]
        impl Facts for Target {
            #(#[inline] #getters)*
        }
    }
}

fn field(emitter: &Emitter<'_>, fact: FactId) -> Field {
    let (name, answer, signature) =
        (emitter.method(fact), facts::answer_type(emitter, fact), facts::signature(emitter, fact));
    let setter = setter(emitter, fact);
    let Some((key, kind)) = facts::key(emitter, fact) else {
        return Field {
            declaration: quote!(#name: Option<#answer>),
            absent: quote!(#name: None),
            copied: quote!(#name: Facts::#name(facts)),
            getter: quote!(#signature { self.#name }),
            setter,
        };
    };
    let (length, values) = (tokens::index(emitter.model[kind].values.len()), format_ident!("VALUES_{}", kind.0));
    Field {
        declaration: quote!(#name: [Option<#answer>; #length]),
        absent: quote!(#name: [None; #length]),
        copied: quote!(#name: ::core::array::from_fn(|index| Facts::#name(facts, #values[index]))),
        getter: quote!(#signature { self.#name.as_slice()[#key as usize] }),
        setter,
    }
}

fn setter(emitter: &Emitter<'_>, fact: FactId) -> TokenStream {
    let (name, answer) = (emitter.method(fact), facts::answer_type(emitter, fact));
    let snake_case = &emitter.snake_names[fact.0];
    let setter = format_ident!("with_{}", snake_case.trim_start_matches('_'));
    let (detail, parameters, body) = match emitter.model.shape(fact) {
        Shape::Set(kind) => {
            let kind = emitter.kind_type(kind);
            (
                "",
                quote!(values: impl IntoIterator<Item = #kind>),
                quote!(self.#name = Some(values.into_iter().collect());),
            )
        }
        Shape::Counts(kind) => {
            let kind = emitter.kind_type(kind);
            (
                " for one value; any that were absent become 0",
                quote!(value: #kind, count: u32),
                quote!(rt::set_count(&mut self.#name, value as usize, count);),
            )
        }
        Shape::Numbers(kind) => {
            let kind = emitter.kind_type(kind);
            (
                " for one value",
                quote!(value: #kind, number: i32),
                quote!(self.#name.as_mut_slice()[value as usize] = Some(number);),
            )
        }
        Shape::One(_) | Shape::Number | Shape::Flag => ("", quote!(value: #answer), quote!(self.#name = Some(value);)),
    };
    let doc = tokens::doc(&format!("Sets the fact `{snake_case}`{detail}."));
    quote! {
        #doc
        #[inline]
        #[must_use]
        pub fn #setter(mut self, #parameters) -> Self {
            #body
            self
        }
    }
}
