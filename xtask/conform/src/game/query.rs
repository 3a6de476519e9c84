//! A target within a [`Game`].

use effects_runtime::{Kind, Set};

use super::{Area, City, Game, Player, Question, Tile, Unit, set_of};
use crate::rules::{
    Achievement, Action, AiLevel, Building, Extra, Facts, Good, Government, Multiplier, Nation, Output, Relation,
    Setting, Specialist, Style, Tech, Terrain, TileState, Topology, UnitState, UnitType,
};
#[cfg(not(dialect = "3.0"))]
use crate::rules::{Activity, Counter, PlayerFlag, PlayerState, Wrap};

/// Any part may be missing, and the parts need not belong together.
#[derive(Clone, Copy)]
pub struct Query<'a> {
    pub game: &'a Game,
    pub player: Option<&'a Player>,
    pub other_player: Option<&'a Player>,
    pub city: Option<&'a City>,
    pub tile: Option<&'a Tile>,
    pub unit: Option<&'a Unit>,
    pub unit_type: Option<UnitType>,
    pub building: Option<Building>,
    pub output: Option<Output>,
    pub specialist: Option<Specialist>,
    pub action: Option<Action>,
    pub extra: Option<Extra>,
    #[cfg(not(dialect = "3.0"))]
    pub activity: Option<Activity>,
}

impl Game {
    /// The target of a recorded question.
    pub fn query(&self, question: &Question) -> Query<'_> {
        let unit = question.unit.map(|unit| &self.units[unit]);
        Query {
            game: self,
            player: question.player.map(|player| &self.players[player]),
            other_player: question.other_player.map(|player| &self.players[player]),
            city: question.city.map(|city| &self.cities[city]),
            tile: question.tile.map(|tile| &self.tiles[tile]),
            unit,
            #[cfg(dialect = "3.0")]
            unit_type: question.unit_type.or(unit.map(|unit| unit.unit_type)),
            #[cfg(not(dialect = "3.0"))]
            unit_type: question.unit_type,
            building: question.building,
            output: question.output,
            specialist: question.specialist,
            action: question.action,
            extra: question.extra,
            #[cfg(not(dialect = "3.0"))]
            activity: question.activity,
        }
    }
}

impl<'a> Query<'a> {
    /// The world alone.
    pub fn about(game: &'a Game) -> Self {
        Self {
            game,
            player: None,
            other_player: None,
            city: None,
            tile: None,
            unit: None,
            unit_type: None,
            building: None,
            output: None,
            specialist: None,
            action: None,
            extra: None,
            #[cfg(not(dialect = "3.0"))]
            activity: None,
        }
    }

    #[inline]
    fn at_center(&self) -> Option<Self> {
        Some(Self { tile: Some(&self.game.tiles[self.city?.tile]), other_player: None, ..*self })
    }

    #[inline]
    fn tile_owner(&self) -> Option<&'a Player> {
        Some(&self.game.players[self.tile?.owner?])
    }

    #[inline]
    fn occupants_to(&self, other: Option<&Player>) -> Option<Set<Relation>> {
        let relations = &self.tile?.occupants.relations_to;
        Some(if relations.is_empty() { Set::new() } else { relations[other?.index] })
    }

    #[inline]
    fn own_states(&self, tile: &Tile) -> Set<TileState> {
        let is_center = self.city.map_or(tile.city.is_some(), |city| city.tile == tile.index);
        tile.own.states | self.city_states(is_center, &[tile.continent])
    }

    #[inline]
    fn states_of(&self, area: &Area, neighbours: &[usize]) -> Option<Set<TileState>> {
        let middle = self.tile?.index;
        let has_center = self.city.map_or(area.has_city, |city| city.tile == middle || neighbours.contains(&city.tile));
        Some(area.states | self.city_states(has_center, &area.continents))
    }

    /// The states that depend on the query's city.
    #[inline(always)]
    #[allow(clippy::inline_always, reason = "once inlined, the states that a rule does not test cost nothing")]
    #[cfg_attr(dialect = "3.0", allow(unused_variables, clippy::unused_self))]
    fn city_states(&self, has_center: bool, continents: &[i32]) -> Set<TileState> {
        set_of([
            (TileState::Center, has_center),
            #[cfg(not(dialect = "3.0"))]
            (TileState::SameContinent, self.city.is_some_and(|city| continents.contains(&city.continent))),
            #[cfg(not(dialect = "3.0"))]
            (
                TileState::BorderingTClassRegion,
                self.city.is_some_and(|city| continents.iter().any(|&region| city.borders(region))),
            ),
        ])
    }
}

