//! What each token of a file is. A name that refers to nothing stays a plain text.

use std::collections::HashMap;

use effects_core::source::{FileId, Span};
use effects_freeciv::syntax::{TokenKind, tokenise};

use super::mentions::Standing;
use super::ruleset::Ruleset;
use crate::answers::{Category, Token};

impl Ruleset {
    pub(super) fn tokens(&self, file: FileId) -> Vec<Token> {
        if self.home_of(file).is_none() {
            return Vec::new();
        }
        let (text, names) = (&self.sources()[file].text, self.names_in(file));
        let plain = |span, category| Token { span, category, is_declaration: false };
        let (mut tokens, mut end) = (Vec::new(), 0);
        for token in tokenise(file, text) {
            let range = token.span.range();
            // The tokens leave out the comments, each of which runs to the end of its line.
            let gap = text.get(end..range.start).unwrap_or_default();
            let comment = gap.find([';', '#']).map(|start| Span::new(file, end + start..range.start));
            tokens.extend(comment.map(|span| plain(span, Category::Comment)));
            end = range.end;
            let written = &text[range.clone()];
            let category = match token.kind {
                TokenKind::Section => Category::Section,
                TokenKind::Include => Category::Keyword,
                TokenKind::Key => {
                    let length = written.trim_end_matches(['=', ' ', '\t']).len();
                    tokens.push(plain(Span::new(file, range.start..range.start + length), Category::Key));
                    continue;
                }
                TokenKind::Word if written.parse::<f64>().is_ok_and(f64::is_finite) => Category::Number,
                TokenKind::Word if ["true", "false"].iter().any(|it| it.eq_ignore_ascii_case(written)) => {
                    Category::Keyword
                }
                TokenKind::Word | TokenKind::Newline | TokenKind::Comma | TokenKind::Open | TokenKind::Close => {
                    continue;
                }
                _ => Category::Text,
            };
            tokens.push(names.get(&token.span).copied().unwrap_or_else(|| plain(token.span, category)));
        }
        tokens
    }

    /// The strings that are more than texts.
    fn names_in(&self, file: FileId) -> HashMap<Span, Token> {
        let mut names = HashMap::new();
        let mut add = |span, category, is_declaration| names.insert(span, Token { span, category, is_declaration });
        for scope in self.part_with(file).into_iter().flat_map(|part| part.scopes(self.texts())) {
            for title in scope.section.entries.iter().flat_map(|entry| entry.columns.iter().flatten()) {
                add(title.span, Category::Key, false);
            }
            for site in scope.sites().filter(|site| site.cell.span.file == file) {
                let whole = site.cell.name_span(scope.texts);
                let known =
                    self.mentions_in(site).pop().filter(|it| it.span == whole && it.standing != Standing::Unknown);
                if let Some(known) = known {
                    add(site.cell.span, known.thing.list.category(), known.standing == Standing::Declaration);
                }
            }
        }
        names
    }
}
