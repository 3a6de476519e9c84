//! `+effects-1`, in which a ruleset declares its own kinds, facts and effects.

use std::borrow::Cow;

use effects_audit::File;
use effects_core::limits::MAX_NAME_LENGTH;

use super::dialect::Dialect;
use super::part::Part;
use super::site::{Scope, Site};
use super::wanted::{CONDITIONS, EFFECTS, FACTS, KINDS, KeyHelp, List, RULE_GROUPS, RULES, Wanted};

pub(super) struct Own;

const ROW: &[&str] = &["type", "name", "present", "of", "at_least"];
const VALUE: &[&str] = &["name", "label", "help", "rust_name", "aliases"];
const SECTIONS: [&str; 6] = ["datafile", "kind_", "fact_", "effect_", "condition_", "rule_"];

/// The sections that have a key, its name, what it takes, and its columns.
const KEYS: &[(&str, &str, &str, &[&str])] = &[
    ("datafile", "options", "the dialect: \"+effects-1\"", &[]),
    ("datafile", "description", "a text", &[]),
    ("kind fact effect condition", "name", "the name that rules use; required", &[]),
    ("kind", "values", "a list of names, or a table", VALUE),
    ("fact", "one", "the kind of which the fact is one value", &[]),
    ("fact", "set", "the kind of which the fact is a set", &[]),
    ("fact", "counts", "the kind of which the fact counts each value", &[]),
    ("fact", "number", "the least and the greatest number", &[]),
    ("fact", "flag", "TRUE, for a fact that is on or off", &[]),
    ("fact", "roles", "whom the fact may be about, the default first", &[]),
    ("effect", "base", "where the amount starts; 0 by default", &[]),
    ("effect", "limits", "the least and the greatest amount", &[]),
    ("effect", "stacking", "which of the rules that add count; \"Sum\" by default", &[]),
    ("rule", "effect", "the effect that it feeds; required", &[]),
    ("rule", "value", "a number with at most three decimals; required", &[]),
    ("rule", "op", "what the value does; \"Add\" by default", &[]),
    ("rule", "per", "a count, a number or an effect that multiplies the value", &[]),
    ("rule", "group", "a group, of which only the best bonus and the worst penalty count", &[]),
    ("rule", "priority", "a whole number that decides between overrides; 0 by default", &[]),
    ("rule", "replaces", "the sections of the rules that it takes the place of", &[]),
    ("rule", "removes", "the sections of the rules to take away", &[]),
    ("condition rule", "reqs", "a table, of which every row must hold", ROW),
    ("condition rule", "any", "a table, of which one row must hold", ROW),
    ("effect condition rule", "label", "what players see", &[]),
    ("kind fact effect condition", "help", "texts, each a paragraph", &[]),
    ("kind fact effect", "rust_name", "the name in Rust", &[]),
    ("fact effect", "aliases", "former names, which saved games may hold", &[]),
];

