//! Plain names for the facts and kinds that Freeciv's dialects define. An author's own are left as they are.

use effects_compiler::dialect::modern::{Cast, Version};
use effects_compiler::model::{EffectId, FactId, KindId, Model};

/// "Size of the city" for `city_size`. With an effect it says whose that is, as in "Type of the attacker".
pub fn fact_label(model: &Model, effect: Option<EffectId>, fact: FactId) -> String {
    let name = &model[fact].name;
    if name.span.is_some() {
        return name.label.clone();
    }
    let cast = effect.map_or(&Cast::PLAIN, |effect| cast(model, effect));
    let name = name.rule_name.as_str();
    let (topic, when) = name.strip_suffix("_ever").map_or((name, ""), |topic| (topic, ", now or in the past"));
    let (topic, holder) = match topic {
        "government" | "nation" | "style" | "ai_level" if *cast != Cast::PLAIN => {
            (topic, format!(" of the {}", cast.player))
        }
        "terrain" | "specials" | "latitude" => (topic, format!(" of the {}", cast.tile)),
        "relations" => (topic, format!(" to the {}", cast.other_player)),
        "city_owned_by_original" => ("ownership", format!(" of the {} by its founder", cast.city)),
        "city_starved" => ("famine", format!(" last turn in the {}", cast.city)),
        "city_in_disorder" => ("disorder", format!(" in the {}", cast.city)),
        "city_celebrating" => ("celebration", format!(" in the {}", cast.city)),
        "city_transferred" => ("past_transfer", format!(" of the {}", cast.city)),
        "tile_unit_count" => ("units", format!(" on the {}", cast.tile)),
        "multiplier_setting" => ("setting", " of the multiplier".to_owned()),
        _ => with_holder(topic, cast),
    };
    format!("{}{holder}{when}", capitalised(topic))
}

/// Who the unit and the players of a question about `effect` are.
pub fn cast(model: &Model, effect: EffectId) -> &'static Cast {
    Version::named(model.dialect)
        .map_or(&Cast::PLAIN, |version| Cast::of_effect(&model[effect].name.rule_name, version))
}

/// Takes the range off the start of a fact's name, and puts it into words.
fn with_holder<'a>(name: &'a str, cast: &Cast) -> (&'a str, String) {
    let Some((range, topic)) = name.split_once('_') else { return (name, String::new()) };
    let holder = match range {
        "unit" => format!(" of the {}", cast.unit),
        "tile" => format!(" of the {}", cast.tile),
        "city" => format!(" of the {}", cast.city),
        "player" => format!(" of the {}", cast.player),
        "team" | "alliance" | "world" => format!(" of the {range}"),
        "continent" => format!(" of the {} on this continent", cast.player),
        "trade" => format!(" of the {} or a trade partner", cast.city),
        "adjacent" => " here or adjacent".to_owned(),
        "cadjacent" => " here or across an edge".to_owned(),
        "center" => " at the city's own tile".to_owned(),
        "owner" => " of the tile's owner".to_owned(),
        "occupant" => " of the owners of units on the tile".to_owned(),
        _ => return (name, String::new()),
    };
    (topic, holder)
}

/// "Unit type" for `UnitType`.
pub fn kind_label(model: &Model, kind: KindId) -> String {
    let name = &model[kind].name;
    if name.span.is_some() { name.label.clone() } else { capitalised(&name.snake_case()) }
}

pub fn is_government(model: &Model, kind: KindId) -> bool {
    model.adapter.as_ref().is_some_and(|adapter| adapter.types.contains(&("Government", kind)))
}

/// A label as it stands within a sentence. A word in capitals stays so: "max HP" for "Max HP".
pub fn uncapitalised(label: &str) -> String {
    let word = |word: &str| if word.contains(char::is_lowercase) { word.to_lowercase() } else { word.to_owned() };
    label.split_inclusive(' ').map(word).collect()
}

/// "Unit class" for "unit class" or `unit_class`.
pub fn capitalised(words: &str) -> String {
    let words = if words == "ai_level" { "AI level".to_owned() } else { words.replace('_', " ") };
    let mut letters = words.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}
