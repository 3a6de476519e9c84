//! The facts that one effect reads, as variables of the solver.

use std::collections::{BTreeMap, HashMap};

use batsat::Lit;
use effects_core::model::{EffectId, FactId, Input, InputTest, Model, Shape, Value, ValueId};
use effects_freeciv::dialect::{Presence, RealGames};

use super::circuit::{Assignment, Circuit};
use super::inclusions::Inclusions;
use super::witness::Witness;

pub(super) struct Variables<'a> {
    pub(super) circuit: Circuit,
    model: &'a Model,
    games: &'a RealGames,
    effect: EffectId,
    /// Whether the query is about each thing that it may lack.
    things: HashMap<&'static str, Lit>,
    /// Whether each fact is there.
    known: BTreeMap<FactId, Lit>,
    /// Whether a fact is or has a value. A set has only those that the rules test.
    members: BTreeMap<FactId, BTreeMap<ValueId, Lit>>,
    /// Whether a number or a flag reaches each threshold that the rules test.
    thresholds: BTreeMap<Input, BTreeMap<i64, Lit>>,
}

impl<'a> Variables<'a> {
    pub(super) fn new(model: &'a Model, games: &'a RealGames, effect: EffectId) -> Self {
        let (things, known, members, thresholds) = Default::default();
        Self { circuit: Circuit::new(), model, games, effect, things, known, members, thresholds }
    }

    pub(super) fn test(&mut self, test: InputTest<'_>) -> Lit {
        let known = self.known(fact_of(test.input()));
        match test {
            InputTest::Known(input) => {
                if self.model.shape(fact_of(input)).kind().is_none() || matches!(input, Input::Entry(..)) {
                    self.thresholds.entry(input).or_default();
                }
                known
            }
            InputTest::Has(fact, values) => {
                let members: Vec<_> = values.iter().map(|&value| self.member(fact, value, known)).collect();
                self.circuit.any(members)
            }
            InputTest::AtLeast(input, least) => {
                let (limits, tested) = (self.games.scale(input).limits, self.thresholds.entry(input).or_default());
                if least <= *limits.start() {
                    known
                } else if least > *limits.end() {
                    self.circuit.constant(false)
                } else {
                    *tested.entry(least).or_insert_with(|| self.circuit.variable())
                }
            }
        }
    }

    fn known(&mut self, fact: FactId) -> Lit {
        if let Some(&known) = self.known.get(&fact) {
            return known;
        }
        let known = match self.games.presence(self.effect, fact) {
            Presence::Always => self.circuit.constant(true),
            Presence::Never => self.circuit.constant(false),
            Presence::With(thing) => *self.things.entry(thing).or_insert_with(|| self.circuit.variable()),
            Presence::Sometimes => self.circuit.variable(),
        };
        self.known.insert(fact, known);
        if let Shape::One(kind) = self.model.shape(fact) {
            let values = self.model[kind].value_ids();
            let choices = self.circuit.choice(values.clone().count(), known);
            self.members.insert(fact, values.zip(choices).collect());
        }
        known
    }

    fn member(&mut self, fact: FactId, value: ValueId, known: Lit) -> Lit {
        *self.members.entry(fact).or_default().entry(value).or_insert_with(|| {
            let member = self.circuit.variable();
            self.circuit.require_if(member, known);
            member
        })
    }

    /// Ties together the facts that go together. Call it after the last test.
    pub(super) fn relate(&mut self, inclusions: &Inclusions) {
        for (&fact, members) in &self.members {
            for wider in inclusions.wider(fact).iter().filter_map(|wide| self.members.get(wide)) {
                for (&narrow, &wide) in members.iter().filter_map(|(value, narrow)| Some((narrow, wider.get(value)?))) {
                    self.circuit.require_if(narrow, wide);
                }
            }
        }
        for (&input, thresholds) in &self.thresholds {
            let mut lower = self.known[&fact_of(input)];
            for &higher in thresholds.values() {
                self.circuit.require_if(higher, lower);
                lower = higher;
            }
        }
    }

    /// What a witness is plainer without: values that have no name, and then all that need not be there.
    pub(super) fn extras(&self) -> Vec<Lit> {
        let (mut nameless, mut members) = (Vec::new(), Vec::new());
        for (&fact, values) in &self.members {
            match self.model.shape(fact) {
                Shape::One(kind) if self.model[kind].is_inferred => nameless.extend(values.values().next_back()),
                Shape::One(_) => {}
                _ => members.extend(values.values()),
            }
        }
        let thresholds = self.thresholds.values().flat_map(|thresholds| thresholds.values().rev());
        nameless.into_iter().chain(members).chain(thresholds).chain(self.known.values()).copied().collect()
    }

    pub(super) fn witness(&self, assignment: &Assignment) -> Witness {
        let mut witness = Witness::default();
        for &fact in self.known.iter().filter(|&(_, &known)| assignment.holds(known)).map(|(fact, _)| fact) {
            let members = self.members.get(&fact).into_iter().flatten();
            let mut members = members.filter(|&(_, &member)| assignment.holds(member)).map(|(&value, _)| value);
            match self.model.shape(fact) {
                Shape::One(_) => witness.0.extend(members.next().map(|value| (Input::Fact(fact), Value::One(value)))),
                Shape::Set(_) => witness.0.extend([(Input::Fact(fact), Value::set(members))]),
                Shape::Counts(_) | Shape::Numbers(_) | Shape::Number | Shape::Flag => {}
            }
        }
        for (&input, thresholds) in &self.thresholds {
            if assignment.holds(self.known[&fact_of(input)]) {
                let number = self.plainest_number(input, thresholds, assignment);
                let is_flag = self.model.shape(fact_of(input)) == Shape::Flag;
                witness.0.insert(input, if is_flag { Value::Flag(number >= 1) } else { Value::whole(number) });
            }
        }
        witness
    }

    /// The nearest to 0 of those that reach the same thresholds.
    fn plainest_number(&self, input: Input, thresholds: &BTreeMap<i64, Lit>, assignment: &Assignment) -> i64 {
        let (mut least, mut greatest) = self.games.scale(input).limits.into_inner();
        for (&threshold, &is_reached) in thresholds {
            if assignment.holds(is_reached) {
                least = threshold;
            } else {
                greatest = greatest.min(threshold - 1);
            }
        }
        0.clamp(least, greatest)
    }
}

fn fact_of(input: Input) -> FactId {
    match input {
        Input::Fact(fact) | Input::Entry(fact, _) => fact,
        Input::Effect(_) => unreachable!("no rule of Freeciv reads an effect"),
    }
}
