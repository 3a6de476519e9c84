//! What each word of a file is, for its colour.

use effects_core::source::FileId;

use super::describe::category;
use super::glossary;
use super::index::Index;
use super::ruleset::Ruleset;
use super::words::{Form, words};
use crate::answers::{Category, Token};

pub(super) fn tokens(ruleset: &Ruleset, index: &Index, file: FileId) -> Vec<Token> {
    let names = index.in_file(file).chunk_by(|a, b| a.span == b.span).map(|mentions| Token {
        span: mentions[0].span,
        category: category(&ruleset.model, mentions[0].meaning),
        is_declaration: mentions.iter().any(|mention| mention.is_declaration),
    });
    // These two are in quotes, and are coloured as any text is.
    let mut tokens: Vec<_> = names.filter(|name| !matches!(name.category, Category::Test | Category::File)).collect();
    if let Some(tree) = ruleset.tree(file) {
        let text = &ruleset.sources[file].text;
        let words = words(tree, text).filter_map(|(span, form)| {
            let category = match (form, &text[span.range()]) {
                (Form::Number, _) => Category::Number,
                (Form::Text, _) => Category::Text,
                (Form::Word, "Actor") => Category::Kind,
                (Form::Word, word) if glossary::function(word).is_some() => Category::Formula,
                (Form::Word, word) => glossary::keyword(word).map(|_| Category::Keyword)?,
            };
            Some((span, category))
        });
        let comments = tree.comments.iter().map(|comment| (comment.span, Category::Comment));
        tokens.extend(words.chain(comments).map(|(span, category)| Token { span, category, is_declaration: false }));
    }
    // The sort keeps a name before the keyword that it looks like.
    tokens.sort_by_key(|token| token.span.range().start);
    tokens.dedup_by(|later, earlier| later.span.range().start < earlier.span.range().end);
    tokens
}
