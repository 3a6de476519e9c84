//! The seam between generated code and the compiler's machine.

#[cfg(feature = "__load")]
use alloc::{sync::Arc, vec::Vec};
use core::fmt::{self, Debug};

use super::reader::Reader;
use crate::{Amounts, Explanation, Kind, Ruleset};
#[cfg(feature = "__load")]
use crate::{Place, Rule, support::Formula, support::Term};

/// The names that a build has, to which loaded rules are bound.
pub struct Schema {
    /// The dialect, if the build's options chose it.
    pub dialect: Option<&'static str>,
    /// The optional files that gave the build's rules their meaning.
    pub shaping_files: &'static [&'static str],
    /// Each kind's name and the rule names of its values.
    pub kinds: &'static [(&'static str, &'static [&'static str])],
    /// The rule names of the effects.
    pub effects: &'static [&'static str],
    /// Each fact that the game must supply: its position, name and type.
    pub facts: &'static [(usize, &'static str, &'static str)],
}

/// Evaluates loaded rules. Effects are named by their position in the build's `Effect`.
#[cfg(feature = "__load")]
pub trait Interpret: Send + Sync + core::panic::RefUnwindSafe {
    /// The amount of one effect.
    fn amount(&self, effect: usize, game: &dyn Reader) -> i32;

    /// Writes the amounts of several effects, which share their work. `effect_at` gives the effect for each cell.
    fn amounts(&self, effect_at: &dyn Fn(usize) -> usize, game: &dyn Reader, amounts: &mut [i32]);

    /// The rules of one effect that hold.
    fn list(&self, effect: usize, game: &dyn Reader) -> Listing<'_>;
}

/// What an explanation of loaded rules is made from.
#[cfg(feature = "__load")]
pub struct Listing<'a> {
    /// The effect's base, limits and stacking.
    pub formula: Formula,
    /// Where the effect is declared, unless it is built into the dialect.
    pub declared_at: Option<Place<'a>>,
    /// The rules that hold, in the order in which they apply.
    pub rules: Vec<(Rule<'a>, Term)>,
}

/// An interpreter, or nothing for the built-in rules. Each query then returns `None`.
#[derive(Clone, Default)]
pub struct Loaded {
    #[cfg(feature = "__load")]
    interpreter: Option<Arc<dyn Interpret>>,
}

#[cfg_attr(not(feature = "__load"), allow(unused_variables, clippy::unused_self))]
impl Loaded {
    /// No interpreter.
    pub const NOTHING: Self = Self {
        #[cfg(feature = "__load")]
        interpreter: None,
    };

    /// Shares an interpreter.
    #[cfg(feature = "__load")]
    pub fn new(interpreter: impl Interpret + 'static) -> Self {
        Self { interpreter: Some(Arc::new(interpreter)) }
    }

    /// The amount of one effect.
    #[inline]
    pub fn amount(&self, effect: impl Kind, game: &dyn Reader) -> Option<i32> {
        #[cfg(feature = "__load")]
        if let Some(interpreter) = &self.interpreter {
            return Some(interpreter.amount(effect.index(), game));
        }
        None
    }

    /// The amount of every effect.
    #[inline]
    pub fn amounts<E: Kind>(&self, game: &dyn Reader) -> Option<Amounts<E>> {
        #[cfg(feature = "__load")]
        if let Some(interpreter) = &self.interpreter {
            let mut amounts = Amounts::<E>::default();
            interpreter.amounts(&|position| position, game, amounts.values.as_mut());
            return Some(amounts);
        }
        None
    }

    /// Fills a row of `amounts` for each target.
    #[inline]
    #[track_caller]
    pub fn batch<'a, T, R: Reader>(
        &self,
        effects: &[impl Kind],
        targets: &'a [T],
        reader: impl Fn(&'a T) -> R,
        amounts: &mut [i32],
    ) -> Option<()> {
        #[cfg(feature = "__load")]
        if let Some(interpreter) = &self.interpreter {
            let width = super::batch::row_length(effects, targets, amounts);
            for (target, row) in targets.iter().zip(amounts.chunks_mut(width)) {
                interpreter.amounts(&|position| effects[position].index(), &reader(target), row);
            }
            return Some(());
        }
        None
    }

    /// The parts of one amount.
    pub fn explain<R: Ruleset>(&self, effect: R::Effect, game: &dyn Reader) -> Option<Explanation<'_, R>> {
        #[cfg(feature = "__load")]
        if let Some(interpreter) = &self.interpreter {
            return Some(Explanation::listed(interpreter.list(effect.index(), game)));
        }
        None
    }
}

impl Debug for Loaded {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        #[cfg(feature = "__load")]
        if self.interpreter.is_some() {
            return f.write_str("loaded");
        }
        f.write_str("built in")
    }
}
