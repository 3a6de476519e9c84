//! `Rules`, through which every question goes, and `Sheet`.

use effects_core::model::{Item, Sort};
use effects_core::plan::Plan;
use proc_macro2::TokenStream;
use quote::{format_ident, quote};

use super::scope::Scope;
use crate::tokens;

impl Scope<'_> {
    pub(super) fn rules(self, plan: &Plan) -> TokenStream {
        let (host, interface, sheet) = (self.host(plan), self.interface(), self.sheet());
        quote! {
            /// The rules in use: the compiled ones, or an edited file from `effects_compiler::load`.
            ///
            /// It is cheap to clone, and can be shared between threads. Only `explain` allocates, and no question panics
            /// or leaves anything behind that could go stale.
            #[derive(Clone, Debug, Default)]
            pub struct Rules(rt::Reloaded);

            impl Rules {
                /// The rules as they were compiled.
                pub const BUILT_IN: Self = Self(rt::Reloaded::NOTHING);

                /// What an effect comes to for an actor. `effect` is one of the types in the module [`effect`].
                #[inline]
                #[must_use]
                pub fn get<F: Facts + ?Sized, Q: rt::Question<F, Rules = Self>>(&self, facts: &F, effect: Q) -> Q::Answer {
                    rt::get(self, facts, effect)
                }

                /// One effect for several arguments, such as every roll of a die.
                ///
                /// What does not depend on an argument that changes is worked out once.
                #[inline]
                #[must_use]
                pub fn get_many<F: Facts + ?Sized, Q: rt::Question<F, Rules = Self>, const N: usize>(
                    &self,
                    facts: &F,
                    effects: [Q; N],
                ) -> [Q::Answer; N] {
                    rt::get_many(self, facts, effects)
                }

                /// As [`get_many`](Self::get_many), for any number. It calls `each` with each effect and its answer.
                #[inline]
                pub fn get_each<F: Facts + ?Sized, Q: rt::Question<F, Rules = Self>>(
                    &self,
                    facts: &F,
                    effects: impl IntoIterator<Item = Q>,
                    each: impl FnMut(Q, Q::Answer),
                ) {
                    rt::get_each(self, facts, effects, each);
                }

                /// Every effect that has no parameters. They share their work.
                #[inline]
                #[must_use]
                pub fn sheet<F: Facts + ?Sized>(&self, facts: &F) -> Sheet {
                    rt::get_several(self, facts)
                }

                /// The attributes of a value.
                #[inline]
                #[must_use]
                pub fn row<K: rt::Row<Rules = Self>>(&self, value: K) -> K::Attributes {
                    value.attributes(self)
                }
            }

            /// Asks for a value's attributes.
            #[derive(Clone, Copy)]
            struct RowOf<K>(K);

            /// The actor of a question that reads no facts.
            static NOBODY: Target = Target::new();

            #[automatically_derived]
            impl rt::Load for Rules {
                const BUILD: rt::Build<Self> = rt::Build::Questions(&#interface, Self);
            }

            #host
            #sheet
        }
    }

    fn host(self, plan: &Plan) -> TokenStream {
        let arms = self.model.fact_ids().map(|fact| {
            let (position, ty, call) = (tokens::index(fact.0), self.model[fact].ty, self.read_by_key(fact));
            let words = self.to_words(&quote!(answer), ty);
            let are_no_words = matches!(ty.sort, Sort::Nothing | Sort::Error);
            (!are_no_words).then(|| quote!(#position => { let answer = #call; rt::write_words([#(#words),*], words); }))
        });
        let others = tokens::index(plan.actors - 1);
        let store = (!self.model.modifiers.is_empty()).then(|| {
            quote! {
                // Without `alloc` the trait lacks it, and one error about that feature is enough.
                rt::with_alloc! {
                    #[inline]
                    fn store(facts: &F) -> Option<&rt::Store> {
                        Some(Facts::modifiers(facts).store())
                    }
                }
            }
        });
        quote! {
            #[doc(hidden)]
            #[automatically_derived]
            impl rt::Compiled for Rules {
                type Memo = evaluation::Memo;

                #[inline]
                fn reloaded(&self) -> &rt::Reloaded {
                    &self.0
                }
            }

            #[doc(hidden)]
            #[automatically_derived]
            impl<F: Facts + ?Sized> rt::Host<F> for Rules {
                type Others<'a> = [&'a F; #others] where F: 'a;

                #[inline]
                fn alone(facts: &F) -> Self::Others<'_> {
                    [facts; #others]
                }

                #[inline]
                fn read(facts: &F, fact: usize, key: i64, words: &mut [i64]) {
                    match fact {
                        #(#arms)*
                        _ => {}
                    }
                }

                #store
            }
        }
    }

    fn interface(self) -> TokenStream {
        let model = self.model;
        let kinds = model.kind_ids().map(|kind| {
            let (name, values) = (&model[kind].name.rule_name, format_ident!("NAMES_{}", kind.0));
            quote!((#name, #values))
        });
        let signature = |item| {
            let (name, signature) = (&model.name_of(item).rule_name, model.rust_signature(item));
            quote!((#name, #signature))
        };
        let (facts, effects) =
            (model.fact_ids().map(Item::Fact).map(signature), self.public_effects().map(Item::Effect).map(signature));
        let rows = self.kinds_with_rows().map(|kind| {
            let attributes = model[kind].attributes.iter().map(|attribute| {
                let (name, ty) = (&attribute.name.rule_name, model.rust_type(attribute.ty));
                quote!((#name, #ty))
            });
            let kind = tokens::index(kind.0);
            quote!((#kind, &[#(#attributes),*]))
        });
        let (modifiers, clocks) = (
            model.modifier_ids().map(Item::Modifier).map(signature),
            model.clocks.iter().map(|clock| &clock.rule_name),
        );
        let [tag_kind, pulse_kind] = [model.tag_kind, model.pulse_kind]
            .map(|kind| kind.map(|kind| tokens::index(kind.0)).map_or(quote!(None), |kind| quote!(Some(#kind))));
        quote! {
            rt::Interface {
                kinds: &[#(#kinds),*],
                facts: &[#(#facts),*],
                effects: &[#(#effects),*],
                rows: &[#(#rows),*],
                modifiers: &[#(#modifiers),*],
                clocks: &[#(#clocks),*],
                tag_kind: #tag_kind,
                pulse_kind: #pulse_kind,
            }
        }
    }

    fn sheet(self) -> TokenStream {
        let effects =
            self.public_effects().map(|effect| &self.model[effect]).filter(|effect| effect.parameters.is_empty());
        let (fields, values): (Vec<_>, Vec<_>) = effects
            .map(|effect| {
                let (field, name, ty) =
                    (tokens::method(&effect.name.snake_case()), tokens::ident(&effect.name.ident), self.ty(effect.ty));
                let doc = tokens::plain_doc(&effect.name.help, || effect.name.label.clone());
                (quote!(#doc pub #field: #ty,), quote!(#field: asker.get(effect::#name),))
            })
            .unzip();
        quote! {
            /// Every effect that has no parameters, for one actor.
            #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
            #[non_exhaustive]
            pub struct Sheet {
                #(#fields)*
            }

            #[doc(hidden)]
            #[automatically_derived]
            impl<F: Facts + ?Sized> rt::Several<Rules, F> for Sheet {
                #[inline]
                fn ask(asker: &mut impl rt::Asker<Rules, F>) -> Self {
                    Self { #(#values)* }
                }
            }
        }
    }
}
