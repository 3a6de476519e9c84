//! One file of a ruleset with its includes, and the names that it declares.

use std::collections::HashMap;

use effects_audit::File;
use effects_core::source::Span;

use super::cell::Texts;
use super::outline::Outline;
use super::site::Scope;
use super::wanted::List;

pub(super) struct Part {
    pub(super) home: File,
    pub(super) outline: Outline,
    declarations: Vec<Declaration>,
    /// Positions among the declarations, by the name in lower case.
    by_name: HashMap<(List, String), Vec<usize>>,
}

/// A section whose `name` and `rule_name` are the same has two.
pub(super) struct Declaration {
    pub(super) list: List,
    pub(super) name: String,
    /// The name, without its quotes.
    pub(super) span: Span,
    /// A position among the sections.
    pub(super) section: usize,
    /// Whether the section is about this name alone, and does not just list it.
    pub(super) is_whole_section: bool,
}

impl Part {
    pub(super) fn new(home: File, outline: Outline, declarations: Vec<Declaration>) -> Self {
        let mut by_name = HashMap::<_, Vec<_>>::new();
        for (position, Declaration { list, name, .. }) in declarations.iter().enumerate() {
            by_name.entry((list.clone(), name.to_lowercase())).or_default().push(position);
        }
        Self { home, outline, declarations, by_name }
    }

    pub(super) fn declarations(&self) -> &[Declaration] {
        &self.declarations
    }

    /// Those of the name, whatever its case.
    pub(super) fn named(&self, list: &List, name: &str) -> impl Iterator<Item = &Declaration> + Clone + use<'_> {
        let positions = self.by_name.get(&(list.clone(), name.to_lowercase()));
        positions.into_iter().flatten().map(|&position| &self.declarations[position])
    }

    /// Freeciv 2.0 can have two names that differ only in case, so one that is spelt the same comes first.
    pub(super) fn find(&self, list: &List, name: &str) -> Option<&Declaration> {
        let mut named = self.named(list, name);
        named.clone().find(|declared| declared.name == name && declared.is_whole_section).or_else(|| named.next())
    }

    pub(super) fn scopes<'a>(&'a self, texts: Texts<'a>) -> impl Iterator<Item = Scope<'a>> {
        Scope::all(&self.outline, texts, self.home)
    }

    pub(super) fn scope_of<'a>(&'a self, declaration: &Declaration, texts: Texts<'a>) -> Scope<'a> {
        Scope::new(&self.outline, declaration.section, texts, self.home)
    }
}
