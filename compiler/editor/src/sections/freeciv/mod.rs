//! Every version of Freeciv. The audit's schema describes those from 3.0 on, and `older` the names in the others.

mod description;
mod keys;
mod lists;
mod older;
mod requirements;
mod values;

use effects_audit::schema::Naming;
use effects_audit::{File, LONGEST_NAME};

use super::dialect::Dialect;
use super::part::Part;
use super::site::{Scope, Site};
use super::wanted::{KeyHelp, List, Wanted};
pub(super) use description::Freeciv;

impl Dialect for Freeciv {
    fn sections(&self, home: File) -> Vec<&'static str> {
        let layouts = self.schema.layouts(home).filter(|_| self.is_in_schema());
        layouts.map(|layout| layout.kind.naming).map(|(Naming::Exactly(name) | Naming::Prefix(name))| name).collect()
    }

    fn keys(&self, scope: Scope<'_>) -> Vec<KeyHelp> {
        self.keys_of(scope)
    }

    fn knows_all_keys(&self) -> bool {
        self.is_in_schema()
    }

    fn declared(&self, site: Site<'_>) -> Option<(List, bool)> {
        self.homes.declared(site)
    }

    fn declared_by_header(&self, _: Scope<'_>) -> Option<List> {
        None
    }

    fn home_of(&self, list: &List) -> Option<File> {
        self.homes.file_of(list)
    }

    fn wanted<'p>(&self, site: Site<'_>, _: &dyn Fn() -> &'p Part) -> Wanted<'_> {
        self.wanted_at(site)
    }

    fn describe(&self, list: &List, word: &str) -> Option<String> {
        self.describe_requirement(list, word)
    }

    fn longest_name(&self) -> usize {
        LONGEST_NAME
    }
}
