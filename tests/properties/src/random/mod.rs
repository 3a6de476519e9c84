//! Random rulesets as plain data. They share nothing with the compiler's model.

mod generate;
mod text;

pub struct Ruleset {
    pub kinds: Vec<Kind>,
    pub facts: Vec<Fact>,
    pub effects: Vec<Effect>,
    pub conditions: Vec<Tests>,
    pub rules: Vec<Rule>,
}

pub struct Kind {
    pub name: &'static str,
    #[cfg_attr(test, expect(dead_code, reason = "only the build script writes Rust"))]
    pub ident: &'static str,
    pub values: Vec<String>,
}

#[derive(Clone, Copy)]
pub struct Fact {
    pub name: &'static str,
    #[cfg_attr(test, expect(dead_code, reason = "only the build script writes Rust"))]
    pub method: &'static str,
    pub shape: Shape,
    /// Whether it is the fact before it, in the role Foe.
    pub is_foes: bool,
}

#[derive(Clone, Copy)]
pub enum Shape {
    One(usize),
    Set(usize),
    Counts(usize),
    Number,
    Flag,
}

pub struct Effect {
    /// In thousandths.
    pub base: i64,
    pub limits: Option<(i32, i32)>,
    pub stacking: Stacking,
}

#[derive(Clone, Copy, Debug)]
pub enum Stacking {
    Sum,
    Max,
    Min,
}

pub struct Rule {
    pub effect: usize,
    pub op: Op,
    /// In thousandths.
    pub value: i64,
    pub per: Option<Subject>,
    pub group: Option<u8>,
    pub priority: i32,
    pub tests: Tests,
    /// An earlier rule.
    pub replaces: Option<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Op {
    Add,
    Percent,
    Multiply,
    Override,
}

pub struct Tests {
    pub reqs: Vec<Row>,
    pub any: Vec<Row>,
}

#[derive(Clone, Copy)]
pub struct Row {
    pub subject: Subject,
    pub at_least: Option<i32>,
    pub present: bool,
}

#[derive(Clone, Copy)]
pub enum Subject {
    /// With a value, if the fact has a kind.
    Fact(usize, Option<usize>),
    Effect(usize),
    Condition(usize),
}

impl Shape {
    pub fn kind(self) -> Option<usize> {
        match self {
            Self::One(kind) | Self::Set(kind) | Self::Counts(kind) => Some(kind),
            Self::Number | Self::Flag => None,
        }
    }
}
