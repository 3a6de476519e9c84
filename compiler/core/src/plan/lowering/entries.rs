//! The questions that a plan can be asked for.

use std::collections::BTreeMap;

use super::planner::{Limit, Planner};
use super::values::{Data, Lowered, units_range};
use super::words::layout;
use crate::diagnostic::Problem;
use crate::limits::{MAX_LOOP_DEPTH, MAX_PLAN_DEPTH, MAX_UNROLLED};
use crate::model::{
    Answer, AttributeId, Domain, EffectId, Expr, Item, KindId, Method, Rounding, Sort, Summand, TimingFormula, Type,
    ValueId, VariableId,
};
use crate::plan::graph::{ONE, Pending, TRUE, ZERO};
use crate::plan::node::{FunctionId, NodeId, Operation, ParameterId};
use crate::plan::program::{Entry, Plan};
use crate::plan::step::How;

impl<'a> Planner<'a> {
    /// An effect's amount, for the arguments of its parameters.
    pub fn effect(&mut self, id: EffectId) -> Entry {
        let effect = &self.model[id];
        let (arguments, parameters) = self.arguments(&effect.parameters);
        let amount = self.item(Item::Effect(id), 0, arguments);
        let traced = self.tracing.as_ref().and_then(|tracing| tracing.functions.get(&id).copied());
        let function = traced.unwrap_or_else(|| {
            let words = self.graph.words(self.model, amount, effect.ty);
            self.function_of(effect.name.snake_case(), &words)
        });
        self.entries.push(function);
        Entry { function, parameters }
    }

    /// Some attributes of the value whose position is the one argument.
    pub fn row(&mut self, kind: KindId, attributes: impl IntoIterator<Item = AttributeId>) -> Entry {
        let (value, parameters) = self.argument("row", Type::of(Sort::One(kind)), &mut 1);
        let words = |attribute: AttributeId| {
            let cell = self.attribute_of(&value, kind, attribute);
            self.graph.words(self.model, cell, self.model[kind].attributes[attribute.0].ty)
        };
        let words: Vec<_> = attributes.into_iter().flat_map(words).collect();
        let function = self.graph.function(format!("{}_row", self.model[kind].name.snake_case()), &words, Vec::new());
        self.entries.push(function);
        Entry { function, parameters }
    }

    /// The values of some expressions, each converted to the type beside it, for the arguments of some variables.
    /// A number's type must have limits.
    pub fn expressions(&mut self, name: &str, variables: &[VariableId], exprs: &[(&Expr, Type)]) -> Entry {
        let (arguments, parameters) = self.arguments(variables);
        let words = self.with_variables(variables.iter().copied().zip(arguments), |planner| {
            let words = |&(expr, ty): &(&Expr, Type)| {
                let value = planner.lower(expr);
                planner.graph.words(planner.model, value, ty)
            };
            exprs.iter().flat_map(words).collect::<Vec<_>>()
        });
        let function = self.function_of(name.to_owned(), &words);
        self.entries.push(function);
        Entry { function, parameters }
    }

    /// One of a modifier's formulas, for an instance's stacks and arguments.
    pub fn timing(&mut self, formula: &TimingFormula) -> Entry {
        let name = format!("{}_timing", self.model[formula.modifier].name.snake_case());
        self.expressions(&name, &formula.variables, &[(&formula.expr, formula.ty)])
    }

    /// A method's flag, or its amount for each effect, for a target whose fact names the value in question.
    pub fn method(&mut self, method: &Method) -> Entry {
        let words = match &method.answer {
            Answer::Flag(cases) => {
                let feed = |(value, condition): &(ValueId, Expr)| {
                    Pending::feed(None, self.case(method, *value, condition), 0, How::Raise, ONE)
                };
                let feeds = cases.iter().map(feed).collect();
                let holds = self.slots(vec![ZERO], feeds)[0];
                vec![self.graph.equal(holds, ONE)]
            }
            Answer::Amounts(summands) => self.amounts(method, summands),
        };
        let function = self.graph.function(method.name.to_owned(), &words, Vec::new());
        self.entries.push(function);
        Entry { function, parameters: Vec::new() }
    }

