//! What a node comes to.

use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::fmt::{self, Display};

use super::label::{Label, Word};
use crate::Fixed;

/// What a [`Node`](super::Node) or an argument comes to.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Value {
    /// `none`.
    None,
    /// Any number, cut to six decimals. One beyond the range of a `Fixed` is the nearest that fits.
    Number(Fixed),
    /// `true` or `false`.
    Flag(bool),
    /// One value of a kind.
    One(Label),
    /// Any number of them, in their kind's order.
    Set(Vec<Label>),
    /// `self`, or the parameter that passed another actor.
    Actor(Label),
}

impl Value {
    /// The value in words, given the text for a key and a label, and for a number.
    pub(super) fn worded(&self, text: impl Fn(&str, &str) -> String, number: impl Fn(Fixed) -> String) -> String {
        let word = |word: Word| text(word.0, word.1);
        let label = |label: &Label| text(&label.key, &label.text);
        match self {
            Self::None => word(Word::NONE),
            Self::Number(value) => number(*value),
            Self::Flag(flag) => word(if *flag { Word::YES } else { Word::NO }),
            Self::One(name) | Self::Actor(name) => label(name),
            Self::Set(members) if members.is_empty() => word(Word::NONE),
            Self::Set(members) => members.iter().map(label).collect::<Vec<_>>().join(", "),
        }
    }
}

impl Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        crate::text::Shown(&self.worded(|_, text| text.into(), |number| number.to_string())).fmt(f)
    }
}
