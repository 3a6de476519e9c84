//! A loaded file's modifiers, in the positions of the build, which are those that instances keep.

use effects_runtime::support::{Lone, Rulebook, Shape, Shapes, short};

use super::binding::Binding;
use super::order::Side;
use super::translation::Translation;
use super::words::Words;
use crate::machine::Machine;
use crate::model::{KindId, Model, Timing};
use crate::plan::{Entry, Plan, Planner};

pub(super) struct Modifiers {
    shapes: Shapes,
    /// Its entries are the formulas of the shapes. It is apart from the effects' machine, whose registers are many more.
    machine: Machine,
    /// For each formula, what rewrites an instance's words.
    words: Vec<Words>,
}

/// The same, while the plan is being made.
pub(super) struct PlannedModifiers {
    timing: Timing,
    entries: Vec<Entry>,
}

impl PlannedModifiers {
    pub(super) fn new(model: &Model, planner: &mut Planner<'_>) -> Self {
        let timing = Timing::new(model);
        Self { entries: timing.formulas.iter().map(|formula| planner.timing(formula)).collect(), timing }
    }

    pub(super) fn finish(self, model: &Model, plan: &Plan, binding: &Binding, translation: &Translation) -> Modifiers {
        let Timing { shapes, formulas } = self.timing;
        let loaded = (0..binding.modifiers.len()).map(|built| &shapes.list[binding.modifiers.to(Side::Loaded, built)]);
        Modifiers {
            shapes: Shapes { list: loaded.map(|shape| as_built(shape, model, binding)).collect(), ..shapes },
            machine: Machine::new(model, plan, &self.entries),
            words: formulas.iter().map(|formula| translation.arguments(model, &formula.variables)).collect(),
        }
    }
}

fn as_built(shape: &Shape, model: &Model, binding: &Binding) -> Shape {
    let built = |kind: Option<KindId>, value| kind.map_or(value, |kind| binding.values[kind.0].to(Side::Built, value));
    let mut shape = shape.clone();
    for tag in shape.tags.to_mut() {
        *tag = built(model.tag_kind, *tag);
    }
    let clock = |clock: u16| short(binding.clocks.to(Side::Built, clock.into()));
    for timer in shape.timers.to_mut() {
        timer.clock = clock(timer.clock);
    }
    for pulse in shape.pulses.to_mut() {
        (pulse.clock, pulse.value) = (clock(pulse.clock), short(built(model.pulse_kind, pulse.value.into())));
    }
    shape
}

impl Rulebook for Modifiers {
    fn shapes(&self) -> &Shapes {
        &self.shapes
    }

    fn work_out(&self, formula: usize, words: &[i64]) -> Option<i64> {
        let (no_facts, mut answer) = (Lone(|_, _, _: &mut [i64]| false), [0; 2]);
        self.words[formula].passing(Side::Loaded, words, |words| {
            self.machine.query(&no_facts, |query| query.ask(formula, words, &mut answer));
        });
        let [is_known, amount] = answer;
        (is_known != 0).then_some(amount)
    }
}
