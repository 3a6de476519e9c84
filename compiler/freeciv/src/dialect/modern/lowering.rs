//! What is known of a ruleset while it is lowered. The steps are in the files beside this one.

use std::collections::{BTreeMap, HashMap};

use super::facts::Facts;
use super::tables::lists::List;
use super::version::Version;
use super::vocabulary::Vocabulary;
use crate::dialect::methods::Grants;
use crate::dialect::names::Names;
use effects_core::diagnostic::Report;
use effects_core::model::{Expr, Model, ValueId};
use effects_core::source::Sources;

/// One ruleset on its way to the model.
pub(super) struct Lowering<'a> {
    pub(super) version: Version,
    /// The words of `options`, without their `+`.
    pub(super) features: Vec<&'a str>,
    pub(super) sources: &'a Sources,
    pub(super) vocabulary: Vocabulary<'a>,
    pub(super) effects: Names,
    pub(super) facts: Facts,
    pub(super) buildings: Buildings,
    pub(super) traits: Traits,
    /// Of the counters that were named, so that a wrong one is reported once.
    pub(super) checkpoints: HashMap<ValueId, i32>,
    pub(super) grants: Grants,
    pub(super) model: Model,
    pub(super) report: Report,
}

/// In order of reach.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Genus {
    Ordinary,
    SmallWonder,
    GreatWonder,
}

#[derive(Default)]
pub(super) struct Buildings {
    /// Without buildings.ruleset, a building is what its widest range needs it to be.
    pub(super) inferred_genera: BTreeMap<ValueId, Genus>,
    pub(super) obsolete: BTreeMap<ValueId, Expr>,
    /// The buildings whose obsolescence is being worked out, each for the one before it.
    pub(super) open: Vec<ValueId>,
}

/// For each name of a list, the values that have it. Those of a unit class flag are classes.
pub(super) type Holders = Vec<Vec<ValueId>>;

#[derive(Default)]
pub(super) struct Traits {
    pub(super) holders: HashMap<List, Holders>,
    /// How many values the requirements so far stand for. Each holds a list of its own.
    pub(super) members: usize,
}
