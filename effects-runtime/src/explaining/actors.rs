//! What an explanation asks of a game.

use alloc::vec::Vec;

use crate::modifiers::hidden::Standing;
use crate::values::{Value, ValueId};

/// The actors of one question, by position. It is about actor 0. All other positions are those of the book.
pub trait Actors {
    /// A number may be outside the fact's limits.
    fn fact(&self, actor: usize, fact: usize, keys: &[ValueId]) -> Value;

    fn instances(&self, actor: usize) -> Vec<Applied>;
}

/// One modifier on one actor.
#[derive(Clone)]
pub struct Applied {
    pub modifier: usize,
    pub stacks: i32,
    pub arguments: Vec<Value>,
    pub standing: Standing,
}
