//! How a record is spelt. One definition both writes and reads it, so the two cannot disagree.
//!
//! A number is a run of printable characters of five bits each, the lowest first. The last is from another range.

use alloc::string::String;
use alloc::vec::Vec;
use core::marker::PhantomData;

use crate::Op;
use crate::arithmetic::{Contest, Stacking, Steps};
use crate::exact::{Ratio, Rounding};
use crate::values::{Axis, Domain, Fold, KindId, Operator, Sort, Type, Value, ValueId};

/// Neither range of 32 characters has one that a Rust string must escape.
const LAST_DIGITS: u8 = b'(';
const OTHER_DIGITS: u8 = b'^';

/// Something that a book can hold. Only a [`Writer`](super::Writer) makes books, so reading does not fail.
pub trait Coded {
    fn write(&self, to: &mut String);

    /// Takes it from the start of the text.
    fn read(from: &mut &str) -> Self;
}

/// Where a `T` starts.
pub struct At<T>(pub(crate) usize, PhantomData<fn() -> T>);

impl<T> At<T> {
    pub(super) const fn new(offset: usize) -> Self {
        Self(offset, PhantomData)
    }
}

impl<T> Clone for At<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for At<T> {}

/// Many `T`s, of which one can be read without the rest. It is where their index starts.
pub type List<T> = At<fn(usize) -> T>;

/// Writes a number in at least `width` characters.
pub(super) fn write_digits(mut number: u128, mut width: usize, to: &mut String) {
    while number >= 32 || width > 1 {
        to.push((OTHER_DIGITS + (number & 31) as u8) as char);
        number >>= 5;
        width -= usize::from(width > 1);
    }
    to.push((LAST_DIGITS + (number & 31) as u8) as char);
}

fn read_digits(from: &mut &str) -> u128 {
    let (mut number, mut length) = (0, 0);
    loop {
        let digit = from.as_bytes()[length];
        let is_last = digit < OTHER_DIGITS;
        number |= u128::from(digit - if is_last { LAST_DIGITS } else { OTHER_DIGITS }) << (5 * length);
        length += 1;
        if is_last {
            *from = &from[length..];
            return number;
        }
    }
}

impl Coded for usize {
    fn write(&self, to: &mut String) {
        write_digits(*self as u128, 1, to);
    }

    fn read(from: &mut &str) -> Self {
        read_digits(from) as Self
    }
}

/// The sign is the lowest bit, so that small negative numbers are short.
macro_rules! coded_integers {
    ($($integer:ty),*) => {$(
        #[allow(clippy::cast_possible_truncation, clippy::cast_sign_loss, reason = "it was written from this type")]
        impl Coded for $integer {
            fn write(&self, to: &mut String) {
                let number = i128::from(*self);
                write_digits(((number << 1) ^ (number >> 127)) as u128, 1, to);
            }

            fn read(from: &mut &str) -> Self {
                let digits = read_digits(from);
                ((digits >> 1).cast_signed() ^ -(digits & 1).cast_signed()) as Self
            }
        }
    )*};
}

coded_integers!(u32, i32, i64, i128);

/// A struct is its fields. An enum is its variant's position, and then that variant's fields.
macro_rules! coded {
    (struct $name:ident { $($field:tt),* }) => {
        impl Coded for $name {
            fn write(&self, to: &mut String) {
                $(self.$field.write(to);)*
            }

            fn read(from: &mut &str) -> Self {
                Self { $($field: Coded::read(from)),* }
            }
        }
    };
    (enum $name:ident { $($variant:ident $(($($part:ident),*))? $({ $($field:ident),* })?),* $(,)? }) => {
        const _: () = {
            enum Tag { $($variant),* }

            impl Coded for $name {
                fn write(&self, to: &mut String) {
                    match self {$(
                        Self::$variant $(($($part),*))? $({ $($field),* })? => {
                            (Tag::$variant as usize).write(to);
                            $($($part.write(to);)*)?
                            $($($field.write(to);)*)?
                        }
                    )*}
                }

                fn read(from: &mut &str) -> Self {
                    match [$(Tag::$variant),*][usize::read(from)] {$(
                        Tag::$variant => {
                            $($(let $part = Coded::read(from);)*)?
                            $($(let $field = Coded::read(from);)*)?
                            Self::$variant $(($($part),*))? $({ $($field),* })?
                        }
                    )*}
                }
            }
        };
    };
}
pub(super) use coded;

