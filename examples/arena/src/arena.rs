//! The Bevy app, which is stepped by hand.

use std::thread;
use std::time::Duration;

use anyhow::bail;
use bevy_app::{App, TaskPoolPlugin};
use bevy_asset::AssetPlugin;
use bevy_ecs::prelude::*;
use bevy_time::{Fixed, Time, TimePlugin, TimeUpdateStrategy};
use effects_bevy::prelude::*;

use crate::bout::{Bout, STEP};
use crate::fighter::{self, Fighter};
use crate::rules::{Clock, Rules};
use crate::save::Save;
use crate::{combat, tooltip};

pub struct Arena(App);

impl Arena {
    /// An empty pier, with the rules of the folder `assets`. They are reloaded whenever one of their files is saved.
    pub fn new(assets: &str, mods: &[String]) -> anyhow::Result<Self> {
        let files = mods.iter().fold(RulesFiles::new("arena.rules"), RulesFiles::with_mod);
        let mut app = App::new();
        app.add_plugins((
            TaskPoolPlugin::default(),
            TimePlugin,
            AssetPlugin { file_path: assets.to_owned(), ..AssetPlugin::default() },
            EffectsPlugin::<Rules>::new().with_fixed_clock(Clock::Second).with_files(files),
            combat::plugin,
        ))
        .insert_resource(Time::<Fixed>::from_duration(STEP))
        // Each frame is one step, however long it takes. A game with a window leaves this out.
        .insert_resource(TimeUpdateStrategy::FixedTimesteps(1))
        .insert_resource(Bout::new(0));

        // A fight that began under the built-in rules would depend on how soon the mods arrive.
        while app.world().resource::<RulesFiles<Rules>>().is_loading() {
            app.update();
            thread::sleep(Duration::from_millis(1));
        }
        if app.world().resource::<RulesFiles<Rules>>().error().is_some() {
            bail!("the rules did not load");
        }
        Ok(Self(app))
    }

    pub fn start(&mut self, seed: u64) {
        self.clear();
        self.0.insert_resource(Bout::new(seed));
        fighter::spawn_crews(self.0.world_mut());
    }

    /// Plays one step, and gives what happened in it.
    pub fn step(&mut self) -> String {
        self.0.update();
        self.0.world_mut().resource_mut::<Bout>().news.drain(..).collect()
    }

    pub fn elapsed(&self) -> Duration {
        self.0.world().resource::<Bout>().elapsed()
    }

    pub fn is_over(&mut self) -> bool {
        let world = self.0.world_mut();
        let crews: Vec<_> = world.query::<&Fighter>().iter(world).map(|fighter| fighter.crew).collect();
        crews.iter().all(|&crew| crew == crews[0])
    }

    pub fn tooltips(&mut self) -> String {
        self.0.world_mut().run_system_cached(tooltip::tooltips).expect("the plugin has added the rules")
    }

    pub fn save(&mut self) -> serde_json::Result<String> {
        serde_json::to_string_pretty(&Save::of(self.0.world_mut()))
    }

    pub fn load(&mut self, text: &str) -> serde_json::Result<()> {
        let save: Save = serde_json::from_str(text)?;
        self.clear();
        save.spawn(self.0.world_mut());
        Ok(())
    }

    fn clear(&mut self) {
        let world = self.0.world_mut();
        for entity in world.query_filtered::<Entity, With<Fighter>>().iter(world).collect::<Vec<_>>() {
            world.despawn(entity);
        }
    }
}
