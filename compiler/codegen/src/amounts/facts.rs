//! The `Facts` trait, through which a game describes a target.

use proc_macro2::{Ident, TokenStream};
use quote::quote;

use super::emitter::Emitter;
use crate::tokens;
use effects_core::model::{FactId, KindId, Shape};

pub(super) fn items(emitter: &Emitter<'_>) -> TokenStream {
    let model = emitter.model;
    let methods = model.fact_ids().map(|fact| {
        let doc = tokens::plain_doc(&model[fact].name.help, || {
            format!("The fact {}: {}.", model[fact].name.rule_name, model.type_of(fact))
        });
        let signature = signature(emitter, fact);
        if emitter.is_required(fact) { quote!(#doc #signature;) } else { quote!(#doc #[inline] #signature { None }) }
    });
    let forwarded = model.fact_ids().map(|fact| {
        let (signature, method) = (signature(emitter, fact), emitter.method(fact));
        let key = key(emitter, fact).map(|(key, _)| quote!(, #key));
        quote!(#[inline] #signature { F::#method(self #key) })
    });
    let which_are_required = if model.requires_all_facts {
        "Every fact of the ruleset is a required method."
    } else {
        "The facts that the rules read are required methods, and the others are absent by default."
    };
    let which_are_required = tokens::doc(which_are_required);
    let dependents = emitter.required_facts.iter().filter(|fact| !model.unlisted_facts.contains(fact)).map(|&fact| {
        let effects = tokens::set(emitter.readers[fact.0].iter().copied(), model.effects.len());
        let variant = tokens::ident(&model[fact].name.ident);
        quote!(Self::#variant => #effects,)
    });
    quote! {
        /// What a game can say about a target. `None` means that a fact is absent, as a tile is
        /// from a query about a player. A rule that needs an absent fact does not count.
        ///
        #which_are_required
        pub trait Facts {
            #(#methods)*
        }

        #[automatically_derived]
        impl<F: Facts + ?Sized> Facts for &F {
            #(#forwarded)*
        }

        impl Fact {
            /// The effects that read this fact, directly or not. No others change when it does.
            #[must_use]
            pub const fn effects(self) -> rt::Set<Effect> {
                match self {
                    #(#dependents)*
                    _ => rt::Set::new(),
                }
            }
        }
    }
}

impl Emitter<'_> {
    pub(super) fn is_required(&self, fact: FactId) -> bool {
        self.required_facts.binary_search(&fact).is_ok() && !self.model.optional_facts.contains(&fact)
    }
}

/// `fn name(&self) -> Option<..>`.
pub(super) fn signature(emitter: &Emitter<'_>, fact: FactId) -> TokenStream {
    let (method, answer) = (emitter.method(fact), answer_type(emitter, fact));
    let parameter = key(emitter, fact).map(|(key, kind)| {
        let kind = emitter.kind_type(kind);
        quote!(, #key: #kind)
    });
    quote!(fn #method(&self #parameter) -> Option<#answer>)
}

/// What the fact's method returns inside its `Option`.
pub(super) fn answer_type(emitter: &Emitter<'_>, fact: FactId) -> TokenStream {
    match emitter.model.shape(fact) {
        Shape::One(kind) => emitter.kind_type(kind),
        Shape::Set(kind) => {
            let kind = emitter.kind_type(kind);
            quote!(rt::Set<#kind>)
        }
        Shape::Counts(_) => quote!(u32),
        Shape::Numbers(_) | Shape::Number => quote!(i32),
        Shape::Flag => quote!(bool),
    }
}

/// The parameter of a fact that has a number for each value.
pub(super) fn key(emitter: &Emitter<'_>, fact: FactId) -> Option<(Ident, KindId)> {
    match emitter.model.shape(fact) {
        Shape::Counts(kind) | Shape::Numbers(kind) => {
            Some((tokens::method(&emitter.model[kind].name.snake_case()), kind))
        }
        _ => None,
    }
}
