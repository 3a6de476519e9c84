//! What the manual says of section files.

use effects_compiler::model::{Item, Piece, Rule};

use super::content::{Address, Addresses, Block, Line, Manual, Menu, Page, Style, Subject, Text};
use crate::input::Ruleset;
use crate::uses::{self, Thing, Uses};
use crate::wording;

pub fn manual<'a>(ruleset: &'a Ruleset, title: &str) -> (Manual, Addresses<'a>) {
    let (model, uses) = (&ruleset.model, Uses::new(&ruleset.model));
    let effects = model.effect_ids().map(|effect| Subject::Item(Item::Effect(effect)));
    let values = uses::values(model).map(|(kind, value)| Subject::Value(kind, value));
    let kinds = model.kind_ids().filter(|&kind| !model[kind].values.is_empty()).map(Subject::Kind);
    let mut addresses = Addresses::new(model);
    effects.clone().chain(values).chain(kinds.clone()).for_each(|subject| addresses.add_page(subject));

    let names = |subjects: Vec<Subject>| {
        Block::Names(subjects.into_iter().map(|subject| (addresses.link(subject), String::new())).collect())
    };
    let line = |rule: &Rule, anchor| {
        let amount = Text::from(wording::amount(model, rule, rule.nominal)).styled(Style::Strong);
        let mut text = addresses.link(Item::Effect(rule.effect)).then(" ").then(amount).then(" ");
        for (joint, requirement) in wording::joints(model, rule).zip(&rule.requirements) {
            text.push(joint);
            for piece in &requirement.wording().pieces {
                let address = if let Piece::Mention(mention) = piece { addresses.get(&mention.of) } else { None };
                text.push(Text::link(piece.english(model), address));
            }
        }
        Line { anchor, text, note: rule.section.as_str().into() }
    };
    let mut pages = vec![Page::new(Address::fixed("index"), title)];
    pages[0].section("Effects", [names(effects.collect())]);
    for (subject, address) in addresses.pages() {
        let mut page = Page::new(address.clone(), subject.label(model));
        match *subject {
            Subject::Item(Item::Effect(effect)) => {
                page.add(Block::Help(model[effect].name.help.clone()));
                page.add(Block::Form(effect));
                let rules = uses.rules[effect.0].iter().zip(1..);
                let lines = rules.map(|(rule, number)| line(rule, Some(format!("rule-{number}"))));
                page.section("Rules", [Block::Rules(lines.collect())]);
            }
            Subject::Value(kind, value) => {
                page.add(Block::Help(model[kind][value].help.clone()));
                let rules = uses.readers.get(&Thing::Value((kind, value))).into_iter().flat_map(|all| &all.direct);
                page.section("What it affects", [Block::Rules(rules.map(|rule| line(rule, None)).collect())]);
            }
            Subject::Kind(kind) => {
                page.add(names(model[kind].value_ids().map(|value| Subject::Value(kind, value)).collect()));
            }
            _ => {}
        }
        pages.push(page);
    }
    let menus = vec![Menu { title: "", links: kinds.map(|kind| addresses.link(kind)).collect() }];
    (Manual { menus, pages }, addresses)
}
