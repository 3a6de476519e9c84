//! The workloads of the engine's driver: which queries, which effects, and in what order.

use anyhow::Context;

use crate::game::{Game, Question};
use crate::rules::{Effect, Fact};

const TILE_OUTPUT: [Effect; 6] = [
    Effect::OutputAddTile,
    Effect::OutputIncTile,
    Effect::OutputPerTile,
    Effect::OutputPenaltyTile,
    Effect::OutputIncTileCelebrate,
    Effect::OutputTilePunishPct,
];

pub struct Workload {
    pub name: &'static str,
    pub effects: Vec<Effect>,
    /// Whether it asks for nearly all effects of one query before the next, as `amounts` does.
    pub asks_for_all: bool,
    stride: usize,
    takes: fn(&Question) -> bool,
}

pub fn read_games(path: &str) -> anyhow::Result<Vec<Game>> {
    let text = std::fs::read_to_string(path).with_context(|| format!("cannot read `{path}`"))?;
    let mut games: Vec<Game> = text.lines().map(serde_json::from_str).collect::<Result<_, _>>()?;
    games.iter_mut().for_each(Game::refresh);
    Ok(games)
}

pub fn all() -> [Workload; 5] {
    let mut with_rules: Vec<_> = Effect::ALL.iter().copied().filter(|effect| !effect.rules().is_empty()).collect();
    with_rules.sort_by_key(|effect| effect.rule_name());
    let reads_culture =
        |effect: &Effect| effect.facts().iter().any(|fact: Fact| fact.rule_name().ends_with("_culture"));
    let no_culture = with_rules.iter().copied().filter(|effect| !reads_culture(effect)).collect();

    let city = |q: &Question| is_at_city(q) && q.output.is_none();
    let tile = |q: &Question| is_at_city(q) && q.output.is_some();
    let defender = |q: &Question| is_on_tile(q) && q.unit_type.is_some() && q.output.is_none();
    [
        Workload { name: "city_one", effects: with_rules.clone(), asks_for_all: false, stride: 7919, takes: city },
        Workload { name: "city_all", effects: with_rules, asks_for_all: true, stride: 1, takes: city },
        Workload { name: "city_no_culture", effects: no_culture, asks_for_all: true, stride: 1, takes: city },
        Workload { name: "tile_output", effects: TILE_OUTPUT.into(), asks_for_all: false, stride: 1, takes: tile },
        Workload {
            name: "defend_bonus",
            effects: vec![Effect::DefendBonus],
            asks_for_all: false,
            stride: 1,
            takes: defender,
        },
    ]
}

fn is_at_city(q: &Question) -> bool {
    is_on_tile(q) && q.city.is_some() && q.unit.is_none() && q.unit_type.is_none()
}

/// Whether it has a player and a tile, and none of the parts that no workload uses.
fn is_on_tile(q: &Question) -> bool {
    let unused = (q.other_player, q.building, q.specialist, q.action, q.extra, q.activity);
    q.player.is_some() && q.tile.is_some() && unused == (None, None, None, None, None, None)
}

impl Workload {
    pub fn questions<'a>(&self, game: &'a Game) -> Vec<&'a Question> {
        game.questions.iter().filter(|question| (self.takes)(question)).collect()
    }

    /// The calls on `targets`, which stand for one game's questions.
    pub fn calls<'a, T>(&self, targets: &'a [T]) -> Vec<(&'a T, Effect)> {
        let (width, count) = (self.effects.len(), targets.len() * self.effects.len());
        (0..count)
            .map(|call| call * self.stride % count)
            .map(|pair| (&targets[pair / width], self.effects[pair % width]))
            .collect()
    }
}

/// What shows that two programs did the same work, in the same order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Deserialize)]
pub struct Digest {
    pub calls: usize,
    sum: i64,
    checksum: u32,
}

impl Extend<i32> for Digest {
    fn extend<I: IntoIterator<Item = i32>>(&mut self, answers: I) {
        for answer in answers {
            self.calls += 1;
            self.sum += i64::from(answer);
            self.checksum = self.checksum.wrapping_mul(31).wrapping_add_signed(answer);
        }
    }
}
