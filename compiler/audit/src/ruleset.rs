//! What every check reads.

use effects_core::model::Model;
use effects_core::source::Sources;
use effects_freeciv::dialect::modern::Version;
use effects_freeciv::syntax::{Document, Section};

use crate::files::{File, Files};

/// A ruleset of Freeciv 2.1 or later.
#[derive(Clone, Copy)]
pub struct Ruleset<'a> {
    pub version: Version,
    pub sources: &'a Sources,
    /// What the effects were lowered to.
    pub model: &'a Model,
    pub files: &'a Files,
}

impl<'a> Ruleset<'a> {
    /// `None` if the file is not there.
    pub fn document(&self, file: File) -> Option<&'a Document> {
        self.files.document(file)
    }

    pub fn section(&self, file: File, name: &str) -> Option<&'a Section> {
        self.document(file)?.section(name)
    }

    /// The sections of `file` whose names start with `prefix`.
    pub fn sections(&self, file: File, prefix: &'a str) -> impl Iterator<Item = &'a Section> + use<'a> {
        self.document(file).into_iter().flat_map(move |document| document.sections_named(prefix))
    }
}
