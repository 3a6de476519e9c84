//! What an explanation says of an instance, beside what a plan reads of it.

use alloc::vec::Vec;

use super::engine::StoredInstance;
use crate::Fixed;

/// Where an instance came from, and when it ends.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Standing {
    /// The source that made it.
    pub source: u64,
    /// The position of each clock that it lasts by, with what is left of that.
    pub time_left: Vec<(usize, Fixed)>,
}

impl Standing {
    /// That of an instance.
    #[must_use]
    pub fn of(instance: StoredInstance<'_>) -> Self {
        let time_left = instance.time_left().map(|(clock, left)| (clock, Fixed::from_millionths(left)));
        Self { source: instance.source(), time_left: time_left.collect() }
    }
}
