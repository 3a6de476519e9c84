//! Keeps an actor's instances as words. Compiled rules, loaded rules and the interpreter all drive this one engine.

mod advance;
mod agenda;
mod apply;
mod aura;
mod chains;
mod record;
mod reshape;
mod shape;
mod store;

pub use advance::Happening;
pub use chains::Turn;
pub use record::InstanceWords;
#[cfg(feature = "serde")]
pub(super) use record::{Countdown, Head};
pub use shape::{Again, Amount, BUILT_IN_EDITION, MAX_INSTANCES, Purpose, Rulebook, Shape, Shapes, TimerShape};
pub use store::Store;
