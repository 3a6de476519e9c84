//! Adds a version's facts to the model, and finds the one that a requirement reads.

use std::collections::HashMap;

use super::range::Range;
use super::tables::facts::{Answer, FACT_TYPES, FactType, Topic};
use super::tables::lists::List;
use super::tables::targets::Part;
use super::version::Version;
use effects_core::model::{FactId, KindId, Model, Name, Shape};

/// The tile that the ranges Tile, `CAdjacent` and Adjacent start from.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Start {
    TargetTile,
    /// For `obsolete_by`.
    CityCenter,
}

pub(super) struct Facts {
    ids: HashMap<(Topic, Range, Start), FactId>,
    /// For each fact, what a query must be about for it to be there.
    parts: Vec<Option<Part>>,
}

impl Facts {
    pub(super) fn add_to(model: &mut Model, version: Version, kind: impl Fn(List) -> KindId) -> Self {
        let (mut ids, mut parts) = (HashMap::new(), Vec::new());
        for start in [Start::TargetTile, Start::CityCenter] {
            for fact in FACT_TYPES.iter().filter(|fact| fact.versions.contains(&version)) {
                let shape = match fact.answer {
                    Answer::One(list) => Shape::One(kind(list)),
                    Answer::Set(list) => Shape::Set(kind(list)),
                    Answer::Numbers(list) => Shape::Numbers(kind(list)),
                    Answer::Number => Shape::Number,
                    Answer::Flag => Shape::Flag,
                };
                for &range in fact.ranges.iter().filter(|range| range.exists_in(version)) {
                    if start == Start::TargetTile || (version.has_obsolescence_tables() && has_twin(fact.topic, range))
                    {
                        let id = model.add_shaped_fact(name(fact, range, start), shape);
                        ids.insert((fact.topic, range, start), id);
                        parts.push(if start == Start::CityCenter {
                            Some(Part::City)
                        } else {
                            Part::of(fact.topic, range)
                        });
                    }
                }
            }
        }
        let facts = Self { ids, parts };
        model.inclusions = facts.inclusions();
        facts
    }

    /// In no order.
    pub(super) fn all(&self) -> impl Iterator<Item = (FactId, Topic, Range)> {
        self.ids.iter().map(|(&(topic, range, _), &fact)| (fact, topic, range))
    }

    pub(super) fn part(&self, fact: FactId) -> Option<Part> {
        self.parts[fact.0]
    }

    /// A city's buildings are not among the player's, because a unit may stand in an ally's city.
    fn inclusions(&self) -> Vec<(FactId, FactId)> {
        use List::{Achievement, Base, Building, Extra, Nation, Resource, Road, Special, Tech, Terrain};
        use Range::{Adjacent, Alliance, CAdjacent, City, Continent, Player, Team, Tile, Traderoute, World};
        let chains: [(&[List], &[Range]); 4] = [
            (&[Achievement, Building, Nation, Tech], &[Continent, Player, Team, Alliance, World]),
            (&[Building], &[City, Traderoute, World]),
            (&[Base, Extra, Resource, Road, Special, Terrain], &[Tile, CAdjacent, Adjacent]),
            (&[Base, Extra, Resource, Road, Special, Terrain], &[City, Traderoute]),
        ];
        let mut inclusions = Vec::new();
        for (list, ranges) in chains.iter().flat_map(|&(lists, ranges)| lists.iter().map(move |&list| (list, ranges))) {
            for (position, &narrow) in ranges.iter().enumerate() {
                let wider = ranges[position + 1..].iter().find_map(|&wide| self.of_target(Topic::Of(list), wide));
                let ever = ranges[position..].iter().find_map(|&wide| self.of_target(Topic::Ever(list), wide));
                let narrow = self.of_target(Topic::Of(list), narrow);
                inclusions.extend([wider, ever].into_iter().filter_map(|wide| narrow.zip(wide)));
            }
        }
        let around =
            |list| self.of_target(Topic::Around(list), Adjacent).zip(self.of_target(Topic::Of(list), Adjacent));
        inclusions.extend([Base, Terrain].into_iter().filter_map(around));
        inclusions
    }

