//! What an expression can come to.

use std::sync::Arc;

use effects_runtime::support::Ratio;

use super::ids::ValueId;

/// The type beside it says which kind its positions belong to.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Value {
    None,
    Number(Ratio),
    Flag(bool),
    One(ValueId),
    /// Sorted, and each once.
    Set(Arc<[ValueId]>),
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
