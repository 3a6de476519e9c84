//! Problems as users of the library get them.

use std::fmt::{self, Debug, Display};
use std::path::PathBuf;

use crate::diagnostic::Problem;
use crate::source::Sources;

/// One error or warning about a ruleset. `Display` shows it with the offending line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagnostic {
    is_error: bool,
    lint: Option<&'static str>,
    message: String,
    place: Option<(String, u32, u32)>,
    rendered: String,
}

impl Diagnostic {
    pub(crate) fn new(problem: &Problem, sources: &Sources) -> Self {
        let place = problem.span.map(|span| {
            let (line, column) = sources[span.file].line_and_column(span);
            (sources[span.file].shown.clone(), line, column)
        });
        Self {
            is_error: problem.is_error,
            lint: problem.lint.map(|lint| lint.name),
            message: crate::text::brief(&problem.message),
            place,
            rendered: problem.render(sources, false),
        }
    }

    /// Whether it stops the ruleset from being used. If not, it is a warning.
    #[must_use]
    pub fn is_error(&self) -> bool {
        self.is_error
    }

    /// The name by which its level can be set, if it is a lint.
    #[must_use]
    pub fn lint(&self) -> Option<&str> {
        self.lint
    }

    /// What is wrong, in one line.
    #[must_use]
    pub fn message(&self) -> &str {
        &self.message
    }

    /// The file, unless no file is to blame.
    #[must_use]
    pub fn file(&self) -> Option<&str> {
        self.place.as_ref().map(|place| place.0.as_str())
    }

    /// The line, from 1.
    #[must_use]
    pub fn line(&self) -> Option<u32> {
        self.place.as_ref().map(|place| place.1)
    }

    /// The column in characters, from 1.
    #[must_use]
    pub fn column(&self) -> Option<u32> {
        self.place.as_ref().map(|place| place.2)
    }
}

impl Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.rendered)
    }
}

/// Why a ruleset was refused: all of its errors, and its warnings too.
#[derive(Clone)]
pub struct Error {
    diagnostics: Vec<Diagnostic>,
    files: Vec<PathBuf>,
    missing_files: Vec<PathBuf>,
}

impl Error {
    pub(crate) fn new(diagnostics: Vec<Diagnostic>, sources: &Sources) -> Self {
        Self {
            diagnostics,
            files: sources.found_paths().map(PathBuf::from).collect(),
            missing_files: sources.missing_paths().map(PathBuf::from).collect(),
        }
    }

    /// Each mistake, in the order of the files.
    #[must_use]
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.diagnostics
    }

    /// The files that were found, as in [`Loaded::files`](crate::Loaded::files).
    #[must_use]
    pub fn files(&self) -> &[PathBuf] {
        &self.files
    }

    /// The files that were looked for in vain, as in [`Loaded::missing_files`](crate::Loaded::missing_files).
    #[must_use]
    pub fn missing_files(&self) -> &[PathBuf] {
        &self.missing_files
    }
}

/// Two errors are equal when they have the same diagnostics.
impl PartialEq for Error {
    fn eq(&self, other: &Self) -> bool {
        self.diagnostics == other.diagnostics
    }
}

impl Eq for Error {}

impl Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let rendered: Vec<_> = self.diagnostics.iter().map(|diagnostic| diagnostic.rendered.as_str()).collect();
        f.write_str(&rendered.join("\n\n"))
    }
}

/// Readable, because this is what a build script's `?` or `unwrap` prints.
impl Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "the ruleset has mistakes\n\n{self}")
    }
}

impl std::error::Error for Error {}
