//! The game's own data, which every implementation reads.

use effects_runtime::{Kind, Set};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use crate::rules::{Aura, Class, Facts, Item, Perk, Race, Terrain, Weapon};

#[derive(Clone, Debug)]
pub struct Fighter {
    pub class: Class,
    pub race: Race,
    pub weapon: Weapon,
    pub terrain: Terrain,
    pub equipped: [u8; Item::ALL.len()],
    pub perks: Set<Perk>,
    pub auras: Set<Aura>,
    pub level: i32,
    pub wounds: i32,
    pub is_night: bool,
    pub is_mounted: bool,
    pub foe_race: Race,
    pub foe_auras: Set<Aura>,
}

/// The same fighters every time. Each has about a quarter of the items and perks, and an eighth of the auras.
#[must_use]
pub fn fighters(count: usize) -> Vec<Fighter> {
    let rng = &mut Xoshiro256PlusPlus::seed_from_u64(1);
    let fighter = |_| Fighter {
        class: one(rng),
        race: one(rng),
        weapon: one(rng),
        terrain: one(rng),
        equipped: std::array::from_fn(|_| if rng.random_bool(0.25) { rng.random_range(1..=2) } else { 0 }),
        perks: some(rng, 0.25),
        auras: some(rng, 0.125),
        level: rng.random_range(1..=60),
        wounds: rng.random_range(0..=100),
        is_night: rng.random_bool(0.3),
        is_mounted: rng.random_bool(0.2),
        foe_race: one(rng),
        foe_auras: some(rng, 0.125),
    };
    (0..count).map(fighter).collect()
}

fn one<K: Kind>(rng: &mut Xoshiro256PlusPlus) -> K {
    K::ALL[rng.random_range(0..K::ALL.len())]
}

fn some<K: Kind>(rng: &mut Xoshiro256PlusPlus, share: f64) -> Set<K> {
    K::ALL.iter().copied().filter(|_| rng.random_bool(share)).collect()
}

macro_rules! fields {
    ($($method:ident: $answer:ty = $field:ident,)*) => {$(
        #[inline]
        fn $method(&self) -> Option<$answer> {
            Some(self.$field)
        }
    )*};
}

impl Facts for Fighter {
    fields! {
        class: Class = class,
        race: Race = race,
        weapon: Weapon = weapon,
        terrain: Terrain = terrain,
        perks: Set<Perk> = perks,
        auras: Set<Aura> = auras,
        level: i32 = level,
        wounds: i32 = wounds,
        night: bool = is_night,
        mounted: bool = is_mounted,
        foe_race: Race = foe_race,
        foe_auras: Set<Aura> = foe_auras,
    }

    #[inline]
    fn equipped(&self, item: Item) -> Option<u32> {
        Some(self.equipped[item as usize].into())
    }
}
