//! The pages of names that stand for several things: a class, a flag, or a named condition.

use effects_compiler::model::{Category, FormulaId, Item};

use super::guide::Guide;
use crate::manual::content::{Address, Block, Page, Subject, Text};
use crate::wording;

impl Guide<'_> {
    pub fn describe_category(&self, category: &Category, page: &mut Page) {
        let (grouping, subject) = (&self.catalogue.groupings[category], Subject::Category(category.clone()));
        page.sort = Text::link(wording::capitalised(category.sort), Address::fixed("classes"));
        page.other_names.push(category.name.clone());
        self.add_description(&subject, self.help(category.sort, &grouping.name), page);
        let has_it = |class: &&Category| {
            let entries = self.sheet(&Subject::Category((*class).clone())).into_iter().flat_map(|sheet| &sheet.entries);
            entries.flat_map(|entry| entry.wording.mentions()).any(|named| Subject::from(&named.of) == subject)
        };
        let classes = self.links(self.model.classes.iter().filter(has_it).cloned().map(Subject::Category));
        page.section("Classes that have it", [Block::Paragraph(Text::joined(classes, ", "))]);
        let members = self.links(grouping.members.iter().map(|&member| Subject::Value(grouping.kind, member)));
        let members = if members.is_empty() {
            Block::Paragraph("There are none in this ruleset.".into())
        } else {
            Block::names(members)
        };
        let verb = if category.is_exclusive || category.sort.ends_with("group") { "in it" } else { "that have it" };
        page.section(format!("{} {verb}", self.label(&Subject::Kind(grouping.kind))), [members]);
        self.add_rules_naming(&subject, page);
        self.add_relatives(&subject, page);
    }

    pub fn describe_condition(&self, condition: FormulaId, page: &mut Page) {
        let (name, subject) = (&self.model[condition].name, Item::Formula(condition).into());
        page.sort = Text::link("Condition", Address::fixed("facts"));
        page.other_names.push(name.rule_name.clone());
        page.add(Block::Help(name.help.clone()));
        let clauses = wording::clauses(self.model, &self.model.written_conditions[&condition]);
        let note = if clauses.len() > 1 { "All of these must be so." } else { "" };
        let bullets = self.bullets(clauses.iter().map(|clause| &clause.wording));
        page.section("When it holds", [Block::Note(note.into()), bullets]);
        self.add_rules_naming(&subject, page);
        self.add_conditions_naming(&subject, page);
    }

    pub fn add_conditions_naming(&self, subject: &Subject, page: &mut Page) {
        let conditions = self.conditions.get(subject).into_iter().flatten();
        let links = self.links(conditions.map(|&condition| Item::Formula(condition).into()));
        page.section("Conditions that name it", [Block::names(links)]);
    }
}
