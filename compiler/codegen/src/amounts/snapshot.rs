//! The facts of one target, read once for all effects. A game's facts may take several loads each.

use proc_macro2::TokenStream;
use quote::quote;

use super::emitter::Emitter;
use super::facts;
use effects_core::model::FactId;

/// `Snapshot`, which holds the facts that several effects read and passes on questions about the rest.
pub(super) fn items(emitter: &Emitter<'_>) -> TokenStream {
    let is_held = |fact: &FactId| facts::key(emitter, *fact).is_none() && emitter.readers[fact.0].len() > 1;
    let held: Vec<_> = emitter.required_facts.iter().copied().filter(is_held).collect();
    let types = held.iter().map(|&fact| facts::answer_type(emitter, fact));
    let held_methods = held.iter().map(|&fact| emitter.method(fact));
    let methods = emitter.required_facts.iter().map(|&fact| {
        let (signature, method) = (facts::signature(emitter, fact), emitter.method(fact));
        if let Ok(position) = held.binary_search(&fact) {
            let field = syn::Index::from(position + 1);
            return quote!(#[inline] #signature { self.#field });
        }
        let key = facts::key(emitter, fact).map(|(key, _)| quote!(, #key));
        quote!(#[inline] #signature { Facts::#method(self.0 #key) })
    });
    quote! {
        pub struct Snapshot<'a, F: ?Sized>(&'a F #(, Option<#types>)*);

        impl<'a, F: Facts + ?Sized> Snapshot<'a, F> {
            #[inline]
            fn of(facts: &'a F) -> Self {
                Self(facts #(, Facts::#held_methods(facts))*)
            }
        }

        impl<F: Facts + ?Sized> Facts for Snapshot<'_, F> {
            #(#methods)*
        }
    }
}
