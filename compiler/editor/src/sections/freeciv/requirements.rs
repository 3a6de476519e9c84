//! Tables of requirements, in which a row's type decides its names and ranges.

use effects_freeciv::dialect::modern::catalogue::{self, RequirementType};
use effects_freeciv::dialect::modern::{self, Range, Version};

use super::description::Freeciv;
use crate::sections::site::Site;
use crate::sections::wanted::{List, RANGES, REQUIREMENT_TYPES, Wanted};

/// Whether a table of this name holds requirements, in whatever section.
pub(super) fn holds_requirements(key: &str) -> bool {
    key.ends_with("reqs") || matches!(key, "obsolete_by" | "if_attacker")
}

impl Freeciv {
    pub(super) fn wanted_in_requirement(&self, site: Site<'_>, version: Version) -> Wanted<'_> {
        let kind = || self.requirement_type(&site.beside("type")?);
        match site.column {
            "type" => Wanted::name(REQUIREMENT_TYPES, self.requirement_types.iter().map(|kind| kind.name)),
            "name" => match kind().map(|kind| kind.list) {
                Some(Some(list)) => {
                    let words =
                        catalogue::built_in(list, version).chain((list == modern::List::Tech).then_some("None"));
                    Wanted::name(List::new(list.definition().what), words)
                }
                Some(None) => Wanted::Free,
                None => Wanted::Unknown,
            },
            "range" => match kind() {
                Some(kind) => Wanted::name(RANGES, kind.ranges.iter().copied()),
                None => Wanted::name(RANGES, Range::all_in(version).map(|range| range.word(version))),
            },
            "survives" | "present" | "negated" | "quiet" => Wanted::Boolean,
            _ => Wanted::Unknown,
        }
    }

    pub(super) fn describe_requirement(&self, list: &List, word: &str) -> Option<String> {
        if *list == RANGES {
            let (_, reach) = REACHES.iter().find(|(range, _)| range.eq_ignore_ascii_case(word))?;
            return Some(format!("It looks at {reach}."));
        }
        let kind = self.requirement_type(word).filter(|_| *list == REQUIREMENT_TYPES)?;
        let name = kind.list.map_or("number", |list| list.definition().what);
        let predicate = kind.predicate.replace("{}", &format!("<{name}>"));
        Some(format!("It holds if its subject {predicate}. Its ranges: {}.", kind.ranges.join(", ")))
    }

    fn requirement_type(&self, typed: &str) -> Option<&RequirementType> {
        self.requirement_types.iter().find(|kind| kind.name.eq_ignore_ascii_case(typed))
    }
}

const REACHES: [(&str, &str); 11] = [
    ("Local", "the very thing that is asked about"),
    ("Tile", "the target tile"),
    ("CAdjacent", "the target tile and the tiles that share an edge with it"),
    ("Adjacent", "the target tile and the tiles around it"),
    ("City", "the target city"),
    ("Traderoute", "the target city and its trade partners"),
    ("Continent", "the player's cities on the target city's continent"),
    ("Player", "the target player"),
    ("Team", "the target player's team"),
    ("Alliance", "the target player, its allies and its team"),
    ("World", "the whole game"),
];
