//! Edits real files under a running app, which learns of it only from Bevy's watcher.

use std::time::{Duration, Instant};
use std::{fs, thread};

use bevy_app::{App, TaskPoolPlugin, Update};
use bevy_asset::io::AssetSourceBuilder;
use bevy_asset::{AssetApp, AssetPlugin};
use bevy_ecs::prelude::*;
use effects_bevy::prelude::*;
use tempfile::TempDir;

use crate::rules::{Modifier, Rules, Target, Weapon, effect};
use crate::without_modifiers::plain;

const HERO: &str = include_str!("../../assets/hero.rules");
/// Only a test that fails waits this long.
const PATIENCE: Duration = Duration::from_mins(1);

fn weapons(power: &str) -> String {
    format!("weapon,power\nDagger,4\nAxe,{power}\n")
}

struct Studio {
    app: App,
    folder: TempDir,
}

impl Studio {
    /// An app whose assets are `files`. The source `workshop://` is their folder `downloads`.
    fn new(files: &[(&str, &str)], rules: RulesFiles<Rules>) -> Self {
        let mut studio = Self { app: App::new(), folder: TempDir::new().unwrap() };
        let root = studio.folder.path().canonicalize().unwrap();
        for folder in ["mods", "downloads"] {
            fs::create_dir(root.join(folder)).unwrap();
        }
        for (name, text) in files {
            studio.write(name, text);
        }
        let workshop = AssetSourceBuilder::platform_default(root.join("downloads").to_str().unwrap(), None);
        let file_path = root.to_str().unwrap().to_owned();
        studio.app.register_asset_source("workshop", workshop).add_plugins((
            TaskPoolPlugin::default(),
            AssetPlugin { file_path, watch_for_changes_override: Some(true), ..AssetPlugin::default() },
            EffectsPlugin::new().with_files(rules),
        ));
        studio
    }

    /// The hero's rules, once they have loaded with an axe of power 11.
    fn with_hero() -> Self {
        let mut studio =
            Self::new(&[("hero.rules", HERO), ("weapons.csv", &weapons("11"))], RulesFiles::new("hero.rules"));
        assert_eq!(studio.damage(), 10, "the built-in rules serve until then");
        studio.until(|studio| !studio.files().is_loading());
        assert_eq!(studio.damage(), 11);
        studio
    }

    fn write(&self, name: &str, text: &str) {
        fs::write(self.folder.path().join(name), text).unwrap();
    }

    fn files(&self) -> &RulesFiles<Rules> {
        self.app.world().resource()
    }

    fn rules(&self) -> &Rules {
        self.app.world().resource::<ActiveRules<Rules>>()
    }

    fn damage(&self) -> i32 {
        self.rules().get(&Target::new().with_held(Weapon::Axe), effect::Damage)
    }

    #[track_caller]
    fn until(&mut self, is_done: impl Fn(&Self) -> bool) {
        let start = Instant::now();
        while !is_done(self) {
            assert!(start.elapsed() < PATIENCE, "the damage is {}, with {:?}", self.damage(), self.files());
            thread::sleep(Duration::from_millis(5));
            self.app.update();
        }
    }

    #[track_caller]
    fn until_damage(&mut self, damage: i32) {
        self.until(|studio| studio.damage() == damage && studio.files().error().is_none());
    }

    #[track_caller]
    fn until_error(&mut self, words: &str) {
        self.until(|studio| studio.files().error().is_some_and(|error| error.to_string().contains(words)));
    }
}

#[test]
fn an_edited_spreadsheet_counts_and_a_broken_one_does_not() {
    let mut studio = Studio::with_hero();
    studio.write("weapons.csv", &weapons("25"));
    studio.until_damage(25);

    studio.write("weapons.csv", &weapons("plenty"));
    studio.until_error("weapons.csv:3");
    assert_eq!(studio.damage(), 25);

    studio.write("weapons.csv", &weapons("30"));
    studio.until_damage(30);
}

