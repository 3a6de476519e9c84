//! What the engine needs to know of the rules. Modifiers, clocks and values are their positions, which are below 4,096.

use alloc::borrow::Cow;

/// How many instances one actor may have. A plan's ranges count on it.
pub const MAX_INSTANCES: usize = 1 << 24;

/// The [`Shapes::edition`] of compiled rules.
pub const BUILT_IN_EDITION: u64 = 1;

/// The most stacks of a modifier that decays and has a pulse that reads `stacks`. Each number of stacks gives another
/// amount, so no closed form covers a long step, and this bounds its events.
const MAX_STACKS_READ_IN_DECAY: i64 = 1 << 20;

/// The modifiers of a ruleset, apart from their lines.
pub trait Rulebook {
    /// What is fixed about each.
    fn shapes(&self) -> &Shapes;

    /// The value of an [`Amount::Formula`], unless it is `none`. `words` are the stacks and then the arguments.
    fn work_out(&self, formula: usize, words: &[i64]) -> Option<i64>;
}

/// The shape of each modifier.
#[derive(Clone, Debug)]
pub struct Shapes {
    /// By position.
    pub list: Cow<'static, [Shape]>,
    /// No other shapes of this ruleset have it, and it is not 0. A store that was fitted to it needs no further look.
    pub edition: u64,
}

/// What a modifier says, apart from its lines.
#[derive(Clone, Debug)]
pub struct Shape {
    /// What applying it again does.
    pub again: Again,
    /// Whether "again" means from the same source.
    pub is_per_source: bool,
    /// The stacks that an application brings.
    pub adds: Amount,
    /// The most stacks.
    pub most_stacks: Amount,
    /// Its durations and its decay.
    pub timers: Cow<'static, [TimerShape]>,
    /// Each of its `every`s.
    pub pulses: Cow<'static, [PulseShape]>,
    /// Values of the kind of tags.
    pub tags: Cow<'static, [usize]>,
}

/// What applying a modifier does while an instance of it is there.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Again {
    /// Takes the new arguments, and restarts the durations.
    Refresh,
    /// Takes the new arguments, and adds to the durations.
    Extend,
    /// Only adds stacks.
    Keep,
    /// Refreshes, with the greater of the old and the new stacks.
    Highest,
    /// Makes another instance.
    Separate,
}

/// A number of stacks, or else a number's millionths.
#[derive(Clone, Copy, Debug)]
pub enum Amount {
    /// The same for every instance.
    Constant(i64),
    /// See [`Rulebook::work_out`].
    Formula(usize),
}

/// One `lasts` or `decays`.
#[derive(Clone, Copy, Debug)]
pub struct TimerShape {
    /// What happens when it runs out.
    pub purpose: Purpose,
    /// What it counts.
    pub clock: u16,
    /// The duration or the period.
    pub length: Amount,
}

/// What happens when a timer runs out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Purpose {
    /// The instance ends.
    Lasts,
    /// It loses a stack.
    Decays,
}

/// One `every`.
#[derive(Clone, Copy, Debug)]
pub struct PulseShape {
    /// A value of the kind of pulses.
    pub value: u16,
    /// What it counts.
    pub clock: u16,
    /// The time from one pulse to the next.
    pub period: Amount,
    /// What it hands to the game.
    pub amount: Amount,
    /// Whether that depends on the stacks.
    pub reads_stacks: bool,
}

/// The position of a modifier, a clock or a value.
#[inline]
#[must_use]
#[expect(clippy::cast_possible_truncation, reason = "the compiler refuses more")]
pub fn short(position: usize) -> u16 {
    position as u16
}

impl Amount {
    #[inline]
    pub(super) fn of(self, rules: &(impl Rulebook + ?Sized), words: &[i64]) -> Option<i64> {
        match self {
            Self::Constant(amount) => Some(amount),
            Self::Formula(formula) => rules.work_out(formula, words),
        }
    }

    /// As a time in billionths, which is at least one millionth.
    #[inline]
    pub(super) fn billionths(self, rules: &(impl Rulebook + ?Sized), words: &[i64]) -> u64 {
        const LONGEST: i64 = 1_000_000 << 31;
        self.of(rules, words).unwrap_or(1).clamp(1, LONGEST).cast_unsigned() * 1000
    }
}

impl Shape {
    /// What no instance may exceed, whatever its arguments.
    #[inline]
    pub(super) fn stack_limit(&self) -> i64 {
        let is_read = self.pulses.iter().any(|pulse| pulse.reads_stacks);
        let decays = || self.timers.iter().any(|timer| timer.purpose == Purpose::Decays);
        if is_read && decays() { MAX_STACKS_READ_IN_DECAY } else { i32::MAX.into() }
    }
}
