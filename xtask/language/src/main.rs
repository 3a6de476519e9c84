//! Runs the tests of each ruleset, compiled and then loaded.
//!
//! For each of those two it prints a line: the tests, those that failed, the runs and the conditions that were checked.
//! Failures go to standard error.

#![deny(warnings)]

#[allow(dead_code, reason = "without the reference data there are no rulesets")]
mod ways;

macro_rules! rulesets {
    ($($module:ident = $path:tt),*) => {
        $(mod $module {
            effects_macros::effects!($path, allow = [warnings]);
        })*

        const RULESETS: &[fn() -> anyhow::Result<()>] = &[$(|| ways::run::<$module::Rules>($path)),*];
    };
}

include!(concat!(env!("OUT_DIR"), "/rulesets.rs"));

fn main() -> anyhow::Result<()> {
    RULESETS.iter().try_for_each(|run| run())
}
