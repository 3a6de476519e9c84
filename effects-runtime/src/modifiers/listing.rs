//! What needs no rules: looking at instances, and taking them off.

use core::fmt::{self, Debug};
use core::marker::PhantomData;

use super::actor::Modifiers;
use super::engine::{Purpose, StoredInstance, Turn};
use super::event::Handle;
use super::rules::ModifierRules;
use crate::support::narrow_to_i32;
use crate::{Fixed, Kind};

impl<R: ModifierRules> Modifiers<R> {
    /// Each instance, oldest first.
    pub fn iter(&self) -> impl Iterator<Item = Instance<'_, R>> + Clone {
        self.store.instances().map(Instance::new)
    }

    /// The instance with this handle, unless it is gone.
    #[must_use]
    pub fn get(&self, handle: Handle) -> Option<Instance<'_, R>> {
        self.store.get(handle.0).map(Instance::new)
    }

    /// How many instances there are.
    #[must_use]
    pub fn len(&self) -> usize {
        self.store.count() as usize
    }

    /// Whether there are none.
    #[must_use]
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// A modifier's stacks over all its instances. It saturates.
    #[must_use]
    pub fn stacks(&self, modifier: R::Name) -> i32 {
        let instances = self.iter().filter(|instance| instance.name() == modifier);
        instances.map(|instance| instance.stacks()).fold(0, i32::saturating_add)
    }

    /// Removes one instance with all its stacks, and says whether it was still there. It takes what `apply` gives.
    #[inline]
    pub fn remove(&mut self, handle: impl Into<Option<Handle>>) -> bool {
        handle.into().is_some_and(|Handle(handle)| self.store.remove(handle))
    }

    /// Removes every instance of a modifier, and says how many those were.
    pub fn remove_all(&mut self, modifier: R::Name) -> usize {
        self.remove_if(|instance| instance.name() == modifier)
    }

    /// Removes every instance that a source made, and says how many those were.
    pub fn remove_from(&mut self, source: u64) -> usize {
        self.remove_if(|instance| instance.source() == source)
    }

    /// Removes the instances for which `is_unwanted` holds, and says how many those were.
    pub fn remove_if(&mut self, mut is_unwanted: impl FnMut(Instance<'_, R>) -> bool) -> usize {
        self.store.remove_if(|instance| is_unwanted(Instance::new(instance)))
    }

    /// Removes every instance. Unlike after [`new`](Self::new), their handles are not given again.
    pub fn clear(&mut self) {
        self.store.remove_if(|_| true);
    }

    /// The instances of the modifier at a position, as a plan's loop reads them.
    #[doc(hidden)]
    #[inline]
    pub fn turns(&self, modifier: usize) -> impl Iterator<Item = Turn<'_>> {
        self.store.words().turns(modifier, R::Name::ALL.len())
    }

    /// Replaces each instance's source, for a game whose ids change when it is loaded.
    pub fn map_sources(&mut self, new: impl FnMut(u64) -> u64) {
        self.store.map_sources(new);
    }
}

impl<R: ModifierRules> Debug for Modifiers<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.iter()).finish()
    }
}

/// One modifier on one actor.
pub struct Instance<'a, R> {
    stored: StoredInstance<'a>,
    rules: PhantomData<fn() -> R>,
}

impl<'a, R: ModifierRules> Instance<'a, R> {
    fn new(stored: StoredInstance<'a>) -> Self {
        Self { stored, rules: PhantomData }
    }

    /// What names it.
    #[must_use]
    pub fn handle(&self) -> Handle {
        Handle(self.stored.handle())
    }

    /// Its modifier, with the arguments as they were clamped.
    #[must_use]
    pub fn modifier(&self) -> R::Modifier {
        R::modifier(self.name(), self.stored.words())
    }

    /// Its modifier, without them.
    #[must_use]
    pub fn name(&self) -> R::Name {
        R::Name::ALL[self.stored.modifier()]
    }

    /// The name to show to players.
    #[must_use]
    pub fn label(&self) -> &'static str {
        self.name().label()
    }

    /// At least 1.
    #[must_use]
    pub fn stacks(&self) -> i32 {
        narrow_to_i32(self.stored.stacks())
    }

    /// The most stacks that it could have when it was last applied.
    #[must_use]
    pub fn most_stacks(&self) -> i32 {
        self.stored.head().most_stacks
    }

    /// The source that made it.
    #[must_use]
    pub fn source(&self) -> u64 {
        self.stored.source()
    }

    /// Each time that it `lasts`. There is none if it stays until it is removed.
    pub fn durations(&self) -> impl Iterator<Item = Timer<R::Clock>> + use<'a, R> {
        self.timers(Purpose::Lasts)
    }

    /// The time until it loses a stack, if it decays.
    #[must_use]
    pub fn decay(&self) -> Option<Timer<R::Clock>> {
        self.timers(Purpose::Decays).next()
    }

    fn timers(&self, purpose: Purpose) -> impl Iterator<Item = Timer<R::Clock>> + use<'a, R> {
        let fixed = |billionths: u64| Fixed::from_millionths(billionths.div_ceil(1000).cast_signed());
        let timers = self.stored.timers().filter(move |timer| timer.purpose == purpose);
        timers.map(move |timer| Timer {
            clock: R::Clock::ALL[usize::from(timer.clock)],
            left: fixed(timer.left),
            total: fixed(timer.total),
        })
    }
}

impl<R> Clone for Instance<'_, R> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<R> Copy for Instance<'_, R> {}

impl<R: ModifierRules> Debug for Instance<'_, R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("Instance");
        fields.field("handle", &self.handle()).field("modifier", &self.modifier());
        fields.field("stacks", &self.stacks()).field("source", &self.source());
        self.durations().for_each(|timer| _ = fields.field("lasts", &timer));
        self.decay().inspect(|timer| _ = fields.field("decays", timer));
        fields.finish_non_exhaustive()
    }
}

/// How far a duration or a decay has run. `C` is the generated `Clock`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Timer<C> {
    /// What it counts.
    pub clock: C,
    /// What is left, rounded up to a millionth. It is above 0.
    pub left: Fixed,
    /// What was left when it last started, or was extended.
    pub total: Fixed,
}
