//! Buffs, affixes and auras: what a `.rules` file declares as a `modifier`, and a game puts on an actor.
//!
//! An actor's **instances** are in its [`Modifiers`]. The generated `Rules` applies and advances them, as
//! [`ModifierRules`] describes. This serves any ruleset:
//!
//! ```
//! use effects_runtime::modifiers::Event;
//! use effects_runtime::{Fixed, ModifierRules, Modifiers};
//!
//! /// Lets one turn pass, shows what is still on, and gives the total of the pulses.
//! fn end_turn<R: ModifierRules>(rules: &R, modifiers: &mut Modifiers<R>, turn: R::Clock) -> Fixed {
//!     let mut total = Fixed::ZERO;
//!     rules.advance(modifiers, turn, 1, |event| {
//!         if let Event::Pulse(pulse) = event {
//!             total += pulse.total();
//!         }
//!     });
//!     for instance in modifiers.iter() {
//!         println!("{} x{}", instance.label(), instance.stacks());
//!     }
//!     total
//! }
//! ```

mod actor;
mod engine;
mod event;
mod listing;
mod nothing;
mod parameter;
mod rules;
#[cfg(feature = "serde")]
mod saved;
#[cfg(feature = "serde")]
mod saved_arguments;
mod standing;
mod time;

pub use actor::Modifiers;
pub use event::{Ended, Ending, Event, Handle, Pulse};
pub use listing::{Instance, Timer};
pub use nothing::Nothing;
pub use rules::ModifierRules;
pub use time::Time;

/// What `support` hands to generated code and to the compiler.
pub(crate) mod hidden {
    pub use alloc::borrow::Cow;

    pub use super::engine::{
        Again, Amount, BUILT_IN_EDITION, Happening, MAX_INSTANCES, MOST_CHAINS_FOLLOWED, PulseShape, Purpose, Rulebook,
        Shape, Shapes, Store, StoredInstance, TimerShape, Turn, short,
    };
    pub use super::parameter::{Holds, Names, Parameter};
    pub use super::rules::padded;
    #[cfg(feature = "serde")]
    pub use super::saved::{load_modifier, save_modifier};
    pub use super::standing::Standing;
    pub use super::{Event, Handle, ModifierRules, Modifiers, Nothing, Time};
}
