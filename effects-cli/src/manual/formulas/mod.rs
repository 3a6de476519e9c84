//! What the manual says of a `.rules` file.

mod bearing;
mod effects;
mod facts;
mod kinds;
mod lines;
mod links;
mod lookup;
mod modifiers;
mod overview;
mod tables;
mod values;
mod wiki;

use effects_compiler::model::Item;

use super::content::{Addresses, Manual, Subject};
use crate::input::Ruleset;
use bearing::Bearings;
use links::Links;
use lookup::Lookup;
use wiki::Wiki;

pub fn manual<'a>(ruleset: &'a Ruleset, title: &str) -> (Manual, Addresses<'a>) {
    let Ruleset { model, sources, .. } = ruleset;
    let (addresses, links, bearings) = (Addresses::new(model), Links::new(model), Bearings::new(model));
    let mut wiki = Wiki { model, sources, addresses, links, bearings };
    let lookups: Vec<_> = model.table_ids().map(|table| Lookup::new(model, table)).collect();
    let by_kind = Lookup::by_kind(model, &lookups);
    add_addresses(&mut wiki, &by_kind);

    let mut pages = vec![wiki.front_page(title)];
    pages.extend(wiki.map_page());
    pages.extend((!model.modifiers.is_empty()).then(|| wiki.modifiers_page()));
    pages.extend((!model.facts.is_empty()).then(|| wiki.facts_page()));
    pages.extend((!model.tables.is_empty()).then(|| wiki.tables_page()));
    let menus = wiki.menus(&pages);
    pages.extend(wiki.addresses.pages().filter_map(|(subject, address)| match *subject {
        Subject::Item(Item::Effect(effect)) => Some(wiki.effect_page(address, effect)),
        Subject::Item(Item::Fact(fact)) => Some(wiki.fact_page(address, fact)),
        Subject::Item(Item::Formula(formula)) => Some(wiki.formula_page(address, formula)),
        Subject::Item(Item::Modifier(modifier)) => Some(wiki.modifier_page(address, modifier)),
        Subject::Item(Item::Table(table)) => Some(wiki.table_page(address, &lookups[table.0])),
        Subject::Kind(kind) => Some(wiki.kind_page(address, kind)),
        Subject::Value(kind, value) => Some(wiki.value_page(address, kind, value, &by_kind[kind.0])),
        Subject::Group(group) => Some(wiki.group_page(address, group)),
        Subject::Clock(clock) => Some(wiki.clock_page(address, clock)),
        Subject::Category(_) => None,
    }));
    (Manual { menus, pages }, wiki.addresses)
}

fn add_addresses(wiki: &mut Wiki<'_>, by_kind: &[Vec<&Lookup>]) {
    let model = wiki.model;
    let clocks = model.modifiers.iter().flat_map(modifiers::times).map(|time| Subject::Clock(time.clock));
    let subjects = model.items().map(Subject::Item).chain(model.kind_ids().map(Subject::Kind));
    for subject in subjects.chain(model.group_ids().map(Subject::Group)).chain(clocks) {
        wiki.addresses.add_page(subject);
    }
    for kind in model.kind_ids() {
        let list = wiki.addresses.get(Subject::Kind(kind));
        for value in model[kind].value_ids() {
            match &list {
                Some(list) if !wiki.deserves_page(kind, value, &by_kind[kind.0]) => {
                    wiki.addresses.add_row(Subject::Value(kind, value), list);
                }
                _ => wiki.addresses.add_page(Subject::Value(kind, value)),
            }
        }
    }
}
