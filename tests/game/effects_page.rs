//! `docs/effects-2.0.md` is written from the table that also gives each `Effect` its rustdoc.

use std::{env, fs};

use effects_compiler::dialect::freeciv20::effects::{EFFECT_TYPES, EffectType};

const PAGE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/docs/effects-2.0.md");
const UPDATE: &str = "UPDATE_DOCS=1 cargo test --test game effects_page";

const INTRODUCTION: &str = "\
# The effects of Freeciv 2.0

The compiled rules give the amount of each effect: the sum of the rows that count, or 0. What an amount does is
up to the game, and the example game's [`src/mechanics`](../src/mechanics) does all that is listed here.

Ask about the target that the effect applies to:

| Applies to | Target |
| --- | --- |
| a player | `state.player(player)`. Only rows with the range Player or World count. |
| a city | `state.city(city)` |
| a tile that a city works | `Target::of(&state.city(city)).with_terrain(terrain).with_specials(specials)` |
| a building of a city | `Target::of(&state.city(city)).with_building(building)` |
| a building being built | `building.would_give(&state.city(city))`, which counts that building's own rows alone |

## Effects

| Effect | Meaning | Unit | Applies to |
| --- | --- | --- | --- |
";

#[test]
fn the_page_is_up_to_date() {
    let mut effects: Vec<_> = EFFECT_TYPES.iter().collect();
    effects.sort_by_key(|effect| effect.name.to_lowercase());
    let row = |EffectType { name, meaning, unit, target }: &EffectType| {
        format!("| `{name}` | {meaning} | {unit} | {target} |\n")
    };
    let rows: String = effects.into_iter().map(row).collect();
    let page = format!("<!-- Written by `{UPDATE}`. Do not edit. -->\n{INTRODUCTION}{rows}");
    if env::var_os("UPDATE_DOCS").is_some() {
        fs::write(PAGE, &page).unwrap();
    }
    assert!(fs::read_to_string(PAGE).unwrap().lines().eq(page.lines()), "the page is stale: run `{UPDATE}`");
}

#[test]
fn the_rustdoc_has_the_same_text() {
    let generated = include_str!(concat!(env!("OUT_DIR"), "/buildings.rs")).replace('\\', "");
    for EffectType { name, meaning, unit, target } in EFFECT_TYPES {
        assert!(generated.contains(meaning), "{name}");
        assert!(generated.contains(&format!("Unit: {unit}. Applies to: {target}.")), "{name}");
    }
}
