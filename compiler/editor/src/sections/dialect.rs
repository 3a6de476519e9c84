//! What the editor needs to know of a dialect.

use effects_audit::File;

use super::part::Part;
use super::site::{Scope, Site};
use super::wanted::{KeyHelp, List, Wanted};

pub(super) trait Dialect: Send + Sync {
    /// The names of a file's sections, or how they start.
    fn sections(&self, home: File) -> Vec<&'static str>;

    fn keys(&self, scope: Scope<'_>) -> Vec<KeyHelp>;

    /// Whether [`Self::keys`] gives all that there are.
    fn knows_all_keys(&self) -> bool;

    /// The list that a value adds a name to, and whether its section is about that name alone.
    fn declared(&self, site: Site<'_>) -> Option<(List, bool)>;

    /// The list that the name of a section belongs to.
    fn declared_by_header(&self, scope: Scope<'_>) -> Option<List>;

    /// The file that declares the names of a list.
    fn home_of(&self, list: &List) -> Option<File>;

    /// `main` gives the file that holds the rules.
    fn wanted<'p>(&self, site: Site<'_>, main: &dyn Fn() -> &'p Part) -> Wanted<'_>;

    /// A sentence on one of the dialect's own words.
    fn describe(&self, list: &List, word: &str) -> Option<String>;

    /// The most bytes that a name may have.
    fn longest_name(&self) -> usize;
}
