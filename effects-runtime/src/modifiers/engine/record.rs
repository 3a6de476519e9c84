//! How one instance lies in a store's words.
//!
//! | Words | Hold |
//! | --- | --- |
//! | 0 | The record's length, and in the upper half its modifier |
//! | 1 | Where its timers start, and in the upper half its most stacks |
//! | 2, 3 | Its handle and its source |
//! | 4 | Two flags, above them the length of the record before, and in the upper half the link of its chain |
//! | 5 on | Its stacks and its arguments, as a plan reads them |
//! | Three for each timer | Its clock and purpose, when it is due, and its whole length |

use super::shape::Purpose;

const HANDLE: usize = 2;
pub(super) const SOURCE: usize = 3;
const FLAGS: usize = 4;
pub(super) const LINK: usize = FLAGS;
pub(super) const STACKS: usize = 5;
pub(super) const TIMER_WORDS: usize = 3;

/// A flag: it stays only while its source's aura holds it.
const AURA: i64 = 1;
/// A flag that an operation sets on some records, and clears or acts on before it returns.
const MARK: i64 = 2;
const FLAG_BITS: u32 = 2;

/// Time that has passed on one clock, and that the timers have not been told of, because none has run out.
///
/// After 5 quiet seconds, a timer that is due at 8 has 3 left.
#[derive(Clone, Copy, Debug)]
pub(super) struct Untold {
    pub(super) clock: usize,
    pub(super) billionths: u64,
}

impl Untold {
    #[inline]
    pub(super) fn on(self, clock: usize) -> u64 {
        if clock == self.clock { self.billionths } else { 0 }
    }
}

/// What an instance has beside its stacks, arguments and timers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Head {
    pub modifier: usize,
    pub handle: u64,
    pub source: u64,
    pub most_stacks: i64,
    pub is_aura: bool,
}

/// A running timer, in billionths. Both times are at least 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Countdown {
    pub purpose: Purpose,
    pub clock: usize,
    pub left: u64,
    pub total: u64,
}

/// One instance.
#[derive(Clone, Copy, Debug)]
pub struct InstanceWords<'a> {
    pub(super) record: &'a [i64],
    pub(super) untold: Untold,
}

impl<'a> InstanceWords<'a> {
    /// Its modifier's position.
    #[inline]
    #[must_use]
    pub fn modifier(&self) -> usize {
        modifier(self.record[0])
    }

    /// Word 0 is the stacks, and those of the arguments follow.
    #[inline]
    #[must_use]
    pub fn word(&self, position: usize) -> i64 {
        self.record[STACKS + position]
    }

    /// The stacks, and then the arguments.
    #[inline]
    #[must_use]
    pub fn words(&self) -> &'a [i64] {
        &self.record[STACKS..timers_start(self.record)]
    }

    /// The number that no other instance of its store has had.
    #[inline]
    #[must_use]
    pub fn handle(&self) -> u64 {
        self.record[HANDLE].cast_unsigned()
    }

    /// The source that made it.
    #[inline]
    #[must_use]
    pub fn source(&self) -> u64 {
        self.record[SOURCE].cast_unsigned()
    }

    /// For each duration, its clock and the millionths that are left, rounded up.
    pub(crate) fn time_left(&self) -> impl Iterator<Item = (usize, i64)> + use<'a> {
        let durations = self.timers().filter(|timer| timer.purpose == Purpose::Lasts);
        durations.map(|timer| (timer.clock, timer.left.div_ceil(1000).cast_signed()))
    }

    #[inline]
    pub(crate) fn head(&self) -> Head {
        Head {
            modifier: self.modifier(),
            handle: self.handle(),
            source: self.source(),
            most_stacks: self.record[1] >> 32,
            is_aura: self.record[FLAGS] & AURA != 0,
        }
    }

    pub(crate) fn timers(&self) -> impl ExactSizeIterator<Item = Countdown> + Clone + use<'a> {
        let untold = self.untold;
        self.record[timers_start(self.record)..].chunks_exact(TIMER_WORDS).map(move |timer| {
            let clock = lower(timer[0]);
            let purpose = match upper(timer[0]) {
                0 => Purpose::Lasts,
                1 => Purpose::Decays,
                pulse => Purpose::Pulse(pulse - 2),
            };
            let left = timer[1].cast_unsigned() - untold.on(clock);
            Countdown { purpose, clock, left, total: timer[2].cast_unsigned() }
        })
    }

    #[inline]
    pub(super) fn is_marked(&self) -> bool {
        self.record[FLAGS] & MARK != 0
    }
}

impl Head {
    /// The words before the stacks, for so many words of stacks and arguments, and so many timers.
    #[inline]
    pub(super) fn words(self, words: usize, timers: usize) -> [i64; STACKS] {
        let timers_start = STACKS + words;
        [
            halves(timers_start + timers * TIMER_WORDS, self.modifier),
            halves(timers_start, 0) | self.most_stacks << 32,
            self.handle.cast_signed(),
            self.source.cast_signed(),
            if self.is_aura { AURA } else { 0 },
        ]
    }
}

impl Countdown {
    #[inline]
    pub(super) fn words(self, untold: Untold) -> [i64; TIMER_WORDS] {
        let purpose = match self.purpose {
            Purpose::Lasts => 0,
            Purpose::Decays => 1,
            Purpose::Pulse(value) => value + 2,
        };
        [halves(self.clock, purpose), (self.left + untold.on(self.clock)).cast_signed(), self.total.cast_signed()]
    }
}

/// The length of the record that starts with this word.
#[inline]
pub(super) fn length(first: i64) -> usize {
    lower(first)
}

/// The modifier of the record that starts with this word.
#[inline]
pub(super) fn modifier(first: i64) -> usize {
    upper(first)
}

/// The link in a record's word [`LINK`].
#[inline]
pub(super) fn link(word: i64) -> u32 {
    (word.cast_unsigned() >> 32) as u32
}

#[inline]
pub(super) fn set_link(record: &mut [i64], link: u32) {
    record[LINK] = halves(lower(record[LINK]), link as usize);
}

/// It is 0 for the first record.
#[inline]
pub(super) fn length_before(record: &[i64]) -> usize {
    lower(record[FLAGS]) >> FLAG_BITS
}

#[inline]
pub(super) fn set_length_before(record: &mut [i64], length: usize) {
    record[FLAGS] = record[FLAGS] & (AURA | MARK) | halves(length << FLAG_BITS, upper(record[FLAGS]));
}

#[inline]
pub(super) fn timers_start(record: &[i64]) -> usize {
    lower(record[1])
}

/// The clock of the timer that starts with this word.
#[inline]
pub(super) fn clock(first: i64) -> usize {
    lower(first)
}

#[inline]
pub(super) fn set_most_stacks(record: &mut [i64], most: i64) {
    record[1] = halves(timers_start(record), 0) | most << 32;
}

#[inline]
pub(super) fn set_mark(record: &mut [i64], is_marked: bool) {
    record[FLAGS] = record[FLAGS] & !MARK | if is_marked { MARK } else { 0 };
}

#[inline]
fn halves(lower: usize, upper: usize) -> i64 {
    (lower as u64 | (upper as u64) << 32).cast_signed()
}

#[inline]
#[expect(clippy::cast_possible_truncation, reason = "that takes the half")]
fn lower(word: i64) -> usize {
    word.cast_unsigned() as u32 as usize
}

#[inline]
fn upper(word: i64) -> usize {
    lower(word >> 32)
}
