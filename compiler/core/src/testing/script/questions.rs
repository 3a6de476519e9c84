//! Takes out of an expression what a game could ask `Rules` for.

use effects_runtime::support::testing::Step;

use super::scripter::Scripter;
use super::scripts::Question;
use crate::interpreter::plainest;
use crate::model::{Expr, ExprKind, Item, Operator, Sort, Type, Value, Variable};

/// A question, and who and what it is about.
struct Asking {
    question: Question,
    actor: usize,
    /// Each with its parameter's type.
    arguments: Vec<(Expr, Type)>,
    answer: Type,
}

impl Scripter<'_> {
    /// The same expression with variables in place of questions, which this adds the steps for.
    pub(super) fn with_answers(&mut self, expr: &Expr) -> Expr {
        if let Some(answer) = self.answers.get(expr) {
            return answer.clone();
        }
        let rest = expr.with_children(|child| self.with_answers(child));
        let Some(answer) = self.asking(&rest).and_then(|asking| self.ask(asking)) else { return rest };
        self.answers.insert(expr.clone(), answer.clone());
        answer
    }

    fn asking(&self, expr: &Expr) -> Option<Asking> {
        let model = &self.shared.model;
        let asking = match expr.kind() {
            &ExprKind::Read { item: Item::Effect(effect), ref actor, ref arguments } if !model[effect].is_private => {
                let types = model[effect].parameters.iter().map(|&parameter| model[parameter].ty);
                Asking {
                    question: Question::Effect(effect),
                    actor: actor.as_ref().map_or(Some(0), |actor| self.actor(actor))?,
                    arguments: arguments.iter().cloned().zip(types).collect(),
                    answer: model[effect].ty,
                }
            }
            ExprKind::Attribute { of, attribute } => {
                let kind = of.ty().kind()?;
                Asking {
                    question: Question::Attribute(kind, *attribute),
                    actor: 0,
                    arguments: vec![(of.clone(), Type::of(Sort::One(kind)))],
                    answer: model[kind].attributes[attribute.0].ty,
                }
            }
            _ => return None,
        };
        // Within a fold, a read may be made any number of times.
        let mut reads_a_member = false;
        expr.walk(&mut |part| {
            reads_a_member |=
                matches!(part.kind(), ExprKind::Variable(variable) if !self.places.contains_key(variable));
        });
        (!reads_a_member).then_some(asking)
    }

    /// What stands for the answer. There is none if an actor that the question needs is `none`.
    fn ask(&mut self, Asking { question, actor, arguments, answer }: Asking) -> Option<Expr> {
        let (mut others, mut operands, mut needed) = (Vec::new(), Vec::new(), Vec::new());
        for (argument, ty) in arguments {
            if ty.sort == Sort::Actor {
                let other = self.actor(&argument);
                others.push(other.or(ty.is_optional.then_some(0))?);
                let is_there = Expr::constant(Value::Flag(other.is_some()), Type::FLAG);
                operands.extend(ty.is_optional.then_some((is_there, Type::FLAG)));
            } else if argument.ty().is_optional && !ty.is_optional {
                // Rust's types let no game pass `none` here. The question gets a stand-in, and its answer is dropped.
                let none = Expr::constant(Value::None, argument.ty());
                needed.push(operation(Operator::NotEqual, vec![argument.clone(), none], Type::FLAG));
                let stand_in = Expr::constant(plainest(&self.shared.model, ty), ty);
                let certain = Type::of(argument.ty().sort);
                operands.push((operation(Operator::Otherwise, vec![argument, stand_in], certain), ty));
            } else {
                operands.push((argument, ty));
            }
        }
        let arguments = self.places_of(&operands).concat();
        // The planner tells arguments apart by their names, and no parameter's has a space.
        let name = format!("answer {}", self.answers.len());
        let variable = self.shared.model.add_variable(Variable { name, ty: answer, span: None });
        let (question, to) = (self.number_of(question), self.place(variable));
        self.script.steps.push(Step::Ask { question, actor, others, arguments, to });
        let then = Expr::new(ExprKind::Variable(variable), answer, None);
        if needed.is_empty() {
            return Some(then);
        }
        let (condition, ty) = (operation(Operator::All, needed, Type::FLAG), answer.optional());
        Some(Expr::new(ExprKind::If { condition, then, otherwise: Expr::constant(Value::None, ty) }, ty, None))
    }

    /// The position of an actor that is not `none`.
    fn actor(&self, expr: &Expr) -> Option<usize> {
        match expr.kind() {
            ExprKind::Asked => Some(0),
            ExprKind::Variable(variable) => Some(self.test.position_of(Some(*variable))),
            _ => None,
        }
    }

    fn number_of(&mut self, question: Question) -> usize {
        let questions = &mut self.shared.questions;
        questions.iter().position(|&known| known == question).unwrap_or_else(|| {
            questions.push(question);
            questions.len() - 1
        })
    }
}

pub(super) fn operation(operator: Operator, operands: Vec<Expr>, ty: Type) -> Expr {
    Expr::new(ExprKind::Apply(operator, operands), ty, None)
}
