//! The enums, with their names and their tables.

use std::collections::BTreeMap;

use proc_macro2::TokenStream;
use quote::{ToTokens, format_ident, quote};

use crate::emitter::Emitter;
use crate::tokens;
use effects_core::model::{Attribute, KindId, Name, Sort, Value, ValueId};

/// A kind of the model, or the effects, or the facts.
struct Enum<'a> {
    name: &'a Name,
    values: Vec<&'a Name>,
    /// What its tables are called: `NAMES_3`, `NAMES_EFFECT`.
    suffix: String,
    derives: &'a [TokenStream],
}

pub(crate) fn items(emitter: &Emitter<'_>) -> TokenStream {
    let model = emitter.model;
    let derives = &emitter.paths.derives[..];
    let effect = Name::new("Effect", None).with_help("A number that the rules work out for a target.");
    let fact = Name::new("Fact", None).with_help("One of the things that a game can say about a target.");
    let mut enums: Vec<_> = (model.kinds.iter().enumerate())
        .map(|(index, kind)| Enum {
            name: &kind.name,
            values: kind.values.iter().collect(),
            suffix: index.to_string(),
            derives,
        })
        .collect();
    enums.push(Enum {
        name: &effect,
        values: model.effects.iter().map(|effect| &effect.name).collect(),
        suffix: "EFFECT".into(),
        derives,
    });
    enums.push(Enum {
        name: &fact,
        values: model.facts.iter().map(|fact| &fact.name).collect(),
        suffix: "FACT".into(),
        derives: &[],
    });

    let declarations = enums.iter().map(Enum::declaration);
    let implementations = enums.iter().map(Enum::implementations);
    let accessors = model.kind_ids().map(|kind| accessors(emitter, kind));
    quote! {
        pub mod kinds {
            #(#declarations)*
        }
        use kinds::{Effect, Fact};

        #(#implementations)*
        #(#accessors)*
    }
}

impl Enum<'_> {
    fn declaration(&self) -> TokenStream {
        let (name, derives) = (tokens::ident(&self.name.ident), self.derives);
        let doc = tokens::plain_doc(&self.name.help, || format!("The ruleset's kind {}.", self.name.rule_name));
        let variants = self.values.iter().map(|value| {
            let (doc, variant) = (tokens::plain_doc(&value.help, || value.label.clone()), tokens::ident(&value.ident));
            quote!(#doc #variant,)
        });
        quote! {
            #doc
            #[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash #(, #derives)*)]
            pub enum #name {
                #(#variants)*
            }
        }
    }

    fn implementations(&self) -> TokenStream {
        let (name, kind_name) = (tokens::ident(&self.name.ident), &self.name.rule_name);
        let [values, names, labels, idents] =
            ["VALUES", "NAMES", "LABELS", "IDENTS"].map(|table| format_ident!("{table}_{}", self.suffix));
        let variants = self.values.iter().map(|value| tokens::ident(&value.ident));
        let strings = |cell: fn(&Name) -> &String| {
            let cells = self.values.iter().map(|value| cell(value));
            quote!(&[#(#cells),*])
        };
        let (name_table, ident_table) = (strings(|value| &value.rule_name), strings(|value| &value.ident));
        let has_labels = self.values.iter().any(|value| value.label != value.rule_name);
        let label_table = if has_labels { strings(|value| &value.label) } else { quote!(#names) };
        let aliases = self.values.iter().flat_map(|value| {
            value.aliases.iter().map(|alias| {
                let variant = tokens::ident(&value.ident);
                quote!((#alias, Self::#variant))
            })
        });
        let (length, words) = (tokens::index(self.values.len()), tokens::index(self.values.len().div_ceil(64)));
        quote! {
            const #values: &[kinds::#name] = &[#(kinds::#name::#variants),*];
            const #names: &[&str] = #name_table;
            const #labels: &[&str] = #label_table;
            const #idents: &[&str] = #ident_table;

            impl kinds::#name {
                /// Every value, in the order of the ruleset.
                pub const ALL: &'static [Self] = #values;

                /// The name that rules and saved games use.
                #[must_use]
                pub const fn rule_name(self) -> &'static str {
                    #names[self as usize]
                }

                /// The name to show to players.
                #[must_use]
                pub const fn label(self) -> &'static str {
                    #labels[self as usize]
                }
            }

            #[automatically_derived]
            impl rt::Kind for kinds::#name {
                const ALL: &'static [Self] = #values;
                const NAME: &'static str = #kind_name;
                const ALIASES: &'static [(&'static str, Self)] = &[#(#aliases),*];
                type Words = [u64; #words];
                type Numbers = [i32; #length];

                fn rule_name(self) -> &'static str {
                    #names[self as usize]
                }

                fn label(self) -> &'static str {
                    #labels[self as usize]
                }

                #[inline]
                fn index(self) -> usize {
                    self as usize
                }
            }

            // By table, because the derive takes gigabytes on a large enum.
            #[automatically_derived]
            impl ::core::fmt::Debug for kinds::#name {
                fn fmt(&self, f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
                    f.pad(#idents[*self as usize])
                }
            }

            #[automatically_derived]
            impl ::core::fmt::Display for kinds::#name {
                fn fmt(&self, f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
                    ::core::fmt::Display::fmt(&rt::Shown(#labels[*self as usize]), f)
                }
            }

            #[automatically_derived]
            impl ::core::str::FromStr for kinds::#name {
                type Err = rt::UnknownName;

                fn from_str(rule_name: &str) -> Result<Self, rt::UnknownName> {
                    rt::parse(rule_name)
                }
            }

            rt::serde_by_name!(kinds::#name);
        }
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
