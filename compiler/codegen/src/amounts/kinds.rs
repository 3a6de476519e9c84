//! The enums, with their attributes and the effects that read them.

use std::collections::BTreeMap;

use proc_macro2::TokenStream;
use quote::{ToTokens, quote};

use super::emitter::Emitter;
use crate::enums::{self, Enum};
use crate::tokens;
use effects_core::model::{Attribute, KindId, Name, Sort, Value, ValueId};

pub(super) fn items(emitter: &Emitter<'_>) -> TokenStream {
    let model = emitter.model;
    let derives = &emitter.paths.derives[..];
    let effect = Name::new("Effect", None).with_help("A number that the rules work out for a target.");
    let fact = Name::new("Fact", None).with_help("One of the things that a game can say about a target.");
    let mut enums = Enum::of_kinds(model, derives);
    enums.push(Enum {
        name: &effect,
        values: model.effects.iter().map(|effect| &effect.name).collect(),
        suffix: "EFFECT".into(),
        derives,
    });
    enums.push(Enum {
        name: &fact,
        values: model
            .fact_ids()
            .filter(|fact| !model.unlisted_facts.contains(fact))
            .map(|fact| &model[fact].name)
            .collect(),
        suffix: "FACT".into(),
        derives: &[],
    });

    let enums = enums::items(&enums);
    let accessors = model.kind_ids().map(|kind| accessors(emitter, kind));
    quote! {
        #enums
        use kinds::{Effect, Fact};

        #(#accessors)*
    }
}

fn accessors(emitter: &Emitter<'_>, kind: KindId) -> TokenStream {
    let mut readers = BTreeMap::<ValueId, Vec<usize>>::new();
    for (effect, reads) in emitter.reads.iter().enumerate() {
        for &(_, value) in reads.values.range((kind, ValueId(0))..=(kind, ValueId(usize::MAX))) {
            readers.entry(value).or_default().push(effect);
        }
    }
    let arms = readers.into_iter().map(|(value, effects)| {
        let (value, effects) = (emitter.value(kind, value), tokens::set(effects, emitter.model.effects.len()));
        quote!(#value => #effects,)
    });
    let attributes = emitter.model[kind].attributes.iter().map(|each| attribute(emitter, each));
    let kind = emitter.kind_type(kind);
    quote! {
        impl #kind {
            /// The effects whose rules test for this value, directly or not.
            #[must_use]
            pub const fn effects(self) -> rt::Set<Effect> {
                match self {
                    #(#arms)*
                    _ => rt::Set::new(),
                }
            }

            #(#attributes)*
        }
    }
}

fn attribute(emitter: &Emitter<'_>, attribute: &Attribute) -> TokenStream {
    let (ty, kind) = (attribute.ty, attribute.ty.kind());
    let cell_type = match (ty.sort, kind.map(|kind| emitter.kind_type(kind))) {
        (Sort::Set(_), Some(kind)) => quote!(rt::Set<#kind>),
        (_, Some(kind)) => kind,
        (Sort::Flag, None) => quote!(bool),
        (_, None) => quote!(i32),
    };
    let cell_type = if ty.is_optional { quote!(Option<#cell_type>) } else { cell_type };
    let cells = attribute.cells.iter().map(|cell| {
        let value = match (cell, kind) {
            (Value::Number(number), _) => tokens::number(number.numerator()).into_token_stream(),
            (Value::Flag(flag), _) => quote!(#flag),
            (Value::One(value), Some(kind)) => emitter.value(kind, *value),
            (Value::Set(values), Some(kind)) => {
                tokens::set(values.iter().map(|value| value.0), emitter.model[kind].values.len())
            }
            _ => return quote!(None),
        };
        if ty.is_optional { quote!(Some(#value)) } else { value }
    });
    let (doc, method) = (tokens::doc(attribute.doc.unwrap_or_default()), tokens::method(&attribute.name.snake_case()));
    quote! {
        #doc
        #[must_use]
        pub const fn #method(self) -> #cell_type {
            const TABLE: &[#cell_type] = &[#(#cells),*];
            TABLE[self as usize]
        }
    }
}
