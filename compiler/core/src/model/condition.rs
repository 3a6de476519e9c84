//! Expressions as conditions: how to build them, and how to take them apart.
//!
//! A condition has two values, because a flag that is `none` counts as false. The constructors rely on that:
//! `!!x` and `all([x])` are `x` itself.

use std::ops::Not;
use std::slice;
use std::sync::LazyLock;

use effects_runtime::support::values::{Operator, Sort, Type, Value};

use super::effect::Rule;
use super::expr::{Expr, ExprKind, Item};
use super::ids::{EffectId, FactId, FormulaId, ValueId};
use super::ruleset::Model;

/// What an expression says as a condition.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Condition<'a> {
    Constant(bool),
    Test(InputTest<'a>),
    Not(&'a Expr),
    All(&'a [Expr]),
    Any(&'a [Expr]),
    /// A formula without parameters.
    Named(FormulaId),
    /// Anything else, an error included.
    Other,
}

/// Every test of an input that is `none` is false.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum InputTest<'a> {
    /// A one-valued fact is one of these values, or a set has one of them. They are sorted.
    Has(FactId, &'a [ValueId]),
    /// A flag that is on is at least 1.
    AtLeast(Input, i64),
    Known(Input),
}

/// Something of the actor being asked about that a test reads.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Input {
    /// A fact without parameters.
    Fact(FactId),
    /// A fact with one parameter, for one value.
    Entry(FactId, ValueId),
    /// An effect without parameters.
    Effect(EffectId),
}

impl InputTest<'_> {
    #[must_use]
    pub fn input(&self) -> Input {
        match *self {
            Self::Has(fact, _) => Input::Fact(fact),
            Self::AtLeast(input, _) | Self::Known(input) => input,
        }
    }
}

static TRUE: LazyLock<Expr> = LazyLock::new(|| Expr::constant(Value::Flag(true), Type::FLAG));
static FALSE: LazyLock<Expr> = LazyLock::new(|| Expr::constant(Value::Flag(false), Type::FLAG));
static NONE: LazyLock<Expr> = LazyLock::new(|| Expr::constant(Value::None, Type::NOTHING));

/// These fold constants and flatten. What they make has no span.
impl Expr {
    #[must_use]
    pub fn flag(value: bool) -> Self {
        if value { TRUE.clone() } else { FALSE.clone() }
    }

    #[must_use]
    pub fn none() -> Self {
        NONE.clone()
    }

    #[must_use]
    pub fn read(model: &Model, input: Input) -> Self {
        let (item, arguments, ty) = match input {
            Input::Fact(fact) => (Item::Fact(fact), Vec::new(), model[fact].ty),
            Input::Entry(fact, value) => {
                let key = Self::constant(Value::One(value), model[model[fact].parameters[0]].ty);
                (Item::Fact(fact), vec![key], model[fact].ty)
            }
            Input::Effect(effect) => (Item::Effect(effect), Vec::new(), model[effect].ty),
        };
        Self::new(ExprKind::Read { item, actor: None, arguments }, ty, None)
    }

    /// Reads a named condition: a flag's formula without parameters. It need not be in the model yet.
    #[must_use]
    pub fn named(formula: FormulaId) -> Self {
        Self::new(ExprKind::Read { item: Item::Formula(formula), actor: None, arguments: Vec::new() }, Type::FLAG, None)
    }

    /// Whether a one-valued fact is one of `values`, or a set has one of them.
    pub fn has(model: &Model, fact: FactId, values: impl IntoIterator<Item = ValueId>) -> Self {
        let (operator, kind) = match model[fact].ty.sort {
            Sort::One(kind) => (Operator::In, kind),
            Sort::Set(kind) => (Operator::HasAny, kind),
            Sort::Number(_) | Sort::Flag | Sort::Actor | Sort::Nothing | Sort::Error => return Self::error(None),
        };
        match Value::set(values) {
            Value::Set(values) if values.is_empty() => Self::flag(false),
            set => {
                let set = Self::constant(set, Type::of(Sort::Set(kind)));
                Self::test(operator, vec![Self::read(model, Input::Fact(fact)), set])
            }
        }
    }

    /// A flag counts as 0 or 1.
    #[must_use]
    pub fn at_least(model: &Model, input: Input, least: i64) -> Self {
        let read = Self::read(model, input);
        match (read.ty().sort, least) {
            (Sort::Flag, ..=0) => Self::known(model, input),
            (Sort::Flag, 1) => read,
            (Sort::Flag, 2..) => Self::flag(false),
            _ => Self::test(Operator::AtLeast, vec![read, Self::constant(Value::whole(least), Type::WHOLE)]),
        }
    }

    /// Whether the input is not `none`.
    #[must_use]
    pub fn known(model: &Model, input: Input) -> Self {
        let read = Self::read(model, input);
        if read.ty().is_optional { Self::test(Operator::NotEqual, vec![read, Self::none()]) } else { Self::flag(true) }
    }

    pub fn all(parts: impl IntoIterator<Item = Self>) -> Self {
        Self::join(parts, true)
    }

    pub fn any(parts: impl IntoIterator<Item = Self>) -> Self {
        Self::join(parts, false)
    }

    fn join(parts: impl IntoIterator<Item = Self>, is_all: bool) -> Self {
        let operator = if is_all { Operator::All } else { Operator::Any };
        // The first part is kept apart, so that a list of one allocates nothing.
        let (mut only, mut flat) = (None, Vec::new());
        let mut append = |part: Self| match part.kind() {
            ExprKind::Apply(inner, parts) if *inner == operator => flat.extend_from_slice(parts),
            _ => flat.push(part),
        };
        let mut count = 0;
        for part in parts {
            match part.kind() {
                ExprKind::Constant(Value::Flag(value)) if *value == is_all => continue,
                ExprKind::Constant(Value::Flag(_)) => return part,
                _ if count == 0 => only = Some(part),
                _ => {
                    if let Some(first) = only.take() {
                        append(first);
                    }
                    append(part);
                }
            }
            count += 1;
        }
        if count > 1 { Self::test(operator, flat) } else { only.unwrap_or_else(|| Self::flag(is_all)) }
    }

    fn test(operator: Operator, operands: Vec<Self>) -> Self {
        Self::new(ExprKind::Apply(operator, operands), Type::FLAG, None)
    }
}

/// The plain opposite, which holds where a fact is absent.
impl Not for Expr {
    type Output = Self;

    fn not(self) -> Self {
        match self.kind() {
            ExprKind::Constant(Value::Flag(value)) => Self::flag(!value),
            ExprKind::Apply(Operator::Not, inner) => inner[0].clone(),
            _ => Self::test(Operator::Not, vec![self]),
        }
    }
}

impl Expr {
    /// It allocates nothing.
    #[must_use]
    pub fn as_condition(&self) -> Condition<'_> {
        match self.kind() {
            ExprKind::Constant(value) => Condition::Constant(matches!(value, Value::Flag(true))),
            ExprKind::Apply(Operator::Not, inner) => Condition::Not(&inner[0]),
            ExprKind::Apply(Operator::All, parts) => Condition::All(parts),
            ExprKind::Apply(Operator::Any, parts) => Condition::Any(parts),
            ExprKind::Apply(operator, operands) => {
                as_test(*operator, operands).map_or(Condition::Other, Condition::Test)
            }
            ExprKind::Read { item: Item::Formula(formula), actor: None, arguments } if arguments.is_empty() => {
                Condition::Named(*formula)
            }
            ExprKind::Read { .. } => {
                self.as_input().map_or(Condition::Other, |input| Condition::Test(InputTest::AtLeast(input, 1)))
            }
            ExprKind::Variable(_)
            | ExprKind::Asked
            | ExprKind::Attribute { .. }
            | ExprKind::If { .. }
            | ExprKind::Fold { .. }
            | ExprKind::Error => Condition::Other,
        }
    }

    /// The input, if this is nothing but a read of one.
    #[must_use]
    pub fn as_input(&self) -> Option<Input> {
        let ExprKind::Read { item, actor: None, arguments } = self.kind() else { return None };
        match (*item, &arguments[..]) {
            (Item::Fact(fact), []) => Some(Input::Fact(fact)),
            (Item::Effect(effect), []) => Some(Input::Effect(effect)),
            (Item::Fact(fact), [key]) => match key.kind() {
                ExprKind::Constant(Value::One(value)) => Some(Input::Entry(fact, *value)),
                _ => None,
            },
            _ => None,
        }
    }

    /// Calls `visit` with each part of a condition that is a test, a named condition or something else, and with
    /// what it says. It does not follow named conditions.
    pub fn each_leaf<'a>(&'a self, visit: &mut impl FnMut(&'a Self, Condition<'a>)) {
        match self.as_condition() {
            Condition::Constant(_) => {}
            Condition::Not(inner) => inner.each_leaf(visit),
            Condition::All(parts) | Condition::Any(parts) => parts.iter().for_each(|part| part.each_leaf(visit)),
            leaf @ (Condition::Test(_) | Condition::Named(_) | Condition::Other) => visit(self, leaf),
        }
    }

    /// The number of a condition's leaves.
    #[must_use]
    pub fn size(&self) -> usize {
        let mut size = 0;
        self.each_leaf(&mut |_, _| size += 1);
        size
    }
}

