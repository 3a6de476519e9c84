//! A loaded `.rules` file, behind the interface that generated code calls.

use effects_runtime::support::{Ask, Interface, Reader, Rulebook, Run};

use super::binding::Binding;
use super::modifiers::{Modifiers, PlannedModifiers};
use super::order::Side;
use super::translation::Translation;
use super::words::Words;
use crate::diagnostic::Problem;
use crate::machine::{Machine, Query};
use crate::model::{Model, Sort, Type};
use crate::plan::Planner;

pub(in crate::load) struct Engine {
    /// Its entries are the build's.
    machine: Machine,
    translation: Translation,
    /// For each entry, what rewrites its arguments and its answer. There are none if no entry needs that.
    entries: Vec<(Words, Words)>,
    modifiers: Modifiers,
}

impl Engine {
    pub(in crate::load) fn new(model: &Model, interface: &Interface) -> Result<Self, Vec<Problem>> {
        let binding = Binding::new(model, interface)?;
        let translation = Translation::new(model, &binding);
        let (mut planner, mut planned, mut entries) = (Planner::new(model), Vec::new(), Vec::new());
        for &id in &binding.effects {
            let effect = &model[id];
            planned.push(planner.effect(id));
            entries.push((translation.arguments(model, &effect.parameters), translation.words(model, [effect.ty])));
        }
        for (kind, attributes) in &binding.rows {
            let types = attributes.iter().map(|attribute| model[*kind].attributes[attribute.0].ty);
            planned.push(planner.row(*kind, attributes.iter().copied()));
            entries.push((translation.words(model, [Type::of(Sort::One(*kind))]), translation.words(model, types)));
        }
        if entries.iter().all(|(arguments, answer)| arguments.are_same() && answer.are_same()) {
            entries.clear();
        }
        let modifiers = PlannedModifiers::new(model, &mut planner);
        let plan = planner.finish().map_err(|problem| vec![*problem])?;
        let modifiers = modifiers.finish(model, &plan, &binding, &translation);
        Ok(Self { machine: Machine::new(model, &plan, &planned), translation, entries, modifiers })
    }
}

impl Run for Engine {
    fn query(&self, game: &dyn Reader, work: &mut dyn FnMut(&mut dyn Ask)) {
        self.translation.reading(game, |reader| {
            self.machine.query(reader, |query| work(&mut Asking { entries: &self.entries, query }));
        });
    }

    fn rulebook(&self) -> &dyn Rulebook {
        &self.modifiers
    }
}

struct Asking<'a, 'q> {
    entries: &'a [(Words, Words)],
    query: &'a mut Query<'q>,
}

impl Ask for Asking<'_, '_> {
    fn ask(&mut self, entry: usize, arguments: &[i64], answer: &mut [i64]) {
        let Some((of_arguments, of_answer)) = self.entries.get(entry) else {
            return self.query.ask(entry, arguments, answer);
        };
        of_arguments.passing(Side::Loaded, arguments, |arguments| self.query.ask(entry, arguments, answer));
        of_answer.rewrite(Side::Built, answer);
    }
}
