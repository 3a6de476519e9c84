//! A token, with all that its layout depends on.

use std::ops::Range;

pub(super) struct Token<'a> {
    pub(super) text: &'a str,
    pub(super) start: usize,
    pub(super) role: Role,
    pub(super) begins: Option<Part>,
    pub(super) column: Option<Column>,
    /// The first token of what this one goes on with. It is indented from that one's line.
    pub(super) anchor: Option<usize>,
    /// What the author put before it. The first token counts as starting a line.
    pub(super) written: Gap,
    /// How far along its line the author put it.
    pub(super) written_at: usize,
    /// Whether its line ends in a comment that sets a lint's level. That covers the line, which must stay as it is.
    pub(super) is_pinned: bool,
}

/// The blanks before a token: line breaks, and then spaces.
#[derive(Clone, Copy, Default)]
pub(super) struct Gap {
    pub(super) breaks: usize,
    pub(super) spaces: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Role {
    Comment,
    /// A name, a number, a text, or a keyword with no other role.
    Word,
    /// A word that starts an optional part, such as `priority` or a label.
    Option,
    /// `rounds` and `limit`, which stand apart from the formula before them.
    Finish,
    /// `when`, `if`, `then` and `else`.
    Condition,
    /// What stands between two values, `=` included.
    Operator,
    /// The `-` of `-x`, and the `+` of `Damage +5`.
    Sign,
    /// `%` and `?`.
    Suffix,
    Dot,
    /// `,` and `:`.
    Separator,
    /// The `(` of arguments or parameters.
    OpenCall,
    /// Any other `(`, and `[`.
    Open,
    Close,
    OpenBlock,
    CloseBlock,
}

/// What may have a line of its own.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Part {
    Declaration,
    /// A rule's line, or a modifier's clause.
    Line,
    Step,
    /// One of a list, such as a kind's value, a table's row, a parameter or an argument.
    Item,
}

/// Where neighbouring lines can be lined up, from left to right.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Column {
    Item,
    SecondKey,
    /// What follows an item's `:`.
    Result,
    Name,
    Label,
    Was,
    Type,
    From,
    Equals,
    Rounds,
    Limit,
    RulePriority,
    RuleWhen,
    Block,
    Line,
    Operator,
    Per,
    Group,
    Priority,
    When,
    And,
    Comment,
}

impl Token<'_> {
    pub(super) fn width(&self) -> usize {
        self.text.chars().count()
    }
}

impl Role {
    pub(super) fn opens(self) -> bool {
        matches!(self, Self::Open | Self::OpenCall | Self::OpenBlock)
    }

    pub(super) fn closes(self) -> bool {
        matches!(self, Self::Close | Self::CloseBlock)
    }
}

/// The tokens of each line, by their indices.
pub(super) fn lines(gaps: &[Gap]) -> Vec<Range<usize>> {
    let starts: Vec<_> = (0..gaps.len()).filter(|&index| gaps[index].breaks > 0).chain([gaps.len()]).collect();
    starts.windows(2).map(|pair| pair[0]..pair[1]).collect()
}
