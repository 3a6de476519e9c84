//! Reading a fact, a formula, an effect or a modifier.

use super::planner::Planner;
use super::values::{Data, Lowered, Shortcut};
use super::words::{Word, layout};
use crate::model::{Expr, FactId, Item, ModifierId, Rounding};
use crate::plan::graph::{FALSE, Loop, Number, Pending, TRUE, ZERO};
use crate::plan::node::{NodeId, Operation};
use crate::plan::range::Range;
use crate::plan::step::How;

/// The stacks of one instance.
pub(super) const STACKS: Range = Range::new(1, i32::MAX as i128);

impl Planner<'_> {
    pub(super) fn read(&mut self, item: Item, actor: Option<&Expr>, arguments: &[Expr]) -> Lowered {
        let (mut needed, actor) = match actor.map(|actor| self.lower(actor)) {
            None => (Vec::new(), self.actor),
            Some(Lowered { known, data: Data::Actor(actor), .. }) => (vec![known], actor),
            Some(_) => return Lowered::NONE,
        };
        let model = self.model;
        let mut values = Vec::with_capacity(arguments.len());
        for (argument, &parameter) in arguments.iter().zip(model.signature(item).0) {
            let (value, ty) = (self.lower(argument), model[parameter].ty);
            let value = self.graph.convert(value, ty);
            let value = self.shared(value, &|| model[parameter].name.clone());
            needed.push(if ty.is_optional { TRUE } else { value.known });
            values.push(if ty.is_optional { value } else { self.graph.assumed(value) });
        }
        match self.graph.all(&needed) {
            FALSE => Lowered::NONE,
            are_there => {
                let value = self.item(item, actor, values);
                self.graph.only_if(are_there, value)
            }
        }
    }

    /// The arguments must have their parameters' types.
    pub(super) fn item(&mut self, item: Item, actor: usize, arguments: Vec<Lowered>) -> Lowered {
        let key = (item, actor, arguments);
        if let Some(known) = self.lowered.get(&key) {
            return known.clone();
        }
        let (model, arguments) = (self.model, &key.2);
        let is_unrolled = usize::from(actor != 0 || !arguments.is_empty());
        let outer = std::mem::replace(&mut self.actor, actor);
        self.budget.unrolling += is_unrolled;
        let variables = model.signature(item).0.iter().copied().zip(arguments.iter().cloned());
        let value = self.with_variables(variables, |planner| match item {
            Item::Fact(fact) => planner.fact(fact, arguments),
            Item::Formula(formula) => planner.with_shortcut(&model[formula].body),
            Item::Table(table) => planner.table(table, arguments),
            Item::Effect(effect) => planner.amount(effect),
            Item::Modifier(modifier) => planner.stacks(modifier),
        });
        self.budget.unrolling -= is_unrolled;
        self.actor = outer;
        let value =
            if let Item::Fact(_) = item { value } else { self.shared(value, &|| model.name_of(item).snake_case()) };
        self.lowered.insert(key, value.clone());
        value
    }

    /// The same value, from a function of its own if it is too much to work out again in each of its readers.
    pub(super) fn shared(&mut self, mut value: Lowered, name: &dyn Fn() -> String) -> Lowered {
        if let Some(Shortcut { test, usual, .. }) = &mut value.shortcut {
            // A test of one word stays as it is, to merge with the readers' other tests.
            if !matches!(self.graph[*test].operation, Operation::Bits { .. }) {
                let shared = self.shared(Lowered::flag(*test), name);
                *test = self.graph.truth(&shared);
            }
            *usual = self.shared(Lowered::certain(Data::Number(*usual)), name).number();
        }
        if !matches!(value.data, Data::One { .. }) {
            value.each_node(|node| *node = self.graph.tabulated(*node));
        }
        let mut nodes = Vec::new();
        value.each_node(|&mut node| nodes.extend((!self.graph[node].operation.is_at_hand()).then_some(node)));
        if !self.graph.are_worth_a_function(&nodes) {
            return value;
        }
        let function =
            *(self.shared.entry(nodes.clone())).or_insert_with(|| self.graph.function(name(), &nodes, Vec::new()));
        let mut results = nodes.into_iter().zip(self.graph.call(function)).peekable();
        value.each_node(|node| *node = results.next_if(|(old, _)| old == node).map_or(*node, |(_, new)| new));
        if let Data::One { position, count } = value.data { self.graph.one(position, count) } else { value }
    }

    pub(super) fn shared_integer(&mut self, integer: NodeId, name: &dyn Fn() -> String) -> NodeId {
        let shared = self.shared(Lowered::certain(Data::Number(Number::whole(integer))), name);
        self.graph.round(shared.number(), Rounding::Trunc)
    }

    fn fact(&mut self, id: FactId, arguments: &[Lowered]) -> Lowered {
        let (fact, graph) = (&self.model[id], &mut self.graph);
        let digits = arguments.iter().map(|argument| match argument.data {
            Data::One { position, count } => (position, count),
            _ => (ZERO, 1),
        });
        let key = (!arguments.is_empty()).then(|| graph.place_among(digits));
        let read = graph.several(Operation::Read { actor: if fact.is_world { 0 } else { self.actor }, fact: id, key });
        let word = |(position, word)| match word {
            Word::Flag => graph.test(Operation::Part(read, position)),
            Word::Within(range) => graph.ranged(Operation::Part(read, position), range),
        };
        let words: Vec<NodeId> = layout(self.model, fact.ty).into_iter().enumerate().map(word).collect();
        let value = graph.of_words(self.model, &words, fact.ty);
        if let (Data::One { position, count }, true) = (&value.data, fact.ty.is_optional) {
            graph.absent_positions.insert(*position, *count);
        }
        value
    }

    fn stacks(&mut self, modifier: ModifierId) -> Lowered {
        let graph = &mut self.graph;
        let id = graph.add_loop(Loop::Instances { actor: self.actor, modifier });
        let stacks = graph.ranged(Operation::Variable(id, 0), STACKS);
        let sum = graph.tally(vec![ZERO], vec![Pending::feed(Some(id), TRUE, 0, How::Add, stacks)]);
        let sum = graph.clamp(sum.expect("the instances are few enough").slots[0], STACKS.hull(Range::just(0)));
        Lowered::certain(Data::Number(Number::whole(sum)))
    }
}
