//! What is shown of the word or the cell under the pointer.

use effects_core::model::Symbol;
use effects_core::text::markdown;
use effects_language::{Layout, Role};

use super::describe::{description, type_of};
use super::files::readers;
use super::index::{Index, Meaning, Mention};
use super::markdown::{paragraphs, rules};
use super::ruleset::Ruleset;
use super::trials::Trials;
use super::words::word_at;
use super::{glossary, guess, hints};
use crate::answers::{Hover, Position};

pub(super) fn hover(ruleset: &Ruleset, index: &Index, trials: &Trials, at: Position) -> Option<Hover> {
    let name = of_name(ruleset, &guess::mentions_at(ruleset, index, at));
    let word = name.or_else(|| of_keyword(ruleset, at)).or_else(|| of_cell(ruleset, at));
    match (hints::explanation_at(ruleset, trials, at), word) {
        (Some(explained), Some(word)) => {
            Some(Hover { markdown: paragraphs([explained.markdown, "---".to_owned(), word.markdown]), ..word })
        }
        (explained, word) => explained.or(word),
    }
}

fn of_name(ruleset: &Ruleset, mentions: &[Mention]) -> Option<Hover> {
    let (Mention { span, meaning, .. }, model) = (*mentions.first()?, &*ruleset.model);
    let name = ruleset.sources.text(span);
    let markdown = match meaning {
        Meaning::Symbol(symbol) => description(model, symbol),
        Meaning::Rule(_) => match model.named_rules.iter().position(|rule| rule.name.rule_name == name) {
            Some(position) => description(model, Symbol::Rule(position)),
            None => paragraphs([rules([format!("rule {name}")]), "It is removed.".to_owned()]),
        },
        Meaning::Test(_) => return None,
        Meaning::File(file) => markdown(&ruleset.sources[file].shown),
    };
    Some(Hover { span, markdown })
}

fn of_keyword(ruleset: &Ruleset, at: Position) -> Option<Hover> {
    let span = word_at(ruleset, at)?;
    let word = ruleset.sources.text(span);
    let markdown = match glossary::function(word) {
        Some(function) => paragraphs([rules([function.heading()]), function.help.to_owned()]),
        None => glossary::keyword(word)?.to_owned(),
    };
    Some(Hover { span, markdown })
}

/// In a wide spreadsheet, it is hard to tell a number's column.
fn of_cell(ruleset: &Ruleset, at: Position) -> Option<Hover> {
    readers(ruleset, at.file).find_map(|reader| {
        let layout = Layout::new(&ruleset.model, reader, at.file, &ruleset.sources[at.file].text)?;
        let (span, Role::Holds(name, ty) | Role::Key(name, ty)) = layout.at(at.offset)? else { return None };
        Some(Hover { span, markdown: rules([format!("{name}: {}", type_of(&ruleset.model, ty))]) })
    })
}
