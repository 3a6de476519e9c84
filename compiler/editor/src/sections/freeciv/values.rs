//! What each value may be.

use effects_audit::schema::{self, Key, Shape, Takes, settings};
use effects_freeciv::dialect::modern::{Version, catalogue};

use super::description::Freeciv;
use super::older;
use super::requirements::holds_requirements;
use crate::sections::site::Site;
use crate::sections::wanted::{EFFECTS, List, TERRAINS, Wanted};

const OPTIONS: [&str; 4] = ["+Freeciv-3.2-ruleset", "+Freeciv-3.1-ruleset", "+Freeciv-3.0-ruleset", "+effects-1"];

impl Freeciv {
    pub(super) fn wanted_at(&self, site: Site<'_>) -> Wanted<'_> {
        if let Some(version) = self.version.filter(|_| !site.column.is_empty() && holds_requirements(site.key)) {
            return self.wanted_in_requirement(site, version);
        }
        if self.names_effect(site) {
            return Wanted::name(EFFECTS, self.effects.iter().map(String::as_str));
        }
        let in_row = self.version.is_none().then(|| older::wanted_in_row(site)).flatten();
        let older = || (!self.is_in_schema()).then(|| older::wanted(site)).flatten();
        let in_schema = || Some(self.wanted_by_key(self.key_at(site)?));
        in_row.or_else(older).or_else(|| self.wanted_beyond_schema(site)).or_else(in_schema).unwrap_or(Wanted::Unknown)
    }

    fn names_effect(&self, Site { scope, key, column, .. }: Site<'_>) -> bool {
        let Some(version) = self.version else { return (key, column) == ("effect", "name") };
        (scope.name.starts_with("effect_") && version.effect_keys().contains(&key))
            || (scope.name.starts_with("ueff_") && matches!(key, "type" | "ai_valued_as"))
    }

    /// The schema has these as plain texts, because the audit checks each in a way of its own.
    fn wanted_beyond_schema(&self, site: Site<'_>) -> Option<Wanted<'_>> {
        let is_nation = site.scope.name.starts_with("nation");
        Some(match (site.scope.name, site.key, site.column) {
            ("datafile", "options", _) => Wanted::name(List::new("dialect"), OPTIONS),
            ("compatibility", "allowed_govs", _) => Wanted::name(List::new("government"), []),
            ("compatibility", "allowed_terrains", _) => Wanted::name(TERRAINS, []),
            ("compatibility", "allowed_styles", _) => Wanted::name(List::new("style"), []),
            ("settings", "set", "name" | "value") => return self.wanted_in_setting(site),
            (_, key, _) if key.contains("graphic") => Wanted::Free,
            (_, "cities", _) if is_nation => Wanted::City,
            (_, "groups", _) if is_nation => {
                Wanted::Name { lists: vec![List::new("nation group"), List::new("nation set")], words: Vec::new() }
            }
            _ => return None,
        })
    }

    fn wanted_in_setting(&self, site: Site<'_>) -> Option<Wanted<'_>> {
        let mut settings = settings(self.version?);
        if site.column == "name" {
            return Some(Wanted::name(List::new("server setting"), settings.map(|(name, _)| name)));
        }
        let name = site.beside("name")?;
        if name == "nationset" {
            return Some(Wanted::name(List::new("nation set"), []));
        }
        Some(match settings.find(|(known, _)| known.eq_ignore_ascii_case(&name))?.1 {
            Takes::Switch => Wanted::Boolean,
            Takes::OneOf(words) | Takes::AnyOf(words) => Wanted::name(List::new("choice"), words.split(", ")),
            Takes::Number(..) | Takes::Text => Wanted::Free,
        })
    }

    fn key_at(&self, site: Site<'_>) -> Option<&'static Key> {
        let key = self.layout(site.scope)?.key(site.key)?;
        match key.shape {
            Shape::Table(columns) => columns.iter().find(|column| column.pattern == site.column),
            _ => Some(key),
        }
    }

    fn wanted_by_key(&self, key: &'static Key) -> Wanted<'_> {
        match key.shape {
            Shape::Name(list) => {
                let special = key.special_words.iter().copied().filter(|word| !word.is_empty());
                Wanted::name(List::new(list.what()), self.built_in(list).into_iter().chain(special))
            }
            Shape::Boolean if self.version > Some(Version::V2_4) => Wanted::Boolean,
            Shape::Distance => Wanted::name(List::new("distance"), ["unlimited"]),
            Shape::Text | Shape::Number | Shape::Boolean | Shape::Any => Wanted::Free,
            Shape::Requirements | Shape::Table(_) => Wanted::Unknown,
        }
    }

    fn built_in(&self, list: schema::List) -> Vec<&'static str> {
        match self.version {
            Some(version) if self.is_in_schema() => list.built_in(version).collect(),
            _ if list == schema::List::Tech => vec!["None"],
            Some(version) => {
                let same = catalogue::lists().filter(|other| other.definition().what == list.what());
                same.flat_map(|same| catalogue::built_in(same, version)).collect()
            }
            None => Vec::new(),
        }
    }
}
