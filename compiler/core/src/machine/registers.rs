//! Where a running query keeps its values.
//!
//! A register holds 64 bits. An integer of 128 bits takes two, the low half first. A fraction takes four: its
//! numerator, and then its denominator.

use std::cell::RefCell;
use std::ops::{Index, IndexMut};

use crate::model::Ratio;
use crate::plan::Width;

/// So many registers are enough for most rules.
const KEPT_BY_A_THREAD: usize = 1024;
const MOST_ON_THE_STACK: usize = 8192;

pub(super) type Registers = [i64];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Register(u32);

/// A register plus a constant.
#[derive(Clone, Copy, Debug)]
pub(super) struct Offset {
    pub(super) register: Register,
    pub(super) constant: i64,
}

/// One bit of a register, or several.
#[derive(Clone, Copy, Debug)]
pub(super) struct Bit {
    pub(super) register: Register,
    pub(super) mask: i64,
}

/// An integer of any width.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Operand {
    Constant(i128),
    Narrow(Register),
    Wide(Register),
}

/// The registers of one value.
#[derive(Clone, Copy, Debug)]
pub(super) struct Target {
    pub(super) first: Register,
    pub(super) width: Width,
}

impl Register {
    /// It always holds 0.
    pub(super) const ZERO: Self = Self(0);

    pub(super) fn plus(self, offset: usize) -> Self {
        Self(u32::try_from(self.index() + offset).expect("a plan's limits keep its registers few"))
    }

    #[inline]
    pub(super) fn index(self) -> usize {
        self.0 as usize
    }

    /// The value at a position among those of one width that lie side by side from here.
    pub(super) fn nth(self, position: usize, width: Width) -> Target {
        Target { first: self.plus(position * register_count(width)), width }
    }
}

impl Index<Register> for Registers {
    type Output = i64;

    #[inline]
    fn index(&self, register: Register) -> &i64 {
        &self[register.index()]
    }
}

impl IndexMut<Register> for Registers {
    #[inline]
    fn index_mut(&mut self, register: Register) -> &mut i64 {
        &mut self[register.index()]
    }
}

impl From<Register> for Offset {
    fn from(register: Register) -> Self {
        Self { register, constant: 0 }
    }
}

impl Offset {
    #[inline]
    pub(super) fn get(self, registers: &Registers) -> i64 {
        registers[self.register].wrapping_add(self.constant)
    }
}

impl Bit {
    /// Sets it, and says whether it was set already.
    #[inline]
    pub(super) fn set(self, registers: &mut Registers) -> bool {
        let word = registers[self.register];
        registers[self.register] = word | self.mask;
        word & self.mask != 0
    }
}

/// For one value.
pub(super) fn register_count(width: Width) -> usize {
    match width {
        Width::Flag | Width::I32 | Width::I64 | Width::Several => 1,
        Width::I128 => 2,
        Width::Fraction => 4,
    }
}

impl Operand {
    /// For a value that fits 64 bits.
    pub(super) fn low_half(self) -> Offset {
        match self {
            Self::Constant(number) => Offset { register: Register::ZERO, constant: low_half(number) },
            Self::Narrow(register) | Self::Wide(register) => register.into(),
        }
    }

    #[inline]
    pub(super) fn get(self, registers: &Registers) -> i128 {
        match self {
            Self::Constant(number) => number,
            Self::Narrow(register) => registers[register].into(),
            Self::Wide(low) => {
                i128::from(registers[low.index() + 1]) << 64 | i128::from(registers[low].cast_unsigned())
            }
        }
    }
}

#[inline]
pub(super) fn fraction([numerator, denominator]: [Operand; 2], registers: &Registers) -> Ratio {
    Ratio::in_lowest_terms(numerator.get(registers), denominator.get(registers))
}

#[inline]
pub(super) fn set_wide(registers: &mut Registers, first: Register, value: i128) {
    registers[first.index() + 1] = low_half(value >> 64);
    registers[first] = low_half(value);
}

impl Target {
    #[inline]
    pub(super) fn set(self, registers: &mut Registers, value: impl Into<i128>) {
        let value = value.into();
        if self.width >= Width::I128 {
            set_wide(registers, self.first, value);
        } else {
            registers[self.first] = low_half(value);
        }
    }

    /// A target for an integer takes only the numerator.
    #[inline]
    pub(super) fn set_fraction(self, registers: &mut Registers, value: Ratio) {
        self.set(registers, value.numerator());
        if self.width == Width::Fraction {
            Self { first: Register(self.first.0 + 2), ..self }.set(registers, value.denominator());
        }
    }
}

#[inline]
#[expect(clippy::cast_possible_truncation, reason = "that is its job")]
pub(super) fn low_half(value: i128) -> i64 {
    value as i64
}

/// For a value that its range keeps within a list.
#[inline]
#[allow(clippy::cast_possible_truncation, clippy::cast_sign_loss, reason = "the ranges rule both out")]
pub(super) fn position(value: i64) -> usize {
    value as usize
}

/// Calls `work` with at least `count` registers. All but [`Register::ZERO`] may hold anything.
///
/// To clear them would be much of the cost of a short query, so a thread keeps some. A query within a query has its own.
#[inline]
pub(super) fn with_registers<T>(count: usize, work: impl FnOnce(&mut Registers) -> T) -> T {
    thread_local!(static KEPT: RefCell<[i64; KEPT_BY_A_THREAD]> = const { RefCell::new([0; KEPT_BY_A_THREAD]) });
    KEPT.with(|kept| match (count, kept.try_borrow_mut()) {
        (..=KEPT_BY_A_THREAD, Ok(mut kept)) => work(&mut *kept),
        (..=KEPT_BY_A_THREAD, _) => on_stack::<KEPT_BY_A_THREAD, T>(work),
        (..=MOST_ON_THE_STACK, _) => on_stack::<MOST_ON_THE_STACK, T>(work),
        _ => on_heap(count, work),
    })
}

/// Out of line, so that a small query does not take the stack of a great one.
#[cold]
#[inline(never)]
fn on_stack<const COUNT: usize, T>(work: impl FnOnce(&mut Registers) -> T) -> T {
    work(&mut [0; COUNT])
}

#[cold]
#[inline(never)]
fn on_heap<T>(count: usize, work: impl FnOnce(&mut Registers) -> T) -> T {
    work(&mut vec![0; count])
}
