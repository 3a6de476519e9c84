//! The names of one ruleset: the engine's own, and those that its files declare.

use std::collections::HashMap;

use super::branch::Branch;
use super::files::{File, Flaws, PerFile};
use super::porting::with_history;
use super::tables::branches;
use super::tables::changes::Subject;
use super::tables::lists::{Declared, Definition, LISTS, List, Usage};
use super::version::Version;
use crate::dialect::fields::{self, Text};
use crate::dialect::freeciv::{name_of, without_qualifier};
use crate::dialect::names::{Names, Origin};
use crate::syntax::{Document, Section};
use effects_core::diagnostic::{MOST_LISTED, Problem, Report, quoted_list};
use effects_core::model::{Kind, KindId, Model, Name, ValueId};

pub(super) struct Vocabulary<'a> {
    pub(super) version: Version,
    pub(super) branch: Branch,
    documents: PerFile<Option<&'a Document>>,
    pub(super) flaws: PerFile<Flaws>,
    /// Whether a rule was already told that the file is missing.
    is_missed: PerFile<bool>,
    listings: Vec<Listing<'a>>,
}

struct Listing<'a> {
    names: Names,
    /// For a list that sections declare, the section of each name.
    sections: Vec<&'a Section>,
    kind: Option<KindId>,
}

impl Definition {
    fn is_kind_in(&self, version: Version) -> bool {
        matches!(&self.usage, Usage::Kind(versions, _) if versions.contains(&version))
    }
}

/// Whether `version` takes any names from `file`.
pub(super) fn reads(version: Version, file: File) -> bool {
    LISTS.iter().any(|definition| definition.is_kind_in(version) && definition.list.file() == Some(file))
}

impl<'a> Vocabulary<'a> {
    pub(super) fn new(
        model: &mut Model,
        version: Version,
        documents: PerFile<Option<&'a Document>>,
        flaws: PerFile<Flaws>,
    ) -> Self {
        let mut vocabulary = Self {
            version,
            branch: Branch::Any,
            documents,
            flaws,
            is_missed: PerFile::default(),
            listings: Vec::new(),
        };
        for definition in LISTS {
            let mut listing = Listing { names: built_in_names(definition, version), sections: Vec::new(), kind: None };
            match &definition.usage {
                Usage::Kind(versions, help) if versions.contains(&version) => {
                    let name = Name::new(format!("{:?}", definition.list), None).with_help(*help);
                    listing.kind = Some(model.add_kind(Kind::new(name)));
                    vocabulary.declare(definition, &mut listing);
                }
                Usage::Kind(..) => {}
                Usage::TraitOf(_) | Usage::Word => vocabulary.declare(definition, &mut listing),
            }
            vocabulary.listings.push(listing);
        }
        vocabulary
    }

    /// Narrows Freeciv21 to one of its branches.
    pub(super) fn of_branch(mut self, branch: Branch) -> Self {
        self.branch = branch;
        branches::own_names(branch).for_each(|(list, name)| self.admit(list, name));
        self
    }

    /// Adds a built-in name, unless it is there.
    fn admit(&mut self, list: List, name: &str) {
        self.listings[list as usize].names.declare(Name::new(name, None), &mut Report::default());
    }

    fn declare(&mut self, definition: &Definition, listing: &mut Listing<'a>) {
        let (Declared::Sections(file, key) | Declared::Control(file, key)) = definition.declared else { return };
        let Some(document) = self.document(file) else { return listing.names.set_origin(Origin::Inferred) };
        let flaws = &mut self.flaws[file as usize];
        if document.is_refused || flaws.lacks_include(self.version) {
            listing.names.set_origin(Origin::Damaged);
        }
        if let Declared::Control(..) = definition.declared {
            let rows = document.section("control").into_iter().flat_map(|control| control.rows(key));
            let listed = document.section("flags").and_then(|flags| flags.entry("names"));
            let listed =
                listed.filter(|_| definition.list == List::UnitFlag).into_iter().flat_map(|entry| &entry.values);
            let rows = rows.filter_map(|row| Some((row.value("name")?, row.text("helptxt"))));
            for (value, help) in rows.chain(listed.map(|value| (value, None))) {
                let flag = value.text().map(without_qualifier).filter(|flag| !flag.is_empty());
                if let Some(flag) = flag.filter(|flag| listing.names.find(flag).is_none()) {
                    let help = without_qualifier(help.unwrap_or_default());
                    listing.names.declare(Name::new(flag, value.span).with_help(help), &mut flaws.report);
                }
            }
            return;
        }
        // The unit classes of 2.1 are built in.
        if !listing.names.list().is_empty() {
            return;
        }
        for section in document.sections_named(key) {
            if listing.names.is_full() {
                break;
            }
            let Some(label) = fields::required_text(section, "name", "Example", &mut flaws.report) else {
                listing.names.set_origin(Origin::Damaged);
                continue;
            };
            let rule_name = fields::text(section, "rule_name", &mut flaws.report);
            let rule_name = rule_name.filter(|_| self.version.has_rule_names()).unwrap_or(label);
            let name = name_of(section, without_qualifier(rule_name.text), label.text, rule_name.span);
            if listing.names.declare(name, &mut flaws.report).is_some() {
                listing.sections.push(section);
            }
        }
    }

