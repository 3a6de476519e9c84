//! The seam between generated code and the compiler's interpreter.

#[cfg(feature = "__load")]
use alloc::{sync::Arc, vec::Vec};
use core::fmt::{self, Debug};

use crate::{Amounts, Explanation, Kind, Ruleset};
#[cfg(feature = "__load")]
use crate::{Place, Rule, support::Formula, support::Term};

/// Reads a fact by its position in the build's `Fact`.
///
/// The second argument is a value's position, for sets (the answer is 0 or 1) and counts.
pub type Read<'a> = &'a dyn Fn(usize, usize) -> Option<i64>;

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
    fn amount(&self, effect: usize, read: Read<'_>) -> i32;

    /// Writes the amount of every effect.
    fn amounts(&self, read: Read<'_>, amounts: &mut [i32]);

    /// The rules of one effect that hold.
    fn list(&self, effect: usize, read: Read<'_>) -> Listing<'_>;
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
    pub fn amount(&self, effect: impl Kind, read: Read<'_>) -> Option<i32> {
        #[cfg(feature = "__load")]
        if let Some(interpreter) = &self.interpreter {
            return Some(interpreter.amount(effect.index(), read));
        }
        None
    }

    /// The amount of every effect.
    #[inline]
    pub fn amounts<E: Kind>(&self, read: Read<'_>) -> Option<Amounts<E>> {
        #[cfg(feature = "__load")]
        if let Some(interpreter) = &self.interpreter {
            let mut amounts = Amounts::<E>::default();
            interpreter.amounts(read, amounts.values.as_mut());
            return Some(amounts);
        }
        None
    }

    /// The parts of one amount.
    pub fn explain<R: Ruleset>(&self, effect: R::Effect, read: Read<'_>) -> Option<Explanation<'_, R>> {
        #[cfg(feature = "__load")]
        if let Some(interpreter) = &self.interpreter {
            return Some(Explanation::listed(interpreter.list(effect.index(), read)));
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
