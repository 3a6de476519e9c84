//! What may be written at the cursor, and which column it is in.

use std::collections::HashSet;

use effects_core::text::markdown;

use super::cursor::{Cursor, Writing};
use super::outline::Entry;
use super::part::Part;
use super::ruleset::Ruleset;
use super::site::{Scope, Site, split_key};
use super::wanted::{List, Wanted};
use crate::answers::{Category, Completion, Draft, Signature};

impl Ruleset {
    pub(super) fn completions(&self, draft: Draft<'_>) -> Vec<Completion> {
        let completions = self.with_cursor(draft, |cursor| {
            Some(match cursor.writing {
                Writing::Header => self.headers(&cursor),
                Writing::Key(has_sign) => self.keys(&cursor, has_sign),
                Writing::Column(table) => self.columns(&cursor, table),
                Writing::Value(site) => self.values(&cursor, site),
            })
        });
        let mut seen = HashSet::new();
        completions.into_iter().flatten().filter(|completion| seen.insert(completion.label.clone())).collect()
    }

    /// In a table's row, its header is the signature.
    pub(super) fn signature(&self, draft: Draft<'_>) -> Option<Signature> {
        self.with_cursor(draft, |cursor| {
            let Writing::Value(site) = cursor.writing else { return None };
            let (mut label, mut parameters) = (format!("{}: ", site.key), Vec::new());
            for title in site.entry.columns.as_ref()? {
                label.push_str(if parameters.is_empty() { "" } else { ", " });
                let start = label.len();
                label.push_str(&title.name(site.scope.texts));
                parameters.push(start..label.len());
            }
            let active = Some(site.position.min(parameters.len().checked_sub(1)?));
            Some(Signature { label, documentation: None, parameters, active })
        })
    }

    fn headers(&self, cursor: &Cursor<'_>) -> Vec<Completion> {
        let mut names = self.dialect().sections(cursor.scope.home);
        if !self.dialect().knows_all_keys() {
            names.extend(self.neighbours(cursor.scope).map(|scope| stem(scope.name)));
        }
        names.into_iter().map(|name| cursor.offer(name, Category::Section, name.to_owned())).collect()
    }

    fn keys(&self, cursor: &Cursor<'_>, has_sign: bool) -> Vec<Completion> {
        let scope = cursor.scope;
        let mut keys: Vec<_> = self.dialect().keys(scope).into_iter().map(|key| (key.name, Some(key.takes))).collect();
        if !self.dialect().knows_all_keys() {
            let alike = self.neighbours(scope).filter(|other| stem(other.name) == stem(scope.name));
            let entries = alike.flat_map(|other| &other.section.entries);
            keys.extend(entries.map(|entry| (self.sources().text(entry.key).to_owned(), None)));
        }
        let written: HashSet<_> = scope.section.entries.iter().map(|entry| scope.texts.at(entry.key)).collect();
        let offer = |(name, detail): (String, _)| {
            let text = if has_sign { name.clone() } else { format!("{name} = ") };
            Completion { detail, ..cursor.offer(&name, Category::Key, text) }
        };
        keys.into_iter().filter(|(name, _)| !written.contains(&**name)).map(offer).collect()
    }

    /// The sections of the same file, which stand in for a description of its keys.
    fn neighbours(&self, scope: Scope<'_>) -> impl Iterator<Item = Scope<'_>> {
        self.part_with(scope.section.header.span.file).into_iter().flat_map(|part| part.scopes(self.texts()))
    }

    fn columns(&self, cursor: &Cursor<'_>, table: &Entry) -> Vec<Completion> {
        let texts = cursor.scope.texts;
        let (name, _) = split_key(texts.at(table.key));
        let key = self.dialect().keys(cursor.scope).into_iter().find(|key| key.name == name);
        let is_new = |column: &&str| table.columns.iter().flatten().all(|title| texts.at(title.inner) != *column);
        let columns = key.into_iter().flat_map(|key| key.columns).filter(is_new);
        columns.map(|column| cursor.offer_text(column, Category::Key)).collect()
    }

    fn values(&self, cursor: &Cursor<'_>, site: Site<'_>) -> Vec<Completion> {
        match self.wanted(site) {
            Wanted::Name { lists, words } => {
                let declared = lists.iter().flat_map(|list| {
                    let all = self.part_declaring(list).into_iter().flat_map(Part::declarations);
                    all.filter(move |declared| declared.list == *list).map(move |declared| (list, &*declared.name))
                });
                let names = declared.chain(words.into_iter().map(|word| (&lists[0], word)));
                names.map(|(list, name)| self.name(cursor, list, name)).collect()
            }
            Wanted::Boolean if !site.cell.is_text() => {
                ["TRUE", "FALSE"].map(|word| cursor.offer(word, Category::Keyword, word.to_owned())).into()
            }
            Wanted::Boolean | Wanted::City | Wanted::Free | Wanted::Unknown => Vec::new(),
        }
    }

    fn name(&self, cursor: &Cursor<'_>, list: &List, name: &str) -> Completion {
        let documentation = self.help(list, name).first().map(|paragraph| markdown(paragraph));
        Completion { detail: Some(list.what.to_owned()), documentation, ..cursor.offer_text(name, list.category()) }
    }
}

impl Cursor<'_> {
    fn offer(&self, label: &str, category: Category, text: String) -> Completion {
        let (label, replaces) = (label.to_owned(), self.word.clone());
        Completion { label, category, detail: None, documentation: None, replaces, text }
    }

    fn offer_text(&self, text: &str, category: Category) -> Completion {
        let escaped = text.replace('"', "\\\"").replace('\n', "\\n");
        self.offer(text, category, [self.quotes[0], &escaped, self.quotes[1]].concat())
    }
}

/// `building_` for `building_temple`.
fn stem(section: &str) -> &str {
    section.split_inclusive('_').next().unwrap_or(section)
}
