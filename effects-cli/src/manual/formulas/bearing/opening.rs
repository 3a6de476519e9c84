//! Puts the body of a `let` in place of its name.

use effects_compiler::model::{Expr, ExprKind, FormulaId, Item, Model, Operator, Sort, Type, Value, VariableId};

use super::logic::{constant, junction, size};

/// How many parts may be added to one expression, since a chain of `let`s can double at each step.
const MOST_PARTS: usize = 1000;
/// A longer sum reads better by its name.
const MOST_PARTS_OF_A_NUMBER: usize = 16;

pub struct Opener<'a> {
    model: &'a Model,
    parts_left: usize,
}

impl<'a> Opener<'a> {
    pub fn new(model: &'a Model) -> Self {
        Self { model, parts_left: MOST_PARTS }
    }

    /// Opens each `let` whose body, once opened itself, is wanted.
    pub fn open(&mut self, expr: &Expr, is_wanted: &impl Fn(&Expr) -> bool) -> Expr {
        if let ExprKind::Read { item: Item::Formula(formula), actor, arguments } = expr.kind()
            && let Some(body) = self.body(*formula, actor.as_ref(), arguments)
        {
            let opened = self.open(&body, is_wanted);
            let is_long = matches!(expr.ty().sort, Sort::Number(_)) && size(&opened) > MOST_PARTS_OF_A_NUMBER;
            if !is_long && is_wanted(&opened) {
                return opened;
            }
        }
        expr.with_children(|child| self.open(child, is_wanted))
    }

    /// `None` if there is no room for it, or if passing an argument might clamp it.
    fn body(&mut self, formula: FormulaId, actor: Option<&Expr>, arguments: &[Expr]) -> Option<Expr> {
        let (model, formula) = (self.model, &self.model[formula]);
        let (mut passed, mut needed) = (Vec::new(), Vec::from_iter(actor));
        for (&parameter, argument) in formula.parameters.iter().zip(arguments) {
            let ty = model[parameter].ty;
            if matches!(ty.sort, Sort::Number(_)) && constant(argument).is_none() && argument.ty().sort != ty.sort {
                return None;
            }
            needed.extend((!ty.is_optional).then_some(argument));
            passed.push((parameter, argument));
        }
        self.parts_left = self.parts_left.checked_sub(size(&formula.body))?;
        let body = self.substitute(&formula.body, actor, &passed);
        let Some(parts_left) = self.parts_left.checked_sub(size(&body)) else {
            self.parts_left = 0;
            return None;
        };
        self.parts_left = parts_left;
        // A read is `none` without its actor, or without an argument that it needs.
        let tests: Vec<_> = needed.into_iter().filter(|expr| expr.ty().is_optional).map(is_there).collect();
        Some(if tests.is_empty() {
            body
        } else if body.ty().sort == Sort::Flag {
            junction(Operator::All, tests.into_iter().chain([body]))
        } else {
            let (condition, ty) = (junction(Operator::All, tests), body.ty().optional());
            Expr::new(ExprKind::If { condition, then: body, otherwise: Expr::constant(Value::None, ty) }, ty, None)
        })
    }

    fn substitute(&self, expr: &Expr, actor: Option<&Expr>, passed: &[(VariableId, &Expr)]) -> Expr {
        let inner = expr.with_children(|child| self.substitute(child, actor, passed));
        match (inner.kind(), actor) {
            (ExprKind::Variable(variable), _) => {
                passed.iter().find(|(parameter, _)| parameter == variable).map_or(expr, |found| found.1).clone()
            }
            (ExprKind::Asked, Some(actor)) => actor.clone(),
            (ExprKind::Read { item, actor: None, arguments }, Some(actor)) if self.is_personal(*item) => {
                let read = ExprKind::Read { item: *item, actor: Some(actor.clone()), arguments: arguments.clone() };
                Expr::new(read, expr.ty(), expr.span())
            }
            _ => inner,
        }
    }

    fn is_personal(&self, item: Item) -> bool {
        match item {
            Item::Fact(fact) => !self.model[fact].is_world,
            Item::Table(_) => false,
            Item::Formula(_) | Item::Effect(_) | Item::Modifier(_) => true,
        }
    }
}

fn is_there(expr: &Expr) -> Expr {
    let sides = vec![expr.clone(), Expr::constant(Value::None, expr.ty())];
    Expr::new(ExprKind::Apply(Operator::NotEqual, sides), Type::FLAG, None)
}
