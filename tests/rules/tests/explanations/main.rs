//! Explanations, as a game meets them.

mod agreement;
mod sizes;
mod tooltips;
mod walking;

mod explained {
    effects_macros::effects!("rulesets/explained.rules");
}
