//! The seam between the code of a `.rules` file and the machine that runs a loaded one.

#[cfg(feature = "__load")]
use alloc::sync::Arc;
use core::fmt::{self, Debug};

use super::loaded::{Loaded, Schema};
use super::reader::Reader;

/// What a game was built with, and how it makes its `Rules` of loaded ones.
pub enum Build<R> {
    /// A `.ruleset` file, whose effects are whole amounts.
    Amounts(Schema, fn(Loaded) -> R),
    /// A `.rules` file.
    Questions(&'static Interface, fn(Reloaded) -> R),
}

/// A name, and its type in words.
pub type Signature = (&'static str, &'static str);

/// The public names of a `.rules` file, to which a loaded one is bound.
///
/// Its **entries** are the effects, and then the rows. The argument of a row is its value's position.
pub struct Interface {
    /// Each kind's name and the rule names of its values.
    pub kinds: &'static [(&'static str, &'static [&'static str])],
    /// The facts.
    pub facts: &'static [Signature],
    /// The effects that are not private.
    pub effects: &'static [Signature],
    /// For each kind that has attributes, its position and those.
    pub rows: &'static [(usize, &'static [Signature])],
    /// The modifiers.
    pub modifiers: &'static [Signature],
    /// The clocks. They count only if there are modifiers.
    pub clocks: &'static [&'static str],
    /// The position of the kind whose values tag modifiers.
    pub tag_kind: Option<usize>,
    /// The position of the kind whose values pulses hand to the game.
    pub pulse_kind: Option<usize>,
}

/// Runs a loaded `.rules` file. All positions are the build's.
pub trait Run: Send + Sync + core::panic::RefUnwindSafe {
    /// Lets `work` ask any number of questions about the actors of `game`. They share what they have in common.
    fn query(&self, game: &dyn Reader, work: &mut dyn FnMut(&mut dyn Ask));

    /// A query of one question, as [`Ask::ask`] describes it.
    fn ask(&self, game: &dyn Reader, entry: usize, arguments: &[i64], answer: &mut [i64]);

    /// How its modifiers stack and last.
    #[cfg(feature = "alloc")]
    fn rulebook(&self) -> &dyn crate::modifiers::hidden::Rulebook;

    /// Why an entry that is an effect has its answer, for the words of its arguments.
    #[cfg(feature = "alloc")]
    fn explain(&self, game: &dyn Reader, entry: usize, arguments: &[i64]) -> crate::explain::Tree;
}

/// One query of a loaded file.
pub trait Ask {
    /// Runs an entry with the words of its arguments, and writes the words of its answer.
    fn ask(&mut self, entry: usize, arguments: &[i64], answer: &mut [i64]);
}

/// A loaded `.rules` file, or nothing for the built-in rules.
#[derive(Clone, Default)]
pub struct Reloaded {
    #[cfg(feature = "__load")]
    engine: Option<Arc<dyn Run>>,
}

impl Reloaded {
    /// The built-in rules.
    pub const NOTHING: Self = Self {
        #[cfg(feature = "__load")]
        engine: None,
    };

    /// Shares an engine.
    #[cfg(feature = "__load")]
    pub fn new(engine: impl Run + 'static) -> Self {
        Self { engine: Some(Arc::new(engine)) }
    }

    /// What runs the loaded file, if there is one.
    #[inline]
    #[must_use]
    pub fn engine(&self) -> Option<&dyn Run> {
        #[cfg(feature = "__load")]
        return self.engine.as_deref();
        #[cfg(not(feature = "__load"))]
        None
    }
}

impl Debug for Reloaded {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if self.engine().is_some() { "loaded" } else { "built in" })
    }
}
