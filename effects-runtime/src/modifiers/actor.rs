//! The type that a game keeps for each actor.

use core::hash::{Hash, Hasher};
use core::marker::PhantomData;

use super::engine::{Store, Turn};

/// The instances of modifiers that are on one actor. `R` is the generated `Rules`, which applies and advances them.
///
/// A clone takes at most four allocations, and `clone_from` reuses them. Two are equal if they would be saved alike, which
/// includes the handle that each gives next.
///
/// With the feature `serde` it is saved by name. The format has the version 1, and opens in every later release.
pub struct Modifiers<R> {
    pub(super) store: Store,
    rules: PhantomData<fn() -> R>,
}

impl<R> Modifiers<R> {
    /// No instances.
    #[must_use]
    pub const fn new() -> Self {
        Self::of(Store::new())
    }

    /// The instances, as a plan reads them.
    #[doc(hidden)]
    #[inline]
    pub fn as_words(&self) -> impl Iterator<Item = Turn<'_>> {
        self.store.words().all()
    }

    /// The instances, for loaded rules and the Bevy plugin.
    #[doc(hidden)]
    #[inline]
    #[must_use]
    pub fn store(&self) -> &Store {
        &self.store
    }

    pub(super) const fn of(store: Store) -> Self {
        Self { store, rules: PhantomData }
    }
}

// A derive would ask the same of `R`.
impl<R> Default for Modifiers<R> {
    fn default() -> Self {
        Self::new()
    }
}

impl<R> Clone for Modifiers<R> {
    fn clone(&self) -> Self {
        Self::of(self.store.clone())
    }

    fn clone_from(&mut self, other: &Self) {
        self.store.clone_from(&other.store);
    }
}

impl<R> PartialEq for Modifiers<R> {
    fn eq(&self, other: &Self) -> bool {
        self.store == other.store
    }
}

impl<R> Eq for Modifiers<R> {}

impl<R> Hash for Modifiers<R> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.store.hash(state);
    }
}
