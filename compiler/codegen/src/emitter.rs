//! What several parts of the output need to know of a model.

use effects_core::model::{EffectId, FactId, KindId, Model, Reads, Rule, ValueId};
use effects_core::source::Sources;
use proc_macro2::{Ident, TokenStream};
use quote::quote;

use crate::paths::Paths;
use crate::tokens;

pub(crate) struct Emitter<'a> {
    pub(crate) model: &'a Model,
    pub(crate) sources: &'a Sources,
    pub(crate) paths: &'a Paths,
    /// By effect.
    pub(crate) rules: Vec<Vec<&'a Rule>>,
    pub(crate) reads: Vec<Reads>,
    pub(crate) required_facts: Vec<FactId>,
    /// By fact, the positions of the effects that read it.
    pub(crate) readers: Vec<Vec<usize>>,
    /// By fact. Working these out at each use would be slow in an unoptimised macro.
    pub(crate) snake_names: Vec<String>,
    pub(crate) methods: Vec<Ident>,
}

impl<'a> Emitter<'a> {
    pub(crate) fn new(model: &'a Model, sources: &'a Sources, paths: &'a Paths) -> Self {
        let reads = model.reads();
        let snake_names: Vec<_> = model.facts.iter().map(|fact| fact.name.snake_case()).collect();
        let methods = snake_names.iter().map(|name| tokens::method(name)).collect();
        let mut readers = vec![Vec::new(); model.facts.len()];
        for (effect, reads) in reads.iter().enumerate() {
            reads.facts.iter().for_each(|fact| readers[fact.0].push(effect));
        }
        let (rules, required_facts) = (model.rules_by_effect(), model.required_facts(&reads));
        Self { model, sources, paths, rules, reads, required_facts, readers, snake_names, methods }
    }

    pub(crate) fn kind_type(&self, kind: KindId) -> TokenStream {
        let name = tokens::ident(&self.model[kind].name.ident);
        quote!(kinds::#name)
    }

    pub(crate) fn value(&self, kind: KindId, value: ValueId) -> TokenStream {
        let (kind, value) =
            (tokens::ident(&self.model[kind].name.ident), tokens::ident(&self.model[kind][value].ident));
        quote!(kinds::#kind::#value)
    }

    pub(crate) fn effect(&self, effect: EffectId) -> TokenStream {
        let variant = tokens::ident(&self.model[effect].name.ident);
        quote!(Effect::#variant)
    }

    /// The method of `Facts`.
    pub(crate) fn method(&self, fact: FactId) -> &Ident {
        &self.methods[fact.0]
    }
}
