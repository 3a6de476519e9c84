//! Which rules start with a thing, and which stop with it, whatever names they spell.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use effects_compiler::dialect::RealGames;
use effects_compiler::model::{
    Answer, Condition, Expr, FactId, Input, InputTest, KindId, Model, Requirement, Rule, Shape, ValueId,
};

use super::flip::{Change, Flip};
use super::{Reach, Thing, Value};

/// Each list is in the order of the effects. A rule that can go both ways is in two.
#[derive(Default)]
pub struct Dependents<'a> {
    /// Those that it can make hold, or whose amount it scales.
    pub starting: Vec<&'a Rule>,
    /// Those that it can make fail.
    pub stopping: Vec<&'a Rule>,
    /// Those that fail with it only because they are for a few others of its kind, such as another government.
    pub for_others: Vec<&'a Rule>,
}

pub struct Dependence<'a> {
    model: &'a Model,
    /// In the order of their effects, each with when it holds.
    rules: Vec<(&'a Rule, Expr)>,
    /// The positions of the rules that read each thing.
    readers: BTreeMap<Thing, Vec<usize>>,
    /// By kind, the facts about its values that some rule reads.
    facts: HashMap<KindId, Vec<FactId>>,
    /// For each rule, and each one-valued fact that it reads.
    shares: HashMap<*const Rule, BTreeMap<FactId, Share>>,
}

impl<'a> Dependence<'a> {
    pub fn new(model: &'a Model) -> Self {
        let (reach, working) = (Reach::new(model), WorkingBuildings::new(model));
        let rules = model.rules_by_effect().concat().into_iter();
        let rules: Vec<_> = rules.map(|rule| (rule, working.spelt_out(&rule.condition()))).collect();
        let (mut readers, mut shares) = (BTreeMap::<_, Vec<_>>::new(), HashMap::new());
        for (position, (rule, condition)) in rules.iter().enumerate() {
            let reads = reach.read_by(condition);
            for &thing in reads.union(&reach.read_by(&rule.value)) {
                readers.entry(thing).or_default().push(position);
            }
            let share = |thing: &Thing| {
                let Thing::Fact(fact) = *thing else { return None };
                let Shape::One(kind) = model.shape(fact) else { return None };
                Some((fact, Share::of(model, condition, &reads, fact, kind)))
            };
            shares.insert(std::ptr::from_ref(*rule), reads.iter().filter_map(share).collect());
        }
        let mut facts = HashMap::<_, Vec<_>>::new();
        for fact in model.fact_ids().filter(|&fact| readers.contains_key(&Thing::Fact(fact))) {
            if let Some(kind) = model.shape(fact).kind() {
                facts.entry(kind).or_default().push(fact);
            }
        }
        Self { model, rules, readers, facts, shares }
    }

    /// For a number, "with it" is "as it rises". A fact about the values of a kind has no sides.
    pub fn of(&self, thing: Thing) -> Dependents<'a> {
        match thing {
            Thing::Value(value) => self.of_value(value, true),
            Thing::Fact(fact) => self.sort([(Change::Grows(Input::Fact(fact)), thing)]),
            Thing::Effect(effect) => self.sort([(Change::Grows(Input::Effect(effect)), thing)]),
        }
    }

    /// Without `is_whole`, it leaves out the rules that depend on the value only by naming others of its kind.
    pub fn of_value(&self, (kind, value): Value, is_whole: bool) -> Dependents<'a> {
        let named = Thing::Value((kind, value));
        self.sort(self.facts_about(kind).iter().map(|&fact| match self.model.shape(fact) {
            Shape::One(_) => (Change::Becomes(fact, value), if is_whole { Thing::Fact(fact) } else { named }),
            Shape::Set(_) => (Change::Gains(fact, value), named),
            Shape::Counts(_) | Shape::Numbers(_) | Shape::Number | Shape::Flag => {
                (Change::Grows(Input::Entry(fact, value)), named)
            }
        }))
    }

    /// The facts about the values of `kind` that some rule reads.
    pub fn facts_about(&self, kind: KindId) -> &[FactId] {
        self.facts.get(&kind).map_or(&[], Vec::as_slice)
    }

    /// Each change comes with the thing whose readers it may concern.
    fn sort(&self, changes: impl IntoIterator<Item = (Change, Thing)>) -> Dependents<'a> {
        let [mut starting, mut stopping, mut for_others] = [(); 3].map(|()| BTreeSet::new());
        for (change, thing) in changes {
            let mut flip = Flip::new(self.model, change);
            for &position in self.readers.get(&thing).into_iter().flatten() {
                let (rule, condition) = &self.rules[position];
                if self.never_holds(rule) {
                    continue;
                }
                let movement = flip.of(condition);
                if movement.can_start || matches!(change, Change::Grows(input) if rule.scales().contains(&input)) {
                    starting.insert(position);
                }
                match change {
                    _ if !movement.can_stop => {}
                    Change::Becomes(fact, _) if self.shares[&std::ptr::from_ref(*rule)][&fact].is_at_most_half() => {
                        for_others.insert(position);
                    }
                    Change::Becomes(..) | Change::Gains(..) | Change::Grows(_) => _ = stopping.insert(position),
                }
            }
        }
        for_others.retain(|position| !stopping.contains(position));
        let [starting, stopping, for_others] = [starting, stopping, for_others]
            .map(|positions| positions.into_iter().map(|position| self.rules[position].0).collect());
        Dependents { starting, stopping, for_others }
    }

    /// Whether a requirement always fails, or no value of some one-valued fact suits them all. That is so if every
    /// unit of the class that it asks for has the flag that it rules out.
    pub fn never_holds(&self, rule: &Rule) -> bool {
        let is_void = |requirement: &Requirement| requirement.condition.as_condition() == Condition::Constant(false);
        rule.requirements.iter().any(is_void)
            || self.shares[&std::ptr::from_ref(rule)].values().any(|share| share.admitted == 0)
    }
}

