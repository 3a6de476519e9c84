//! The engine's regular workloads, against the scripting languages.

use std::hint::black_box;

use effects_compiler::model::Model;

use crate::game::Game;
use crate::layout::Absence;
use crate::race::Race;
use crate::rules::{Effect, Rules, Target};
use crate::workloads;

pub fn compare(model: &Model, games: &[Game]) -> anyhow::Result<()> {
    for workload in workloads::regular() {
        let queries = games.iter().flat_map(|game| workload.questions(game).into_iter().map(|asked| game.query(asked)));
        let targets: Vec<_> = queries.map(|query| Target::of(&query)).collect();
        let positions: Vec<_> = (0..targets.len()).collect();
        let calls: Vec<_> = workload.calls(&positions).into_iter().map(|(&target, effect)| (target, effect)).collect();
        let ours = || {
            if workload.asks_for_all {
                for target in black_box(&targets) {
                    black_box(&Effect::amounts(target));
                }
            } else {
                for &(target, effect) in black_box(&calls) {
                    black_box(effect.amount(&targets[target]));
                }
            }
        };
        let race = Race::<Rules> {
            ruleset: "civ2civ3",
            workload: workload.name,
            facts: "target",
            model,
            absence: Absence::Possible,
            targets: &targets,
            calls: &calls,
            together: workload.asks_for_all.then_some(workload.effects.as_slice()),
            ours: &ours,
        };
        race.against_scripts()?;
    }
    Ok(())
}
