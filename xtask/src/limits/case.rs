//! One thing to measure.

pub const MEGABYTE: usize = 1 << 20;
/// What an analysis says of a ruleset without errors.
pub const ACCEPTED: &str = "accepted";

/// Each file's name and text.
pub type Files = Vec<(String, String)>;

pub struct Case {
    pub name: String,
    pub files: Box<dyn Fn() -> anyhow::Result<Files>>,
    pub work: Work,
    /// What it must print. A case that is refused for another cause would measure nothing.
    pub expected: &'static str,
}

/// What is done in the folder of a case's files.
#[derive(Clone)]
pub enum Work {
    /// All that a macro does before it emits.
    Analysis,
    /// The command, with these arguments.
    Command(&'static str),
    /// The language server opens this file, meets an edit, and answers some requests.
    Server(&'static str),
    /// The program `many-modifiers`, with these arguments.
    Modifiers(String),
}

impl Case {
    pub fn new(
        name: impl Into<String>,
        work: Work,
        expected: &'static str,
        files: impl Fn() -> Files + 'static,
    ) -> Self {
        Self { name: name.into(), files: Box::new(move || Ok(files())), work, expected }
    }

    pub fn analysis(name: &str, expected: &'static str, files: fn() -> Files) -> Self {
        Self::new(name, Work::Analysis, expected, files)
    }
}

/// `pattern` for each number below `count`, with `#` for the number and `@` for the next.
pub fn repeat(pattern: &str, count: usize) -> String {
    let pieces: Vec<Vec<_>> = pattern.split('#').map(|piece| piece.split('@').collect()).collect();
    let numbered = |number: usize| {
        let next = (number + 1).to_string();
        pieces.iter().map(|piece| piece.join(&next)).collect::<Vec<_>>().join(&number.to_string())
    };
    (0..count).map(numbered).collect()
}
