//! Which values have a flag, a class or another trait that the ruleset fixes.

use super::files::File;
use super::lowering::{Holders, Lowering};
use super::tables::lists::{List, Usage};
use super::vocabulary::Vocabulary;
use crate::dialect::freeciv::without_qualifier;
use crate::syntax::{Data, Record, Section};
use effects_core::diagnostic::Problem;
use effects_core::limits::MAX_MEMBERS;
use effects_core::model::ValueId;
use effects_core::source::Span;

impl Lowering<'_> {
    /// The values that a name of `list` stands for: itself, or all that have it as a trait. `None` past the limit.
    pub(super) fn members(&mut self, list: List, value: ValueId, span: Span) -> Option<Vec<ValueId>> {
        let Usage::TraitOf(owner) = list.definition().usage else { return Some(vec![value]) };
        if self.traits.members > MAX_MEMBERS {
            return None;
        }
        let mut holders = |list, value: ValueId| {
            self.traits.holders.entry(list).or_insert_with(|| self.vocabulary.holders(list, owner))[value.0].clone()
        };
        let mut members = holders(list, value);
        if list == List::UnitClassFlag {
            members = members.into_iter().flat_map(|class| holders(List::UnitClass, class)).collect();
        }
        self.count_members(members.len(), span).then_some(members)
    }

    /// Counts the values that the requirement at `span` stands for, and tells whether they are within the limit.
    pub(super) fn count_members(&mut self, count: usize, span: Span) -> bool {
        let before = self.traits.members;
        self.traits.members = before.saturating_add(count);
        if (before..self.traits.members).contains(&MAX_MEMBERS) {
            let message =
                format!("the flags, classes and groups named up to here pass the limit of {MAX_MEMBERS} members");
            let problem = Problem::error(span, message).note("their members are counted for each requirement");
            self.report.push(problem.help("name fewer, or make them smaller"));
        }
        self.traits.members <= MAX_MEMBERS
    }
}

impl<'a> Vocabulary<'a> {
    pub(super) fn holders(&mut self, list: List, owner: List) -> Holders {
        if list == List::Alteration {
            return self.alterable_terrains();
        }
        let mut holders = vec![Vec::new(); self.names(list).len()];
        for (holder, section) in self.candidates(list, owner) {
            for name in self.traits_in(section, list).into_iter().filter_map(|name| self.find(list, name)) {
                holders[name.0].push(holder);
            }
        }
        // A section may list a name twice.
        holders.iter_mut().for_each(Vec::dedup);
        holders
    }

    /// The values that may have a trait of `list`, each with the section that says so.
    fn candidates(&self, list: List, owner: List) -> Vec<(ValueId, &'a Section)> {
        let own = |owner| (0..).map(ValueId).zip(self.sections(owner).iter().copied()).collect();
        // A road or a base is a section of its own that names an extra.
        let extras = |prefix| {
            let sections = self.document(File::Terrain).into_iter().flat_map(|terrain| terrain.sections_named(prefix));
            sections.filter_map(|section| Some((self.find(List::Extra, section.text("extra")?)?, section))).collect()
        };
        match list {
            List::BaseFlag => extras("base_"),
            List::RoadFlag => extras("road_"),
            List::UnitClassFlag => own(List::UnitClass),
            _ => own(owner),
        }
    }

    fn traits_in(&self, section: &'a Section, list: List) -> Vec<&'a str> {
        match list {
            List::Genus => section.texts("genus").collect(),
            List::UnitClass => section.text("class").into_iter().collect(),
            List::NationGroup => section.texts("groups").collect(),
            List::TerrainClass if self.version.has_terrain_class_key() => section.texts("class").collect(),
            List::TerrainClass => vec![if lists(section, "flags", "Oceanic") { "Oceanic" } else { "Land" }],
            _ => section.texts("flags").collect(),
        }
    }

    fn alterable_terrains(&mut self) -> Holders {
        let options = self.document(File::Terrain).and_then(|file| file.section("options"));
        let options = options.filter(|_| self.version.has_terrain_options());
        let terrains = self.candidates(List::Alteration, List::Terrain);
        let alterations = self.names(List::Alteration).to_vec();
        let holders = alterations.iter().map(|alteration| {
            let (option, time, result) = match &*alteration.rule_name {
                "CanIrrigate" => (Some("may_irrigate"), "irrigation_time", Some("irrigation_result")),
                "CanMine" => (Some("may_mine"), "mining_time", Some("mining_result")),
                "CanRoad" => (Some("may_road"), "road_time", None),
                "CanBase" => (None, "base_time", None),
                _ => (None, "placing_time", None),
            };
            let option = options.zip(option).and_then(|(options, option)| options.value(option));
            let is_allowed = !option.is_some_and(|option| matches!(option.data, Data::Bool(false) | Data::Integer(0)));
            let alterable = terrains.iter().filter(|(_, terrain)| is_allowed && self.can_alter(terrain, time, result));
            alterable.map(|&(terrain, _)| terrain).collect()
        });
        holders.collect()
    }

    /// `time` and `result` are the keys of one alteration.
    fn can_alter(&mut self, terrain: &Section, time: &str, result: Option<&str>) -> bool {
        match result.filter(|_| !self.version.alters_terrain_by_time()) {
            Some(result) => {
                let itself = terrain.text("rule_name").or(terrain.text("name")).map(without_qualifier);
                lists(terrain, result, "yes") || itself.is_some_and(|itself| lists(terrain, result, itself))
            }
            None => self.number(File::Terrain, terrain, time).map_or(time == "placing_time", |turns| turns > 0),
        }
    }
}

/// Whether `name` is among the values of `key`.
pub(super) fn lists(record: &Record, key: &str, name: &str) -> bool {
    record.texts(key).any(|text| without_qualifier(text).eq_ignore_ascii_case(name))
}
