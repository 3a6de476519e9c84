//! A set that is the union of several others.

use alloc::vec::Vec;

use crate::{Kind, Set};

/// Counts the holders of each value, so that losing one needs no scan of the others.
#[derive(Clone)]
pub(super) struct Census<K: Kind> {
    counts: Vec<usize>,
    pub(super) present: Set<K>,
}

impl<K: Kind> Census<K> {
    pub(super) const fn new() -> Self {
        Self { counts: Vec::new(), present: Set::new() }
    }

    pub(super) fn add(&mut self, value: K) {
        self.counts.resize(K::ALL.len(), 0);
        self.counts[value.index()] += 1;
        self.present.insert(value);
    }

    pub(super) fn remove(&mut self, value: K) {
        self.counts[value.index()] -= 1;
        if self.counts[value.index()] == 0 {
            self.present.remove(value);
        }
    }
}
