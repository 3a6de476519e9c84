//! One effect's function: its rules feed a tally, and the design's formula turns that into the amount.

use std::collections::BTreeMap;

use effects_runtime::support::{Formula, clamp};
use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote};

use super::body::Writer;
use super::slots::{Slots, Width, largest};
use super::tokens;
use effects_core::model::{EffectId, Model, Op, Rule, Stacking};

/// The module that holds an effect's function.
pub(super) fn effect_module(effect: EffectId) -> Ident {
    format_ident!("effect_{}", effect.0)
}

/// The function that works an effect out at most once in a query.
pub(super) fn remembered_effect(effect: EffectId) -> Ident {
    format_ident!("remembered_effect_{}", effect.0)
}

pub(super) fn function(writer: &mut Writer<'_>, id: EffectId) -> TokenStream {
    let emitter = writer.emitter;
    let effect = &emitter.model[id];
    let slots = Slots::new(emitter, effect, &emitter.rules[id.0]);
    let (width, count, initial) = (slots.width.tokens(), tokens::index(slots.initial.len()), &slots.initial);
    let tally_type = quote!(#width, #count);
    let statements = writer.statements(&slots.updates, &tally_type);
    let formula = effect.formula();
    let whole = one_division(emitter.model, &emitter.rules[id.0], &slots, formula);
    let amount = amount(whole.unwrap_or_else(|| self::whole(&slots, formula)), &slots, formula);
    let (name, doc) = (effect_module(id), tokens::doc(&format!("`{}`", effect.name.ident)));
    let function = quote! {
        #doc
        #[inline]
        pub fn amount(facts: &(impl Facts + ?Sized), memo: &mut Memo, trace: impl rt::Trace) -> i32 {
            let tally = &mut rt::Tally::<#tally_type, _>::new([#(#initial),*], trace);
            #statements
            #amount
        }
    };
    writer.module(&name, &function)
}

fn amount(whole: TokenStream, slots: &Slots, formula: Formula) -> TokenStream {
    let (least, greatest) = formula.limits;
    let is_only_added = slots.percents.is_empty() && slots.factors.is_empty();
    let mut amount = whole;
    if !(is_only_added && slots.width == Width::I32 && formula.limits == Formula::SUM.limits) {
        let (least, greatest) = (tokens::number(least), tokens::number(greatest));
        amount = quote!(rt::clamp(#amount, #least, #greatest));
    }
    if let Some((slot, values)) = &slots.overrides {
        let (slot, values) =
            (tokens::index(*slot), values.iter().map(|value| tokens::number(clamp(value / 1000, least, greatest))));
        amount = quote!(tally.overridden(#amount, #slot, &[#(#values),*]));
    }
    amount
}

/// The amount before limits and overrides. Two truncations in a row equal one, which saves divisions.
fn whole(slots: &Slots, formula: Formula) -> TokenStream {
    let added = added(slots, formula);
    // Units in one whole.
    let one = 1000 / slots.unit;
    let percent = (!slots.percents.is_empty()).then(|| {
        let (start, end, hundred) =
            (tokens::index(slots.percents.start), tokens::index(slots.percents.end), tokens::number(100 * one));
        quote!(i128::from(tally.sum(#start, #end)) + #hundred)
    });
    if slots.factors.is_empty() {
        let divisor = tokens::number(100 * one * one);
        return match percent {
            Some(percent) => quote!(rt::scale::<#divisor>(i128::from(#added), #percent)),
            None if one == 1 => added,
            None => quote!((#added) / 1000),
        };
    }
    let millionths = match percent {
        Some(percent) if one == 1 => quote!(rt::scale::<1>(i128::from(#added) * 10_000, #percent)),
        Some(percent) => quote!(rt::scale::<100>(i128::from(#added), #percent)),
        None => {
            let per_unit = tokens::number(1000 * slots.unit);
            quote!(i128::from(#added) * #per_unit)
        }
    };
    let factors = slots.factors.iter().map(|&(slot, factor)| {
        let (slot, factor) = (tokens::index(slot), tokens::number(factor));
        quote!((#slot, #factor))
    });
    quote!(rt::scale::<1_000_000>(tally.multiply(#millionths, &[#(#factors),*]), 1))
}

/// The same as [`whole`], as one product in 64 bits and one division, with no branch.
///
/// `None` unless no fact can overflow the product, and no step but the last can leave a fraction
/// of a millionth, so that the formula's truncations between the steps change nothing.
fn one_division(model: &Model, rules: &[&Rule], slots: &Slots, formula: Formula) -> Option<TokenStream> {
    if slots.width == Width::I128 || (slots.percents.is_empty() && slots.factors.is_empty()) {
        return None;
    }
    let of = |op| rules.iter().filter(move |rule| rule.op == op);
    let most = |op| of(op).map(|rule| largest(model, rule, slots.unit)).sum::<i128>();
    let (added, one) = (added(slots, formula), 1000 / slots.unit);
    let mut product = quote!(i64::from(#added));
    let mut bound = (most(Op::Add) + i128::from(formula.base / slots.unit).abs()).max(1);
    let mut divisor = one;
    // The running amount is a whole number of 1 / `grain`.
    let mut grain = denominator(of(Op::Add).map(|rule| rule.value).chain([formula.base]));
    if !slots.percents.is_empty() {
        let (start, end) = (tokens::index(slots.percents.start), tokens::index(slots.percents.end));
        let hundred = tokens::number(100 * one);
        product = quote!(#product * (i64::from(tally.sum(#start, #end)) + #hundred));
        bound = bound.checked_mul(most(Op::Percent) + i128::from(100 * one))?;
        divisor *= 100 * one;
        grain *= 100 * denominator(of(Op::Percent).map(|rule| rule.value));
    }
    let mut by_slot = BTreeMap::<usize, Vec<i64>>::new();
    for &(slot, factor) in &slots.factors {
        by_slot.entry(slot).or_default().push(factor);
    }
    let last_slot = slots.factors.last().map(|(slot, _)| *slot);
    for (slot, factors) in by_slot {
        let parts = denominator(factors.iter().copied());
        let (position, part) = (tokens::index(slot), tokens::number(1000 / parts));
        product = quote!(#product * (i64::from(tally.slots[#position]) / #part));
        let largest_factor = factors.iter().map(|factor| factor.abs()).fold(1000, i64::max);
        bound = bound.checked_mul((largest_factor / (1000 / parts)).into())?;
        divisor = divisor.checked_mul(parts)?;
        if Some(slot) != last_slot || factors.len() > 1 {
            grain = grain.checked_mul(parts)?;
        }
    }
    let is_exact = slots.factors.is_empty() || 1_000_000 % grain == 0;
    let divisor = tokens::number(divisor);
    (is_exact && bound <= i64::MAX.into()).then(|| quote!(#product / #divisor))
}

/// The least number that makes all these values whole. They are in thousandths.
fn denominator(values: impl Iterator<Item = i64>) -> i64 {
    let values: Vec<_> = values.collect();
    let makes_whole = |parts: &i64| 1000 % parts == 0 && values.iter().all(|value| value % (1000 / parts) == 0);
    (1..1000).find(makes_whole).unwrap_or(1000)
}

/// The base and the `Add` rules, in the slots' unit.
fn added(slots: &Slots, formula: Formula) -> TokenStream {
    let (end, empty) = (tokens::index(slots.adds.end), slots.empty(formula.stacking));
    let adds = match formula.stacking {
        Stacking::Sum if slots.adds.len() == 1 => quote!(tally.slots[0]),
        Stacking::Sum => quote!(tally.sum(0, #end)),
        Stacking::Max => quote!(tally.winner(#end, #empty, Ord::max)),
        Stacking::Min => quote!(tally.winner(#end, #empty, Ord::min)),
    };
    let base = tokens::number(formula.base / slots.unit);
    if formula.base == 0 { adds } else { quote!(#adds + #base) }
}
