//! The same 200 rules as a careful programmer would write them: a `match` for each choice, sums
//! without branches, and the narrowest integers that ordinary fighters need.
//!
//! Unlike compiled rules, it would overflow on absurd facts and has no notion of an absent one.

use crate::Fighter;
use crate::rules::{Aura, Class, Effect, Item, Perk, Race, Terrain, Weapon};

/// In the order of [`Effect::ALL`].
#[inline]
#[must_use]
pub fn amounts(f: &Fighter) -> [i32; Effect::ALL.len()] {
    let (strength, agility, intellect, vitality) = (f.strength(), f.agility(), f.intellect(), f.vitality());
    [
        strength,
        agility,
        intellect,
        vitality,
        f.health(vitality),
        f.mana(intellect),
        f.armor(agility),
        f.damage(strength, agility, intellect),
        f.critical(agility),
        f.speed(),
        f.resistance(intellect),
        f.sight(),
    ]
}

#[inline]
#[must_use]
pub fn amount(effect: Effect, f: &Fighter) -> i32 {
    match effect {
        Effect::Strength => f.strength(),
        Effect::Agility => f.agility(),
        Effect::Intellect => f.intellect(),
        Effect::Vitality => f.vitality(),
        Effect::Health => f.health(f.vitality()),
        Effect::Mana => f.mana(f.intellect()),
        Effect::Armor => f.armor(f.agility()),
        Effect::Damage => f.damage(f.strength(), f.agility(), f.intellect()),
        Effect::Critical => f.critical(f.agility()),
        Effect::Speed => f.speed(),
        Effect::Resistance => f.resistance(f.intellect()),
        Effect::Sight => f.sight(),
    }
}

#[inline]
fn when(holds: bool, value: i32) -> i32 {
    i32::from(holds) * value
}

/// A `match` whose other values give 0.
macro_rules! by {
    ($choice:expr, $kind:ident { $($value:ident: $amount:expr),* }) => {
        match $choice {
            $($kind::$value => $amount,)*
            #[allow(unreachable_patterns)]
            _ => 0,
        }
    };
}

#[expect(clippy::needless_bitwise_bool, reason = "`&` and `|` do not branch")]
impl Fighter {
    #[inline]
    fn count(&self, item: Item) -> i32 {
        self.equipped[item as usize].into()
    }

    #[inline]
    fn wears(&self, item: Item) -> bool {
        self.count(item) > 0
    }

    #[inline]
    fn knows(&self, perk: Perk) -> bool {
        self.perks.contains(perk)
    }

    #[inline]
    fn is(&self, aura: Aura) -> bool {
        self.auras.contains(aura)
    }

    #[inline]
    fn strength(&self) -> i32 {
        10 + by!(self.class, Class { Warrior: 6, Paladin: 4, Barbarian: 8, Monk: 2 })
            + by!(self.race, Race { Orc: 3, Dwarf: 2, Elf: -1, Gnome: -2 })
            + self.level
            + 2 * self.count(Item::MightRing)
            + when(self.wears(Item::Gauntlets), 3)
            + when(self.knows(Perk::Brawny), 3)
            + when(self.knows(Perk::Titan) & (self.level >= 20), 5)
            + when(self.is(Aura::Blessed), 2)
            + when(self.is(Aura::Enraged), 6).max(when(self.is(Aura::Heroic), 4))
            - when(self.is(Aura::Weakened), 5)
    }

    #[inline]
    fn agility(&self) -> i32 {
        let burden = when(self.wears(Item::Chain), 2)
            .max(when(self.wears(Item::Plate), 5))
            .max(when(self.wears(Item::TowerShield), 3));
        10 + by!(self.class, Class { Rogue: 8, Ranger: 6, Monk: 5 })
            + by!(self.race, Race { Elf: 3, Gnome: 2, Dwarf: -2 })
            + self.level
            + 2 * self.count(Item::GraceRing)
            + when(self.wears(Item::Boots), 2)
            - burden
            + when(self.knows(Perk::Nimble), 3)
            + when(self.knows(Perk::Acrobat) & !self.wears(Item::Plate), 5)
            + when(self.is(Aura::Blessed), 2)
            - when(self.is(Aura::Dazed), 4)
    }

    #[inline]
    fn intellect(&self) -> i32 {
        10 + by!(self.class, Class { Wizard: 9, Cleric: 5, Barbarian: -3 })
            + by!(self.race, Race { Gnome: 3, Elf: 2, Orc: -2 })
            + self.level
            + 2 * self.count(Item::WitRing)
            + when(self.wears(Item::Circlet), 4)
            + when(self.knows(Perk::Scholar), 3)
            + when(self.knows(Perk::Sage) & (self.level >= 30), 6)
            + when(self.is(Aura::Blessed), 2)
            + when(self.is(Aura::Inspired), 5)
            - when(self.is(Aura::Dazed), 6)
    }

