//! Ties the runtime's `State` to the generated enums and to `Facts`.

use proc_macro2::TokenStream;
use quote::quote;

use super::{Emitter, facts, tokens};
use effects_core::model::ValueId;

pub(super) fn alias(runtime: &TokenStream) -> TokenStream {
    quote! {
        #runtime::support::with_alloc! {
            /// Players, cities, buildings and techs, for a game that has no data model of its own.
            #[allow(dead_code)]
            pub type State = #runtime::State<Rules>;
        }
    }
}

pub(super) fn items(emitter: &Emitter<'_>) -> TokenStream {
    let Some(state) = &emitter.model.state else { return TokenStream::new() };
    let [building, tech, government] =
        [state.building, state.tech, state.government].map(|kind| emitter.kind_type(kind));
    let buildings = |values: &[ValueId]| {
        tokens::set(values.iter().map(|value| value.0), emitter.model[state.building].values.len())
    };
    let (great_wonders, lost_on_transfer) = (buildings(&state.great_wonders), buildings(&state.lost_on_transfer));
    let methods = emitter.model.fact_ids().filter_map(|fact| {
        let (method, signature) = (emitter.method(fact), facts::signature(emitter, fact));
        let answer = if state.served.contains(&fact) {
            quote!(Self::#method(self))
        } else {
            emitter.is_required(fact).then(|| quote!(None))?
        };
        Some(quote!(#[inline] #signature { #answer }))
    });
    quote! {
        rt::with_alloc! {
            #[automatically_derived]
            impl rt::Civilisation for Rules {
                type Building = #building;
                type Tech = #tech;
                type Government = #government;

                const GREAT_WONDERS: rt::Set<#building> = #great_wonders;
                const LOST_ON_TRANSFER: rt::Set<#building> = #lost_on_transfer;
            }

            #[automatically_derived]
            impl Facts for rt::View<'_, Rules> {
                #(#methods)*
            }
        }
    }
}
