//! Whether what a formula gives will do where it stands, and what a constant comes to.

use effects_core::diagnostic::Problem;
use effects_core::interpreter::apply;
use effects_core::model::{Domain, Expr, ExprKind, Operator, Ratio, Sort, Type, Value};
use effects_core::source::Span;

use super::checker::{Checker, Scope};
use crate::number;
use crate::syntax::Formula;

/// What a formula of numbers, flags and values alone comes to.
pub(super) fn constant_value(expr: &Expr) -> Option<Value> {
    match expr.kind() {
        ExprKind::Constant(value) => Some(value.clone()),
        ExprKind::Apply(operator, operands) => {
            Some(apply(*operator, &operands.iter().map(constant_value).collect::<Option<Vec<_>>>()?))
        }
        ExprKind::If { condition, then, otherwise } => {
            let (condition, then, otherwise) =
                (constant_value(condition)?, constant_value(then)?, constant_value(otherwise)?);
            Some(if condition == Value::Flag(true) { then } else { otherwise })
        }
        ExprKind::Variable(_)
        | ExprKind::Asked
        | ExprKind::Read { .. }
        | ExprKind::Attribute { .. }
        | ExprKind::Fold { .. }
        | ExprKind::Error => None,
    }
}

pub(super) fn constant_number(expr: &Expr) -> Option<Ratio> {
    if let Value::Number(number) = constant_value(expr)? { Some(number) } else { None }
}

pub(super) fn may_have_fraction(expr: &Expr) -> bool {
    matches!(expr.ty().sort, Sort::Number(Domain { is_whole: false, .. }))
}

pub(super) fn is_error(expr: &Expr) -> bool {
    expr.ty().sort == Sort::Error
}

pub(super) fn has_error(expr: &Expr) -> bool {
    let mut found = false;
    expr.walk(&mut |part| found |= is_error(part));
    found
}

/// The type of a number that is worked out.
pub(super) fn computed(is_whole: bool, is_optional: bool) -> Type {
    Type { is_optional, ..if is_whole { Type::WHOLE } else { Type::FRACTION } }
}

/// An operation, or an error if an operand is one. So a mistake draws no further message.
pub(super) fn operation(operator: Operator, operands: Vec<Expr>, ty: Type, span: Span) -> Expr {
    let ty = if operands.iter().any(is_error) { Type::ERROR } else { ty };
    Expr::new(ExprKind::Apply(operator, operands), ty, span)
}

/// A set of values of one kind. It is a constant if they all are.
pub(super) fn set_of(members: Vec<Expr>, sort: Sort, span: Span) -> Expr {
    let value =
        |member: &Expr| if let ExprKind::Constant(Value::One(value)) = member.kind() { Some(*value) } else { None };
    match members.iter().map(value).collect::<Option<Vec<_>>>() {
        Some(values) => Expr::new(ExprKind::Constant(Value::set(values)), Type::of(sort), span),
        None => operation(Operator::SetOf, members, Type::of(sort), span),
    }
}

