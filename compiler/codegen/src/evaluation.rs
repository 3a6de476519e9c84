//! The private module that does the work. Each rule is written once, and serves `explain` through a trace.

use std::collections::BTreeSet;

use proc_macro2::TokenStream;
use quote::{format_ident, quote};

use super::body::{Move, Update, Writer};
use super::effect_function::{effect_module, remembered_effect};
use super::plan::Simplifier;
use super::slots::Width;
use super::{Emitter, batch, effect_function, snapshot, tokens};
use effects_core::model::{Condition, EffectId, Node, Predicate, Role, Scale, Subject};

pub(super) fn items(emitter: &Emitter<'_>) -> TokenStream {
    let model = emitter.model;
    let simplifier = Simplifier::new(model);
    let mut writer = Writer { emitter, simplifier: &simplifier, outlined: Vec::new(), called: BTreeSet::new() };
    let feeders: BTreeSet<_> = emitter.feeders().collect();
    let is_worked_out = |effect: &EffectId| {
        !emitter.rules[effect.0].is_empty() || model[*effect].formula().amount(&[]) != 0 || feeders.contains(effect)
    };
    let effects: Vec<_> =
        model.effect_ids().filter(is_worked_out).map(|effect| effect_function::function(&mut writer, effect)).collect();
    let subject = model.subject.as_ref().map(|subject| subject_functions(&mut writer, subject));
    let (conditions, remembered_conditions) = condition_functions(&mut writer);
    let remembered_effects = feeders.iter().enumerate().map(|(slot, effect)| {
        let (function, name) = (effect_module(*effect), remembered_effect(*effect));
        let body = remembered(&quote!(effects), slot, &quote!(#function::amount(facts, memo, ())));
        quote!(#[inline] fn #name(facts: &(impl Facts + ?Sized), memo: &mut Memo) -> i32 { #body })
    });
    let arms = model.effect_ids().filter(is_worked_out).map(|effect| {
        let (function, effect) = (effect_module(effect), emitter.effect(effect));
        quote!(#effect => #function::amount(facts, &mut Memo::new(), trace),)
    });
    let fill_arms = model.effect_ids().filter(is_worked_out).map(|effect| {
        let (function, effect) = (effect_module(effect), emitter.effect(effect));
        quote!(#effect => rt::fill_amounts(targets, amounts, |facts| #function::amount(facts, &mut Memo::new(), ())),)
    });
    let batch = batch::items(emitter, &simplifier, &fill_arms.collect::<Vec<_>>());
    let amounts = model.effect_ids().map(|effect| {
        let (function, remembered) = (effect_module(effect), remembered_effect(effect));
        match is_worked_out(&effect) {
            true if feeders.contains(&effect) => quote!(#remembered(facts, memo)),
            true => quote!(#function::amount(facts, memo, ())),
            false => quote!(0),
        }
    });
    let snapshot = snapshot::items(emitter);
    let (condition_count, effect_count) = (tokens::index(remembered_conditions), tokens::index(feeders.len()));
    quote! {
        // The shapes that these lints find come from the ruleset's values, or avoid a branch.
        #[allow(
            clippy::collapsible_if,
            clippy::collapsible_match,
            clippy::erasing_op,
            clippy::identity_op,
            clippy::let_and_return,
            clippy::needless_bitwise_bool,
            clippy::needless_pass_by_value,
            clippy::neg_multiply,
            clippy::nonminimal_bool,
            clippy::precedence,
            clippy::semicolon_if_nothing_returned,
            clippy::single_match,
            clippy::useless_conversion
        )]
        mod evaluation {
            use super::{Effect, Facts, evaluation, kinds, rt};

            #[inline]
            pub fn one(effect: Effect, facts: &(impl Facts + ?Sized), trace: impl rt::Trace) -> i32 {
                match effect {
                    #(#arms)*
                    _ => 0,
                }
            }

            #batch

            pub fn all(facts: &(impl Facts + ?Sized)) -> rt::Amounts<Effect> {
                let (facts, memo) = (&Snapshot::of(facts), &mut Memo::new());
                rt::amounts([#(#amounts),*])
            }

            #snapshot

            /// What one query has worked out so far. Without it, a chain could take exponential time.
            pub struct Memo {
                conditions: [Option<bool>; #condition_count],
                effects: [Option<i32>; #effect_count],
            }

            impl Memo {
                #[inline]
                fn new() -> Self {
                    Self { conditions: [None; #condition_count], effects: [None; #effect_count] }
                }
            }

            #(#effects)*
            #(#remembered_effects)*
            #(#conditions)*
            #subject
        }
    }
}

impl Emitter<'_> {
    /// The effects that other effects read, some more than once.
    fn feeders(&self) -> impl Iterator<Item = EffectId> {
        let nodes = self.reads.iter().flat_map(|reads| &reads.nodes);
        nodes.filter_map(|node| if let Node::Effect(effect) = node { Some(*effect) } else { None })
    }
}

/// The functions of the named conditions that are called, and how many of them are remembered.
fn condition_functions(writer: &mut Writer<'_>) -> (Vec<TokenStream>, usize) {
    let (mut functions, mut written, mut slots) = (Vec::new(), BTreeSet::new(), 0);
    while let Some(condition) = writer.called.pop_first() {
        if !written.insert(condition) {
            continue;
        }
        let logic = writer.simplifier.named(condition, true);
        let mut body = writer.whole_test(logic);
        if logic.makes_calls() {
            body = remembered(&quote!(conditions), slots, &quote!({ #body }));
            slots += 1;
        }
        let name = format_ident!("condition_{}", condition.0);
        functions.push(quote!(#[inline] fn #name(facts: &(impl Facts + ?Sized), memo: &mut Memo) -> bool { #body }));
    }
    (functions, slots)
}

fn remembered(field: &TokenStream, slot: usize, work: &TokenStream) -> TokenStream {
    let slot = tokens::index(slot);
    quote! {
        if let Some(answer) = memo.#field[#slot] {
            return answer;
        }
        let answer = #work;
        memo.#field[#slot] = Some(answer);
        answer
    }
}

/// Each is a list of rules that first test which value the subject fact has, so they plan into a `match` on it.
fn subject_functions(writer: &mut Writer<'_>, subject: &Subject) -> TokenStream {
    let would_give = would_give(writer, subject);
    let predicates = subject.predicates.iter().map(|each| predicate(writer, subject, each));
    quote!(#would_give #(#predicates)*)
}

fn would_give(writer: &mut Writer<'_>, subject: &Subject) -> TokenStream {
    let (emitter, model) = (writer.emitter, writer.emitter.model);
    let granted: Vec<_> = model.rules.iter().filter(|rule| !rule.granters().is_empty()).collect();
    let width = Width::for_rules(model, &granted, 0, 1000);
    let updates = granted.iter().flat_map(|rule| {
        rule.granters().into_iter().map(|granter| {
            let others = rule.condition_of(|requirement| requirement.role != Role::Source(granter));
            Update {
                condition: Condition::all([Condition::has(subject.fact, [granter]), others]),
                value: width.value(emitter, rule, 1000),
                input: rule.scale.map(Scale::input),
                moves: vec![Move { method: "add", slot: rule.effect.0, only_if: None }],
            }
        })
    });
    let (width, count) = (width.tokens(), tokens::index(model.effects.len()));
    let statements = writer.statements(&updates.collect::<Vec<_>>(), &quote!(#width, #count));
    let function = quote! {
        pub fn answer(facts: &impl Facts) -> rt::Amounts<Effect> {
            let (memo, tally) = (&mut Memo::new(), &mut rt::Tally::<#width, #count, _>::new([0; #count], ()));
            #statements
            rt::amounts(tally.slots.map(|sum| rt::clamp(sum, i32::MIN, i32::MAX)))
        }
    };
    writer.module(&tokens::ident("would_give"), &function)
}

fn predicate(writer: &mut Writer<'_>, subject: &Subject, predicate: &Predicate) -> TokenStream {
    let updates = predicate.conditions.iter().map(|(value, condition)| Update {
        condition: Condition::all([Condition::has(subject.fact, [*value]), condition.clone()]),
        value: quote!(1),
        input: None,
        moves: vec![Move { method: "add", slot: 0, only_if: None }],
    });
    let (name, statements) =
        (tokens::ident(predicate.method), writer.statements(&updates.collect::<Vec<_>>(), &quote!(i32, 1)));
    let function = quote! {
        pub fn answer(facts: &impl Facts) -> bool {
            let (memo, tally) = (&mut Memo::new(), &mut rt::Tally::<i32, 1, _>::new([0], ()));
            #statements
            tally.slots[0] != 0
        }
    };
    writer.module(&name, &function)
}
