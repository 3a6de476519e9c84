//! The real engine's two drivers. Both make the same games from the same seed.

use std::path::{Path, PathBuf, absolute};
use std::process::Command;

use serde_json::Value;

use crate::workspace::{engine_driver, engine_program, output_of};

const SEED_AND_GAMES: [&str; 2] = ["1", "12"];

pub struct Engine {
    /// Without a lock that 3.2.6 takes for every requirement and never uses. This is the fair peer.
    driver: PathBuf,
    /// As it is shipped.
    stock_driver: PathBuf,
}

impl Engine {
    /// Builds the engine there first, if need be.
    pub fn in_folder(folder: &Path) -> anyhow::Result<Self> {
        let folder = absolute(folder)?;
        Ok(Self { stock_driver: engine_program(&folder, "driver-stock")?, driver: engine_driver(&folder)? })
    }

    /// One game a line, with the engine's answers.
    pub fn games(&self, ruleset: &str) -> anyhow::Result<String> {
        ask(&self.driver, "games", ruleset)
    }

    /// For each workload, its time and a digest of its answers.
    pub fn times(&self, ruleset: &str) -> anyhow::Result<Value> {
        Ok(ask(&self.driver, "time", ruleset)?.parse()?)
    }

    pub fn stock_times(&self, ruleset: &str) -> anyhow::Result<Value> {
        Ok(ask(&self.stock_driver, "time", ruleset)?.parse()?)
    }
}

fn ask(driver: &Path, question: &str, ruleset: &str) -> anyhow::Result<String> {
    output_of(Command::new(driver).args([question, ruleset]).args(SEED_AND_GAMES))
}
