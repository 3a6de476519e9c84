//! Modifiers, as a game meets them.

mod basics;
mod crowded;
mod extremes;
mod model;
mod pulses;
mod random_steps;
mod reloading;
mod saving;
mod shortcuts;

mod statuses {
    effects_macros::effects!("rulesets/statuses.rules");
}
