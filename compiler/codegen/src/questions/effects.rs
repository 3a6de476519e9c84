//! The modules `effect` and `row`: a type for each thing that can be asked.

use effects_core::model::{EffectId, KindId, Sort, Type};
use effects_core::plan::{Entry, Plan, Width};
use proc_macro2::TokenStream;
use quote::{format_ident, quote};

use super::scope::Scope;
use crate::evaluation::Evaluation;
use crate::tokens;

/// An entry of the plan, with its position among the build's.
#[derive(Clone, Copy)]
pub(super) struct Planned<'a> {
    pub(super) position: usize,
    pub(super) entry: &'a Entry,
    pub(super) plan: &'a Plan,
    pub(super) evaluation: &'a Evaluation<'a>,
}

/// What one implementation of `Question` says.
struct Question {
    /// The type that asks.
    ty: TokenStream,
    arguments: Vec<TokenStream>,
    others: Vec<TokenStream>,
    answer_type: TokenStream,
    /// Of the variable `words`.
    answer: TokenStream,
}

impl Scope<'_> {
    /// The effect's struct, for the module `effect`, and what it implements.
    pub(super) fn effect(self, id: EffectId, planned: Planned<'_>) -> (TokenStream, TokenStream) {
        let (model, effect) = (self.model, &self.model[id]);
        let (name, parameters) = (tokens::ident(&effect.name.ident), &effect.parameters);
        let doc = tokens::plain_doc(&effect.name.help, || effect.name.label.clone());
        let fields = parameters.iter().map(|&parameter| {
            let (name, ty) = (self.variable(parameter), self.ty(model[parameter].ty));
            let doc = tokens::plain_doc("", || format!("The parameter {}.", model[parameter].name));
            let limits = tokens::limits(model[parameter].ty, "A number outside those is clamped.");
            quote!(#doc #limits pub #name: #ty,)
        });
        let (mut arguments, mut others) = (Vec::new(), Vec::new());
        for &parameter in parameters {
            let (field, ty) = (self.variable(parameter), model[parameter].ty);
            arguments.extend(self.to_words(&quote!(self.#field), ty));
            if ty.sort == Sort::Actor {
                others.push(if ty.is_optional { quote!(self.#field.unwrap_or(facts)) } else { quote!(self.#field) });
            }
        }
        let plain = quote!(#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]);
        let (declaration, ty, traits) = match (parameters.is_empty(), others.is_empty()) {
            (true, _) => (quote!(#plain pub struct #name;), quote!(effect::#name), None),
            (_, true) => (quote!(#plain pub struct #name { #(#fields)* }), quote!(effect::#name), None),
            _ => (
                quote!(pub struct #name<'a, F: ?::core::marker::Sized> { #(#fields)* }),
                quote!(effect::#name<'_, F>),
                Some(self.traits_with_actors(id)),
            ),
        };
        let question = Question {
            ty,
            arguments,
            others,
            answer_type: self.ty(effect.ty),
            answer: self.of_words(&mut 0, effect.ty),
        };
        let (question, limits) = (question.implementation(planned), tokens::limits(effect.ty, ""));
        (quote!(#doc #limits #declaration), quote!(#traits #question))
    }

    /// A derive would ask the same of the actors' type.
    fn traits_with_actors(self, id: EffectId) -> TokenStream {
        let effect = &self.model[id];
        let (name, text) = (tokens::ident(&effect.name.ident), &effect.name.ident);
        let shown = effect.parameters.iter().filter(|&&parameter| self.model[parameter].ty.sort != Sort::Actor);
        let fields = shown.map(|&parameter| {
            let (field, text) = (self.variable(parameter), &self.model[parameter].name);
            quote!(.field(#text, &self.#field))
        });
        quote! {
            #[automatically_derived]
            impl<F: ?Sized> Clone for effect::#name<'_, F> {
                #[inline]
                fn clone(&self) -> Self {
                    *self
                }
            }

            #[automatically_derived]
            impl<F: ?Sized> Copy for effect::#name<'_, F> {}

            #[automatically_derived]
            impl<F: ?Sized> ::core::fmt::Debug for effect::#name<'_, F> {
                fn fmt(&self, f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
                    f.debug_struct(#text)#(#fields)*.finish_non_exhaustive()
                }
            }
        }
    }

    /// The struct of a kind's attributes, for the module `row`, and how it is asked for.
    pub(super) fn row(self, id: KindId, planned: Planned<'_>) -> (TokenStream, TokenStream) {
        let (kind, ty) = (&self.model[id], self.kind(id));
        let (name, doc) = (
            tokens::ident(&kind.name.ident),
            tokens::plain_doc("", || format!("The attributes of one {}.", kind.name.label)),
        );
        let (mut fields, mut values, mut start) = (Vec::new(), Vec::new(), 0);
        for attribute in &kind.attributes {
            let (field, ty) = (tokens::method(&tokens::snake_case(&attribute.name.rule_name)), self.ty(attribute.ty));
            let doc =
                tokens::plain_doc(&attribute.name.help, || format!("The attribute {}.", attribute.name.rule_name));
            let (limits, value) = (tokens::limits(attribute.ty, ""), self.of_words(&mut start, attribute.ty));
            fields.push(quote!(#doc #limits pub #field: #ty,));
            values.push(quote!(#field: #value));
        }
        let question = Question {
            ty: quote!(RowOf<#ty>),
            arguments: self.to_words(&quote!(self.0), Type::of(Sort::One(id))),
            others: Vec::new(),
            answer_type: quote!(row::#name),
            answer: quote!(row::#name { #(#values),* }),
        };
        let question = question.implementation(planned);
        let declaration = quote! {
            #doc
            #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
            #[non_exhaustive]
            pub struct #name { #(#fields)* }
        };
        let implementations = quote! {
            #question

            #[automatically_derived]
            impl rt::Row for #ty {
                type Attributes = row::#name;
                type Rules = Rules;

                #[inline]
                fn attributes(self, rules: &Rules) -> row::#name {
                    rt::get(rules, &NOBODY, RowOf(self))
                }
            }
        };
        (declaration, implementations)
    }
}

impl Question {
    fn implementation(self, Planned { position, entry, plan, evaluation }: Planned<'_>) -> TokenStream {
        let Self { ty, arguments, mut others, answer_type, answer } = self;
        others.resize(plan.actors - 1, quote!(facts));
        let results = &plan[entry.function].results;
        let names: Vec<_> = (0..results.len()).map(|position| format_ident!("word_{position}")).collect();
        let words = results.iter().zip(&names).map(|(&result, name)| {
            if plan[result].width == Width::I64 { quote!(#name) } else { quote!(i64::from(#name)) }
        });
        let pattern = if let [only] = &names[..] { quote!(#only) } else { quote!((#(#names),*)) };
        let call: TokenStream = evaluation.call(entry.function).parse().expect("a call is whole tokens");
        let parameters = entry.parameters.iter().map(|parameter| tokens::index(parameter.0));
        let [position, word_count, argument_count, other_count] =
            [position, results.len(), arguments.len(), others.len()].map(tokens::index);
        quote! {
            #[automatically_derived]
            impl<F: Facts + ?Sized> rt::Question<F> for #ty {
                type Rules = Rules;
                type Answer = #answer_type;
                type Arguments = [i64; #argument_count];
                type Words = [i64; #word_count];

                const ENTRY: usize = #position;
                const PARAMETERS: &'static [usize] = &[#(#parameters),*];

                #[inline]
                fn arguments(self) -> Self::Arguments {
                    [#(#arguments),*]
                }

                #[inline]
                fn others<'a>(self, facts: &'a F) -> [&'a F; #other_count]
                where
                    Self: 'a,
                {
                    [#(#others),*]
                }

                #[inline]
                fn work_out<'a>(facts: &'a F, others: <Rules as rt::Host<F>>::Others<'a>, memo: &mut evaluation::Memo) -> Self::Words {
                    let #pattern = #call;
                    [#(#words),*]
                }

                #[inline]
                fn answer(words: Self::Words) -> Self::Answer {
                    #answer
                }
            }
        }
    }
}
