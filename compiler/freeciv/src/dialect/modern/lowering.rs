//! What is known of a ruleset while it is lowered. The steps are in the files beside this one.

use std::collections::{BTreeMap, HashMap};

use super::branch::Branch;
use super::facts::Facts;
use super::files::{Flaws, PerFile};
use super::need::Need;
use super::tables::lists::List;
use super::version::Version;
use super::vocabulary::Vocabulary;
use crate::dialect::methods::Grants;
use crate::dialect::names::Names;
use crate::syntax::Document;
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

impl<'a> Lowering<'a> {
    /// It knows the names of `documents`, and as yet no effect or feature.
    pub(super) fn new(
        version: Version,
        branch: Branch,
        sources: &'a Sources,
        documents: PerFile<Option<&'a Document>>,
        flaws: PerFile<Flaws>,
    ) -> Self {
        let mut model = Model::default();
        let vocabulary = Vocabulary::new(&mut model, version, documents, flaws).of_branch(branch);
        Self {
            version,
            features: Vec::new(),
            sources,
            effects: Names::new("effect", ""),
            facts: Facts::add_to(&mut model, version, |list| vocabulary.kind(list)),
            vocabulary,
            buildings: Buildings::default(),
            traits: Traits::default(),
            checkpoints: HashMap::new(),
            grants: Grants::default(),
            model,
            report: Report::default(),
        }
    }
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
    /// For each building that can become obsolete, the ways in which it does, and whether each is negated.
    pub(super) endings: BTreeMap<ValueId, Vec<(Need, bool)>>,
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
