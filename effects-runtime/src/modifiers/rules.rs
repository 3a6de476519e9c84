//! What needs the rules: applying, advancing, and tags.

use core::fmt::Debug;
use core::hash::Hash;
use core::marker::PhantomData;

use super::actor::Modifiers;
use super::engine::{Happening, Rulebook, Shapes, StoredInstance, short};
use super::event::{Ended, Event, Handle, Pulse};
use super::parameter::Parameter;
use super::time::Time;
use crate::support::Compiled;
use crate::{Fixed, Kind};

/// The generated `Rules` of a `.rules` file that has modifiers.
///
/// `Rules` has these methods itself, so only code that serves any ruleset needs this trait. It is sealed: only
/// generated code may implement it.
pub trait ModifierRules: Compiled + Clone + Default + Debug + Send + Sync + 'static {
    /// The generated `Modifier`: a modifier with its arguments.
    type Modifier: Copy + Eq + Hash + Debug + Send + Sync + 'static;
    /// The generated `ModifierName`.
    type Name: Kind;
    /// The generated `Clock`.
    type Clock: Kind;
    /// The kind whose values tag modifiers, or [`Nothing`](super::Nothing).
    type Tag: Kind;
    /// The kind whose values pulses hand to the game, or [`Nothing`](super::Nothing).
    type Pulse: Kind;

    /// Applies a modifier from the source 0. See [`apply_from`](Self::apply_from).
    #[inline]
    fn apply(&self, modifiers: &mut Modifiers<Self>, modifier: Self::Modifier) -> Option<Handle> {
        self.apply_from(modifiers, modifier, 0)
    }

    /// Applies a modifier, and gives the handle of the instance that it made or met again.
    ///
    /// A source is a number of the game's choosing, such as an entity's id. An argument outside its range is clamped.
    /// It changes nothing, and gives `None`, if a duration or `adds` is 0 or less, or if it would pass the limit of
    /// 2^24 instances.
    #[inline]
    fn apply_from(&self, modifiers: &mut Modifiers<Self>, modifier: Self::Modifier, source: u64) -> Option<Handle> {
        let (modifier, words) = words_of::<Self>(modifier);
        match self.reloaded().engine() {
            None => modifiers.store.apply(&BuiltIn::<Self>(PhantomData), modifier, words.as_ref(), source),
            Some(engine) => modifiers.store.apply(engine.rulebook(), modifier, words.as_ref(), source),
        }
        .map(Handle)
    }

    /// Lets time pass on a clock, and calls `on_event` with each pulse and ending.
    ///
    /// Events come instance by instance, oldest first, and an instance's ending is its last. Advancing by `a + b` gives
    /// the same state and the same totals as by `a` and then `b`. A time of 0 or less changes nothing.
    #[inline]
    fn advance(
        &self,
        modifiers: &mut Modifiers<Self>,
        clock: Self::Clock,
        time: impl Into<Time>,
        mut on_event: impl FnMut(Event<Self::Modifier, Self::Pulse>),
    ) {
        let report = |instance: StoredInstance<'_>, happening| {
            let (handle, source) = (Handle(instance.handle()), instance.source());
            // None of this can panic, so what the game leaves unread is never fetched.
            let name = Self::Name::ALL.get(instance.modifier()).unwrap_or(&Self::Name::ALL[0]);
            let modifier = Self::modifier(*name, instance.words());
            on_event(match happening {
                Happening::Pulse { value, millionths, count } => {
                    let (kind, amount) = (Self::Pulse::ALL[value], Fixed::from_millionths(millionths));
                    Event::Pulse(Pulse { kind, amount, count, handle, modifier, source })
                }
                Happening::Ended(why) => Event::Ended(Ended { why, handle, modifier, source }),
            });
        };
        match self.reloaded().engine() {
            None => modifiers.store.advance(&BuiltIn::<Self>(PhantomData), short(clock.index()), time.into(), report),
            Some(engine) => modifiers.store.advance(engine.rulebook(), short(clock.index()), time.into(), report),
        }
    }

    /// Makes `aura` all that this source's aura holds on the actor, and says whether that changed anything.
    ///
    /// Call it as often as you like, with nothing once the actor is out of reach. It never adds up stacks, and it leaves
    /// alone what the source has applied in other ways. If a modifier can have only one instance and something else has
    /// put that on, the aura leaves it alone too.
    fn set_aura(
        &self,
        modifiers: &mut Modifiers<Self>,
        source: u64,
        aura: impl IntoIterator<Item = Self::Modifier>,
    ) -> bool {
        modifiers.store.set_aura(rulebook(self), source, aura.into_iter().map(words_of::<Self>))
    }

    /// Whether a modifier has a tag.
    fn has_tag(&self, modifier: Self::Name, tag: Self::Tag) -> bool {
        rulebook(self).shapes().list[modifier.index()].tags.contains(&tag.index())
    }

    /// Removes the instances of every modifier that has a tag, and says how many those were.
    fn remove_tagged(&self, modifiers: &mut Modifiers<Self>, tag: Self::Tag) -> usize {
        modifiers.store.remove_tagged(rulebook(self), tag.index())
    }

    /// Room for the stacks and the arguments of any modifier.
    #[doc(hidden)]
    type Words: AsRef<[i64]>;
    #[doc(hidden)]
    const SHAPES: &'static Shapes;
    /// Those of each modifier.
    #[doc(hidden)]
    const PARAMETERS: &'static [&'static [Parameter]];

    /// Its words within their ranges, and how many of those count. The first word is 1.
    #[doc(hidden)]
    fn words(modifier: Self::Modifier) -> (Self::Words, usize);

    #[doc(hidden)]
    fn name(modifier: Self::Modifier) -> Self::Name;

    #[doc(hidden)]
    fn modifier(name: Self::Name, words: &[i64]) -> Self::Modifier;

    /// As [`Rulebook::work_out`], with the compiled code.
    #[doc(hidden)]
    fn work_out(formula: usize, words: &[i64]) -> Option<i64>;
}

/// The first so many of some words.
pub(super) struct Prefix<W>(W, usize);

impl<W: AsRef<[i64]>> AsRef<[i64]> for Prefix<W> {
    #[inline]
    fn as_ref(&self) -> &[i64] {
        &self.0.as_ref()[..self.1]
    }
}

#[inline]
pub(super) fn words_of<R: ModifierRules>(modifier: R::Modifier) -> (usize, Prefix<R::Words>) {
    let (words, count) = R::words(modifier);
    (R::name(modifier).index(), Prefix(words, count))
}

/// Some words at the start of a longer array, and how many they are.
#[inline]
#[must_use]
pub fn padded<const N: usize, const ROOM: usize>(words: [i64; N]) -> ([i64; ROOM], usize) {
    (core::array::from_fn(|position| words.get(position).copied().unwrap_or(0)), N)
}

fn rulebook<R: ModifierRules>(rules: &R) -> &dyn Rulebook {
    rules.reloaded().engine().map_or(&BuiltIn::<R>(PhantomData), |engine| engine.rulebook())
}

struct BuiltIn<R>(PhantomData<R>);

impl<R: ModifierRules> Rulebook for BuiltIn<R> {
    #[inline]
    fn shapes(&self) -> &Shapes {
        R::SHAPES
    }

    #[inline]
    fn work_out(&self, formula: usize, words: &[i64]) -> Option<i64> {
        R::work_out(formula, words)
    }
}
