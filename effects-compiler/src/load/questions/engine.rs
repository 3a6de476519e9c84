//! A loaded `.rules` file, behind the interface that generated code calls.

use effects_runtime::support::book::Book;
use effects_runtime::support::{Ask, Interface, Reader, Rulebook, Run, Tree, explain_entry};

use super::binding::Binding;
use super::modifiers::{Modifiers, PlannedModifiers};
use super::order::Side;
use super::translation::Translation;
use super::words::Words;
use crate::diagnostic::Problem;
use crate::explaining::{Values, write_book};
use crate::machine::{Machine, Query};
use crate::model::{Model, Sort, Type};
use crate::plan::Planner;
use crate::source::Sources;

pub(in crate::load) struct Engine {
    /// Its entries are the build's.
    machine: Machine,
    translation: Translation,
    /// For each entry, what rewrites its arguments and its answer. There are none if no entry needs that.
    entries: Vec<(Words, Words)>,
    modifiers: Modifiers,
    /// What explanations are made from.
    book: String,
}

impl Engine {
    pub(in crate::load) fn new(model: &Model, interface: &Interface, sources: &Sources) -> Result<Self, Vec<Problem>> {
        let binding = Binding::new(model, interface)?;
        let translation = Translation::new(model, &binding);
        let (mut planner, mut planned, mut entries) = (Planner::tabulating(model), Vec::new(), Vec::new());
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
        let book = write_book(model, sources, &binding.effects, Values::InTheBook);
        Ok(Self { book, machine: Machine::new(model, &plan, &planned), translation, entries, modifiers })
    }
}

impl Run for Engine {
    fn query(&self, game: &dyn Reader, work: &mut dyn FnMut(&mut dyn Ask)) {
        self.translation.reading(game, |reader| {
            self.machine.query(reader, |query| work(&mut Asking { entries: &self.entries, query }));
        });
    }

    fn ask(&self, game: &dyn Reader, entry: usize, arguments: &[i64], answer: &mut [i64]) {
        self.translation.reading(game, |reader| {
            self.machine.query(reader, |query| Asking { entries: &self.entries, query }.ask(entry, arguments, answer));
        });
    }

    fn rulebook(&self) -> &dyn Rulebook {
        &self.modifiers
    }

    fn explain(&self, game: &dyn Reader, entry: usize, arguments: &[i64]) -> Tree {
        self.translation.reading(game, |reader| {
            let explain = |arguments: &[i64]| explain_entry(Book::new(&self.book, &[]), reader, entry, arguments);
            match self.entries.get(entry) {
                Some((of_arguments, _)) => of_arguments.passing(Side::Loaded, arguments, explain),
                None => explain(arguments),
            }
        })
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
