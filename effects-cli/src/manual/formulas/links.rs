//! What reads what, and what names what.

use std::cell::OnceCell;
use std::collections::{BTreeMap, BTreeSet};

use effects_compiler::model::{
    AttributeId, EffectId, ExprKind, Item, KindId, Model, Place, Ranking, Rule, Value, ValueId,
};

use crate::cells::members;
use crate::manual::content::Subject;

pub struct Links<'a> {
    model: &'a Model,
    /// For each effect, the positions of its rules, in the order in which they are shown.
    pub rules: Vec<Vec<usize>>,
    /// For the position of a rule, its place in that order, from 1.
    pub numbers: BTreeMap<usize, usize>,
    /// For each modifier.
    pub lines_of: Vec<Vec<&'a Rule>>,
    /// By the name of each rule.
    helps: BTreeMap<&'a str, &'a str>,
    /// Where an item is read, a value is named, or an attribute of a kind is read. Tests are left out.
    readers: BTreeMap<Subject, BTreeSet<Place>>,
    inputs: BTreeMap<Item, BTreeSet<Item>>,
    outputs: BTreeMap<Item, BTreeSet<Item>>,
    fed: BTreeMap<Item, OnceCell<Vec<EffectId>>>,
    /// For a value, the rows that hold it in an attribute.
    pub holders: BTreeMap<(KindId, ValueId), Holders>,
}

pub type Holders = BTreeMap<(KindId, AttributeId), Vec<ValueId>>;

impl<'a> Links<'a> {
    pub fn new(model: &'a Model) -> Self {
        let (readers, inputs, outputs, holders) = Default::default();
        let rules = model.rule_positions_by_effect();
        let numbers = rules.iter().flat_map(|positions| positions.iter().copied().zip(1..)).collect();
        let helps = model.named_rules.iter().map(|rule| (&*rule.name.rule_name, &*rule.name.help)).collect();
        let lines_of = vec![Vec::new(); model.modifiers.len()];
        let fed = model.items().map(|item| (item, OnceCell::new())).collect();
        let mut links = Self { model, rules, numbers, lines_of, helps, readers, inputs, outputs, fed, holders };
        model.each_expr(|place, expr| {
            let reader = match place {
                Place::Item(item) => item,
                Place::Rule(position) => Item::Effect(model.rules[position].effect),
                Place::Test(_) => return,
            };
            expr.walk(&mut |part| match (part.kind(), part.ty().kind()) {
                (ExprKind::Read { item, .. }, _) => {
                    links.add_reader(Subject::Item(*item), place);
                    links.add_edge(*item, reader);
                }
                (ExprKind::Attribute { of, .. }, _) => {
                    of.ty().kind().into_iter().for_each(|kind| links.add_reader(Subject::Kind(kind), place));
                }
                // A fold over the whole kind names none of its values.
                (ExprKind::Constant(Value::Set(all)), Some(kind)) if all.len() == model[kind].values.len() => {}
                (ExprKind::Constant(value), Some(kind)) => {
                    for &member in members(value) {
                        links.add_reader(Subject::Value(kind, member), place);
                    }
                }
                _ => {}
            });
        });
        for rule in &model.rules {
            rule.modifier.into_iter().for_each(|modifier| links.lines_of[modifier.0].push(rule));
            let ranks = rule.group.and_then(|group| match model[group].ranking {
                Ranking::Ranked(table) => Some(Item::Table(table)),
                Ranking::Best => None,
            });
            for input in rule.modifier.map(Item::Modifier).into_iter().chain(ranks) {
                links.add_edge(input, Item::Effect(rule.effect));
            }
        }
        model.kind_ids().for_each(|kind| links.add_holders(kind));
        links
    }

    pub fn readers(&self, subject: &Subject) -> impl Iterator<Item = Place> {
        self.readers.get(subject).into_iter().flatten().copied()
    }

    /// That of the rule that holds a line. A modifier's help is on its own page.
    pub fn help_of(&self, line: &Rule) -> &'a str {
        self.helps.get(&*line.section).filter(|_| line.modifier.is_none()).copied().unwrap_or_default()
    }

    /// Whether it is only a step on the way to what the game asks for.
    pub fn is_private(&self, item: Item) -> bool {
        match item {
            Item::Effect(effect) => self.model[effect].is_private,
            Item::Formula(_) => true,
            Item::Fact(_) | Item::Table(_) | Item::Modifier(_) => false,
        }
    }

    /// What feeds an item, the nearest first. It goes through what is private, and stops at what is not.
    pub fn inputs(&self, item: Item) -> Vec<Item> {
        self.reach(&self.inputs, item)
    }

    /// The public effects that an item feeds with no other between.
    pub fn outputs(&self, item: Item) -> &[EffectId] {
        self.fed[&item].get_or_init(|| {
            let reached = self.reach(&self.outputs, item).into_iter().filter(|&item| !self.is_private(item));
            reached.filter_map(|item| if let Item::Effect(effect) = item { Some(effect) } else { None }).collect()
        })
    }

    fn reach(&self, edges: &BTreeMap<Item, BTreeSet<Item>>, start: Item) -> Vec<Item> {
        let (mut reached, mut seen, mut next) = (vec![start], BTreeSet::from([start]), 0);
        while let Some(&item) = reached.get(next) {
            if next == 0 || self.is_private(item) {
                reached.extend(edges.get(&item).into_iter().flatten().filter(|&&other| seen.insert(other)));
            }
            next += 1;
        }
        reached.split_off(1)
    }

    fn add_reader(&mut self, subject: Subject, place: Place) {
        self.readers.entry(subject).or_default().insert(place);
    }

    fn add_edge(&mut self, from: Item, to: Item) {
        self.inputs.entry(to).or_default().insert(from);
        self.outputs.entry(from).or_default().insert(to);
    }

    fn add_holders(&mut self, owner: KindId) {
        for (position, attribute) in self.model[owner].attributes.iter().enumerate() {
            let Some(kind) = attribute.ty.kind() else { continue };
            for (row, cell) in self.model[owner].value_ids().zip(&attribute.cells) {
                for &member in members(cell).iter().filter(|&&member| (kind, member) != (owner, row)) {
                    let holders = self.holders.entry((kind, member)).or_default();
                    holders.entry((owner, AttributeId(position))).or_default().push(row);
                }
            }
        }
    }
}
