//! A character of the action role-playing game, with eight bytes for each modifier.

use effects_runtime::Set;
use games_benchmark::exile::Character;
use games_benchmark::exile::rules::{Element, Modifier, Tag};

pub struct Hero {
    pub level: i32,
    pub affixes: Vec<Affix>,
}

#[derive(Clone, Copy)]
pub enum Affix {
    Strength(i32),
    Life(i32),
    Mana(i32),
    Accuracy(i32),
    Evasion(i32),
    Armour(i32),
    Resistance(Element, i32),
    MaxResistance(Element, i32),
    ReducedTaken(i32),
    LessTaken(i32),
    MaxCharges,
    Ignite(i32),
    /// For damage that has all these tags.
    Increased(Tags, i32),
    More(Tags, i32),
    AttackFire(i32),
    Converted(Element, Element, i32),
    /// Neither a sheet nor a hit reads it.
    Other,
}

/// A bit for each [`Tag`].
pub type Tags = u8;

pub const fn bit(tag: Tag) -> Tags {
    1 << tag as u8
}

pub fn tags(set: Set<Tag>) -> Tags {
    set.iter().fold(0, |tags, tag| tags | bit(tag))
}

pub fn heroes(characters: &[Character]) -> Vec<Hero> {
    let hero = |character: &Character| Hero {
        level: character.level,
        affixes: character.modifiers.iter().map(|instance| affix(instance.modifier(), instance.stacks())).collect(),
    };
    characters.iter().map(hero).collect()
}

fn affix(modifier: Modifier, stacks: i32) -> Affix {
    match modifier {
        Modifier::OfTheBrute { roll } => Affix::Strength(roll),
        Modifier::Healthy { roll } => Affix::Life(roll),
        Modifier::Azure { roll } => Affix::Mana(roll),
        Modifier::Precise { roll } => Affix::Accuracy(roll),
        Modifier::Blurred { roll } => Affix::Evasion(roll),
        Modifier::Plated { roll } => Affix::Armour(roll),
        Modifier::Warding { against, roll } => Affix::Resistance(against, roll),
        Modifier::Purity { against, roll } => Affix::MaxResistance(against, roll),
        Modifier::Sheltered { roll } => Affix::ReducedTaken(roll),
        Modifier::Fortified { roll } => Affix::LessTaken(roll),
        Modifier::Restless => Affix::MaxCharges,
        Modifier::Ignite { hit } => Affix::Ignite(hit),
        Modifier::Increased { wanted, roll } => Affix::Increased(tags(wanted), roll),
        Modifier::Searing { roll } => Affix::Increased(bit(Tag::Fire) | bit(Tag::Spell), roll),
        Modifier::Controlled { roll } => Affix::More(bit(Tag::Spell), roll),
        Modifier::FrenzyCharge { .. } => Affix::More(0, 4 * stacks),
        Modifier::Flaming { roll } => Affix::AttackFire(roll),
        Modifier::Conversion { what, into, roll } => Affix::Converted(what, into, roll),
        Modifier::Vast { .. } | Modifier::EnduranceCharge { .. } | Modifier::Poison { .. } => Affix::Other,
    }
}

/// The percentages that an amount is multiplied by. Each product is cut, so the greatest must come first.
#[derive(Default)]
pub struct Multipliers {
    percentages: [i32; 16],
    count: usize,
}

impl Multipliers {
    #[inline]
    pub fn insert(&mut self, percentage: i32) {
        let mut place = self.count;
        while place > 0 && self.percentages[place - 1] < percentage {
            self.percentages[place] = self.percentages[place - 1];
            place -= 1;
        }
        self.percentages[place] = percentage;
        self.count += 1;
    }

    #[inline]
    pub fn times(&self, millionths: i64) -> i64 {
        self.percentages[..self.count].iter().fold(millionths, |amount, &factor| amount * i64::from(factor) / 100)
    }
}
