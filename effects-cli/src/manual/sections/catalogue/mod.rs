//! What Freeciv's other files say of each thing: its numbers, what it needs, and what needs it.
//!
//! The model has only what the rules read, so this comes from the files themselves.

mod fields;
mod keys;
mod tables;

use std::collections::{BTreeMap, BTreeSet, HashMap};

use effects_audit::{File, Files, RequirementTables};
use effects_compiler::dialect::modern::{Grouping, Version};
use effects_compiler::dialect::without_qualifier;
use effects_compiler::model::{Category, KindId, Model, ValueId, Wording};
use effects_compiler::source::Span;
use effects_compiler::syntax::Section;

use crate::input::Ruleset;
use crate::manual::content::Subject;
use crate::uses::{self, Value};

/// All its wording is in terms of the ruleset's own model.
#[derive(Default)]
pub struct Catalogue {
    pub sheets: BTreeMap<Subject, Sheet>,
    pub groupings: BTreeMap<Category, Grouping>,
}

#[derive(Default)]
pub struct Sheet {
    /// A nation's story.
    pub legend: String,
    pub entries: Vec<Entry>,
    pub categories: Vec<Category>,
    /// Clauses, which must all hold except for `Occasion::Obsolescence`.
    pub conditions: BTreeMap<Occasion, Vec<Wording>>,
    /// For an action, if the file of enablers is there.
    pub enablers: Option<Vec<Enabler>>,
    pub relatives: BTreeMap<Relation, BTreeMap<KindId, BTreeSet<ValueId>>>,
}

/// "Cost", and "20 shields".
pub struct Entry {
    pub term: &'static str,
    pub wording: Wording,
    /// Only for the main numbers, by which things of a kind are compared.
    pub number: Option<i32>,
}

pub struct Enabler {
    pub actor: Vec<Wording>,
    pub target: Vec<Wording>,
}

/// What a list of conditions is for.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Occasion {
    Getting,
    FirstStretch,
    Removal,
    Appearance,
    Disappearance,
    Obsolescence,
}

/// How a thing stands to others that name it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Relation {
    Allows,
    Hinders,
    MakesObsolete,
    FoundOn,
    MayDo,
}

struct Reader<'a> {
    model: &'a Model,
    files: &'a Files,
    /// `None` for 2.0.
    version: Option<Version>,
    /// By the name of the kind, and the rule name in lower case.
    values: HashMap<(&'a str, String), Value>,
    catalogue: Catalogue,
}

/// A section, and the thing that it tells of.
struct Definition<'a> {
    subject: Subject,
    file: File,
    section: &'a Section,
}

impl Catalogue {
    pub fn read(ruleset: &Ruleset, files: &Files) -> Self {
        let model = &ruleset.model;
        let key = |(kind, value): Value| (&*model[kind].name.rule_name, model[kind][value].rule_name.to_lowercase());
        let values = uses::values(model).map(|value| (key(value), value)).collect();
        let version = Version::named(model.dialect);
        let mut reader = Reader { model, files, version, values, catalogue: Self::default() };
        let tables = version.map(|version| {
            RequirementTables::read(&effects_audit::Ruleset { version, sources: &ruleset.sources, model, files })
        });
        for grouping in tables.iter().flat_map(RequirementTables::groupings) {
            for &member in &grouping.members {
                reader.sheet(Subject::Value(grouping.kind, member)).categories.push(grouping.category.clone());
            }
            reader.catalogue.groupings.insert(grouping.category.clone(), grouping);
        }
        let definitions = reader.definitions();
        reader.read_keys(&definitions);
        if let Some(tables) = &tables {
            reader.read_tables(tables, &definitions);
            reader.read_enablers(tables);
        }
        reader.catalogue
    }
}

impl<'a> Reader<'a> {
    /// A section defines the thing whose name is written in it. That of a road, say, adds to an extra.
    fn definitions(&self) -> Vec<Definition<'a>> {
        let model = self.model;
        let values = uses::values(model).filter(|&(kind, _)| !model[kind].is_inferred);
        let values = values.filter_map(|(kind, value)| Some((model[kind][value].span?, Subject::Value(kind, value))));
        let classes = (self.catalogue.groupings.values())
            .filter_map(|grouping| Some((grouping.name.span?, Subject::Category(grouping.category.clone()))));
        let named_at: HashMap<Span, Subject> = values.chain(classes).collect();
        let subject = |section: &Section| {
            let mut names = ["rule_name", "name", "terrain_name"].into_iter().filter_map(|key| section.value(key));
            let extra = || self.value("Extra", section.text("extra")?).map(|(kind, value)| Subject::Value(kind, value));
            names.find_map(|name| named_at.get(&name.span).cloned()).or_else(extra)
        };
        let sections =
            self.files.documents().flat_map(|(file, document)| document.sections.iter().map(move |each| (file, each)));
        sections.filter_map(|(file, section)| Some(Definition { subject: subject(section)?, file, section })).collect()
    }

    fn value(&self, kind: &'a str, name: &str) -> Option<Value> {
        self.values.get(&(kind, without_qualifier(name).to_lowercase())).copied()
    }

    fn sheet(&mut self, subject: Subject) -> &mut Sheet {
        self.catalogue.sheets.entry(subject).or_default()
    }

    /// Notes on the sheet of `named` that `owner` names it.
    fn relate(&mut self, named: Subject, relation: Relation, owner: &Subject) {
        if let Subject::Value(kind, value) = *owner {
            self.sheet(named).relatives.entry(relation).or_default().entry(kind).or_default().insert(value);
        }
    }
}
