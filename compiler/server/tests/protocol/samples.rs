//! Small rulesets.

pub const HERO: &[(&str, &str)] = &[
    (
        "hero.rules",
        r#"use "gear.rules"
fact Level: 1..60
fact Held: Weapon
let Scaled(amount: number, times: number) = amount * times
effect Damage = Held.power + Scaled(Level, 2)  rounds floor
rule Cleave: Damage +5 when Held = Axe
test "an axe" {
  given Held = Axe
  expect Damage = 19
}
"#,
    ),
    ("gear.rules", "kind Weapon(power: 1..99) from \"weapons.csv\"\n"),
    ("weapons.csv", "name,power\nAxe,12\nSword,7\n"),
];

macro_rules! section_file {
    ($text:literal) => {
        concat!("[datafile]\noptions = \"+Freeciv-3.2-ruleset\"\nformat_version = 30\n", $text)
    };
}

/// A part of a ruleset of Freeciv 3.2. The first three lines of each file are its header.
pub const REALM: &[(&str, &str)] = &[
    (
        "realm/techs.ruleset",
        section_file!(
            r#"[control]
flags = { "name", "helptxt"
  "Sacred", "Priests like it."
}
[advance_ritual]
name = _("?tech:Ritual")
req1 = "None"
req2 = "None"
flags = "Sacred"
helptext = _("Ritual keeps the <peace>.")
[advance_song]
name = _("Singing")
rule_name = "Song"
req1 = "ritual"
req2 = "None"
"#
        ),
    ),
    (
        "realm/buildings.ruleset",
        section_file!(
            r#"[building_ritual]
name = _("Ritual")
rule_name = "Ritual"
genus = "Improvement"
reqs = { "type", "name", "range"
  "Tech", "Ritual", "Player" ; the tech, and not this building
}
build_cost = 30
upkeep = 1
sabotage = 100
"#
        ),
    ),
    (
        "realm/effects.ruleset",
        section_file!(
            r#"[effect_calm]
type = "Make_Content"
value = 2
reqs = { "type", "name", "range"
  "Building", "Ritual", "City"
*include "realm/rows.ruleset"
}
[effect_joy]
type = "Make_Happy"
reqs0.type = "Tech"
reqs0.name = "RITUAL"
reqs0.range = "Player"
value = 1
"#
        ),
    ),
    ("realm/rows.ruleset", "  \"Tech\", \"Song\", \"Player\"\n"),
];

pub const TECHS: &str = "realm/techs.ruleset";
pub const BUILDINGS: &str = "realm/buildings.ruleset";
pub const EFFECTS: &str = "realm/effects.ruleset";

/// More of it, whose nation is shared with other rulesets.
pub const PEOPLES: &[(&str, &str)] = &[
    ("realm/terrain.ruleset", section_file!("[terrain_moor]\nname = \"Moor\"\n")),
    ("realm/nations.ruleset", section_file!("*include \"nation/reed.ruleset\"\n")),
    (
        "nation/reed.ruleset",
        "[nation_reed]\nname = \"Reed\"\ninit_techs = \"Song\"\ncities = \"Moor\", \"Fen (!moors)\"\n",
    ),
];

pub const ARENA: &str = r#"[datafile]
options = "+effects-1"
[kind_race]
name = "Race"
values = "Human", "Undead"
[kind_item]
name = "Item"
values = { "name", "help"
  "Ring", "It is round."
}
[fact_race]
name = "Race"
one = "Race"
roles = "Self", "Foe"
[fact_worn]
name = "Worn"
counts = "Item"
[effect_damage]
name = "Damage"
[condition_crusade]
name = "Crusade"
reqs = { "type", "name", "of"
  "Race", "Undead", "Foe"
}
[rule_rings]
effect = "Damage"
value = 1.5
per = "Worn", "Ring"
reqs = { "type", "name"
  "Condition", "Crusade"
}
"#;
