//! Rust values as the words that a plan takes and gives.

use effects_core::model::{Domain, Sort, Type};
use proc_macro2::TokenStream;
use quote::quote;

use super::scope::Scope;
use crate::tokens;

impl Scope<'_> {
    /// An `i64` for each word of `value`, which is cheap to repeat.
    pub(super) fn to_words(self, value: &TokenStream, ty: Type) -> Vec<TokenStream> {
        let optional = if ty.is_optional { value.clone() } else { quote!(Some(#value)) };
        let mut words = Vec::from_iter(ty.is_optional.then(|| quote!(i64::from(#value.is_some()))));
        match ty.sort {
            Sort::One(_) => return vec![quote!(i64::from(rt::position(#optional)))],
            Sort::Number(_) | Sort::Flag => words.push(quote!(rt::Number::new(#optional).value)),
            Sort::Set(_) => {
                let indices = (0..self.word_count(Type::of(ty.sort))).map(tokens::index);
                words.extend(indices.map(|index| quote!(rt::Bits::new(#optional).word(#index))));
            }
            Sort::Actor => {}
            Sort::Nothing | Sort::Error => words.fill(quote!(0)),
        }
        words
    }

    /// The value whose words are in the variable `words` from `start` on. This moves `start` past them.
    pub(super) fn of_words(self, start: &mut usize, ty: Type) -> TokenStream {
        let first = std::mem::replace(start, *start + self.word_count(ty));
        let [known, value] = [first, first + usize::from(ty.is_optional)].map(tokens::index);
        let certain = match ty.sort {
            Sort::One(_) if ty.is_optional => return quote!(rt::one(rt::word(&words, #known))),
            Sort::One(_) => quote!(rt::certain(rt::word(&words, #value))),
            Sort::Number(Domain { is_whole: true, .. }) => quote!(rt::narrow_to_i32(rt::word(&words, #value))),
            Sort::Number(_) => quote!(rt::Fixed::from_millionths(rt::word(&words, #value))),
            Sort::Flag => quote!(rt::word(&words, #value) != 0),
            Sort::Set(_) => quote!(rt::set_of(&words, #value)),
            Sort::Actor | Sort::Nothing | Sort::Error => return quote!(0),
        };
        if ty.is_optional { quote!((rt::word(&words, #known) != 0).then_some(#certain)) } else { certain }
    }
}
