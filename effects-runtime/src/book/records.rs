//! What a book holds. These mirror the compiler's model.
//!
//! Facts, formulas, tables, effects and modifiers are all **items**, and are numbered in one list, facts first.

use alloc::string::String;
use alloc::vec::Vec;

use super::coding::{At, Coded, List, coded};
use crate::Op;
use crate::arithmetic::{Contest, Steps};
use crate::exact::Ratio;
use crate::values::{Axis, Fold, KindId, Operator, Type, Value};

/// The record from which all others are found.
#[derive(Clone, Copy)]
pub struct Contents {
    pub items: List<At<Item>>,
    pub kinds: List<Kind>,
    pub groups: List<Group>,
    pub modifiers: List<Modifier>,
    pub clocks: List<At<Name>>,
    /// The item of each effect that a game can ask for.
    pub entries: List<usize>,
}

pub struct Name {
    /// `effect.Damage`.
    pub key: String,
    pub label: String,
}

pub struct Place {
    pub file: At<String>,
    pub line: u32,
    pub column: u32,
}

pub struct Kind {
    pub name: At<Name>,
    pub count: usize,
    /// The rule name and the label of each value, unless the generated enum has them.
    pub values: Option<List<(String, String)>>,
}

pub struct Attribute {
    pub name: At<Name>,
    pub kind: KindId,
    pub ty: Type,
    pub cells: List<Value>,
}

pub struct Item {
    pub name: At<Name>,
    pub place: Option<Place>,
    /// Whether a tooltip looks through it.
    pub is_scaffolding: bool,
    pub parameters: Vec<Parameter>,
    pub ty: Type,
    pub body: Body,
}

pub struct Parameter {
    pub name: At<Name>,
    pub variable: usize,
    pub ty: Type,
}

pub enum Body {
    Fact {
        is_world: bool,
    },
    Formula(At<Expr>),
    Table(At<Table>),
    Effect(At<Effect>),
    /// The stacks of the modifier at this position.
    Stacks(usize),
}

pub enum Table {
    Grid { axes: Vec<Axis>, cells: List<Value> },
    Smooth(Vec<(i32, Ratio)>),
}

pub struct Effect {
    pub base: At<Expr>,
    /// Only a number has these.
    pub steps: Option<Steps>,
    pub lines: Vec<At<Line>>,
}

pub struct Line {
    /// That of its rule or modifier.
    pub name: At<Name>,
    pub place: Option<Place>,
    pub op: Op,
    pub value: At<Expr>,
    /// Whether it is written `= none`. Any other line whose value is `none` does not count.
    pub clears: bool,
    pub conditions: Vec<At<Expr>>,
    pub group: Option<Contest>,
    pub priority: i32,
    pub modifier: Option<usize>,
}

pub struct Group {
    /// The item of the table that scales each rank.
    pub shares: Option<usize>,
}

pub struct Modifier {
    pub parameters: Vec<Parameter>,
    /// The variable `stacks`.
    pub stacks: usize,
}

pub enum Expr {
    Constant(Value),
    Variable(usize),
    Asked,
    Read { item: usize, actor: Option<At<Self>>, arguments: Vec<At<Self>> },
    Attribute { of: At<Self>, attribute: At<Attribute> },
    Apply(Operator, Vec<At<Self>>),
    If { condition: At<Self>, then: At<Self>, otherwise: At<Self> },
    Fold { fold: Fold, variable: usize, over: At<Self>, term: At<Self> },
}

coded!(struct Contents { items, kinds, groups, modifiers, clocks, entries });
coded!(struct Name { key, label });
coded!(struct Place { file, line, column });
coded!(struct Kind { name, count, values });
coded!(struct Attribute { name, kind, ty, cells });
coded!(struct Item { name, place, is_scaffolding, parameters, ty, body });
coded!(struct Parameter { name, variable, ty });
coded!(enum Body { Fact { is_world }, Formula(body), Table(table), Effect(effect), Stacks(modifier) });
coded!(enum Table { Grid { axes, cells }, Smooth(points) });
coded!(struct Effect { base, steps, lines });
coded!(struct Line { name, place, op, value, clears, conditions, group, priority, modifier });
coded!(struct Group { shares });
coded!(struct Modifier { parameters, stacks });
coded!(enum Expr {
    Constant(value),
    Variable(variable),
    Asked,
    Read { item, actor, arguments },
    Attribute { of, attribute },
    Apply(operator, operands),
    If { condition, then, otherwise },
    Fold { fold, variable, over, term },
});
