//! Reads a file one declaration at a time, and a block one member at a time, so that it can go on after a mistake.

use effects_core::diagnostic::{Problem, Report};
use effects_core::source::{FileId, Span};
use pest::Parser as _;
use pest::error::{ErrorVariant, InputLocation};

use super::build::Builder;
use super::diagnose::Failure;
use super::formula::Word;
use super::grammar::{Grammar, Pair, Rule};
use super::recover::{Member, declared_names, end_of_broken, first_word, is_first_on_line, starts_declaration};
use super::scan::{Scanned, scan};
use super::tree::{Clause, Declaration, Declared, File, Step};
use crate::limits::{MAX_FILE_BYTES, MAX_SYNTAX_ERRORS};

/// Any text gives a tree. What could not be read is reported, and is `Broken` in the tree or left out of it.
pub fn parse(id: FileId, text: &str, report: &mut Report) -> File {
    if text.len() > MAX_FILE_BYTES {
        let message = format!("this file is larger than the limit of {} MB", MAX_FILE_BYTES >> 20);
        let problem = Problem::error(Span::new(id, 0..0), message);
        report.push(problem.help("move its data to spreadsheets"));
        let (code, comments, declarations, parts) = Default::default();
        return File { id, code, comments, declarations, parts, has_errors: true, is_cut_short: true };
    }
    let Scanned { code, comments, problems } = scan(id, text);
    let builder = Builder { file: id, text, code: &code, comments: &comments, offset: 0, problems };
    let mut parser = Parser { builder, code: &code, at: 0, parts: Vec::new(), is_cut_short: false };
    let declarations = parser.declarations();
    let Parser { builder: Builder { problems, .. }, mut parts, is_cut_short, .. } = parser;
    parts.sort_unstable();
    let has_errors = !problems.is_empty();
    report.extend(problems);
    File { id, code, comments, declarations, parts, has_errors, is_cut_short }
}

struct Parser<'a> {
    builder: Builder<'a>,
    code: &'a str,
    at: usize,
    parts: Vec<Span>,
    is_cut_short: bool,
}

impl<'a> Parser<'a> {
    fn declarations(&mut self) -> Vec<Declaration> {
        let mut declarations = Vec::new();
        while let Some(rest) = self.rest() {
            if rest.starts_with('}') {
                // After a broken declaration, it may well be that one's.
                if !matches!(declarations.last(), Some(Declaration { declared: Declared::Broken(_), .. })) {
                    let problem = Problem::error(self.span(self.at, self.at + 1), "this `}` closes nothing");
                    self.builder.problems.push(problem.help("delete it, or add the `{` that it belongs to"));
                }
                self.at += 1;
            } else {
                declarations.push(self.declaration(false));
            }
        }
        declarations
    }

    fn declaration(&mut self, is_in_with: bool) -> Declaration {
        let start = self.at;
        let pair = match self.member(Member::Declaration) {
            Ok(pair) => pair,
            Err(span) => return self.broken(span),
        };
        let mut declaration = self.builder.declaration(pair);
        let head = declaration.span;
        let opens_block = self.code[..head.range().end].ends_with('{');
        match &mut declaration.declared {
            Declared::With(..) if is_in_with => {
                let problem = Problem::error(head, "a `with` cannot stand inside another");
                self.builder.problems.push(problem.help("close the first, and give this one the parameters of both"));
                self.at = end_of_broken(self.code, start, start + 1, Member::Declaration);
                return self.broken(self.span(start, self.at));
            }
            Declared::With(_, inside) => {
                while self.is_in_block(head, Member::Declaration) {
                    inside.push(self.declaration(true));
                }
            }
            Declared::Rule(rule) => {
                while opens_block && self.is_in_block(head, Member::Line) {
                    rule.lines.extend(self.member(Member::Line).ok().map(|pair| self.builder.line(pair)));
                }
            }
            Declared::Modifier(modifier) => {
                while self.is_in_block(head, Member::Clause) {
                    let clause = self.member(Member::Clause).map(|pair| self.builder.clause(pair));
                    modifier.clauses.push(clause.unwrap_or_else(|span| (Clause::Broken, span)));
                }
            }
            Declared::Test(test) => {
                while self.is_in_block(head, Member::Step) {
                    let steps = self.member(Member::Step).map(|pair| self.builder.steps(pair));
                    test.steps.extend(steps.unwrap_or_else(|span| vec![(Step::Broken, span)]));
                }
            }
            _ => {}
        }
        declaration.span = self.span(start, self.at);
        self.parts.push(declaration.span);
        declaration
    }

