//! Each step of a test.

use effects_runtime::support::testing::{Change, Step};

use super::questions::operation;
use super::scripter::{Formula, Scripter, Shared};
use super::scripts::{Expected, Script, Scripts, ShownSide};
use crate::diagnostic::Problem;
use crate::model::{
    Domain, Expr, ExprKind, MILLION, Model, Operator, Rounding, Sort, Test, TestStep, Type, Value, VariableId,
};
use crate::plan::Planner;
use crate::source::Span;
use crate::testing::sides::sides;

const SOURCE: Type = Type::of(Sort::Number(Domain::I32));
const TIME: Type = Type::of(Sort::Number(Domain::DECIMAL));

/// The model must have no errors. It is an error if the tests' formulas are past a plan's limits.
pub fn scripts(model: &Model) -> Result<Scripts, Box<Problem>> {
    let mut shared = Shared { model: model.clone(), questions: Vec::new(), formulas: Vec::new() };
    let scripts = model.tests.iter().map(|test| script(&mut shared, test)).collect();
    let Shared { model, questions, formulas } = shared;
    let mut planner = Planner::new(&model);
    let plan = |Formula { variables, results }: &Formula| {
        let results: Vec<_> = results.iter().map(|(expr, ty)| (expr, *ty)).collect();
        planner.expressions("formula", variables, &results)
    };
    let formulas = formulas.iter().map(plan).collect();
    let plan = planner.finish()?;
    Ok(Scripts { model, plan, formulas, questions, scripts })
}

fn script(shared: &mut Shared, test: &Test) -> Script {
    let mut scripter = Scripter::new(shared, test);
    for (step, span) in &test.steps {
        scripter.answers.clear();
        let step = scripter.step(step, *span);
        scripter.script.steps.push(step);
    }
    scripter.script
}

impl Scripter<'_> {
    fn step(&mut self, step: &TestStep, span: Span) -> Step<Vec<usize>> {
        let model = &self.shared.model;
        let typed = |exprs: &[Expr], parameters: &[VariableId]| -> Vec<_> {
            exprs.iter().cloned().zip(parameters.iter().map(|&parameter| model[parameter].ty)).collect()
        };
        let (change, actor, operands) = match step {
            TestStep::Given { actor, fact, keys, value } => {
                let operands = [typed(keys, &model[*fact].parameters), vec![(value.clone(), model[*fact].ty)]].concat();
                return Step::Give { fact: fact.0, actor: self.test.position_of(*actor), words: self.words(&operands) };
            }
            TestStep::Apply { actor, modifier, arguments, source } => {
                let source = source.clone().unwrap_or_else(|| whole(0));
                let arguments = typed(arguments, &model[*modifier].parameters);
                (Change::Apply(modifier.0), *actor, [vec![(source, SOURCE), (whole(1), SOURCE)], arguments].concat())
            }
            TestStep::Remove { actor, modifier, source } => {
                (Change::Remove(modifier.0), *actor, source.iter().map(|source| (source.clone(), SOURCE)).collect())
            }
            TestStep::RemoveTagged(tag) => (Change::RemoveTagged, None, vec![(tag.clone(), Type::of(tag.ty().sort))]),
            TestStep::Wait(time) => {
                let totals =
                    self.test.pulsed.iter().flat_map(|(total, pulse)| [pulse.0, self.places[total][0]]).collect();
                return Step::Wait { clock: time.clock.0, time: self.words(&[(time.amount.clone(), TIME)])[0], totals };
            }
            TestStep::Expect(condition) => return self.expect(condition, span),
        };
        Step::Change { change, actor: self.test.position_of(actor), words: self.words(&operands) }
    }

    fn words(&mut self, operands: &[(Expr, Type)]) -> Vec<usize> {
        let operands: Vec<_> = operands.iter().map(|(expr, ty)| (self.with_answers(expr), *ty)).collect();
        self.places_of(&operands).concat()
    }

    fn expect(&mut self, written: &Expr, span: Span) -> Step<Vec<usize>> {
        let condition = self.with_answers(written);
        let comparison = self.plain_comparison(&condition);
        let mut operands = Vec::from_iter(comparison.is_none().then_some((condition.clone(), truth(&condition))));
        let mut shown = Vec::new();
        for side in sides(written).into_iter().filter(|side| !matches!(side.kind(), ExprKind::Constant(_))) {
            let (value, first) = (self.with_answers(side), operands.len());
            let Some((span, ty)) = side.span().zip(widest(value.ty())) else { continue };
            operands.push((value.clone(), ty));
            operands.extend(has_six_decimals(&value).map(|is_exact| (is_exact, Type::FLAG)));
            shown.push((span, ty, first..operands.len()));
        }
        let places = self.places_of(&operands);
        let sides = shown.into_iter().map(|(span, ty, own)| ShownSide { span, ty, places: places[own].concat() });
        self.script.expectations.push(Expected { span, sides: sides.collect() });
        let [left, right] = comparison.unwrap_or_else(|| [places[0].clone(), vec![self.constant(1); places[0].len()]]);
        Step::Expect { expectation: self.script.expectations.len() - 1, left, right }
    }

    /// The two sides of an `=` that needs no formula, as most do not.
    fn plain_comparison(&mut self, condition: &Expr) -> Option<[Vec<usize>; 2]> {
        let ExprKind::Apply(Operator::Equal, sides) = condition.kind() else { return None };
        let variable = sides.iter().find(|side| matches!(side.kind(), ExprKind::Variable(_)))?;
        let ty = widest(variable.ty())?.optional();
        Some([self.at_hand(&sides[0], ty)?, self.at_hand(&sides[1], ty)?])
    }
}

/// The type of a condition. If it holds, each of its words is 1.
fn truth(condition: &Expr) -> Type {
    Type { is_optional: condition.ty().is_optional, ..Type::FLAG }
}

/// The type in which a value is shown or compared: one that clamps as little as words allow.
fn widest(ty: Type) -> Option<Type> {
    let sort = match ty.sort {
        Sort::Number(domain) => Sort::Number(Domain { limits: Some((i64::MIN, i64::MAX)), ..domain }),
        Sort::Flag | Sort::One(_) | Sort::Set(_) => ty.sort,
        Sort::Actor | Sort::Nothing | Sort::Error => return None,
    };
    Some(Type { sort, ..ty })
}

/// Whether words hold a number exactly, for one where they may not.
fn has_six_decimals(number: &Expr) -> Option<Expr> {
    let may_have_more = matches!(number.ty().sort, Sort::Number(Domain { is_whole: false, limits: None }));
    may_have_more.then(|| {
        let millionths = operation(Operator::Multiply, vec![number.clone(), whole(MILLION)], number.ty());
        let cut = operation(Operator::Round(Rounding::Trunc), vec![millionths.clone()], number.ty());
        operation(Operator::Equal, vec![millionths, cut], Type::FLAG)
    })
}

fn whole(number: i64) -> Expr {
    Expr::constant(Value::whole(number), Type::WHOLE)
}
