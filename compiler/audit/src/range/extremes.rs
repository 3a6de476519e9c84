//! Searches for each end of an effect's range, and has the interpreter confirm it.

use effects_core::interpreter::Interpreter;
use effects_core::model::{EffectId, Model, Name};
use effects_freeciv::dialect::RealGames;

use super::inclusions::Inclusions;
use super::search;
use super::terms::Terms;
use super::witness::Witness;

/// The solver's steps for one end of one effect, unless the user gives another number.
pub const BUDGET: u64 = 2_000_000;

/// Stands for the values of a kind that no rule names, where no file lists them.
const ANY_OTHER: &str = "(any other)";

pub struct Ranges {
    interpreter: Interpreter,
    games: RealGames,
    in_any_city: Inclusions,
    in_own_city: Inclusions,
}

#[derive(Clone, Debug)]
pub struct Range {
    pub least: Extreme,
    pub greatest: Extreme,
}

#[derive(Clone, Debug)]
pub struct Extreme {
    /// What the interpreter gives for `witness`.
    pub reached: i32,
    /// No facts take the amount past this.
    pub bound: i32,
    pub witness: Witness,
}

impl Extreme {
    /// Otherwise the extreme is only known to lie from `reached` to `bound`.
    pub fn is_exact(&self) -> bool {
        self.reached == self.bound
    }
}

impl Ranges {
    /// The model must be of a ruleset without errors.
    pub fn new(mut model: Model, games: RealGames) -> Self {
        for kind in model.kinds.iter_mut().filter(|kind| kind.is_inferred || kind.values.is_empty()) {
            kind.values.push(Name::new(ANY_OTHER, None));
        }
        let [in_any_city, in_own_city] =
            [false, true].map(|is_own_city| Inclusions::new(&model, &RealGames::inclusions(&model, is_own_city)));
        Self { interpreter: Interpreter::new(model), games, in_any_city, in_own_city }
    }

    /// Its model has the values that witnesses name.
    pub fn interpreter(&self) -> &Interpreter {
        &self.interpreter
    }

    pub fn of(&self, effect: EffectId, budget: u64) -> Range {
        Range { least: self.least(effect, budget), greatest: self.greatest(effect, budget) }
    }

    pub(super) fn least(&self, effect: EffectId, budget: u64) -> Extreme {
        self.extreme(effect, -1, budget)
    }

    pub(super) fn greatest(&self, effect: EffectId, budget: u64) -> Extreme {
        self.extreme(effect, 1, budget)
    }

    /// Where `sign` times the amount is greatest.
    fn extreme(&self, effect: EffectId, sign: i128, budget: u64) -> Extreme {
        let mut terms = Terms::new(&self.interpreter, &self.games, effect);
        terms.variables.relate(if self.games.is_own_city(effect) { &self.in_own_city } else { &self.in_any_city });
        let signed: Vec<_> = terms.terms.iter().map(|&(literal, weight)| (literal, sign * weight)).collect();
        let unwanted = terms.variables.extras();
        let best = search::maximise(&mut terms.variables.circuit, &signed, &unwanted, budget);

        let mut witness = terms.witness(&best.assignment);
        witness.complete(&self.in_any_city);
        witness.trim(&self.interpreter, effect, &self.in_any_city);
        let bound = sign * (best.bound + terms.slack);
        let bound = i32::try_from(bound).unwrap_or(if bound < 0 { i32::MIN } else { i32::MAX });
        Extreme { reached: self.interpreter.query(&witness).amount(effect), bound, witness }
    }
}
