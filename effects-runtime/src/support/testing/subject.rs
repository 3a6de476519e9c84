//! What the generated code of a test build adds to `Rules`.

use core::fmt::{self, Write};
use core::ops::DerefMut;

use super::script::{Change, Test};
use crate::support::Host;

/// The generated `Rules`, as its tests use it. Each method is a call that a game could make, with words for values.
pub trait Subject: Host<Self::Actor> {
    /// The generated `Target`.
    type Actor: Clone + Default;

    /// All of the ruleset's tests.
    fn tests() -> &'static [Test];

    /// A `Vec`.
    fn list<T: Clone>(item: T, count: usize) -> impl DerefMut<Target = [T]>;

    /// Sets a fact.
    fn give(actor: &mut Self::Actor, fact: usize, words: &[i64]);

    /// Copies the world facts.
    fn share_world(from: &Self::Actor, to: &mut Self::Actor);

    /// Writes the answer to a question.
    fn ask(&self, question: usize, actor: &Self::Actor, others: &[&Self::Actor], words: &[i64], answer: &mut [i64]);

    /// Writes the explanation of that answer. Without `alloc` there is none.
    ///
    /// # Errors
    /// If `to` gives one.
    fn explain(&self, _: usize, _: &Self::Actor, _: &[&Self::Actor], _: &[i64], _to: &mut dyn Write) -> fmt::Result {
        Ok(())
    }

    /// Writes the value of a formula, from its compiled code.
    fn work_out(formula: usize, actor: &Self::Actor, others: &[&Self::Actor], words: &[i64], answer: &mut [i64]);

    /// Applies or removes modifiers.
    fn change(&self, _actor: &mut Self::Actor, _change: Change, _words: &[i64]) {}

    /// Advances a clock, and calls `on_pulse` with each pulse's value and its total in millionths.
    fn wait(&self, _actor: &mut Self::Actor, _clock: usize, _millionths: i64, _on_pulse: &mut dyn FnMut(usize, i64)) {}
}
