//! The smallest pieces of the output. A ruleset's text enters it only through here, or as a string literal.

use proc_macro2::{Ident, Literal, Span, TokenStream};
use quote::quote;

use effects_core::model::{Domain, Name, Ratio, Sort, Type};
use effects_core::text::markdown;

pub(crate) fn ident(name: &str) -> Ident {
    Ident::new(name, Span::call_site())
}

/// An identifier for a snake-case name that may be a keyword.
pub(crate) fn method(name: &str) -> Ident {
    if matches!(name, "self" | "super" | "crate") {
        ident(&format!("{name}_"))
    } else if name == "gen" || syn::parse2::<Ident>(proc_macro2::TokenTree::from(ident(name)).into()).is_err() {
        Ident::new_raw(name, Span::call_site())
    } else {
        ident(name)
    }
}

pub(crate) fn index(index: usize) -> Literal {
    Literal::usize_unsuffixed(index)
}

/// An integer of whatever type its place calls for.
pub(crate) fn number(number: impl Into<i128>) -> Literal {
    Literal::i128_unsuffixed(number.into())
}

/// Bits in words, enough for `length` of them.
pub(crate) fn words(bits: impl IntoIterator<Item = usize>, length: usize) -> Vec<u64> {
    let mut words = vec![0; length.div_ceil(64)];
    for bit in bits {
        words[bit / 64] |= 1 << (bit % 64);
    }
    words
}

/// A `Set` of a kind that has `length` values.
pub(crate) fn set(members: impl IntoIterator<Item = usize>, length: usize) -> TokenStream {
    let words = words(members, length).into_iter().map(number);
    quote!(rt::set([#(#words),*]))
}

/// Rustdoc that shows plain text as it is, or `fallback` if there is none.
pub(crate) fn plain_doc(text: &str, fallback: impl FnOnce() -> String) -> TokenStream {
    let mut paragraphs: Vec<_> = text.split("\n\n").map(markdown).filter(|paragraph| !paragraph.is_empty()).collect();
    if paragraphs.is_empty() {
        paragraphs.push(markdown(&fallback()));
    }
    let lines = paragraphs.iter().flat_map(|paragraph| [String::new(), format!(" {paragraph}")]).skip(1);
    quote!(#(#[doc = #lines])*)
}

/// Rustdoc from our own Markdown.
pub(crate) fn doc(text: &str) -> TokenStream {
    let line = format!(" {text}");
    quote!(#[doc = #line])
}

/// The same, as a further paragraph.
pub(crate) fn paragraph(text: &str) -> TokenStream {
    let line = doc(text);
    quote!(#[doc = ""] #line)
}

/// A paragraph that gives a number's limits, if it has narrower ones than an `i32`, and then says `more`.
pub(crate) fn limits(ty: Type, more: &str) -> Option<TokenStream> {
    let Sort::Number(Domain { limits: limits @ Some((least, greatest)), .. }) = ty.sort else { return None };
    let [least, greatest] = [least, greatest].map(|limit| Ratio::from_millionths(limit.into()));
    let text = format!("The rules give it limits of {least} and {greatest}. {more}");
    (limits != Domain::I32.limits).then(|| paragraph(text.trim_end()))
}

/// The name of a parameter or an attribute, in the form that rustc likes. No two of one list have the same.
pub(crate) fn snake_case(name: &str) -> String {
    Name::new(name, None).snake_case()
}