impl Coded for bool {
    fn write(&self, to: &mut String) {
        usize::from(*self).write(to);
    }

    fn read(from: &mut &str) -> Self {
        usize::read(from) != 0
    }
}

impl Coded for String {
    fn write(&self, to: &mut String) {
        self.len().write(to);
        to.push_str(self);
    }

    fn read(from: &mut &str) -> Self {
        let length = usize::read(from);
        let (text, rest) = from.split_at(length);
        *from = rest;
        text.into()
    }
}

impl<T> Coded for At<T> {
    fn write(&self, to: &mut String) {
        self.0.write(to);
    }

    fn read(from: &mut &str) -> Self {
        Self::new(usize::read(from))
    }
}

impl<T: Coded> Coded for Option<T> {
    fn write(&self, to: &mut String) {
        self.is_some().write(to);
        if let Some(value) = self {
            value.write(to);
        }
    }

    fn read(from: &mut &str) -> Self {
        bool::read(from).then(|| T::read(from))
    }
}

impl<T: Coded> Coded for Vec<T> {
    fn write(&self, to: &mut String) {
        write_slice(self, to);
    }

    fn read(from: &mut &str) -> Self {
        (0..usize::read(from)).map(|_| T::read(from)).collect()
    }
}

fn write_slice<T: Coded>(items: &[T], to: &mut String) {
    items.len().write(to);
    for item in items {
        item.write(to);
    }
}

impl<A: Coded, B: Coded> Coded for (A, B) {
    fn write(&self, to: &mut String) {
        self.0.write(to);
        self.1.write(to);
    }

    fn read(from: &mut &str) -> Self {
        (A::read(from), B::read(from))
    }
}

impl Coded for Ratio {
    fn write(&self, to: &mut String) {
        (self.numerator(), self.denominator()).write(to);
    }

    fn read(from: &mut &str) -> Self {
        Self::in_lowest_terms(i128::read(from), i128::read(from))
    }
}

impl Coded for crate::values::Members {
    fn write(&self, to: &mut String) {
        write_slice(self, to);
    }

    fn read(from: &mut &str) -> Self {
        Vec::read(from).into()
    }
}

coded!(struct KindId { 0 });
coded!(struct ValueId { 0 });
coded!(struct Domain { is_whole, limits });
coded!(struct Type { sort, is_optional });
coded!(struct Steps { stacking, rounding, unit, rounds_each, limits });
coded!(
    enum Sort {
        Number(domain),
        Flag,
        One(kind),
        Set(kind),
        Actor,
        Nothing,
        Error,
    }
);
coded!(
    enum Value {
        None,
        Number(number),
        Flag(flag),
        One(value),
        Set(members),
        Actor(actor),
    }
);
coded!(
    enum Axis {
        Values(count),
        Sparse { rows, size },
        Bands(starts),
    }
);
coded!(
    enum Stacking {
        Sum,
        Max,
        Min,
    }
);
coded!(
    enum Rounding {
        Floor,
        Ceil,
        Trunc,
        Round,
        RoundHalfDown,
    }
);
coded!(
    enum Op {
        Base,
        Add,
        Percent,
        Multiply,
        Override,
        Limit,
        AtLeast,
        AtMost,
        Remove,
    }
);
coded!(
    enum Contest {
        Best(group),
        Ranked(group),
    }
);
coded!(
    enum Fold {
        Sum,
        Product,
        Any,
        All,
        Count,
        Min,
        Max,
        Best,
    }
);
coded!(
    enum Operator {
        Add,
        Subtract,
        Multiply,
        Divide,
        Negate,
        Abs,
        Min,
        Max,
        Clamp,
        Sqrt,
        Pow,
        Mod,
        Round(rounding),
        Equal,
        NotEqual,
        Less,
        AtMost,
        Greater,
        AtLeast,
        In,
        HasAll,
        HasAny,
        SetOf,
        Union,
        Without,
        Count,
        Not,
        All,
        Any,
        Otherwise,
    }
);
