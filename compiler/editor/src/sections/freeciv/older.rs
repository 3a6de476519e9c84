//! The keys that name something in the versions before 3.0, where they differ from those of 3.0.

use effects_freeciv::dialect::freeciv20::SPECIALS;

use crate::sections::site::Site;
use crate::sections::wanted::{List, RANGES, REQUIREMENT_TYPES, Wanted};

/// How a section's name starts, its keys or `table.column`s, and the list that they name.
const NAMING_KEYS: &[(&str, &str, &str)] = &[
    ("b_special", "cathedral_minus cathedral_plus colosseum_plus temple_plus", "tech"),
    ("b_special", "default", "building"),
    ("base_", "conflicts", "base"),
    ("base_", "native_to", "unit class"),
    ("building_", "tech_req obsolete_by", "tech"),
    ("building_", "bldg_req replaced_by equiv_dupl equiv_repl", "building"),
    ("building_", "terr_gate", "terrain"),
    ("building_", "effect.equiv", "group"),
    ("citystyle_", "replaced_by", "city style"),
    ("citystyle_", "tech", "tech"),
    ("compatibility", "allowed_city_styles", "city style"),
    ("government_", "tech_req", "tech"),
    ("government_", "subgoal", "government"),
    ("governments", "default when_anarchy ai_goal", "government"),
    ("governments", "ai_tech_hints.tech", "tech"),
    ("group_", "elements.building", "building"),
    ("nation", "city_style", "city style"),
    ("nation", "government", "government"),
    ("nation", "tech_goals", "tech"),
    ("nation", "wonder", "building"),
    ("road_", "hidden_by integrates", "road"),
    ("road_", "native_to", "unit class"),
    ("terrain_", "resources", "resource"),
];

/// The columns of the tables of 2.0.
pub(super) const EFFECT_COLUMNS: [&str; 7] = ["name", "range", "value", "survives", "equiv", "req_type", "req"];
pub(super) const ELEMENT_COLUMNS: [&str; 3] = ["building", "range", "survives"];

const NEEDS: [(&str, &str); 5] =
    [("Tech", "tech"), ("Gov", "government"), ("Building", "building"), ("Special", "special"), ("Terrain", "terrain")];

pub(super) fn wanted(site: Site<'_>) -> Option<Wanted<'static>> {
    let is_it = |written: &str| written.split_once('.').unwrap_or((written, "")) == (site.key, site.column);
    let mut own = NAMING_KEYS.iter().filter(|(prefix, ..)| site.scope.name.starts_with(prefix));
    let &(.., what) = own.find(|(_, keys, _)| keys.split(' ').any(is_it))?;
    let words: &[_] = match what {
        "tech" => &["None", "Never"],
        "building" if site.column.is_empty() => &["None"],
        _ => &[],
    };
    Some(Wanted::name(List::new(what), words.iter().copied()))
}

/// In a building's `effect` table and a group's `elements`, which only 2.0 has.
pub(super) fn wanted_in_row(site: Site<'_>) -> Option<Wanted<'static>> {
    Some(match (site.key, site.column) {
        ("effect" | "elements", "range") => {
            Wanted::name(RANGES, ["None", "Local", "City", "Continent", "Player", "World"])
        }
        ("effect", "req_type") => {
            Wanted::name(REQUIREMENT_TYPES, NEEDS.map(|(word, _)| word).into_iter().chain(["None"]))
        }
        ("effect", "req") => {
            let typed = site.beside("req_type")?;
            match NEEDS.into_iter().find(|(word, _)| word.eq_ignore_ascii_case(&typed))? {
                (_, "special") => Wanted::name(List::new("special"), SPECIALS),
                (_, what) => Wanted::name(List::new(what), []),
            }
        }
        _ => return None,
    })
}
