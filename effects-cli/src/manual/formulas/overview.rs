//! The front page, the menu and the pictures.

use effects_compiler::model::{EffectId, Item};

use super::wiki::{EFFECTS, FACTS, MODIFIERS, TABLES, Wiki};
use crate::manual::content::{Address, Block, Cell, Graph, Menu, Node, Page, Role, Row, Sense, Subject, Table, Text};
use crate::wording::{count, first_paragraph};

const MAP: &str = "map";
const CAPTION: &str =
    "What is on the left feeds the effect on its right. Any steps of a formula between them are left out.";
/// The front page has them all.
const MOST_KINDS_IN_MENU: usize = 25;

impl Wiki<'_> {
    pub fn front_page(&self, title: &str) -> Page {
        let model = self.model;
        let mut page = Page::new(Address::fixed(EFFECTS), title);
        let has_help = self.public_effects().any(|id| !model[id].name.help.is_empty());
        let row = |id: EffectId| {
            // Its own rules, and those of the private steps behind it.
            let behind = self.links.inputs(Item::Effect(id)).into_iter().filter(|&item| self.links.is_private(item));
            let rules = behind.chain([Item::Effect(id)]).map(|item| match item {
                Item::Effect(effect) => self.links.rules[effect.0].len(),
                Item::Fact(_) | Item::Formula(_) | Item::Table(_) | Item::Modifier(_) => 0,
            });
            let mut cells = vec![self.link(Item::Effect(id)).into(), Cell::count(rules.sum())];
            cells.extend(has_help.then(|| first_paragraph(&model[id].name.help).into()));
            Row { anchor: None, cells }
        };
        let columns = ["Effect", "Rules"].into_iter().chain(has_help.then_some("About")).map(Text::from).collect();
        let rows: Vec<_> = self.public_effects().map(row).collect();
        let lead = if rows.is_empty() {
            "These rules have no effect that a game can ask for."
        } else {
            "An effect is something that the rules work out. Its page says how, and lets you try the numbers."
        };
        page.add(Block::Paragraph(lead.into()));
        page.section("Effects", [Block::Table(Table { name: "Effects".into(), columns, rows })]);
        let kinds = model.kind_ids().map(|id| (self.link(Subject::Kind(id)), count(model[id].values.len(), "name")));
        page.section("Kinds", [sorted(kinds)]);
        let names = |items: Vec<Item>| sorted(items.into_iter().map(|item| (self.link(item), String::new())));
        page.section("Modifiers", [names(model.modifier_ids().map(Item::Modifier).collect())]);
        page.section("Tables", [names(model.table_ids().map(Item::Table).collect())]);
        page
    }

    /// `None` if nothing feeds an effect.
    pub fn map_page(&self) -> Option<Page> {
        let mut graphs = [("Effects", "effect"), ("Facts", "fact"), ("Modifiers", "modifier"), ("Tables", "table")]
            .map(|(heading, sort)| (heading, Graph::new(format!("Each {sort} that feeds an effect is here."))));
        for effect in self.public_effects().map(Item::Effect) {
            for input in self.links.inputs(effect).into_iter().filter(|&input| !self.links.is_private(input)) {
                let graph = match input {
                    Item::Effect(_) | Item::Formula(_) => 0,
                    Item::Fact(_) => 1,
                    Item::Modifier(_) => 2,
                    Item::Table(_) => 3,
                };
                graphs[graph].1.add(self.node(input), self.node(effect), Sense::Feeds);
            }
        }
        let mut page = Page::new(Address::fixed(MAP), "What feeds what");
        page.add(Block::Paragraph(CAPTION.into()));
        let has_edges = graphs.iter().any(|(_, graph)| !graph.edges.is_empty());
        for (heading, graph) in graphs {
            page.section(heading, [Block::Picture(graph)]);
        }
        has_edges.then_some(page)
    }

    /// What feeds an effect, and what it feeds.
    pub fn surroundings(&self, effect: EffectId) -> Graph {
        let item = Item::Effect(effect);
        let subject = Node { role: Role::Subject, ..self.node(item) };
        let mut graph = Graph::new(CAPTION);
        for input in self.links.inputs(item).into_iter().filter(|&input| !self.links.is_private(input)) {
            graph.add(self.node(input), subject.clone(), Sense::Feeds);
        }
        for &output in self.links.outputs(item) {
            graph.add(subject.clone(), self.node(Item::Effect(output)), Sense::Feeds);
        }
        graph
    }

    /// It links to those of the lists that are among `pages`.
    pub fn menus(&self, pages: &[Page]) -> Vec<Menu> {
        let lists = [
            (EFFECTS, "Effects"),
            (MODIFIERS, "Modifiers"),
            (FACTS, "Facts"),
            (TABLES, "Tables"),
            (MAP, "What feeds what"),
        ];
        let lists = lists.into_iter().filter(|(stem, _)| pages.iter().any(|page| page.address.stem == *stem));
        let mut kinds: Vec<_> = self.model.kind_ids().map(|kind| self.link(Subject::Kind(kind))).collect();
        kinds.sort();
        if kinds.len() > MOST_KINDS_IN_MENU {
            kinds = vec![Text::link("All kinds", Address::fixed(EFFECTS))];
        }
        vec![
            Menu { title: "", links: lists.map(|(stem, title)| Text::link(title, Address::fixed(stem))).collect() },
            Menu { title: "Kinds", links: kinds },
        ]
    }

    fn public_effects(&self) -> impl Iterator<Item = EffectId> {
        self.model.effect_ids().filter(|&id| !self.model[id].is_private)
    }

    fn node(&self, item: Item) -> Node {
        Node {
            label: self.model.name_of(item).label.clone(),
            sort: self.sort_of(item).to_string(),
            address: self.addresses.get(item),
            role: if matches!(item, Item::Effect(_)) { Role::Effect } else { Role::Source },
        }
    }
}

fn sorted(names: impl Iterator<Item = (Text, String)>) -> Block {
    let mut names: Vec<_> = names.collect();
    names.sort();
    Block::Names(names)
}
