//! What a store keeps of an instance beside its words. Times are billionths.

use super::shape::{PulseShape, Purpose, Rulebook};
use crate::modifiers::time::Time;

/// What an instance has beside its stacks, arguments, timers and pulses.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Head {
    pub modifier: u16,
    pub handle: u64,
    pub source: u64,
    pub most_stacks: i32,
    /// It stays only while its source's aura holds it.
    pub is_aura: bool,
}

/// A duration or a decay, as it stands. Both times are at least 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Countdown {
    pub purpose: Purpose,
    pub clock: u16,
    pub left: u64,
    pub total: u64,
}

/// An `every`, as it stands. What is left is at least 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct NextPulse {
    pub value: u16,
    pub clock: u16,
    pub left: u64,
}

/// Time that has passed on one clock, and that the timers have not been told of, because none has run out.
///
/// After 5 quiet seconds, a timer that is due at 8 has 3 left.
#[derive(Clone, Copy, Debug)]
pub(super) struct Untold {
    pub(super) clock: u16,
    pub(super) billionths: u64,
}

impl Untold {
    #[inline]
    pub(super) fn on(self, clock: u16) -> u64 {
        if clock == self.clock { self.billionths } else { 0 }
    }

    /// The time left. If the game panicked in the middle of a step, it can be more than a period.
    pub(super) fn until(self, due: u64, clock: u16) -> u64 {
        (due - self.on(clock)).min(Time::MAX.billionths())
    }
}

/// An instance. It repeats the fields of [`Head`], so that the others can fill the gaps between them.
#[derive(Clone, Copy, Debug)]
pub(super) struct Record {
    pub(super) modifier: u16,
    pub(super) handle: u64,
    pub(super) source: u64,
    pub(super) most_stacks: i32,
    pub(super) is_aura: bool,
    /// Whether it has timers or pulses.
    pub(super) is_timed: bool,
    /// Where its words start.
    pub(super) start: u32,
    /// It is [`MARKED`] for a removal, which then gives the others their new positions. Between operations it means nothing.
    pub(super) moves_to: u32,
}

pub(super) const MARKED: u32 = u32::MAX;

impl Record {
    #[inline]
    pub(super) fn is_marked(&self) -> bool {
        self.moves_to == MARKED
    }

    #[inline]
    pub(super) fn set_mark(&mut self, is_marked: bool) {
        self.moves_to = if is_marked { MARKED } else { 0 };
    }
}

/// A [`Countdown`] of the record at the position `owner`.
#[derive(Clone, Copy, Debug)]
pub(super) struct Deadline {
    pub(super) due: u64,
    pub(super) total: u64,
    pub(super) owner: u32,
    pub(super) clock: u16,
    pub(super) purpose: Purpose,
}

/// A [`NextPulse`] of the record at the position `owner`. It has all that a frame needs, which then reads nothing else.
#[derive(Clone, Copy, Debug)]
pub(super) struct Pulser {
    pub(super) due: u64,
    pub(super) period: u64,
    /// [`SILENT`] if the amount is `none`.
    pub(super) millionths: i64,
    pub(super) owner: u32,
    pub(super) clock: u16,
    pub(super) value: u16,
}

pub(super) const SILENT: i64 = i64::MIN;

impl Pulser {
    /// Works out what follows from the rules, and from the owner's stacks and arguments.
    #[inline]
    pub(super) fn tune(&mut self, rules: &(impl Rulebook + ?Sized), shape: &PulseShape, words: &[i64]) {
        self.period = shape.period.billionths(rules, words);
        self.millionths = shape.amount.of(rules, words).unwrap_or(SILENT);
    }
}

/// A [`Deadline`] or a [`Pulser`]. A list of them is in the order of their owners.
pub(super) trait Timed: Copy {
    fn owner(&self) -> u32;

    fn with_owner(self, owner: u32) -> Self;

    fn clock(&self) -> u16;

    fn due(&mut self) -> &mut u64;
}

macro_rules! timed {
    ($($ty:ty),*) => {$(
        impl Timed for $ty {
            #[inline]
            fn owner(&self) -> u32 {
                self.owner
            }

            #[inline]
            fn with_owner(self, owner: u32) -> Self {
                Self { owner, ..self }
            }

            #[inline]
            fn clock(&self) -> u16 {
                self.clock
            }

            #[inline]
            fn due(&mut self) -> &mut u64 {
                &mut self.due
            }
        }
    )*};
}

timed!(Deadline, Pulser);

/// Where those of one owner are in a list.
#[inline]
pub(super) fn owned_by(list: &[impl Timed], owner: u32) -> core::ops::Range<usize> {
    let start = list.partition_point(|timed| timed.owner() < owner);
    start..start + list[start..].iter().take_while(|timed| timed.owner() == owner).count()
}
