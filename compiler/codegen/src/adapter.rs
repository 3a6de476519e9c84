//! Ties a ready-made game model of the runtime to the generated enums and to `Facts`.

use effects_core::model::Adapter;
use proc_macro2::TokenStream;
use quote::quote;

use crate::emitter::Emitter;
use crate::{facts, tokens};

pub(crate) fn alias(adapter: &Adapter, runtime: &TokenStream) -> TokenStream {
    let (doc, name) = (tokens::doc(adapter.doc), tokens::ident(adapter.name));
    quote! {
        #runtime::support::with_alloc! {
            #doc
            #[allow(dead_code)]
            pub type #name = #runtime::#name<Rules>;
        }
    }
}

pub(crate) fn items(emitter: &Emitter<'_>) -> TokenStream {
    let Some(adapter) = &emitter.model.adapter else { return TokenStream::new() };
    let types = adapter.types.iter().map(|&(name, kind)| {
        let (name, kind) = (tokens::ident(name), emitter.kind_type(kind));
        quote!(type #name = #kind;)
    });
    let sets = adapter.sets.iter().map(|(name, kind, values)| {
        let set = tokens::set(values.iter().map(|value| value.0), emitter.model[*kind].values.len());
        let (name, kind) = (tokens::ident(name), emitter.kind_type(*kind));
        quote!(const #name: rt::Set<#kind> = #set;)
    });
    let methods = emitter.model.fact_ids().filter_map(|fact| {
        let (method, signature) = (emitter.method(fact), facts::signature(emitter, fact));
        let answer = if adapter.served.contains(&fact) {
            quote!(Self::#method(self))
        } else {
            emitter.is_required(fact).then(|| quote!(None))?
        };
        Some(quote!(#[inline] #signature { #answer }))
    });
    let (binding, view) = (tokens::ident(adapter.binding), tokens::ident(adapter.view));
    quote! {
        rt::with_alloc! {
            #[automatically_derived]
            impl rt::#binding for Rules {
                #(#types)*
                #(#sets)*
            }

            #[automatically_derived]
            impl Facts for rt::#view<'_, Rules> {
                #(#methods)*
            }
        }
    }
}