    pub(super) fn document(&self, file: File) -> Option<&'a Document> {
        self.documents[file as usize]
    }

    pub(super) fn kind(&self, list: List) -> KindId {
        self.kind_if_any(list).expect("the tables give a version no fact without its kind")
    }

    /// A list of traits or of words has none.
    pub(super) fn kind_if_any(&self, list: List) -> Option<KindId> {
        self.listings[list as usize].kind
    }

    pub(super) fn names(&self, list: List) -> &[Name] {
        self.listings[list as usize].names.list()
    }

    /// The section of each value. There are none if the names are built in or inferred.
    pub(super) fn sections(&self, list: List) -> &[&'a Section] {
        &self.listings[list as usize].sections
    }

    /// The value of that name, in silence.
    pub(super) fn find(&self, list: List, name: &str) -> Option<ValueId> {
        self.listings[list as usize].names.find(without_qualifier(name)).map(ValueId)
    }

    /// The value that a rule names. The rule then depends on its section, or for a trait on the whole file.
    pub(super) fn resolve(&mut self, list: List, mention: Text<'_>, report: &mut Report) -> Option<ValueId> {
        let mention = Text { text: without_qualifier(mention.text), ..mention };
        let is_trait = matches!(list.definition().usage, Usage::TraitOf(_));
        let needs_more_than_a_name = is_trait || matches!(list, List::Multiplier | List::Counter);
        if let Some(file) = list.file().filter(|&file| needs_more_than_a_name && self.document(file).is_none()) {
            if !std::mem::replace(&mut self.is_missed[file as usize], true) {
                report.push(needs_file(list, mention, file));
            }
            return None;
        }
        let version = self.version;
        // A name of one branch joins its enum only once it is used, so that other rulesets' enums are those of 3.1.
        if let Some((_, name)) =
            branches::with_name(list, mention.text).filter(|_| (version, self.branch) == (Version::F21, Branch::Any))
        {
            self.admit(list, name);
        }
        let listing = &mut self.listings[list as usize];
        let explain = |problem| with_history(problem, Subject::Name(list), mention.text, version);
        let found = listing.names.resolve_with(mention, report, explain);
        if let Some(file) = list.file() {
            let dependence = &mut self.flaws[file as usize].dependence;
            // Any mistake in the file may be why a name is not found.
            dependence.is_whole |= is_trait || found.is_none();
            dependence.sections.extend(found.and_then(|found| listing.sections.get(found)).map(|section| section.span));
        }
        found.map(ValueId)
    }

    /// From now on, a name that only a missing file could explain is left unresolved in silence.
    pub(super) fn excuse_missing_files(&mut self) {
        self.is_missed.fill(true);
    }

    /// Notes that without `file` the rules would mean something else.
    pub(super) fn rely_on(&mut self, file: File) {
        self.flaws[file as usize].dependence.is_shaping = true;
    }

    /// The whole number under `key` in a section of `file`. Anything else there is a flaw of that file.
    pub(super) fn number(&mut self, file: File, section: &Section, key: &str) -> Option<i32> {
        fields::integer(section, key, fields::ANY_I32, &mut self.flaws[file as usize].report)
    }

    /// Gives the kinds their values, and reports the files' mistakes.
    pub(super) fn finish(self, model: &mut Model, report: &mut Report) {
        for Listing { names, sections, kind } in self.listings {
            if let Some(kind) = kind {
                model[kind].is_inferred = names.is_inferred();
                model[kind].values = names.into_list();
                tell_apart(&mut model[kind].values, &sections);
            }
        }
        for ((file, flaws), document) in File::ALL.into_iter().zip(self.flaws).zip(self.documents) {
            if document.is_some() {
                model.sibling_files.push(file.name());
                model.shaping_files.extend(flaws.dependence.is_shaping.then_some(file.name()));
            }
            flaws.report_to(document, self.version, report);
        }
    }
}

fn built_in_names(definition: &Definition, version: Version) -> Names {
    let groups = definition.built_in.iter().filter(|(versions, _)| versions.contains(&version));
    let built_in: Vec<_> = groups.flat_map(|(_, names)| names.split(", ")).collect();
    let remedy = match definition.declared {
        Declared::Sections(file, _) => format!("use a name from {}, or add this one there", file.name()),
        Declared::Control(file, _) => format!("use a flag of {version}, or declare this one in {}", file.name()),
        Declared::Nowhere if built_in.len() > MOST_LISTED => {
            format!("use one of the {} that {version} has", built_in.len())
        }
        Declared::Nowhere => {
            format!(
                "use {}",
                quoted_list(built_in.iter().copied().filter(|name| is_testable(definition.list, name, version)))
            )
        }
    };
    let mut names = Names::new(definition.what, remedy);
    if definition.list == List::Special || (definition.list == List::Specialist && version == Version::V2_1) {
        names = names.case_sensitive();
    }
    for name in built_in {
        names.declare(Name::new(name, None), &mut Report::default());
    }
    names
}

/// A game can report a few values that no requirement may name.
pub(super) fn is_testable(list: List, name: &str, version: Version) -> bool {
    match list {
        List::AiLevel => name != "Human",
        List::Activity => !(version.has_wide_idleness() && matches!(name, "Sentry" | "Goto" | "Explore")),
        _ => true,
    }
}

fn needs_file(list: List, mention: Text<'_>, file: File) -> Problem {
    let (what, file) = (list.definition().what, file.name());
    Problem::error(mention.span, format!("only {file} can tell what the {what} `{}` means", mention.text))
        .help(format!("put {file} beside this file"))
}

/// Names that would share an identifier take their sections' names, which do not depend on order.
fn tell_apart(names: &mut [Name], sections: &[&Section]) {
    let mut uses = HashMap::<&str, usize>::new();
    for name in &*names {
        *uses.entry(&name.ident).or_default() += 1;
    }
    let clashes: Vec<_> = names.iter().map(|name| uses[name.ident.as_str()] > 1).collect();
    for ((name, section), _) in names.iter_mut().zip(sections).zip(clashes).filter(|&(_, clashes)| clashes) {
        name.ident = Name::new(section.name.split_once('_').map_or(&*section.name, |(_, own)| own), None).ident;
    }
}
