//! Reads every file of a ruleset, and tells which thing each section is.

use std::collections::BTreeMap;
use std::path::Path;

use effects_compiler::analysis::{Analysis, Lowered};
use effects_compiler::options::Options;
use effects_core::diagnostic::Report;
use effects_core::source::Sources;
use effects_freeciv::dialect::RealGames;
use effects_freeciv::dialect::modern::Version;
use effects_freeciv::dialect::without_qualifier;
use effects_freeciv::syntax::Section;

use super::fields::Reading;
use super::thing::{Item, Thing};
use super::{presentation, requirements};
use crate::files::{File, Files};
use crate::names::rule_name;
use crate::schema::{Naming, Schema};

/// The prefix of each kind of section, what the kind is called, and the key that names one if `name` does not.
const KINDS: [(&str, &str, Option<&str>); 26] = [
    ("achievement_", "Achievement", None),
    ("actionenabler_", "Enabler", Some("action")),
    ("advance_", "Tech", None),
    ("base_", "Base", Some("extra")),
    ("building_", "Building", None),
    ("citystyle_", "CityStyle", None),
    ("clause_", "Clause", Some("type")),
    ("counter_", "Counter", None),
    ("disaster_", "Disaster", None),
    ("extra_", "Extra", None),
    ("goods_", "Good", None),
    ("government_", "Government", None),
    ("multiplier_", "Multiplier", None),
    ("nation", "Nation", None),
    ("ngroup", "NationGroup", None),
    ("nset", "NationSet", None),
    ("resource_", "Resource", Some("extra")),
    ("road_", "Road", Some("extra")),
    ("special_", "Special", None),
    ("specialist_", "Specialist", None),
    ("style_", "Style", None),
    ("techclass_", "TechClass", None),
    ("terrain_", "Terrain", Some("terrain_name")),
    ("ueff_", "UserEffect", Some("type")),
    ("unit_", "UnitType", None),
    ("unitclass_", "UnitClass", None),
];

/// The model has the rules, and music is only heard.
const OTHER_PREFIXES: [&str; 3] = ["effect_", "group_", "musicstyle_"];

/// A ruleset's files, whatever mistakes they have.
pub struct Contents {
    pub sources: Sources,
    /// `None` unless the dialect is one of Freeciv's.
    pub games: Option<RealGames>,
    /// `None` for another dialect, and past a limit on size.
    files: Option<Files>,
    /// `None` for 2.0 too.
    version: Option<Version>,
}

impl Contents {
    pub fn read(path: &Path, options: &Options) -> Self {
        let (mut games, mut files, mut version) = (None, None, None);
        let mut keep = |Lowered { sources, mut kept, .. }: Lowered<'_>| {
            (games, version) = (kept.games.take(), kept.version);
            files = Files::read(kept, sources, &mut Report::default());
            None
        };
        let Analysis { sources, .. } =
            Analysis::audited(path, &Options { skips_plan: true, ..options.clone() }, &mut keep);
        Self { sources, games, files, version }
    }

    /// The files that could not be read in full.
    pub fn damaged_files(&self) -> Vec<&'static str> {
        let Some(files) = &self.files else { return Vec::new() };
        files.documents().filter(|&(file, _)| !files.is_read_in_full(file)).map(|(file, _)| file.name()).collect()
    }

    /// In the order of the files, and in a form that can be compared with those of `other`.
    pub fn things(&self, other: &Self) -> Option<Vec<Thing>> {
        let files = self.files.as_ref()?;
        let own_schema = self.version.and_then(Schema::of);
        let is_own_layout = own_schema.is_some();
        let schema = own_schema.or_else(|| Schema::of(Version::V3_0))?;
        let [is_new, is_other_new] = [self, other].map(|contents| contents.version >= Some(Version::V3_2));
        let reading = |layout| Reading { layout, is_own_layout, merges_tile: is_new != is_other_new };

        let mut things = Vec::new();
        for (file, document) in files.documents() {
            for section in document.sections.iter().filter(|section| is_compared(&section.name)) {
                let layout = schema.layout(file, section);
                if layout.is_none() && is_own_layout {
                    continue;
                }
                let mut thing = self.thing(file, section, reading(layout));
                if thing.kind == "UnitType" && !is_new && is_other_new {
                    thing.fields.retain(|key, _| requirements::OLD_UNIT_KEYS.iter().all(|(old, ..)| old != key));
                    thing.fields.insert("reqs".to_owned(), requirements::of_old_unit(section));
                }
                things.push(thing);
            }
        }
        for layout in &schema.layouts {
            let is_absent = |name| files.document(layout.file).is_none_or(|document| document.section(name).is_none());
            match layout.kind.naming {
                Naming::Exactly(name) if is_compared(name) && is_absent(name) => {
                    things.push(Thing { fields: reading(Some(layout)).fields(None), ..single(layout.file, name) });
                }
                _ => {}
            }
        }
        Some(things)
    }

    fn thing(&self, file: File, section: &Section, reading: Reading<'_>) -> Thing {
        let (mut fields, span) = (reading.fields(Some(section)), Some(section.span));
        let is_single = reading.layout.is_some_and(|layout| matches!(layout.kind.naming, Naming::Exactly(_)));
        let kind = KINDS.iter().find(|(prefix, ..)| !is_single && section.name.starts_with(prefix));
        let Some(&(_, kind, key)) = kind else { return Thing { fields, span, ..single(file, &section.name) } };
        let name = key.and_then(|key| section.text(key)).or_else(|| Some(rule_name(section)?.text));
        let name = without_qualifier(name.unwrap_or(&section.name));
        fields.retain(|name, _| Some(&**name) != key);
        // The rules of 2.0 are in its buildings, and it minds the case of most names.
        let is_oldest = self.version.is_none();
        fields.retain(|name, _| !is_oldest || name != "effect");
        let name = if is_oldest && kind != "Government" { Item::exact(name) } else { Item::in_any_case(name) };
        Thing { kind: kind.to_owned(), name, fields, is_implied: false, span }
    }
}

fn is_compared(section: &str) -> bool {
    !presentation::is_section(section) && !OTHER_PREFIXES.iter().any(|prefix| section.starts_with(prefix))
}

/// A section of which a file has only one. Those about actions have moved from one file to another.
fn single(file: File, section: &str) -> Thing {
    let file = if matches!(section, "actions" | "auto_attack") { File::Actions } else { file };
    let (kind, name) = (file.name().to_owned(), format!("[{section}]"));
    Thing { kind, name: Item::exact(name), fields: BTreeMap::new(), is_implied: true, span: None }
}