fn as_test(operator: Operator, operands: &[Expr]) -> Option<InputTest<'_>> {
    let [read, constant] = operands else { return None };
    let ExprKind::Constant(constant) = constant.kind() else { return None };
    match (operator, read.as_input()?, constant) {
        (Operator::In | Operator::HasAny, Input::Fact(fact), Value::Set(values)) => Some(InputTest::Has(fact, values)),
        (Operator::Equal, Input::Fact(fact), Value::One(value)) => Some(InputTest::Has(fact, slice::from_ref(value))),
        (Operator::AtLeast, input, Value::Number(least)) if least.is_whole() => {
            Some(InputTest::AtLeast(input, least.numerator().try_into().ok()?))
        }
        (Operator::NotEqual, input, Value::None) => Some(InputTest::Known(input)),
        _ => None,
    }
}

impl Rule {
    /// When its requirements hold. Even then it does not count while its value is `none`.
    #[must_use]
    pub fn condition(&self) -> Expr {
        Expr::all(self.requirements.iter().map(|requirement| requirement.condition.clone()))
    }

    /// What its value reads. While one of these is absent, a section file's rule does not count.
    #[must_use]
    pub fn scales(&self) -> Vec<Input> {
        let mut inputs = Vec::new();
        self.value.walk(&mut |part| inputs.extend(part.as_input()));
        inputs
    }

    /// When a section file's rule counts.
    #[must_use]
    pub fn condition_with_scales(&self, model: &Model) -> Expr {
        let known = self.scales().into_iter().map(|input| Expr::known(model, input));
        Expr::all([self.condition()].into_iter().chain(known))
    }
}
