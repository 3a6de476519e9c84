//! What a random program says. A number is held as millionths, and a thing is known by the number in its name.

use std::collections::BTreeSet;

pub const MILLION: i128 = 1_000_000;
/// The limits of `number` and of `decimal`.
pub const WIDEST: (i128, i128) = (i32::MIN as i128 * MILLION, i32::MAX as i128 * MILLION);
pub const ROUNDINGS: [&str; 5] = ["floor", "ceil", "trunc", "round", "round_half_down"];

#[derive(Clone, Debug, Default)]
pub struct Program {
    pub kinds: Vec<Kind>,
    /// Each reads only those before it.
    pub items: Vec<Item>,
    /// The position of each group's table among the items, or `None` for a `best` group.
    pub groups: Vec<Option<usize>>,
    /// The seed of the order of the declarations, if they are not written in their own.
    pub shuffle: Option<u64>,
}

#[derive(Clone, Debug)]
pub struct Kind {
    /// Its values, as they are declared. `[2, 0, 1]` is `{ A2, A0, A1 }`.
    pub order: Vec<usize>,
    /// Each with a cell for every value.
    pub attributes: Vec<(Type, Vec<Value>)>,
}

#[derive(Clone, Debug)]
pub struct Item {
    pub name: String,
    pub parameters: Vec<Variable>,
    pub ty: Type,
    pub body: Body,
}

pub type Variable = (String, Type);

#[derive(Clone, Debug)]
pub enum Body {
    Fact {
        is_world: bool,
    },
    /// Its first parameter is the stacks that it adds, and each source has an instance of its own.
    Modifier,
    Let(Formula),
    /// For each row, the values or the bounds of the numbers that each key may be.
    Table {
        rows: Vec<(Vec<Key>, Value)>,
        rest: Option<Value>,
    },
    Smooth(Vec<(i128, i128)>),
    Effect(Effect),
}

#[derive(Clone, Debug)]
pub enum Key {
    Between(i128, i128),
    Among(BTreeSet<usize>),
}

#[derive(Clone, Debug)]
pub struct Effect {
    pub is_private: bool,
    pub base: Formula,
    pub rounding: &'static str,
    pub unit: i128,
    pub rounds_each: bool,
    pub lines: Vec<Line>,
}

#[derive(Clone, Debug)]
pub struct Line {
    /// A parameter's name, and the values of which it must be or have one.
    pub narrowing: Option<(String, usize, BTreeSet<usize>)>,
    pub step: Step,
    pub is_minus: bool,
    pub value: Formula,
    pub per: Option<(i128, Formula)>,
    pub group: Option<usize>,
    pub priority: i32,
    pub when: Option<Formula>,
    /// Its position among the items.
    pub modifier: Option<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    Add,
    Percent,
    Multiply,
    Override,
    AtLeast,
    AtMost,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Type {
    pub sort: Sort,
    pub is_optional: bool,
    /// Of a number.
    pub limits: (i128, i128),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sort {
    Whole,
    Fraction,
    Flag,
    One(usize),
    Set(usize),
    Actor,
}

/// `N` is what a number is held as.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Value<N = i128> {
    None,
    Number(N),
    Flag(bool),
    One(usize),
    Set(BTreeSet<usize>),
    Actor(usize),
}

#[derive(Clone, Debug)]
pub enum Formula {
    Constant(Value, Sort),
    /// A parameter, a fold's variable, `stacks` or `self`.
    Variable(String),
    Read {
        actor: Option<String>,
        item: usize,
        arguments: Vec<Formula>,
    },
    Attribute {
        of: Box<Formula>,
        kind: usize,
        attribute: usize,
    },
    /// A function, `-`, `not`, `if`, or `[` for a list.
    Call(&'static str, Vec<Formula>),
    Binary(&'static str, Box<[Formula; 2]>),
    /// Without a set, it goes over the whole kind.
    Fold {
        fold: &'static str,
        variable: String,
        kind: usize,
        set: Option<Box<Formula>>,
        term: Box<Formula>,
    },
}

impl Type {
    pub const fn of(sort: Sort, is_optional: bool) -> Self {
        Self { sort, is_optional, limits: WIDEST }
    }

    pub const fn is_number(self) -> bool {
        matches!(self.sort, Sort::Whole | Sort::Fraction)
    }

    pub const fn kind(self) -> Option<usize> {
        if let Sort::One(kind) | Sort::Set(kind) = self.sort { Some(kind) } else { None }
    }
}

impl Item {
    pub const fn is_public_effect(&self) -> bool {
        matches!(self.body, Body::Effect(Effect { is_private: false, .. }))
    }
}
