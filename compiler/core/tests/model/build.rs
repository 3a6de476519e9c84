//! Short ways to build and ask a model.

use effects_core::check::check;
use effects_core::diagnostic::Report;
use effects_core::interpreter::{Interpreter, NoFacts};
use effects_core::model::*;
use effects_core::source::{FileId, Span};

pub fn span(at: usize) -> Span {
    Span::new(FileId::new(0), at..at + 1)
}

pub fn ratio(numerator: i128, denominator: i128) -> Value {
    Value::Number(Ratio::new(numerator, denominator))
}

pub fn fraction(numerator: i128, denominator: i128) -> Expr {
    Expr::constant(ratio(numerator, denominator), Type::FRACTION)
}

pub fn whole(number: i128) -> Expr {
    fraction(number, 1)
}

pub fn apply(operator: Operator, operands: impl Into<Vec<Expr>>) -> Expr {
    Expr::new(ExprKind::Apply(operator, operands.into()), Type::FRACTION, None)
}

pub fn read(item: Item, arguments: impl Into<Vec<Expr>>) -> Expr {
    Expr::new(ExprKind::Read { item, actor: None, arguments: arguments.into() }, Type::FRACTION, None)
}

pub fn variable(model: &mut Model, name: &str, ty: Type) -> (VariableId, Expr) {
    let id = model.add_variable(Variable { name: name.to_owned(), ty, span: None });
    (id, Expr::new(ExprKind::Variable(id), ty, None))
}

pub fn formula(model: &mut Model, parameters: impl Into<Vec<VariableId>>, body: Expr) -> Item {
    let name = Name::new(format!("F{}", model.formulas.len()), span(model.formulas.len()));
    Item::Formula(model.add_formula(Formula { name, parameters: parameters.into(), ty: body.ty(), body }))
}

pub fn effect(model: &mut Model, base: Expr) -> EffectId {
    let name = Name::new(format!("E{}", model.effects.len()), None);
    model.add_effect(Effect { base, refuses_overflow: false, ..Effect::sum(name) })
}

/// Adds a kind, and gives the set of all its values.
pub fn kind(model: &mut Model, size: usize) -> (KindId, Expr) {
    let values = (0..size).map(|index| Name::new(format!("V{index}"), None)).collect();
    let kind = model.add_kind(Kind { values, ..Kind::new(Name::new("K", None)) });
    (kind, Expr::constant(Value::set(model[kind].value_ids()), Type::of(Sort::Set(kind))))
}

pub fn rule(model: &mut Model, effect: EffectId, op: Op, value: Expr) -> &mut Rule {
    let position = model.rules.len();
    model.rules.push(Rule { op, value, ..Rule::adding(effect, 0, "", span(position)) });
    &mut model.rules[position]
}

pub fn requirement(condition: Expr, at: usize) -> Requirement {
    Requirement::unwritten(condition, span(at))
}

pub fn value_of(model: &Model, expr: &Expr) -> Value {
    Interpreter::new(model.clone()).query(&NoFacts).evaluate(expr, 0, &[])
}

pub fn amount(model: &Model, effect: EffectId) -> Value {
    value_of(model, &read(Item::Effect(effect), []))
}

/// Each error's message, or its lint's name.
pub fn problems(model: &mut Model) -> Vec<String> {
    let mut report = Report::default();
    check(model, &mut report);
    report.finish().into_iter().map(|problem| problem.lint.map_or(problem.message, |lint| lint.name.into())).collect()
}
