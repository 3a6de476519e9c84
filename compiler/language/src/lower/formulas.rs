//! Checks formulas: their operators, branches and lists.

use effects_core::diagnostic::Problem;
use effects_core::model::{Expr, ExprKind, Operator, Ratio, Sort, Type, Value};
use effects_core::source::Span;

use super::checker::Checker;
use super::fit::{computed, is_error, may_have_fraction, operation, set_of};
use super::readings::{NUMBER, kind_of};
use crate::syntax::{Binary, Formula, Shape};

pub(super) fn literal(number: Ratio, span: Span) -> Expr {
    Expr::new(ExprKind::Constant(Value::Number(number)), computed(number.is_whole(), false), span)
}

/// An operation on numbers, which is whole if they all are.
pub(super) fn arithmetic(operator: Operator, operands: Vec<Expr>, span: Span) -> Expr {
    let is_whole = match operator {
        Operator::Round(_) => true,
        Operator::Divide | Operator::Sqrt => false,
        _ => !operands.iter().any(may_have_fraction),
    };
    let ty = computed(is_whole, operands.iter().any(|operand| operand.ty().is_optional));
    operation(operator, operands, ty, span)
}

/// A negative number is a constant of its own.
pub(super) fn negation(operand: Expr, span: Span) -> Expr {
    match operand.kind() {
        ExprKind::Constant(Value::Number(number)) => literal(-*number, span),
        _ => arithmetic(Operator::Negate, vec![operand], span),
    }
}

