//! How citizens feel. The order of the steps is the point: see [`city_mood`].

use serde::Deserialize;

use super::government;
use crate::rules::{Effect, Facts};

/// Citizens beyond this many are born unhappy.
const CROWDED: i32 = 4;
/// Citizens beyond this many are born angry.
const OVERCROWDED: i32 = 14;
const LUXURY_PER_CITIZEN: i32 = 2;

/// A city's citizens, from best to worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[allow(missing_docs, reason = "the names say it all")]
pub struct Mood {
    pub happy: i32,
    pub content: i32,
    pub unhappy: i32,
    pub angry: i32,
}

/// What bears on a city's mood, apart from effects.
#[derive(Clone, Copy, Debug)]
pub struct Pressures {
    /// The number of citizens.
    pub size: i32,
    /// The city's luxury.
    pub luxury: i32,
    /// The units that could impose martial law.
    pub garrison: i32,
    /// The city's units that are in none of their owner's cities.
    pub in_the_field: i32,
}

/// A city's mood: luxury, `Make_Content`, martial law, units in the field, then the final effects.
pub fn city_mood(city: &impl Facts, pressures: Pressures) -> Mood {
    let (policy, amount) = (government::policy(city), |effect: Effect| effect.amount(city));
    let unhappiness = field_unhappiness(
        pressures.in_the_field,
        policy.unhappiness_per_unit,
        amount(Effect::MakeContentMilPer),
        amount(Effect::MakeContentMil),
    );
    Mood::of_size(pressures.size)
        .cheer(pressures.luxury / LUXURY_PER_CITIZEN, 0)
        .calm(amount(Effect::MakeContent))
        .calm(pressures.garrison.min(policy.martial_law))
        .upset(unhappiness)
        .finish(amount(Effect::MakeHappy), amount(Effect::ForceContent), amount(Effect::NoUnhappy))
}

/// The unhappiness that `units` in the field cause, after relief for each of them and for all.
pub fn field_unhappiness(units: i32, per_unit: i32, relief_per_unit: i32, relief: i32) -> i32 {
    (units * (per_unit - relief_per_unit).max(0) - relief).max(0)
}

impl Mood {
    fn of_size(size: i32) -> Self {
        let (content, angry) = (size.min(CROWDED), (size - OVERCROWDED).max(0));
        Self { happy: 0, content, unhappy: size - content - angry, angry }
    }

    /// Turns angry citizens unhappy, then unhappy ones content, for a point each.
    #[must_use]
    pub fn calm(mut self, mut points: i32) -> Self {
        shift(&mut self.angry, &mut self.unhappy, 1, &mut points);
        shift(&mut self.unhappy, &mut self.content, 1, &mut points);
        self
    }

    /// Spends the unhappiness from units in the field, on content citizens first.
    #[must_use]
    pub fn upset(mut self, mut points: i32) -> Self {
        shift(&mut self.content, &mut self.unhappy, 1, &mut points);
        shift(&mut self.happy, &mut self.unhappy, 2, &mut points);
        shift(&mut self.happy, &mut self.content, 1, &mut points);
        self
    }

    /// The last step: `Make_Happy`, `Force_Content` and `No_Unhappy`, in that order.
    #[must_use]
    pub fn finish(self, make_happy: i32, force_content: i32, no_unhappy: i32) -> Self {
        let mood = self.cheer(make_happy.max(0), force_content);
        if no_unhappy > 0 { mood.calm(i32::MAX) } else { mood }
    }

    /// Turns content citizens happy, then calms with the points that are left and `calming` more.
    fn cheer(mut self, mut points: i32, calming: i32) -> Self {
        shift(&mut self.content, &mut self.happy, 1, &mut points);
        self.calm(points + calming)
    }

    /// Whether the unhappy outweigh the happy. An angry citizen counts twice.
    pub fn is_disorder(self) -> bool {
        self.unhappy + 2 * self.angry > self.happy
    }
}

/// Moves as many citizens as the points pay for.
fn shift(from: &mut i32, to: &mut i32, price: i32, points: &mut i32) {
    let moved = (*points / price).clamp(0, *from);
    *from -= moved;
    *to += moved;
    *points -= moved * price;
}
