//! What each lowering offers.

use super::context::Context;
use crate::syntax::Document;
use effects_core::model::Model;

/// Dialects that share one lowering.
pub(super) struct Family {
    /// The dialects, as the `dialect` option spells them.
    pub(super) names: &'static [&'static str],
    /// Tells the dialect from the main file, read without its includes.
    pub(super) recognise: fn(&Document, &mut Context<'_>) -> Option<&'static str>,
    /// Tells it from the sections alone, once no family has recognised the file.
    pub(super) guess: fn(&Document) -> Option<&'static str>,
    /// Gives at least the vocabulary, even after errors.
    pub(super) lower: fn(&'static str, &mut Context<'_>) -> Model,
}
