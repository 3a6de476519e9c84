//! Which rules start with a thing, and which stop with it, whatever names they spell.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet, HashMap};

use effects_compiler::dialect::RealGames;
use effects_compiler::model::{Answer, Condition, Expr, FactId, Input, InputTest, KindId, Model, Rule, Shape, ValueId};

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
    reach: Reach<'a>,
    /// In the order of their effects, each with when it holds.
    rules: Vec<(&'a Rule, Expr)>,
    /// The positions of the rules that read each thing.
    readers: BTreeMap<Thing, Vec<usize>>,
    /// By kind, the facts about its values that some rule reads.
    facts: HashMap<KindId, Vec<FactId>>,
    /// By rule and one-valued fact, with how many of its values the rule can hold.
    admitted: RefCell<HashMap<(usize, FactId), usize>>,
}

impl<'a> Dependence<'a> {
    pub fn new(model: &'a Model) -> Self {
        let (reach, working) = (Reach::new(model), WorkingBuildings::new(model));
        let rules = model.rules_by_effect().concat().into_iter();
        let rules: Vec<_> = rules.map(|rule| (rule, working.spelt_out(&rule.condition()))).collect();
        let mut readers = BTreeMap::<_, Vec<_>>::new();
        for (position, (rule, condition)) in rules.iter().enumerate() {
            for &thing in reach.read_by(condition).union(&reach.read_by(&rule.value)) {
                readers.entry(thing).or_default().push(position);
            }
        }
        let mut facts = HashMap::<_, Vec<_>>::new();
        for fact in model.fact_ids().filter(|&fact| readers.contains_key(&Thing::Fact(fact))) {
            if let Some(kind) = model.shape(fact).kind() {
                facts.entry(kind).or_default().push(fact);
            }
        }
        Self { model, reach, rules, readers, facts, admitted: RefCell::default() }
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
                let movement = flip.of(condition);
                if movement.can_start || matches!(change, Change::Grows(input) if rule.scales().contains(&input)) {
                    starting.insert(position);
                }
                match change {
                    _ if !movement.can_stop => {}
                    Change::Becomes(fact, _) if self.admitted(position, fact) == 0 => {}
                    Change::Becomes(fact, _) if self.is_for_a_few(position, fact) => _ = for_others.insert(position),
                    Change::Becomes(..) | Change::Gains(..) | Change::Grows(_) => _ = stopping.insert(position),
                }
            }
        }
        for_others.retain(|position| !stopping.contains(position));
        let [starting, stopping, for_others] = [starting, stopping, for_others]
            .map(|positions| positions.into_iter().map(|position| self.rules[position].0).collect());
        Dependents { starting, stopping, for_others }
    }

    fn is_for_a_few(&self, position: usize, fact: FactId) -> bool {
        2 * self.admitted(position, fact) <= self.values_of(fact).len()
    }

    /// The values that a rule does not read are all alike to it, so one stands for them.
    fn admitted(&self, position: usize, fact: FactId) -> usize {
        *self.admitted.borrow_mut().entry((position, fact)).or_insert_with(|| {
            let condition = &self.rules[position].1;
            let admits = |&(_, value): &Value| {
                Flip::new(self.model, Change::Becomes(fact, value)).of(condition).after != Some(false)
            };
            let things = self.reach.read_by(condition);
            let (read, unread): (Vec<_>, Vec<_>) =
                self.values_of(fact).partition(|&value| things.contains(&Thing::Value(value)));
            read.into_iter().filter(admits).count() + if unread.first().is_some_and(admits) { unread.len() } else { 0 }
        })
    }

    /// An inferred kind has one more, which stands for those that no rule names.
    fn values_of(&self, fact: FactId) -> impl ExactSizeIterator<Item = Value> {
        let kind = self.model[fact].ty.kind().expect("the fact is one-valued");
        let count = self.model[kind].values.len() + usize::from(self.model[kind].is_inferred);
        (0..count).map(move |value| (kind, ValueId(value)))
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
