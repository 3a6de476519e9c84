//! Whether a new name will do, and how it is written in each place.

use effects_core::limits::MAX_NAME_LENGTH;
use effects_core::model::{Name, Symbol};
use effects_core::source::Edit;
use effects_core::text::is_control;
use effects_language::syntax::RESERVED;
use effects_language::{in_cell, in_words};

use crate::answers::Reference;
use crate::rules::describe::name_of;
use crate::rules::index::{Meaning, Mention};
use crate::rules::ruleset::Ruleset;

pub(super) struct Spelling<'a> {
    ruleset: &'a Ruleset,
    /// The value that is renamed, if it is one.
    value: Option<&'a Name>,
    /// What its declaration says: `Salt Fish`, in a spreadsheet.
    pub(super) declared: String,
    /// What rules say: `SaltFish`.
    in_rules: String,
}

impl<'a> Spelling<'a> {
    pub(super) fn new(ruleset: &'a Ruleset, target: Mention, typed: &str) -> Result<Self, String> {
        if typed.is_empty() {
            return Err("A name cannot be empty.".to_owned());
        }
        if typed.chars().count() > MAX_NAME_LENGTH {
            return Err(format!("A name has at most {MAX_NAME_LENGTH} characters."));
        }
        let value = match target.meaning {
            Meaning::Symbol(symbol @ Symbol::Value(..)) => name_of(&ruleset.model, symbol),
            _ => None,
        };
        let is_in_cell = ruleset.tree(target.span.file).is_none();
        let (declared, in_rules) = match (target.meaning, value) {
            (Meaning::Test(_), _) => (free_text(typed, "\"")?, typed.to_owned()),
            (_, Some(old)) if old.span.is_some_and(|span| ruleset.tree(span.file).is_none()) => {
                // An identifier that is typed in the rules becomes words if the old name was words.
                let is_identifier = !is_in_cell && Name::new(typed, None).ident == typed;
                let words = Some(typed).filter(|_| is_identifier && old.rule_name != old.ident).map(in_words);
                let words = words.filter(|words| Name::new(words, None).ident == typed);
                (words.map_or_else(|| free_text(typed, "|"), Ok)?, Name::new(typed, None).ident)
            }
            (Meaning::Symbol(Symbol::Attribute(..) | Symbol::Variable(_)), _) => {
                let name = if is_in_cell { from_title(typed) } else { typed.to_owned() };
                (word(&name, false)?, name)
            }
            _ => {
                let name =
                    if is_in_cell && typed.contains(' ') { Name::new(typed, None).ident } else { typed.to_owned() };
                (word(&name, true)?, name)
            }
        };
        Ok(Self { ruleset, value, declared, in_rules })
    }

    pub(super) fn edit(&self, Reference { span, is_declaration }: Reference) -> Edit {
        let sources = &self.ruleset.sources;
        let old = sources.text(span);
        let replacement = match self.value {
            _ if self.ruleset.tree(span.file).is_some() => self.in_rules.clone(),
            None => in_style_of(old, &self.in_rules.replace('_', if old.contains(' ') { " " } else { "_" }), true),
            Some(_) if is_declaration => in_cell(&sources[span.file].text, span, &self.declared),
            // In a cell with a doubled quote, each value has the span of them all.
            Some(value) if old.contains('|') => {
                let is_old = |member: &str| Name::new(member, None).ident.eq_ignore_ascii_case(&value.ident);
                old.split('|')
                    .map(|member| if is_old(member) { &self.in_rules } else { member })
                    .collect::<Vec<_>>()
                    .join("|")
            }
            Some(value) => self.in_other_cell(value, old),
        };
        Edit { span, replacement }
    }

    /// A cell keeps its way of naming a value: by name, by identifier, or in words.
    fn in_other_cell(&self, value: &Name, old: &str) -> String {
        let is_identifier = old != value.rule_name && old == value.ident;
        if is_identifier || self.declared.contains([',', ';', '"']) {
            self.in_rules.clone()
        } else if old == value.rule_name {
            self.declared.clone()
        } else if old.contains(' ') && !self.declared.contains(' ') {
            in_style_of(old, &in_words(&self.declared), false)
        } else {
            in_style_of(old, &self.declared, false)
        }
    }
}

/// `new` in capitals or in lower case if `old` is. A title may also have a capital for each word.
fn in_style_of(old: &str, new: &str, is_title: bool) -> String {
    let with_capital =
        |word: &str| word.get(..1).map_or_else(String::new, |first| first.to_ascii_uppercase() + &word[1..]);
    if old.len() > 1 && !old.contains(char::is_lowercase) {
        new.to_ascii_uppercase()
    } else if is_title && old.starts_with(char::is_uppercase) {
        new.split(' ').map(with_capital).collect::<Vec<_>>().join(" ")
    } else if !is_title && !old.contains(char::is_uppercase) {
        new.to_ascii_lowercase()
    } else {
        new.to_owned()
    }
}

/// `Top Speed` is the column of `top_speed`.
fn from_title(title: &str) -> String {
    let is_name = title.starts_with(char::is_lowercase) && !title.contains(' ');
    if is_name { title.to_owned() } else { title.to_lowercase().split_whitespace().collect::<Vec<_>>().join("_") }
}

fn word(name: &str, starts_with_capital: bool) -> Result<String, String> {
    if !name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_') {
        Err("A name holds only the letters A to Z, digits and `_`.".to_owned())
    } else if starts_with_capital && !name.starts_with(char::is_uppercase) {
        Err("A declared name or a value starts with a capital.".to_owned())
    } else if !starts_with_capital && !name.starts_with(char::is_lowercase) {
        Err("A parameter or an attribute starts in lower case.".to_owned())
    } else if RESERVED.contains(&name) {
        Err(format!("`{name}` is a keyword, so it cannot name a parameter or an attribute."))
    } else {
        Ok(name.to_owned())
    }
}

fn free_text(name: &str, forbidden: &str) -> Result<String, String> {
    if name.contains(forbidden) || name.contains(is_control) {
        return Err(format!("This name cannot hold `{forbidden}`, a line break or a control character."));
    }
    Ok(name.to_owned())
}
