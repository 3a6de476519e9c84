//! Decides between the mods that change one thing.

use effects_core::diagnostic::Problem;
use effects_core::source::Span;

use super::checker::Checker;
use crate::syntax::Word;

pub(super) struct Change<T> {
    pub(super) span: Span,
    /// `None` for a removal.
    pub(super) new: Option<T>,
}

impl<T> Change<T> {
    pub(super) fn new(span: Span, new: Option<T>) -> Self {
        Self { span, new }
    }
}

impl Checker<'_> {
    /// Whether the file that holds `name` uses the one that declares it.
    pub(super) fn may_change(&mut self, name: &Word, declared: Span) -> bool {
        if self.uses(name.span.file, declared.file) {
            return true;
        }
        let help = if name.span.file == declared.file {
            "change it where it is declared, in this same file".to_owned()
        } else {
            format!("add a `use` of `{}`", self.sources[declared.file].name)
        };
        let message = format!("a file can change only the files that it uses, and `{}` is in none of them", name.text);
        self.report(Problem::error(name.span, message).related(declared, "declared here").help(help));
        false
    }

    /// The change whose file uses those of all the others. `changes` are in the order of the files.
    pub(super) fn winner<T>(&mut self, what: &str, changes: Vec<Change<T>>) -> Option<Change<T>> {
        let mut standing: Vec<Change<T>> = Vec::new();
        for change in changes {
            let file = change.span.file;
            if let Some(first) = standing.last().filter(|first| first.span.file == file) {
                let problem = Problem::error(change.span, format!("this file changes `{what}` twice"));
                self.report(problem.related(first.span, "the first change").help("keep one of them"));
                continue;
            }
            // Of two files that use each other, neither wins.
            standing.retain(|other| !self.uses(file, other.span.file) || self.uses(other.span.file, file));
            standing.push(change);
        }
        let last = standing.pop()?;
        if let Some(rival) = standing.iter().find(|rival| rival.new.is_some() || last.new.is_some()) {
            let [first, second] = [rival.span, last.span].map(|span| &self.sources[span.file].name);
            let problem = Problem::error(
                last.span,
                if first == second {
                    format!("two files called `{first}` both change `{what}`")
                } else {
                    format!("`{first}` and `{second}` both change `{what}`")
                },
            );
            let help = "let one of them `use` the other, and so win; or change it again in a file that uses both";
            self.report(problem.related(rival.span, "the other change").help(help));
        }
        Some(last)
    }
}