impl Checker<'_> {
    /// `formula` as something of type `wanted`, except that it may be `none`.
    pub(super) fn expect(&mut self, formula: &Formula, wanted: Type) -> Expr {
        let expr = self.infer(formula, Some(wanted.sort));
        self.fit(expr, wanted, formula.span)
    }

    pub(super) fn condition(&mut self, formula: &Formula) -> Expr {
        self.expect(formula, Type::FLAG)
    }

    pub(super) fn number(&mut self, formula: &Formula) -> Expr {
        self.expect(formula, Type::FRACTION)
    }

    /// The same, for what is written at `span`.
    pub(super) fn fit(&mut self, expr: Expr, wanted: Type, span: Span) -> Expr {
        match (expr.ty().sort, wanted.sort) {
            (Sort::Error, _) | (_, Sort::Error) => expr,
            (Sort::Nothing, sort) => {
                let sort = if let Sort::Number(_) = sort { Type::WHOLE.sort } else { sort };
                Expr::new(expr.kind().clone(), Type::of(sort).optional(), expr.span())
            }
            (Sort::Number(_), Sort::Number(domain)) => self.fit_number(expr, domain, span),
            (Sort::One(kind), Sort::Set(of)) if kind == of => set_of(vec![expr], wanted.sort, span),
            (found, wanted) if found == wanted => expr,
            (found, wanted) => self.mismatch(found, wanted, span),
        }
    }

    fn fit_number(&mut self, expr: Expr, domain: Domain, span: Span) -> Expr {
        let literal = if let ExprKind::Constant(Value::Number(number)) = expr.kind() { Some(*number) } else { None };
        if domain.is_whole && may_have_fraction(&expr) {
            let written = self.written(span);
            return if literal.is_some() {
                self.fail(
                    span,
                    format!("`{written}` has a fraction, and a whole number is wanted"),
                    "write a whole number",
                )
            } else {
                let message = format!("`{written}` may have a fraction, and a whole number is wanted");
                self.fail(span, message, format!("round it, as in `floor({written})`"))
            };
        }
        match domain.limits.and_then(|_| constant_number(&expr)) {
            Some(constant) if !number::is_within(constant, domain) => {
                let message = format!("`{}` is outside the range {}", self.written(span), number::written(domain));
                self.fail(span, message, "change the number, or widen the range where it is declared")
            }
            Some(_) if literal.is_some_and(|literal| !number::has_six_decimals_at_most(literal)) => {
                self.too_many_decimals(span);
                Expr::error(span)
            }
            _ => expr,
        }
    }

    pub(super) fn mismatch(&mut self, found: Sort, wanted: Sort, span: Span) -> Expr {
        let written = self.written(span);
        let wanted_words = if wanted == Sort::Flag { "a condition".to_owned() } else { self.described(wanted) };
        let message = format!("`{written}` is {}, and {wanted_words} is wanted", self.described(found));
        let help = match (found, wanted) {
            (Sort::Number(_), Sort::Flag) => format!("compare it, as in `{written} > 0`"),
            (Sort::One(kind), Sort::Flag) if self.names.value(kind, &written).is_some() => {
                let kind = &self.model[kind].name.rule_name;
                format!("compare something with it, as in `{kind} = {written}`, or `{kind} in [..., {written}]`")
            }
            (Sort::One(_) | Sort::Actor, Sort::Flag) => format!("compare it, as in `{written} != none`"),
            (Sort::Set(_), Sort::Flag) => format!("test it with `has`, or write `count({written}) > 0`"),
            (Sort::Flag, Sort::Number(_)) => format!("write `(if {written} then 1 else 0)`"),
            (Sort::Set(_), Sort::Number(_)) => format!("for its size, write `count({written})`"),
            (Sort::One(kind), Sort::Number(_)) => {
                let attribute = self.model[kind].attributes.iter().find(|each| matches!(each.ty.sort, Sort::Number(_)));
                let read = |name: &str| format!("read an attribute, as in `{written}.{name}`");
                attribute
                    .map_or_else(|| "look it up in a table".to_owned(), |attribute| read(&attribute.name.rule_name))
            }
            (Sort::Set(kind), Sort::One(of)) if kind == of => {
                "write one value, or go over the set with `any` or `sum`".to_owned()
            }
            (_, Sort::One(kind) | Sort::Set(kind)) => match self.model[kind].values.first() {
                Some(example) => format!("write one such as `{}`", example.in_rules()),
                None => format!("write {wanted_words}"),
            },
            _ => format!("write {wanted_words}"),
        };
        self.fail(span, message, help)
    }

    /// `expr`, if it cannot be `none`. `what` is for the message: "a base".
    pub(super) fn present(&mut self, expr: Expr, what: &str) -> Expr {
        let Some(span) = expr.span().filter(|_| expr.ty().is_optional && !is_error(&expr)) else { return expr };
        let written = self.written(span);
        if matches!(expr.kind(), ExprKind::Constant(_)) {
            return self.fail(
                span,
                format!("{what} cannot be `none` here"),
                "give it a value; only a type with `?` holds `none`",
            );
        }
        let stand_in = match expr.ty().sort {
            Sort::Number(_) => "0",
            Sort::Flag => "false",
            Sort::Set(_) => "[]",
            Sort::One(_) | Sort::Actor | Sort::Nothing | Sort::Error => "...",
        };
        let problem = Problem::error(span, format!("`{written}` may be `none`, and {what} cannot"));
        self.report(problem.help(format!("say what it is then: `({written} otherwise {stand_in})`")));
        Expr::error(span)
    }

    /// As `expect`, and `none` only if the type allows it.
    pub(super) fn exactly(&mut self, formula: &Formula, wanted: Type, what: &str) -> Expr {
        let expr = self.expect(formula, wanted);
        if wanted.is_optional || wanted == Type::ERROR { expr } else { self.present(expr, what) }
    }

    /// What a cell or a default comes to, cut to six decimals. `None` after a mistake.
    pub(super) fn constant(&mut self, formula: &Formula, wanted: Type, what: &str) -> Option<Value> {
        self.scope = Scope { is_constant: true, ..Scope::default() };
        let expr = self.exactly(formula, wanted, what);
        match constant_value(&expr) {
            _ if wanted == Type::ERROR || has_error(&expr) => None,
            Some(Value::Number(number)) => Some(Value::Number(Ratio::from_millionths(number.millionths()))),
            Some(value) => Some(value),
            None => {
                let message = format!("{what} is a constant, and `{}` is not", self.written(formula.span));
                self.error(formula.span, message, "write only numbers, `true`, `false` and values of kinds");
                None
            }
        }
    }
}
