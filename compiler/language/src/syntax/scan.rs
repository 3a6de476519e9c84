//! One pass over the text before the grammar sees it. It takes out comments, limits nesting, and mends the marks of
//! other languages and of word processors. Every offset stays as it is.

use std::ops::Range;

use effects_core::diagnostic::Problem;
use effects_core::source::{FileId, Span};
use effects_core::text::lookalike;

use super::comments::Comment;
use super::recover::{is_letter, starts_declaration};
use crate::limits::{MAX_NESTING, MAX_SYNTAX_ERRORS};

/// Stands where a mistake was reported that cannot be mended, so that the grammar stops there.
pub(super) const STOP: u8 = 0;

pub(super) struct Scanned {
    pub(super) code: String,
    pub(super) comments: Vec<Comment>,
    pub(super) problems: Vec<Problem>,
}

/// What is typed, what is meant, and the message.
const MARKS: [(&str, &str, &str); 16] = [
    ("===", "=", "`===` is not needed: one `=` compares"),
    ("!==", "!=", "`!==` is written `!=`"),
    ("==", "=", "`==` is not needed: one `=` compares"),
    ("<>", "!=", "`<>` is written `!=`"),
    ("~=", "!=", "`~=` is written `!=`"),
    ("=<", "<=", "`=<` is written `<=`"),
    (":=", "=", "`:=` is written `=`"),
    ("+=", "+", "a line adds with `+` alone, as in `Damage +5`"),
    ("-=", "-", "a line takes away with `-` alone, as in `Damage -5`"),
    ("*=", "*", "a line multiplies with `*` alone, as in `Damage *2`"),
    (";", "", "nothing needs a `;` after it"),
    ("×", "*", "`×` is written `*`"),
    ("÷", "/", "`÷` is written `/`"),
    ("≤", "<=", "`≤` is written `<=`"),
    ("≥", ">=", "`≥` is written `>=`"),
    ("≠", "!=", "`≠` is written `!=`"),
];

pub(super) fn scan(file: FileId, text: &str) -> Scanned {
    let (comments, problems, open) = Default::default();
    let code = text.as_bytes().to_vec();
    let mut scanner =
        Scanner { file, text, code, comments, problems, open, line_start: 0, is_line_blank: true, follows_else: false };
    if let Some(at) = text.find(char::from(STOP)) {
        scanner.report(Problem::error(scanner.span(at..at + 1), "this is a NUL character").help("delete it"));
    }
    let mut at = 0;
    while at < text.len() {
        at = scanner.step(at);
    }
    let code = String::from_utf8(scanner.code).expect("only whole characters were replaced");
    Scanned { code, comments: scanner.comments, problems: scanner.problems }
}

struct Scanner<'a> {
    file: FileId,
    text: &'a str,
    code: Vec<u8>,
    comments: Vec<Comment>,
    problems: Vec<Problem>,
    /// The brackets and `if`s that are open.
    open: Vec<Opener>,
    line_start: usize,
    is_line_blank: bool,
    follows_else: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Opener {
    Bracket,
    If,
}

