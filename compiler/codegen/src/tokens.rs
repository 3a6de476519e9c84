//! The smallest pieces of the output. A ruleset's text enters it only through here, or as a string literal.

use proc_macro2::{Ident, Literal, Span, TokenStream};
use quote::quote;

use effects_core::text::markdown;

pub(super) fn ident(name: &str) -> Ident {
    Ident::new(name, Span::call_site())
}

/// An identifier for a snake-case name that may be a keyword.
pub(super) fn method(name: &str) -> Ident {
    if matches!(name, "self" | "super" | "crate") {
        ident(&format!("{name}_"))
    } else if name == "gen" || syn::parse2::<Ident>(proc_macro2::TokenTree::from(ident(name)).into()).is_err() {
        Ident::new_raw(name, Span::call_site())
    } else {
        ident(name)
    }
}

pub(super) fn index(index: usize) -> Literal {
    Literal::usize_unsuffixed(index)
}

/// An integer of whatever type its place calls for.
pub(super) fn number(number: impl Into<i128>) -> Literal {
    Literal::i128_unsuffixed(number.into())
}

/// Bits in words, enough for `length` of them.
pub(super) fn words(bits: impl IntoIterator<Item = usize>, length: usize) -> Vec<u64> {
    let mut words = vec![0; length.div_ceil(64)];
    for bit in bits {
        words[bit / 64] |= 1 << (bit % 64);
    }
    words
}

/// A `Set` of a kind that has `length` values.
pub(super) fn set(members: impl IntoIterator<Item = usize>, length: usize) -> TokenStream {
    let words = words(members, length).into_iter().map(number);
    quote!(rt::set([#(#words),*]))
}

/// Rustdoc that shows plain text as it is, or `fallback` if there is none.
pub(super) fn plain_doc(text: &str, fallback: impl FnOnce() -> String) -> TokenStream {
    let mut paragraphs: Vec<_> = text.split("\n\n").map(markdown).filter(|paragraph| !paragraph.is_empty()).collect();
    if paragraphs.is_empty() {
        paragraphs.push(markdown(&fallback()));
    }
    let lines = paragraphs.iter().flat_map(|paragraph| [String::new(), format!(" {paragraph}")]).skip(1);
    quote!(#(#[doc = #lines])*)
}

/// Rustdoc from our own Markdown.
pub(super) fn doc(text: &str) -> TokenStream {
    let line = format!(" {text}");
    quote!(#[doc = #line])
}
