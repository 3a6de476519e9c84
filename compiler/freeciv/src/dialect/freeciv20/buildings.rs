//! What a `[building_*]` section says apart from its effects.

use super::vocabulary::{TechReference, Vocabulary, declare_all};
use crate::dialect::fields::{self, ANY_I32};
use crate::dialect::freeciv::{self, Column, attribute};
use crate::dialect::lints::unread_data;
use crate::syntax::{Document, Section};
use effects_core::diagnostic::{Problem, Report};
use effects_core::model::{Attribute, ValueId};
use effects_core::source::{FileId, Span};

pub(super) struct Building<'a> {
    pub(super) section: &'a Section,
    pub(super) is_wonder: bool,
    pub(super) required_tech: TechReference,
    pub(super) obsolete_by: TechReference,
    /// Where that is written, or else the section.
    pub(super) obsolete_by_span: Span,
    required_building: Option<ValueId>,
    cost: i32,
    upkeep: i32,
}

impl Building<'_> {
    pub(super) fn is_removed(&self) -> bool {
        matches!(self.required_tech, TechReference::Never | TechReference::Removed)
    }

    pub(super) fn names_removed_tech(&self) -> bool {
        [self.required_tech, self.obsolete_by].contains(&TechReference::Removed)
    }
}

/// Reports what the main file lacks as a whole. It goes before the other files, whose errors would silence it.
pub(super) fn check_file(document: &mut Document, main: FileId, report: &mut Report) {
    report.extend(document.missing_includes.drain(..));
    if document.sections_named("building_").next().is_none() && !report.has_errors() {
        let problem = Problem::error(Span::new(main, 0..0), "this file defines no building");
        report.push(
            problem.help("add a `[building_...]` section, or name the ruleset's version in `options` of `[datafile]`"),
        );
    }
}

/// The buildings, in the order of their names in the vocabulary.
pub(super) fn read<'a>(document: &'a Document, vocabulary: &mut Vocabulary, report: &mut Report) -> Vec<Building<'a>> {
    let sections = declare_all(&mut vocabulary.buildings, Some(document), "building_", "name", report);
    let read_one = |section: &'a Section| {
        unread_data::check_single(section, &["build_cost", "upkeep", "is_wonder"], report);
        let required_building =
            fields::text(section, "bldg_req", report).filter(|name| !matches!(name.text, "None" | ""));
        Building {
            section,
            is_wonder: fields::flag(section, "is_wonder", report).unwrap_or(false),
            required_tech: vocabulary.tech_under(section, "tech_req", report),
            obsolete_by: vocabulary.tech_under(section, "obsolete_by", report),
            obsolete_by_span: section.value("obsolete_by").map_or(section.span, |value| value.span),
            required_building: required_building
                .and_then(|name| vocabulary.buildings.resolve(name, report))
                .map(ValueId),
            cost: fields::integer(section, "build_cost", ANY_I32, report).unwrap_or(0),
            upkeep: fields::integer(section, "upkeep", ANY_I32, report).unwrap_or(0),
        }
    };
    sections.into_iter().map(read_one).collect()
}

pub(super) fn attributes(buildings: &[Building<'_>], vocabulary: &Vocabulary) -> Vec<Attribute> {
    let numbers = |cell: fn(&Building<'_>) -> i32| buildings.iter().map(cell).collect();
    let flags = |cell: fn(&Building<'_>) -> bool| buildings.iter().map(cell).collect();
    let ones =
        |kind, cell: fn(&Building<'_>) -> Option<ValueId>| Column::Ones(kind, buildings.iter().map(cell).collect());
    let kinds = vocabulary.kinds;
    vec![
        freeciv::cost(numbers(|building| building.cost)),
        freeciv::upkeep(numbers(|building| building.upkeep)),
        freeciv::is_wonder(flags(|building| building.is_wonder)),
        freeciv::is_great_wonder(flags(|building| building.is_wonder)),
        attribute(
            "is_removed",
            "Whether the ruleset takes it out of the game, by requiring \"Never\" or a removed tech.",
            Column::Flags(buildings.iter().map(Building::is_removed).collect()),
        ),
        attribute(
            "required_tech",
            "The tech that allows it: `tech_req`.",
            ones(kinds.tech, |building| building.required_tech.tech()),
        ),
        attribute(
            "required_building",
            "The building that the city needs first: `bldg_req`.",
            ones(kinds.building, |building| building.required_building),
        ),
        attribute(
            "obsolete_by",
            "The tech that ends its effects: `obsolete_by`.",
            ones(kinds.tech, |building| building.obsolete_by.tech()),
        ),
    ]
}
