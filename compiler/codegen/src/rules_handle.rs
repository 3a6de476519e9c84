//! `Rules`, the handle that stands for either the compiled rules or loaded ones.

use proc_macro2::TokenStream;
use quote::{format_ident, quote};

use crate::emitter::Emitter;
use crate::tokens;

pub(crate) fn items(emitter: &Emitter<'_>) -> TokenStream {
    let schema = schema(emitter);
    quote! {
        /// The rules in use: the compiled ones, or an edited file from `effects_compiler::load`.
        ///
        /// It is cheap to clone, and can be shared between threads.
        #[derive(Clone, Debug, Default)]
        pub struct Rules(rt::Loaded);

        impl Rules {
            /// The rules as they were compiled.
            pub const BUILT_IN: Self = Self(rt::Loaded::NOTHING);

            /// As [`Effect::amount`], under these rules.
            #[inline]
            #[must_use]
            pub fn amount(&self, effect: Effect, facts: &(impl Facts + ?Sized)) -> i32 {
                self.0.amount(effect, &reader(facts)).unwrap_or_else(|| effect.amount(facts))
            }

            /// As [`Effect::amounts`], under these rules.
            #[inline]
            #[must_use]
            pub fn amounts(&self, facts: &(impl Facts + ?Sized)) -> rt::Amounts<Effect> {
                self.0.amounts(&reader(facts)).unwrap_or_else(|| Effect::amounts(facts))
            }

            /// As [`Effect::batch`], under these rules.
            ///
            /// # Panics
            /// If `amounts.len()` is not `effects.len() * targets.len()`.
            #[track_caller]
            pub fn batch(&self, effects: &[Effect], targets: &[impl Facts], amounts: &mut [i32]) {
                if self.0.batch(effects, targets, reader, amounts).is_none() {
                    Effect::batch(effects, targets, amounts);
                }
            }

            /// As [`Effect::explain`], under these rules.
            pub fn explain(&self, effect: Effect, facts: &(impl Facts + ?Sized)) -> rt::Explanation<'_, Self> {
                self.0.explain(effect, &reader(facts)).unwrap_or_else(|| effect.explain(facts))
            }
        }

        #[automatically_derived]
        impl rt::Ruleset for Rules {
            type Effect = Effect;
            type Target = Target;
            type Recording = Record;

            const BUILT_IN: Self = Self(rt::Loaded::NOTHING);
            const SCHEMA: rt::Schema = #schema;

            #[inline]
            fn amount(&self, effect: Effect, target: &Target) -> i32 {
                Self::amount(self, effect, target)
            }

            #[inline]
            fn amounts(&self, target: &Target) -> rt::Amounts<Effect> {
                Self::amounts(self, target)
            }

            #[inline]
            fn explain(&self, effect: Effect, target: &Target) -> rt::Explanation<'_, Self> {
                Self::explain(self, effect, target)
            }

            fn from_loaded(loaded: rt::Loaded) -> Self {
                Self(loaded)
            }
        }
    }
}

fn schema(emitter: &Emitter<'_>) -> TokenStream {
    let model = emitter.model;
    let dialect = if model.pins_dialect {
        let name = model.dialect;
        quote!(Some(#name))
    } else {
        quote!(None)
    };
    let kinds = model.kind_ids().map(|kind| {
        let (name, values) = (&model[kind].name.rule_name, format_ident!("NAMES_{}", kind.0));
        quote!((#name, #values))
    });
    // A game that leaves a fact to its default has not supplied it, so loaded rules may not read it.
    let facts = emitter.required_facts.iter().map(|&fact| {
        let (index, name, shape) = (tokens::index(fact.0), &model[fact].name.rule_name, model.type_of(fact));
        quote!((#index, #name, #shape))
    });
    let files = &model.shaping_files;
    quote!(rt::Schema { dialect: #dialect, shaping_files: &[#(#files),*], kinds: &[#(#kinds),*], effects: NAMES_EFFECT, facts: &[#(#facts),*] })
}
