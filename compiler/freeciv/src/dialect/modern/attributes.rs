//! What a game can ask of a building, a tech or a government, apart from the rules.

use super::files::File;
use super::lowering::{Genus, Lowering};
use super::tables::lists::List;
use super::traits::lists;
use crate::dialect::freeciv::{self, Column};
use crate::dialect::lints::unread_data;
use crate::syntax::Section;
use effects_core::model::ValueId;

impl Lowering<'_> {
    pub(super) fn add_attributes(&mut self) {
        for building in self.vocabulary.sections(List::Building) {
            unread_data::check_single(building, &["build_cost", "upkeep"], &mut self.report);
        }
        let (costs, upkeeps) = (self.building_numbers("build_cost"), self.building_numbers("upkeep"));
        let genera = |test: fn(Genus) -> bool| self.building_ids().map(|id| test(self.genus(id))).collect();
        let required = |owner, list, type_name| {
            Column::Sets(
                self.vocabulary.kind(list),
                self.cells(owner, |section| self.required(section, list, type_name)),
            )
        };
        let required_techs = |owner| {
            freeciv::attribute(
                "required_techs",
                "The techs that its `reqs` ask for. They may ask for other things too.",
                required(owner, List::Tech, "Tech"),
            )
        };
        let buildings = vec![
            freeciv::cost(costs),
            freeciv::upkeep(upkeeps),
            freeciv::is_wonder(genera(|genus| genus != Genus::Ordinary)),
            freeciv::is_great_wonder(genera(|genus| genus == Genus::GreatWonder)),
            freeciv::attribute(
                "is_small_wonder",
                "Whether each player has room for only one.",
                Column::Flags(genera(|genus| genus == Genus::SmallWonder)),
            ),
            required_techs(List::Building),
            freeciv::attribute(
                "required_buildings",
                "The buildings that its `reqs` ask for. They may ask for other things too.",
                required(List::Building, List::Building, "Building"),
            ),
        ];
        let governments = vec![required_techs(List::Government)];
        let earlier = |tech: &Section| {
            ["req1", "req2"].iter().filter_map(|key| self.vocabulary.find(List::Tech, tech.text(key)?)).collect()
        };
        let techs = freeciv::tech_attributes(
            self.vocabulary.kind(List::Tech),
            self.cells(List::Tech, earlier),
            self.cells(List::Tech, requires_never),
        );
        for (list, attributes) in [(List::Building, buildings), (List::Government, governments), (List::Tech, techs)] {
            self.model[self.vocabulary.kind(list)].attributes = attributes;
        }
    }

    pub(super) fn is_removed(&self, tech: ValueId) -> bool {
        self.vocabulary.sections(List::Tech).get(tech.0).is_some_and(|section| requires_never(section))
    }

    fn building_numbers(&mut self, key: &str) -> Vec<i32> {
        let buildings = self.building_ids();
        let number = |building: ValueId| {
            let section = *self.vocabulary.sections(List::Building).get(building.0)?;
            self.vocabulary.number(File::Buildings, section, key)
        };
        buildings.map(number).map(Option::unwrap_or_default).collect()
    }

    /// One cell for each value. An inferred value has the default.
    fn cells<T: Default>(&self, list: List, cell: impl Fn(&Section) -> T) -> Vec<T> {
        let mut cells: Vec<_> = self.vocabulary.sections(list).iter().map(|section| cell(section)).collect();
        cells.resize_with(self.vocabulary.names(list).len(), T::default);
        cells
    }

    fn required(&self, section: &Section, list: List, type_name: &str) -> Vec<ValueId> {
        let negation = self.version.negation();
        let rows = section.rows("reqs").filter(|row| lists(row, "type", type_name) && !negation.turns(row));
        rows.filter_map(|row| self.vocabulary.find(list, row.text("name")?)).collect()
    }
}

fn requires_never(tech: &Section) -> bool {
    lists(tech, "req1", "Never") || lists(tech, "req2", "Never")
}
