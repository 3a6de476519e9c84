//! `Modifier` and `Modifiers`, and the methods of `Rules` that apply and advance them.

use effects_core::model::{Domain, KindId, MILLION, ModifierId, Sort, Type, VariableId};
use proc_macro2::TokenStream;
use quote::{format_ident, quote};

use super::scope::Scope;
use crate::tokens;

impl Scope<'_> {
    /// `timing` is the items of `ModifierRules` that say how modifiers stack and last.
    pub(super) fn modifiers(self, timing: &TokenStream) -> TokenStream {
        let (model, declaration, methods) = (self.model, self.modifier_enum(), self.modifier_methods());
        let (tag, pulse) = (self.kind_or_nothing(model.tag_kind), self.kind_or_nothing(model.pulse_kind));
        let count =
            |id: ModifierId| model[id].parameters.iter().map(|&id| self.word_count(model[id].ty)).sum::<usize>();
        let most_words = tokens::index(1 + model.modifier_ids().map(count).max().unwrap_or(0));
        let (to_words, of_words) = (
            model.modifier_ids().map(|id| self.arm_to_words(id)),
            model.modifier_ids().map(|id| self.arm_of_words(id)),
        );
        let parameters = model.modifiers.iter().map(|modifier| {
            let parameters = modifier.parameters.iter().map(|&parameter| self.parameter(parameter));
            quote!(&[#(#parameters),*])
        });
        quote! {
            rt::modifiers_need_alloc!();

            #declaration

            /// The instances of modifiers that are on one actor.
            pub type Modifiers = rt::Modifiers<Rules>;

            #methods

            #[automatically_derived]
            impl rt::ModifierRules for Rules {
                type Modifier = Modifier;
                type Name = kinds::ModifierName;
                type Clock = kinds::Clock;
                type Tag = #tag;
                type Pulse = #pulse;
                type Words = [i64; #most_words];

                const PARAMETERS: &'static [&'static [rt::Parameter]] = &[#(#parameters),*];

                #timing

                #[inline]
                fn words(modifier: Modifier) -> (Self::Words, usize) {
                    match modifier {
                        #(#to_words)*
                    }
                }

                #[inline]
                fn name(modifier: Modifier) -> kinds::ModifierName {
                    modifier.name()
                }

                #[inline]
                fn modifier(name: kinds::ModifierName, words: &[i64]) -> Modifier {
                    match name {
                        #(#of_words)*
                    }
                }
            }
        }
    }

    fn kind_or_nothing(self, kind: Option<KindId>) -> TokenStream {
        kind.map_or(quote!(rt::Nothing), |kind| self.kind(kind))
    }

    fn modifier_enum(self) -> TokenStream {
        let model = self.model;
        let variants = model.modifiers.iter().map(|modifier| {
            let (name, doc) = (&modifier.name, tokens::plain_doc(&modifier.name.help, || modifier.name.label.clone()));
            let fields = modifier.parameters.iter().map(|&parameter| {
                let (name, ty) = (self.variable(parameter), self.ty(model[parameter].ty));
                let doc = tokens::plain_doc("", || format!("The parameter {}.", model[parameter].name));
                let limits = tokens::limits(model[parameter].ty, "A number outside those is clamped.");
                quote!(#doc #limits #name: #ty,)
            });
            let (name, fields) =
                (tokens::ident(&name.ident), (!modifier.parameters.is_empty()).then(|| quote!({ #(#fields)* })));
            quote!(#doc #name #fields,)
        });
        let names = model.modifiers.iter().map(|modifier| {
            let (name, rest) =
                (tokens::ident(&modifier.name.ident), (!modifier.parameters.is_empty()).then(|| quote!({ .. })));
            quote!(Self::#name #rest => kinds::ModifierName::#name,)
        });
        quote! {
            /// Something to put on an actor with [`Rules::apply`], with its arguments.
            #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
            pub enum Modifier {
                #(#variants)*
            }

            impl Modifier {
                /// Which modifier it is, without the arguments.
                #[inline]
                #[must_use]
                pub const fn name(self) -> kinds::ModifierName {
                    match self {
                        #(#names)*
                    }
                }
            }

            rt::with_serde! {
                #[automatically_derived]
                impl rt::serde::Serialize for Modifier {
                    fn serialize<S: rt::serde::Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
                        rt::save_modifier::<Rules, S>(*self, to)
                    }
                }

                #[automatically_derived]
                impl<'de> rt::serde::Deserialize<'de> for Modifier {
                    fn deserialize<D: rt::serde::Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
                        rt::load_modifier::<Rules, D>(from)
                    }
                }
            }
        }
    }

    fn modifier_methods(self) -> TokenStream {
        let pulse = self.kind_or_nothing(self.model.pulse_kind);
        let by_tag = self.model.tag_kind.map(|tag| self.kind(tag)).map(|tag| {
            quote! {
                /// Whether a modifier has a tag.
                #[must_use]
                pub fn has_tag(&self, modifier: kinds::ModifierName, tag: #tag) -> bool {
                    rt::ModifierRules::has_tag(self, modifier, tag)
                }

                /// Removes the instances of every modifier that has a tag, and says how many those were.
                pub fn remove_tagged(&self, modifiers: &mut Modifiers, tag: #tag) -> usize {
                    rt::ModifierRules::remove_tagged(self, modifiers, tag)
                }
            }
        });
        quote! {
            impl Rules {
                /// Applies a modifier from the source 0. See [`apply_from`](Self::apply_from).
                #[inline]
                pub fn apply(&self, modifiers: &mut Modifiers, modifier: Modifier) -> Option<rt::Handle> {
                    rt::ModifierRules::apply(self, modifiers, modifier)
                }

                /// Applies a modifier, and gives the handle of the instance that it made or met again.
                ///
                /// A source is a number of the game's choosing, such as an entity's id. It changes nothing, and gives
                /// `None`, if a duration or `adds` is 0 or less, or if it would pass the limit of 2^24 instances.
                #[inline]
                pub fn apply_from(&self, modifiers: &mut Modifiers, modifier: Modifier, source: u64) -> Option<rt::Handle> {
                    rt::ModifierRules::apply_from(self, modifiers, modifier, source)
                }

                /// Lets time pass on a clock, and calls `on_event` with each pulse and ending, instance by instance.
                ///
                /// `time` is a whole count, a `Fixed` or a `Duration`, of which a second counts as 1.
                #[inline]
                pub fn advance(
                    &self,
                    modifiers: &mut Modifiers,
                    clock: kinds::Clock,
                    time: impl Into<rt::Time>,
                    on_event: impl FnMut(rt::Event<Modifier, #pulse>),
                ) {
                    rt::ModifierRules::advance(self, modifiers, clock, time, on_event);
                }

                /// Makes `aura` all that this source's aura holds on the actor, and says whether that changed anything.
                ///
                /// Call it as often as you like, with nothing once the actor is out of reach.
                pub fn set_aura(&self, modifiers: &mut Modifiers, source: u64, aura: impl IntoIterator<Item = Modifier>) -> bool {
                    rt::ModifierRules::set_aura(self, modifiers, source, aura)
                }

                #by_tag
            }
        }
    }

    fn arm_to_words(self, id: ModifierId) -> TokenStream {
        let (modifier, name) = (&self.model[id], tokens::ident(&self.model[id].name.ident));
        let (mut fields, mut words) = (Vec::new(), Vec::new());
        for (position, &parameter) in modifier.parameters.iter().enumerate() {
            let (field, variable, ty) =
                (self.variable(parameter), format_ident!("argument_{position}"), self.model[parameter].ty);
            fields.push(quote!(#field: #variable));
            words.extend(self.to_words(&clamped(&quote!(#variable), ty), ty));
        }
        let fields = (!fields.is_empty()).then(|| quote!({ #(#fields),* }));
        quote!(Modifier::#name #fields => rt::padded([1 #(, #words)*]),)
    }

    fn arm_of_words(self, id: ModifierId) -> TokenStream {
        let (modifier, name, mut start) = (&self.model[id], tokens::ident(&self.model[id].name.ident), 1);
        let fields = modifier.parameters.iter().map(|&parameter| {
            let (field, value) = (self.variable(parameter), self.of_words(&mut start, self.model[parameter].ty));
            quote!(#field: #value)
        });
        let fields = (!modifier.parameters.is_empty()).then(|| quote!({ #(#fields),* }));
        quote!(kinds::ModifierName::#name => Modifier::#name #fields,)
    }

    fn parameter(self, id: VariableId) -> TokenStream {
        let (name, Type { sort, is_optional }) = (&self.model[id].name, self.model[id].ty);
        let with_names = |variant: TokenStream, kind| {
            let kind = self.kind(kind);
            quote!(#variant(rt::Names::of::<#kind>()))
        };
        let holds = match sort {
            Sort::Number(domain) => {
                let [least, greatest] = limits(domain).map(tokens::number);
                if domain.is_whole { quote!(Whole(#least, #greatest)) } else { quote!(Decimal(#least, #greatest)) }
            }
            Sort::One(kind) => with_names(quote!(One), kind),
            Sort::Set(kind) => with_names(quote!(Set), kind),
            // A parameter of the last three is an error, so nothing is ever saved.
            Sort::Flag | Sort::Actor | Sort::Nothing | Sort::Error => quote!(Flag),
        };
        quote!(rt::Parameter { name: #name, holds: rt::Holds::#holds, is_optional: #is_optional })
    }
}

/// The least and the greatest word of a number.
fn limits(domain: Domain) -> [i64; 2] {
    let (least, greatest) = domain.limits.unwrap_or((i64::from(i32::MIN) * MILLION, i64::from(i32::MAX) * MILLION));
    [least, greatest].map(|limit| if domain.is_whole { limit / MILLION } else { limit })
}

/// An argument, within the range of its parameter.
fn clamped(value: &TokenStream, ty: Type) -> TokenStream {
    let Sort::Number(domain) = ty.sort else { return value.clone() };
    let [least, greatest] = limits(domain)
        .map(tokens::number)
        .map(|limit| if domain.is_whole { quote!(#limit) } else { quote!(rt::Fixed::from_millionths(#limit)) });
    if ty.is_optional {
        quote!(#value.map(|number| Ord::clamp(number, #least, #greatest)))
    } else {
        quote!(Ord::clamp(#value, #least, #greatest))
    }
}
