//! Puts requirements into words.

use std::borrow::Cow;

use super::lowering::Lowering;
use super::need::{Need, Operand};
use super::range::Range;
use super::surroundings::Surroundings;
use super::tables::casts::Cast;
use super::tables::facts::Topic;
use super::tables::lists::{List, Usage};
use super::tables::requirement_types::{About, Question};
use effects_core::model::{Category, Denial, Expr, Name, Piece, Reference, Requirement, Wording};

/// The lists of traits of which each value has just one.
const CLASSES: [List; 3] = [List::UnitClass, List::TerrainClass, List::Genus];
/// With more ways to become obsolete, a clause only says that the building can.
const MOST_ENDINGS_NAMED: usize = 3;
/// What the numbers of requirements count.
const COUNTED: [&str; 5] = ["move fragments", "hit points", "techs", "turns", "units"];

impl Lowering<'_> {
    /// `condition`, with its words.
    pub(super) fn worded(&self, condition: Expr, need: &Need, is_negated: bool, cast: &Cast) -> Requirement {
        let proviso = self.proviso(need, is_negated, cast);
        let denial = (is_negated && proviso.is_none()).then(|| self.denial(need, cast)).flatten();
        Requirement { proviso, denial, ..Requirement::new(condition, self.clause(need, is_negated, cast), need.span) }
    }

    /// A clause that is true when the requirement holds: "the player knows Mysticism".
    fn clause(&self, need: &Need, is_negated: bool, cast: &Cast) -> Wording {
        if let Operand::Fixed(result) = need.operand {
            let outcome = if result == is_negated { " that always fails holds" } else { " that always passes holds" };
            return Wording::from(["a test of ".into(), need.kind().name.into(), outcome.into()]);
        }
        let lead = self.lead(need, is_negated, cast);
        Wording::from(lead.chain([self.operand_piece(need)]).chain(ending(need, cast)).collect::<Vec<_>>())
    }

    fn denial(&self, need: &Need, cast: &Cast) -> Option<Box<Denial>> {
        let Piece::Mention(named) = self.operand_piece(need) else { return None };
        let [lead, opposite_lead] =
            [true, false].map(|is_negated| self.lead(need, is_negated, cast).collect::<Vec<_>>().into());
        Some(Box::new(Denial { lead, opposite_lead, named, ending: ending(need, cast).collect::<Vec<_>>().into() }))
    }

    /// What ends a building, since an obsolete one counts as absent.
    fn proviso(&self, need: &Need, is_negated: bool, cast: &Cast) -> Option<Wording> {
        let building = need.building().filter(|_| need.kind().name == "Building")?;
        let endings = self.buildings.endings.get(&building)?;
        if endings.len() > MOST_ENDINGS_NAMED {
            return Some([if is_negated { " (or it is obsolete)" } else { " (unless it is obsolete)" }.into()].into());
        }
        let mut joint = if is_negated { " (or it is obsolete, because " } else { " (obsolete once " };
        let mut proviso = Wording::default();
        for (ending, is_negated) in endings {
            proviso.push(std::mem::replace(&mut joint, " or "));
            proviso.pieces.extend(self.clause(ending, *is_negated, cast).pieces);
        }
        proviso.push(")");
        Some(proviso)
    }

    /// What goes before the name: "the player knows ".
    fn lead(&self, need: &Need, is_negated: bool, cast: &Cast) -> impl Iterator<Item = Piece> + use<> {
        let predicate = predicate(need);
        let before = predicate.split_once("{}").map_or(predicate, |(before, _)| before);
        let (verb, before) = before.split_once(' ').unwrap_or((before, ""));
        let (is_one_of_several, noun) = match need.operand {
            Operand::Value(list, _) if Surroundings::of(list, need.range, &self.facts).is_some() => {
                (true, "adjacent tile")
            }
            _ => subject(need, cast),
        };
        let article = match (is_one_of_several, is_negated) {
            (false, _) => "the ",
            (true, false) => "some ",
            (true, true) => "no ",
        };
        let denies_verb = is_negated && !is_one_of_several;
        // "Has less than size 4" is plainer than "does not have at least size 4".
        let opposite = |(bound, opposite)| Some((opposite, before.strip_prefix(bound)?));
        let turned = [("at least ", "less than "), ("at most ", "more than ")].into_iter().find_map(opposite);
        let turned = turned.filter(|_| denies_verb);
        let (bound, before) = turned.unwrap_or(("", before));
        let verb = match (verb, denies_verb && turned.is_none()) {
            ("has", false) => " has ",
            ("has", true) => " does not have ",
            ("knows", false) => " knows ",
            ("knows", true) => " does not know ",
            (_, false) => " is ",
            (_, true) => " is not ",
        };
        [article, noun, verb, bound, before].into_iter().filter(|words| !words.is_empty()).map(Piece::from)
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
            None if matches!(list.definition().usage, Usage::TraitOf(_)) => {
                Reference::Category(Box::new(category(list, name)))
            }
            None => return name.label.clone().into(),
        };
        Piece::label(named, need.name_span)
    }

    pub(super) fn classes(&self) -> Vec<Category> {
        let categories = |list| self.vocabulary.names(list).iter().map(move |name| category(list, name));
        CLASSES.into_iter().flat_map(categories).collect()
    }

    /// The short form for players: "with Mysticism". It is empty if there is nothing to tell.
    pub(super) fn phrase(&self, need: &Need, is_negated: bool) -> String {
        if matches!(need.operand, Operand::Fixed(_) | Operand::NoTech) {
            return String::new();
        }
        let phrase = agreeing(need.kind().phrase, need).replace("{}", &self.operand_name(need));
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
        let phrase = agreeing(need.kind().phrase, need).replace("{}", &self.operand_name(need));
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

/// One name of a list of traits.
pub(super) fn category(list: List, name: &Name) -> Category {
    Category {
        sort: list.definition().what,
        name: name.rule_name.clone(),
        label: name.label.clone(),
        is_exclusive: CLASSES.contains(&list),
    }
}

/// What is said of the subject.
fn predicate(need: &Need) -> &'static str {
    match (need.kind().question, need.range) {
        (Question::Building | Question::Names(List::Building | List::Extra, _), Range::Local) => "is {}",
        (Question::Names(List::BuildingFlag | List::ExtraFlag | List::RoadFlag, _), Range::Local) => "has the flag {}",
        _ => need.kind().predicate,
    }
}

