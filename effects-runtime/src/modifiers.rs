//! The modifiers that are on one actor.

use alloc::vec::Vec;
use core::marker::PhantomData;

/// The modifiers that are on one actor.
#[derive(Clone, Debug)]
pub struct Modifiers<R> {
    instances: Vec<Instance>,
    rules: PhantomData<fn() -> R>,
}

impl<R> Modifiers<R> {
    /// None.
    #[must_use]
    pub const fn new() -> Self {
        Self { instances: Vec::new(), rules: PhantomData }
    }
}

impl<R> PartialEq for Modifiers<R> {
    fn eq(&self, other: &Self) -> bool {
        self.instances == other.instances
    }
}

impl<R> Eq for Modifiers<R> {}

/// One instance, as a plan reads it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Instance {
    modifier: usize,
    words: Vec<i64>,
}

impl Instance {
    /// Its modifier's position.
    #[must_use]
    pub fn modifier(&self) -> usize {
        self.modifier
    }

    /// Word 0 is the stacks, and those of the arguments follow.
    #[must_use]
    pub fn word(&self, position: usize) -> i64 {
        self.words[position]
    }
}

/// An actor's instances.
pub fn instances<R>(modifiers: &Modifiers<R>) -> impl Iterator<Item = &Instance> {
    modifiers.instances.iter()
}