impl City {
    /// Unlike `contains`, this compiles to no branches.
    #[cfg(not(dialect = "3.0"))]
    #[inline]
    #[expect(clippy::needless_bitwise_bool, reason = "`|` does not branch")]
    fn borders(&self, region: i32) -> bool {
        self.bordering.iter().fold(false, |is_found, &other| is_found | (other == region))
    }
}

/// Defines facts. A second name is the same fact at the city's own tile.
macro_rules! facts {
    ($query:ident; $($name:ident $(, $twin:ident)? -> $type:ty = $value:expr;)*) => {$(
        #[inline]
        #[allow(clippy::needless_question_mark)]
        fn $name(&self) -> Option<$type> {
            let $query = self;
            Some($value)
        }

        facts!(@twin $name $($twin)? -> $type);
    )*};
    (@twin $name:ident -> $type:ty) => {};
    (@twin $name:ident $twin:ident -> $type:ty) => {
        #[inline]
        fn $twin(&self) -> Option<$type> {
            self.at_center()?.$name()
        }
    };
}

impl Facts for Query<'_> {
    facts! {
        q;
        building -> Building = q.building?;
        output -> Output = q.output?;
        specialist -> Specialist = q.specialist?;
        action -> Action = q.action?;
        unit_type -> UnitType = q.unit_type?;

        government -> Government = q.player?.government;
        nation -> Nation = q.player?.nation;
        style -> Style = q.player?.style;
        ai_level -> AiLevel = q.player?.ai_level.unwrap_or(AiLevel::Human);
        player_age -> i32 = q.player?.turns_alive;
        player_tech_count -> i32 = q.player?.tech_count;
        relations -> Set<Relation> = q.player?.relations[q.other_player?.index];
        player_buildings -> Set<Building> = q.player?.own.buildings;
        player_buildings_ever -> Set<Building> = q.player?.own.buildings_ever;
        player_techs -> Set<Tech> = q.player?.own.techs;
        player_achievements -> Set<Achievement> = q.player?.own.achievements;
        player_relations -> Set<Relation> = q.player?.own.relations;
        player_culture -> i32 = q.player?.own.culture;
        team_buildings -> Set<Building> = q.player?.of_team.buildings;
        team_buildings_ever -> Set<Building> = q.player?.of_team.buildings_ever;
        team_techs -> Set<Tech> = q.player?.of_team.techs;
        team_nations -> Set<Nation> = q.player?.of_team.nations;
        team_achievements -> Set<Achievement> = q.player?.of_team.achievements;
        team_relations -> Set<Relation> = q.player?.of_team.relations;
        team_culture -> i32 = q.player?.of_team.culture;
        alliance_buildings -> Set<Building> = q.player?.of_alliance.buildings;
        alliance_buildings_ever -> Set<Building> = q.player?.of_alliance.buildings_ever;
        alliance_techs -> Set<Tech> = q.player?.of_alliance.techs;
        alliance_nations -> Set<Nation> = q.player?.of_alliance.nations;
        alliance_achievements -> Set<Achievement> = q.player?.of_alliance.achievements;
        alliance_relations -> Set<Relation> = q.player?.of_alliance.relations;
        alliance_culture -> i32 = q.player?.of_alliance.culture;

        world_buildings -> Set<Building> = q.game.world.everyone.buildings;
        world_buildings_ever -> Set<Building> = q.game.world.everyone.buildings_ever;
        world_techs -> Set<Tech> = q.game.world.living.techs;
        world_techs_ever -> Set<Tech> = q.game.world.techs_ever_known;
        world_techs_including_dead -> Set<Tech> = q.game.world.everyone.techs;
        world_tech_count -> i32 = q.game.world.tech_count;
        world_nations -> Set<Nation> = q.game.world.living.nations;
        world_nations_ever -> Set<Nation> = q.game.world.everyone.nations;
        world_achievements -> Set<Achievement> = q.game.world.everyone.achievements;
        year -> i32 = q.game.world.year;
        year_fragment -> i32 = q.game.world.fragment;
        topology -> Set<Topology> = q.game.world.topology;
        settings -> Set<Setting> = q.game.world.enabled_settings;
        world_relations -> Set<Relation> = q.player.map(|_| q.game.world.living.relations)?;
        world_culture -> i32 = q.player.map(|_| q.game.world.living.culture)?;

        continent_buildings -> Set<Building> = q.city?.continent_buildings[q.player?.index];
        city_age -> i32 = q.game.world.turn - q.city?.turn_founded;
        city_goods -> Set<Good> = q.city?.goods;
        city_buildings -> Set<Building> = q.city?.own.buildings;
        city_terrains -> Set<Terrain> = q.city?.own.terrains;
        city_extras -> Set<Extra> = q.city?.own.extras;
        city_nationalities -> Set<Nation> = q.city?.own.nationalities;
        city_size -> i32 = q.city?.own.size;
        city_culture -> i32 = q.city?.own.culture;
        trade_buildings -> Set<Building> = q.city?.with_partners.buildings;
        trade_terrains -> Set<Terrain> = q.city?.with_partners.terrains;
        trade_extras -> Set<Extra> = q.city?.with_partners.extras;
        trade_nationalities -> Set<Nation> = q.city?.with_partners.nationalities;
        trade_size -> i32 = q.city?.with_partners.size;
        trade_culture -> i32 = q.city?.with_partners.culture;

        unit_states -> Set<UnitState> = q.unit?.states;
        unit_veteran_level -> i32 = q.unit?.veteran;
        unit_moves_left -> i32 = q.unit?.moves_left;
        unit_hit_points -> i32 = q.unit?.hp;
        unit_age -> i32 = q.game.world.turn - q.unit?.birth_turn;

        terrain, center_terrain -> Terrain = q.tile?.terrain;
        tile_extras, center_extras -> Set<Extra> = q.tile?.own.extras;
        tile_unit_count, center_unit_count -> i32 = q.tile?.own.fewest_units;
        tile_states, center_states -> Set<TileState> = q.own_states(q.tile?);
        cadjacent_terrains, center_cadjacent_terrains -> Set<Terrain> = q.tile?.with_cadjacent.terrains;
        cadjacent_extras, center_cadjacent_extras -> Set<Extra> = q.tile?.with_cadjacent.extras;
        cadjacent_fewest_units, center_cadjacent_fewest_units -> i32 = q.tile?.with_cadjacent.fewest_units;
        cadjacent_states, center_cadjacent_states -> Set<TileState> =
            q.states_of(&q.tile?.with_cadjacent, &q.tile?.cadjacent)?;
        adjacent_terrains, center_adjacent_terrains -> Set<Terrain> = q.tile?.with_adjacent.terrains;
        adjacent_extras, center_adjacent_extras -> Set<Extra> = q.tile?.with_adjacent.extras;
        adjacent_fewest_units, center_adjacent_fewest_units -> i32 = q.tile?.with_adjacent.fewest_units;
        adjacent_states, center_adjacent_states -> Set<TileState> =
            q.states_of(&q.tile?.with_adjacent, &q.tile?.adjacent)?;
    }

    #[cfg(not(dialect = "3.0"))]
    facts! {
        q;
        city_foreign_percent -> i32 = q.city?.own.foreign_percent;
        city_owned_by_original -> bool = q.city?.own.owned_by_original?;
        city_starved -> bool = q.city?.own.starved;
        city_in_disorder -> bool = q.city?.own.disorder;
        city_celebrating -> bool = q.city?.own.celebration;
        city_transferred -> bool = q.city?.own.transferred;
        trade_foreign_percent -> i32 = q.city?.with_partners.foreign_percent;
        trade_owned_by_original -> bool = q.city?.with_partners.owned_by_original?;
        trade_starved -> bool = q.city?.with_partners.starved;
        trade_in_disorder -> bool = q.city?.with_partners.disorder;
        trade_celebrating -> bool = q.city?.with_partners.celebration;
        trade_transferred -> bool = q.city?.with_partners.transferred;
        city_working_buildings -> Set<Building> = q.city?.working_buildings;
        city_original_nation -> Nation = q.game.players[q.city?.original_owner?].nation;
        tile_buildings -> Set<Building> = q.tile?.city.map_or(Set::new(), |city| q.game.cities[city].buildings);
        tile_working_buildings -> Set<Building> = q.game.cities[q.tile?.city?].working_buildings;

        extra -> Extra = q.extra?;
        unit_form_age -> i32 = q.game.world.turn - q.unit?.form_turn;
        player_flags -> Set<PlayerFlag> = q.player?.flags;
        player_states -> Set<PlayerState> = q.player?.states;
        wrap -> Set<Wrap> = q.game.world.wrap;
        world_max_latitude -> i32 = q.game.world.north_latitude.max(q.game.world.south_latitude);
        world_min_latitude -> i32 = q.game.world.north_latitude.min(q.game.world.south_latitude);

        latitude, center_latitude -> i32 = q.tile?.latitude;
        cadjacent_max_latitude, center_cadjacent_max_latitude -> i32 = q.tile?.with_cadjacent.max_latitude;
        cadjacent_min_latitude, center_cadjacent_min_latitude -> i32 = q.tile?.with_cadjacent.min_latitude;
        adjacent_max_latitude, center_adjacent_max_latitude -> i32 = q.tile?.with_adjacent.max_latitude;
        adjacent_min_latitude, center_adjacent_min_latitude -> i32 = q.tile?.with_adjacent.min_latitude;
        owner_relations, center_owner_relations -> Set<Relation> = q.tile_owner()?.relations[q.player?.index];
        owner_relations_to_other, center_owner_relations_to_other -> Set<Relation> =
            q.tile_owner()?.relations[q.other_player?.index];
        occupant_relations, center_occupant_relations -> Set<Relation> = q.occupants_to(q.player)?;
        occupant_relations_to_other, center_occupant_relations_to_other -> Set<Relation> =
            q.occupants_to(q.other_player)?;
        owner_player_relations, center_owner_player_relations -> Set<Relation> = q.tile_owner()?.own.relations;
        occupant_player_relations, center_occupant_player_relations -> Set<Relation> = q.tile?.occupants.own;
        owner_team_relations, center_owner_team_relations -> Set<Relation> = q.tile_owner()?.of_team.relations;
        occupant_team_relations, center_occupant_team_relations -> Set<Relation> = q.tile?.occupants.of_team;
        owner_alliance_relations, center_owner_alliance_relations -> Set<Relation> =
            q.tile_owner()?.of_alliance.relations;
        occupant_alliance_relations, center_occupant_alliance_relations -> Set<Relation> =
            q.tile?.occupants.of_alliance;
    }

    #[inline]
    fn multiplier_setting(&self, multiplier: Multiplier) -> Option<i32> {
        Some(self.player?.settings[multiplier.index()])
    }

    #[cfg(not(dialect = "3.0"))]
    #[inline]
    fn city_counter(&self, counter: Counter) -> Option<i32> {
        Some(self.city?.counts[counter.index()])
    }

    #[cfg(not(dialect = "3.0"))]
    #[inline]
    fn activity(&self) -> Option<Activity> {
        match self.unit.map(|unit| unit.activity) {
            Some(Activity::Sentry | Activity::Goto | Activity::Explore) => Some(Activity::Idle),
            None => self.activity.filter(|&activity| activity != Activity::Idle),
            busy => busy,
        }
    }
}