impl Scanner<'_> {
    /// Scans what starts at `at`, and gives where it ends.
    fn step(&mut self, at: usize) -> usize {
        let byte = self.code[at];
        match byte {
            b' ' | b'\t' => return at + 1,
            b'\n' => {
                (self.line_start, self.is_line_blank) = (at + 1, true);
                return at + 1;
            }
            b'#' => return self.comment(at),
            _ if is_letter(byte) => return self.word(at),
            _ => {}
        }
        if std::mem::take(&mut self.follows_else) {
            self.close_if();
        }
        let end = match byte {
            b'"' => self.quoted(at, 1),
            b'(' | b'[' => {
                self.enter(Opener::Bracket, at);
                at + 1
            }
            b')' | b']' => {
                while self.open.pop() == Some(Opener::If) {}
                at + 1
            }
            b'{' | b'}' => {
                self.open.clear();
                at + 1
            }
            b',' | b'.' => at + 1,
            _ => self.mark(at),
        };
        self.is_line_blank = false;
        end
    }

    fn word(&mut self, at: usize) -> usize {
        let mut end = at + 1;
        while end < self.code.len() && is_letter(self.code[end]) {
            end += 1;
        }
        let word = &self.text[at..end];
        match (word == "if", self.follows_else) {
            (true, false) => self.enter(Opener::If, at),
            (false, true) => self.close_if(),
            _ => {}
        }
        // No formula can go on through this, so one missing bracket does not count against the rest of the file.
        if self.is_line_blank && !self.open.is_empty() && starts_declaration(&self.text[at..]) {
            self.open.clear();
        }
        // `x.else` is an attribute.
        self.follows_else = word == "else" && !self.code[..at].trim_ascii_end().ends_with(b".");
        self.is_line_blank = false;
        end
    }

    fn close_if(&mut self) {
        self.open.pop_if(|opener| *opener == Opener::If);
    }

    fn enter(&mut self, opener: Opener, at: usize) {
        self.open.push(opener);
        if self.open.len() == MAX_NESTING + 1 {
            let message = format!("brackets and `if`s nest deeper here than the limit of {MAX_NESTING}");
            self.report(Problem::error(self.span(at..at + 1), message).help("give a part of it a name, with `let`"));
        }
        if self.open.len() > MAX_NESTING {
            self.code[at] = STOP;
        }
    }

    fn comment(&mut self, at: usize) -> usize {
        let end = self.line_end(at);
        let (span, text) = (self.span(at..end), self.text[at..end].to_owned());
        self.comments.push(Comment { span, text, line_start: self.line_start, stands_alone: self.is_line_blank });
        self.write(at..end, "");
        end
    }

    /// A text whose opening quote has `width` bytes.
    fn quoted(&mut self, at: usize, width: usize) -> usize {
        let rest = &self.text[at + width..];
        let straight = rest.find(['"', '\n']).unwrap_or(rest.len());
        let is_straight = rest[straight..].starts_with('"');
        if width == 1 && is_straight {
            return at + straight + 2;
        }
        let curly = rest[..straight].char_indices().find(|(_, c)| matches!(c, '“' | '”' | '»'));
        let Some((length, quote)) = curly.or(is_straight.then_some((straight, '"'))) else {
            let end = at + width + straight;
            let problem = Problem::error(self.span(at..end), "this text has no closing `\"`");
            self.report(problem.help("close it on the same line"));
            self.write(at..end, "\0");
            return end;
        };
        let (opening, closing) = (at..at + width, at + width + length..at + width + length + quote.len_utf8());
        let problem = Problem::error(self.span(at..closing.end), "this text has curly quotes");
        let problem = problem.help("write straight ones: `\"`");
        self.report(problem.fix(self.span(opening.clone()), "\"").fix(self.span(closing.clone()), "\""));
        self.write(opening, &format!("{:>width$}", '"'));
        self.write(closing.clone(), "\"");
        closing.end
    }

    fn mark(&mut self, at: usize) -> usize {
        let rest = &self.text[at..];
        let first = rest.chars().next().unwrap_or(' ');
        let end = at + first.len_utf8();
        // Nearly every mark is one sound character before a blank or a word.
        if first.is_ascii() && first != ';' && !rest[1..].starts_with(['=', '<', '>', '/', '*']) {
            return end;
        }
        if rest.starts_with("//") || (first == ';' && self.is_line_blank) {
            return self.foreign_comment(at, if first == ';' { 1 } else { 2 });
        }
        if let Some(inside) = rest.strip_prefix("/*") {
            let end = inside.find("*/").map_or(self.text.len(), |length| at + length + 4);
            let problem = Problem::error(self.span(at..at + 2), "a comment starts with `#`, and not with `/*`");
            self.report(problem.help("start each of its lines with `#`"));
            self.write(at..end, "");
            return end;
        }
        if let Some((typed, meant, message)) = MARKS.iter().find(|(typed, ..)| rest.starts_with(typed)) {
            return self.mend(at..at + typed.len(), meant, message);
        }
        match (first, lookalike(&rest[..end - at])) {
            ('“' | '”' | '„' | '«', _) => self.quoted(at, end - at),
            ('\u{2010}'..='\u{2015}' | '\u{2212}', Some((cause, _))) => {
                self.mend(at..end, &format!("{:>1$}", '-', end - at), &format!("this is {cause}"))
            }
            (_, Some((cause, _))) if first.is_whitespace() => self.mend(at..end, " ", &format!("this is {cause}")),
            ('\u{200b}' | '\u{feff}', Some((cause, _))) => self.mend(at..end, "", &format!("this is {cause}")),
            _ => end,
        }
    }

    fn foreign_comment(&mut self, at: usize, width: usize) -> usize {
        let (mark, end) = (self.span(at..at + width), self.line_end(at));
        let message = format!("a comment starts with `#`, and not with `{}`", &self.text[mark.range()]);
        let problem = Problem::error(mark, message);
        // In Python, `a // b` divides, and to make a comment of that would drop the rest of the line.
        let follows_value = self.text[..at].trim_end().ends_with(|c: char| c.is_alphanumeric() || c == ')');
        self.report(if self.is_line_blank || !follows_value {
            problem.help("write `#`").fix(mark, "#")
        } else {
            problem.help("write `#`, or `floor(a / b)` to divide and round down")
        });
        self.write(at..end, "");
        end
    }

    fn mend(&mut self, range: Range<usize>, meant: &str, message: &str) -> usize {
        let span = self.span(range.clone());
        let (help, fix) = match meant.trim() {
            "" if meant.is_empty() => ("delete it".to_owned(), ""),
            "" => ("write an ordinary space".to_owned(), " "),
            meant => (format!("write `{meant}`"), meant),
        };
        self.report(Problem::error(span, message).help(help).fix(span, fix));
        self.write(range.clone(), meant);
        range.end
    }

    /// Puts `text` and then blanks in place of `range`.
    fn write(&mut self, range: Range<usize>, text: &str) {
        self.code[range.clone()].fill(b' ');
        self.code[range.start..range.start + text.len()].copy_from_slice(text.as_bytes());
    }

    fn report(&mut self, problem: Problem) {
        if self.problems.len() < MAX_SYNTAX_ERRORS {
            self.problems.push(problem);
        }
    }

    fn line_end(&self, at: usize) -> usize {
        self.text[at..].find('\n').map_or(self.text.len(), |length| at + length)
    }

    fn span(&self, range: Range<usize>) -> Span {
        Span::new(self.file, range)
    }
}
