//! Pokémon: all sixteen rolls of an attack.

use rand::RngExt;

use self::rules::{Ability, Facts, Move, Rules, Stat, Target, effect};
use crate::Workload;
use crate::random::{self, Rng};

pub mod rules {
    effects_macros::effects!("../../../shared/language/games/pokemon/pokemon.rules", allow = [warnings]);
}

#[derive(Clone, Copy)]
pub struct Attack {
    pub attacker: usize,
    pub foe: usize,
    pub with: Move,
    pub is_lucky: bool,
}

/// A call's answers are `Damage(move, foe, lucky, roll)`, for each roll from 85 to 100.
#[derive(Clone)]
pub struct SixteenRolls {
    /// An attack has the weather, the terrain and the gravity of its attacker.
    pub pokemon: Vec<Target>,
    pub attacks: Vec<Attack>,
}

impl Workload for SixteenRolls {
    type Rules = Rules;

    const GAME: &str = "pokemon";
    const NAME: &str = "sixteen_rolls";
    const FILE: &str = "pokemon/pokemon.rules";

    fn new(actors: usize) -> Self {
        let rng = &mut random::seeded();
        let pokemon: Vec<_> = (0..actors).map(|_| pokemon(rng)).collect();
        let attacks = random::pairs(rng, actors).into_iter().map(|(attacker, foe)| {
            let with = loop {
                let with = random::one(rng);
                if !is_left_out(&pokemon[attacker], with) {
                    break with;
                }
            };
            Attack { attacker, foe, with, is_lucky: rng.random_ratio(1, 24) }
        });
        Self { attacks: attacks.collect(), pokemon }
    }

    fn calls(&self) -> usize {
        self.attacks.len()
    }

    fn pass(&mut self, rules: &Rules, mut take: impl FnMut(i64)) {
        const ROLLS: [i32; 16] = [85, 86, 87, 88, 89, 90, 91, 92, 93, 94, 95, 96, 97, 98, 99, 100];
        for &Attack { attacker, foe, with, is_lucky } in &self.attacks {
            let rolls =
                ROLLS.map(|roll| effect::Damage { r#move: with, foe: &self.pokemon[foe], lucky: is_lucky, roll });
            for damage in rules.get_many(&self.pokemon[attacker], rolls) {
                take(damage.into());
            }
        }
    }
}

/// The rules do not claim to follow the calculator here.
fn is_left_out(attacker: &Target, with: Move) -> bool {
    matches!(attacker.ability(), Some(Ability::Protosynthesis | Ability::QuarkDrive))
        && matches!(with, Move::MeteorBeam | Move::ElectroShot)
}

fn pokemon(rng: &mut Rng) -> Target {
    let mut pokemon = Target::new()
        .with_species(random::one(rng))
        .with_level(rng.random_range(50..=100))
        .with_nature(random::one(rng))
        .with_ability(random::one::<Ability>(rng))
        .with_item(random::maybe(rng, 0.85))
        .with_status(random::maybe(rng, 0.25))
        .with_gender(random::maybe(rng, 0.8))
        .with_tera(random::maybe(rng, 0.15).filter(|&tera| tera != rules::Type::Typeless))
        .with_triggered(rng.random())
        .with_fainted_allies(rng.random_range(0..=5))
        .with_repeats(rng.random_range(0..=5))
        .with_screens(random::some(rng, 0.1))
        .with_weather(random::maybe(rng, 0.4))
        .with_terrain(random::maybe(rng, 0.3))
        .with_gravity(rng.random_bool(0.05));
    for &stat in Stat::ALL {
        pokemon.set_iv(stat, rng.random_range(0..=31));
        pokemon.set_ev(stat, rng.random_range(0..=252));
        if stat != Stat::Hp && rng.random_bool(0.25) {
            pokemon.set_boost(stat, rng.random_range(-6..=6));
        }
    }
    let full = Rules::BUILT_IN.get(&pokemon, effect::RawStat { stat: Stat::Hp });
    pokemon.with_health(if rng.random_bool(0.4) { full } else { rng.random_range(1..=full) })
}
