//! What every generated `Rules` has in common.

use core::fmt::Debug;

use crate::support::{Build, Loaded, Recording, Schema};
use crate::{Amounts, Explanation, Kind};

/// The `Rules` that a `.ruleset` file generates, for code that is generic over such rulesets.
///
/// It is not meant to be implemented by hand.
pub trait Ruleset: Clone + Debug + Default + Send + Sync + 'static {
    /// The generated `Effect`.
    type Effect: Kind;
    /// The generated `Target`.
    type Target: Clone + Debug + Default + Send + Sync;

    /// The rules as they were compiled.
    const BUILT_IN: Self;

    /// The amount of one effect.
    fn amount(&self, effect: Self::Effect, target: &Self::Target) -> i32;

    /// The amount of every effect.
    fn amounts(&self, target: &Self::Target) -> Amounts<Self::Effect>;

    /// The parts that add up to an amount.
    fn explain(&self, effect: Self::Effect, target: &Self::Target) -> Explanation<'_, Self>;

    #[doc(hidden)]
    type Recording: Recording;
    #[doc(hidden)]
    const SCHEMA: Schema;
    #[doc(hidden)]
    fn from_loaded(loaded: Loaded) -> Self;
}

/// Any generated `Rules`, as `effects_compiler::load` asks for it.
///
/// It is sealed: only generated code may implement it.
pub trait Load: Clone + Debug + Default + Send + Sync + 'static {
    #[doc(hidden)]
    const BUILD: Build<Self>;
}

impl<R: Ruleset> Load for R {
    const BUILD: Build<Self> = Build::Amounts(R::SCHEMA, R::from_loaded);
}
