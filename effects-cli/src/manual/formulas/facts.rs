//! The pages of facts and of `let`s.

use effects_compiler::model::{FactId, FormulaId, Item, Place};

use super::wiki::{FACTS, Wiki};
use crate::manual::content::{Address, Block, Page, Row, Subject, Table, Text};

impl Wiki<'_> {
    pub fn fact_page(&self, address: &Address, id: FactId) -> Page {
        let (fact, item) = (&self.model[id], Item::Fact(id));
        let mut page = Self::page(address, self.sort_of(item), &fact.name);
        let mut sheet = vec![("It is".into(), self.type_in_words(fact.ty))];
        sheet.extend(self.parameters(&fact.parameters));
        sheet.extend(fact.default.as_ref().map(|value| ("By default".into(), self.value(value, fact.ty))));
        sheet.extend(fact.is_world.then(|| ("It belongs to".into(), "the world, and is the same for everyone".into())));
        sheet.push(("It feeds".into(), self.effects_fed(item)));
        page.add(Block::Facts(sheet));
        self.add_readers(&mut page, item);
        page
    }

    pub fn formula_page(&self, address: &Address, id: FormulaId) -> Page {
        let (formula, item) = (&self.model[id], Item::Formula(id));
        let mut page = Self::page(address, self.sort_of(item), &formula.name);
        page.add(Block::Paragraph(self.purpose(item)));
        page.add(Block::Facts(self.parameters(&formula.parameters).collect()));
        let body = Block::Formula(self.formula(&formula.body));
        page.section("How it is worked out", [body].into_iter().chain(self.private_steps(item)));
        self.add_readers(&mut page, item);
        page
    }

    pub fn facts_page(&self) -> Page {
        let row = |id: FactId| {
            let (fact, item) = (&self.model[id], Item::Fact(id));
            let cells = [self.link(item), self.type_in_words(fact.ty), self.effects_fed(item)];
            Row { anchor: None, cells: cells.map(Into::into).into() }
        };
        let mut page = Page::new(Address::fixed(FACTS), "Facts");
        page.add(Block::Paragraph("A fact is something that the game tells the rules.".into()));
        let columns = ["Fact", "It is", "It feeds"].map(Text::from).into();
        page.add(Block::Table(Table { name: "Facts".into(), columns, rows: self.model.fact_ids().map(row).collect() }));
        page
    }

    /// For a flag, what it gives and takes away. Then the formulas, and the other rules, that read an item.
    pub fn add_readers(&self, page: &mut Page, item: Item) {
        let others = self.add_bearings(page, &Subject::Item(item));
        let (formulas, rules): (Vec<_>, Vec<_>) = others.into_iter().partition(|place| matches!(place, Place::Item(_)));
        page.section("Formulas that read it", [self.lines(formulas)]);
        page.section("Rules that read it", [self.lines(rules)]);
    }

    pub fn effects_fed(&self, item: Item) -> Text {
        let mut fed: Vec<_> = self.links.outputs(item).iter().map(|&id| self.link(Item::Effect(id))).collect();
        fed.sort();
        if fed.is_empty() { "no effect".into() } else { Text::joined(fed, ", ") }
    }
}
