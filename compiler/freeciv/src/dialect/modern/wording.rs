//! Puts requirements into words.

use super::Lowering;
use super::need::{Need, Operand};
use super::range::Range;
use super::tables::facts::Topic;
use super::tables::lists::List;
use super::tables::requirement_types::{About, Question};

impl Lowering<'_> {
    /// A clause that is true when the requirement holds: "the player knows Mysticism".
    pub(super) fn clause(&self, need: &Need, is_negated: bool) -> String {
        if let Operand::Fixed(result) = need.operand {
            return format!(
                "a test of {} that always {} holds",
                need.kind().name,
                if result == is_negated { "fails" } else { "passes" }
            );
        }
        let mut predicate = predicate(need).replace("{}", &self.operand_name(need));
        if need.survives {
            predicate.push_str(", now or in the past");
        }
        let (subject, none_of_them) = subject(need);
        match (is_negated, none_of_them) {
            (false, _) => format!("{subject} {predicate}"),
            (true, Some(none)) => format!("{none} {predicate}"),
            (true, None) => match predicate.split_once(' ') {
                Some(("has", rest)) => format!("{subject} does not have {rest}"),
                Some(("knows", rest)) => format!("{subject} does not know {rest}"),
                _ => format!("{subject} {}", predicate.replacen("is", "is not", 1)),
            },
        }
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

fn predicate(need: &Need) -> String {
    let usual = need.kind().predicate;
    let towards = |whom| format!("{usual} to {whom}");
    match (need.kind().question, need.range) {
        (Question::Building | Question::Names(List::Building | List::Extra, _), Range::Local) => "is {}".to_owned(),
        (Question::Names(List::BuildingFlag | List::ExtraFlag | List::RoadFlag, _), Range::Local) => {
            "has the flag {}".to_owned()
        }
        (Question::Names(_, Topic::OwnerRelations | Topic::UnitRelations), Range::Local) => towards("the player"),
        (Question::Names(List::Relation, _), Range::Local) => towards("the other player"),
        (Question::Names(List::Relation, _), _) => towards("someone"),
        _ => usual.to_owned(),
    }
}

/// Who is tested, and for a range with several, how to say that none of them passes.
fn subject(need: &Need) -> (String, Option<String>) {
    let one = |noun: &str| (format!("the {noun}"), None);
    let some = |noun: &str| (format!("some {noun}"), Some(format!("no {noun}")));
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