impl Dialect for Own {
    fn sections(&self, _: File) -> Vec<&'static str> {
        SECTIONS.to_vec()
    }

    fn keys(&self, scope: Scope<'_>) -> Vec<KeyHelp> {
        let own = KEYS.iter().filter(|(sections, ..)| sections.split(' ').any(|section| section == prefix(scope)));
        own.map(|&(_, name, takes, columns)| KeyHelp {
            name: name.into(),
            takes: takes.into(),
            columns: columns.into(),
        })
        .collect()
    }

    fn knows_all_keys(&self) -> bool {
        true
    }

    fn declared(&self, site: Site<'_>) -> Option<(List, bool)> {
        let own_name = || site.scope.value("name");
        Some(match (prefix(site.scope), site.key, site.column) {
            ("kind", "name", "") => (KINDS, true),
            ("fact", "name", "") => (FACTS, true),
            ("effect", "name", "") => (EFFECTS, true),
            ("condition", "name", "") => (CONDITIONS, true),
            ("kind", "values", "" | "name") => (values_of(&own_name()?), false),
            ("fact", "roles", "") => (roles_of(&own_name()?), false),
            ("rule", "group", "") => (RULE_GROUPS, false),
            _ => return None,
        })
    }

    fn declared_by_header(&self, scope: Scope<'_>) -> Option<List> {
        (prefix(scope) == "rule").then_some(RULES)
    }

    fn home_of(&self, _: &List) -> Option<File> {
        Some(File::Effects)
    }

    fn wanted<'p>(&self, site: Site<'_>, main: &dyn Fn() -> &'p Part) -> Wanted<'_> {
        let word = |position: usize| site.row.get(position).map(|cell| cell.name(site.scope.texts));
        let row = || Head::new(site.beside("type"), site.beside("name"), site.scope, main());
        match (prefix(site.scope), site.key, site.column) {
            ("datafile", "options", _) => Wanted::name(List::new("dialect"), ["+effects-1"]),
            ("fact", "one" | "set" | "counts", _) => Wanted::name(KINDS, []),
            ("fact", "flag", _) | (_, "reqs" | "any", "present") => Wanted::Boolean,
            ("effect", "stacking", _) => Wanted::name(List::new("stacking"), ["Sum", "Max", "Min"]),
            ("rule", "effect", _) => Wanted::name(EFFECTS, []),
            ("rule", "op", _) => Wanted::name(List::new("operation"), ["Add", "Percent", "Multiply", "Override"]),
            ("rule", "group", _) => Wanted::name(RULE_GROUPS, []),
            ("rule", "replaces" | "removes", _) => Wanted::name(RULES, []),
            ("rule", "per", _) => {
                let head = Head::new(word(0), word(1), site.scope, main());
                match site.position {
                    0 => head.first(&["Effect"]),
                    1 if head.names.is_some() => one_of(head.names),
                    _ => one_of(head.roles),
                }
            }
            (_, "reqs" | "any", "type") => row().first(&["Effect", "Condition"]),
            (_, "reqs" | "any", "name") => one_of(row().names),
            (_, "reqs" | "any", "of") => one_of(row().roles),
            _ => Wanted::Free,
        }
    }

    fn describe(&self, list: &List, word: &str) -> Option<String> {
        let sentence = match (list.what, word) {
            ("operation", "Add") => "Adds the value to the base.",
            ("operation", "Percent") => "Adds the value to the percentage that scales the sum.",
            ("operation", "Multiply") => "Multiplies the amount, after the percentages.",
            ("operation", "Override") => "Takes the amount's place. The highest priority wins.",
            ("stacking", "Sum") => "Every rule that adds counts.",
            ("stacking", "Max") => "Of the rules that add, only the largest counts.",
            ("stacking", "Min") => "Of the rules that add, only the smallest counts.",
            _ => return None,
        };
        Some(sentence.to_owned())
    }

    fn longest_name(&self) -> usize {
        MAX_NAME_LENGTH
    }
}

/// What follows from the first word of a row or of a `per`.
#[derive(Default)]
struct Head {
    /// Whether it is the word "Effect" or "Condition", which a fact may have as its name too.
    is_keyword: bool,
    names: Option<List>,
    roles: Option<List>,
}

impl Head {
    fn new(first: Option<Cow<'_, str>>, next: Option<Cow<'_, str>>, scope: Scope<'_>, main: &Part) -> Self {
        let (first, next) = (first.unwrap_or_default(), next.unwrap_or_default());
        let keyword = [EFFECTS, CONDITIONS].into_iter().find(|list| list.what.eq_ignore_ascii_case(&first));
        match (main.find(&FACTS, &first), keyword) {
            (fact, Some(list)) if fact.is_none() || main.find(&list, &next).is_some() => {
                Self { is_keyword: true, names: Some(list), roles: None }
            }
            (Some(fact), _) => {
                // The declaration is in the snapshot's text, even if the row is in a newer one.
                let declared = main.scope_of(fact, scope.texts.without_draft());
                let kind = ["one", "set", "counts"].into_iter().find_map(|key| declared.value(key));
                Self { is_keyword: false, names: kind.map(|kind| values_of(&kind)), roles: Some(roles_of(&fact.name)) }
            }
            (None, _) => Self::default(),
        }
    }

    fn first(&self, keywords: &[&'static str]) -> Wanted<'static> {
        let lists = if self.is_keyword { vec![List::new("keyword")] } else { vec![FACTS, EFFECTS] };
        Wanted::Name { lists, words: keywords.to_vec() }
    }
}

fn one_of(list: Option<List>) -> Wanted<'static> {
    list.map_or(Wanted::Unknown, |list| Wanted::name(list, []))
}

fn prefix(scope: Scope<'_>) -> &str {
    scope.name.split('_').next().unwrap_or_default()
}

fn values_of(kind: &str) -> List {
    List { what: "value", owner: kind.to_lowercase() }
}

fn roles_of(fact: &str) -> List {
    List { what: "role", owner: fact.to_lowercase() }
}
