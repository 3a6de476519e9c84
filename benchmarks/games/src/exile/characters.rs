//! Random characters.

use rand::RngExt;

use super::rules::{Element, Facts, Modifier, Modifiers, Rules, Tag};
use crate::random::{self, Rng};

#[derive(Clone)]
pub struct Character {
    pub level: i32,
    pub modifiers: Modifiers,
}

impl Facts for Character {
    #[inline]
    fn level(&self) -> i32 {
        self.level
    }

    #[inline]
    fn modifiers(&self) -> &Modifiers {
        &self.modifiers
    }
}

/// Each has had 8 to 12 modifiers applied, which are of every sort.
pub(super) fn characters(rng: &mut Rng, count: usize) -> Vec<Character> {
    let character = |_| {
        let mut modifiers = Modifiers::new();
        for _ in 0..rng.random_range(8..=12) {
            let modifier = match rng.random_range(0..10) {
                0..3 => stat_affix(rng),
                3..5 => defence(rng),
                5..9 => offence(rng),
                _ => status(rng),
            };
            Rules::BUILT_IN.apply(&mut modifiers, modifier);
        }
        Character { level: rng.random_range(1..=100), modifiers }
    };
    (0..count).map(character).collect()
}

/// One that adds to strength, life, mana, armour or evasion.
pub(super) fn stat_affix(rng: &mut Rng) -> Modifier {
    match rng.random_range(0..5) {
        0 => Modifier::OfTheBrute { roll: rng.random_range(8..=55) },
        1 => Modifier::Healthy { roll: rng.random_range(1..=200) },
        2 => Modifier::Azure { roll: rng.random_range(1..=200) },
        3 => Modifier::Plated { roll: rng.random_range(1..=2000) },
        _ => Modifier::Blurred { roll: rng.random_range(1..=2000) },
    }
}

fn defence(rng: &mut Rng) -> Modifier {
    match rng.random_range(0..6) {
        0..3 => Modifier::Warding { against: random::one(rng), roll: rng.random_range(1..=120) },
        3 => Modifier::Purity { against: random::one(rng), roll: rng.random_range(1..=5) },
        4 => Modifier::Sheltered { roll: rng.random_range(1..=10) },
        _ => Modifier::Fortified { roll: rng.random_range(1..=20) },
    }
}

fn offence(rng: &mut Rng) -> Modifier {
    match rng.random_range(0..10) {
        0..3 => {
            let wanted = (0..rng.random_range(1..=2)).map(|_| random::one::<Tag>(rng)).collect();
            Modifier::Increased { wanted, roll: rng.random_range(1..=200) }
        }
        3 => Modifier::Searing { roll: rng.random_range(10..=79) },
        4 => Modifier::Controlled { roll: rng.random_range(25..=44) },
        5 => Modifier::Flaming { roll: rng.random_range(1..=99) },
        6 => Modifier::Vast { roll: rng.random_range(1..=99) },
        7 => Modifier::Precise { roll: rng.random_range(1..=2000) },
        _ => {
            // Damage converts only down the list of elements.
            let what = rng.random_range(..Element::ALL.len() - 1);
            let into = rng.random_range(what + 1..Element::ALL.len());
            Modifier::Conversion { what: Element::ALL[what], into: Element::ALL[into], roll: rng.random_range(1..=100) }
        }
    }
}

fn status(rng: &mut Rng) -> Modifier {
    match rng.random_range(0..6) {
        0 => Modifier::Restless,
        1 | 2 => Modifier::FrenzyCharge { most: 3 },
        3 => Modifier::EnduranceCharge { most: 3 },
        4 => Modifier::Poison { hit: rng.random_range(1..=1000) },
        _ => Modifier::Ignite { hit: rng.random_range(1..=1000) },
    }
}
