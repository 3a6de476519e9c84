//! Renames a tech, a building or anything else that a ruleset declares, in all its files.

use std::collections::BTreeSet;

use effects_core::source::{Edit, Memory, Span};
use effects_core::text::is_control;

use super::leftovers;
use super::mentions::{Mention, Standing, Thing, is_same};
use super::ruleset::Ruleset;
use super::site::Scope;
use super::wanted::{RULE_GROUPS, RULES, Wanted};
use crate::answers::{Position, Rename};

impl Ruleset {
    pub(super) fn renamable(&self, at: Position) -> Result<(Span, Thing), String> {
        let Some(Mention { thing, span, standing }) = self.mention_at(at) else {
            let is_label = self.site_at(at).is_some_and(|it| it.key == "name" && it.scope.value("rule_name").is_some());
            return Err(if is_label {
                "Only players see this name, so you can simply edit it. Rules use the `rule_name`.".into()
            } else {
                "There is no name here that rules refer to.".into()
            });
        };
        let (name, what) = (&thing.name, thing.list.what);
        let Some((part, _)) = self.find(&thing.list, name) else {
            return Err(if standing == Standing::BuiltIn {
                format!("`{name}` is built in, so it cannot be renamed.")
            } else {
                format!("No file that was read declares the {what} `{name}`.")
            });
        };
        let twins = part.named(&thing.list, name).filter(|declared| declared.name == *name);
        if thing.list != RULE_GROUPS && twins.map(|declared| declared.section).collect::<BTreeSet<_>>().len() > 1 {
            return Err(format!("The {what} `{name}` is declared twice. Edit one of the two first."));
        }
        Ok((span, thing))
    }

    /// `memory` is for reading the ruleset's scripts.
    pub(super) fn rename(&self, at: Position, new_name: &str, memory: &Memory) -> Result<Rename, String> {
        let (_, thing) = self.renamable(at)?;
        let new_name = new_name.trim();
        let spans: Vec<_> = self.mentions_of(&thing).into_iter().map(|mention| mention.span).collect();
        self.check_spelling(&thing, new_name, &spans)?;
        self.check_is_free(&thing, new_name)?;
        let edits = spans.iter().map(|&span| Edit { span, replacement: new_name.to_owned() }).collect();
        Ok(Rename { edits, offer: None, warnings: leftovers::warnings(self, &thing, &spans, memory) })
    }

    fn check_spelling(&self, thing: &Thing, name: &str, spans: &[Span]) -> Result<(), String> {
        let longest = self.dialect().longest_name();
        if name.is_empty() || name.len() > longest {
            return Err(format!("A name must have from 1 to {longest} bytes."));
        }
        let is_word = name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
        if thing.list == RULES && !(is_word && name.starts_with("rule_")) {
            return Err("The name of a rule starts with `rule_`, and has only letters, digits and `_`.".into());
        }
        let before =
            spans.iter().filter_map(|span| self.sources()[span.file].text[..span.range().start].chars().last());
        let endings: BTreeSet<_> = before.flat_map(ends_of_name_after).collect();
        let is_odd = |&c: &char| matches!(c, '"' | '\\') || is_control(c) || endings.contains(&c);
        match name.chars().find(is_odd).or_else(|| name.starts_with('?').then_some('?')) {
            Some(odd) => Err(format!("This name cannot be written with `{}`.", odd.escape_debug())),
            None => Ok(()),
        }
    }

    /// The name must mean nothing else in any place that takes the thing.
    fn check_is_free(&self, thing: &Thing, name: &str) -> Result<(), String> {
        let mut rivals = vec![thing.list.clone()];
        for site in self.scopes().flat_map(Scope::sites) {
            if let Wanted::Name { lists, words } = self.wanted(site)
                && lists.contains(&thing.list)
            {
                if let Some(word) = words.into_iter().find(|word| is_same(word, name)) {
                    return Err(format!("`{word}` already has a meaning where a {} is named.", thing.list.what));
                }
                let new: Vec<_> = lists.into_iter().filter(|list| !rivals.contains(list)).collect();
                rivals.extend(new);
            }
        }
        let taken = rivals.iter().filter_map(|list| self.find(list, name));
        match taken.map(|(_, other)| other).find(|other| (&other.list, &other.name) != (&thing.list, &thing.name)) {
            Some(other) => Err(format!("The {} `{}` has that name.", other.list.what, other.name)),
            None => Ok(()),
        }
    }
}

/// What would end a name that follows `opening`: its own quote, or the punctuation of a city's hints.
fn ends_of_name_after(opening: char) -> Vec<char> {
    match opening {
        '\'' | '$' => vec![opening],
        '(' | ' ' | ',' | '!' => vec![',', '(', ')', '!'],
        _ => Vec::new(),
    }
}
