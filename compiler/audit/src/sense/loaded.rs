//! What the checks of sense read, and the small questions that they all ask of it.

use std::collections::HashSet;

use effects_core::source::Span;
use effects_freeciv::dialect::modern::{List, TableReader, Version};
use effects_freeciv::dialect::without_qualifier;
use effects_freeciv::syntax::{Record, Section};

use crate::files::File;
use crate::names::rule_name;
use crate::read;
use crate::requirements::actions::Settings;
use crate::requirements::{EffectRows, RequirementTables};
use crate::ruleset::Ruleset;

pub(super) struct Loaded<'l, 'a> {
    pub ruleset: &'l Ruleset<'a>,
    pub version: Version,
    pub tables: &'l RequirementTables<'a>,
    pub names: &'l TableReader<'a>,
    pub effects: &'l [EffectRows<'a>],
    pub actions: Settings<'a>,
    whole_files: Vec<File>,
    /// The flags of all types and of all classes of unit, in lower case.
    unit_flags: HashSet<(List, String)>,
}

impl<'l, 'a> Loaded<'l, 'a> {
    pub fn new(ruleset: &'l Ruleset<'a>, tables: &'l RequirementTables<'a>, effects: &'l [EffectRows<'a>]) -> Self {
        let actions = Settings::of(ruleset);
        let whole_files = File::ALL.into_iter().filter(|&file| ruleset.files.is_read_in_full(file)).collect();
        let mut unit_flags = HashSet::new();
        for (list, prefix) in [(List::UnitFlag, "unit_"), (List::UnitClassFlag, "unitclass_")] {
            let flags = ruleset.sections(File::Units, prefix).flat_map(|section| names(section, "flags"));
            unit_flags.extend(flags.map(|(flag, _)| (list, flag.to_lowercase())));
        }
        Self {
            ruleset,
            version: ruleset.version,
            tables,
            names: &tables.reader,
            effects,
            actions,
            whole_files,
            unit_flags,
        }
    }

    /// Whether all of the file was read, so that what is not found in it is not there.
    pub fn has_whole(&self, file: File) -> bool {
        self.whole_files.contains(&file)
    }

    /// Whether any type or class of unit has the flag, as `list` says.
    pub fn is_had(&self, list: List, flag: &str) -> bool {
        self.unit_flags.contains(&(list, flag.to_lowercase()))
    }

    /// The place to blame for something that a whole file lacks.
    pub fn start_of(&self, file: File) -> Option<Span> {
        let document = self.ruleset.document(file)?;
        let file = document.log.file?;
        let first = document.sections.iter().find(|section| section.span.file == file);
        Some(first.map_or(Span::new(file, 0..0), |section| section.span))
    }

    /// The rule name and the section of each thing of a kind. One whose name is taken is in the game all the same.
    pub fn all(&self, file: File, prefix: &'static str) -> impl Iterator<Item = (&'a str, &'a Section)> + use<'a> {
        self.ruleset
            .sections(file, prefix)
            .filter_map(|section| Some((without_qualifier(rule_name(section)?.text), section)))
    }

    /// Whether `key` names the class of `unit`. `None` if that is no class.
    pub fn lists_class_of(&self, record: &Record, key: &str, unit: &Section) -> Option<bool> {
        let class = unit.text("class").filter(|class| self.names.position(List::UnitClass, class).is_some())?;
        Some(mention(record, key, without_qualifier(class)).is_some())
    }
}

/// The names under `key`, each with its place. An empty text is a way to say "none".
pub(super) fn names<'r>(record: &'r Record, key: &str) -> impl Iterator<Item = (&'r str, Span)> + use<'r> {
    read::texts(record, key).map(|it| (without_qualifier(it.text), it.span)).filter(|(name, _)| !name.is_empty())
}

/// Where `name` is among the values of `key`.
pub(super) fn mention(record: &Record, key: &str, name: &str) -> Option<Span> {
    names(record, key).find(|(listed, _)| listed.eq_ignore_ascii_case(name)).map(|(_, span)| span)
}
