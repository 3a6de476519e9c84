//! The plan of all that a game can ask of a `.rules` file.

use effects_runtime::support::Shapes;

use super::lowering::Planner;
use super::program::{Entry, Plan};
use crate::diagnostic::Problem;
use crate::model::{AttributeId, Model, Timing};

#[derive(Debug)]
pub struct Questions {
    pub plan: Plan,
    /// The effects that are not private, and then a row for each kind that has attributes.
    pub entries: Vec<Entry>,
    /// How the modifiers stack and last.
    pub shapes: Shapes,
    /// The formulas of those shapes. Each takes an instance's stacks and arguments, and gives an optional number.
    pub formulas: Vec<Entry>,
}

impl Questions {
    /// An error if the rules are past a plan's limits.
    pub fn new(model: &Model) -> Result<Self, Box<Problem>> {
        let mut planner = Planner::tabulating(model);
        let effects = model.effect_ids().filter(|&effect| !model[effect].is_private);
        let mut entries: Vec<_> = effects.map(|effect| planner.effect(effect)).collect();
        for kind in model.kind_ids().filter(|&kind| !model[kind].attributes.is_empty()) {
            entries.push(planner.row(kind, (0..model[kind].attributes.len()).map(AttributeId)));
        }
        let Timing { shapes, formulas } = Timing::new(model);
        let formulas = formulas.iter().map(|formula| planner.timing(formula)).collect();
        Ok(Self { plan: planner.finish()?, entries, shapes, formulas })
    }
}