#[test]
fn a_file_that_is_newly_used_is_awaited_and_then_watched() {
    let mut studio = Studio::with_hero();
    studio.write("hero.rules", &format!("use \"bonus.rules\"\n{HERO}"));
    studio.until_error("bonus.rules");
    assert_eq!(studio.damage(), 11);

    studio.write("bonus.rules", "rule Bonus: Damage +1");
    studio.until_damage(12);
    studio.write("bonus.rules", "rule Bonus: Damage +2");
    studio.until_damage(13);
}

#[test]
fn it_recovers_from_a_start_without_files() {
    let mut studio = Studio::new(&[], RulesFiles::new("hero.rules"));
    studio.until_error("hero.rules");
    studio.write("hero.rules", HERO);
    studio.until_error("weapons.csv");
    assert_eq!((studio.damage(), studio.files().is_loading()), (10, false));
    studio.write("weapons.csv", &weapons("40"));
    studio.until_damage(40);
}

#[test]
fn mods_are_watched_and_can_be_swapped() {
    let mut studio = Studio::with_hero();
    studio.write("mods/double.rules", "rule Double: Damage *2");
    studio.write("downloads/blunt.rules", "use \"amount.rules\"");
    studio.write("downloads/amount.rules", r#"use "../hero.rules"  replace Axe.power = 3"#);
    let plain = RulesFiles::<Rules>::new("hero.rules");
    studio.app.insert_resource(plain.clone().with_mod("mods/double.rules").with_mod("workshop://blunt.rules"));
    studio.until_damage(6);

    studio.write("downloads/amount.rules", r#"use "../hero.rules"  replace Axe.power = 4"#);
    studio.until_damage(8);

    studio.app.insert_resource(plain);
    studio.until_damage(11);
}

#[test]
fn a_mod_reads_no_source_that_the_game_did_not_name() {
    let files = [
        ("hero.rules", HERO),
        ("weapons.csv", &weapons("11")),
        ("mods/nosy.rules", r#"use "../workshop:/bonus.rules""#),
        ("downloads/bonus.rules", "rule Bonus: Damage +1"),
    ];
    let mut studio = Studio::new(&files, RulesFiles::new("hero.rules").with_mod("mods/nosy.rules"));
    studio.until_error("cannot find `../workshop:/bonus.rules`");
}

#[test]
fn live_instances_take_the_new_lines() {
    let mut studio = Studio::with_hero();
    let mut hero = Target::new().with_held(Weapon::Axe);
    studio.rules().apply(&mut hero.modifiers, Modifier::Rage);
    assert_eq!(studio.rules().get(&hero, effect::Damage), 13);
    studio.write("hero.rules", &HERO.replace("+2 * stacks", "+7 * stacks"));
    studio.until(|studio| studio.rules().get(&hero, effect::Damage) == 18);
}

#[test]
fn the_resources_do_not_change_while_the_files_do_not() {
    let mut studio = Studio::with_hero();
    studio.app.add_systems(
        Update,
        |rules: Res<ActiveRules<Rules>>, files: Res<RulesFiles<Rules>>, mut runs: Local<u8>| {
            // To a system's first run, everything is new.
            assert_eq!([rules.is_changed(), files.is_changed()], [*runs == 0; 2]);
            *runs += 1;
        },
    );
    for _ in 0..5 {
        studio.app.update();
    }
}

#[test]
fn a_second_ruleset_without_modifiers_loads_too() {
    let mut studio = Studio::with_hero();
    studio.write("plain.rules", "fact Level: 1..60  effect Strength = 100 + Level");
    studio
        .app
        .add_plugins(EffectsPlugin::<plain::Rules>::without_modifiers().with_files(RulesFiles::new("plain.rules")));
    studio.until(|studio| {
        studio.app.world().resource::<ActiveRules<plain::Rules>>().sheet(&plain::Target::new()).strength == 101
    });
    studio.write("weapons.csv", &weapons("25"));
    studio.until_damage(25);
}
