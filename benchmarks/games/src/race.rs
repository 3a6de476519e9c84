//! Checks a peer's answers on one workload, and times it beside ours.

use std::hint::black_box;

use anyhow::{bail, ensure};
use effects_runtime::Load;
use figures::{Figure, ROUNDS, best_times};

use crate::GAMES;

/// Some actors, and the questions that a game asks about them.
pub trait Workload: Clone {
    type Rules: Load + Default;

    const GAME: &str;
    const NAME: &str;
    /// The rules, within [`GAMES`].
    const FILE: &str;

    /// The same actors and questions every time.
    fn new(actors: usize) -> Self;

    /// How many times a pass does the work that a figure is for.
    fn calls(&self) -> usize;

    /// Makes all the calls, and hands over every number of their answers. A decimal is its millionths.
    fn pass(&mut self, rules: &Self::Rules, take: impl FnMut(i64));
}

/// What a program's arguments say: `[--check] [--few] [GAME or WORKLOAD]`.
#[derive(Default)]
pub struct Options {
    /// Answers are compared, on fewer actors, and nothing is timed.
    only_checks: bool,
    /// So few actors stay in the cache, which shows how much of a figure is waiting for memory.
    has_few_actors: bool,
    only: Option<String>,
}

impl Options {
    #[must_use]
    pub fn from_arguments() -> Self {
        let mut options = Self::default();
        for word in std::env::args().skip(1) {
            match word.as_str() {
                "--check" => (options.only_checks, options.has_few_actors) = (true, true),
                "--few" => options.has_few_actors = true,
                _ => options.only = Some(word),
            }
        }
        options
    }

    /// The race on a workload, unless the arguments leave it out.
    ///
    /// # Errors
    /// If the rules do not load, or give other answers loaded than compiled.
    pub fn race<W: Workload>(&self) -> anyhow::Result<Option<Race<W>>> {
        if self.only.as_ref().is_some_and(|only| only != W::GAME && only != W::NAME) {
            return Ok(None);
        }
        let workload = W::new(if self.has_few_actors { 1_000 } else { 10_000 });
        let (compiled, loaded) = (W::Rules::default(), effects_compiler::load(format!("{GAMES}/{}", W::FILE))?);
        let answers = answers_of(&workload, &compiled);
        let race = Race { workload, compiled, loaded, answers, only_checks: self.only_checks };
        race.check("the loaded file", &answers_of(&race.workload, &race.loaded))?;
        Ok(Some(race))
    }
}

/// How our side runs.
#[derive(Clone, Copy)]
pub enum Way {
    Compiled,
    Loaded,
}

pub struct Race<W: Workload> {
    /// As it is before any pass.
    pub workload: W,
    compiled: W::Rules,
    loaded: W::Rules,
    answers: Vec<i64>,
    only_checks: bool,
}

impl<W: Workload> Race<W> {
    /// Compares the answers of a peer's first pass with ours.
    ///
    /// # Errors
    /// If any differs.
    pub fn check(&self, peer: &str, theirs: &[i64]) -> anyhow::Result<()> {
        let (game, name, ours) = (W::GAME, W::NAME, &self.answers);
        ensure!(ours.iter().any(|&answer| answer != 0), "{game} {name}: there are no answers to compare");
        if let Some((place, (ours, theirs))) = ours.iter().zip(theirs).enumerate().find(|(_, (a, b))| a != b) {
            bail!("{game} {name}: answer {place} is {ours}, but {peer} says {theirs}");
        }
        ensure!(ours.len() == theirs.len(), "{game} {name}: {peer} gave {} of {} answers", theirs.len(), ours.len());
        if self.only_checks {
            println!("{game} {name}: {peer} gives the same {} answers", ours.len());
        }
        Ok(())
    }

    /// Prints the figure for a peer's `pass`, in nanoseconds a call. The two sides take turns.
    pub fn time(&self, way: Way, peer: &str, mut pass: impl FnMut()) {
        if self.only_checks {
            return;
        }
        let (facts, rules) = match way {
            Way::Compiled => ("compiled", &self.compiled),
            Way::Loaded => ("loaded", &self.loaded),
        };
        let (mut workload, calls) = (self.workload.clone(), self.workload.calls());
        let [ours_ns, peer_ns] = best_times(ROUNDS, calls, [&mut || timed_pass(&mut workload, rules), &mut pass])
            .map(|ns| ns / calls as f64);
        Figure { ruleset: W::GAME, workload: W::NAME, facts, peer, ours_ns, peer_ns }.print();
    }

    /// Prints the figure for loaded rules beside compiled ones.
    pub fn time_loaded_beside_compiled(&self) {
        let mut workload = self.workload.clone();
        self.time(Way::Loaded, "compiled", || timed_pass(&mut workload, &self.compiled));
    }
}

fn answers_of<W: Workload>(workload: &W, rules: &W::Rules) -> Vec<i64> {
    let mut answers = Vec::new();
    workload.clone().pass(rules, |answer| answers.push(answer));
    answers
}

/// The optimiser is not told which rules these are, as in a game that can load a mod.
#[inline(never)]
fn timed_pass<W: Workload>(workload: &mut W, rules: &W::Rules) {
    let mut sum = 0_i64;
    black_box(workload).pass(black_box(rules), |answer| sum = sum.wrapping_add(answer));
    black_box(sum);
}
