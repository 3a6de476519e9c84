//! Writes tests as Rust expressions, over local variables that hold the facts.

use std::collections::BTreeMap;

use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote};

use super::effect_function::remembered_effect;
use super::plan::Logic;
use super::{Emitter, tokens};
use effects_core::model::{FactId, Input, Shape, ValueId};

/// The longest chain of `&` or `|` without brackets. rustc recurses once for each operator.
const LONGEST_CHAIN: usize = 16;

impl Emitter<'_> {
    /// The variable that holds an input. Its numbers keep it apart from every other name.
    pub(super) fn local(&self, input: Input) -> Ident {
        let name = |fact: FactId| self.snake_names[fact.0].trim_start_matches('_');
        tokens::ident(&match input {
            Input::Fact(fact) => format!("f{}_{}", fact.0, name(fact)),
            Input::Entry(fact, value) => format!("f{}v{}_{}", fact.0, value.0, name(fact)),
            Input::Effect(effect) => format!("e{}", effect.0),
        })
    }

    /// The `let` that reads an input.
    pub(super) fn read(&self, input: Input) -> TokenStream {
        let value = match input {
            Input::Fact(fact) => {
                let method = self.method(fact);
                match self.model[fact].shape {
                    Shape::One(_) => quote!(Facts::#method(facts)),
                    Shape::Set(_) => quote!(rt::Bits::new(Facts::#method(facts))),
                    _ => quote!(rt::Number::new(Facts::#method(facts))),
                }
            }
            Input::Entry(fact, value) => {
                let (method, value) = (self.method(fact), self.value_of(fact, value));
                quote!(rt::Number::new(Facts::#method(facts, #value)))
            }
            Input::Effect(effect) => {
                let function = remembered_effect(effect);
                quote!(rt::Number::new(Some(evaluation::#function(facts, memo))))
            }
        };
        let local = self.local(input);
        quote!(let #local = #value;)
    }

    /// The pattern or value for a position of a one-valued fact.
    pub(super) fn option(&self, fact: FactId, position: ValueId) -> TokenStream {
        if position.0 == self.value_count(fact) {
            return quote!(None);
        }
        let value = self.value_of(fact, position);
        quote!(Some(#value))
    }

    /// Cheap tests are joined by `&` and `|`, which do not branch.
    pub(super) fn expression(&self, logic: &Logic) -> TokenStream {
        let negated = |wanted: bool, test| if wanted { test } else { quote!(!#test) };
        match logic {
            Logic::Among { fact, positions } => self.among(*fact, &positions.iter().copied().collect::<Vec<_>>()),
            Logic::Known { input, wanted } => {
                let local = self.local(*input);
                let is_one = matches!(input, Input::Fact(fact) if matches!(self.model[*fact].shape, Shape::One(_)));
                negated(*wanted, if is_one { quote!(#local.is_some()) } else { quote!(#local.known) })
            }
            Logic::Meets { wanted: true, fact, values } => {
                let local = self.local(Input::Fact(*fact));
                let tests = by_word(values.iter().copied()).into_iter().map(|(word, mask)| {
                    let (word, mask) = (tokens::index(word), tokens::number(mask));
                    quote!(#local.any(#word, #mask))
                });
                chain(tests.collect(), &quote!(|))
            }
            Logic::Meets { wanted: false, .. } => self.conjunction(std::slice::from_ref(logic)),
            Logic::AtLeast { input, least, wanted } => {
                let (local, least) = (self.local(*input), tokens::number(*least));
                negated(*wanted, quote!(#local.at_least(#least)))
            }
            Logic::All(parts) if parts.is_empty() => quote!(true),
            Logic::Any(parts) if parts.is_empty() => quote!(false),
            Logic::All(parts) => self.conjunction(parts),
            Logic::Any(parts) => self.join(Vec::new(), parts.iter(), &quote!(|), &quote!(||)),
            Logic::Call { condition, wanted } => {
                let function = format_ident!("condition_{}", condition.0);
                negated(*wanted, quote!(evaluation::#function(facts, memo)))
            }
        }
    }

    fn among(&self, fact: FactId, positions: &[usize]) -> TokenStream {
        let (local, absent) = (self.local(Input::Fact(fact)), self.value_count(fact));
        match *positions {
            [position] if position == absent => quote!(#local.is_none()),
            [position] => {
                let value = self.value_of(fact, ValueId(position));
                quote!(rt::is(#local, #value))
            }
            [.., last] if positions.len() == absent && last != absent => quote!(#local.is_some()),
            _ => {
                let mask = tokens::words(positions.iter().copied(), absent + 1).into_iter().map(tokens::number);
                quote!(rt::among(#local, &[#(#mask),*]))
            }
        }
    }

    /// All that a set must have and must lack within one word becomes one comparison.
    fn conjunction(&self, parts: &[Logic]) -> TokenStream {
        let mut exact = BTreeMap::<(FactId, usize), (u64, u64)>::new();
        let mut others = Vec::new();
        for part in parts {
            match part {
                Logic::Meets { fact, values, wanted } if !wanted || values.len() == 1 => {
                    for (word, bits) in by_word(values.iter().copied()) {
                        let (mask, expected) = exact.entry((*fact, word)).or_default();
                        *mask |= bits;
                        *expected |= if *wanted { bits } else { 0 };
                    }
                }
                _ => others.push(part),
            }
        }
        let exact = exact.into_iter().map(|((fact, word), (mask, expected))| {
            let (local, word) = (self.local(Input::Fact(fact)), tokens::index(word));
            let (mask, expected) = (tokens::number(mask), tokens::number(expected));
            quote!(#local.just(#word, #mask, #expected))
        });
        self.join(exact.collect(), others.into_iter(), &quote!(&), &quote!(&&))
    }

    /// Joins `cheap` and `parts`. Calls come last, and are skipped once the answer is known.
    fn join<'l>(
        &self,
        mut cheap: Vec<TokenStream>,
        parts: impl Iterator<Item = &'l Logic>,
        eager: &TokenStream,
        lazy: &TokenStream,
    ) -> TokenStream {
        let mut calls = Vec::new();
        for part in parts {
            let test = self.expression(part);
            match part {
                Logic::Call { .. } => calls.push(test),
                Logic::All(_) | Logic::Any(_) => cheap.push(quote!((#test))),
                Logic::Meets { values, .. } if by_word(values.iter().copied()).len() > 1 => cheap.push(quote!((#test))),
                _ => cheap.push(test),
            }
        }
        if !cheap.is_empty() {
            calls.insert(0, chain(cheap, eager));
        }
        chain(calls, lazy)
    }

    fn value_of(&self, fact: FactId, value: ValueId) -> TokenStream {
        self.value(self.model[fact].shape.kind().expect("a fact with values has a kind"), value)
    }

    pub(super) fn value_count(&self, fact: FactId) -> usize {
        self.model[fact].shape.kind().map_or(0, |kind| self.model[kind].values.len())
    }
}

fn by_word(values: impl Iterator<Item = usize>) -> BTreeMap<usize, u64> {
    let mut words = BTreeMap::new();
    for value in values {
        *words.entry(value / 64).or_default() |= 1 << (value % 64);
    }
    words
}

fn chain(operands: Vec<TokenStream>, operator: &TokenStream) -> TokenStream {
    if operands.len() > LONGEST_CHAIN {
        let links = operands.chunks(LONGEST_CHAIN).map(|link| chain(link.to_vec(), operator));
        return chain(links.map(|link| quote!((#link))).collect(), operator);
    }
    operands.into_iter().reduce(|left, right| quote!(#left #operator #right)).unwrap_or_default()
}
