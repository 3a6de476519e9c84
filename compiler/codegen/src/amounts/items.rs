//! Puts the items of a section file together.

use effects_core::model::Model;
use effects_core::source::Sources;
use quote::quote;

use super::emitter::Emitter;
use super::{adapter, answers, facts, kinds, queries, reading, rule_tables, rules_handle, snapshot, target};
use crate::generated::Generated;
use crate::paths::Paths;
use crate::tokens;

pub(crate) fn generate(model: &Model, sources: &Sources, paths: &Paths) -> Generated {
    let emitter = Emitter::new(model, sources, paths);
    let runtime = paths.runtime();
    let kind_names = model.kinds.iter().map(|kind| tokens::ident(&kind.name.ident));
    let alias = model.adapter.as_ref().map(|adapter| adapter::alias(adapter, &runtime));
    let exports = quote! {
        #[allow(unused_imports)]
        pub use effects_generated::{Facts, Rules, Target, kinds::{Effect, Fact #(, #kind_names)*}};
        #alias
    };
    let parts = [
        kinds::items,
        facts::items,
        reading::items,
        target::items,
        snapshot::items,
        queries::items,
        rule_tables::items,
        rules_handle::items,
        adapter::items,
    ];
    let parts = parts.map(|items| items(&emitter));
    Generated { exports, items: quote!(#(#parts)*), modules: answers::modules(&emitter) }
}
