//! Asking questions of an assembled plan.

use effects_runtime::support::Reader;

use super::assembler::Assembler;
use super::instruction::Program;
use super::layout::{Layout, PAGE};
use super::registers::{Operand, Register, bits, with_registers};
use super::run::Runner;
use crate::model::Model;
use crate::plan::{Entry, Plan};

/// Some entries of a plan, ready to run.
///
/// A query never panics. It allocates only if the entries need more than 4,096 registers.
#[derive(Debug)]
pub struct Machine {
    program: Program,
    questions: Vec<Question>,
    /// For each remembered function that has parameters: their bits, and the register that says that it is done.
    forgettable: Vec<(u64, Register)>,
    register_count: usize,
}

/// An entry, once it is assembled.
#[derive(Debug)]
struct Question {
    routine: usize,
    /// Each with its bit.
    parameters: Box<[(Register, u64)]>,
    answer: Box<[Operand]>,
}

impl Machine {
    /// Assembles what the entries reach, in time that is linear in that. They are then known by their positions.
    #[must_use]
    pub fn new(model: &Model, plan: &Plan, entries: &[Entry]) -> Self {
        let layout = Layout::new(model, plan, entries);
        let mut assembler = Assembler::new(model, plan, &layout);
        let routines = layout.callees.keys().map(|&function| assembler.function(function)).collect();
        let question = |entry: &Entry| {
            let function = &assembler.functions[&entry.function];
            let (routine, results) = (function.routine, function.results.clone());
            let parameters = entry.parameters.iter().map(|id| (layout.parameters[id], 1 << (id.0 % 64))).collect();
            Question { routine, parameters, answer: results.iter().map(|place| assembler.integer_at(place)).collect() }
        };
        let questions = entries.iter().map(question).collect();
        let forgettable = layout.remembered.iter().map(|(&function, &is_done)| (plan[function].parameters, is_done));
        let pages = layout.requests.chunks(PAGE).map(Vec::from).collect();
        Self {
            questions,
            forgettable: forgettable.filter(|&(parameters, _)| parameters != 0).collect(),
            register_count: assembler.functions.values().map(|function| function.end).max().unwrap_or(0),
            program: Program { routines, constants: assembler.constants, pages },
        }
    }

    /// Lets `ask` ask any number of questions about the actors of `reader`.
    #[inline]
    pub fn query<T>(&self, reader: &dyn Reader, ask: impl FnOnce(&mut Query<'_>) -> T) -> T {
        with_registers(self.register_count, |cells| {
            ask(&mut Query { machine: self, runner: Runner::new(&self.program, reader), cells })
        })
    }
}

/// Questions that share the facts that have been read, and the functions that are remembered.
pub struct Query<'a> {
    machine: &'a Machine,
    runner: Runner<'a>,
    cells: &'a mut [i128],
}

impl Query<'_> {
    /// Runs an entry with the words of its arguments, and writes the words of its answer.
    #[inline]
    pub fn ask(&mut self, entry: usize, arguments: &[i64], answer: &mut [i64]) {
        let Some(question) = self.machine.questions.get(entry) else { return };
        let mut changed = 0;
        for (&(register, bit), &word) in question.parameters.iter().zip(arguments) {
            if std::mem::replace(&mut self.cells[register.0], word.into()) != word.into() {
                changed |= bit;
            }
        }
        if changed != 0 {
            for (_, is_done) in self.machine.forgettable.iter().filter(|(parameters, _)| parameters & changed != 0) {
                self.cells[is_done.0] = 0;
            }
        }
        self.runner.call(question.routine, self.cells);
        let registers = self.runner.registers(self.cells);
        for (word, &operand) in answer.iter_mut().zip(&question.answer) {
            *word = bits(registers.get(operand)).cast_signed();
        }
    }
}
