//! Age of Empires II: the damage that one unit does to another.

use effects_runtime::Set;

use self::rules::{Facts, Rules, Tech, Unit, effect};
use crate::{Workload, random};

pub mod rules {
    effects_macros::effects!("../../../shared/language/games/aoe2/aoe2.rules");
}

#[derive(Clone, Copy)]
pub struct Soldier {
    pub unit: Unit,
    pub researched: Set<Tech>,
}

impl Facts for Soldier {
    #[inline]
    fn unit(&self) -> Unit {
        self.unit
    }

    #[inline]
    fn researched(&self) -> Set<Tech> {
        self.researched
    }
}

/// A call's answer is `Damage(foe)`.
#[derive(Clone)]
pub struct UnitAgainstUnit {
    /// Each has about half of the upgrades.
    pub soldiers: Vec<Soldier>,
    /// The positions of an attacker and its foe.
    pub fights: Vec<(usize, usize)>,
}

impl Workload for UnitAgainstUnit {
    type Rules = Rules;

    const GAME: &str = "aoe2";
    const NAME: &str = "unit_against_unit";
    const FILE: &str = "aoe2/aoe2.rules";

    fn new(actors: usize) -> Self {
        let rng = &mut random::seeded();
        let soldiers = (0..actors).map(|_| Soldier { unit: random::one(rng), researched: random::some(rng, 0.5) });
        Self { soldiers: soldiers.collect(), fights: random::pairs(rng, actors) }
    }

    fn calls(&self) -> usize {
        self.fights.len()
    }

    fn pass(&mut self, rules: &Rules, mut take: impl FnMut(i64)) {
        for &(attacker, foe) in &self.fights {
            take(rules.get(&self.soldiers[attacker], effect::Damage { foe: &self.soldiers[foe] }).into());
        }
    }
}
