//! The operators and folds of expressions.

use crate::exact::Rounding;

/// Unless it says otherwise, an operator gives `none` if any operand is `none`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Operator {
    Add,
    Subtract,
    Multiply,
    /// By 0, it gives 0.
    Divide,
    Negate,
    Abs,
    /// Of two or more.
    Min,
    Max,
    /// The number, the least and the greatest, which wins.
    Clamp,
    Sqrt,
    Pow,
    Mod,
    Round(Rounding),

    /// For these two, `none` is a value like any other.
    Equal,
    NotEqual,
    /// These, and the tests of sets, are false if an operand is `none`.
    Less,
    AtMost,
    Greater,
    AtLeast,
    /// A value, and a set that holds it.
    In,
    /// Two sets, of which the first holds all of the second.
    HasAll,
    /// Two sets with a value in common.
    HasAny,

    /// A set of any number of values. Those that are `none` are left out.
    SetOf,
    Union,
    Without,
    /// The size of a set.
    Count,

    /// For these three, a flag that is `none` counts as false. `All` and `Any` take any number.
    Not,
    All,
    Any,
    /// The first of two, unless that is `none`.
    Otherwise,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Fold {
    Sum,
    Product,
    Any,
    All,
    /// How many terms are true.
    Count,
    /// These three are `none` without a term.
    Min,
    Max,
    /// The earliest member with the greatest term.
    Best,
}
