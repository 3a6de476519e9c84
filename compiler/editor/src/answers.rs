//! The plain types of questions and answers.

use std::ops::Range;

use effects_core::source::{Edit, FileId, Span};

/// A cursor. It is on a character boundary of the file's text, and may be at its end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Position {
    pub file: FileId,
    pub offset: usize,
}

impl Position {
    /// Whether it is in the span, or at either end of it.
    pub(crate) fn touches(self, span: Span) -> bool {
        span.file == self.file && (span.range().start..=span.range().end).contains(&self.offset)
    }
}

/// A cursor in a file as it is now, which may be some keystrokes newer than the snapshot.
///
/// What is asked while typing must not wait for an analysis. So its answer takes the place from this text, and only
/// the names from the snapshot.
#[derive(Clone, Copy, Debug)]
pub struct Draft<'a> {
    pub file: FileId,
    pub text: &'a str,
    pub offset: usize,
}

/// What a word is, which picks its icon and its colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Category {
    Kind,
    /// One of a kind's names, such as a tech.
    Value,
    Attribute,
    Fact,
    Table,
    /// A named formula, or a function that is built in.
    Formula,
    Effect,
    Rule,
    Group,
    Clock,
    Modifier,
    Test,
    Parameter,
    /// A name that a fold or a test binds.
    Variable,
    Section,
    /// A key of a section, or the title of a column.
    Key,
    File,
    Keyword,
    Number,
    Text,
    Comment,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Completion {
    pub label: String,
    pub category: Category,
    /// A few plain words beside the label, such as a type.
    pub detail: Option<String>,
    /// Markdown.
    pub documentation: Option<String>,
    /// The part of the draft's text that `text` replaces. It lies within one line, and holds or touches the cursor.
    pub replaces: Range<usize>,
    /// Plain text, and not a snippet. The editor matches what is typed in `replaces` against it.
    pub text: String,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Signature {
    pub label: String,
    /// Markdown.
    pub documentation: Option<String>,
    /// Bytes of `label`.
    pub parameters: Vec<Range<usize>>,
    /// The parameter at the cursor.
    pub active: Option<usize>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Hover {
    pub span: Span,
    pub markdown: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Reference {
    pub span: Span,
    pub is_declaration: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Symbol {
    pub name: String,
    pub category: Category,
    pub detail: Option<String>,
    /// The whole declaration, which holds `name_span`.
    pub span: Span,
    pub name_span: Span,
    pub children: Vec<Symbol>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Token {
    pub span: Span,
    pub category: Category,
    pub is_declaration: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct InlayHint {
    pub at: Position,
    pub label: String,
    /// Markdown, shown when the hint is hovered.
    pub tooltip: Option<String>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Rename {
    /// None overlaps another.
    pub edits: Vec<Edit>,
    pub offer: Option<RenameOffer>,
    /// Sentences on what the author must see to, such as a script that has the old name.
    pub warnings: Vec<String>,
}

/// More edits, which the author may take or leave.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RenameOffer {
    /// What they do: "Add `was Sword`".
    pub label: String,
    /// A sentence on why.
    pub reason: String,
    /// They overlap no edit of the rename. An insertion at the end of one comes after it.
    pub edits: Vec<Edit>,
}
