//! Chooses where lines break: where the author broke them, if that is a sensible place, and where a block needs it.

use super::token::{Part, Role, Token};

/// How many line breaks go before each token. Two make an empty line.
pub(super) fn choose(tokens: &[Token<'_>]) -> Vec<usize> {
    let mut breaks = Breaks { tokens, before: (0..tokens.len()).map(|index| kept(tokens, index)).collect() };
    let mut open = Vec::new();
    for (index, token) in tokens.iter().enumerate() {
        if token.role.opens() {
            open.push(index);
        } else if let Some(opener) = open.pop_if(|_| token.role.closes()) {
            breaks.settle(opener, index);
        } else if open.is_empty() && token.begins == Some(Part::Declaration) {
            breaks.add(index);
        }
    }
    breaks.before
}

/// How many of the author's breaks before a token stay.
fn kept(tokens: &[Token<'_>], index: usize) -> usize {
    let (Some(before), token) = (index.checked_sub(1).map(|index| &tokens[index]), &tokens[index]) else { return 1 };
    let is_beside_comment = before.role == Role::Comment || token.role == Role::Comment;
    let most = if is_beside_comment || token.begins.is_some() || token.role == Role::CloseBlock {
        if before.role.opens() || token.role.closes() { 1 } else { 2 }
    } else {
        usize::from(token.is_pinned || may_break(before, token))
    };
    token.written.breaks.min(most)
}

/// Within one declaration, line or item.
fn may_break(before: &Token<'_>, token: &Token<'_>) -> bool {
    match (before.role, token.role) {
        (_, Role::Separator | Role::Suffix | Role::Dot | Role::OpenCall | Role::Close | Role::OpenBlock)
        | (Role::Sign | Role::Dot, _) => false,
        (Role::Condition, Role::Condition) => before.text != "else",
        (Role::Open | Role::OpenCall | Role::Separator | Role::Operator | Role::Condition, _)
        | (_, Role::Operator | Role::Condition | Role::Option | Role::Finish) => true,
        _ => false,
    }
}

struct Breaks<'a> {
    tokens: &'a [Token<'a>],
    before: Vec<usize>,
}

impl Breaks<'_> {
    /// A block is either on one line, or has its braces apart from what it holds.
    /// A bracket that ends its line is closed at the start of one.
    fn settle(&mut self, opener: usize, closer: usize) {
        let first = opener + 1;
        if self.tokens[closer].role == Role::Close {
            if self.before[first] > 0 || self.tokens[first].role == Role::Comment {
                self.add(closer);
            }
        } else if self.before[first..=closer].iter().any(|&breaks| breaks > 0) {
            for index in first..=closer {
                if index == first || index == closer || self.tokens[index].begins == Some(Part::Declaration) {
                    self.add(index);
                }
            }
        }
    }

    fn add(&mut self, index: usize) {
        let token = &self.tokens[index];
        if !token.is_pinned && token.role != Role::Comment {
            self.before[index] = self.before[index].max(1);
        }
    }
}
