//! What the making of scripts keeps.

use rustc_hash::FxHashMap;

use super::scripts::{Question, Script};
use crate::model::{Expr, Model, Test, Type, VariableId};
use crate::plan::word_count;

/// What all the tests share.
pub(super) struct Shared {
    pub(super) model: Model,
    pub(super) questions: Vec<Question>,
    pub(super) formulas: Vec<Formula>,
}

/// Some expressions that are yet to be planned, and the variables that they read.
pub(super) struct Formula {
    pub(super) variables: Vec<VariableId>,
    pub(super) results: Vec<(Expr, Type)>,
}

/// Makes one test's script.
pub(super) struct Scripter<'a> {
    pub(super) shared: &'a mut Shared,
    pub(super) test: &'a Test,
    pub(super) script: Script,
    /// Those of each variable's words. A fold's variable has none.
    pub(super) places: FxHashMap<VariableId, Vec<usize>>,
    constants: FxHashMap<i64, usize>,
    /// What stands for each read that the step at hand has asked `Rules` for.
    pub(super) answers: FxHashMap<Expr, Expr>,
}

impl<'a> Scripter<'a> {
    pub(super) fn new(shared: &'a mut Shared, test: &'a Test) -> Self {
        let (script, places, constants, answers) = Default::default();
        let mut scripter = Self { shared, test, script, places, constants, answers };
        let totals = test.pulsed.iter().map(|(total, _)| total);
        for &variable in test.parameters.iter().chain(&test.actors).chain(totals) {
            scripter.place(variable);
        }
        scripter
    }

    /// Makes room for a variable, and gives its first place.
    pub(super) fn place(&mut self, variable: VariableId) -> usize {
        let (first, places) = (self.script.words.len(), self.room_for(self.shared.model[variable].ty));
        self.places.insert(variable, places);
        first
    }

    /// New places, side by side.
    pub(super) fn room_for(&mut self, ty: Type) -> Vec<usize> {
        let first = self.script.words.len();
        self.script.words.resize(first + word_count(&self.shared.model, ty), 0);
        (first..self.script.words.len()).collect()
    }

    /// A place that always holds `word`.
    pub(super) fn constant(&mut self, word: i64) -> usize {
        *self.constants.entry(word).or_insert_with(|| {
            self.script.words.push(word);
            self.script.words.len() - 1
        })
    }
}
