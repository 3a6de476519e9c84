//! One mistake, and what is said of it.

use super::lint::Lint;
use super::suggest::{closest, quoted_list};
use crate::limits::{MAX_BYTES, MAX_NAME_LENGTH};
use crate::source::{Edit, RULES_FILES, ReadError, Span};

/// One mistake, as a stage reports it.
#[derive(Clone, Debug)]
#[must_use]
pub struct Problem {
    /// For a lint this is decided last, from the options.
    pub is_error: bool,
    pub lint: Option<&'static Lint>,
    pub message: String,
    /// Missing only where no file is to blame, as for a wrong option.
    pub span: Option<Span>,
    /// Other places that take part.
    pub related: Vec<(Span, String)>,
    pub notes: Vec<String>,
    /// What to do about it.
    pub help: Option<String>,
    /// Edits that together mend it. Empty unless they are certainly what the author meant.
    pub fix: Vec<Edit>,
    /// A word, and what the help takes it to be a slip for. An editor offers that, but `--fix` does not.
    pub guess: Option<(Span, String)>,
    pub code: Option<Code>,
}

/// Marks a sort of problem for a later stage, which must not depend on its wording. No user sees it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Code(pub &'static str);

impl Code {
    /// One more data folder may mend it.
    pub const NEEDS_DATA_FOLDER: Self = Self("needs_data_folder");
}

impl Problem {
    /// A mistake that stops the build.
    pub fn error(span: impl Into<Option<Span>>, message: impl Into<String>) -> Self {
        let (span, message) = (span.into(), message.into());
        let (related, notes, fix) = Default::default();
        Self { is_error: true, lint: None, message, span, related, notes, help: None, fix, guess: None, code: None }
    }

    /// A mistake whose level the user can set.
    pub fn lint(lint: &'static Lint, span: Span, message: impl Into<String>) -> Self {
        Self::error(span, message).as_lint(lint)
    }

    /// The same finding, for where it need not stop the build.
    pub fn as_lint(self, lint: &'static Lint) -> Self {
        Self { is_error: false, lint: Some(lint), ..self }
    }

    /// The same finding, for where the engine cannot do without what is lost.
    pub fn as_error(self) -> Self {
        Self { is_error: true, lint: None, ..self }
    }

    /// A file that could not be read. `name` is the file as the user wrote it.
    pub fn unreadable(span: impl Into<Option<Span>>, name: &str, error: &ReadError) -> Self {
        let span = span.into();
        let problem = |message| Self::error(span, message);
        match error {
            ReadError::Missing { tried } => {
                let problem = tried.iter().fold(problem(format!("cannot find `{name}`")), |problem, path| {
                    problem.note(format!("tried `{path}`"))
                });
                if span.is_some() {
                    problem.ask_for_folder("correct the name, or")
                } else {
                    problem.help("correct the path")
                }
            }
            ReadError::NoRulesFile => problem(format!("the folder `{name}` holds no ruleset")).help(format!(
                "name a ruleset's file, or a folder that has a `.rules` file, {}",
                quoted_list(RULES_FILES)
            )),
            ReadError::OutsideDataPath => {
                problem(format!("`{name}` is outside the ruleset's folder and the data folders"))
                    .ask_for_folder("if you trust it,")
            }
            ReadError::LinkLeadsOut(link) => {
                problem(format!("the target of the link `{link}` is outside the ruleset's folder and the data folders"))
                    .ask_for_folder("put a copy in the link's place, or if you trust the target,")
            }
            ReadError::NotAFile => problem(format!("`{name}` is not a regular file")).help("name a text file"),
            ReadError::NotText => problem(format!("`{name}` is not UTF-8 text: it holds zero bytes"))
                .note("UTF-16 is read only with a byte order mark")
                .help("save the file as UTF-8"),
            ReadError::TooLarge => {
                problem(format!("`{name}` takes the ruleset past the limit of {} MB", MAX_BYTES >> 20))
                    .help("make the ruleset smaller")
            }
            ReadError::Unreadable(error) => {
                problem(format!("cannot read `{name}`: {error}")).help("check the file's permissions")
            }
        }
    }

    fn ask_for_folder(self, lead: &str) -> Self {
        const ADD_FOLDER: &str = "add its folder as a data folder (`data_dirs` in the macro, `data_dir` in a build \
                                  script, `--data-dir` or `FREECIV_DATA_PATH` for the command)";
        self.help(format!("{lead} {ADD_FOLDER}")).code(Code::NEEDS_DATA_FOLDER)
    }

    /// A word that is none of a few `known` ones. `what` is for the message: "range".
    pub fn unknown<'a>(
        what: &str,
        typed: &str,
        span: impl Into<Option<Span>>,
        known: impl Iterator<Item = &'a str> + Clone,
    ) -> Self {
        let all = format!("use {}", quoted_list(known.clone()));
        Self::error(span, format!("unknown {what} `{typed}`")).suggest(typed, known, all)
    }

    /// An error if `name` is too long.
    #[must_use]
    pub fn long_name(name: &str, span: impl Into<Option<Span>>) -> Option<Self> {
        (name.len() > MAX_NAME_LENGTH && name.chars().count() > MAX_NAME_LENGTH).then(|| {
            Self::error(span, format!("this name is longer than the limit of {MAX_NAME_LENGTH} characters"))
                .help("shorten it")
        })
    }

    pub fn related(mut self, span: impl Into<Option<Span>>, label: impl Into<String>) -> Self {
        self.related.extend(span.into().map(|span| (span, label.into())));
        self
    }

    pub fn note(mut self, note: impl Into<String>) -> Self {
        self.notes.push(note.into());
        self
    }

    /// It takes the place of any earlier help, and of the guess that came with that.
    pub fn help(self, help: impl Into<String>) -> Self {
        Self { help: Some(help.into()), guess: None, ..self }
    }

    pub fn code(self, code: Code) -> Self {
        Self { code: Some(code), ..self }
    }

    /// Records that the help takes the word at `slip` for `meant`.
    pub fn guess(self, slip: impl Into<Option<Span>>, meant: &str) -> Self {
        Self { guess: slip.into().map(|slip| (slip, meant.to_owned())), ..self }
    }

    /// Helps with a guess at the word that the problem is about.
    pub fn did_you_mean(self, meant: &str) -> Self {
        let slip = self.span;
        self.help(format!("did you mean `{meant}`?")).guess(slip, meant)
    }

    /// Adds an edit to the fix. `replacement` is one line at most.
    pub fn fix(mut self, span: Span, replacement: impl Into<String>) -> Self {
        self.fix.push(Edit { span, replacement: replacement.into() });
        self
    }

    /// Helps with the candidate that `typed` is closest to, or else with `otherwise`.
    pub fn suggest<'a>(
        self,
        typed: &str,
        candidates: impl IntoIterator<Item = &'a str>,
        otherwise: impl Into<String>,
    ) -> Self {
        let candidate = closest(typed, candidates);
        let problem = self.with_unseen_cause(typed, candidate);
        match candidate {
            _ if typed.contains(char::REPLACEMENT_CHARACTER) => problem.help("save the file as UTF-8"),
            Some(candidate) => problem.did_you_mean(candidate),
            None => problem.help(otherwise),
        }
    }
}