    pub(super) fn of_target(&self, topic: Topic, range: Range) -> Option<FactId> {
        self.ids.get(&(stored(topic, range), range, Start::TargetTile)).copied()
    }

    /// `obsolete_by` sees only the player, the city and that city's own tile.
    pub(super) fn for_obsolescence(&self, topic: Topic, range: Range) -> Option<FactId> {
        match (topic, range) {
            (Topic::Of(List::Building) | Topic::WorkingBuildings, Range::Tile) => self.of_target(topic, Range::City),
            _ if topic.needs_tile(range) => self.ids.get(&(stored(topic, range), range, Start::CityCenter)).copied(),
            (_, Range::Local) | (Topic::Of(List::Intelligence), _) => None,
            _ => self.of_target(topic, range),
        }
    }
}

/// One tile has one latitude.
fn stored(topic: Topic, range: Range) -> Topic {
    if (topic, range) == (Topic::LowestLatitude, Range::Tile) { Topic::HighestLatitude } else { topic }
}

/// Whether `obsolete_by` needs a fact of its own, which starts from the city's tile.
fn has_twin(topic: Topic, range: Range) -> bool {
    topic.needs_tile(range) && !matches!(topic, Topic::Of(List::Building) | Topic::WorkingBuildings)
}

fn name(fact: &FactType, range: Range, start: Start) -> Name {
    let plain = fact.name.replace('*', range.prefix());
    if start == Start::CityCenter {
        let help = format!(
            "What {plain} would be if the target tile were the target city's own{}. It is read only to tell whether a \
             building is obsolete. Absent if the query is about no city.",
            if fact.topic.needs_other_player_and_tile() { " and there were no other player" } else { "" }
        );
        return Name::new(format!("center_{}", plain.trim_start_matches("tile_")), None).with_help(help);
    }
    let parts = fact.help.split('{').flat_map(|part| match part.split_once('}') {
        Some((placeholder, text)) => [meaning(placeholder, range), text],
        None => ["", part],
    });
    let mut help: String = parts.collect();
    help.push_str(absence(fact.topic, range));
    Name::new(plain, None).with_help(help)
}

fn meaning(placeholder: &str, range: Range) -> &'static str {
    match (placeholder, range) {
        ("same", _) => range.prefix(),
        ("tile", _) | (_, Range::Local | Range::Tile) => "the target tile",
        (_, Range::CAdjacent) => "the target tile and the tiles that share an edge with it",
        (_, Range::Adjacent) => "the target tile and the tiles around it",
        ("tiles", Range::City) => "the tiles within the target city's radius",
        ("tiles", _) => "the tiles within the radius of the target city or of a trade partner",
        (_, Range::City | Range::Continent) => "the target city",
        ("top city", _) => "the target city or a trade partner, whichever is highest",
        (_, Range::Traderoute) => "the target city or any of its trade partners",
        (_, Range::Player) => "the target player",
        (_, Range::Team) => "any living player of the target player's team",
        (_, Range::Alliance) => "any living player among the target player, its allies and its team",
        (_, Range::World) => "any living player",
    }
}

fn absence(topic: Topic, range: Range) -> &'static str {
    const NO_PLAYER: &str = " Absent if the query is about no player.";
    match (topic, range) {
        _ if topic.needs_tile(range) => " Absent if the query is about no tile.",
        (Topic::Culture | Topic::Of(List::Relation), Range::World) => NO_PLAYER,
        (
            Topic::Of(List::UnitState)
            | Topic::VeteranLevel
            | Topic::MovesLeft
            | Topic::HitPoints
            | Topic::Age
            | Topic::FormAge,
            Range::Local,
        ) => " Absent if the query is about no unit.",
        (Topic::Of(List::Intelligence), _) | (_, Range::Local | Range::World) => "",
        (_, Range::Continent) => " Absent unless the query is about both a player and a city.",
        (_, Range::City | Range::Traderoute) => " Absent if the query is about no city.",
        _ => NO_PLAYER,
    }
}
