//! Checks a peer's answers on one workload, and times it beside ours.

use std::hint::black_box;

use anyhow::{bail, ensure};
use effects_compiler::model::{EffectId, Model};
use effects_runtime::{Kind, Ruleset};
use figures::{Figure, ROUNDS, best_times};

use crate::layout::{Absence, Layout};
use crate::lua::LuaJit;
use crate::rhai::Rhai;
use crate::script::{self, Language};

/// A script is run for this many calls before it is timed, so that a JIT has compiled what it will.
const WARMING_CALLS: usize = 100_000;

pub struct Race<'a, R: Ruleset> {
    pub ruleset: &'a str,
    pub workload: &'a str,
    pub facts: &'a str,
    pub model: &'a Model,
    pub absence: Absence,
    pub targets: &'a [R::Target],
    /// A target's position and an effect.
    pub calls: &'a [(usize, R::Effect)],
    /// If the calls ask for these effects of one target after another, which may then be answered at once.
    pub together: Option<&'a [R::Effect]>,
    /// Makes all the calls with compiled rules.
    pub ours: &'a dyn Fn(),
}

impl<R: Ruleset> Race<'_, R> {
    pub fn against_scripts(&self) -> anyhow::Result<()> {
        self.against::<LuaJit<true>>()?;
        self.against::<LuaJit<false>>()?;
        self.against::<Rhai<false>>()?;
        self.against::<Rhai<true>>()
    }

    fn against<L: Language>(&self) -> anyhow::Result<()> {
        let together: Vec<_> = self.together.unwrap_or(&[]).iter().map(|effect| EffectId(effect.index())).collect();
        let mut layout = Layout::new(self.model, 32, self.absence);
        let source = script::write(&L::SYNTAX, &mut layout, &together)?;
        let rows = layout.rows::<R>(self.targets);
        let engine = L::engine()?;
        let mut script = L::load(&engine, &source, self.model.effects.len(), &rows)?;

        let mut answers = Vec::new();
        if self.together.is_some() {
            for target in 0..rows.len() {
                L::work_out_all(&mut script, target)?;
                answers.extend(L::last_amounts(&script)?);
            }
        } else {
            for &(target, effect) in self.calls {
                answers.push(L::amount(&mut script, effect.index(), target)?);
            }
        }
        self.check(L::NAME, answers)?;

        let mut pass = || {
            if self.together.is_some() {
                (0..rows.len()).for_each(|target| L::work_out_all(&mut script, target).expect("it has just worked"));
            } else {
                for &(target, effect) in self.calls {
                    black_box(L::amount(&mut script, effect.index(), target).expect("it has just worked"));
                }
            }
        };
        (0..WARMING_CALLS.div_ceil(self.calls.len())).for_each(|_| pass());
        self.time(L::NAME, pass);
        Ok(())
    }

    /// Fails unless `answers` are ours, call by call.
    pub fn check(&self, peer: &str, answers: impl IntoIterator<Item = i32>) -> anyhow::Result<()> {
        let (answers, workload) = (Vec::from_iter(answers), self.workload);
        let (calls, answered) = (self.calls.len(), answers.len());
        ensure!(calls > 0, "the games have no query for {workload}");
        ensure!(answered == calls, "{workload}: {peer} gave {answered} answers to {calls} calls");
        for (&(target, effect), theirs) in self.calls.iter().zip(answers) {
            let ours = R::BUILT_IN.amount(effect, &self.targets[target]);
            if ours != theirs {
                bail!("{workload}: {effect:?} of target {target} is {ours}, but {peer} says {theirs}");
            }
        }
        Ok(())
    }

    /// Prints the figure for `pass`, which makes all the calls.
    pub fn time(&self, peer: &str, mut pass: impl FnMut()) {
        let (&Self { ruleset, workload, facts, .. }, calls) = (self, self.calls.len());
        let [ours_ns, peer_ns] =
            best_times(ROUNDS, calls, [&mut || (self.ours)(), &mut pass]).map(|ns| ns / calls as f64);
        Figure { ruleset, workload, facts, peer, ours_ns, peer_ns }.print();
    }
}
