//! `Target`, a ready-made `Facts`.

use effects_core::interpreter::plainest;
use effects_core::model::{FactId, Sort};
use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote};

use super::scope::Scope;
use crate::tokens;

/// What one fact adds to each part of `Target`.
struct Field {
    declaration: TokenStream,
    start: TokenStream,
    copied: TokenStream,
    getter: TokenStream,
    setters: TokenStream,
}

impl Scope<'_> {
    pub(super) fn target(self) -> TokenStream {
        let mut fields: Vec<_> = self.model.fact_ids().map(|fact| self.field(fact)).collect();
        fields.extend((!self.model.modifiers.is_empty()).then(modifiers));
        let part = |part: fn(&Field) -> &TokenStream| fields.iter().map(part);
        let (declarations, starts, copied) = (part(|f| &f.declaration), part(|f| &f.start), part(|f| &f.copied));
        let (getters, setters) = (part(|f| &f.getter), part(|f| &f.setters));
        quote! {
            /// An actor that is nothing but its facts.
            #[derive(Clone, Debug, PartialEq, Eq, Hash)]
            pub struct Target {
                #(#declarations,)*
            }

            #[automatically_derived]
            impl Default for Target {
                #[inline]
                fn default() -> Self {
                    Self::new()
                }
            }

            impl Target {
                /// Each fact has its default, or else is `None`, `false`, empty, the number nearest 0 or its kind's first value.
                #[inline]
                #[must_use]
                pub const fn new() -> Self {
                    Self { #(#starts,)* }
                }

                /// Copies every fact.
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

    fn field(self, id: FactId) -> Field {
        let (fact, name, signature) = (&self.model[id], self.method(id), self.signature(id));
        let start = self.constant(&fact.default.clone().unwrap_or_else(|| plainest(self.model, fact.ty)), fact.ty);
        let (mut ty, mut start, mut copied, mut place) =
            (self.ty(fact.ty), start, self.read_by_key(id), quote!(self.#name));
        if !fact.parameters.is_empty() {
            let length = tokens::index(self.key_counts(id).iter().product());
            let keys = fact.parameters.iter().zip(self.strides(id)).map(|(&key, stride)| {
                let (key, stride) = (self.variable(key), tokens::index(stride));
                quote!((#key as usize, #stride))
            });
            (ty, start) = (quote!([#ty; #length]), quote!([#start; #length]));
            (copied, place) = (quote!(rt::by_key(|key| #copied)), quote!(#place[rt::key([#(#keys),*])]));
        }
        Field {
            declaration: quote!(#name: #ty),
            start: quote!(#name: #start),
            copied: quote!(#name: #copied),
            getter: quote!(#signature { #place }),
            setters: self.setters(id, &place),
        }
    }

    /// `set_level` or `with_level`.
    pub(super) fn setter(self, fact: FactId, verb: &str) -> Ident {
        format_ident!("{verb}_{}", self.model[fact].name.snake_case().trim_start_matches('_'))
    }

    fn setters(self, id: FactId, place: &TokenStream) -> TokenStream {
        let (fact, keys) = (&self.model[id], self.keys(id).collect::<Vec<_>>());
        let stem = fact.name.snake_case();
        let [with, set] = ["with", "set"].map(|verb| self.setter(id, verb));
        // No parameter's name starts with an underscore.
        let (ty, value) = match (fact.ty.sort, fact.ty.is_optional) {
            (Sort::Set(kind), _) => {
                let kind = self.kind(kind);
                (quote!(impl IntoIterator<Item = #kind>), quote!(_to.into_iter().collect()))
            }
            (Sort::Number(domain), false) if domain.is_whole => (quote!(i32), quote!(_to)),
            (Sort::Number(_), _) | (_, true) => {
                let ty = self.ty(fact.ty);
                (quote!(impl Into<#ty>), quote!(_to.into()))
            }
            _ => (self.ty(fact.ty), quote!(_to)),
        };
        let (with_doc, set_doc) = (
            tokens::doc(&format!("The same actor, with another `{stem}`.")),
            tokens::doc(&format!("Changes the fact `{stem}`.")),
        );
        quote! {
            #with_doc
            #[inline]
            #[must_use]
            pub fn #with(mut self, #(#keys,)* _to: #ty) -> Self {
                #place = #value;
                self
            }

            #set_doc
            #[inline]
            pub fn #set(&mut self, #(#keys,)* _to: #ty) {
                #place = #value;
            }
        }
    }
}

fn modifiers() -> Field {
    Field {
        declaration: quote! {
            /// The modifiers that are on it.
            pub modifiers: rt::Modifiers<Rules>
        },
        start: quote!(modifiers: rt::Modifiers::new()),
        copied: quote!(modifiers: Facts::modifiers(facts).clone()),
        getter: quote!(
            fn modifiers(&self) -> &rt::Modifiers<Rules> {
                &self.modifiers
            }
        ),
        setters: TokenStream::new(),
    }
}
