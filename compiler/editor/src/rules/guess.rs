//! What a name may mean in a line that a mistake kept from being understood.

use super::index::{Index, Meaning, Mention};
use super::ruleset::Ruleset;
use super::words::word_at;
use crate::answers::Position;

/// Those of the name at the cursor. If its meaning is not known, there is one for each thing of that name.
pub(super) fn mentions_at(ruleset: &Ruleset, index: &Index, at: Position) -> Vec<Mention> {
    let known = index.at(at);
    if !known.is_empty() {
        return known.to_vec();
    }
    // Too many parameters share their names.
    let span = word_at(ruleset, at).filter(|&span| ruleset.sources.text(span).starts_with(char::is_uppercase));
    let Some(span) = span else { return Vec::new() };
    let is_alike = |mention: &&Mention| match mention.meaning {
        Meaning::Symbol(symbol) => symbol.spelt(&ruleset.model) == ruleset.sources.text(span),
        Meaning::Rule(_) | Meaning::Test(_) | Meaning::File(_) => false,
    };
    let declared = index.mentions.iter().filter(|mention| mention.is_declaration).filter(is_alike);
    declared.map(|mention| Mention { span, meaning: mention.meaning, is_declaration: false }).collect()
}
