//! Measures a file before it is cut into tokens, so that one past a limit is refused at once.
//!
//! This must be quick even in a macro, which is built unoptimised. So it is one plain loop over
//! the bytes, and it judges a line by its start. The exact number of rules is checked later.

use effects_core::diagnostic::Problem;
use effects_core::limits::{MAX_BYTES, MAX_LINE_BYTES, MAX_ROWS, MAX_RULES, MAX_SECTIONS, MAX_SEPARATORS, MAX_SPLICES};
use effects_core::source::{FileId, Span};

/// How some dialect writes one rule.
#[derive(Clone, Copy, Debug)]
pub enum RuleForm {
    /// A section whose name starts with this.
    Section(&'static str),
    /// A row of a table with this key.
    Row(&'static str),
}

/// How much a file holds, alone or with its includes.
#[derive(Clone, Debug, Default)]
pub(super) struct Size {
    bytes: u64,
    splices: u64,
    separators: u64,
    sections: u64,
    /// For each form.
    rules: Vec<usize>,
}

impl Size {
    /// Stops at the first line that is past a limit.
    pub(super) fn of(file: FileId, text: &str, forms: &[RuleForm]) -> Result<Self, Box<Problem>> {
        let size = Self { bytes: text.len() as u64, rules: vec![0; forms.len()], ..Self::default() };
        let mut counter = Counter { size, forms, rows: 0, table: None };
        let (mut rest, mut start) = (text.as_bytes(), 0);
        while let [_, ..] = rest {
            let (mut length, mut lead) = (0, 0);
            while let [byte, tail @ ..] = rest {
                rest = tail;
                match *byte {
                    b'\n' => break,
                    b',' => counter.size.separators += 1,
                    b' ' | b'\t' if lead == length => lead += 1,
                    _ => {}
                }
                length += 1;
            }
            let (first, end) = (start + lead, start + length);
            counter.size.separators += 1;
            let excess = if length > MAX_LINE_BYTES {
                Some(Excess::LineLength)
            } else if counter.size.separators > MAX_SEPARATORS {
                Some(Excess::Separators)
            } else if first < end && matches!(text.as_bytes()[first], b'[' | b'"' | b'{' | b'*' | b'a'..=b'z') {
                counter.add_line(&text[first..end])
            } else {
                None
            };
            if let Some(excess) = excess {
                return Err(excess.problem("this line", Span::new(file, first..end)).into());
            }
            start = end + 1;
        }
        Ok(counter.size)
    }

    /// Adds what the include at `span` brings in.
    pub(super) fn include(&mut self, inner: &Self, span: Span) -> Result<(), Box<Problem>> {
        self.bytes += inner.bytes;
        self.splices += inner.splices;
        self.separators += inner.separators;
        self.sections += inner.sections;
        self.rules.iter_mut().zip(&inner.rules).for_each(|(rules, more)| *rules += more);
        let excesses = [
            (self.splices > MAX_SPLICES, Excess::Splices),
            (self.bytes > MAX_BYTES, Excess::Bytes),
            (self.rules.iter().any(|&rules| rules > MAX_RULES), Excess::Rules),
            (self.sections > MAX_SECTIONS, Excess::Sections),
            (self.separators > MAX_SEPARATORS, Excess::Separators),
        ];
        let Some(&(_, excess)) = excesses.iter().find(|(is_past, _)| *is_past) else { return Ok(()) };
        Err(excess.problem("this include", span).note("a file counts each time that it is included").into())
    }
}

struct Counter<'a> {
    size: Size,
    forms: &'a [RuleForm],
    /// The lines so far of the current table or list.
    rows: u64,
    /// If its rows are rules: their form, and whether the next line starts one.
    table: Option<(usize, bool)>,
}

impl Counter<'_> {
    /// `line` is not empty and not indented.
    fn add_line(&mut self, line: &str) -> Option<Excess> {
        match line.as_bytes()[0] {
            b'[' => {
                (self.rows, self.table) = (0, None);
                let is_rule =
                    |form: &RuleForm| matches!(form, RuleForm::Section(prefix) if line[1..].starts_with(prefix));
                if let Some(form) = self.forms.iter().position(is_rule) {
                    return self.add_rule(form);
                }
                self.size.sections += 1;
                (self.size.sections > MAX_SECTIONS).then_some(Excess::Sections)
            }
            b'*' => {
                self.size.splices += u64::from(line.starts_with("*include"));
                (self.size.splices > MAX_SPLICES).then_some(Excess::Splices)
            }
            first @ (b'"' | b'{') => {
                self.rows += 1;
                if self.rows > MAX_ROWS {
                    return Some(Excess::Rows);
                }
                let (form, starts_row) = self.table?;
                self.table = Some((form, ends_row(line)));
                if starts_row && first == b'"' { self.add_rule(form) } else { None }
            }
            first => {
                (self.rows, self.table) = (0, None);
                let mut forms = self.forms;
                while let [earlier @ .., form] = forms {
                    if let RuleForm::Row(key) = form
                        && key.as_bytes()[0] == first
                        && line.strip_prefix(key).is_some_and(|rest| rest.trim_ascii_start().starts_with('='))
                    {
                        self.table = Some((earlier.len(), ends_row(line)));
                    }
                    forms = earlier;
                }
                None
            }
        }
    }

    fn add_rule(&mut self, form: usize) -> Option<Excess> {
        self.size.rules[form] += 1;
        (self.size.rules[form] > MAX_RULES).then_some(Excess::Rules)
    }
}

/// Whether the line after this one starts a row, and is neither the header nor the rest of a row.
fn ends_row(line: &str) -> bool {
    let (mut rest, mut is_quoted, mut last) = (line.as_bytes(), false, b' ');
    while let [byte, tail @ ..] = rest {
        match *byte {
            b';' | b'#' if !is_quoted => break,
            b' ' | b'\t' => {}
            byte => (is_quoted, last) = (is_quoted != (byte == b'"'), byte),
        }
        rest = tail;
    }
    !matches!(last, b',' | b'{' | b'=')
}

#[derive(Clone, Copy)]
enum Excess {
    Bytes,
    LineLength,
    Rows,
    Rules,
    Sections,
    Separators,
    Splices,
}

impl Excess {
    fn problem(self, culprit: &str, span: Span) -> Problem {
        let (limit, help) = match self {
            Self::Bytes => (format!("{} MB", MAX_BYTES >> 20), "include fewer files"),
            Self::LineLength => (format!("{} MB on one line", MAX_LINE_BYTES >> 20), "break the line up"),
            Self::Rows => (format!("{MAX_ROWS} lines in one table or list"), "use fewer"),
            Self::Rules => (format!("{MAX_RULES} rules"), "split the ruleset"),
            Self::Sections => (format!("{MAX_SECTIONS} sections that are not rules"), "split the ruleset"),
            Self::Separators => (format!("{MAX_SEPARATORS} lines and commas"), "make the ruleset smaller"),
            Self::Splices => (format!("{MAX_SPLICES} includes"), "include fewer files"),
        };
        Problem::error(span, format!("{culprit} takes the ruleset past the limit of {limit}")).help(help)
    }
}
