//! Reads tokens as sections, vectors and tables. After a mistake it carries on at the next line.

use super::assemble::{Assembler, Row};
use super::lints::dropped_text;
use super::tokens::{Token, TokenKind, starts_line};
use super::{Data, Document, Flavor, Handling, Value, values};
use effects_core::diagnostic::{Problem, Report};
use effects_core::source::{Sources, Span};

/// `runs` are read as one. Each holds whole lines.
pub(super) fn parse(runs: &[&[Token]], sources: &mut Sources, flavor: Flavor, report: &mut Report) -> Document {
    let assembler = Assembler::new(flavor);
    let mut parser = Parser { tokens: &[], runs, sources, flavor, report, assembler, file_bytes: 0 };
    parser.go_on(&[]);
    while let Some(token) = parser.next() {
        match token.kind {
            TokenKind::Newline => {}
            TokenKind::Section => parser.section(token),
            TokenKind::Key => parser.entry(token),
            _ => parser.stray(token),
        }
    }
    parser.assembler.finish(parser.report)
}

/// The error for something that must start its line.
pub(super) fn indented(what: &str, token: Token, sources: &Sources) -> Problem {
    let start = token.span.range().start;
    let indent = Span::new(token.span.file, sources[token.span.file].line_around(start).start..start);
    Problem::error(token.span, format!("{what} is indented")).help("move it to the start of the line").fix(indent, "")
}

struct Parser<'a> {
    /// The rest of the current run, which is empty only after the last.
    tokens: &'a [Token],
    runs: &'a [&'a [Token]],
    sources: &'a mut Sources,
    flavor: Flavor,
    report: &'a mut Report,
    assembler: Assembler,
    /// The size of the `*file*` strings so far.
    file_bytes: u64,
}

impl<'a> Parser<'a> {
    fn section(&mut self, header: Token) {
        let text = self.sources.text(header.span);
        let name = text[1..].trim_end_matches(']').to_owned();
        let problem = if !text.ends_with(']') {
            Some(Problem::error(header.span, "this section's name has no closing bracket").help("add `]`"))
        } else if !starts_line(header, self.sources) {
            Some(indented("this section's header", header, self.sources))
        } else {
            let extra = self.peek().filter(|token| token.kind != TokenKind::Newline);
            extra.map(|extra| {
                self.unexpected(extra, "only a comment may follow a section's header", "move this to the next line")
            })
        };
        self.assembler.open_section(name, header.span);
        if let Some(problem) = problem {
            self.recover(problem);
        }
    }

    fn entry(&mut self, token: Token) {
        let written = self.sources.text(token.span);
        // The engine ignores any words between a key and its `=`.
        let key = written.split([' ', '\t', '=']).next().unwrap_or_default().to_owned();
        let start = token.span.range().start;
        let key_span = Span::new(token.span.file, start..start + key.len());
        let has_more_words = self.flavor.is_pedantic && written[key.len()..].trim_ascii_start() != "=";
        let spaced =
            || Problem::error(token.span, "this key has a space in it").help("join its words with `_`, or remove one");
        if let Some(problem) = values::lookalike(written, token.span).or_else(|| has_more_words.then(spaced)) {
            self.report.push(problem);
            self.assembler.mark_damaged();
            return self.skip_to_next_entry();
        }
        self.skip_newlines();
        if let Some(open) = self.take(TokenKind::Open) {
            return self.table(key, key_span, open);
        }
        let is_unread = self.flavor.unread_keys.contains(&key.as_str());
        if is_unread {
            self.skip_plain_items();
        }
        let mut row = self.values(token);
        if row.is_damaged {
            self.skip_to_next_entry();
        } else if is_unread {
            row.values = row.values.drain(..1).collect();
        }
        self.assembler.add_entry(key, key_span, row, self.report);
    }

