//! The public questions: the methods of `Effect`, and those of the subject kind.

use proc_macro2::TokenStream;
use quote::{format_ident, quote};

use super::emitter::Emitter;
use super::facts;
use crate::tokens;
use effects_core::model::{Answer, Method};

pub(super) fn items(emitter: &Emitter<'_>) -> TokenStream {
    let model = emitter.model;
    let facts_read = model.effect_ids().filter(|effect| !emitter.reads[effect.0].facts.is_empty()).map(|effect| {
        let listed = emitter.reads[effect.0].facts.difference(&model.unlisted_facts);
        let facts = tokens::set(listed.map(|fact| fact.0), model.facts.len() - model.unlisted_facts.len());
        let effect = emitter.effect(effect);
        quote!(#effect => #facts,)
    });
    let key_counts = emitter.required_facts.iter().filter_map(|&fact| {
        let keys = tokens::index(model[facts::key(emitter, fact)?.1].values.len());
        let variant = tokens::ident(&model[fact].name.ident);
        Some(quote!(Fact::#variant => #keys,))
    });
    let methods = model.methods.iter().map(|each| method(emitter, each));
    quote! {
        impl Effect {
            /// The amount of this effect for a target. It never allocates, panics or wraps.
            #[inline]
            #[must_use]
            pub fn amount(self, facts: &(impl Facts + ?Sized)) -> i32 {
                answers::one(self, facts, &mut ())
            }

            /// The amount of every effect for a target, much faster than asking for each.
            #[inline]
            #[must_use]
            pub fn amounts(facts: &(impl Facts + ?Sized)) -> rt::Amounts<Self> {
                answers::all(facts)
            }

            /// The amounts of some effects for many targets. It chooses each effect's code once for many of them.
            ///
            /// `amounts` gets a row for each target, in which the effects are in the order given.
            ///
            /// # Panics
            /// If `amounts.len()` is not `effects.len() * targets.len()`.
            pub fn batch(effects: &[Self], targets: &[impl Facts], amounts: &mut [i32]) {
                answers::batch().run(effects, targets, <[_]>::iter, amounts);
            }

            /// [`batch`](Self::batch) for the target that `target` makes of each item, such as a city's tiles.
            ///
            /// What the targets share can then be worked out once for many of them. `target` is called several
            /// times for an item, so it should only put references together.
            ///
            /// # Panics
            /// If `amounts.len()` is not `effects.len() * items.len()`.
            pub fn batch_with<'a, T, F: Facts>(
                effects: &[Self],
                items: &'a [T],
                target: impl Fn(&'a T) -> F,
                amounts: &mut [i32],
            ) {
                answers::batch().run(effects, items, |items| items.iter().map(&target), amounts);
            }

            /// The parts that add up to [`amount`](Self::amount), each with its source.
            pub fn explain(self, facts: &(impl Facts + ?Sized)) -> rt::Explanation<'static, Rules> {
                let mut record = Record::EMPTY;
                answers::one(self, facts, &mut record);
                let (formula, declared_at) = formula(self);
                rt::Explanation::recorded(formula, declared_at, self.rules(), record)
            }

            /// The facts that this effect reads, directly or not.
            #[must_use]
            pub const fn facts(self) -> rt::Set<Fact> {
                match self {
                    #(#facts_read)*
                    _ => rt::Set::new(),
                }
            }

            /// The facts that this effect reads and the target lacks: the first thing to check
            /// when a rule does not count.
            #[must_use]
            pub fn missing_facts(self, facts: &(impl Facts + ?Sized)) -> rt::Set<Fact> {
                rt::missing(self.facts(), &|fact, key| read(facts, fact, key, &mut []), |fact| match fact {
                    #(#key_counts)*
                    _ => 1,
                })
            }
        }

        rt::with_rayon! {
            impl Effect {
                /// [`batch`](Self::batch) on all cores.
                ///
                /// # Panics
                /// As for `batch`.
                pub fn par_batch(effects: &[Self], targets: &[impl Facts + Sync], amounts: &mut [i32]) {
                    rt::in_parallel(effects, targets, amounts, |targets, rows| Self::batch(effects, targets, rows));
                }
            }
        }

        #(#methods)*
    }
}

fn method(emitter: &Emitter<'_>, method: &Method) -> TokenStream {
    let (kind, doc, name) = (emitter.kind_type(method.kind), tokens::doc(method.doc), tokens::ident(method.name));
    let setter = format_ident!("with_{}", emitter.snake_names[method.fact.0]);
    let answer = match method.answer {
        Answer::Flag(_) => quote!(bool),
        Answer::Amounts(_) => quote!(rt::Amounts<Effect>),
    };
    quote! {
        impl #kind {
            #doc
            #[must_use]
            pub fn #name(self, facts: &(impl Facts + ?Sized)) -> #answer {
                answers::#name(&Target::of(facts).#setter(self))
            }
        }
    }
}
