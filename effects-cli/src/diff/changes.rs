//! What was found to differ, as text or as JSON.

use effects_audit::range::Range;
use effects_compiler::source::{Sources, Span};
use serde_json::{Value, json};

use crate::output::{BAD, CHANGED, GOOD, Output, PLAIN};
use crate::{range, wording};

#[derive(Default)]
pub struct Changes {
    /// Those of one subject are together.
    pub list: Vec<Change>,
    /// They follow from the changes, and so are not counted with them.
    pub ranges: Vec<MovedRange>,
    /// What could not be compared.
    pub notes: Vec<String>,
}

pub struct Change {
    /// The effect, kind or other name that it comes under.
    pub subject: String,
    pub verb: Verb,
    pub text: String,
    /// The old and the new value, where the change is from one to another.
    pub values: Option<[String; 2]>,
    /// Whether the values are too long for one line, so that they are shown in place of `text`.
    pub is_restated: bool,
    pub details: Vec<String>,
    /// In the earlier ruleset for what is removed, and otherwise in the later.
    pub place: Option<Place>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Verb {
    Added,
    Removed,
    Changed,
}

pub struct Place {
    file: String,
    line: u32,
    column: u32,
}

pub struct MovedRange {
    pub effect: String,
    pub ranges: [Range; 2],
}

impl Place {
    pub fn of(sources: &Sources, span: impl Into<Option<Span>>) -> Option<Self> {
        let span = span.into()?;
        let (line, column) = sources[span.file].line_and_column(span);
        Some(Self { file: sources[span.file].shown.clone(), line, column })
    }
}

impl Change {
    pub fn new(subject: &str, verb: Verb, text: impl Into<String>) -> Self {
        let (subject, text) = (subject.to_owned(), text.into());
        Self { subject, verb, text, values: None, is_restated: false, details: Vec::new(), place: None }
    }

    /// "Axe.power: 12 -> 9".
    pub fn of_value(subject: &str, what: &str, values: [String; 2]) -> Self {
        let change = Self::new(subject, Verb::Changed, format!("{what}: {} -> {}", values[0], values[1]));
        Self { values: Some(values), ..change }
    }

    /// A whole declaration or line, before and after.
    pub fn restated(subject: &str, values: [String; 2]) -> Self {
        let change = Self::new(subject, Verb::Changed, &values[1]);
        Self { values: Some(values), is_restated: true, ..change }
    }

    pub fn at(self, place: Option<Place>) -> Self {
        Self { place, ..self }
    }

    fn word(&self) -> &'static str {
        match self.verb {
            Verb::Added => "added",
            Verb::Removed => "removed",
            Verb::Changed => "changed",
        }
    }

    fn revision<'a>(&self, revisions: [Option<&'a str>; 2]) -> Option<&'a str> {
        revisions[usize::from(self.verb != Verb::Removed)]
    }

    fn show(&self, revisions: [Option<&str>; 2], output: &mut Output) {
        let style = match self.verb {
            Verb::Added => GOOD,
            Verb::Removed => BAD,
            Verb::Changed => CHANGED,
        };
        let text = match self.values.as_ref().filter(|_| self.is_restated) {
            Some([old, new]) => {
                output.line(PLAIN, format!("  changed  {old}"));
                format!("       to  {new}")
            }
            None => format!("  {:7}  {}", self.word(), self.text),
        };
        let revision = self.revision(revisions).map(|revision| format!("{revision}:")).unwrap_or_default();
        match &self.place {
            Some(Place { file, line, column }) => {
                output.placed(style, text, &format!("{revision}{file}:{line}:{column}"));
            }
            None => output.line(style, text),
        }
        for detail in &self.details {
            output.line(PLAIN, format!("           {detail}"));
        }
    }
}

impl Changes {
    /// `revisions` are those that the earlier and the later ruleset were read from.
    pub fn show(&self, revisions: [Option<&str>; 2], output: &mut Output) {
        for changes in self.list.chunk_by(|a, b| a.subject == b.subject) {
            output.heading(&changes[0].subject);
            for change in changes {
                change.show(revisions, output);
            }
        }
        if !self.ranges.is_empty() {
            output.heading("Ranges that moved");
        }
        for MovedRange { effect, ranges: [old, new] } in &self.ranges {
            output.line(CHANGED, format!("  {effect}: {} -> {}", range::in_words(old), range::in_words(new)));
        }
        output.gap();
        for note in &self.notes {
            output.line(PLAIN, note);
        }
        match self.list.len() {
            0 => output.line(PLAIN, "No change in meaning."),
            count => output.line(PLAIN, format!("{}.", wording::count(count, "change"))),
        }
    }

    pub fn json(&self, revisions: [Option<&str>; 2]) -> Value {
        let change = |change: &Change| {
            let (values, place) = (change.values.as_ref(), change.place.as_ref());
            json!({
                "subject": change.subject,
                "change": change.word(),
                "text": change.text,
                "before": values.map(|[old, _]| old),
                "after": values.map(|[_, new]| new),
                "details": change.details,
                "revision": place.and(change.revision(revisions)),
                "file": place.map(|place| &place.file),
                "line": place.map(|place| place.line),
                "column": place.map(|place| place.column),
            })
        };
        let ends = |Range { least, greatest }: &Range| {
            let is_exact = least.is_exact() && greatest.is_exact();
            json!({ "least": least.reached, "greatest": greatest.reached, "exact": is_exact })
        };
        let moved = |moved: &MovedRange| {
            let [before, after] = moved.ranges.each_ref().map(ends);
            json!({ "effect": moved.effect, "before": before, "after": after })
        };
        json!({
            "changes": self.list.iter().map(change).collect::<Vec<_>>(),
            "ranges": self.ranges.iter().map(moved).collect::<Vec<_>>(),
            "notes": self.notes,
        })
    }
}
