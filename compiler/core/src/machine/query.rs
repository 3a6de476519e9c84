//! Asking questions of an assembled plan.

use std::collections::HashMap;
use std::sync::Arc;

use effects_runtime::support::{Reader, Request};

use super::assembler::{Assembler, Place};
use super::instruction::Routine;
use super::layout::Layout;
use super::registers::{Bit, Offset, Register, Registers, with_registers};
use super::run::Runner;
use crate::model::Model;
use crate::plan::{Entry, Plan};

/// Some entries of a plan, ready to run.
///
/// A query never panics. It allocates only if the entries need more than 8,192 registers.
#[derive(Debug)]
pub struct Machine {
    questions: Vec<Question>,
    /// All the reads whose keys are constant.
    requests: Vec<Request>,
    /// How many registers hold the bits of the remembered functions.
    done_words: usize,
    register_count: usize,
    has_modifiers: bool,
}

/// An entry, once it is assembled.
#[derive(Debug)]
struct Question {
    reads_ahead: Vec<Request>,
    routine: Routine,
    /// Each with the bits of the remembered functions that depend on it.
    parameters: Vec<(Register, Arc<[Bit]>)>,
    answer: Vec<Offset>,
}

impl Machine {
    /// Assembles what the entries reach, in time that is linear in that. They are then known by their positions.
    #[must_use]
    pub fn new(model: &Model, plan: &Plan, entries: &[Entry]) -> Self {
        let (layout, mut functions) = (Layout::new(model, plan, entries), HashMap::new());
        for &id in layout.functions.keys() {
            let function = Assembler::new(model, plan, &layout, &functions, id).function(id);
            functions.insert(id, function);
        }
        let word = |place: &Place| {
            if let Place::Integer(word) = *place { word.low_half() } else { unreachable!("words are integers") }
        };
        let undone_by: Vec<Arc<[Bit]>> = (0..64).map(|parameter| layout.undone_by(plan, parameter).into()).collect();
        let question = |entry: &Entry| Question {
            reads_ahead: layout.requests_for(layout.functions[&entry.function].reads_ahead.iter().flatten()),
            routine: functions[&entry.function].routine.clone(),
            parameters: entry
                .parameters
                .iter()
                .map(|id| (layout.parameters[id], Arc::clone(&undone_by[id.0 % 64])))
                .collect(),
            answer: functions[&entry.function].results.iter().map(word).collect(),
        };
        Self {
            questions: entries.iter().map(question).collect(),
            requests: layout.requests_for(layout.requests.keys()),
            done_words: layout.remembered.len().div_ceil(64),
            register_count: functions.values().map(|function| function.end).max().unwrap_or(layout.end),
            has_modifiers: !model.modifiers.is_empty(),
        }
    }

    /// Lets `ask` ask any number of questions about the actors of `reader`.
    #[inline]
    pub fn query<T>(&self, reader: &dyn Reader, ask: impl FnOnce(&mut Query<'_>) -> T) -> T {
        with_registers(self.register_count, move |registers| {
            // One word is nearly always enough, and takes no call to clear.
            registers[1] = 0;
            if self.done_words > 1 {
                registers[1..=self.done_words].fill(0);
            }
            ask(&mut Query {
                machine: self,
                runner: Runner::new(reader, self.has_modifiers),
                registers,
                last_entry: None,
            })
        })
    }
}

/// Questions that share the functions that are remembered.
pub struct Query<'a> {
    machine: &'a Machine,
    runner: Runner<'a>,
    registers: &'a mut Registers,
    /// Its facts have been read.
    last_entry: Option<usize>,
}

impl Query<'_> {
    /// Reads, once for all questions, every fact that any entry reads with a constant key. That pays before asking
    /// a good share of the entries. The reader must have all the actors of them all.
    #[inline]
    pub fn read_all(&mut self) {
        self.runner.read(&self.machine.requests, self.registers);
        self.runner.has_read_all = true;
    }

    /// Runs an entry with the words of its arguments, and writes the words of its answer.
    #[inline(always)]
    #[expect(clippy::inline_always, reason = "the loops fall away where their lengths are known")]
    pub fn ask(&mut self, entry: usize, arguments: &[i64], answer: &mut [i64]) {
        let Some(question) = self.machine.questions.get(entry) else { return };
        for (&word, (register, undone)) in arguments.iter().zip(&question.parameters) {
            if std::mem::replace(&mut self.registers[*register], word) != word {
                for undone in &**undone {
                    self.registers[undone.register] &= !undone.mask;
                }
            }
        }
        if self.last_entry.replace(entry) != Some(entry) {
            self.runner.read(&question.reads_ahead, self.registers);
        }
        self.runner.call(&question.routine, self.registers);
        for (word, operand) in answer.iter_mut().zip(&question.answer) {
            *word = operand.get(self.registers);
        }
    }
}
