//! The `Facts` trait, through which a game describes an actor.

use effects_core::model::{FactId, VariableId};
use proc_macro2::TokenStream;
use quote::quote;

use super::scope::Scope;
use crate::tokens;

impl Scope<'_> {
    pub(super) fn facts(self) -> TokenStream {
        let model = self.model;
        let methods = model.fact_ids().map(|id| {
            let (fact, signature) = (&model[id], self.signature(id));
            let doc = tokens::plain_doc(&fact.name.help, || fact.name.label.clone());
            let world =
                fact.is_world.then(|| tokens::paragraph("It is read only from the actor that a question is about."));
            let limits = tokens::limits(fact.ty, "A number outside those is clamped.");
            let body = fact.default.as_ref().map(|default| self.constant(default, fact.ty));
            let body = body.map_or(quote!(;), |default| quote!({ #default }));
            let inline = fact.default.as_ref().map(|_| quote!(#[inline]));
            quote!(#doc #limits #world #inline #signature #body)
        });
        let forwarded = model.fact_ids().map(|fact| {
            let (signature, call) = (self.signature(fact), self.forwarded(fact, &quote!(*self)));
            quote!(#[inline] #signature { #call })
        });
        let modifiers = (!model.modifiers.is_empty())
            .then(|| quote!(fn modifiers(&self) -> &rt::Modifiers<Rules>))
            .into_iter()
            .collect::<Vec<_>>();
        quote! {
            /// What a game says about an actor. A fact that has a default in the rules need not be given.
            pub trait Facts {
                #(#methods)*
                #(
                    /// The modifiers that are on the actor.
                    #modifiers;
                )*
            }

            #[automatically_derived]
            impl<F: Facts + ?Sized> Facts for &F {
                #(#forwarded)*
                #(#[inline] #modifiers { Facts::modifiers(*self) })*
            }
        }
    }

    /// `fn name(&self, ..) -> ..`.
    pub(super) fn signature(self, fact: FactId) -> TokenStream {
        let (method, answer, parameters) = (self.method(fact), self.ty(self.model[fact].ty), self.keys(fact));
        quote!(fn #method(&self #(, #parameters)*) -> #answer)
    }

    /// The declarations of a fact's parameters.
    pub(super) fn keys(self, fact: FactId) -> impl Iterator<Item = TokenStream> {
        self.model[fact].parameters.iter().map(move |&key| {
            let (name, ty) = (self.variable(key), self.ty(self.model[key].ty));
            quote!(#name: #ty)
        })
    }

    /// A call of a fact's method, with variables that have its parameters' names.
    pub(super) fn forwarded(self, fact: FactId, facts: &TokenStream) -> TokenStream {
        let (method, keys) = (self.method(fact), self.model[fact].parameters.iter().map(|&key| self.variable(key)));
        quote!(Facts::#method(#facts #(, #keys)*))
    }

    /// The same, for the arguments whose positions are the digits of the `i64` variable `key`.
    pub(super) fn read_by_key(self, fact: FactId) -> TokenStream {
        let (method, keys) = (self.method(fact), self.strides(fact).into_iter().map(tokens::index));
        quote!(Facts::#method(facts #(, rt::digit(key, #keys))*))
    }

    /// For each of a fact's parameters, how many ways there are to choose the later ones.
    pub(super) fn strides(self, fact: FactId) -> Vec<usize> {
        let counts = self.key_counts(fact);
        (0..counts.len()).map(|key| counts[key + 1..].iter().product()).collect()
    }

    pub(super) fn key_counts(self, fact: FactId) -> Vec<usize> {
        let count = |&key: &VariableId| self.model[key].ty.kind().map_or(1, |kind| self.model[kind].values.len());
        self.model[fact].parameters.iter().map(count).collect()
    }
}