    /// The plan of all that was asked for, unless it passed a limit.
    pub fn finish(self) -> Result<Plan, Box<Problem>> {
        let Some((limit, span)) = self.budget.passed else { return Ok(self.graph.finish(&self.entries)) };
        let (message, help) = match limit {
            Limit::Size => (
                format!("here the rules pass the limit of {MAX_UNROLLED} steps, once folds and calls are written out"),
                "a formula counts again for each list of arguments that it is given; call it with fewer different ones",
            ),
            Limit::Depth => (
                format!("through the formulas that read it, this is nested past the limit of {MAX_PLAN_DEPTH} deep"),
                "shorten the chain of formulas and effects that read one another",
            ),
            Limit::Loops => (
                format!(
                    "this is within more than the limit of {MAX_LOOP_DEPTH} folds and modifiers, each inside the last"
                ),
                "time would multiply with each; read fewer effects that have modifiers from a modifier's lines",
            ),
        };
        Err(Box::new(Problem::error(span, message).help(help)))
    }

    fn amounts(&mut self, method: &Method, summands: &[(ValueId, Summand)]) -> Vec<NodeId> {
        let (mut feeds, mut slots) = (Vec::new(), BTreeMap::new());
        for (of, Summand { effect, condition, value }) in summands {
            let (test, value, next) = (self.case(method, *of, condition), self.lower(value), slots.len());
            let (test, term) = (self.graph.both(test, value.known), self.graph.round(value.number(), Rounding::Trunc));
            feeds.push(Pending::feed(None, test, *slots.entry(*effect).or_insert(next), How::Add, term));
        }
        let sums = self.slots(vec![ZERO; slots.len()], feeds);
        let amount = |effect| {
            let sum = slots.get(&effect).map_or(ZERO, |&slot| sums[slot]);
            self.graph.clamp(sum, units_range(Domain::I32))
        };
        self.model.effect_ids().map(amount).collect()
    }

    /// That a method is asked about `value`, and that `condition` holds.
    fn case(&mut self, method: &Method, value: ValueId, condition: &Expr) -> NodeId {
        let Data::One { position, .. } = self.item(Item::Fact(method.fact), 0, Vec::new()).data else {
            unreachable!("a method's fact is one value of its kind")
        };
        let (is_asked, holds) = (self.graph.is(position, value.0), self.holds(condition));
        self.graph.both(is_asked, holds)
    }

    /// A function with these results: a new one, unless they are just those of a call.
    fn function_of(&mut self, name: String, results: &[NodeId]) -> FunctionId {
        if let Some(&first) = results.first()
            && let Operation::Part(call, _) = self.graph[first].operation
            && let Operation::Call(function) = self.graph[call].operation
            && self.graph.call(function) == results
        {
            return function;
        }
        self.graph.function(name, results, Vec::new())
    }

    /// What a query passes for these variables, and where its words go.
    fn arguments(&mut self, variables: &[VariableId]) -> (Vec<Lowered>, Vec<ParameterId>) {
        let (model, mut actors) = (self.model, 1);
        let arguments =
            variables.iter().map(|&variable| self.argument(&model[variable].name, model[variable].ty, &mut actors));
        let (arguments, parameters): (_, Vec<_>) = arguments.unzip();
        (arguments, parameters.concat())
    }

    /// `actors` counts those that the entry has so far.
    fn argument(&mut self, name: &'a str, ty: Type, actors: &mut usize) -> (Lowered, Vec<ParameterId>) {
        let (graph, layout) = (&mut self.graph, layout(self.model, ty));
        let parameters = self.parameters.entry((name, ty)).or_insert_with(|| {
            let first = graph.plan.parameters;
            graph.plan.parameters += layout.len();
            (first..graph.plan.parameters).map(ParameterId).collect()
        });
        let word =
            |(word, &id)| graph.held_as_integer(word, |graph, range| graph.ranged(Operation::Parameter(id), range));
        let words: Vec<_> = layout.into_iter().zip(&*parameters).map(word).collect();
        if ty.sort != Sort::Actor {
            return (graph.of_words(self.model, &words, ty), parameters.clone());
        }
        *actors += 1;
        graph.plan.actors = graph.plan.actors.max(*actors);
        (Lowered::new(words.first().copied().unwrap_or(TRUE), Data::Actor(*actors - 1)), parameters.clone())
    }
}
