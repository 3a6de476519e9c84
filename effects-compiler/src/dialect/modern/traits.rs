//! Which values have a flag, a class or another trait that the ruleset fixes.

use super::files::File;
use super::tables::lists::{List, Usage};
use super::vocabulary::Vocabulary;
use crate::dialect::freeciv::without_qualifier;
use crate::model::ValueId;
use crate::syntax::{Data, Record, Section};

impl Vocabulary<'_> {
    /// The values that a name of `list` stands for: itself, or all that have it as a trait.
    pub(super) fn members(&self, list: List, value: ValueId) -> Vec<ValueId> {
        let Usage::TraitOf(owner) = list.definition().usage else { return vec![value] };
        let name = &*self.names(list)[value.0].rule_name;
        let has = |section: &Section| match list {
            List::Genus => lists(section, "genus", name),
            List::UnitClass => lists(section, "class", name),
            List::NationGroup => lists(section, "groups", name),
            List::TerrainClass if self.version.has_terrain_class_key() => lists(section, "class", name),
            List::TerrainClass => lists(section, "flags", "Oceanic") == (name == "Oceanic"),
            List::Alteration => self.can_alter(section, name),
            List::UnitClassFlag => (section.text("class").and_then(|class| self.find(List::UnitClass, class)))
                .and_then(|class| self.sections(List::UnitClass).get(class.0))
                .is_some_and(|class| lists(class, "flags", name)),
            _ => lists(section, "flags", name),
        };
        match list {
            List::BaseFlag => self.flagged_extras("base_", name),
            List::RoadFlag => self.flagged_extras("road_", name),
            _ => {
                (0..).zip(self.sections(owner)).filter(|(_, section)| has(section)).map(|(id, _)| ValueId(id)).collect()
            }
        }
    }

    /// A road or a base is a section of its own that names an extra.
    fn flagged_extras(&self, prefix: &str, flag: &str) -> Vec<ValueId> {
        let sections = self.document(File::Terrain).into_iter().flat_map(|terrain| terrain.sections_named(prefix));
        sections
            .filter(|section| lists(section, "flags", flag))
            .filter_map(|section| self.find(List::Extra, section.text("extra")?))
            .collect()
    }

    fn can_alter(&self, terrain: &Section, alteration: &str) -> bool {
        let (option, time, result) = match alteration {
            "CanIrrigate" => ("may_irrigate", "irrigation_time", Some("irrigation_result")),
            "CanMine" => ("may_mine", "mining_time", Some("mining_result")),
            "CanRoad" => ("may_road", "road_time", None),
            "CanBase" => return number(terrain, "base_time").unwrap_or(0) > 0,
            _ => return number(terrain, "placing_time").unwrap_or(1) > 0,
        };
        let options = self.document(File::Terrain).and_then(|file| file.section("options"));
        let option = options.and_then(|options| options.value(option)).filter(|_| self.version.has_terrain_options());
        if option.is_some_and(|option| matches!(option.data, Data::Bool(false) | Data::Integer(0))) {
            return false;
        }
        match result.filter(|_| !self.version.alters_terrain_by_time()) {
            Some(result) => {
                let itself = terrain.text("rule_name").or(terrain.text("name")).map(without_qualifier);
                lists(terrain, result, "yes") || itself.is_some_and(|itself| lists(terrain, result, itself))
            }
            None => number(terrain, time).unwrap_or(0) > 0,
        }
    }
}

/// Whether `name` is among the values of `key`.
pub(super) fn lists(record: &Record, key: &str, name: &str) -> bool {
    record.texts(key).any(|text| without_qualifier(text).eq_ignore_ascii_case(name))
}

/// The whole number under `key`, in silence.
pub(super) fn number(record: &Record, key: &str) -> Option<i32> {
    if let Data::Integer(number) = record.value(key)?.data { number.try_into().ok() } else { None }
}