impl Checker<'_> {
    /// What `formula` means. `hint` settles what its names stand for, but it need not turn out to be of that sort.
    pub(super) fn infer(&mut self, formula: &Formula, hint: Option<Sort>) -> Expr {
        let span = formula.span;
        if !self.spend_terms(1, span) {
            return Expr::error(span);
        }
        if self.probe.is_some()
            && let Some(probed) = self.probe_formula(formula, hint)
        {
            return probed;
        }
        match &formula.shape {
            Shape::Number(number) => literal(*number, span),
            Shape::Flag(flag) => Expr::new(ExprKind::Constant(Value::Flag(*flag)), Type::FLAG, span),
            Shape::None => Expr::new(ExprKind::Constant(Value::None), Type::NOTHING, span),
            Shape::Name(name, arguments) => self.name(name, arguments.as_deref(), hint, span),
            Shape::Member(of, name, arguments) => self.member(of, name, arguments.as_deref(), hint, span),
            Shape::Fold { function, variable, over, term } => self.fold(function, variable, over, term, span),
            Shape::List(members) => self.list(members, hint, span),
            Shape::Bracket(inner) => self.infer(inner, hint),
            Shape::Negate(operand) => negation(self.number(operand), span),
            Shape::Not(operand) => self.logic(Operator::Not, std::slice::from_ref(operand), span),
            Shape::And(parts) => self.logic(Operator::All, parts, span),
            Shape::Or(parts) => self.logic(Operator::Any, parts, span),
            Shape::Binary(binary, at, sides) => self.binary(*binary, *at, sides, hint, span),
            Shape::If(parts) => self.conditional(parts, hint, span),
            Shape::Error => Expr::error(span),
        }
    }

    fn logic(&mut self, operator: Operator, parts: &[Formula], span: Span) -> Expr {
        let parts = parts.iter().map(|part| self.condition(part)).collect();
        Expr::new(ExprKind::Apply(operator, parts), Type::FLAG, span)
    }

    fn binary(&mut self, binary: Binary, at: Span, sides: &[Formula; 2], hint: Option<Sort>, span: Span) -> Expr {
        match binary {
            Binary::Otherwise => self.otherwise(sides, hint, span),
            Binary::Equal => self.equality(Operator::Equal, at, sides, span),
            Binary::NotEqual => self.equality(Operator::NotEqual, at, sides, span),
            Binary::Less => self.order(Operator::Less, sides, span),
            Binary::AtMost => self.order(Operator::AtMost, sides, span),
            Binary::Greater => self.order(Operator::Greater, sides, span),
            Binary::AtLeast => self.order(Operator::AtLeast, sides, span),
            Binary::Has | Binary::In => self.membership(binary, at, sides, span),
            Binary::Add => self.sum([Operator::Add, Operator::Union], sides, hint, span),
            Binary::Subtract => self.sum([Operator::Subtract, Operator::Without], sides, hint, span),
            Binary::Multiply => arithmetic(Operator::Multiply, self.numbers(sides), span),
            Binary::Divide => arithmetic(Operator::Divide, self.numbers(sides), span),
        }
    }

    pub(super) fn numbers(&mut self, formulas: &[Formula]) -> Vec<Expr> {
        formulas.iter().map(|formula| self.number(formula)).collect()
    }

    fn order(&mut self, operator: Operator, sides: &[Formula; 2], span: Span) -> Expr {
        let left = self.number(&sides[0]);
        // `Race < Undead` is one mistake.
        let right = if is_error(&left) { self.infer(&sides[1], Some(Sort::Error)) } else { self.number(&sides[1]) };
        operation(operator, vec![left, right], Type::FLAG, span)
    }

    /// Two formulas that should be alike.
    fn pair(&mut self, sides: &[Formula], hint: Option<Sort>) -> [Expr; 2] {
        let hint = hint.or_else(|| self.common(sides).hint());
        let left = self.infer(&sides[0], hint);
        let hint = hint.or(Some(left.ty().sort).filter(|&sort| sort != Sort::Nothing));
        [left, self.infer(&sides[1], hint)]
    }

    /// The operators are for numbers and for sets.
    fn sum(
        &mut self,
        [of_numbers, of_sets]: [Operator; 2],
        sides: &[Formula; 2],
        hint: Option<Sort>,
        span: Span,
    ) -> Expr {
        let hint = hint.filter(|&sort| sort != Sort::Flag).or_else(|| self.common(sides).hint());
        let hint = hint.map(|sort| kind_of(sort).map_or(if sort == Sort::Error { sort } else { NUMBER }, Sort::Set));
        let [left, right] = self.pair(sides, hint);
        let (wanted, is_set) = match (left.ty().sort, right.ty().sort) {
            (Sort::Error, _) | (_, Sort::Error) => return operation(of_numbers, vec![left, right], Type::ERROR, span),
            (Sort::Set(kind), _)
            | (Sort::One(_) | Sort::Nothing, Sort::Set(kind))
            | (Sort::One(kind), Sort::One(_)) => (Type::of(Sort::Set(kind)), true),
            _ => (Type::FRACTION, false),
        };
        let operands = vec![self.fit(left, wanted, sides[0].span), self.fit(right, wanted, sides[1].span)];
        let is_optional = operands.iter().any(|operand| operand.ty().is_optional);
        if is_set {
            operation(of_sets, operands, Type { is_optional, ..wanted }, span)
        } else {
            arithmetic(of_numbers, operands, span)
        }
    }

    fn equality(&mut self, operator: Operator, at: Span, sides: &[Formula; 2], span: Span) -> Expr {
        let [left, right] = self.pair(sides, None);
        let sort = match (left.ty().sort, right.ty().sort) {
            (Sort::Actor, Sort::Actor) => {
                return self.fail(
                    span,
                    "an actor compares only with `none`",
                    "compare a fact of each, as in `foe.Team = Team`",
                );
            }
            (Sort::Set(kind), Sort::One(of)) | (Sort::One(kind), Sort::Set(of)) if kind == of => {
                let meant = if left.ty().sort == Sort::Set(kind) { "has" } else { "in" };
                let not = if operator == Operator::Equal { "" } else { "not " };
                let [left, right] = [&sides[0], &sides[1]].map(|side| self.written(side.span));
                let help =
                    format!("write `{not}{left} {meant} {right}`; or, to compare sets, put the one value in `[ ]`");
                return self.fail(at, "this compares a set with one value", help);
            }
            (Sort::Nothing, sort) | (sort, _) => {
                if let Sort::Number(_) = sort {
                    NUMBER
                } else {
                    sort
                }
            }
        };
        let operands =
            vec![self.fit(left, Type::of(sort), sides[0].span), self.fit(right, Type::of(sort), sides[1].span)];
        operation(operator, operands, Type::FLAG, span)
    }

    fn membership(&mut self, binary: Binary, at: Span, sides: &[Formula; 2], span: Span) -> Expr {
        let (set, member) = if binary == Binary::Has { (&sides[0], &sides[1]) } else { (&sides[1], &sides[0]) };
        let kind = self.common(sides).filter(|sort| kind_of(sort).is_some()).hint().and_then(kind_of);
        let set_expr = self.infer(set, kind.map(Sort::Set));
        let kind = match set_expr.ty().sort {
            Sort::Set(kind) => kind,
            Sort::Error => {
                return operation(
                    Operator::In,
                    vec![self.infer(member, Some(Sort::Error)), set_expr],
                    Type::ERROR,
                    span,
                );
            }
            found => {
                let (word, written) = (self.written(at), self.written(set.span));
                let help = match (found, self.readings(member).hint()) {
                    (Sort::One(_), Some(Sort::Set(_))) => {
                        format!("write `{}`", if binary == Binary::Has { "in" } else { "has" })
                    }
                    (Sort::One(_), _) => "write `=` to compare two values".to_owned(),
                    _ => "write `=`, `<=` or `>=` to compare".to_owned(),
                };
                return self.fail(
                    set.span,
                    format!("`{word}` tests a set, and `{written}` is {}", self.described(found)),
                    help,
                );
            }
        };
        let member_expr =
            self.infer(member, Some(if binary == Binary::Has { Sort::Set(kind) } else { Sort::One(kind) }));
        if member_expr.ty().sort != Sort::Set(kind) {
            let member_expr = self.fit(member_expr, Type::of(Sort::One(kind)), member.span);
            return operation(Operator::In, vec![member_expr, set_expr], Type::FLAG, span);
        }
        if binary == Binary::In {
            let help = format!("for all of them, write `{} has {}`", self.written(set.span), self.written(member.span));
            return self.fail(member.span, "`in` takes one value on its left, and this is a set", help);
        }
        operation(Operator::HasAll, vec![set_expr, member_expr], Type::FLAG, span)
    }

    fn list(&mut self, members: &[Formula], hint: Option<Sort>, span: Span) -> Expr {
        let own = || self.common(members).filter(|sort| kind_of(sort).is_some()).hint().and_then(kind_of);
        let Some(kind) = hint.and_then(kind_of).or_else(own) else {
            // Its first member has the best message, if it is unknown or could be of two kinds.
            let first = members.first().map(|first| self.infer(first, hint.filter(|&sort| sort == Sort::Error)));
            return match first.map(|first| first.ty().sort) {
                _ if hint == Some(Sort::Error) => Expr::error(span),
                Some(Sort::Error) => Expr::error(span),
                Some(sort @ (Sort::Number(_) | Sort::Flag | Sort::Actor)) => {
                    let message = format!("a list holds values of a kind, and this holds {}", self.described(sort));
                    self.fail(span, message, "join comparisons with `or`, or use a table")
                }
                _ => self.fail(
                    span,
                    "nothing here says what this is a set of",
                    "write a value of the kind in it, or compare it with a set",
                ),
            };
        };
        let members = members.iter().map(|member| self.expect(member, Type::of(Sort::One(kind)))).collect();
        set_of(members, Sort::Set(kind), span)
    }

    fn conditional(&mut self, parts: &[Formula; 3], hint: Option<Sort>, span: Span) -> Expr {
        let condition = self.condition(&parts[0]);
        let [then, otherwise] = self.pair(&parts[1..], hint);
        let ty = self.joined(&then, &otherwise, "an `if`", span);
        let (then, otherwise) = (self.fit(then, ty, parts[1].span), self.fit(otherwise, ty, parts[2].span));
        let is_optional = then.ty().is_optional || otherwise.ty().is_optional;
        let ty = if is_error(&otherwise) || ty == Type::ERROR { Type::ERROR } else { Type { is_optional, ..ty } };
        Expr::new(ExprKind::If { condition, then, otherwise }, ty, span)
    }

    fn otherwise(&mut self, sides: &[Formula; 2], hint: Option<Sort>, span: Span) -> Expr {
        let [left, right] = self.pair(sides, hint);
        let ty = self.joined(&left, &right, "`otherwise`", span);
        let right = self.fit(right, ty, sides[1].span);
        let (is_left_optional, is_right_optional) = (left.ty().is_optional, right.ty().is_optional);
        let ty = if ty == Type::ERROR { ty } else { Type { is_optional: is_left_optional && is_right_optional, ..ty } };
        if let (Sort::One(_), Sort::Set(_)) = (left.ty().sort, right.ty().sort) {
            // As a set, a value that is `none` would be an empty one.
            let none = Expr::constant(Value::None, left.ty().optional());
            let condition = operation(Operator::NotEqual, vec![left.clone(), none], Type::FLAG, span);
            let then = self.fit(left, ty, sides[0].span);
            return Expr::new(ExprKind::If { condition, then, otherwise: right }, ty, span);
        }
        operation(Operator::Otherwise, vec![self.fit(left, ty, sides[0].span), right], ty, span)
    }

    /// The type that either of two things has, if they are alike, and otherwise that of the first.
    fn joined(&mut self, first: &Expr, second: &Expr, what: &str, span: Span) -> Type {
        Type::of(match (first.ty().sort, second.ty().sort) {
            (Sort::Error, _) | (_, Sort::Error) => Sort::Error,
            (Sort::Actor, _) | (_, Sort::Actor) => {
                let problem = Problem::error(span, format!("{what} cannot give an actor: only a parameter can be one"));
                self.report(problem.help("choose between what is read of each, as in `foe.Level otherwise Level`"));
                Sort::Error
            }
            (Sort::Number(_), _) | (Sort::Nothing, Sort::Number(_)) => {
                computed(!may_have_fraction(first) && !may_have_fraction(second), false).sort
            }
            (Sort::One(kind), Sort::Set(of)) if kind == of => Sort::Set(kind),
            (Sort::Nothing, sort) | (sort, _) => sort,
        })
    }
}
