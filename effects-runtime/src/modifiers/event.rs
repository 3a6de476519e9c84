//! What a game is told as time passes.

use crate::Fixed;

/// Names one instance, for as long as it is on its actor.
///
/// No later instance of those `Modifiers` has the same handle, also after a clone or a load. It means nothing on
/// another actor.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(transparent))]
pub struct Handle(pub(super) u64);

/// Something that happened while a clock advanced. `M` is the generated `Modifier`, and `K` the kind of pulses.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Event<M, K> {
    /// An `every` came round.
    Pulse(Pulse<M, K>),
    /// An instance ran out.
    Ended(Ended<M>),
}

/// One pulse of an instance, or several that are alike.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Pulse<M, K> {
    /// What the rules call it: the `Hurt` of `every 1 Second: Hurt 5`.
    pub kind: K,
    /// The amount of each.
    pub amount: Fixed,
    /// How many there were. It is at least 1.
    pub count: u64,
    /// The instance.
    pub handle: Handle,
    /// Its modifier and arguments.
    pub modifier: M,
    /// Its source.
    pub source: u64,
}

impl<M, K> Pulse<M, K> {
    /// The amount times the count. It saturates.
    #[must_use]
    pub fn total(&self) -> Fixed {
        Fixed::from_millionths(self.amount.millionths().saturating_mul(self.count.try_into().unwrap_or(i64::MAX)))
    }
}

/// An instance that time has ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Ended<M> {
    /// What ended it.
    pub why: Ending,
    /// The handle that it had.
    pub handle: Handle,
    /// Its modifier and arguments.
    pub modifier: M,
    /// Its source.
    pub source: u64,
}

/// Why an instance ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Ending {
    /// What it `lasts` has passed.
    Expired,
    /// It lost its last stack.
    Decayed,
}
