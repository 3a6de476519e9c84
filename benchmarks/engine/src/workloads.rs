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

/// For each game that has a query of the workload.
const RANDOM_CALLS: usize = 200_000;
const RANDOM_ROUNDS: usize = 3;

type Filter = fn(&Question) -> bool;

pub struct Workload {
    pub name: &'static str,
    pub effects: Vec<Effect>,
    /// Whether it asks for nearly all effects of one query before the next, as `amounts` does.
    pub asks_for_all: bool,
    order: Order,
    takes: Filter,
}

/// How a game's calls go through its pairs of a query and an effect.
#[derive(Clone, Copy)]
enum Order {
    /// Each pair once: call `i` of `n` is pair `i * stride % n`.
    Stride(usize),
    Random,
}

pub fn read_games(path: &str) -> anyhow::Result<Vec<Game>> {
    let text = std::fs::read_to_string(path).with_context(|| format!("cannot read `{path}`"))?;
    let mut games: Vec<Game> = text.lines().map(serde_json::from_str).collect::<Result<_, _>>()?;
    games.iter_mut().for_each(Game::refresh);
    Ok(games)
}

pub fn all() -> impl Iterator<Item = Workload> {
    regular().into_iter().chain(random())
}

/// A game has so few queries that a branch predictor learns these by heart.
pub fn regular() -> [Workload; 5] {
    let mut with_rules: Vec<_> = Effect::ALL.iter().copied().filter(|effect| !effect.rules().is_empty()).collect();
    with_rules.sort_by_key(|effect| effect.rule_name());
    let reads_culture =
        |effect: &Effect| effect.facts().iter().any(|fact: Fact| fact.rule_name().ends_with("_culture"));
    let no_culture = with_rules.iter().copied().filter(|effect| !reads_culture(effect)).collect();

    let city: Filter = |q| is_at_city(q) && q.output.is_none();
    let tile: Filter = |q| is_at_city(q) && q.output.is_some();
    let defender: Filter = |q| is_on_tile(q) && q.unit_type.is_some() && q.output.is_none();
    let one_by_one =
        |name, effects, takes| Workload { name, effects, asks_for_all: false, order: Order::Stride(1), takes };
    [
        Workload { order: Order::Stride(7919), ..one_by_one("city_one", with_rules.clone(), city) },
        Workload { asks_for_all: true, ..one_by_one("city_all", with_rules, city) },
        Workload { asks_for_all: true, ..one_by_one("city_no_culture", no_culture, city) },
        one_by_one("tile_output", TILE_OUTPUT.into(), tile),
        one_by_one("defend_bonus", vec![Effect::DefendBonus], defender),
    ]
}

/// The pairs of three regular workloads, in an order too long to learn, as an AI might ask.
fn random() -> [Workload; 3] {
    let [_, _, city, tile, defender] = regular();
    let named = [("city_random", city), ("tile_random", tile), ("defend_random", defender)];
    named.map(|(name, pairs)| Workload { name, asks_for_all: false, order: Order::Random, ..pairs })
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
        let call = |pair: usize| (&targets[pair / width], self.effects[pair % width]);
        match self.order {
            _ if count == 0 => Vec::new(),
            Order::Stride(stride) => (0..count).map(|position| call(position * stride % count)).collect(),
            Order::Random => random_numbers().take(RANDOM_CALLS).map(|number| call(number % count)).collect(),
        }
    }

    /// A game's time is the best of this many rounds, on the engine's side too.
    pub fn rounds(&self) -> usize {
        match self.order {
            Order::Stride(_) => figures::ROUNDS,
            Order::Random => RANDOM_ROUNDS,
        }
    }
}

/// The driver's sequence: the top 31 bits of Knuth's linear congruential generator, started from 1.
fn random_numbers() -> impl Iterator<Item = usize> {
    let mut state = 1_u64;
    std::iter::repeat_with(move || {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (state >> 33) as usize
    })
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
