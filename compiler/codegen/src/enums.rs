//! The enums, with their names.

use effects_core::model::{Model, Name};
use proc_macro2::TokenStream;
use quote::{format_ident, quote};

use crate::tokens;

/// A kind of the model, or the effects, or the facts.
pub(crate) struct Enum<'a> {
    pub(crate) name: &'a Name,
    pub(crate) values: Vec<&'a Name>,
    /// What its tables are called: `NAMES_3`, `NAMES_EFFECT`.
    pub(crate) suffix: String,
    pub(crate) derives: &'a [TokenStream],
}

/// The module `kinds`, and what its enums implement.
pub(crate) fn items(enums: &[Enum<'_>]) -> TokenStream {
    let (declarations, implementations) =
        (enums.iter().map(Enum::declaration), enums.iter().map(Enum::implementations));
    quote! {
        pub mod kinds {
            #(#declarations)*
        }

        #(#implementations)*
    }
}

impl<'a> Enum<'a> {
    pub(crate) fn of_kinds(model: &'a Model, derives: &'a [TokenStream]) -> Vec<Self> {
        let kinds = model.kinds.iter().enumerate();
        kinds
            .map(|(index, kind)| Self {
                name: &kind.name,
                values: kind.values.iter().collect(),
                suffix: index.to_string(),
                derives,
            })
            .collect()
    }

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
