//! What a game can ask of a building, a tech or a government, apart from the rules.

use super::Lowering;
use super::buildings::Genus;
use super::tables::lists::List;
use super::traits::{lists, number};
use crate::dialect::lints::unread_data;
use crate::model::{Attribute, Column, ValueId};
use crate::syntax::{Data, Record, Section};

impl Lowering<'_> {
    pub(super) fn add_attributes(&mut self) {
        for building in self.vocabulary.sections(List::Building) {
            unread_data::check_single(building, &["build_cost", "upkeep"], &mut self.report);
        }
        let attribute = |method, doc, column| Attribute { method, doc, column };
        let numbers = |key| Column::Numbers(self.cells(List::Building, |section| number(section, key).unwrap_or(0)));
        let genera =
            |test: fn(Genus) -> bool| Column::Flags(self.building_ids().map(|id| test(self.genus(id))).collect());
        let required = |owner, list, type_name| {
            Column::Sets(
                self.vocabulary.kind(list),
                self.cells(owner, |section| self.required(section, list, type_name)),
            )
        };
        let buildings = vec![
            attribute("cost", "The shields that it takes to build: `build_cost`, or 0.", numbers("build_cost")),
            attribute("upkeep", "The gold that it costs each turn: `upkeep`, or 0.", numbers("upkeep")),
            attribute(
                "is_wonder",
                "Whether the world has room for only one.",
                genera(|genus| genus == Genus::GreatWonder),
            ),
            attribute(
                "is_small_wonder",
                "Whether each player has room for only one.",
                genera(|genus| genus == Genus::SmallWonder),
            ),
            attribute(
                "required_techs",
                "The techs that its `reqs` ask for. They may ask for other things too.",
                required(List::Building, List::Tech, "Tech"),
            ),
            attribute(
                "required_buildings",
                "The buildings that its `reqs` ask for. They may ask for other things too.",
                required(List::Building, List::Building, "Building"),
            ),
        ];
        let governments = vec![attribute(
            "required_techs",
            "The techs that its `reqs` ask for. They may ask for other things too.",
            required(List::Government, List::Tech, "Tech"),
        )];
        let earlier = |tech: &Section| {
            ["req1", "req2"].iter().filter_map(|key| self.vocabulary.find(List::Tech, tech.text(key)?)).collect()
        };
        let techs = vec![
            attribute(
                "required_techs",
                "The techs that come directly before this one: `req1` and `req2`.",
                Column::Sets(self.vocabulary.kind(List::Tech), self.cells(List::Tech, earlier)),
            ),
            attribute(
                "is_removed",
                "Whether the ruleset takes this tech out of the game, by requiring \"Never\".",
                Column::Flags(self.cells(List::Tech, requires_never)),
            ),
        ];
        for (list, attributes) in [(List::Building, buildings), (List::Government, governments), (List::Tech, techs)] {
            self.model[self.vocabulary.kind(list)].attributes = attributes;
        }
    }

    pub(super) fn is_removed(&self, tech: ValueId) -> bool {
        self.vocabulary.sections(List::Tech).get(tech.0).is_some_and(|section| requires_never(section))
    }

    /// One cell for each value. An inferred value has the default.
    fn cells<T: Default>(&self, list: List, cell: impl Fn(&Section) -> T) -> Vec<T> {
        let mut cells: Vec<_> = self.vocabulary.sections(list).iter().map(|section| cell(section)).collect();
        cells.resize_with(self.vocabulary.names(list).len(), T::default);
        cells
    }

    fn required(&self, section: &Section, list: List, type_name: &str) -> Vec<ValueId> {
        let is_negated = |row: &Record| {
            let (key, turning) = if self.version.has_present() { ("present", false) } else { ("negated", true) };
            row.value(key)
                .is_some_and(|value| [Data::Bool(turning), Data::Integer(turning.into())].contains(&value.data))
        };
        let rows = section.rows("reqs").filter(|row| lists(row, "type", type_name) && !is_negated(row));
        rows.filter_map(|row| self.vocabulary.find(list, row.text("name")?)).collect()
    }
}

fn requires_never(tech: &Section) -> bool {
    lists(tech, "req1", "Never") || lists(tech, "req2", "Never")
}
