//! What a batch needs: the tables of the circuit, and the code that reads its columns.

use std::collections::BTreeMap;

use proc_macro2::{Literal, TokenStream};
use quote::quote;

use super::plan::{Logic, Signal, Simplifier, Tap, Wire, circuit};
use super::{Emitter, tokens};
use effects_core::model::{FactId, Input, Shape};

/// One word that is read from each target.
enum Column<'a> {
    /// One of a set's words, and which of its bits are tested.
    Members { fact: FactId, word: usize, mask: u64 },
    /// The answers to tests of one input, from the lowest bit up.
    Answers { input: Input, tests: Vec<&'a Logic> },
}

impl Column<'_> {
    fn tested(&self) -> u64 {
        match self {
            Self::Members { mask, .. } => *mask,
            Self::Answers { tests, .. } => u64::MAX >> (64 - tests.len()),
        }
    }
}

/// `batch`, which the runtime calls through. `fill_arms` work out one effect for many targets.
pub(super) fn items(emitter: &Emitter<'_>, simplifier: &Simplifier<'_>, fill_arms: &[TokenStream]) -> TokenStream {
    let circuit = circuit(emitter.model, simplifier, &emitter.rules, &emitter.reads);
    let (mut taps, mut gates) = (BTreeMap::new(), Vec::new());
    for (position, wire) in circuit.wires.iter().enumerate() {
        match wire {
            Wire::Tap(tap) => drop(taps.insert(tap, position)),
            Wire::Gate(inputs) => gates.push((inputs, position)),
        }
    }
    // The runtime wants the taps first, and those of one column together.
    let mut places = vec![0; circuit.wires.len()];
    for (place, &position) in taps.values().chain(gates.iter().map(|(_, position)| position)).enumerate() {
        places[position] = place;
    }
    let signal = |signal: &Signal| tokens::index(places[signal.wire] * 2 + usize::from(signal.is_opposite));

    let mut columns = Vec::new();
    let taps: Vec<_> = taps.into_keys().map(|tap| tokens::index(place(tap, &mut columns))).collect();
    let readers = columns.iter().enumerate().map(|(position, column)| {
        let (position, tested, word) =
            (tokens::index(position), tokens::number(column.tested()), word(emitter, column));
        quote!(#position => column.fill::<#tested, _>(targets, |facts| #word),)
    });
    let gate_starts = starts(gates.iter().map(|(inputs, _)| inputs.len()));
    let inputs = gates.iter().flat_map(|(inputs, _)| inputs.iter().map(signal));
    let effect_starts = starts(circuit.terms.iter().map(BTreeMap::len));
    let terms = circuit.terms.iter().flatten().map(|(each, &value)| {
        let (each, value) = (signal(each), tokens::number(value));
        quote!((#each, #value))
    });
    let wire_count = tokens::index(circuit.wires.len());
    quote! {
        pub fn batch<I: Iterator<Item: Facts>>() -> rt::Batch<Effect, I, #wire_count> {
            rt::Batch { weight: |effect| effect.rules().len(), all, fill, circuit: &CIRCUIT, read_column }
        }

        fn fill(effect: Effect, targets: impl Iterator<Item: Facts>, amounts: &mut [i32; rt::LANES]) {
            match effect {
                #(#fill_arms)*
                _ => amounts.fill(0),
            }
        }

        static CIRCUIT: rt::Circuit = rt::Circuit {
            taps: &[#(#taps),*],
            gates: &[#(#gate_starts),*],
            inputs: &[#(#inputs),*],
            effects: &[#(#effect_starts),*],
            terms: &[#(#terms),*],
        };

        fn read_column(position: usize, targets: impl Iterator<Item: Facts>, column: &mut rt::Column) {
            match position {
                #(#readers)*
                _ => {}
            }
        }
    }
}

/// Gives `tap` a bit in the last column or a new one, and returns the column times 64 plus that bit.
fn place<'a>(tap: &'a Tap, columns: &mut Vec<Column<'a>>) -> usize {
    let bit = match (tap, columns.last_mut()) {
        (Tap::Member(set, member), Some(Column::Members { fact, word, mask }))
            if (*set, member / 64) == (*fact, *word) =>
        {
            *mask |= 1 << (member % 64);
            member % 64
        }
        (Tap::Answer(read, test), Some(Column::Answers { input, tests })) if read == input && tests.len() < 64 => {
            tests.push(test);
            tests.len() - 1
        }
        (&Tap::Member(fact, member), _) => {
            columns.push(Column::Members { fact, word: member / 64, mask: 1 << (member % 64) });
            member % 64
        }
        (Tap::Answer(input, test), _) => {
            columns.push(Column::Answers { input: *input, tests: vec![test] });
            0
        }
    };
    (columns.len() - 1) * 64 + bit
}

/// A column's word for the variable `facts`.
fn word(emitter: &Emitter<'_>, column: &Column<'_>) -> TokenStream {
    match *column {
        Column::Members { fact, word, .. } => {
            let (method, word) = (emitter.method(fact), tokens::index(word));
            quote!(rt::members(Facts::#method(facts), #word))
        }
        Column::Answers { input: Input::Fact(fact), ref tests }
            if matches!(emitter.model[fact].shape, Shape::One(_)) =>
        {
            let mut table = vec![0_u64; emitter.value_count(fact) + 1];
            for (bit, test) in tests.iter().enumerate() {
                if let Logic::Among { positions, .. } = test {
                    for &position in positions {
                        table[position] |= 1 << bit;
                    }
                }
            }
            let (method, table) = (emitter.method(fact), table.into_iter().map(tokens::number));
            quote!(rt::look_up(Facts::#method(facts), &[#(#table),*]))
        }
        Column::Answers { input, ref tests } => {
            let (read, tests) = (emitter.read(input), tests.iter().map(|test| emitter.expression(test)));
            quote!({ #read rt::pack([#(#tests),*]) })
        }
    }
}

/// Where each of some runs starts, and then where the last one ends.
fn starts(lengths: impl Iterator<Item = usize>) -> Vec<Literal> {
    let ends = lengths.scan(0, |end, length| {
        *end += length;
        Some(*end)
    });
    [0].into_iter().chain(ends).map(tokens::index).collect()
}