    /// Values between commas, to the end of a line that does not end in one. `before` demands the first.
    fn values(&mut self, mut before: Token) -> Row {
        let is_header = before.kind == TokenKind::Open;
        // Most entries have one value.
        let mut values = Vec::with_capacity(1);
        let problem = loop {
            // To the engine, nothing before a comma is a word with no letters.
            if let Some(comma) = self.peek().filter(|token| token.kind == TokenKind::Comma)
                && self.flavor.bare_words == Handling::Drop
            {
                self.report.push(dropped_text::from(self.missing_value(before), "the empty value, which ends a list,"));
                values.push(Value { span: comma.span, data: Data::Dropped });
                before = comma;
                self.next();
                self.skip_newlines();
                continue;
            }
            let value = self
                .peek()
                .and_then(|token| values::read(token, self.sources, self.flavor, &mut self.file_bytes, self.report));
            match value {
                Some(Ok(value)) => values.push(value),
                Some(Err(problem)) => break *problem,
                None => break self.missing_value(before),
            }
            self.next();
            match self.peek() {
                Some(comma @ Token { kind: TokenKind::Comma, .. }) => before = comma,
                Some(Token { kind: TokenKind::Newline, .. }) | None => return Row { values, is_damaged: false },
                Some(Token { kind: TokenKind::Close, span }) => {
                    break Problem::error(span, "`}` needs a line of its own").help("move it to the next line");
                }
                // Between the names of two columns nothing else can be meant, so the rows are still worth reading.
                Some(next) if is_header && self.is_word(values[values.len() - 1].span) && self.is_word(next.span) => {
                    self.report.push(self.missing_comma(values[values.len() - 1].span, next));
                    continue;
                }
                Some(extra) => break self.missing_comma(values[values.len() - 1].span, extra),
            }
            self.next();
            self.skip_newlines();
        };
        // A value that is followed by a mistake may itself be cut short.
        values.truncate(values.len().saturating_sub(1));
        values.push(Value { span: problem.span.unwrap_or(before.span), data: Data::Invalid });
        self.report.push(problem);
        Row { values, is_damaged: true }
    }

