//! One cell, and how a mistake in it is told.

use effects_core::diagnostic::Problem;
use effects_core::source::Span;
use effects_core::text::{boundary_before, is_control, printable};

use super::dates::is_spoilt_name;
use super::rows::Rows;

#[derive(Clone, Copy)]
pub(crate) struct Cell<'a> {
    /// Without quotes, and without blanks at its ends.
    pub(crate) text: &'a str,
    pub(crate) span: Span,
    /// From 1.
    pub(super) row: usize,
    /// From 0.
    pub(super) column: usize,
    pub(super) style: Style,
}

/// What the rest of a spreadsheet shows of how it writes numbers.
#[derive(Clone, Copy)]
pub(super) struct Style {
    /// Whether a cell has a comma that can only stand before decimals, as in `0,5`.
    pub(super) has_decimal_commas: bool,
    /// Where a point may stand between thousands, spreadsheets put `;` or a tab between cells.
    pub(super) may_group_by_points: bool,
}

impl Style {
    pub(super) fn of(rows: &Rows, delimiter: u8) -> Self {
        let is_digits = |text: &str| !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
        let has_decimal_comma = |text: &str| {
            let parts = text.trim_start_matches('-').split_once(',');
            parts.is_some_and(|(whole, rest)| is_digits(whole) && is_digits(rest) && !could_be_thousands(whole, rest))
        };
        let has_decimal_commas =
            rows.text.contains(',') && rows.rows.iter().flat_map(|row| rows.texts(row)).any(has_decimal_comma);
        Self { has_decimal_commas, may_group_by_points: delimiter != b',' }
    }
}

/// Whether the mark between these digits could stand between thousands.
pub(super) fn could_be_thousands(before: &str, after: &str) -> bool {
    after.len() == 3 && (1..=3).contains(&before.len()) && !before.starts_with('0')
}

/// "row 3, column B".
pub(super) fn place(row: usize, column: usize) -> String {
    let (mut letters, mut rest) = (String::new(), column + 1);
    while rest > 0 {
        letters.insert(0, char::from(b'A' + u8::try_from((rest - 1) % 26).unwrap_or(0)));
        rest = (rest - 1) / 26;
    }
    format!("row {row}, column {letters}")
}

impl<'a> Cell<'a> {
    pub(crate) fn place(self) -> String {
        place(self.row, self.column)
    }

    pub(crate) fn problem(self, cause: impl AsRef<str>, help: impl Into<String>) -> Problem {
        Problem::error(self.span, format!("{}: {}", self.place(), cause.as_ref())).help(help)
    }

    /// Its text, short enough for a message.
    pub(crate) fn shown(self) -> String {
        const LONGEST: usize = 70;
        let start = &self.text[..boundary_before(self.text, LONGEST)];
        printable(start) + if start.len() < self.text.len() { "..." } else { "" }
    }

    /// `text`, which is a part of this cell's, as a cell.
    pub(crate) fn part(self, text: &'a str) -> Self {
        let (text, range) = (text.trim(), self.span.range());
        let start = range.start + (text.as_ptr().addr() - self.text.as_ptr().addr());
        // Doubled quotes would shift it.
        let span = if range.len() == self.text.len() {
            Span::new(self.span.file, start..start + text.len())
        } else {
            self.span
        };
        Self { text, span, ..self }
    }

    /// What stands between its `|`s.
    pub(crate) fn members(self) -> impl Iterator<Item = Self> {
        self.text.split('|').map(move |member| self.part(member)).filter(|member| !member.text.is_empty())
    }

    /// What is wrong with it whatever its type, if the spreadsheet or its encoding has spoilt it.
    pub(crate) fn damage(self) -> Option<Problem> {
        let text = self.text;
        let is_failed_formula =
            (text.starts_with('#') && (text.ends_with(['!', '?']) || text == "#N/A")) || text.starts_with("Err:");
        if is_failed_formula {
            Some(self.problem(
                format!("`{}` is a formula that failed", self.shown()),
                "mend the formula in the workbook, and save it again",
            ))
        } else if !text.is_ascii() && text.contains(char::REPLACEMENT_CHARACTER) {
            Some(self.problem(format!("`{}` is in a legacy encoding", self.shown()), "save as CSV UTF-8"))
        } else {
            None
        }
    }

    /// The name of a new value.
    pub(crate) fn name(self) -> Result<&'a str, Problem> {
        let is_printable = self.text.bytes().all(|byte| matches!(byte, b' '..=b'~')) || !self.text.contains(is_control);
        if self.text.is_empty() {
            Err(self.problem("this row has no name", "write one in the first column, or clear the row"))
        } else if !is_printable {
            Err(self.problem(
                format!("the name `{}` holds a line break or a control character", self.shown()),
                "delete that, or close the quote before it",
            ))
        } else if !self.text.contains(|c: char| c.is_alphanumeric() || !c.is_ascii()) {
            Err(self
                .problem(format!("the name `{}` has no letter or digit", self.shown()), "rename it, or clear the row"))
        } else if self.is_comment() {
            Err(self.damage().unwrap_or_else(|| {
                self.problem(
                    format!("`{}` would be a value, since a spreadsheet has no comments", self.shown()),
                    "delete the row, or the mark at its start",
                )
            }))
        } else if is_spoilt_name(self.text) {
            Err(self.problem(
                format!("the name `{}` looks like a date", self.shown()),
                "format the column as text and type it again, or write it without `-` and `/`",
            ))
        } else if self.text.contains('|') {
            Err(self.problem(
                format!("the name `{}` holds `|`, which stands between the values of a set", self.shown()),
                "rename it",
            ))
        } else {
            self.damage().or_else(|| Problem::long_name(self.text, self.span)).map_or(Ok(self.text), Err)
        }
    }

    /// `#1` is a fair name.
    fn is_comment(self) -> bool {
        let is_number = |rest: &str| rest.starts_with(|c: char| c.is_ascii_digit());
        self.text.starts_with("//") || self.text.strip_prefix('#').is_some_and(|rest| !is_number(rest))
    }

    pub(crate) fn flag(self) -> Result<bool, Problem> {
        let is_among = |words: &[&str]| words.iter().any(|word| word.eq_ignore_ascii_case(self.text));
        if is_among(&["", "false", "no", "0"]) {
            return Ok(false);
        }
        if is_among(&["true", "yes", "1"]) {
            return Ok(true);
        }
        let help = "write `true` or `false`, `yes` or `no`, or `1` or `0`";
        Err(self
            .damage()
            .unwrap_or_else(|| self.problem(format!("`{}` is neither true nor false", self.shown()), help)))
    }
}
