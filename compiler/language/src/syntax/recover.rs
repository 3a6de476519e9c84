//! Finds where to go on after a mistake. It works on text without comments.

use std::ops::Range;

use super::grammar::Rule;

pub(super) const DECLARATIONS: [&str; 16] = [
    "kind", "fact", "world", "let", "table", "effect", "private", "with", "rule", "group", "clock", "modifier", "test",
    "use", "replace", "remove",
];
pub(super) const CLAUSES: [&str; 8] = ["lasts", "stacks", "adds", "decays", "again", "per", "every", "tags"];
pub(super) const STEPS: [&str; 5] = ["given", "apply", "remove", "wait", "expect"];

/// Words that only go on with something.
pub(super) const JOINING: [&str; 15] = [
    "and",
    "or",
    "has",
    "in",
    "otherwise",
    "then",
    "else",
    "if",
    "when",
    "per",
    "priority",
    "rounds",
    "limit",
    "from",
    "unless",
];

/// What the parser takes one at a time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Member {
    Declaration,
    Line,
    Clause,
    Step,
}

impl Member {
    /// The rule that reads one, and the rule that reads one and nothing after it.
    pub(super) fn rules(self) -> (Rule, Rule) {
        match self {
            Self::Declaration => (Rule::declaration, Rule::only_declaration),
            Self::Line => (Rule::line, Rule::only_line),
            Self::Clause => (Rule::clause, Rule::only_clause),
            Self::Step => (Rule::step, Rule::only_step),
        }
    }

    /// Whether `rest` could be one of these, by its first word.
    pub(super) fn may_start(self, rest: &str) -> bool {
        let word = first_word(rest);
        match self {
            Self::Declaration => DECLARATIONS.contains(&word),
            Self::Line => is_capital(word),
            Self::Clause => is_capital(word) || CLAUSES.contains(&word),
            Self::Step => STEPS.contains(&word),
        }
    }

    /// Whether `rest` looks so much like one of these that it is no part of the one before.
    pub(super) fn surely_starts(self, rest: &str) -> bool {
        let word = first_word(rest);
        let is_line = || {
            let after = rest[word.len()..].trim_ascii_start();
            is_capital(word) && (after.starts_with(['+', '-', '*', '=', '(', ',']) || first_word(after) == "at")
        };
        match self {
            Self::Declaration => starts_declaration(rest) || word == "remove",
            Self::Line => is_line(),
            Self::Clause => is_line() || CLAUSES.contains(&word),
            Self::Step => STEPS.contains(&word),
        }
    }
}

pub(super) fn is_letter(byte: u8) -> bool {
    matches!(byte, b'a'..=b'z' | b'A'..=b'Z' | b'0'..=b'9' | b'_')
}

pub(super) fn is_capital(word: &str) -> bool {
    word.starts_with(|c: char| c.is_ascii_uppercase())
}

pub(super) fn first_word(rest: &str) -> &str {
    &rest[..rest.bytes().position(|byte| !is_letter(byte)).unwrap_or(rest.len())]
}

pub(super) fn last_word(before: &str) -> &str {
    &before[before.len() - before.bytes().rev().take_while(|&byte| is_letter(byte)).count()..]
}

pub(super) fn is_first_on_line(code: &str, at: usize) -> bool {
    code.as_bytes()[..at].iter().rev().find(|byte| !matches!(byte, b' ' | b'\t')).is_none_or(|&byte| byte == b'\n')
}

/// That of the line that holds `at`.
fn indent(code: &str, at: usize) -> usize {
    let line = &code[code[..at].rfind('\n').map_or(0, |end| end + 1)..];
    line.len() - line.trim_start_matches([' ', '\t']).len()
}

/// Whether `rest` starts as a declaration does, and as no formula can. `remove` is left out, since a step has it too.
pub(super) fn starts_declaration(rest: &str) -> bool {
    let word = first_word(rest);
    let after = rest[word.len()..].trim_ascii_start();
    let next = first_word(after);
    match word {
        "test" | "use" => after.starts_with('"'),
        "world" => next == "fact",
        "private" => next == "effect",
        "replace" => is_capital(next) || DECLARATIONS.contains(&next),
        "with" => !next.is_empty() && after[next.len()..].trim_ascii_start().starts_with(':'),
        "remove" => false,
        _ => is_capital(next) && DECLARATIONS.contains(&word),
    }
}

/// Where the text after the broken member at `start` goes on. That is never before `mistake`.
pub(super) fn end_of_broken(code: &str, start: usize, mistake: usize, member: Member) -> usize {
    // What a broken `with` holds cannot be understood without its parameters.
    let is_with = member == Member::Declaration && first_word(&code[start..]) == "with";
    let (mut braces, mut is_quoted, mut is_line_blank) = (0_usize, false, false);
    for (at, byte) in code.bytes().enumerate().skip(start) {
        match byte {
            b'\n' => (is_quoted, is_line_blank) = (false, true),
            b' ' | b'\t' => {}
            b'"' => is_quoted = !is_quoted,
            _ if is_quoted => {}
            b'{' => braces += 1,
            b'}' if braces == 0 => return at.max(start + 1),
            b'}' => braces -= 1,
            _ if is_line_blank && at >= mistake && is_letter(byte) => {
                let rest = &code[at..];
                let is_outside = braces == 0;
                // A member's further lines are indented, or start with a word that joins them on.
                let is_level = || indent(code, at) <= indent(code, start) && !JOINING.contains(&first_word(rest));
                if (is_outside && (member.surely_starts(rest) || (member != Member::Declaration && is_level())))
                    || ((is_outside || !is_with) && starts_declaration(rest))
                {
                    return at;
                }
            }
            _ => {}
        }
        is_line_blank &= byte.is_ascii_whitespace();
    }
    code.len()
}

/// The names that broken text seems to declare: those after a keyword, and all in a kind or a list of clocks.
pub(super) fn declared_names(code: &str, broken: Range<usize>) -> Vec<Range<usize>> {
    let first = first_word(&code[broken.start..]);
    let declares_all = matches!(first, "kind" | "clock") || !DECLARATIONS.contains(&first);
    let (mut names, mut previous, mut at) = (Vec::new(), "", broken.start);
    while at < broken.end {
        if !is_letter(code.as_bytes()[at]) {
            at += 1;
            continue;
        }
        let word = first_word(&code[at..broken.end]);
        if !DECLARATIONS.contains(&word) && (DECLARATIONS.contains(&previous) || (declares_all && is_capital(word))) {
            names.push(at..at + word.len());
        }
        (previous, at) = (word, at + word.len());
    }
    names
}
