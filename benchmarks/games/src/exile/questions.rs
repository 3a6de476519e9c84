//! What a game asks about a character with about ten modifiers.

use super::characters::{Character, characters, stat_affix};
use super::rules::{Element, Modifier, Rules, Skill, effect};
use crate::{Workload, random};

/// A call's answers are the ten fields of the sheet, in the order of the rules.
#[derive(Clone)]
pub struct Sheet {
    pub characters: Vec<Character>,
    pub order: Vec<usize>,
}

impl Workload for Sheet {
    type Rules = Rules;

    const GAME: &str = super::GAME;
    const NAME: &str = "sheet";
    const FILE: &str = super::FILE;

    fn new(actors: usize) -> Self {
        let rng = &mut random::seeded();
        Self { characters: characters(rng, actors), order: random::order(rng, actors) }
    }

    fn calls(&self) -> usize {
        self.order.len()
    }

    fn pass(&mut self, rules: &Rules, mut take: impl FnMut(i64)) {
        for &character in &self.order {
            let sheet = rules.sheet(&self.characters[character]);
            take(sheet.strength.into());
            take(sheet.life.into());
            take(sheet.mana.into());
            take(sheet.mana_regeneration.millionths());
            take(sheet.accuracy.into());
            take(sheet.evasion.into());
            take(sheet.armour.into());
            take(sheet.largest_fire_hit.into());
            take(sheet.max_charges.into());
            take(sheet.burning_per_second.millionths());
        }
    }
}

/// A call's answers are `Hit(skill, element)`, for each of the five elements.
#[derive(Clone)]
pub struct Hit {
    pub characters: Vec<Character>,
    /// A character's position, and the skill that it uses.
    pub hits: Vec<(usize, Skill)>,
}

impl Workload for Hit {
    type Rules = Rules;

    const GAME: &str = super::GAME;
    const NAME: &str = "hit";
    const FILE: &str = super::FILE;

    fn new(actors: usize) -> Self {
        let rng = &mut random::seeded();
        let characters = characters(rng, actors);
        let hits = random::order(rng, actors).into_iter().map(|character| (character, random::one(rng))).collect();
        Self { characters, hits }
    }

    fn calls(&self) -> usize {
        self.hits.len()
    }

    fn pass(&mut self, rules: &Rules, mut take: impl FnMut(i64)) {
        for &(character, skill) in &self.hits {
            let elements = [Element::Physical, Element::Lightning, Element::Cold, Element::Fire, Element::Chaos];
            let hit = elements.map(|element| effect::Hit { skill, element });
            for amount in rules.get_many(&self.characters[character], hit) {
                take(amount.into());
            }
        }
    }
}

/// A call applies an affix, reads strength, life, mana, armour and evasion, and removes the affix.
#[derive(Clone)]
pub struct ApplyReadRemove {
    pub characters: Vec<Character>,
    /// A character's position, and an affix that changes one or two of those stats.
    pub trials: Vec<(usize, Modifier)>,
}

impl Workload for ApplyReadRemove {
    type Rules = Rules;

    const GAME: &str = super::GAME;
    const NAME: &str = "apply_read_remove";
    const FILE: &str = super::FILE;

    fn new(actors: usize) -> Self {
        let rng = &mut random::seeded();
        let characters = characters(rng, actors);
        let trials = random::order(rng, actors).into_iter().map(|character| (character, stat_affix(rng))).collect();
        Self { characters, trials }
    }

    fn calls(&self) -> usize {
        self.trials.len()
    }

    fn pass(&mut self, rules: &Rules, mut take: impl FnMut(i64)) {
        for &(character, affix) in &self.trials {
            let character = &mut self.characters[character];
            let handle = rules.apply(&mut character.modifiers, affix);
            take(rules.get(character, effect::Strength).into());
            take(rules.get(character, effect::Life).into());
            take(rules.get(character, effect::Mana).into());
            take(rules.get(character, effect::Armour).into());
            take(rules.get(character, effect::Evasion).into());
            character.modifiers.remove(handle);
        }
    }
}
