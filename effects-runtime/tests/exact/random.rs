//! Seeded numbers that favour the edges between the arithmetic's paths.

use effects_runtime::support::Ratio;
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

pub const EXTREMES: [i128; 11] =
    [i128::MIN, -i128::MAX, -(1 << 63), -1, 0, 1, 2, (1 << 63) - 1, 1 << 63, i128::MAX - 1, i128::MAX];

pub struct Random(pub Xoshiro256PlusPlus);

impl Random {
    pub fn new(seed: u64) -> Self {
        Self(Xoshiro256PlusPlus::seed_from_u64(seed))
    }

    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.0.random_range(0..choices.len())]
    }

    /// An integer of either sign, whose size has up to `bits` bits.
    pub fn within(&mut self, bits: u32) -> i128 {
        self.0.random::<i128>() >> (127 - self.0.random_range(1..=bits))
    }

    pub fn positive(&mut self, bits: u32) -> i128 {
        self.within(bits).saturating_abs().max(1)
    }

    pub fn integer(&mut self) -> i128 {
        match self.0.random_range(0..8) {
            0 => self.pick(&EXTREMES).saturating_add(self.within(2)),
            1 => self.within(127),
            2 | 3 => self.within(64),
            4 => self.within(5),
            // These share factors with one another, and with a million.
            _ => (0..self.0.random_range(0..24)).fold(self.pick(&[-1, 1]), |n, _| n * self.pick(&[2, 3, 5, 5, 7, 31])),
        }
    }

    pub fn ratio(&mut self) -> Ratio {
        Ratio::new(self.integer(), self.integer())
    }
}