    fn broken(&self, span: Span) -> Declaration {
        let names = declared_names(self.code, span.range()).into_iter();
        let names =
            names.map(|name| Word { text: self.code[name.clone()].to_owned(), span: Span::new(span.file, name) });
        Declaration { declared: Declared::Broken(names.collect()), replace: None, span }
    }

    /// Whether the block that `head` opened has another member. If not, this passes its `}`.
    fn is_in_block(&mut self, head: Span, member: Member) -> bool {
        let rest = self.rest();
        if rest.is_some_and(|rest| rest.starts_with('}')) {
            self.at += 1;
            return false;
        }
        if rest.is_some_and(|rest| member == Member::Declaration || !starts_declaration(rest)) {
            return true;
        }
        // An unclosed text swallows the rest of its line.
        if !self.is_cut_short && !self.code[head.range().end..self.at].contains('\0') {
            let keyword = first_word(self.code[head.range()].trim_start_matches("replace").trim_ascii_start());
            let last = self.span(head.range().start, self.at).end();
            let (span, help) = match rest {
                Some(rest) => (self.span(self.at, self.at + first_word(rest).len()), "add `}` before this"),
                None => (last, "add `}` at the end"),
            };
            let problem = Problem::error(span, format!("the `{keyword}` above has no closing `}}`"));
            self.builder.problems.push(problem.related(head, "it starts here").help(help));
        }
        false
    }

    /// The next member, or else the text that was skipped in its place.
    fn member(&mut self, member: Member) -> Result<Pair<'a>, Span> {
        let (rule, alone) = member.rules();
        let (start, code) = (self.at, self.code);
        self.builder.offset = start;
        let pair = Grammar::parse(rule, &code[start..]).ok().and_then(|mut pairs| pairs.next());
        let end = start + pair.as_ref().map_or(0, |pair| pair.as_str().trim_ascii_end().len());
        let rest = code[end..].trim_ascii_start();
        let is_followed_soundly = rest.is_empty()
            || rest.starts_with('}')
            || code[..end].ends_with('{')
            || starts_declaration(rest)
            || member.may_start(rest);
        let failure = (pair.is_none() || !is_followed_soundly).then(|| self.failure(alone, member)).flatten();
        // A strange word at the start of a line is the next member's mistake.
        let is_own = |failure: &Failure<'_>| {
            pair.is_none()
                || failure.at > code.len() - rest.len()
                || !is_first_on_line(code, failure.at)
                || !failure.is_at_new_word()
        };
        match (failure.filter(is_own), pair) {
            (None, Some(pair)) => {
                self.at = end;
                if member != Member::Declaration {
                    self.parts.push(self.span(start, end));
                }
                Ok(pair)
            }
            (failure, _) => {
                let mistake = failure.as_ref().map_or(start, Failure::resumes_from);
                if let Some(problem) = failure.and_then(|failure| failure.problem()) {
                    let span = problem.span.map(|span| self.builder.on_characters(span));
                    self.builder.problems.push(Problem { span, ..problem });
                }
                self.at = end_of_broken(code, start, mistake, member);
                Err(self.span(start, self.at))
            }
        }
    }

    fn failure(&self, rule: Rule, member: Member) -> Option<Failure<'a>> {
        let error = Grammar::parse(rule, &self.code[self.at..]).err()?;
        let (InputLocation::Pos(offset) | InputLocation::Span((offset, _))) = error.location;
        let expected = match error.variant {
            ErrorVariant::ParsingError { positives, .. } => positives,
            ErrorVariant::CustomError { .. } => Vec::new(),
        };
        let (file, code, start) = (self.builder.file, self.code, self.at);
        Some(Failure { file, code, start, at: start + offset, expected, member })
    }

    /// Skips blanks, and gives what is left to read, if anything is.
    fn rest(&mut self) -> Option<&'a str> {
        let rest = self.code[self.at..].trim_start_matches([' ', '\n', '\t']);
        self.at = self.code.len() - rest.len();
        if self.builder.problems.len() >= MAX_SYNTAX_ERRORS && !rest.is_empty() && !self.is_cut_short {
            let message = format!("stopped reading this file after {MAX_SYNTAX_ERRORS} mistakes");
            let problem = Problem::error(self.span(self.at, self.at), message);
            self.builder.problems.push(problem.help("mend these and run again"));
            self.is_cut_short = true;
        }
        (!rest.is_empty() && !self.is_cut_short).then_some(rest)
    }

    /// Without any blanks at its end.
    fn span(&self, start: usize, end: usize) -> Span {
        self.builder
            .on_characters(Span::new(self.builder.file, start..start + self.code[start..end].trim_ascii_end().len()))
    }
}
