//! What a version lets an author write in a requirement, for an editor to offer.

use super::branch::Branch;
use super::files::PerFile;
use super::lowering::Lowering;
use super::tables::lists::{Declared, LISTS, List};
use super::tables::requirement_types::{Question, REQUIREMENT_TYPES};
use super::version::Version;
use super::vocabulary::is_testable;
use effects_core::source::Sources;

pub struct RequirementType {
    pub name: &'static str,
    /// What its `name` chooses from. `None` if that is a number, or is not read.
    pub list: Option<List>,
    /// What it says of its subject. `{}` stands for the name.
    pub predicate: &'static str,
    /// From the narrowest.
    pub ranges: Vec<&'static str>,
}

pub fn requirement_types(version: Version, sources: &Sources) -> Vec<RequirementType> {
    let lowering = Lowering::new(version, Branch::Any, sources, PerFile::default(), PerFile::default());
    let types = REQUIREMENT_TYPES.iter().filter(|kind| kind.versions.contains(&version)).map(|kind| {
        let list = match kind.question {
            Question::Nothing | Question::AtLeast(..) | Question::AtMost(..) => None,
            Question::Names(list, _) => Some(list),
            Question::Building => Some(List::Building),
            Question::Counter => Some(List::Counter),
            Question::CityStatus => Some(List::CityStatus),
        };
        let ranges = lowering.ranges(kind).into_iter().filter(|range| range.exists_in(version));
        let mut ranges: Vec<_> = ranges.map(|range| range.word(version)).collect();
        ranges.dedup();
        RequirementType { name: kind.name, list, predicate: kind.predicate, ranges }
    });
    types.collect()
}

/// The names of `list` that the engine defines itself, and that a requirement may name.
pub fn built_in(list: List, version: Version) -> impl Iterator<Item = &'static str> {
    let groups = list.definition().built_in.iter().filter(move |(versions, _)| versions.contains(&version));
    groups.flat_map(|(_, names)| names.split(", ")).filter(move |name| is_testable(list, name, version))
}

pub fn lists() -> impl Iterator<Item = List> {
    LISTS.iter().map(|definition| definition.list)
}

/// The name of the file whose sections each add a name to `list`, and how the sections' names start.
pub fn declaring_sections(list: List) -> Option<(&'static str, &'static str)> {
    if let Declared::Sections(file, prefix) = list.definition().declared { Some((file.name(), prefix)) } else { None }
}
