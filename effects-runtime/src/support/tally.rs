//! The running numbers of one generated effect function.

use core::iter::Sum;
use core::ops::AddAssign;

use super::{Trace, scale};

/// A few slots that rules add to or compete for, without branching.
///
/// The compiler picks a `T` in which no sum of the effect's rules can overflow.
pub struct Tally<T, const N: usize, R> {
    /// The compiler decides what each one means.
    pub slots: [T; N],
    trace: R,
}

impl<T, const N: usize, R> Tally<T, N, R>
where
    T: Copy + Ord + Default + AddAssign + Sum + Into<i128>,
    R: Trace,
{
    /// Starts from these numbers.
    #[inline]
    pub fn new(slots: [T; N], trace: R) -> Self {
        Self { slots, trace }
    }

    /// Adds `value` to a slot if the rule holds.
    #[inline]
    pub fn add(&mut self, rule: usize, holds: bool, slot: usize, value: T) {
        self.trace.rule(rule, holds);
        self.slots[slot] += if holds { value } else { T::default() };
    }

    /// Raises a slot to `value` if the rule holds.
    #[inline]
    pub fn raise(&mut self, rule: usize, holds: bool, slot: usize, value: T) {
        self.trace.rule(rule, holds);
        let old = self.slots[slot];
        self.slots[slot] = if holds & (value > old) { value } else { old };
    }

    /// Lowers a slot to `value` if the rule holds.
    #[inline]
    pub fn lower(&mut self, rule: usize, holds: bool, slot: usize, value: T) {
        self.trace.rule(rule, holds);
        let old = self.slots[slot];
        self.slots[slot] = if holds & (value < old) { value } else { old };
    }

    /// Reports a scaled rule's value, which is in units of `unit` thousandths, and passes it on.
    #[inline]
    pub fn scaled(&mut self, slot: usize, unit: i128, value: T) -> T {
        self.trace.scaled(slot, value.into() * unit);
        value
    }

    /// The sum of the slots from `start` up to `end`.
    #[inline]
    pub fn sum(&self, start: usize, end: usize) -> T {
        self.slots[start..end].iter().copied().sum()
    }

    /// Under `Max` or `Min` stacking: the winner of the first slot, which is `empty` if no rule
    /// reached it, and of the groups' slots up to `end`, which are then 0.
    #[inline]
    pub fn winner(&self, end: usize, empty: T, better: impl Fn(T, T) -> T) -> T {
        let groups = self.slots[1..end].iter().copied().filter(|&value| value != T::default());
        let winner = groups.fold(self.slots[0], better);
        if winner == empty { T::default() } else { winner }
    }

    /// Multiplies by each factor, in thousandths, that has won the slot beside it.
    #[inline]
    pub fn multiply(&self, mut millionths: i128, factors: &[(usize, T)]) -> i128 {
        for &(slot, factor) in factors {
            if self.slots[slot] == factor {
                millionths = scale::<1000>(millionths, factor.into());
            }
        }
        millionths
    }

    /// The override whose rank, from 1, has won `slot`; without one, `amount`.
    #[inline]
    pub fn overridden(&self, amount: i32, slot: usize, overrides: &[i32]) -> i32 {
        let position = usize::try_from(self.slots[slot].into() - 1).ok();
        position.and_then(|position| overrides.get(position)).copied().unwrap_or(amount)
    }
}
