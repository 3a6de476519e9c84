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
        let (first, end) = (*start, *start + self.word_count(ty));
        *start = end;
        let [known, value, end] = [first, first + usize::from(ty.is_optional), end].map(tokens::index);
        let certain = match ty.sort {
            Sort::One(_) if ty.is_optional => return quote!(rt::one(words[#known])),
            Sort::One(_) => quote!(rt::certain(words[#value])),
            Sort::Number(Domain { is_whole: true, .. }) => quote!(rt::narrow_to_i32(words[#value])),
            Sort::Number(_) => quote!(rt::Fixed::from_millionths(words[#value])),
            Sort::Flag => quote!(words[#value] != 0),
            Sort::Set(_) => quote!(rt::set_of(&words[#value..#end])),
            Sort::Actor | Sort::Nothing | Sort::Error => return quote!(0),
        };
        if ty.is_optional { quote!((words[#known] != 0).then_some(#certain)) } else { certain }
    }
}
