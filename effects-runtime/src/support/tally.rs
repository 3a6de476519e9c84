//! The running numbers of a generated function.

use core::ops::{Add, BitOr};

use super::{Ratio, Rounding, Sorter, multiply, select};

/// A few slots that rules add to or compete for, without branching.
///
/// The compiler picks a `T` in which no slot can overflow. Each method changes a slot only if the rule `holds`.
pub struct Tally<T, const N: usize> {
    /// The compiler decides what each one means.
    pub slots: [T; N],
}

impl<T: Copy + Ord + Default + Add<Output = T>, const N: usize> Tally<T, N> {
    /// Adds `value` to a slot.
    #[inline]
    pub fn add(&mut self, slot: usize, holds: bool, value: T) {
        self.slots[slot] = self.slots[slot] + select(holds, value, T::default());
    }

    /// Raises a slot to `value`.
    #[inline]
    pub fn raise(&mut self, slot: usize, holds: bool, value: T) {
        let old = self.slots[slot];
        self.slots[slot] = select(holds & (value > old), value, old);
    }

    /// Lowers a slot to `value`.
    #[inline]
    pub fn lower(&mut self, slot: usize, holds: bool, value: T) {
        let old = self.slots[slot];
        self.slots[slot] = select(holds & (value < old), value, old);
    }

    /// Sets the bits of `value` in a slot.
    #[inline]
    pub fn join(&mut self, slot: usize, holds: bool, value: T)
    where
        T: BitOr<Output = T>,
    {
        self.slots[slot] = self.slots[slot] | select(holds, value, T::default());
    }
}

impl<const N: usize> Tally<Ratio, N> {
    /// Multiplies a slot by `factor`.
    #[inline]
    pub fn multiply(&mut self, slot: usize, holds: bool, factor: Ratio) {
        if holds {
            self.slots[slot] = self.slots[slot] * factor;
        }
    }
}

impl<const N: usize> Tally<i128, N> {
    /// Multiplies a slot of millionths by `factor`, and rounds it to `unit` of them.
    #[inline]
    pub fn scale(&mut self, slot: usize, holds: bool, factor: Ratio, rounding: Rounding, unit: i64) {
        if holds {
            self.slots[slot] = multiply(self.slots[slot], factor, rounding, unit);
        }
    }
}

/// Offers a value to be sorted, if the rule holds.
#[inline]
pub fn offer<T: Copy + Ord + Default>(sorter: &mut Sorter<T>, holds: bool, major: i32, value: T, minor: i32) {
    if holds {
        sorter.offer(major, value, minor);
    }
}
