//! What is kept from one document to the next.

use std::collections::HashMap;

use super::size::{RuleForm, Size};
use super::tokens;
use effects_core::diagnostic::Problem;
use effects_core::source::{FileId, Sources};

/// Reads files into documents. It measures each file, and cuts it into tokens, only once.
#[derive(Debug, Default)]
pub struct Reader {
    pub(super) tokens: tokens::Cache,
    rule_forms: &'static [RuleForm],
    sizes: HashMap<FileId, Size>,
    refusal: Option<Problem>,
}

impl Reader {
    /// A reader that counts rules of these forms.
    #[must_use]
    pub fn new(rule_forms: &'static [RuleForm]) -> Self {
        Self { rule_forms, ..Self::default() }
    }

    /// The limit on size that was passed, if any. Every document since has been empty.
    #[must_use]
    pub fn take_refusal(&mut self) -> Option<Problem> {
        self.refusal.take()
    }

    /// `None` once any file is too large.
    pub(super) fn size_of(&mut self, sources: &Sources, file: FileId) -> Option<Size> {
        if self.refusal.is_some() {
            return None;
        }
        if !self.sizes.contains_key(&file) {
            let size = self.within_limits(Size::of(file, &sources[file].text, self.rule_forms))?;
            self.sizes.insert(file, size);
        }
        self.sizes.get(&file).cloned()
    }

    pub(super) fn within_limits<T>(&mut self, outcome: Result<T, Box<Problem>>) -> Option<T> {
        outcome.map_err(|problem| self.refusal = Some(*problem)).ok()
    }
}
