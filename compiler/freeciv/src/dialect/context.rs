//! The files of the ruleset that is being lowered.

use super::kept::Kept;
use crate::syntax::{Document, Flavor, Reader};
use effects_core::diagnostic::{Problem, Report};
use effects_core::source::{FileId, ReadError, Sources, Span};

/// What a lowering reads from and reports to.
pub(super) struct Context<'a> {
    pub(super) sources: &'a mut Sources,
    pub(super) report: &'a mut Report,
    pub(super) reader: Reader,
    /// The file that the user named.
    pub(super) main: FileId,
    /// Whether a Freeciv dialect may read from the parent of the ruleset's folder.
    pub(super) may_search_parent: bool,
    /// Whether an option chose the dialect, so that the file need not name it.
    pub(super) is_chosen: bool,
    /// Where the parsed files go, if the caller will check them further.
    pub(super) kept: Option<&'a mut Kept>,
}

impl Context<'_> {
    /// Reads the main file. Its missing includes are left to the caller.
    pub(super) fn read_main(&mut self, flavor: Flavor) -> Document {
        self.reader.read(self.sources, self.main, flavor, self.report)
    }

    /// Reads another file of a Freeciv ruleset, if there is one. Its missing includes are left to the caller.
    pub(super) fn read_sibling(&mut self, file_name: &str, flavor: Flavor) -> Option<Document> {
        match self.sources.find_sibling(file_name) {
            Ok(file) => Some(self.reader.read(self.sources, file, flavor, self.report)),
            Err(ReadError::Missing { .. }) => None,
            Err(error) => {
                self.report.push(Problem::unreadable(None, file_name, &error));
                None
            }
        }
    }

    /// Freeciv's includes start with a ruleset's name, so they need the folder's parent.
    pub(super) fn search_parent(&mut self) {
        self.sources.search_parent(self.may_search_parent);
    }
}

/// The words of `options` in `[datafile]`.
pub(super) fn options(document: &Document) -> Vec<&str> {
    let options = document.section("datafile").and_then(|datafile| datafile.text("options"));
    options.unwrap_or_default().split_whitespace().collect()
}

/// Where `options` is, or else the start of the main file.
pub(super) fn options_span(document: &Document, main: FileId) -> Span {
    let options = document.section("datafile").and_then(|datafile| datafile.value("options"));
    options.map_or(Span::new(main, 0..0), |options| options.span)
}
