//! Asks the grammar how a half-written member could go on.

use pest::Parser as _;
use pest::error::InputLocation;

use super::grammar::{Grammar, Pair};
use super::recover::Member;
use crate::limits::MAX_NESTING;

/// What is tried to finish a member. Whatever closes something comes before whatever would open more.
const PIECES: [&str; 13] = [")", "]", "}", "{", ":", "X", "then", "else", "in", "=", ".x =", "\"\"", "best"];
/// An open `if` takes four pieces.
const MOST_PIECES: usize = 4 * MAX_NESTING + PIECES.len();

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Fit {
    Whole,
    /// The grammar stops only because the text does.
    Start,
    Neither,
}

/// How much of a member `text` is.
pub(super) fn fit(text: &str, member: Member) -> Fit {
    match Grammar::parse(member.rules().1, text).map_err(|error| error.location) {
        Ok(_) => Fit::Whole,
        Err(InputLocation::Pos(at) | InputLocation::Span((at, _))) if at == text.len() => Fit::Start,
        Err(_) => Fit::Neither,
    }
}

/// The member that `text` starts with.
pub(super) fn first_member(text: &str, member: Member) -> Option<Pair<'_>> {
    Grammar::parse(member.rules().0, text).ok()?.next()
}

/// `Damage +max(1, if Level` becomes `Damage +max(1, if Level then X else X )`.
pub(super) fn finished(mut text: String, member: Member) -> Option<String> {
    for _ in 0..MOST_PIECES {
        if fit(&text, member) == Fit::Whole {
            return Some(text);
        }
        let mut longer = PIECES.iter().map(|piece| format!("{text} {piece}"));
        text = longer.find(|longer| fit(longer, member) != Fit::Neither)?;
    }
    None
}
