//! `read`, through which loaded rules and `missing_facts` reach a fact by its position.

use proc_macro2::TokenStream;
use quote::quote;

use super::emitter::Emitter;
use crate::tokens;
use effects_core::model::{FactId, Shape};

pub(super) fn items(emitter: &Emitter<'_>) -> TokenStream {
    let arms = emitter.required_facts.iter().map(|&fact| arm(emitter, fact));
    quote! {
        /// Writes a fact's words, and says whether it is there.
        #[inline]
        fn read(facts: &(impl Facts + ?Sized), fact: usize, key: usize, words: &mut [i64]) -> bool {
            match fact {
                #(#arms)*
                _ => false,
            }
        }

        fn reader(facts: impl Facts) -> impl rt::Reader {
            rt::Lone(move |fact, key, words: &mut [i64]| read(&facts, fact, key, words))
        }
    }
}

fn arm(emitter: &Emitter<'_>, fact: FactId) -> TokenStream {
    let (index, method) = (tokens::index(fact.0), emitter.method(fact));
    let write = match emitter.model.shape(fact) {
        Shape::One(_) => quote!(rt::write_one(Facts::#method(facts), words)),
        Shape::Set(_) => quote!(rt::write_set(Facts::#method(facts), words)),
        Shape::Counts(_) | Shape::Numbers(_) => {
            quote!(rt::write_number(rt::value_at(key).and_then(|value| Facts::#method(facts, value)), words))
        }
        Shape::Number | Shape::Flag => quote!(rt::write_number(Facts::#method(facts), words)),
    };
    quote!(#index => #write,)
}