    #[inline]
    fn vitality(&self) -> i32 {
        10 + by!(self.class, Class { Warrior: 5, Paladin: 5, Barbarian: 7 })
            + by!(self.race, Race { Dwarf: 4, Undead: -3, Beast: 3 })
            + self.level
            + 2 * self.count(Item::LifeRing)
            + when(self.wears(Item::Amulet), 3)
            + when(self.knows(Perk::Tough), 4)
            + when(self.is(Aura::Blessed), 2)
            - when(self.is(Aura::Poisoned) & (self.race != Race::Undead), 4)
    }

    #[inline]
    fn health(&self, vitality: i32) -> i32 {
        let flat =
            50 + 5 * vitality + 3 * self.level + when(self.wears(Item::Amulet), 20) + when(self.wears(Item::Charm), 10);
        let percent = 100
            + by!(self.class, Class { Barbarian: 20, Wizard: -20 })
            + when(self.knows(Perk::Tough), 10)
            + when(self.knows(Perk::Stalwart), 15)
            + when(self.is(Aura::Heroic), 10)
            - when(self.is(Aura::Cursed), 25);
        flat * percent / 100
    }

    #[inline]
    fn mana(&self, intellect: i32) -> i32 {
        let flat = 20
            + 4 * intellect
            + 2 * self.level
            + when(self.wears(Item::Robe), 30)
            + when(self.wears(Item::Circlet), 15)
            + when(self.weapon == Weapon::Staff, 25);
        let percent = 100
            + by!(self.class, Class { Wizard: 50, Cleric: 25 })
            + when(self.knows(Perk::Meditation), 20)
            + when(self.knows(Perk::Sage), 15)
            - when(self.wears(Item::Plate), 30)
            - when(self.is(Aura::Cursed), 25);
        when(self.class != Class::Barbarian, flat * percent / 100)
    }

    #[inline]
    fn armor(&self, agility: i32) -> i32 {
        let worn = |item, value| when(self.wears(item), value);
        let body = worn(Item::Leather, 8).max(worn(Item::Chain, 15)).max(worn(Item::Plate, 25));
        let shield = worn(Item::Buckler, 4).max(worn(Item::OakShield, 10)).max(worn(Item::TowerShield, 16));
        let flat = body.max(worn(Item::Robe, 2))
            + shield
            + worn(Item::Helm, 5)
            + worn(Item::Gauntlets, 2)
            + worn(Item::Boots, 1)
            + by!(self.race, Race { Dwarf: 3, Beast: 5 })
            + when(self.is(Aura::Stoneskin), 20).max(when(self.is(Aura::Barkskin), 12))
            + when(self.knows(Perk::Blocker) & (shield > 0), 6)
            + when((self.class == Class::Monk) & (body == 0), 15);
        let percent = 100 + when(self.knows(Perk::Stalwart), 10) - when(self.is(Aura::Enraged), 20);
        let halves = 2 - when(self.is(Aura::Sundered), 1);
        ((4 * flat + agility) * percent * halves / 800).clamp(0, 75)
    }

    #[inline]
    fn damage(&self, strength: i32, agility: i32, intellect: i32) -> i32 {
        let wields = |weapon| self.weapon == weapon;
        let quarters = 4 * by!(
            self.weapon,
            Weapon { Fists: 1, Dagger: 4, Sword: 9, Axe: 11, Mace: 10, Spear: 8, Bow: 7, Staff: 3 }
        ) + if wields(Weapon::Bow) { 5 * agility } else { 6 * strength }
            + when(wields(Weapon::Staff), 2 * intellect)
            + when(
                wields(Weapon::Fists),
                when(self.class == Class::Monk, 3 * self.level) + when(self.wears(Item::Gauntlets), 24),
            )
            + when(wields(Weapon::Axe) & (strength >= 50), 32);
        let is_unholy = matches!(self.foe_race, Race::Undead | Race::Demon);
        let percent = 100
            + when(self.knows(Perk::Swordsman) & wields(Weapon::Sword), 20)
            + when(self.knows(Perk::Cleaver) & wields(Weapon::Axe), 25)
            + when(self.knows(Perk::Archer) & wields(Weapon::Bow), 20)
            + when(self.knows(Perk::Brawler) & wields(Weapon::Fists), 40)
            + when(self.knows(Perk::Lancer) & wields(Weapon::Spear) & self.is_mounted, 50)
            + when(self.knows(Perk::Slayer) & (self.foe_race == Race::Beast), 30)
            + when(is_unholy, by!(self.class, Class { Paladin: 50, Cleric: 30 }))
            + when(wields(Weapon::Mace) & (self.foe_race == Race::Undead), 25)
            + when((self.race == Race::Dwarf) & (self.foe_race == Race::Orc), 15)
            + when((self.class == Class::Ranger) & (self.terrain == Terrain::Forest), 10)
            + when(self.knows(Perk::Berserker), self.wounds)
            + when(self.is(Aura::Enraged), 25).max(when(self.is(Aura::Heroic), 15))
            - when(self.is(Aura::Weakened), 30).max(when(self.is(Aura::Cursed), 10))
            + when(self.foe_auras.contains(Aura::Marked), 20);
        let sixteenths = (1 + when(self.knows(Perk::Backstab) & self.is(Aura::Hidden) & wields(Weapon::Dagger), 2))
            * (2 + when(self.is(Aura::Empowered), 1))
            * (4 + when(self.foe_auras.contains(Aura::Stunned), 1))
            * (2 - when(self.foe_auras.contains(Aura::Shielded), 1));
        (quarters * percent * sixteenths / 6400).clamp(1, 9999)
    }

