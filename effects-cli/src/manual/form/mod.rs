//! The form on an effect's page.

use effects_compiler::model::EffectId;

use super::content::Addresses;
use crate::input::Ruleset;

pub struct Forms;

/// What a page needs for its form.
pub struct Form {
    /// It goes into the page as it is, and starts with its own `<h2>`.
    pub html: String,
    /// The scripts and style sheets for the page's head, in order. Scripts are deferred.
    pub needs: Vec<String>,
}

impl Forms {
    pub fn new(_: &Ruleset, _: &Addresses<'_>) -> Self {
        Self
    }

    pub fn form(&self, _: EffectId) -> askama::Result<Option<Form>> {
        Ok(None)
    }

    /// The name and the text of each script and style sheet.
    pub fn files(&self) -> Vec<(String, String)> {
        Vec::new()
    }
}
