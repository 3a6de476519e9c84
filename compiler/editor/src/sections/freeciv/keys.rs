//! The keys of a section, each with a few words on what it takes.

use effects_audit::schema::{Fallback, Key, Need, Shape};
use effects_freeciv::dialect::modern::Version;

use super::description::Freeciv;
use super::older::{EFFECT_COLUMNS, ELEMENT_COLUMNS};
use super::requirements::holds_requirements;
use crate::sections::site::Scope;
use crate::sections::wanted::KeyHelp;

const REQUIREMENTS: &str = "a table of requirements";

impl Freeciv {
    pub(super) fn keys_of(&self, scope: Scope<'_>) -> Vec<KeyHelp> {
        let help = |name: &str, takes: &str, columns: &[&'static str]| KeyHelp {
            name: name.to_owned(),
            takes: takes.to_owned(),
            columns: columns.to_vec(),
        };
        match self.version {
            Some(version) if self.is_in_schema() => {
                let keys = self.layout(scope).into_iter().flat_map(|layout| &layout.keys);
                keys.map(|(name, key)| help(name.trim_end_matches('#'), &takes(key), &columns(key, version))).collect()
            }
            Some(version) if scope.name.starts_with("effect_") => {
                let tables = ["reqs"].into_iter().chain(version.has_nreqs().then_some("nreqs"));
                let others = version.rule_keys().iter().map(|&name| {
                    help(name, if name == "value" { "a whole number; 1 by default" } else { "one multiplier" }, &[])
                });
                [help(version.effect_keys()[0], "one effect; required", &[])]
                    .into_iter()
                    .chain(others)
                    .chain(tables.map(|name| help(name, REQUIREMENTS, version.columns())))
                    .collect()
            }
            Some(version) => {
                let tables = scope.section.entries.iter().filter(|entry| entry.columns.is_some());
                let names = tables.map(|entry| scope.texts.at(entry.key)).filter(|name| holds_requirements(name));
                names.map(|name| help(name, REQUIREMENTS, version.columns())).collect()
            }
            None if scope.name.starts_with("building_") => vec![
                help("name", "a text; required", &[]),
                help("is_wonder", "0 or 1", &[]),
                help("tech_req", "one tech", &[]),
                help("bldg_req", "one building", &[]),
                help("obsolete_by", "one tech", &[]),
                help("build_cost", "a whole number", &[]),
                help("upkeep", "a whole number", &[]),
                help("effect", "a table of effects", &EFFECT_COLUMNS),
                help("helptext", "a text", &[]),
            ],
            None if scope.name.starts_with("group_") => {
                vec![help("name", "a text; required", &[]), help("elements", "a table of buildings", &ELEMENT_COLUMNS)]
            }
            None => Vec::new(),
        }
    }
}

fn columns(key: &Key, version: Version) -> Vec<&'static str> {
    match key.shape {
        Shape::Requirements => version.columns().to_vec(),
        Shape::Table(columns) => columns.iter().map(|column| column.pattern).collect(),
        _ => Vec::new(),
    }
}

fn takes(key: &Key) -> String {
    let one = match key.shape {
        Shape::Text => "a text".to_owned(),
        Shape::Number => match key.range {
            (i32::MIN, i32::MAX) => "a whole number".to_owned(),
            (i32::MIN, greatest) => format!("a whole number up to {greatest}"),
            (least, i32::MAX) => format!("a whole number from {least}"),
            (least, greatest) => format!("a whole number from {least} to {greatest}"),
        },
        Shape::Boolean => "TRUE or FALSE".to_owned(),
        Shape::Name(list) => format!("one {}", list.what()),
        Shape::Distance => "a number of tiles, or \"unlimited\"".to_owned(),
        Shape::Requirements => REQUIREMENTS.to_owned(),
        Shape::Table(_) => "a table".to_owned(),
        Shape::Any => "any value".to_owned(),
    };
    let all = if key.is_list { format!("a list, each {one}") } else { one };
    match key.fallback {
        _ if key.need == Need::Required => format!("{all}; required"),
        Fallback::None => all,
        Fallback::Number(number) => format!("{all}; {number} by default"),
        Fallback::Boolean(boolean) => format!("{all}; {} by default", if boolean { "TRUE" } else { "FALSE" }),
        Fallback::Text(text) => format!("{all}; \"{text}\" by default"),
    }
}
