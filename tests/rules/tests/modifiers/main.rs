//! Modifiers, as a game meets them.

mod basics;

mod statuses {
    effects_macros::effects!("rulesets/statuses.rules");
}
