//! One value as it is written, and the texts that spans refer to.

use std::borrow::Cow;

use effects_core::source::{FileId, Sources, Span};
use effects_freeciv::dialect::without_qualifier;
use effects_freeciv::syntax::{Token, TokenKind};

/// A snapshot's files, of which one may have a newer text.
#[derive(Clone, Copy)]
pub(super) struct Texts<'a> {
    pub(super) sources: &'a Sources,
    pub(super) draft: Option<(FileId, &'a str)>,
}

impl<'a> Texts<'a> {
    pub(super) fn of(self, file: FileId) -> &'a str {
        self.draft.filter(|&(drafted, _)| drafted == file).map_or(&self.sources[file].text, |(_, text)| text)
    }

    pub(super) fn without_draft(self) -> Self {
        Self { draft: None, ..self }
    }

    pub(super) fn at(self, span: Span) -> &'a str {
        &self.of(span.file)[span.range()]
    }
}

/// A value, the title of a column, or the header of a section.
#[derive(Clone, Copy, Debug)]
pub(super) struct Cell {
    pub(super) kind: TokenKind,
    pub(super) span: Span,
    /// Without its quotes, brackets and translation mark.
    pub(super) inner: Span,
}

impl Cell {
    pub(super) fn new(Token { kind, span }: Token, texts: Texts<'_>) -> Self {
        let text = texts.at(span);
        let after_quote = || text.find('"').map_or(0, |quote| quote + 1);
        let inner = match kind {
            TokenKind::PlainString | TokenKind::String | TokenKind::Raw | TokenKind::Single | TokenKind::FileText => {
                1..text.len() - 1
            }
            TokenKind::PlainTranslated | TokenKind::Translated => after_quote()..text.trim_end_matches(')').len() - 1,
            TokenKind::Unclosed => after_quote()..text.len(),
            TokenKind::Section => 1..text.trim_end_matches(']').len(),
            TokenKind::Word => 0..text.len(),
            TokenKind::Newline
            | TokenKind::Comma
            | TokenKind::Open
            | TokenKind::Close
            | TokenKind::Include
            | TokenKind::Key => 0..0,
        };
        let start = span.range().start;
        Self { kind, span, inner: Span::new(span.file, start + inner.start..start + inner.end) }
    }

    /// Whether it is a whole string.
    pub(super) fn is_text(self) -> bool {
        use TokenKind::{PlainString, PlainTranslated, Raw, Single, String, Translated};
        matches!(self.kind, PlainString | String | PlainTranslated | Translated | Raw | Single)
    }

    /// The text without any `?qualifier:`, which is only for translators.
    pub(super) fn name_span(self, texts: Texts<'_>) -> Span {
        let end = self.inner.range().end;
        Span::new(self.inner.file, end - without_qualifier(texts.at(self.inner)).len()..end)
    }

    pub(super) fn name(self, texts: Texts<'_>) -> Cow<'_, str> {
        let written = texts.at(self.name_span(texts));
        if written.contains('\\') && self.kind != TokenKind::Raw {
            written.replace("\\\n", "").replace("\\n", "\n").replace('\\', "").into()
        } else {
            written.into()
        }
    }
}
