//! Resolves the names that a ruleset mentions.

use std::collections::HashMap;

use super::fields::Text;
use effects_core::diagnostic::{Problem, Report};
use effects_core::limits::MAX_VALUES;
use effects_core::model::Name;

/// One list of names: a kind's values, say, or the effects. A name is known by its position.
#[derive(Debug)]
pub struct Names {
    /// What one is called in a message: "tech".
    what: String,
    /// What to do about an unknown name that is close to none.
    remedy: String,
    ignores_case: bool,
    origin: Origin,
    list: Vec<Name>,
    positions: HashMap<String, usize>,
}

/// Where a list's names come from, which decides what mentioning another one does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    /// Any other name is an error.
    Declared,
    /// Nothing declares them, so each name that is mentioned joins the list.
    Inferred,
    /// An error has cost the list some names, so an unknown one is no further news.
    Damaged,
    /// The list has passed the limit, so it is damaged and takes no more.
    Overflowed,
}

impl Names {
    pub fn new(what: impl Into<String>, remedy: impl Into<String>) -> Self {
        let (what, remedy) = (what.into(), remedy.into());
        Self { what, remedy, ignores_case: true, origin: Origin::Declared, list: Vec::new(), positions: HashMap::new() }
    }

    /// Call this before any name is declared.
    pub fn case_sensitive(self) -> Self {
        Self { ignores_case: false, ..self }
    }

    pub fn set_origin(&mut self, origin: Origin) {
        if !self.is_full() {
            self.origin = origin;
        }
    }

    pub fn is_damaged(&self) -> bool {
        matches!(self.origin, Origin::Damaged | Origin::Overflowed)
    }

    /// Whether a name past the limit was reported, so that reading more of them is wasted work.
    pub fn is_full(&self) -> bool {
        self.origin == Origin::Overflowed
    }

    pub fn is_inferred(&self) -> bool {
        self.origin == Origin::Inferred
    }

    /// Adds a name, unless it is unusable or already there.
    pub fn declare(&mut self, name: Name, report: &mut Report) -> Option<usize> {
        if self.is_full() {
            return None;
        }
        let problem = if let Some(first) = self.find(&name.rule_name) {
            Problem::error(name.span, format!("the {} `{}` is defined twice", self.what, name.rule_name))
                .related(self.list[first].span, "first defined here")
                .help("rename one of them")
        } else if let Some(problem) =
            [&name.rule_name, &name.label].iter().find_map(|text| Problem::long_name(text, name.span))
        {
            self.origin = Origin::Damaged;
            problem
        } else if name.rule_name.contains('\u{fffd}') || name.label.contains('\u{fffd}') {
            self.origin = Origin::Damaged;
            Problem::error(name.span, "this name holds bytes that are not UTF-8").help("save the file as UTF-8")
        } else if name.rule_name.trim().is_empty() {
            Problem::error(name.span, format!("this {} has an empty name", self.what)).help("give it a name")
        } else if self.list.len() == MAX_VALUES {
            self.origin = Origin::Overflowed;
            let message = format!("the {} `{}` is past the limit of {MAX_VALUES} names", self.what, name.rule_name);
            Problem::error(name.span, message).help("use fewer")
        } else {
            self.positions.insert(self.key(&name.rule_name), self.list.len());
            self.list.push(Name { is_case_sensitive: !self.ignores_case, ..name });
            return Some(self.list.len() - 1);
        };
        report.push(problem);
        None
    }

    /// The position of a name that a rule mentions.
    pub fn resolve(&mut self, mention: Text<'_>, report: &mut Report) -> Option<usize> {
        self.resolve_with(mention, report, |problem| problem)
    }

    /// The same, where `explain` may add to the error for an unknown name.
    pub fn resolve_with(
        &mut self,
        mention: Text<'_>,
        report: &mut Report,
        explain: impl FnOnce(Problem) -> Problem,
    ) -> Option<usize> {
        let found = self.find(mention.text);
        match self.origin {
            _ if found.is_some() => {}
            Origin::Inferred => return self.declare(Name::new(mention.text, mention.span), report),
            Origin::Declared if !report.is_full() => {
                let problem = Problem::error(mention.span, format!("unknown {} `{}`", self.what, mention.text));
                let candidates = report.searchable(&self.list).iter().map(|name| name.rule_name.as_str());
                report.push(explain(problem.suggest(mention.text, candidates, &self.remedy)));
            }
            Origin::Declared | Origin::Damaged | Origin::Overflowed => {}
        }
        found
    }

    /// The position of a name, in silence.
    pub fn find(&self, name: &str) -> Option<usize> {
        self.positions.get(&self.key(name)).copied()
    }

    pub fn list(&self) -> &[Name] {
        &self.list
    }

    pub fn into_list(self) -> Vec<Name> {
        self.list
    }

    fn key(&self, name: &str) -> String {
        if self.ignores_case { name.to_ascii_lowercase() } else { name.to_owned() }
    }
}
