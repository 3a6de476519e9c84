//! Puts requirements into words.

use super::lowering::Lowering;
use super::need::{Need, Operand};
use super::range::Range;
use super::surroundings::Surroundings;
use super::tables::facts::Topic;
use super::tables::lists::{List, Usage};
use super::tables::requirement_types::{About, Question};
use effects_core::model::{Category, Piece, Reference, Wording};

impl Lowering<'_> {
    /// A clause that is true when the requirement holds: "the player knows Mysticism".
    pub(super) fn clause(&self, need: &Need, is_negated: bool) -> Wording {
        if let Operand::Fixed(result) = need.operand {
            let outcome = if result == is_negated { " that always fails holds" } else { " that always passes holds" };
            return Wording::from(["a test of ".into(), need.kind().name.into(), outcome.into()]);
        }
        let (predicate, towards) = predicate(need);
        let (before, after) = predicate.split_once("{}").unwrap_or((predicate, ""));
        let (verb, before) = before.split_once(' ').unwrap_or((before, ""));
        let (is_one_of_several, noun) = match need.operand {
            Operand::Value(list, _) if Surroundings::of(list, need.range, &self.facts).is_some() => {
                (true, "adjacent tile")
            }
            _ => subject(need),
        };
        let article = match (is_one_of_several, is_negated) {
            (false, _) => "the ",
            (true, false) => "some ",
            (true, true) => "no ",
        };
        let verb = match (verb, is_negated && !is_one_of_several) {
            ("has", false) => " has ",
            ("has", true) => " does not have ",
            ("knows", false) => " knows ",
            ("knows", true) => " does not know ",
            (_, false) => " is ",
            (_, true) => " is not ",
        };
        let name = self.operand_piece(need);
        let mut wording = Wording::from([article.into(), noun.into(), verb.into(), before.into(), name]);
        for ending in [after, towards, if need.survives { ", now or in the past" } else { "" }] {
            if !ending.is_empty() {
                wording.push(ending);
            }
        }
        wording
    }

    fn operand_piece(&self, need: &Need) -> Piece {
        let (list, value) = match need.operand {
            Operand::Value(list, value) => (list, value),
            Operand::Number(number) => return Piece::Number(number.into()),
            Operand::NoTech | Operand::Fixed(_) => return "None".into(),
        };
        let name = &self.vocabulary.names(list)[value.0];
        let named = match self.vocabulary.kind_if_any(list) {
            Some(kind) => Reference::Value(kind, value),
            None if matches!(list.definition().usage, Usage::TraitOf(_)) => Reference::Category(Box::new(Category {
                sort: list.definition().what,
                name: name.rule_name.clone(),
                label: name.label.clone(),
                is_exclusive: matches!(list, List::UnitClass | List::TerrainClass | List::Genus),
            })),
            None => return name.label.clone().into(),
        };
        Piece::label(named, need.name_span)
    }

    /// The short form for players: "with Mysticism". It is empty if there is nothing to tell.
    pub(super) fn phrase(&self, need: &Need, is_negated: bool) -> String {
        if matches!(need.operand, Operand::Fixed(_) | Operand::NoTech) {
            return String::new();
        }
        let phrase = need.kind().phrase.replace("{}", &self.operand_name(need));
        let phrase = match phrase.split_once(' ') {
            _ if !is_negated => phrase,
            Some(("with", rest)) => format!("without {rest}"),
            Some(("from", rest)) => format!("below {rest}"),
            _ => format!("not {phrase}"),
        };
        let reach = match (need.kind().about, need.range) {
            (_, Range::CAdjacent | Range::Adjacent) => " nearby",
            (About::Tile, Range::City) => " in the city's reach",
            (_, Range::Traderoute) => " here or at a trade partner",
            (_, Range::Team) => " in the team",
            (_, Range::Alliance) => " in the alliance",
            (About::Building | About::Holder, Range::World) => " in the world",
            _ => "",
        };
        phrase + reach
    }

    /// What a rule is called after, if this is its leading requirement: "Temple", or "Land units".
    pub(super) fn title(&self, need: &Need) -> String {
        let phrase = need.kind().phrase.replace("{}", &self.operand_name(need));
        let noun = phrase.split_once(' ').map_or("", |(_, noun)| noun);
        let noun = ["a ", "any ", "the "].iter().find_map(|article| noun.strip_prefix(article)).unwrap_or(noun);
        let mut letters = noun.chars();
        letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
    }

    fn operand_name(&self, need: &Need) -> String {
        match need.operand {
            Operand::Value(list, value) => self.vocabulary.names(list)[value.0].label.clone(),
            Operand::Number(number) => number.to_string(),
            Operand::NoTech | Operand::Fixed(_) => "None".to_owned(),
        }
    }
}

/// What is said of the subject, and what follows that.
fn predicate(need: &Need) -> (&'static str, &'static str) {
    let usual = need.kind().predicate;
    match (need.kind().question, need.range) {
        (Question::Building | Question::Names(List::Building | List::Extra, _), Range::Local) => ("is {}", ""),
        (Question::Names(List::BuildingFlag | List::ExtraFlag | List::RoadFlag, _), Range::Local) => {
            ("has the flag {}", "")
        }
        (Question::Names(_, Topic::OwnerRelations | Topic::UnitRelations), Range::Local) => (usual, " to the player"),
        (Question::Names(List::Relation, _), Range::Local) => (usual, " to the other player"),
        (Question::Names(List::Relation, _), _) => (usual, " to someone"),
        _ => (usual, ""),
    }
}

/// Whether the range has several of what is tested, and what that is called.
fn subject(need: &Need) -> (bool, &'static str) {
    let one = |noun| (false, noun);
    let some = |noun| (true, noun);
    match (need.kind().about, need.range) {
        (About::The(noun), _) => one(noun),
        (About::TileOwner, Range::Team) => some("player of the tile owner's team"),
        (About::TileOwner, Range::Alliance) => some("player of the tile owner's alliance"),
        (About::TileOwner, _) => one("tile's owner"),
        (About::Occupant, Range::Team) => some("player in a team with a unit on the tile"),
        (About::Occupant, Range::Alliance) => some("player in an alliance with a unit on the tile"),
        (About::Occupant, _) => some("owner of a unit on the tile"),
        (About::Building, Range::Local) => one("building"),
        (About::Building, Range::Tile) => one("city on the tile"),
        (About::Unit, Range::Local) => one("unit"),
        (About::Tile, Range::Local) => one("extra"),
        (About::Tile, Range::City) => some("tile of the city"),
        (About::Tile, Range::Traderoute) => some("tile of the city or a trade partner"),
        (About::Tile, Range::World) => some("tile of the map"),
        (_, Range::Tile) => one("tile"),
        (_, Range::CAdjacent) => some("tile here or across an edge"),
        (_, Range::Adjacent) => some("tile here or adjacent"),
        (_, Range::City) => one("city"),
        (_, Range::Traderoute) => some("city among this one and its trade partners"),
        (_, Range::Continent) => some("city of the player on this continent"),
        (_, Range::Local | Range::Player) => one("player"),
        (_, Range::Team) => some("player of the team"),
        (_, Range::Alliance) => some("player of the alliance"),
        (_, Range::World) if need.kind().name == "MinTechs" => one("world"),
        (_, Range::World) => some("player"),
    }
}
