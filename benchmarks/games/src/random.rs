//! The same random choices in every run.

use effects_runtime::{Kind, Set};
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};

pub type Rng = Xoshiro256PlusPlus;

pub fn seeded() -> Rng {
    Rng::seed_from_u64(1)
}

pub fn one<K: Kind>(rng: &mut Rng) -> K {
    K::ALL[rng.random_range(..K::ALL.len())]
}

pub fn maybe<K: Kind>(rng: &mut Rng, chance: f64) -> Option<K> {
    rng.random_bool(chance).then(|| one(rng))
}

pub fn some<K: Kind>(rng: &mut Rng, chance: f64) -> Set<K> {
    K::ALL.iter().copied().filter(|_| rng.random_bool(chance)).collect()
}

/// Each position below `count`, once.
pub fn order(rng: &mut Rng, count: usize) -> Vec<usize> {
    let mut order: Vec<_> = (0..count).collect();
    order.shuffle(rng);
    order
}

/// Pairs in which each position is once the first and once the second.
pub fn pairs(rng: &mut Rng, count: usize) -> Vec<(usize, usize)> {
    order(rng, count).into_iter().zip(order(rng, count)).collect()
}
