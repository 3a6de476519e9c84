//! A whole explanation.

use alloc::string::String;
use core::fmt::{self, Display};

use super::node::Node;
use super::printer::Printer;

/// Why an effect has its value. It borrows nothing.
///
/// | Format | Shows |
/// | --- | --- |
/// | `{}` | The [`tooltip`](Self::tooltip), for players |
/// | `{:#}` | [`everything`](Self::everything), with exact numbers and places, for designers |
/// | `{:.1}`, `{:#.2}` | Only so many levels below the first line |
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Tree {
    pub(crate) tooltip: Node,
    pub(crate) everything: Node,
}

impl Tree {
    /// The effect, with what a player wants to know of it.
    ///
    /// A `let` or a private effect without a label of its own is looked through. What changed nothing is left out.
    #[must_use]
    pub fn tooltip(&self) -> &Node {
        &self.tooltip
    }

    /// The effect, with every step, formula and condition that it came from.
    #[must_use]
    pub fn everything(&self) -> &Node {
        &self.everything
    }

    /// Shows the tree in a game's own words.
    ///
    /// `translate` takes a [key](super::Label::key). Where it gives `None`, the text is not changed.
    ///
    /// ```
    /// fn in_french(tree: &effects_runtime::explain::Tree) -> String {
    ///     tree.translated(|key| (key == "effect.Damage").then_some("Dégâts")).to_string()
    /// }
    /// ```
    #[must_use]
    pub fn translated<S: Into<String>>(&self, translate: impl Fn(&str) -> Option<S>) -> impl Display {
        Translated(self, move |key: &str| translate(key).map(Into::into))
    }
}

impl Display for Tree {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Translated(self, |_: &str| None).fmt(f)
    }
}

struct Translated<'a, T>(&'a Tree, T);

impl<T: Fn(&str) -> Option<String>> Display for Translated<'_, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let printer = Printer { translate: &self.1, is_full: f.alternate() };
        printer.print(if f.alternate() { &self.0.everything } else { &self.0.tooltip }, f)
    }
}
