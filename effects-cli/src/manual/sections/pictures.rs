//! The pictures, and the page of what feeds what.

use std::collections::{BTreeMap, BTreeSet};

use effects_compiler::model::{EffectId, Item};

use super::guide::{Guide, plural};
use super::sources;
use crate::manual::content::{Address, Block, Graph, Node, Page, Role, Sense, Subject};
use crate::uses::Dependents;
use crate::wording;

const LEGEND: &str = "A solid line means that some rule of the effect asks for the thing, or is scaled by it. \
                      A dashed one means that the thing only stops rules.";

impl Guide<'_> {
    pub fn picture_of_effect(&self, effect: EffectId) -> Graph {
        let subject = Subject::from(Item::Effect(effect));
        let mut graph = Graph::new(format!("{LEGEND} A class, a flag or a condition stands for all that it covers."));
        let node = Node { role: Role::Subject, ..self.node(&subject) };
        for (source, is_wanted) in self.uses.rules[effect.0].iter().flat_map(|rule| sources::of_rule(self.model, rule))
        {
            graph.add(self.node(&source), node.clone(), sense(is_wanted));
        }
        for &(rule, is_wanted) in self.sources.get(&subject).into_iter().flatten() {
            graph.add(node.clone(), self.node(&Item::Effect(rule.effect).into()), sense(is_wanted));
        }
        graph
    }

    pub fn picture_of_value(&self, subject: &Subject, dependents: &Dependents<'_>) -> Graph {
        let left_out =
            if dependents.for_others.is_empty() { "" } else { " Rules for others of its kind are left out." };
        let mut graph = Graph::new(format!(
            "A solid line goes to each effect with a rule that starts with it, and a dashed one to each whose rules it \
             only stops.{left_out}"
        ));
        let node = Node { role: Role::Subject, ..self.node(subject) };
        for (rules, sense) in [(&dependents.starting, Sense::Feeds), (&dependents.stopping, Sense::Stops)] {
            for rule in rules {
                graph.add(node.clone(), self.node(&Item::Effect(rule.effect).into()), sense);
            }
        }
        graph
    }

    /// One picture for each sort of thing that rules name, so that nothing is left out.
    pub fn map(&self) -> Page {
        let mut page = Page::new(Address::fixed("map"), "What feeds what");
        let (mut graphs, mut fed) = (BTreeMap::new(), BTreeSet::new());
        for (source, rules) in &self.sources {
            let graph = graphs.entry(self.sort_of_source(source)).or_insert_with(|| Graph::new(LEGEND));
            let node = self.node(source);
            for &(rule, is_wanted) in rules {
                graph.add(node.clone(), self.node(&Item::Effect(rule.effect).into()), sense(is_wanted));
                fed.insert(rule.effect);
            }
        }
        let lead = if graphs.is_empty() {
            "No rule depends on anything."
        } else {
            "Each picture has one sort of thing that rules name, with every effect that it has a part in."
        };
        page.add(Block::Paragraph(lead.into()));
        for ((_, heading), graph) in graphs {
            page.section(heading, [Block::Picture(graph)]);
        }
        let fixed =
            self.model.effect_ids().filter(|effect| !self.uses.rules[effect.0].is_empty() && !fed.contains(effect));
        let fixed = self.links(fixed.map(|effect| Item::Effect(effect).into()));
        page.section("Effects that never vary", [Block::names(fixed)]);
        page
    }

    /// A heading, after its place among the others.
    fn sort_of_source(&self, source: &Subject) -> (usize, String) {
        match source {
            Subject::Value(kind, _) => (kind.0, self.label(&Subject::Kind(*kind))),
            _ => (usize::MAX, plural(&self.node(source).sort)),
        }
    }

    fn node(&self, subject: &Subject) -> Node {
        let (sort, role) = match subject {
            Subject::Item(Item::Effect(_)) => ("Effect".to_owned(), Role::Effect),
            Subject::Item(Item::Formula(_)) => ("Condition".to_owned(), Role::Source),
            Subject::Value(kind, _) => (wording::kind_label(self.model, *kind), Role::Source),
            Subject::Category(category) => (wording::capitalised(category.sort), Role::Source),
            Subject::Item(_) | Subject::Kind(_) | Subject::Group(_) | Subject::Clock(_) => {
                ("Fact".to_owned(), Role::Source)
            }
        };
        Node { label: self.label(subject), sort, address: self.addresses.get(subject.clone()), role }
    }
}

fn sense(is_wanted: bool) -> Sense {
    if is_wanted { Sense::Feeds } else { Sense::Stops }
}
