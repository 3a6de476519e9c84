//! The runtime's `Subject` for `Rules`: the calls that tests make, written as a game would write them.

use effects_core::model::{EffectId, FactId, Sort, Type};
use effects_core::testing::Question;
use proc_macro2::TokenStream;
use quote::quote;

use crate::questions::scope::Scope;
use crate::tokens;

impl Scope<'_> {
    pub(super) fn subject(self, questions: &[Question]) -> TokenStream {
        let model = self.model;
        let gives = model.fact_ids().map(|fact| self.give(fact));
        let world = model.fact_ids().filter(|&fact| model[fact].is_world).map(|fact| self.method(fact));
        let asks = questions.iter().enumerate().map(|(position, &question)| self.ask(position, question));
        let explanations = questions.iter().enumerate().filter_map(|(position, question)| {
            let &Question::Effect(effect) = question else { return None };
            let (position, effect) = (tokens::index(position), self.effect_of_words(effect));
            Some(quote!(#position => Rules::explain(self, actor, #effect),))
        });
        let modifiers = (!model.modifiers.is_empty()).then(modifiers);
        quote! {
            #[cfg(test)]
            #[allow(unused_extern_crates)]
            mod test_subject {
                extern crate std;

                use super::{Rules, Target, effect, kinds, rt};

                #[automatically_derived]
                impl rt::testing::Subject for Rules {
                    type Actor = Target;

                    fn tests() -> &'static [rt::testing::Test] {
                        super::test_steps::TESTS
                    }

                    fn list<T: Clone>(item: T, count: usize) -> impl ::core::ops::DerefMut<Target = [T]> {
                        std::vec![item; count]
                    }

                    fn give(actor: &mut Target, fact: usize, words: &[i64]) {
                        match fact {
                            #(#gives)*
                            _ => {}
                        }
                    }

                    fn share_world(from: &Target, to: &mut Target) {
                        #(to.#world = from.#world;)*
                    }

                    fn ask(&self, question: usize, actor: &Target, others: &[&Target], words: &[i64], to: &mut [i64]) {
                        match question {
                            #(#asks)*
                            _ => {}
                        }
                    }

                    rt::with_alloc! {
                        fn explain(
                            &self,
                            question: usize,
                            actor: &Target,
                            others: &[&Target],
                            words: &[i64],
                            to: &mut dyn ::core::fmt::Write,
                        ) -> ::core::fmt::Result {
                            let tree: rt::Tree = match question {
                                #(#explanations)*
                                _ => return Ok(()),
                            };
                            ::core::write!(to, "{tree:#}")
                        }
                    }

                    #modifiers

                    fn work_out(formula: usize, actor: &Target, others: &[&Target], words: &[i64], to: &mut [i64]) {
                        super::test_formulas::work_out(formula, actor, others, words, to);
                    }
                }
            }
        }
    }

    fn give(self, id: FactId) -> TokenStream {
        let (fact, start) = (&self.model[id], &mut 0);
        let keys: Vec<_> = fact.parameters.iter().map(|&key| self.of_words(start, self.model[key].ty)).collect();
        let (position, setter, ty, value) =
            (tokens::index(id.0), self.setter(id, "set"), self.ty(fact.ty), self.of_words(start, fact.ty));
        quote!(#position => {
            let value: #ty = #value;
            actor.#setter(#(#keys,)* value);
        })
    }

    fn ask(self, position: usize, question: Question) -> TokenStream {
        let (call, ty) = match question {
            Question::Effect(id) => {
                let effect = self.effect_of_words(id);
                (quote!(self.get(actor, #effect)), self.model[id].ty)
            }
            Question::Attribute(kind, attribute) => {
                let attribute = &self.model[kind].attributes[attribute.0];
                let field = tokens::method(&tokens::snake_case(&attribute.name.rule_name));
                let (value, kind) = (self.of_words(&mut 0, Type::of(Sort::One(kind))), self.kind(kind));
                (quote!(self.row::<#kind>(#value).#field), attribute.ty)
            }
        };
        let words = self.to_words(&quote!(answer), ty);
        let (position, count) = (tokens::index(position), tokens::index(words.len()));
        quote!(#position => {
            let answer = #call;
            to[..#count].copy_from_slice(&[#(#words),*]);
        })
    }

    /// The effect's struct, from the variables `words` and `others`.
    fn effect_of_words(self, id: EffectId) -> TokenStream {
        let (effect, mut start, mut others) = (&self.model[id], 0, (0..).map(tokens::index));
        let fields = effect.parameters.iter().map(|&parameter| {
            let (field, ty) = (self.variable(parameter), self.model[parameter].ty);
            if ty.sort != Sort::Actor {
                let value = self.of_words(&mut start, ty);
                return quote!(#field: #value);
            }
            let other = others.next();
            if ty.is_optional {
                let is_there = self.of_words(&mut start, Type::FLAG);
                quote!(#field: (#is_there).then_some(others[#other]))
            } else {
                quote!(#field: others[#other])
            }
        });
        let name = tokens::ident(&effect.name.ident);
        if effect.parameters.is_empty() { quote!(effect::#name) } else { quote!(effect::#name { #(#fields),* }) }
    }
}

fn modifiers() -> TokenStream {
    quote! {
        fn change(&self, actor: &mut Target, change: rt::testing::Change, words: &[i64]) {
            rt::testing::change(self, &mut actor.modifiers, change, words);
        }

        fn wait(&self, actor: &mut Target, clock: usize, millionths: i64, on_pulse: &mut dyn FnMut(usize, i64)) {
            rt::testing::wait(self, &mut actor.modifiers, clock, millionths, on_pulse);
        }
    }
}
