//! The public questions: the methods of `Effect`, and those of the subject kind.

use proc_macro2::TokenStream;
use quote::{format_ident, quote};

use super::{Emitter, facts, tokens};
use effects_core::model::Subject;

pub(super) fn items(emitter: &Emitter<'_>) -> TokenStream {
    let model = emitter.model;
    let facts_read = model.effect_ids().filter(|effect| !emitter.reads[effect.0].facts.is_empty()).map(|effect| {
        let facts = tokens::set(emitter.reads[effect.0].facts.iter().map(|fact| fact.0), model.facts.len());
        let effect = emitter.effect(effect);
        quote!(#effect => #facts,)
    });
    let key_counts = emitter.required_facts.iter().filter_map(|&fact| {
        let keys = tokens::index(model[facts::key(emitter, fact)?.1].values.len());
        let variant = tokens::ident(&model[fact].name.ident);
        Some(quote!(Fact::#variant => #keys,))
    });
    let subject = model.subject.as_ref().map(|subject| subject_queries(emitter, subject));
    quote! {
        impl Effect {
            /// The amount of this effect for a target. It never allocates, panics or wraps.
            #[inline]
            #[must_use]
            pub fn amount(self, facts: &(impl Facts + ?Sized)) -> i32 {
                evaluation::one(self, facts, ())
            }

            /// The amount of every effect for a target, much faster than asking for each.
            #[inline]
            #[must_use]
            pub fn amounts(facts: &(impl Facts + ?Sized)) -> rt::Amounts<Self> {
                evaluation::all(facts)
            }

            /// The amounts of some effects for many targets. The more effects, the more it gains on asking for each.
            ///
            /// `amounts` gets a row for each target, in which the effects are in the order given.
            ///
            /// # Panics
            /// If `amounts.len()` is not `effects.len() * targets.len()`.
            pub fn batch(effects: &[Self], targets: &[impl Facts], amounts: &mut [i32]) {
                evaluation::batch().run(effects, targets, <[_]>::iter, amounts);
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
                evaluation::batch().run(effects, items, |items| items.iter().map(&target), amounts);
            }

            /// The parts that add up to [`amount`](Self::amount), each with its source.
            pub fn explain(self, facts: &(impl Facts + ?Sized)) -> rt::Explanation<'static, Rules> {
                let mut record = Record::EMPTY;
                evaluation::one(self, facts, &mut record);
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

        #subject
    }
}

fn subject_queries(emitter: &Emitter<'_>, subject: &Subject) -> TokenStream {
    let kind = emitter.kind_type(subject.kind);
    let setter = format_ident!("with_{}", emitter.model[subject.fact].name.snake_case());
    let predicates = subject.predicates.iter().map(|predicate| {
        let (doc, method) = (tokens::doc(predicate.doc), tokens::ident(predicate.method));
        quote! {
            #doc
            #[must_use]
            pub fn #method(self, facts: &(impl Facts + ?Sized)) -> bool {
                evaluation::#method::answer(&Target::of(facts).#setter(self))
            }
        }
    });
    quote! {
        impl #kind {
            /// What this would give the target: the sum of its own rules whose other requirements
            /// hold, at any range, whether it is built or not.
            #[must_use]
            pub fn would_give(self, facts: &(impl Facts + ?Sized)) -> rt::Amounts<Effect> {
                evaluation::would_give::answer(&Target::of(facts).#setter(self))
            }

            #(#predicates)*
        }
    }
}
