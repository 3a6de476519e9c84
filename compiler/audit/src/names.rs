//! The names that a ruleset defines, looked up as the engine does.

use std::collections::HashMap;

use effects_core::diagnostic::{MOST_LISTED, Problem, quoted_list};
use effects_freeciv::dialect::modern::Version;
use effects_freeciv::dialect::without_qualifier;
use effects_freeciv::syntax::Section;

use crate::findings::Findings;
use crate::porting::name_with_history;
use crate::read::{self, Text};
use crate::ruleset::Ruleset;
use crate::schema::{Defined, List};

/// The engine cuts a name to so many bytes where it is defined, but not where it is mentioned.
pub const LONGEST_NAME: usize = 47;

pub struct Names<'a> {
    version: Version,
    listings: Vec<Listing<'a>>,
}

#[derive(Default)]
struct Listing<'a> {
    names: Vec<&'a str>,
    /// By name in lower case. Of two sections with one name, the first counts.
    sections: HashMap<String, Option<&'a Section>>,
    /// Whether a missing file or a mistake may have cost it some names.
    is_partial: bool,
}

impl<'a> Names<'a> {
    pub fn new(ruleset: &Ruleset<'a>) -> Self {
        Self { version: ruleset.version, listings: List::ALL.iter().map(|&list| Listing::new(list, ruleset)).collect() }
    }

    pub fn all(&self, list: List) -> &[&'a str] {
        &self.listings[list as usize].names
    }

    pub fn has(&self, list: List, name: &str) -> bool {
        self.listings[list as usize].sections.contains_key(&key(list, name))
    }

    /// Whether the name is certainly not in the list.
    pub fn lacks(&self, list: List, name: &str) -> bool {
        !self.listings[list as usize].is_partial && !self.has(list, name)
    }

    /// The section that defines the name.
    pub fn section(&self, list: List, name: &str) -> Option<&'a Section> {
        *self.listings[list as usize].sections.get(&key(list, name))?
    }

    /// The mistake of mentioning a name that the list lacks. `also` are other words that would do.
    pub fn unknown(&self, list: List, mention: Text<'_>, also: &[&str], findings: &Findings) -> Problem {
        let names = self.all(list);
        let remedy = match list.defined() {
            Defined::Sections(file, _) => format!("use a name from {}, or add this one there", file.name()),
            Defined::Control(file, ..) => format!("use a built-in flag, or declare this one in {}", file.name()),
            Defined::Nowhere if names.len() > MOST_LISTED => format!("use one of the {} that there are", names.len()),
            Defined::Nowhere => format!("use {}", quoted_list(names.iter().copied())),
        };
        if mention.text.is_empty() {
            return Problem::error(mention.span, format!("an empty text names no {}", list.what())).help(remedy);
        }
        let candidates = findings.searchable(names).iter().chain(also).copied().filter(|name| !name.is_empty());
        let problem = Problem::error(mention.span, format!("unknown {} `{}`", list.what(), mention.text));
        name_with_history(problem.suggest(mention.text, candidates, remedy), list, mention.text, self.version)
    }
}

impl<'a> Listing<'a> {
    fn new(list: List, ruleset: &Ruleset<'a>) -> Self {
        let mut listing = Self::default();
        list.built_in(ruleset.version).for_each(|name| listing.add(name, None));
        match list.defined() {
            Defined::Nowhere => {}
            Defined::Sections(file, prefix) => {
                listing.is_partial = !ruleset.files.is_complete(file);
                for section in ruleset.sections(file, prefix) {
                    match rule_name(section) {
                        Some(name) => listing.add(cut(name.text), Some(section)),
                        // The engine lets only a style go without a name.
                        None => listing.is_partial |= list != List::Style,
                    }
                }
            }
            Defined::Control(file, table, _) => {
                let control = ruleset.section(file, "control");
                listing.is_partial = !ruleset.files.is_complete(file) || control.is_some_and(read::is_damaged);
                for (name, _) in control.into_iter().flat_map(|control| read::rows(control, table, "name")) {
                    listing.add(without_qualifier(name.text), None);
                }
            }
        }
        listing
    }

    fn add(&mut self, name: &'a str, section: Option<&'a Section>) {
        self.names.push(name);
        self.sections.entry(name.to_lowercase()).or_insert(section);
    }
}

/// The name by which rules know what `section` defines.
pub fn rule_name(section: &Section) -> Option<Text<'_>> {
    let name = read::text(section, "name")?;
    Some(read::text(section, "rule_name").unwrap_or(Text { text: without_qualifier(name.text), ..name }))
}

fn key(list: List, name: &str) -> String {
    if matches!(list.defined(), Defined::Sections(..)) { without_qualifier(name) } else { name }.to_lowercase()
}

fn cut(name: &str) -> &str {
    (0..=LONGEST_NAME).rev().find_map(|end| name.get(..end).filter(|_| name.len() > LONGEST_NAME)).unwrap_or(name)
}
