//! The kinds and facts of Freeciv 2.0, with names from the sibling files.

use std::collections::BTreeSet;

use super::effects::EFFECT_TYPES;
use crate::dialect::context::Context;
use crate::dialect::fields::{self, Text};
use crate::dialect::freeciv::{self, Column};
use crate::dialect::names::{Names, Origin};
use crate::syntax::lints::missing_file;
use crate::syntax::{Document, Flavor, Handling, Section};
use effects_core::diagnostic::Report;
use effects_core::model::{FactId, Kind, KindId, Model, Name, Shape, ValueId};

pub(super) const FLAVOR: Flavor = Flavor { odd_names: Handling::Keep, ..Flavor::STRICT };

pub(super) const TECHS_FILE: &str = "techs.ruleset";

pub const SPECIALS: [&str; 13] = [
    "Special1",
    "Road",
    "Irrigation",
    "Railroad",
    "Mine",
    "Pollution",
    "Hut",
    "Fortress",
    "Special2",
    "River",
    "Farmland",
    "Airbase",
    "Fallout",
];

pub(super) struct Vocabulary {
    pub(super) kinds: Kinds,
    pub(super) facts: Facts,
    pub(super) effects: Names,
    pub(super) buildings: Names,
    pub(super) techs: Names,
    pub(super) governments: Names,
    pub(super) terrains: Names,
    pub(super) specials: Names,
    /// The techs that have "Never" as a prerequisite.
    removed_techs: BTreeSet<ValueId>,
    prerequisites: Vec<Vec<ValueId>>,
    government_techs: Vec<Option<ValueId>>,
}

#[derive(Clone, Copy)]
pub(super) struct Kinds {
    pub(super) building: KindId,
    pub(super) tech: KindId,
    pub(super) government: KindId,
    pub(super) terrain: KindId,
    pub(super) special: KindId,
}

#[derive(Clone, Copy)]
pub(super) struct Facts {
    pub(super) building: FactId,
    pub(super) city_buildings: FactId,
    pub(super) continent_buildings: FactId,
    pub(super) player_buildings: FactId,
    pub(super) world_buildings: FactId,
    pub(super) world_buildings_ever: FactId,
    pub(super) player_techs: FactId,
    pub(super) world_techs: FactId,
    pub(super) government: FactId,
    pub(super) terrain: FactId,
    pub(super) specials: FactId,
}

/// What a key such as `tech_req` names.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum TechReference {
    None,
    Never,
    /// A tech that requires "Never".
    Removed,
    Tech(ValueId),
}

impl TechReference {
    pub(super) fn tech(self) -> Option<ValueId> {
        if let Self::Tech(tech) = self { Some(tech) } else { None }
    }
}

impl Vocabulary {
    /// Everything but the buildings' names, which the main file declares.
    pub(super) fn read(model: &mut Model, context: &mut Context<'_>) -> Self {
        let kinds = Kinds::add_to(model);
        let listed_in =
            |what: &str, file: &str| Names::new(what, format!("use a name from {file}, or add this one there"));
        let mut vocabulary = Self {
            kinds,
            facts: Facts::add_to(model, kinds),
            effects: Names::new("effect", "use one of the 67 effects of Freeciv 2.0"),
            buildings: Names::new("building", "use a building's name, or add a `[building_...]` section for it")
                .case_sensitive(),
            techs: listed_in("tech", TECHS_FILE).case_sensitive(),
            governments: listed_in("government", "governments.ruleset"),
            terrains: listed_in("terrain", "terrain.ruleset").case_sensitive(),
            specials: Names::new("special", format!("use {}", effects_core::diagnostic::quoted_list(SPECIALS)))
                .case_sensitive(),
            removed_techs: BTreeSet::new(),
            prerequisites: Vec::new(),
            government_techs: Vec::new(),
        };
        for effect in EFFECT_TYPES {
            vocabulary.effects.declare(Name::new(effect.name, None).with_help(effect.help()), context.report);
        }
        for special in SPECIALS {
            vocabulary.specials.declare(Name::new(special, None), context.report);
        }

        let [techs, governments, terrains] = [TECHS_FILE, "governments.ruleset", "terrain.ruleset"].map(|file| {
            let mut document = context.read_sibling(file, FLAVOR)?;
            model.sibling_files.push(file);
            document
                .missing_includes
                .drain(..)
                .for_each(|problem| context.report.push(problem.as_lint(&missing_file::LINT)));
            Some(document)
        });
        let report = &mut *context.report;
        declare_all(&mut vocabulary.terrains, terrains.as_ref(), "terrain_", "terrain_name", report);
        let techs = declare_all(&mut vocabulary.techs, techs.as_ref(), "advance_", "name", report);
        vocabulary.read_tech_tree(&techs, report);
        for government in declare_all(&mut vocabulary.governments, governments.as_ref(), "government_", "name", report)
        {
            let tech = vocabulary.tech_under(government, "tech_req", report).tech();
            vocabulary.government_techs.push(tech);
        }
        vocabulary
    }

