use std::path::Path;
use std::time::{Duration, Instant};
use std::{fs, thread};

use crate::arena::Arena;

const ASSETS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/assets");

fn arena(mods: &[String]) -> Arena {
    Arena::new(ASSETS, mods).unwrap()
}

/// The news of each step that is left, and then the tooltips.
fn finish(arena: &mut Arena) -> Vec<String> {
    let mut story = Vec::new();
    while !arena.is_over() {
        assert!(story.len() < 10_000, "the fight does not end");
        story.push(arena.step());
    }
    story.push(arena.tooltips());
    story
}

fn story(seed: u64, mods: &[String]) -> Vec<String> {
    let mut arena = arena(mods);
    arena.start(seed);
    finish(&mut arena)
}

#[test]
fn the_seed_and_the_mods_decide_the_fight() {
    let plain = story(1, &[]);
    assert_eq!(plain, story(1, &[]));
    assert_ne!(plain, story(2, &[]));
    assert_ne!(plain, story(1, &["mods/spring-tide.rules".to_owned()]));
}

#[test]
fn a_fight_has_poison_fury_an_aura_and_loot() {
    let mut arena = arena(&[]);
    arena.start(1);
    let mut seen = String::new();
    while !arena.is_over() {
        seen += &(arena.step() + &arena.tooltips());
    }
    for words in ["[Poison", "[Fury x5", "[Shanty]", "picks up"] {
        assert!(seen.contains(words), "{words}");
    }
}

#[test]
fn a_saved_fight_goes_on_as_it_would_have() {
    let whole = story(3, &[]);
    let (mut first, mut second) = (arena(&[]), arena(&[]));
    first.start(3);
    for step in 0..whole.len() {
        if step % 10 == 0 {
            second.load(&first.save().unwrap()).unwrap();
            assert_eq!(finish(&mut second), whole[step..], "saved at step {step}");
        }
        first.step();
    }
}

#[test]
fn a_saved_spreadsheet_changes_a_running_game() {
    let folder = tempfile::tempdir().unwrap();
    let assets = folder.path().canonicalize().unwrap();
    for name in ["arena.rules", "weapons.csv"] {
        fs::copy(Path::new(ASSETS).join(name), assets.join(name)).unwrap();
    }
    let mut arena = Arena::new(assets.to_str().unwrap(), &[]).unwrap();
    let weapons = fs::read_to_string(assets.join("weapons.csv")).unwrap();
    fs::write(assets.join("weapons.csv"), weapons.replace("Oar,7", "Oar,73")).unwrap();

    // Bram has an oar, and is of level 4.
    let start = Instant::now();
    while !arena.tooltips().contains("77") {
        assert!(start.elapsed() < Duration::from_mins(1), "{}", arena.tooltips());
        thread::sleep(Duration::from_millis(5));
        arena.start(1);
        arena.step();
    }
}
