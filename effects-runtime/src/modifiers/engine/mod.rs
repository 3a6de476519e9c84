//! Keeps an actor's instances. Compiled rules, loaded rules and the interpreter all drive this one engine.

mod advance;
mod apply;
mod aura;
mod instance;
mod list;
mod record;
mod removal;
mod reshape;
mod shape;
mod store;
mod words;

pub use advance::Happening;
pub use instance::StoredInstance;
#[cfg(feature = "serde")]
pub(super) use record::{Countdown, Head, NextPulse};
pub use shape::{
    Again, Amount, BUILT_IN_EDITION, MAX_INSTANCES, PulseShape, Purpose, Rulebook, Shape, Shapes, TimerShape, short,
};
pub use store::Store;
pub use words::{MOST_CHAINS_FOLLOWED, Turn};