/// What follows the name.
fn ending(need: &Need, cast: &Cast) -> impl Iterator<Item = Piece> + use<> {
    let after = predicate(need).split_once("{}").map_or("", |(_, after)| after);
    let (to, whom) = match (need.kind().question, need.range) {
        (Question::Names(_, Topic::OwnerRelations | Topic::UnitRelations), Range::Local) => (" to the ", cast.player),
        (Question::Names(List::Relation, _), Range::Local) => (" to the ", cast.other_player),
        (Question::Names(List::Relation, _), _) => (" to ", "someone"),
        _ => ("", ""),
    };
    let when = if need.survives { ", now or in the past" } else { "" };
    let words = [agreeing(after, need), to.into(), whom.into(), when.into()];
    words.into_iter().filter(|words| !words.is_empty()).map(Piece::Text)
}

/// `words`, with what they count in the singular if the number is 1.
fn agreeing(words: &'static str, need: &Need) -> Cow<'static, str> {
    let plural = COUNTED.into_iter().find(|plural| need.operand == Operand::Number(1) && words.contains(plural));
    plural.map_or(words.into(), |plural| words.replace(plural, plural.trim_end_matches('s')).into())
}

/// Whether the range has several of what is tested, and what that is called.
fn subject(need: &Need, cast: &Cast) -> (bool, &'static str) {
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
        (About::Unit, Range::Local) => one(cast.unit),
        (About::Tile, Range::Local) => one("extra"),
        (About::Tile, Range::City) => some("tile of the city"),
        (About::Tile, Range::Traderoute) => some("tile of the city or a trade partner"),
        (About::Tile, Range::World) => some("tile of the map"),
        (_, Range::Tile) => one(cast.tile),
        (_, Range::CAdjacent) => some("tile here or across an edge"),
        (_, Range::Adjacent) => some("tile here or adjacent"),
        (_, Range::City) => one(cast.city),
        (_, Range::Traderoute) => some("city among this one and its trade partners"),
        (_, Range::Continent) => some("city of the player on this continent"),
        (_, Range::Local | Range::Player) => one(cast.player),
        (_, Range::Team) => some("player of the team"),
        (_, Range::Alliance) => some("player of the alliance"),
        (_, Range::World) if need.kind().name == "MinTechs" => one("world"),
        (_, Range::World) => some("player"),
    }
}
