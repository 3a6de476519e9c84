//! What turns the grammar's pairs into the tree, and its smallest parts.

use effects_core::diagnostic::Problem;
use effects_core::model::Ratio;
use effects_core::source::{FileId, Span};

use super::comments::Comment;
use super::diagnose::COMMA_HELP;
use super::formula::{Number, Word};
use super::grammar::{Pair, Parts, Rule};
use super::tree::{Path, Range};
use crate::limits::MAX_DIGITS;
use crate::number;

/// Words that are read as keywords wherever a parameter could stand.
pub const RESERVED: [&str; 7] = ["if", "not", "true", "false", "none", "self", "stacks"];

pub(super) struct Builder<'a> {
    pub(super) file: FileId,
    /// The file's own text, and that text once it is scanned.
    pub(super) text: &'a str,
    pub(super) code: &'a str,
    pub(super) comments: &'a [Comment],
    /// Where the text starts that the pairs were made from.
    pub(super) offset: usize,
    pub(super) problems: Vec<Problem>,
}

impl Builder<'_> {
    pub(super) fn span(&self, pair: &Pair<'_>) -> Span {
        let span = pair.as_span();
        let start = self.offset + span.start();
        self.on_characters(Span::new(self.file, start..start + span.as_str().trim_ascii_end().len()))
    }

    /// A mark that the scanner mended may be shorter than the character that was typed.
    pub(super) fn on_characters(&self, span: Span) -> Span {
        let mut range = span.range();
        while !self.text.is_char_boundary(range.start) {
            range.start -= 1;
        }
        while !self.text.is_char_boundary(range.end) {
            range.end += 1;
        }
        Span::new(self.file, range)
    }

    pub(super) fn word(&mut self, pair: &Pair<'_>) -> Word {
        let (text, span) = (pair.as_str().trim_matches('"'), self.span(pair));
        self.problems.extend(Problem::long_name(text, span));
        Word { text: text.to_owned(), span }
    }

    /// The name of a declaration or a value, as it should have been written.
    pub(super) fn declared_name(&mut self, pair: &Pair<'_>) -> Word {
        let name = self.word(pair);
        if name.is_capital() { name } else { self.recase(&name, "a declared name or a value starts with a capital") }
    }

    /// The name of a parameter, an attribute or a fold's variable, as it should have been written.
    pub(super) fn parameter_name(&mut self, pair: &Pair<'_>) -> Word {
        let name = self.word(pair);
        if RESERVED.contains(&name.text.as_str()) {
            let message = format!("`{}` is a keyword, so it cannot name a parameter or an attribute", name.text);
            self.problems.push(Problem::error(name.span, message).help("choose another name"));
        }
        if name.is_capital() { self.recase(&name, "a parameter or an attribute starts in lower case") } else { name }
    }

    fn recase(&mut self, name: &Word, message: &str) -> Word {
        let text = name.in_other_case();
        self.problems.push(Problem::error(name.span, message).help(format!("write `{text}`")).fix(name.span, &text));
        Word { text, span: name.span }
    }

    pub(super) fn number(&mut self, pair: &Pair<'_>) -> Number {
        let (text, span) = (pair.as_str(), self.span(pair));
        let value = number::parse(text).unwrap_or_else(|| {
            let problem = Problem::error(span, format!("this number has more digits than the limit of {MAX_DIGITS}"));
            self.problems.push(problem.help("shorten it"));
            Ratio::whole(1)
        });
        self.problems.extend(self.run_on(text, span));
        Number { value, has_point: text.contains('.'), span }
    }

    /// The grammar reads `2Strength` as the end of one line and the start of the next, and `10,000` as two arguments.
    fn run_on(&self, number: &str, span: Span) -> Option<Problem> {
        let (before, after) = (&self.code.as_bytes()[..span.range().start], &self.code.as_bytes()[span.range().end..]);
        match (before, number.as_bytes(), after) {
            (_, _, [b'a'..=b'z' | b'A'..=b'Z', ..]) => {
                let problem = Problem::error(span, "a letter cannot follow a number");
                Some(problem.help("write `*` to multiply, or else a space"))
            }
            ([.., b'0'..=b'9', b','], [b'0', b'0'..=b'9', ..], _) => {
                Some(Problem::error(span, "a number cannot hold a comma").help(COMMA_HELP))
            }
            _ => None,
        }
    }

    pub(super) fn range(&mut self, pair: Pair<'_>) -> Range {
        let (span, has_least) = (self.span(&pair), !pair.as_str().starts_with(".."));
        let mut ends = pair.into_inner().map(|end| self.number(&end));
        let least = if has_least { ends.next() } else { None };
        Range { least, greatest: ends.next(), span }
    }

    /// From the one or two names among `parts`.
    pub(super) fn path(&mut self, parts: &Parts<'_>) -> Path {
        let first = self.word(&parts.one(Rule::name));
        match parts.all(Rule::name).nth(1) {
            Some(value) => Path { kind: Some(first), value: self.word(&value) },
            None => Path { kind: None, value: first },
        }
    }

    pub(super) fn paths(&mut self, pair: Pair<'_>) -> Vec<Path> {
        Parts::of(pair).all(Rule::path).map(|path| self.path(&Parts::of(path))).collect()
    }
}