    fn read_tech_tree(&mut self, techs: &[&Section], report: &mut Report) {
        let mut removed = BTreeSet::new();
        for (index, section) in techs.iter().enumerate() {
            let needs = ["req1", "req2"].map(|key| self.tech_under(section, key, report));
            if needs.contains(&TechReference::Never) {
                removed.insert(ValueId(index));
            }
            self.prerequisites.push(needs.into_iter().filter_map(TechReference::tech).collect());
        }
        self.removed_techs = removed;
    }

    /// The tech that `key` names. A missing key means "None".
    pub(super) fn tech_under(&mut self, section: &Section, key: &str, report: &mut Report) -> TechReference {
        match fields::text(section, key, report) {
            None | Some(Text { text: "None" | "", .. }) => TechReference::None,
            Some(Text { text: "Never", .. }) => TechReference::Never,
            Some(name) => match self.techs.resolve(name, report).map(ValueId) {
                Some(tech) if self.removed_techs.contains(&tech) => TechReference::Removed,
                Some(tech) => TechReference::Tech(tech),
                None => TechReference::Never,
            },
        }
    }

    /// Gives the kinds their values. Only now are the inferred ones all known.
    pub(super) fn fill_kinds(mut self, model: &mut Model) {
        let Kinds { building, tech, government, terrain, special } = self.kinds;
        let lists = [
            (building, self.buildings),
            (tech, self.techs),
            (government, self.governments),
            (terrain, self.terrains),
            (special, self.specials),
        ];
        for (kind, names) in lists {
            model[kind].is_inferred = names.is_inferred();
            model[kind].values = names.into_list();
        }
        self.prerequisites.resize(model[tech].values.len(), Vec::new());
        self.government_techs.resize(model[government].values.len(), None);
        let removed = model[tech].value_ids().map(|tech| self.removed_techs.contains(&tech)).collect();
        model[tech].attributes = freeciv::tech_attributes(tech, self.prerequisites, removed);
        model[government].attributes = vec![freeciv::attribute(
            "required_tech",
            "The tech that allows this government: `tech_req`.",
            Column::Ones(tech, self.government_techs),
        )];
    }
}

/// Declares the names of a file's sections, and returns the sections that got one, in order.
/// Without the file, names are inferred.
pub(super) fn declare_all<'a>(
    names: &mut Names,
    file: Option<&'a Document>,
    prefix: &'a str,
    key: &str,
    report: &mut Report,
) -> Vec<&'a Section> {
    let Some(file) = file else {
        names.set_origin(Origin::Inferred);
        return Vec::new();
    };
    if file.is_refused {
        names.set_origin(Origin::Damaged);
    }
    let declare = |section: &&Section| {
        if names.is_full() {
            return false;
        }
        let Some(name) = fields::required_text(section, key, "Example", report) else {
            names.set_origin(Origin::Damaged);
            return false;
        };
        // The engine has a fixed number of terrains, and this is how a ruleset leaves one out.
        let is_placeholder = key == "terrain_name" && name.text == "unused";
        let mut name = freeciv::name_of(section, name.text, name.text, name.span);
        name.ident = Name::new(&name.label, None).ident;
        !is_placeholder && names.declare(name, report).is_some()
    };
    file.sections_named(prefix).filter(declare).collect()
}

impl Kinds {
    fn add_to(model: &mut Model) -> Self {
        let mut add = |name, help| model.add_kind(Kind::new(Name::new(name, None).with_help(help)));
        Self {
            building: add("Building", "A city improvement or a wonder."),
            tech: add("Tech", "An advance that a player can learn."),
            government: add("Government", "A form of government."),
            terrain: add("Terrain", "The ground of a tile."),
            special: add("Special", "Something on a tile, such as a road or a river."),
        }
    }
}

impl Facts {
    fn add_to(model: &mut Model, kinds: Kinds) -> Self {
        let mut add = |name, shape, help| model.add_shaped_fact(Name::new(name, None).with_help(help), shape);
        let (buildings, techs) = (Shape::Set(kinds.building), Shape::Set(kinds.tech));
        Self {
            building: add(
                "building",
                Shape::One(kinds.building),
                "The building that the query is about. Only rows with the range Local need one.",
            ),
            city_buildings: add(
                "city_buildings",
                buildings,
                "The buildings of the target city. Absent if the query is about no city.",
            ),
            continent_buildings: add(
                "continent_buildings",
                buildings,
                "The buildings of the player's cities on the target city's continent. Only the wonders matter. Absent if the query is about no city.",
            ),
            player_buildings: add(
                "player_buildings",
                buildings,
                "The buildings of all the target player's cities. Only the wonders matter.",
            ),
            world_buildings: add(
                "world_buildings",
                buildings,
                "The buildings of every city in the game. Only the wonders matter.",
            ),
            world_buildings_ever: add(
                "world_buildings_ever",
                buildings,
                "The buildings that stand or once stood in any city. Only the wonders matter.",
            ),
            player_techs: add("player_techs", techs, "The techs that the target player knows."),
            world_techs: add("world_techs", techs, "The techs that any player knows. They make wonders obsolete."),
            government: add("government", Shape::One(kinds.government), "The target player's government."),
            terrain: add(
                "terrain",
                Shape::One(kinds.terrain),
                "The terrain of the target tile. Absent if the query is about no tile.",
            ),
            specials: add(
                "specials",
                Shape::Set(kinds.special),
                "The specials of the target tile. Absent if the query is about no tile.",
            ),
        }
    }
}
