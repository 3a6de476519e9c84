//! Standard output and standard error. Colour follows the terminal and `NO_COLOR`.

use std::fmt::Display;
use std::io::{self, Write};

use anstyle::{AnsiColor, Style};
use effects_compiler::text::printable;

pub const PLAIN: Style = Style::new();
pub const HEADING: Style = Style::new().bold();
pub const FAINT: Style = Style::new().dimmed();
pub const GOOD: Style = AnsiColor::Green.on_default();
pub const BAD: Style = AnsiColor::Red.on_default();
pub const CHANGED: Style = AnsiColor::Yellow.on_default();

/// What is yet to be printed.
#[derive(Default)]
pub struct Output(String);

impl Output {
    /// Adds one line. Whatever `text` holds, it stays text.
    pub fn line(&mut self, style: Style, text: impl AsRef<str>) {
        self.verbatim(&format!("{style}{}{style:#}\n", printable(text.as_ref())));
    }

    /// Adds a line, with where it comes from.
    pub fn placed(&mut self, style: Style, text: impl AsRef<str>, place: &str) {
        self.verbatim(&format!("{style}{}{style:#}  ", printable(text.as_ref())));
        self.line(FAINT, format!("({place})"));
    }

    /// Adds prose, in lines that fit a terminal.
    pub fn wrapped(&mut self, indent: &str, text: &str) {
        let options = textwrap::Options::new(100).initial_indent(indent).subsequent_indent(indent).break_words(false);
        for line in textwrap::wrap(text, options) {
            self.line(PLAIN, line.trim_end());
        }
    }

    /// Adds a heading, with a blank line between it and anything above.
    pub fn heading(&mut self, text: impl AsRef<str>) {
        self.gap();
        self.line(HEADING, text);
    }

    pub fn gap(&mut self) {
        if !self.0.is_empty() && !self.0.ends_with("\n\n") {
            self.0.push('\n');
        }
    }

    /// Adds text in which a ruleset's own is already escaped.
    pub fn verbatim(&mut self, text: &str) {
        self.0.push_str(text);
    }

    /// Prints it all, and tells whether anyone is still reading.
    pub fn flush(&mut self) -> io::Result<bool> {
        let mut stdout = anstream::stdout().lock();
        match stdout.write_all(std::mem::take(&mut self.0).as_bytes()).and_then(|()| stdout.flush()) {
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(false),
            result => result.map(|()| true),
        }
    }
}

pub fn complain(message: &str) {
    let style = BAD.bold();
    complain_of(&format!("{style}error{style:#}: {}", printable(message)));
}

/// Prints a message in which a ruleset's text is already escaped.
pub fn complain_of(rendered: &impl Display) {
    // With standard error closed there is nobody left to tell.
    _ = writeln!(anstream::stderr(), "{rendered}");
}
