//! What belongs to a whole fight.

use std::fmt::Display;
use std::time::Duration;

use bevy_ecs::prelude::*;
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use serde::{Deserialize, Serialize};

pub const STEP: Duration = Duration::from_millis(100);

#[derive(Resource, Clone, Serialize, Deserialize)]
pub struct Bout {
    /// The rules roll no dice. The game does, and passes what came up.
    pub dice: Xoshiro256PlusPlus,
    pub steps: u32,
    /// What has happened since it was last shown.
    #[serde(skip)]
    pub news: Vec<String>,
}

impl Bout {
    pub fn new(seed: u64) -> Self {
        Self { dice: SeedableRng::seed_from_u64(seed), steps: 0, news: Vec::new() }
    }

    pub fn elapsed(&self) -> Duration {
        STEP * self.steps
    }

    pub fn tell(&mut self, news: impl Display) {
        self.news.push(format!("{:5.1}  {news}\n", self.elapsed().as_secs_f64()));
    }
}
