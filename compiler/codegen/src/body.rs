//! Writes a plan as statements that feed a tally.

use std::collections::{BTreeMap, BTreeSet};

use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote};

use super::plan::{Logic, Simplifier, Step, plan};
use super::{Emitter, lookup, tokens};
use effects_core::model::{Condition, ConditionId, Input};

/// What one rule does to the tally when its condition holds.
pub(super) struct Update {
    pub(super) condition: Condition,
    pub(super) value: TokenStream,
    /// What `value` reads.
    pub(super) input: Option<Input>,
    /// Nearly always one.
    pub(super) moves: Vec<Move>,
}

impl Update {
    /// The method and the slot, if it moves one slot by a constant.
    pub(super) fn constant_move(&self) -> Option<(&'static str, usize)> {
        match self.moves[..] {
            [Move { method, slot, only_if: None }] if self.input.is_none() => Some((method, slot)),
            _ => None,
        }
    }
}

/// A call of the tally's `add`, `raise` or `lower`.
pub(super) struct Move {
    pub(super) method: &'static str,
    pub(super) slot: usize,
    /// A further test, of the variable `value`.
    pub(super) only_if: Option<TokenStream>,
}

/// Writes function bodies, and keeps the other functions that they turn out to need.
pub(super) struct Writer<'a> {
    pub(super) emitter: &'a Emitter<'a>,
    pub(super) simplifier: &'a Simplifier<'a>,
    pub(super) outlined: Vec<TokenStream>,
    pub(super) called: BTreeSet<ConditionId>,
}

struct Job<'a> {
    updates: &'a [Update],
    tally_type: &'a TokenStream,
}

impl Writer<'_> {
    /// Statements that apply `updates` to the variable `tally`. They also use `facts` and `memo`.
    pub(super) fn statements(&mut self, updates: &[Update], tally_type: &TokenStream) -> TokenStream {
        let rules = updates.iter().map(|update| (&update.condition, update.constant_move().map(|(_, slot)| slot)));
        let steps = plan(self.simplifier, rules);
        self.block(&steps, &Job { updates, tally_type }, &BTreeSet::new())
    }

    /// A module around `function` and the parts that it calls. rustc compiles modules in parallel,
    /// and after an edit only those that changed.
    pub(super) fn module(&mut self, name: &Ident, function: &TokenStream) -> TokenStream {
        let parts = std::mem::take(&mut self.outlined);
        quote! {
            pub mod #name {
                use super::{Effect, Facts, Memo, evaluation, kinds, rt};

                #function
                #(#parts)*
            }
        }
    }

    /// An expression, and the `let`s that must come before it.
    pub(super) fn whole_test(&mut self, logic: &Logic) -> TokenStream {
        let mut inputs = BTreeSet::new();
        logic.each_leaf(&mut |leaf| inputs.extend(leaf.input()));
        let reads = inputs.into_iter().map(|input| self.emitter.read(input));
        let test = self.test(logic);
        quote!(#(#reads)* #test)
    }

    /// Each fact is read once, in the innermost block that holds all its uses.
    fn block(&mut self, steps: &[Step], job: &Job<'_>, in_scope: &BTreeSet<Input>) -> TokenStream {
        let mut uses = BTreeMap::<Input, usize>::new();
        for step in steps {
            let (own, nested) = inputs(step, job);
            for (input, count) in
                own.into_iter().map(|input| (input, 2)).chain(nested.into_iter().map(|input| (input, 1)))
            {
                *uses.entry(input).or_default() += count;
            }
        }
        let read_here: Vec<_> = uses
            .into_iter()
            .filter(|(input, count)| *count > 1 && !in_scope.contains(input))
            .map(|(input, _)| input)
            .collect();
        let in_scope = in_scope.iter().chain(&read_here).copied().collect();
        let reads = read_here.iter().map(|&input| self.emitter.read(input));
        let statements: Vec<_> = steps.iter().map(|step| self.step(step, job, &in_scope)).collect();
        quote!(#(#reads)* #(#statements)*)
    }

    fn step(&mut self, step: &Step, job: &Job<'_>, in_scope: &BTreeSet<Input>) -> TokenStream {
        match step {
            Step::Rule { index, test } => apply(*index, &job.updates[*index], &self.test(test)),
            Step::Guard { test, body } => {
                let (test, body) = (self.test(test), self.block(body, job, in_scope));
                quote!(if #test { #body })
            }
            Step::Match { fact, arms } => {
                if let Some(lookup) = lookup::statement(self.emitter, *fact, arms, job.updates) {
                    return lookup;
                }
                let local = self.emitter.local(Input::Fact(*fact));
                let arms = arms.iter().map(|(position, body)| {
                    let (pattern, body) = (self.emitter.option(*fact, *position), self.block(body, job, in_scope));
                    quote!(#pattern => { #body })
                });
                quote!(match #local { #(#arms)* _ => {} })
            }
            Step::Outlined(body) => {
                let function = self.outline(body, job);
                quote!(#function(facts, memo, tally);)
            }
        }
    }

    fn outline(&mut self, body: &[Step], job: &Job<'_>) -> Ident {
        let (body, tally_type) = (self.block(body, job, &BTreeSet::new()), job.tally_type);
        let name = format_ident!("part_{}", self.outlined.len());
        self.outlined.push(quote! {
            #[inline(never)]
            fn #name(facts: &(impl Facts + ?Sized), memo: &mut Memo, tally: &mut rt::Tally<#tally_type, impl rt::Trace>) {
                #body
            }
        });
        name
    }

    fn test(&mut self, logic: &Logic) -> TokenStream {
        logic.each_leaf(&mut |leaf| {
            if let Logic::Call { condition, .. } = leaf {
                self.called.insert(*condition);
            }
        });
        self.emitter.expression(logic)
    }
}

/// What a step reads itself, and what the blocks inside it read.
fn inputs(step: &Step, job: &Job<'_>) -> (BTreeSet<Input>, BTreeSet<Input>) {
    let (mut own, mut nested) = (BTreeSet::new(), BTreeSet::new());
    let mut enter = |body: &[Step]| {
        for (inner_own, inner_nested) in body.iter().map(|inner| inputs(inner, job)) {
            nested.extend(inner_own.into_iter().chain(inner_nested));
        }
    };
    match step {
        Step::Rule { index, test } => {
            test.each_leaf(&mut |leaf| own.extend(leaf.input()));
            own.extend(job.updates[*index].input);
        }
        Step::Guard { test, body } => {
            test.each_leaf(&mut |leaf| own.extend(leaf.input()));
            enter(body);
        }
        Step::Match { fact, arms } => {
            own.insert(Input::Fact(*fact));
            for (_, body) in arms {
                enter(body);
            }
        }
        Step::Outlined(_) => {}
    }
    (own, nested)
}

fn apply(index: usize, update: &Update, test: &TokenStream) -> TokenStream {
    let (rule, value) = (tokens::index(index), &update.value);
    let call = |each: &Move, holds: &TokenStream, value: &TokenStream| {
        let (method, slot) = (tokens::ident(each.method), tokens::index(each.slot));
        let only_if = each.only_if.iter();
        quote!(tally.#method(#rule, #holds #(& (#only_if))*, #slot, #value);)
    };
    match &update.moves[..] {
        [only] if update.input.is_none() => call(only, test, value),
        moves => {
            let calls = moves.iter().map(|each| call(each, &quote!(holds), &quote!(value)));
            quote!(let (holds, value) = (#test, #value); #(#calls)*)
        }
    }
}
