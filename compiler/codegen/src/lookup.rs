//! Writes a `match` whose arms each move one slot by a constant as a lookup in an array.
//!
//! The optimiser often leaves such a `match` as jumps, and a target's class or terrain is hard to predict.

use proc_macro2::TokenStream;
use quote::quote;

use super::body::Update;
use super::plan::{Logic, Step};
use super::{Emitter, tokens};
use effects_core::model::{FactId, Input, ValueId};

/// An array has a cell for every value of the kind, so a few rules on a large kind stay a `match`.
const MOST_CELLS_FOR_A_RULE: usize = 24;

/// The statement that does the same as a `match` on `fact`, if there is one.
pub(super) fn statement(
    emitter: &Emitter<'_>,
    fact: FactId,
    arms: &[(ValueId, Vec<Step>)],
    updates: &[Update],
) -> Option<TokenStream> {
    let only_rule = |(position, body): &(ValueId, Vec<Step>)| match &body[..] {
        [Step::Rule { index, test }] if *test == Logic::TRUE => Some((position.0, *index)),
        _ => None,
    };
    let rules: Vec<_> = arms.iter().map(only_rule).collect::<Option<_>>()?;
    let (method, slot) = updates[rules.first()?.1].constant_move()?;
    let cells = emitter.value_count(fact) + 1;
    let are_alike = rules.iter().all(|&(_, rule)| updates[rule].constant_move() == Some((method, slot)));
    if !are_alike || cells > MOST_CELLS_FOR_A_RULE * rules.len() {
        return None;
    }

    let (mut indices, mut values) = (vec![tokens::index(0); cells], vec![quote!(0); cells]);
    for &(position, rule) in &rules {
        (indices[position], values[position]) = (tokens::index(rule), updates[rule].value.clone());
    }
    let holds = emitter.expression(&Logic::Among { fact, positions: rules.iter().map(|rule| rule.0).collect() });
    let (local, method, slot) = (emitter.local(Input::Fact(fact)), tokens::ident(method), tokens::index(slot));
    Some(quote! {
        tally.#method(rt::look_up(#local, &[#(#indices),*]), #holds, #slot, rt::look_up(#local, &[#(#values),*]));
    })
}
