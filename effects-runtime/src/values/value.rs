//! What an expression can come to.

#[cfg(not(target_has_atomic = "ptr"))]
use alloc::rc::Rc as Shared;
#[cfg(target_has_atomic = "ptr")]
use alloc::sync::Arc as Shared;
use alloc::vec::Vec;

use super::types::{Sort, Type};
use crate::exact::Ratio;

/// A value's position in its kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ValueId(pub usize);

/// Those of a set. They are cheap to clone.
pub type Members = Shared<[ValueId]>;

/// The type beside it says which kind its positions belong to.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Value {
    None,
    Number(Ratio),
    Flag(bool),
    One(ValueId),
    /// Sorted, and each once.
    Set(Members),
    /// By position among a query's actors, where 0 is the one that the game asked about. It is never a constant.
    Actor(usize),
}

impl Value {
    pub fn whole(number: impl Into<i128>) -> Self {
        Self::Number(Ratio::whole(number.into()))
    }

    pub fn set(members: impl IntoIterator<Item = ValueId>) -> Self {
        let mut members: Vec<_> = members.into_iter().collect();
        members.sort_unstable();
        members.dedup();
        Self::Set(members.into())
    }
}

/// `value` as a fact or an argument of type `ty`: a number is cut and clamped.
#[must_use]
pub fn convert(value: Value, ty: Type) -> Value {
    match (&value, ty.sort) {
        (&Value::Number(number), Sort::Number(domain)) if domain.limits.is_some() => {
            let word = domain.word(number);
            if domain.is_whole { Value::whole(word) } else { Value::Number(Ratio::from_millionths(word.into())) }
        }
        _ => value,
    }
}
