//! The static descriptions of rules and effects, from which explanations are worded.

use proc_macro2::TokenStream;
use quote::{format_ident, quote};

use crate::emitter::Emitter;
use crate::tokens;
use effects_core::model::{EffectId, Op, Rule};
use effects_core::source::Span;

pub(crate) fn items(emitter: &Emitter<'_>) -> TokenStream {
    let with_rules = || emitter.model.effect_ids().filter(|effect| !emitter.rules[effect.0].is_empty());
    let tables = with_rules().map(|effect| table(emitter, effect));
    let arms = with_rules().map(|effect| {
        let (table, effect) = (format_ident!("RULES_{}", effect.0), emitter.effect(effect));
        quote!(#effect => &#table,)
    });
    let formulas = emitter.model.effect_ids().filter_map(|effect| formula(emitter, effect));
    let most =
        |count: fn(&[&Rule]) -> usize| tokens::index(emitter.rules.iter().map(|rules| count(rules)).max().unwrap_or(0));
    let words = most(|rules| rules.len().div_ceil(64));
    let scaled = most(|rules| rules.iter().filter(|rule| rule.is_scaled()).count());
    quote! {
        type Record = rt::Record<#words, #scaled>;

        #(#tables)*

        impl Effect {
            /// This effect's rules, whether they count or not.
            #[must_use]
            pub fn rules(self) -> &'static [rt::Rule<'static>] {
                match self {
                    #(#arms)*
                    _ => &[],
                }
            }
        }

        fn formula(effect: Effect) -> (rt::Formula, Option<rt::Place<'static>>) {
            match effect {
                #(#formulas)*
                _ => (rt::Formula::SUM, None),
            }
        }
    }
}

fn table(emitter: &Emitter<'_>, effect: EffectId) -> TokenStream {
    let rules = &emitter.rules[effect.0];
    let mut scaled_slots = 0_usize..;
    let rows = rules.iter().map(|rule| {
        let (value, source, detail, place) =
            (tokens::number(rule.nominal), &rule.source, &rule.detail, place(emitter, rule.span));
        let row = quote!(rt::Rule::new(#value, #source, #detail, #place));
        let scaled_slot = rule.is_scaled().then(|| scaled_slots.next().unwrap_or(0));
        if (rule.op, rule.group, scaled_slot) == (Op::Add, None, None) {
            return row;
        }
        let [group, scaled_slot] = [rule.group.map(|group| group.0), scaled_slot]
            .map(|cell| cell.map(tokens::index).map_or(quote!(None), |cell| quote!(Some(#cell))));
        let op = format_ident!("{}", format!("{:?}", rule.op));
        quote!(#row.with(rt::Op::#op, #group, #scaled_slot))
    });
    let (table, length) = (format_ident!("RULES_{}", effect.0), tokens::index(rules.len()));
    quote!(static #table: [rt::Rule<'static>; #length] = [#(#rows),*];)
}

/// An effect that the dialect itself defines is a plain sum.
fn formula(emitter: &Emitter<'_>, id: EffectId) -> Option<TokenStream> {
    let effect = &emitter.model[id];
    let (place, formula) = (place(emitter, effect.name.span?), effect.formula());
    let (base, least, greatest) =
        (tokens::number(formula.base), tokens::number(formula.limits.0), tokens::number(formula.limits.1));
    let (effect, stacking) = (emitter.effect(id), format_ident!("{}", format!("{:?}", formula.stacking)));
    Some(quote! {
        #effect => (
            rt::Formula { base: #base, limits: (#least, #greatest), stacking: rt::Stacking::#stacking },
            Some(rt::Place::new(#place)),
        ),
    })
}

/// The arguments `file, line, column`.
fn place(emitter: &Emitter<'_>, span: Span) -> TokenStream {
    let file = &emitter.sources[span.file];
    let (name, (line, column)) = (&file.name, file.line_and_column(span));
    let (line, column) = (tokens::number(line), tokens::number(column));
    quote!(#name, #line, #column)
}
