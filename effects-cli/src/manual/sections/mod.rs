//! The pages of a ruleset of section files: any version of Freeciv, or `+effects-1`.

mod arithmetic;
mod catalogue;
mod effects;
mod glossary;
mod groups;
mod guide;
mod lists;
mod pictures;
mod rules;
mod sheets;
mod sources;
mod values;

use effects_audit::Files;
use effects_compiler::model::Item;

use super::content::{Addresses, Manual, Page, Subject};
use crate::input::Ruleset;
use guide::Guide;

/// `files` are there if the dialect is one of Freeciv's.
pub fn manual<'a>(ruleset: &'a Ruleset, files: Option<&Files>, title: &str) -> (Manual, Addresses<'a>) {
    let guide = Guide::new(ruleset, files);
    let mut pages = vec![guide.index(title), guide.map()];
    pages.extend(guide.list_of_categories().into_iter().chain(guide.list_of_facts()));
    for (subject, address) in guide.addresses.pages() {
        let mut page = Page::new(address.clone(), guide.label(subject));
        match *subject {
            Subject::Item(Item::Effect(effect)) => guide.describe_effect(effect, &mut page),
            Subject::Item(Item::Fact(fact)) => guide.describe_fact(fact, &mut page),
            Subject::Item(Item::Formula(condition)) => guide.describe_condition(condition, &mut page),
            Subject::Kind(kind) => guide.describe_kind(kind, &mut page),
            Subject::Value(kind, value) => guide.describe_value((kind, value), &mut page),
            Subject::Category(ref category) => guide.describe_category(category, &mut page),
            Subject::Item(Item::Table(_) | Item::Modifier(_)) | Subject::Group(_) | Subject::Clock(_) => continue,
        }
        pages.push(page);
    }
    (Manual { menus: guide.menus(), pages }, guide.addresses)
}
