//! Loaded rules, behind the interface that generated code calls.

use effects_runtime::support::{Interpret, Listing, Reader, Schema, clamp};

use super::binding::Binding;
use super::listing::Lister;
use super::translation::{Translated, Translation};
use crate::diagnostic::Problem;
use crate::machine::{Machine, Query};
use crate::model::{EffectId, Model};
use crate::plan::Planner;
use crate::source::Sources;

/// For one effect in so many, or more, it pays to read every fact once.
const SHARE_WORTH_READING_ALL: usize = 4;

pub(in crate::load) struct Engine {
    /// Its entries are the build's effects.
    machine: Machine,
    translation: Option<Translation>,
    lister: Lister,
    /// By the build's position.
    effects: Vec<EffectId>,
}

impl Engine {
    pub(in crate::load) fn new(mut model: Model, schema: &Schema, sources: &Sources) -> Result<Self, Vec<Problem>> {
        let (binding, problems) = Binding::new(&mut model, schema);
        if !problems.is_empty() {
            return Err(problems);
        }
        let mut planner = Planner::new(&model);
        let entries: Vec<_> = binding.effects.iter().map(|&effect| planner.effect(effect)).collect();
        let plan = planner.finish().map_err(|problem| vec![*problem])?;
        Ok(Self {
            machine: Machine::new(&model, &plan, &entries),
            translation: Translation::new(&model, &binding),
            lister: Lister::new(model, sources),
            effects: binding.effects,
        })
    }

    /// Calls `work` with the game's facts in the model's positions.
    #[inline]
    fn translating<T>(&self, game: &dyn Reader, work: impl FnOnce(&dyn Reader) -> T) -> T {
        let translated = self.translation.as_ref().map(|translation| Translated { translation, game });
        work(translated.as_ref().map_or(game, |translated| translated))
    }
}

impl Interpret for Engine {
    fn amount(&self, effect: usize, game: &dyn Reader) -> i32 {
        self.translating(game, move |reader| self.machine.query(reader, move |query| amount(query, effect)))
    }

    fn amounts(&self, effect_at: &dyn Fn(usize) -> usize, game: &dyn Reader, amounts: &mut [i32]) {
        self.translating(game, |reader| {
            self.machine.query(reader, |query| {
                if amounts.len() * SHARE_WORTH_READING_ALL >= self.effects.len() {
                    query.read_all();
                }
                for (position, cell) in amounts.iter_mut().enumerate() {
                    *cell = amount(query, effect_at(position));
                }
            });
        });
    }

    fn list(&self, effect: usize, game: &dyn Reader) -> Listing<'_> {
        self.translating(game, |reader| self.lister.list(self.effects[effect], reader))
    }
}

#[inline(always)]
#[expect(clippy::inline_always, reason = "a call is a twentieth of a short query")]
fn amount(query: &mut Query<'_>, effect: usize) -> i32 {
    let mut answer = [0];
    query.ask(effect, &[], &mut answer);
    clamp(answer[0], i32::MIN, i32::MAX)
}
