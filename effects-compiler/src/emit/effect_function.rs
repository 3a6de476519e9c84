//! One effect's function: its rules feed a tally, and the design's formula turns that into the amount.

use effects_runtime::support::{Formula, clamp};
use proc_macro2::TokenStream;
use quote::{format_ident, quote};

use super::body::Writer;
use super::slots::{Slots, Width};
use super::tokens;
use crate::model::{EffectId, Stacking};

pub(super) fn function(writer: &mut Writer<'_>, id: EffectId) -> TokenStream {
    let emitter = writer.emitter;
    let effect = &emitter.model[id];
    let slots = Slots::new(emitter, effect, &emitter.rules[id.0]);
    let (width, count, initial) = (slots.width.tokens(), tokens::index(slots.initial.len()), &slots.initial);
    let tally_type = quote!(#width, #count);
    let statements = writer.statements(&slots.updates, &tally_type);
    let amount = amount(&slots, effect.formula());
    let (name, doc) = (format_ident!("effect_{}", id.0), tokens::doc(&format!("`{}`", effect.name.ident)));
    quote! {
        #doc
        #[inline]
        fn #name(facts: &(impl Facts + ?Sized), memo: &mut Memo, trace: impl rt::Trace) -> i32 {
            let tally = &mut rt::Tally::<#tally_type, _>::new([#(#initial),*], trace);
            #statements
            #amount
        }
    }
}

fn amount(slots: &Slots, formula: Formula) -> TokenStream {
    let (least, greatest) = formula.limits;
    let is_only_added = slots.percents.is_empty() && slots.factors.is_empty();
    let mut amount = whole(slots, formula);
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