    #[inline]
    fn critical(&self, agility: i32) -> i32 {
        let flat = 5
            + by!(self.weapon, Weapon { Dagger: 10, Sword: 4, Bow: 6 })
            + when(self.class == Class::Rogue, 8 + when(self.is_night, 5))
            + when(self.knows(Perk::Keen), 5)
            + when(self.knows(Perk::Lucky), 3)
            + 2 * self.count(Item::Charm)
            + when(self.knows(Perk::Hawkeye) & (self.weapon == Weapon::Bow), 7)
            + when(self.foe_auras.contains(Aura::Marked), 10)
            + when(self.foe_auras.contains(Aura::Dazed), 5);
        let percent = 100 + when(self.is(Aura::Hidden), 50) - when(self.is(Aura::Blinded), 75);
        let chance = ((5 * flat + agility) * percent / 500).clamp(0, 100);
        if self.knows(Perk::Backstab) & self.foe_auras.contains(Aura::Stunned) { 100 } else { chance }
    }

    #[inline]
    fn speed(&self) -> i32 {
        let flat = 100
            + by!(self.race, Race { Beast: 20, Dwarf: -10 })
            + when(self.wears(Item::Boots), 10)
            + when(self.knows(Perk::Runner), 15)
            + when(self.class == Class::Monk, 10)
            + when(self.is_mounted, 60)
            - when(self.wears(Item::Chain), 5).max(when(self.wears(Item::Plate), 15));
        let percent = 100 + by!(self.terrain, Terrain { Road: 20, Snow: -30, Desert: -10 })
            - when(!self.knows(Perk::Pathfinder), by!(self.terrain, Terrain { Forest: 20, Hills: 25, Swamp: 40 }))
            - when(self.wounds >= 75, 25);
        let quarters = (2 + when(self.is(Aura::Hasted), 1)) * (2 - when(self.is(Aura::Slowed), 1));
        when(!(self.is(Aura::Rooted) | self.is(Aura::Stunned)), (flat * percent * quarters / 400).clamp(0, 250))
    }

    #[inline]
    fn resistance(&self, intellect: i32) -> i32 {
        let best = by!(self.race, Race { Dwarf: 15, Gnome: 20, Undead: 25, Demon: 40 })
            .max(by!(self.class, Class { Paladin: 20, Cleric: 25 }))
            .max(when(self.wears(Item::Cloak), 18))
            .max(when(self.wears(Item::Amulet), 12))
            .max(when(self.wears(Item::Robe), 10))
            .max(when(self.knows(Perk::Warded), 30))
            .max(when(self.is(Aura::Shielded), 50));
        let percent =
            100 + when(self.is(Aura::Blessed), 20) - when(self.is(Aura::Cursed), 50) + when(self.knows(Perk::Lucky), 5);
        ((4 * best).max(intellect) * percent / 400).clamp(0, 90)
    }

    #[inline]
    fn sight(&self) -> i32 {
        let is_dark = self.is_night | (self.terrain == Terrain::Cave);
        let flat = 8
            + by!(self.terrain, Terrain { Hills: 4, Plains: 2, Forest: -3 })
            + when(self.race == Race::Elf, 3)
            + when(self.class == Class::Ranger, 2)
            + when(self.is_mounted, 1)
            + when(self.knows(Perk::Hawkeye), 4)
            - when(self.wears(Item::Helm), 1)
            + when(is_dark, when(self.wears(Item::Torch), 2).max(when(self.wears(Item::Lantern), 4)));
        let percent = 100
            - when(is_dark & !matches!(self.race, Race::Undead | Race::Dwarf), 50)
            - when((self.terrain == Terrain::Snow) & !self.is_night, 20)
            - when(self.is(Aura::Dazed), 25)
            + when(self.is(Aura::Inspired), 10);
        if self.is(Aura::Blinded) { 1 } else { (flat * percent / 100).clamp(1, 30) }
    }
}
