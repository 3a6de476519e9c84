//! What the effects do, one subject to a file.
//!
//! A formula is a pure function of amounts. A thin caller reads those from the rules, for any
//! `Facts`, and a method of `Game` applies the result.

pub mod city;
pub mod combat;
pub mod corruption;
pub mod diplomacy;
pub mod government;
pub mod growth;
pub mod mood;
pub mod movement;
pub mod nuclear;
pub mod output;
pub mod pollution;
pub mod production;
pub mod readiness;
pub mod research;
pub mod sight;
pub mod spaceship;
pub mod spies;
pub mod treasury;

/// More than any real game reaches, and little enough that the sums of a wild ruleset do not overflow.
const PLENTY: i32 = 1_000_000;

/// `rate` percent of `amount`, rounded towards 0.
pub fn percent(amount: i32, rate: i32) -> i32 {
    let share = i64::from(amount) * i64::from(rate) / 100;
    i32::try_from(share.clamp((-PLENTY).into(), PLENTY.into())).unwrap_or(PLENTY)
}

/// `amount` and `bonus` percent more, but not below 0.
pub fn with_bonus(amount: i32, bonus: i32) -> i32 {
    (amount + percent(amount, bonus)).max(0)
}

/// The number of items, in the type that amounts have.
pub fn count(items: impl IntoIterator) -> i32 {
    items.into_iter().map(|_| 1).sum()
}
