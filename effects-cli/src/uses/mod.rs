//! Which rules each name takes part in.

mod dependents;
mod flip;

use std::collections::{BTreeMap, BTreeSet, HashSet};

use effects_compiler::model::{
    Attribute, Closures, EffectId, Expr, FactId, Item, KindId, Model, Name, Node, Reads, Reference, Requirement, Rule,
    ValueId,
};

pub use dependents::{Dependence, Dependents};
pub use flip::{Change, Flip};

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
    /// A formula or a category is none.
    pub fn of(reference: &Reference) -> Option<Self> {
        match *reference {
            Reference::Value(kind, value) => Some(Self::Value((kind, value))),
            Reference::Fact(fact) => Some(Self::Fact(fact)),
            Reference::Effect(effect) => Some(Self::Effect(effect)),
            Reference::Formula(_) | Reference::Category(_) => None,
        }
    }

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

/// Finds what expressions read, through formulas but not through effects.
pub struct Reach<'a> {
    closures: Closures<'a>,
}

impl<'a> Reach<'a> {
    pub fn new(model: &'a Model) -> Self {
        Self { closures: Closures::stopping_at_effects(model) }
    }

    pub fn read_by(&self, expr: &Expr) -> BTreeSet<Thing> {
        let mut reads = Reads::default();
        reads.add_expr(expr);
        self.things(&reads)
    }

    fn things(&self, reads: &Reads) -> BTreeSet<Thing> {
        let Reads { facts, values, nodes } = self.closures.follow(reads);
        let effects = nodes.into_iter().filter_map(|node| match node {
            Node::Effect(effect) => Some(Thing::Effect(effect)),
            Node::Formula(_) => None,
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
    pub rules: Vec<Vec<&'a Rule>>,
    pub readers: BTreeMap<Thing, Readers<'a>>,
    /// For a value, the others whose attributes name it: the buildings that need a tech, say.
    pub referrers: BTreeMap<Value, Vec<(&'a Attribute, Value)>>,
    pub dependence: Dependence<'a>,
    reach: Reach<'a>,
}

impl<'a> Uses<'a> {
    pub fn new(model: &'a Model) -> Self {
        let (readers, referrers) = Default::default();
        let (dependence, reach) = (Dependence::new(model), Reach::new(model));
        let mut uses = Self { rules: model.rules_by_effect(), readers, referrers, dependence, reach };
        for rule in uses.rules.concat() {
            let mut reads = Reads::default();
            reads.add_rule(rule);
            let mut named = uses.reach.read_by(&rule.value);
            named.extend(rule.requirements.iter().flat_map(|requirement| uses.named_by(requirement)));
            for thing in &uses.reach.things(&reads) {
                let is_direct = !matches!(thing, Thing::Value(_)) || named.contains(thing);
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

    /// The rules that read a thing or depend on it, apart from some of them.
    pub fn concerned_apart_from(&self, thing: Thing, known: &[&Rule], dependents: &Dependents<'a>) -> Vec<&'a Rule> {
        let readers = self.readers.get(&thing).into_iter().flat_map(|readers| [&readers.direct, &readers.indirect]);
        let Dependents { starting, stopping, for_others } = dependents;
        let address = |rule: &&Rule| std::ptr::from_ref(*rule);
        let mut wanted: HashSet<_> = readers.chain([starting, stopping, for_others]).flatten().map(address).collect();
        for rule in known {
            wanted.remove(&address(rule));
        }
        self.rules.iter().flatten().copied().filter(|rule| wanted.contains(&address(rule))).collect()
    }

    /// What a requirement both names and reads. One that can never hold reads nothing.
    fn named_by(&self, requirement: &Requirement) -> BTreeSet<Thing> {
        let (read, wording) = (self.reach.read_by(&requirement.condition), requirement.wording());
        wording.mentions().filter_map(|mention| Thing::of(&mention.of)).filter(|thing| read.contains(thing)).collect()
    }
}

/// Through formulas and effects too.
pub fn facts_read_by(model: &Model, item: Item) -> BTreeSet<FactId> {
    match item {
        Item::Effect(effect) => Closures::new(model).of_effect(effect).facts,
        Item::Formula(formula) => {
            let mut reads = Reads::default();
            reads.add_expr(&model[formula].body);
            Closures::new(model).follow(&reads).facts
        }
        Item::Fact(fact) => BTreeSet::from([fact]),
        Item::Table(_) | Item::Modifier(_) => BTreeSet::new(),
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
    let Some(kind) = attribute.ty.kind() else { return Vec::new() };
    crate::cells::members(&attribute.cells[value.0]).iter().map(|&named| (kind, named)).collect()
}
