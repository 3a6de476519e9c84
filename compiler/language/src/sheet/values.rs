//! Finds the value that a cell names.

use std::cell::OnceCell;
use std::collections::HashMap;

use effects_core::limits::MAX_NAME_LENGTH;
use effects_core::model::{Kind, Name, ValueId};

/// A kind's values by name and by identifier, and then by those in any letter case.
pub(crate) struct ValueIndex {
    exact: HashMap<String, ValueId>,
    /// `None` where two values differ only in case. Few spreadsheets need this.
    in_any_case: OnceCell<HashMap<String, Option<ValueId>>>,
}

impl ValueIndex {
    pub(crate) fn of(kind: &Kind) -> Self {
        let mut exact = HashMap::with_capacity(2 * kind.values.len());
        for (name, value) in kind.values.iter().zip(kind.value_ids()) {
            exact.insert(name.rule_name.clone(), value);
            if name.ident != name.rule_name {
                exact.entry(name.ident.clone()).or_insert(value);
            }
        }
        Self { exact, in_any_case: OnceCell::new() }
    }

    pub(crate) fn find(&self, text: &str) -> Option<ValueId> {
        if let Some(&value) = self.exact.get(text) {
            return Some(value);
        }
        let in_any_case = self.in_any_case.get_or_init(|| {
            let mut values = HashMap::new();
            for (spelling, &value) in &self.exact {
                let known = values.entry(spelling.to_lowercase()).or_insert(Some(value));
                *known = known.filter(|&known| known == value);
            }
            values
        });
        // "Salt Fish" is `SaltFish`. But marks would be lost, and `Ore?` or `Ore, Silk` may mean something else.
        let is_accent = |c| matches!(c, '\u{300}'..='\u{36f}');
        let is_of_words = |c: char| c.is_alphanumeric() || is_accent(c) || " _-'’.\u{a0}".contains(c);
        let is_words = text.len() <= MAX_NAME_LENGTH && text.chars().all(is_of_words);
        let by_identifier = || is_words.then(|| in_any_case.get(&Name::new(text, None).ident.to_lowercase())).flatten();
        *in_any_case.get(&text.to_lowercase()).or_else(by_identifier)?
    }
}

/// Whether a text could be a table's key: one of `values`, or without those a whole number or a range.
pub(crate) fn could_be_key(text: &str, values: Option<&ValueIndex>) -> bool {
    let is_number =
        || text.contains(|c: char| c.is_ascii_digit()) && text.chars().all(|c| c.is_ascii_digit() || ".-…".contains(c));
    let is_value = |values: &ValueIndex| text.split('|').any(|member| values.find(member.trim()).is_some());
    text.eq_ignore_ascii_case("else") || values.map_or_else(is_number, is_value)
}
