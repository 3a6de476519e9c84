//! A character's sheet, in one pass over its affixes.

use games_benchmark::exile::Sheet;
use games_benchmark::exile::rules::Element;

use super::ByHand;
use super::affixes::{Affix, Hero, Multipliers, heroes};

const TENTH: i64 = 100_000;

impl ByHand for Sheet {
    type World = Vec<Hero>;

    fn world(&self) -> anyhow::Result<Vec<Hero>> {
        Ok(heroes(&self.characters))
    }

    fn pass_by_hand(&self, heroes: &mut Vec<Hero>, mut take: impl FnMut(i64)) {
        for &hero in &self.order {
            sheet(&heroes[hero]).into_iter().for_each(&mut take);
        }
    }
}

#[inline]
fn sheet(hero: &Hero) -> [i64; 10] {
    let (mut strength, mut life, mut mana) = (20, 38 + 12 * hero.level, 34 + 6 * hero.level);
    let (mut accuracy, mut evasion, mut armour, mut charges, mut ignite) = (0, 0, 0, 3, 0);
    let (mut resistance, mut max_resistance, mut taken, mut less_taken) = (-60, 75, 100, Multipliers::default());
    for &affix in &hero.affixes {
        match affix {
            Affix::Strength(roll) => strength += roll,
            Affix::Life(roll) => life += roll,
            Affix::Mana(roll) => mana += roll,
            Affix::Accuracy(roll) => accuracy += roll,
            Affix::Evasion(roll) => evasion += roll,
            Affix::Armour(roll) => armour += roll,
            Affix::Resistance(element, roll) => resistance += roll * i32::from(element == Element::Fire),
            Affix::MaxResistance(element, roll) => max_resistance += roll * i32::from(element == Element::Fire),
            Affix::ReducedTaken(roll) => taken -= roll,
            Affix::LessTaken(roll) => less_taken.insert(100 - roll),
            Affix::MaxCharges => charges += 1,
            Affix::Ignite(hit) => ignite = ignite.max(hit),
            _ => {}
        }
    }
    let (life, mana) = (i64::from(life + strength / 2), i64::from(mana));
    let resistance = resistance.min(max_resistance.min(90));
    let exposure = less_taken.times(i64::from((100 - resistance) * taken) * 100);
    let largest_fire_hit = if exposure == 0 { 0 } else { rounded(life * 1_000_000, exposure) };
    let regeneration = rounded(175 * mana, 1000) * TENTH;
    let burning = rounded(9 * i64::from(ignite) * exposure, 10 * TENTH) * TENTH;
    let [strength, accuracy, evasion, armour, charges] = [strength, accuracy, evasion, armour, charges].map(i64::from);
    [strength, life, mana, regeneration, accuracy, evasion, armour, largest_fire_hit, charges, burning]
}

/// Of numbers that are not negative.
#[inline]
fn rounded(dividend: i64, divisor: i64) -> i64 {
    (dividend + divisor / 2) / divisor
}
