//! What generated code and the compiler need. None of this is public API.

#![allow(clippy::needless_bitwise_bool, reason = "each must become a few branch-free instructions")]

mod asking;
mod batch;
mod integers;
mod loaded;
mod reader;
mod reading;
mod reloaded;
mod tally;
pub mod testing;
mod trace;

pub use crate::arithmetic::{
    Contest, Entry, Formula, INSTANCE_TERM_LIMIT, Line, Operand, Outcome, Stacking, Steps, TERM_LIMIT, Term, clamp,
    scale,
};
pub use crate::exact::{Ranked, Ratio, Rounding, Sorter, multiply};
pub use crate::kind::parse;
pub use crate::rule::Notation;
#[cfg(feature = "serde")]
pub use crate::serde_by_name::ByName;
pub use crate::text::{Shown, is_disruptive};
pub use crate::{Amounts, Explanation, Fixed, Kind, Load, Op, Place, Question, Row, Rule, Ruleset, Set, UnknownName};
#[cfg(feature = "alloc")]
pub use crate::{Civilisation, State, View, modifiers::hidden::*};
#[cfg(feature = "alloc")]
pub use crate::{book, explain::Tree, explaining::*, values};
pub use asking::*;
pub use batch::*;
pub use integers::*;
pub use loaded::*;
pub use reader::*;
pub use reading::*;
pub use reloaded::*;
#[cfg(feature = "serde")]
pub use serde;
pub use tally::{Tally, offer};
pub use trace::{Record, Recording, Trace};

/// The set with these bits.
#[must_use]
pub const fn set<K: Kind>(words: K::Words) -> Set<K> {
    Set { words }
}

/// The amounts with these values.
#[inline]
#[must_use]
pub const fn amounts<E: Kind>(values: E::Numbers) -> Amounts<E> {
    Amounts { values }
}

/// Zeros, but for the amounts that `write` sets. Each is stored as it is worked out, and not kept for the end.
#[inline]
pub fn amounts_from<E: Kind>(write: impl FnOnce(&mut E::Numbers)) -> Amounts<E> {
    let mut amounts = Amounts::default();
    write(&mut amounts.values);
    amounts
}

/// Keeps its input only when this crate's feature `alloc` is on.
#[cfg(feature = "alloc")]
#[doc(hidden)]
#[macro_export]
macro_rules! __with_alloc {
    ($($item:item)*) => { $($item)* };
}

#[cfg(not(feature = "alloc"))]
#[doc(hidden)]
#[macro_export]
macro_rules! __with_alloc {
    ($($item:item)*) => {};
}

/// Is an error unless this crate's feature `alloc` is on.
#[cfg(feature = "alloc")]
#[doc(hidden)]
#[macro_export]
macro_rules! __modifiers_need_alloc {
    () => {};
}

#[cfg(not(feature = "alloc"))]
#[doc(hidden)]
#[macro_export]
macro_rules! __modifiers_need_alloc {
    () => {
        ::core::compile_error!("these rules have modifiers, which need the feature `alloc` of `effects-runtime`");
    };
}

/// Keeps its input only when this crate's feature `rayon` is on.
#[cfg(feature = "rayon")]
#[doc(hidden)]
#[macro_export]
macro_rules! __with_rayon {
    ($($item:item)*) => { $($item)* };
}

#[cfg(not(feature = "rayon"))]
#[doc(hidden)]
#[macro_export]
macro_rules! __with_rayon {
    ($($item:item)*) => {};
}

/// Keeps its input only when this crate's feature `serde` is on.
#[cfg(feature = "serde")]
#[doc(hidden)]
#[macro_export]
macro_rules! __with_serde {
    ($($item:item)*) => { $($item)* };
}

#[cfg(not(feature = "serde"))]
#[doc(hidden)]
#[macro_export]
macro_rules! __with_serde {
    ($($item:item)*) => {};
}

/// Implements serde for a kind when this crate's feature `serde` is on.
#[cfg(feature = "serde")]
#[doc(hidden)]
#[macro_export]
macro_rules! __serde_by_name {
    ($kind:ty) => {
        impl $crate::support::serde::Serialize for $kind {
            fn serialize<S: $crate::support::serde::Serializer>(
                &self,
                to: S,
            ) -> ::core::result::Result<S::Ok, S::Error> {
                $crate::support::serde::Serialize::serialize(&$crate::support::ByName(*self), to)
            }
        }

        impl<'de> $crate::support::serde::Deserialize<'de> for $kind {
            fn deserialize<D: $crate::support::serde::Deserializer<'de>>(
                from: D,
            ) -> ::core::result::Result<Self, D::Error> {
                $crate::support::serde::Deserialize::deserialize(from).map(|$crate::support::ByName(value)| value)
            }
        }
    };
}

#[cfg(not(feature = "serde"))]
#[doc(hidden)]
#[macro_export]
macro_rules! __serde_by_name {
    ($kind:ty) => {};
}

pub use crate::{
    __modifiers_need_alloc as modifiers_need_alloc, __serde_by_name as serde_by_name, __with_alloc as with_alloc,
    __with_rayon as with_rayon, __with_serde as with_serde,
};
