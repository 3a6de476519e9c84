//! The page of a kind.

use effects_compiler::model::{Item, KindId, Place, ValueId};

use super::wiki::Wiki;
use crate::manual::content::{Address, Block, Cell, Page, Row, Subject, Table, Text};
use crate::wording::{capitalised, first_paragraph};

impl Wiki<'_> {
    pub fn kind_page(&self, address: &Address, id: KindId) -> Page {
        let kind = &self.model[id];
        let mut page = Self::page(address, "Kind".into(), &kind.name);
        let has_help = kind.values.iter().any(|value| !value.help.is_empty());
        let rules = |value| {
            let subject = Subject::Value(id, value);
            let borne = self.bearings.of(&subject).iter().map(|bearing| bearing.place);
            let mut places: Vec<_> = borne.chain(self.links.readers(&subject)).collect();
            places.retain(|place| matches!(place, Place::Rule(_)));
            places.sort_unstable();
            places.dedup();
            places.len()
        };
        let has_rules = kind.value_ids().any(|value| rules(value) > 0);
        let row = |value: ValueId| {
            let anchor = self.addresses.get(Subject::Value(id, value)).and_then(|address| address.anchor);
            let name =
                if anchor.is_some() { kind[value].label.as_str().into() } else { self.link(Subject::Value(id, value)) };
            let mut cells = vec![Cell::from(name)];
            cells.extend(kind.attributes.iter().map(|attribute| self.cell(&attribute.cells[value.0], attribute.ty)));
            cells.extend(has_rules.then(|| Cell::count(rules(value))));
            cells.extend(has_help.then(|| first_paragraph(&kind[value].help).into()));
            Row { anchor, cells }
        };
        let mut columns = vec![Text::from("Name")];
        columns.extend(kind.attributes.iter().map(|attribute| capitalised(&attribute.name.label).into()));
        columns.extend([has_rules.then(|| "Rules".into()), has_help.then(|| "About".into())].into_iter().flatten());
        let rows = kind.value_ids().map(row).collect();
        page.add(Block::Table(Table { name: kind.name.label.clone(), columns, rows }));
        page.add(Block::Note(if has_rules { "“Rules” counts those that name it or depend on it." } else { "" }.into()));

        let has_kind = |item: &Item| !self.links.is_private(*item) && self.model.signature(*item).1.kind() == Some(id);
        let items = self.model.items().filter(has_kind).map(|item| (self.link(item), self.sort_of(item).to_string()));
        page.section("What can be one", [Block::Names(items.collect())]);
        page.section("What reads its attributes", [self.lines(self.links.readers(&Subject::Kind(id)))]);
        page
    }
}
