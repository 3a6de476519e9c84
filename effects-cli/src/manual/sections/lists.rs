//! The pages that list things, and the menus.

use std::collections::BTreeMap;

use effects_compiler::model::{EffectId, Item, KindId, ValueId};

use super::guide::{Guide, plural};
use crate::manual::content::{Address, Block, Cell, Menu, Page, Row, Subject, Table, Text};
use crate::wording::{self, count, first_paragraph};

/// The front page links to the others.
const MOST_KINDS_IN_MENU: usize = 20;

impl Guide<'_> {
    pub fn menus(&self) -> Vec<Menu> {
        let mut overviews =
            vec![Text::link("Effects", Address::fixed("index")), Text::link("What feeds what", Address::fixed("map"))];
        overviews.extend(self.has_categories().then(|| Text::link("Classes and flags", Address::fixed("classes"))));
        overviews.extend(self.title_of_facts().map(|title| Text::link(title, Address::fixed("facts"))));
        let has_pages =
            |&kind: &KindId| self.model[kind].value_ids().any(|value| self.has_page(Subject::Value(kind, value)));
        let kinds = self.model.kind_ids().filter(has_pages).take(MOST_KINDS_IN_MENU).map(Subject::Kind);
        vec![Menu { title: "", links: overviews }, Menu { title: "Things", links: self.links(kinds) }]
    }

    pub fn index(&self, title: &str) -> Page {
        let (model, mut page) = (self.model, Page::new(Address::fixed("index"), title));
        let mut effects: Vec<_> = model.effect_ids().collect();
        effects.sort_by_cached_key(|&effect| model[effect].name.label.to_lowercase());
        let (used, unused): (Vec<_>, Vec<_>) = effects.iter().partition(|effect| !self.uses.rules[effect.0].is_empty());
        let summary = format!("{} for {}.", count(model.rules.len(), "rule"), count(used.len(), "effect"));
        page.add(Block::Paragraph(summary.into()));
        let kinds = model.kind_ids().filter(|&kind| self.has_page(Subject::Kind(kind)));
        let kinds = kinds.map(|kind| (self.link(Subject::Kind(kind)), model[kind].values.len().to_string()));
        page.section("Things", [Block::Names(kinds.collect())]);
        for (heading, effects) in [("Effects", used), ("Effects without rules", unused)] {
            page.section(heading, [self.table_of_effects(heading, &effects)]);
        }
        page
    }

    fn table_of_effects(&self, name: &str, effects: &[EffectId]) -> Block {
        let row = |&effect: &EffectId| {
            let meaning = first_paragraph(&self.model[effect].name.help);
            self.row(Item::Effect(effect).into(), [meaning.into(), count_unless_zero(self.uses.rules[effect.0].len())])
        };
        table(name, ["Effect", "Meaning", "Rules"], effects.iter().map(row).collect())
    }

    pub fn describe_kind(&self, id: KindId, page: &mut Page) {
        let kind = &self.model[id];
        page.other_names.push(kind.name.rule_name.clone());
        page.add(Block::Help(kind.name.help.clone()));
        let sheet = |value: ValueId| self.sheet(&Subject::Value(id, value));
        let numbers =
            |value| sheet(value).into_iter().flat_map(|sheet| &sheet.entries).filter(|entry| entry.number.is_some());
        let mut terms = Vec::new();
        for entry in kind.value_ids().flat_map(numbers) {
            if !terms.contains(&entry.term) {
                terms.push(entry.term);
            }
        }
        let row = |value: ValueId| {
            let number = |term: &&str| {
                let entry = numbers(value).find(|entry| entry.term == *term)?;
                Some(Cell::number(self.text(&entry.wording), entry.number?.into()))
            };
            let categories = sheet(value).into_iter().flat_map(|sheet| &sheet.categories);
            let class = categories.filter(|category| category.is_exclusive).cloned().map(Subject::Category);
            let mut cells = vec![Text::joined(self.links(class), ", ").into()];
            cells.extend(terms.iter().map(|term| number(term).unwrap_or_default()));
            let remark = match sheet(value).and_then(|sheet| sheet.enablers.as_ref()) {
                Some(enablers) if enablers.is_empty() => "No unit can do it.",
                _ if kind[value].help.is_empty() => self.help(&kind.name.rule_name, &kind[value]),
                _ => "",
            };
            let dependents = &self.dependents[&(id, value)];
            cells.extend([
                remark.into(),
                count_unless_zero(dependents.starting.len()),
                count_unless_zero(dependents.stopping.len()),
            ]);
            self.row(Subject::Value(id, value), cells)
        };
        let label = wording::kind_label(self.model, id);
        let columns = [&*label, "Class"].into_iter().chain(terms.iter().copied());
        let columns = columns.chain(["Meaning", "Rules it starts", "Rules it stops"]);
        let mut values: Vec<_> = kind.value_ids().collect();
        values.sort_by_cached_key(|&value| kind[value].label.to_lowercase());
        page.add(table(&page.title, columns, values.into_iter().map(row).collect()));
    }

    pub fn list_of_categories(&self) -> Option<Page> {
        let mut page = Page::new(Address::fixed("classes"), "Classes and flags");
        page.add(Block::Paragraph("Each stands for several things. The number is how many.".into()));
        let mut sorts = BTreeMap::<_, Vec<_>>::new();
        for (category, grouping) in &self.catalogue.groupings {
            let subject = Subject::Category(category.clone());
            if self.has_page(subject.clone()) {
                sorts.entry(category.sort).or_default().push((self.link(subject), grouping.members.len().to_string()));
            }
        }
        for (sort, names) in sorts {
            page.section(wording::capitalised(&plural(sort)), [Block::Names(names)]);
        }
        self.has_categories().then_some(page)
    }

    pub fn list_of_facts(&self) -> Option<Page> {
        let (model, mut page) = (self.model, Page::new(Address::fixed("facts"), self.title_of_facts()?));
        let facts = model.fact_ids().filter(|&fact| self.has_page(Item::Fact(fact).into())).map(|fact| {
            self.row(
                Item::Fact(fact).into(),
                [self.shape(fact).into(), first_paragraph(&self.help_of_fact(fact)).into()],
            )
        });
        page.add(Block::Paragraph("A fact is something that the game tells the rules.".into()));
        page.add(table("Facts", ["Fact", "Given as", "Meaning"], facts.collect()));
        let conditions = model.written_conditions.keys().map(|&condition| {
            self.row(Item::Formula(condition).into(), [first_paragraph(&model[condition].name.help).into()])
        });
        page.section("Conditions", [table("Conditions", ["Condition", "Meaning"], conditions.collect())]);
        Some(page)
    }

    fn title_of_facts(&self) -> Option<&'static str> {
        if self.model.written_conditions.is_empty() {
            self.model.fact_ids().any(|fact| self.has_page(Item::Fact(fact).into())).then_some("Facts")
        } else {
            Some("Facts and conditions")
        }
    }

    fn has_categories(&self) -> bool {
        self.addresses.pages().any(|(subject, _)| matches!(subject, Subject::Category(_)))
    }

    fn has_page(&self, subject: Subject) -> bool {
        self.addresses.get(subject).is_some_and(|address| address.anchor.is_none())
    }

    /// A subject without a page is at home in its row.
    fn row(&self, subject: Subject, cells: impl IntoIterator<Item = Cell>) -> Row {
        let anchor = self.addresses.get(subject.clone()).and_then(|address| address.anchor);
        let name = if anchor.is_some() { self.label(&subject).into() } else { self.link(subject) };
        Row { anchor, cells: std::iter::once(name.into()).chain(cells).collect() }
    }
}

fn count_unless_zero(count: usize) -> Cell {
    if count == 0 { Cell::number("", 0.0) } else { Cell::count(count) }
}

/// It leaves out the columns in which every cell is empty.
fn table<'a>(name: &str, columns: impl IntoIterator<Item = &'a str>, mut rows: Vec<Row>) -> Block {
    let mut columns: Vec<_> = columns.into_iter().map(Text::from).collect();
    for column in (1..columns.len()).rev() {
        if rows.iter().all(|row| row.cells[column].text.is_empty()) {
            columns.remove(column);
            for row in &mut rows {
                row.cells.remove(column);
            }
        }
    }
    Block::Table(Table { name: name.to_owned(), columns, rows })
}
