//! A rule's test and value, for the rule itself or for each instance of its modifier.

use effects_runtime::support::{INSTANCE_TERM_LIMIT, TERM_LIMIT};

use super::planner::Planner;
use super::reads::STACKS;
use super::values::{Data, Lowered};
use super::words::layout;
use crate::model::{EffectId, ExprKind, ModifierId, Op, Rounding, Rule, Value, VariableId};
use crate::plan::graph::{FALSE, Loop, Number, Pending, TRUE};
use crate::plan::node::{LoopId, NodeId, Operation};
use crate::plan::step::{How, Trace};

/// A rule, with its position among its effect's.
pub(super) type Placed<'a> = (usize, &'a Rule);

/// A loop over a modifier's instances, and its variables.
type Instance = (LoopId, Vec<(VariableId, Lowered)>);
/// Those of one tally, which may have only one for each modifier.
pub(super) type Loops = rustc_hash::FxHashMap<ModifierId, Instance>;

/// A rule that may count.
#[derive(Clone)]
pub(super) struct Line<'a> {
    pub(super) rule: &'a Rule,
    pub(super) within: Option<LoopId>,
    /// Whether it counts.
    pub(super) test: NodeId,
    pub(super) value: Lowered,
    pub(super) trace: Option<Trace>,
}

impl Line<'_> {
    pub(super) fn feed(&self, slot: usize, how: How, value: NodeId) -> Pending {
        Pending::feed(self.within, self.test, slot, how, value).of_rule(self.rule.span, self.trace)
    }

    /// How far from 0 its value may be, in millionths.
    pub(super) fn limit(&self) -> i128 {
        if self.rule.modifier.is_some() { INSTANCE_TERM_LIMIT } else { TERM_LIMIT }
    }
}

impl<'a> Planner<'a> {
    pub(super) fn rules_of(&self, effect: EffectId, op: Op) -> Vec<Placed<'a>> {
        self.rules[effect.0].iter().copied().enumerate().filter(|(_, rule)| rule.op == op).collect()
    }

    /// The lines of these rules, which are of one effect and in order. They share one pass over the actor's
    /// instances, so they must all go into one list of feeds or of offers.
    pub(super) fn lines(&mut self, rules: &[Placed<'a>]) -> Vec<Line<'a>> {
        let mut loops = Loops::default();
        let (mut lines, mut scaled) = (Vec::new(), Scaled::default());
        for &(position, rule) in rules {
            let (within, (test, value)) = match rule.modifier {
                None => (None, self.test_and_value(rule)),
                Some(modifier) => {
                    let (id, variables) = self.instance(modifier, &mut loops);
                    let lower = |planner: &mut Self| planner.in_loop(|planner| planner.test_and_value(rule));
                    (Some(id), self.with_variables(variables, lower))
                }
            };
            if test != FALSE {
                let trace = self.tracing.is_some().then(|| self.trace((position, rule), &value, &mut scaled));
                lines.push(Line { rule, within, test, value, trace });
            }
        }
        lines
    }

    /// The value of a line that adds, overrides or bounds.
    pub(super) fn term_of(&mut self, line: &Line<'_>) -> Number {
        self.graph.shortest(&line.value, Some(line.limit()))
    }

    /// The slots of a tally of rules, whose terms are limited so that no sum of them overflows.
    pub(super) fn slots(&mut self, initial: Vec<NodeId>, feeds: Vec<Pending>) -> Vec<NodeId> {
        let tallied = self.graph.tally(initial, feeds).expect("terms are limited");
        if let Some(tracing) = &mut self.tracing {
            tracing.tallies.extend(tallied.traced);
        }
        tallied.slots
    }

    fn test_and_value(&mut self, rule: &Rule) -> (NodeId, Lowered) {
        let mut tests = Vec::with_capacity(rule.requirements.len() + 1);
        for requirement in &rule.requirements {
            match self.holds(&requirement.condition) {
                FALSE => return (FALSE, Lowered::NONE),
                test => tests.push(test),
            }
        }
        let value = if rule.op == Op::Multiply { self.lower(&rule.value) } else { self.with_shortcut(&rule.value) };
        let clears =
            matches!(rule.value.kind(), ExprKind::Constant(Value::None)) && self.model[rule.effect].ty.is_optional;
        tests.push(if clears { TRUE } else { value.known });
        (self.graph.all(&tests), value)
    }

    /// The loop over a modifier's instances, which is added to `loops` if it is new.
    pub(super) fn instance(&mut self, id: ModifierId, loops: &mut Loops) -> Instance {
        if let Some(known) = loops.get(&id) {
            return known.clone();
        }
        let (model, graph) = (self.model, &mut self.graph);
        let within = graph.add_loop(Loop::Instances { actor: self.actor, modifier: id });
        let stacks = Number::whole(graph.ranged(Operation::Variable(within, 0), STACKS));
        let mut variables = vec![(model[id].stacks, Lowered::certain(Data::Number(stacks)))];
        let mut positions = 1..;
        for &parameter in &model[id].parameters {
            let word = |(word, position)| {
                graph.held_as_integer(word, |graph, range| graph.ranged(Operation::Variable(within, position), range))
            };
            let words: Vec<_> = layout(model, model[parameter].ty).into_iter().zip(&mut positions).map(word).collect();
            variables.push((parameter, graph.of_words(model, &words, model[parameter].ty)));
        }
        loops.entry(id).or_insert((within, variables)).clone()
    }

    fn trace(&mut self, (position, rule): Placed<'_>, value: &Lowered, scaled: &mut Scaled) -> Trace {
        let scaled = rule.is_scaled().then(|| {
            let passed = &self.rules[rule.effect.0][scaled.before..position];
            *scaled = Scaled {
                before: position,
                count: scaled.count + passed.iter().filter(|rule| rule.is_scaled()).count(),
            };
            let thousandths = self.graph.count(value.number(), 1000, Rounding::Trunc);
            (scaled.count, thousandths.expect("a scaled rule is a product of three i32s at most"))
        });
        Trace { rule: self.graph.integer(position as i128), scaled }
    }
}

/// How many of an effect's rules are scaled, before some position.
#[derive(Default)]
struct Scaled {
    before: usize,
    count: usize,
}