    /// Whether it is one word in double quotes.
    fn is_word(&self, span: Span) -> bool {
        let inner = self.sources.text(span).strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
        inner.is_some_and(|word| !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_lowercase() || byte == b'_'))
    }

    fn missing_value(&self, before: Token) -> Problem {
        match self.peek() {
            Some(Token { kind: TokenKind::Comma, span }) => {
                Problem::error(span, "a value is missing before this comma").help("add the value, or remove the comma")
            }
            Some(Token { kind: TokenKind::Open, span }) => Problem::error(span, "a table cannot start here")
                .help("write `key =` before it, and close any table above"),
            next if before.kind == TokenKind::Comma => {
                let problem = Problem::error(before.span, "no value follows this comma").help("remove the comma");
                // On the same line, a `}` would still need moving.
                let ends_line = |next: Token| self.sources.text(before.span.to(next.span)).contains('\n');
                if next.is_none_or(ends_line) { problem.fix(before.span, "") } else { problem }
            }
            _ if before.kind == TokenKind::Open => Problem::error(before.span, "this table has no header")
                .help("start it with a line of column names, or remove it"),
            _ => Problem::error(before.span, "this key has no value").help("add a value after the `=`"),
        }
    }

    fn missing_comma(&self, value: Span, extra: Token) -> Problem {
        if let Some(problem) = values::curly_closing_quote(self.sources.text(value), value) {
            return problem;
        }
        if self.sources.text(extra.span) == ")" {
            return Problem::error(extra.span, "this `)` does not directly follow a `_(\"text\"`")
                .help("remove it, or the space before it");
        }
        self.unexpected(
            extra,
            "a comma or the end of the line was expected here",
            "add a comma, or check the quotes before this",
        )
    }

    fn table(&mut self, key: String, key_span: Span, open: Token) {
        self.skip_newlines();
        let mut header = self.values(open);
        if let Some(odd) = header.values.iter().position(|value| !header.is_damaged && value.text().is_none()) {
            let mut pairs = header.values[..=odd].windows(2);
            self.report.push(
                match pairs.find_map(|pair| values::comma_after(pair[0].span, pair[1].span, self.sources)) {
                    Some(comma) => {
                        Problem::error(comma, "this comma joins the next row to the header").help("remove the comma")
                    }
                    None => Problem::error(
                        header.values[odd].span,
                        "a table's first line must name its columns, in double quotes",
                    )
                    .help("add the header above this line"),
                },
            );
            header.is_damaged = true;
        }
        let is_unread = self.flavor.unread_keys.contains(&key.as_str());
        let mut rows: Vec<Row> = Vec::new();
        loop {
            if rows.last().unwrap_or(&header).is_damaged {
                self.skip_until(|kind| {
                    matches!(kind, TokenKind::Newline | TokenKind::Close | TokenKind::Key | TokenKind::Section)
                });
            }
            self.skip_newlines();
            match self.peek() {
                Some(Token { kind: TokenKind::Close, .. }) => break self.close_table(),
                Some(Token { kind: TokenKind::Key | TokenKind::Section, .. }) | None => {
                    // An unclosed quote may have swallowed the brace.
                    if !rows.last().unwrap_or(&header).is_damaged {
                        let problem = Problem::error(open.span, "this table is never closed");
                        self.report.push(problem.help("add `}` on a line of its own after the last row"));
                    }
                    break;
                }
                Some(first) => {
                    if is_unread {
                        self.skip_plain_items();
                    }
                    rows.push(self.values(first));
                }
            }
        }
        if is_unread {
            rows.clear();
        }
        self.assembler.add_table(key, key_span, &header, rows, self.report);
    }

    fn close_table(&mut self) {
        self.next();
        if let Some(extra) = self.peek().filter(|token| token.kind != TokenKind::Newline) {
            self.recover(self.unexpected(extra, "only a comment may follow `}`", "remove this"));
        }
    }

    fn stray(&mut self, token: Token) {
        let help = match token.kind {
            TokenKind::Close => "remove it, or open the table with `{`",
            TokenKind::Comma => "put the comma at the end of the line above",
            TokenKind::Word => "write `key = value`, or start a comment with `;`",
            _ => "end the line above with a comma, or write `key =` before this",
        };
        self.report.push(self.unexpected(token, "a `key = value` or a `[section]` was expected here", help));
        self.assembler.mark_damaged();
        self.skip_to_next_entry();
    }

    fn unexpected(&self, token: Token, message: &str, help: &str) -> Problem {
        let lookalike =
            (token.kind == TokenKind::Word).then(|| values::lookalike(self.sources.text(token.span), token.span));
        lookalike.flatten().unwrap_or_else(|| Problem::error(token.span, message).help(help))
    }

    fn recover(&mut self, problem: Problem) {
        self.report.push(problem);
        self.assembler.mark_damaged();
        self.skip_until(|kind| kind == TokenKind::Newline);
    }

    /// The lines that continue a broken entry would each be another error.
    fn skip_to_next_entry(&mut self) {
        self.skip_until(|kind| matches!(kind, TokenKind::Key | TokenKind::Section));
    }

    /// Passes over the first values of a list, for as long as each is a plain string with another after it.
    fn skip_plain_items(&mut self) {
        use TokenKind::{Comma, Newline, PlainString};
        while let [Token { kind: PlainString, .. }, Token { kind: Comma, .. }, after @ ..] = self.tokens {
            let mut rest = after;
            while let [Token { kind: Newline, .. }, tail @ ..] = rest {
                rest = tail;
            }
            let [Token { kind: PlainString, .. }, ..] = rest else { return };
            self.tokens = rest;
        }
    }

    fn skip_newlines(&mut self) {
        self.skip_until(|kind| kind != TokenKind::Newline);
    }

    fn skip_until(&mut self, stops: impl Fn(TokenKind) -> bool) {
        while let [token, rest @ ..] = self.tokens
            && !stops(token.kind)
        {
            self.go_on(rest);
        }
    }

    fn take(&mut self, kind: TokenKind) -> Option<Token> {
        self.peek().filter(|token| token.kind == kind).and_then(|_| self.next())
    }

    fn peek(&self) -> Option<Token> {
        self.tokens.first().copied()
    }

    fn next(&mut self) -> Option<Token> {
        let [token, rest @ ..] = self.tokens else { return None };
        self.go_on(rest);
        Some(*token)
    }

    fn go_on(&mut self, rest: &'a [Token]) {
        self.tokens = rest;
        while let ([], [run, later @ ..]) = (self.tokens, self.runs) {
            (self.tokens, self.runs) = (run, later);
        }
    }
}