/// How many of a one-valued fact's values a rule can hold with.
struct Share {
    admitted: usize,
    all: usize,
}

impl Share {
    /// The values that a condition does not read are all alike to it, so one stands for them.
    /// An inferred kind has one more, for those that no rule names.
    fn of(model: &Model, condition: &Expr, reads: &BTreeSet<Thing>, fact: FactId, kind: KindId) -> Self {
        let all = model[kind].values.len() + usize::from(model[kind].is_inferred);
        let admits = |value| Flip::new(model, Change::Becomes(fact, value)).of(condition).after != Some(false);
        let read = reads.iter().filter_map(|thing| match *thing {
            Thing::Value((of, value)) => (of == kind).then_some(value),
            Thing::Effect(_) | Thing::Fact(_) => None,
        });
        let unread = (0..all).map(ValueId).find(|&value| !reads.contains(&Thing::Value((kind, value))));
        let others = if unread.is_some_and(admits) { all - read.clone().count() } else { 0 };
        Self { admitted: others + read.filter(|&value| admits(value)).count(), all }
    }

    fn is_at_most_half(&self) -> bool {
        2 * self.admitted <= self.all
    }
}

/// A game says which buildings are not obsolete, so a rule that asks for one does not show what ends it.
struct WorkingBuildings<'a> {
    model: &'a Model,
    /// Each such fact, and the one that has the obsolete buildings too.
    facts: Vec<(FactId, FactId)>,
    obsolete: BTreeMap<ValueId, &'a Expr>,
}

impl<'a> WorkingBuildings<'a> {
    fn new(model: &'a Model) -> Self {
        let mut obsolete = BTreeMap::new();
        for method in model.methods.iter().filter(|method| method.name == "is_obsolete") {
            if let Answer::Flag(conditions) = &method.answer {
                obsolete.extend(conditions.iter().map(|(building, condition)| (*building, condition)));
            }
        }
        Self { model, facts: if obsolete.is_empty() { Vec::new() } else { RealGames::working_facts(model) }, obsolete }
    }

    fn spelt_out(&self, condition: &Expr) -> Expr {
        match condition.as_condition() {
            _ if self.facts.is_empty() => condition.clone(),
            Condition::Test(InputTest::Has(fact, buildings)) => {
                let Some(&(_, standing)) = self.facts.iter().find(|(working, _)| *working == fact) else {
                    return condition.clone();
                };
                Expr::any(buildings.iter().map(|building| {
                    let is_current = self.obsolete.get(building).map(|&obsolete| !obsolete.clone());
                    Expr::all([Expr::has(self.model, standing, [*building])].into_iter().chain(is_current))
                }))
            }
            Condition::Not(_) | Condition::All(_) | Condition::Any(_) => {
                condition.with_children(|part| self.spelt_out(part))
            }
            Condition::Constant(_) | Condition::Test(_) | Condition::Named(_) | Condition::Other => condition.clone(),
        }
    }
}
