//! What the engine asks each effect about, and which numbers its games can have.

use std::collections::HashMap;

use super::lowering::Lowering;
use super::range::Range;
use super::tables::facts::Topic;
use super::tables::lists::List;
use super::tables::requirement_types::POLE;
use super::tables::targets::{self, Part};
use crate::dialect::real_games::{Classification, FactScope, Query, RealGames, Scale};
use crate::syntax::{Data, Section};
use effects_core::model::{Input, Shape, ValueId};

/// What a script may ask about, for an effect whose queries are not known.
const ANYTHING: &[Part] = &[
    Part::Player,
    Part::City,
    Part::Tile,
    Part::Building,
    Part::UnitType,
    Part::Unit,
    Part::Output,
    Part::Specialist,
    Part::Action,
    Part::OtherPlayer,
    Part::Extra,
];

/// Each with the list of its classes, and the list and range of the fact whose values it sorts.
const CLASSIFICATIONS: [(&str, List, List, Range); 3] = [
    ("unit_class", List::UnitClass, List::UnitType, Range::Local),
    ("terrain_class", List::TerrainClass, List::Terrain, Range::Tile),
    ("building_genus", List::Genus, List::Building, Range::Local),
];

impl Lowering<'_> {
    pub(super) fn real_games(&mut self) -> RealGames {
        let asked: HashMap<_, _> = targets::asked_about(self.version, self.vocabulary.branch).collect();
        let queries =
            self.effects.list().iter().map(|effect| query(asked.get(&*effect.rule_name).map(Vec::as_slice))).collect();
        let scope = |fact| FactScope { about: self.facts.part(fact).map(Part::noun), is_optional: false };
        let mut games =
            RealGames { queries, facts: self.model.fact_ids().map(scope).collect(), ..RealGames::default() };
        for (fact, topic, range) in self.facts.all() {
            games.facts[fact.0].is_optional = is_optional(topic, range);
            if self.model.shape(fact) == Shape::Number {
                games.scales.insert(Input::Fact(fact), scale(topic));
            } else if topic == Topic::Of(List::Multiplier) {
                let definitions = (0..).map(ValueId).zip(self.vocabulary.sections(List::Multiplier));
                games.scales.extend(
                    definitions.filter_map(|(value, section)| Some((Input::Entry(fact, value), settings(section)?))),
                );
            }
        }
        for (name, list, owner, range) in CLASSIFICATIONS {
            let Some(fact) = self.facts.of_target(Topic::Of(owner), range) else { continue };
            let holders = self.vocabulary.holders(list, owner);
            let names = self.vocabulary.names(list).iter().map(|class| class.rule_name.clone());
            let classes = names.zip(holders).filter(|(_, members)| !members.is_empty()).collect();
            games.classifications.push(Classification { name, fact, classes });
        }
        games
    }
}

fn query(parts: Option<&[Part]>) -> Query {
    let is_known = parts.is_some();
    let parts = parts.unwrap_or(ANYTHING);
    let is_about_unit = parts.contains(&Part::UnitType);
    let is_certain = |part: &Part| match part {
        Part::Player => true,
        Part::City => !is_about_unit,
        Part::Tile | Part::UnitType | Part::Output | Part::Specialist => is_known,
        Part::Building | Part::Unit | Part::Action | Part::OtherPlayer | Part::Extra => false,
    };
    let nouns = |wanted| parts.iter().filter(|part| is_certain(part) == wanted).map(|part| part.noun()).collect();
    Query {
        always: nouns(true),
        sometimes: nouns(false),
        is_own_city: !is_about_unit && !parts.contains(&Part::OtherPlayer),
    }
}

fn is_optional(topic: Topic, range: Range) -> bool {
    topic.needs_other_player_and_tile()
        || matches!(topic, Topic::OwnerRelations | Topic::OriginalNation | Topic::Status("OwnedByOriginal"))
        || (topic, range) == (Topic::WorkingBuildings, Range::Tile)
}

fn scale(topic: Topic) -> Scale {
    let (least, greatest) = match topic {
        Topic::Year => (i32::MIN, i32::MAX),
        Topic::HighestLatitude | Topic::LowestLatitude => (-POLE, POLE),
        Topic::ForeignPercent => (0, 100),
        Topic::Size | Topic::HitPoints => (1, i32::MAX),
        _ => (0, i32::MAX),
    };
    Scale { limits: least.into()..=greatest.into(), step: 1 }
}

/// What a player can set a multiplier to, if its section says.
fn settings(multiplier: &Section) -> Option<Scale> {
    let number = |key| match multiplier.value(key)?.data {
        Data::Integer(number) => i32::try_from(number).ok().map(i64::from),
        _ => None,
    };
    let (start, stop) = (number("start")?, number("stop")?);
    (start <= stop).then(|| Scale { limits: start..=stop, step: number("step").unwrap_or(1).max(1) })
}
