//! Which rules each name takes part in.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use effects_compiler::model::{
    Attribute, Closures, Column, Condition, EffectId, FactId, KindId, Model, Name, Node, Reads, Requirement, Rule,
    ValueId,
};

/// A value of a kind: a building, say.
pub type Value = (KindId, ValueId);

/// Anything with a name that a rule can read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Thing {
    Effect(EffectId),
    Value(Value),
    Fact(FactId),
}

impl Thing {
    pub fn name(self, model: &Model) -> &Name {
        match self {
            Self::Effect(effect) => &model[effect].name,
            Self::Value((kind, value)) => &model[kind][value],
            Self::Fact(fact) => &model[fact].name,
        }
    }

    /// "Effect", "Building" or "Fact".
    pub fn sort(self, model: &Model) -> &str {
        match self {
            Self::Effect(_) => "Effect",
            Self::Value((kind, _)) => &model[kind].name.rule_name,
            Self::Fact(_) => "Fact",
        }
    }
}

/// Finds what conditions read, through named conditions but not through effects.
pub struct Reach<'a> {
    model: &'a Model,
    closures: Closures<'a>,
}

impl<'a> Reach<'a> {
    pub fn new(model: &'a Model) -> Self {
        Self { model, closures: Closures::stopping_at_effects(model) }
    }

    pub fn read_by(&self, condition: &Condition) -> BTreeSet<Thing> {
        let mut reads = Reads::default();
        reads.add_condition(self.model, condition);
        self.things(&reads)
    }

    fn things(&self, reads: &Reads) -> BTreeSet<Thing> {
        let Reads { facts, values, nodes } = self.closures.follow(reads);
        let effects = nodes.into_iter().filter_map(|node| match node {
            Node::Effect(effect) => Some(Thing::Effect(effect)),
            Node::Condition(_) => None,
        });
        effects.chain(values.into_iter().map(Thing::Value)).chain(facts.into_iter().map(Thing::Fact)).collect()
    }
}

/// The rules that read one thing, in the order of their effects.
#[derive(Default)]
pub struct Readers<'a> {
    pub direct: Vec<&'a Rule>,
    /// Those that never name it, as a rule about a class does not name its units.
    pub indirect: Vec<&'a Rule>,
}

pub struct Uses<'a> {
    model: &'a Model,
    pub rules: Vec<Vec<&'a Rule>>,
    pub readers: BTreeMap<Thing, Readers<'a>>,
    /// For a value, the others whose attributes name it: the buildings that need a tech, say.
    pub referrers: BTreeMap<Value, Vec<(&'a Attribute, Value)>>,
    reach: Reach<'a>,
}

impl<'a> Uses<'a> {
    pub fn new(model: &'a Model) -> Self {
        let (readers, referrers) = Default::default();
        let mut uses = Self { model, rules: model.rules_by_effect(), readers, referrers, reach: Reach::new(model) };
        for rule in uses.rules.concat() {
            let mut reads = Reads::default();
            reads.add_rule(model, rule);
            let in_words: BTreeSet<_> = (rule.requirements.iter())
                .flat_map(|requirement| uses.mentions(requirement))
                .map(|(_, thing)| thing)
                .collect();
            let scale =
                rule.scale.map(|scale| uses.reach.read_by(&Condition::at_least(scale.input(), 0))).unwrap_or_default();
            for thing in uses.reach.things(&reads).union(&in_words) {
                let is_direct = !matches!(thing, Thing::Value(_)) || in_words.contains(thing) || scale.contains(thing);
                let readers = uses.readers.entry(*thing).or_default();
                if is_direct { &mut readers.direct } else { &mut readers.indirect }.push(rule);
            }
        }
        for (kind, value) in values(model) {
            for attribute in &model[kind].attributes {
                for named in named_by(attribute, value) {
                    uses.referrers.entry(named).or_default().push((attribute, (kind, value)));
                }
            }
        }
        uses
    }

    /// Where a requirement's wording names the values and effects that it reads, in order and without overlaps.
    pub fn mentions(&self, requirement: &Requirement) -> Vec<(Range<usize>, Thing)> {
        // A class or a flag may have the name of one of its members.
        if requirement.category.is_some() {
            return Vec::new();
        }
        let wording = &requirement.wording;
        let mut found = Vec::new();
        for thing in
            self.reach.read_by(&requirement.condition).into_iter().filter(|thing| !matches!(thing, Thing::Fact(_)))
        {
            let name = thing.name(self.model);
            for spelling in [&name.label, &name.rule_name].into_iter().filter(|spelling| !spelling.is_empty()) {
                let places = wording.match_indices(spelling.as_str()).map(|(start, _)| start..start + spelling.len());
                let is_whole = |place: &Range<usize>| {
                    !wording[..place.start].ends_with(char::is_alphanumeric)
                        && !wording[place.end..].starts_with(char::is_alphanumeric)
                };
                found.extend(places.filter(is_whole).map(|place| (place, thing)));
            }
        }
        // The longest wins: "Great Library" does not mention the Library.
        found.sort_by_key(|(place, _)| (place.start, std::cmp::Reverse(place.end)));
        found.dedup_by(|later, earlier| later.0.start < earlier.0.end);
        found
    }
}

/// Nothing is known of a value that only the rules mention.
pub fn attributes(model: &Model, kind: KindId) -> &[Attribute] {
    if model[kind].is_inferred { &[] } else { &model[kind].attributes }
}

/// Every value of every kind.
pub fn values(model: &Model) -> impl Iterator<Item = Value> + Clone {
    model.kind_ids().flat_map(|kind| model[kind].value_ids().map(move |value| (kind, value)))
}

/// The values that an attribute of `value` names.
pub fn named_by(attribute: &Attribute, value: ValueId) -> Vec<Value> {
    match &attribute.column {
        Column::Ones(kind, cells) => cells[value.0].iter().map(|&named| (*kind, named)).collect(),
        Column::Sets(kind, cells) => cells[value.0].iter().map(|&named| (*kind, named)).collect(),
        Column::Numbers(_) | Column::Flags(_) => Vec::new(),
    }
}
