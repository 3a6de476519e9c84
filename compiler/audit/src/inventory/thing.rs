//! One section, by what it means.

use std::collections::BTreeMap;

use effects_core::source::Span;

#[derive(Debug)]
pub struct Thing {
    /// `UnitType`, or its file's name for a section of which there is only one.
    pub kind: String,
    /// Several things may share one, as the enablers of an action do.
    pub name: Item,
    pub fields: BTreeMap<String, Field>,
    /// Whether the engine has it, with its defaults, even if no section declares it.
    pub is_implied: bool,
    pub span: Option<Span>,
}

#[derive(Debug)]
pub struct Field {
    /// Sorted if it is a set.
    pub items: Vec<Item>,
    /// Whether the order of the items means nothing.
    pub is_set: bool,
    /// Whether it is what leaving the key out would give.
    pub is_default: bool,
    pub span: Option<Span>,
}

/// A value, or a row of a table.
#[derive(Clone, Debug)]
pub struct Item {
    /// The same for all spellings.
    pub meaning: String,
    pub shown: String,
}

impl Item {
    pub(super) fn exact(text: impl Into<String>) -> Self {
        let shown = text.into();
        Self { meaning: shown.clone(), shown }
    }

    pub(super) fn in_any_case(text: impl Into<String>) -> Self {
        let shown = text.into();
        Self { meaning: shown.to_ascii_lowercase(), shown }
    }
}

impl Field {
    pub(super) fn set(mut items: Vec<Item>, span: Option<Span>) -> Self {
        items.sort_by(|a, b| a.meaning.cmp(&b.meaning));
        items.dedup_by(|a, b| a.meaning == b.meaning);
        Self { is_default: items.is_empty(), items, is_set: true, span }
    }

    pub fn meanings(&self) -> impl Iterator<Item = &str> {
        self.items.iter().map(|item| &*item.meaning)
    }
}
