//! What only players see or hear, or only tools read. No rule depends on it.

/// Whole sections.
const SECTIONS: [&str; 10] =
    ["about", "datafile", "extraui", "musicset", "playercolors", "ruledit", "savefile", "soundset", "teams", "tileset"];

const KEYS: [&str; 24] = [
    "bonus_message",
    "cities",
    "comment",
    "cons_msg",
    "description",
    "first_msg",
    "flag_alt",
    "helptext",
    "helptxt",
    "leader",
    "leader_sex",
    "leaders",
    "legend",
    "name",
    "negative_label",
    "plural",
    "positive_label",
    "quiet",
    "quiet_actions",
    "rule_name",
    "short_name",
    "terrain_name",
    "translation_domain",
    "veteran_names",
];

const PREFIXES: [&str; 9] = [
    "citizens_graphic",
    "color",
    "fragment_name",
    "graphic",
    "music_",
    "ruler_",
    "sound",
    "ui_name",
    "veteran_graphic",
];

pub(super) fn is_section(name: &str) -> bool {
    SECTIONS.contains(&name)
}

/// For a key of a section. A nation's `flag` is a picture.
pub(super) fn is_key(key: &str) -> bool {
    KEYS.contains(&key)
        || key == "flag"
        || key.contains("_gfx")
        || PREFIXES.iter().any(|prefix| key.starts_with(prefix))
}

/// For a column of a table.
pub(super) fn is_column(column: &str) -> bool {
    matches!(column, "helptxt" | "quiet")
}
