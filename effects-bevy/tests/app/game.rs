//! An app with one hero, whose frames last as long as a test says.

use std::time::Duration;

use bevy_app::{App, Last};
use bevy_ecs::prelude::*;
use bevy_time::{Time, TimePlugin, TimeUpdateStrategy, Virtual};
use effects_bevy::prelude::*;

use crate::rules::{Modifier, Rules};

/// All that the app's systems have seen.
#[derive(Resource, Default)]
pub struct Seen {
    pub pulses: Vec<ModifierPulsed<Rules>>,
    pub endings: Vec<ModifierEnded<Rules>>,
    pub changes: usize,
}

pub struct Game {
    pub app: App,
    pub hero: Entity,
}

impl Game {
    pub fn new(plugin: EffectsPlugin<Rules>) -> Self {
        let mut app = App::new();
        app.add_plugins((TimePlugin, plugin)).init_resource::<Seen>().add_systems(Last, look);
        app.insert_resource(Time::<Virtual>::from_max_delta(Duration::MAX));
        let hero = app.world_mut().spawn(ActiveModifiers::<Rules>::default()).id();
        let mut game = Self { app, hero };
        // Bevy's first frame takes no time.
        game.frame(Duration::ZERO);
        game
    }

    pub fn frame(&mut self, length: Duration) {
        self.app.insert_resource(TimeUpdateStrategy::ManualDuration(length)).update();
    }

    /// Applies a modifier to the hero, and forgets the changes so far.
    pub fn apply(&mut self, modifier: Modifier, source: Option<Entity>) {
        let mut modifiers = self.app.world_mut().get_mut::<ActiveModifiers<Rules>>(self.hero).unwrap();
        Rules::BUILT_IN.apply_from(&mut modifiers, modifier, source.map_or(0, Entity::to_bits)).unwrap();
        self.frame(Duration::ZERO);
        self.app.world_mut().resource_mut::<Seen>().changes = 0;
    }

    pub fn modifiers(&self) -> &ActiveModifiers<Rules> {
        self.app.world().get(self.hero).unwrap()
    }

    pub fn seen(&self) -> &Seen {
        self.app.world().resource()
    }
}

fn look(
    mut seen: ResMut<Seen>,
    mut pulses: MessageReader<ModifierPulsed<Rules>>,
    mut endings: MessageReader<ModifierEnded<Rules>>,
    changed: Query<(), Changed<ActiveModifiers<Rules>>>,
) {
    seen.pulses.extend(pulses.read().cloned());
    seen.endings.extend(endings.read().cloned());
    seen.changes += changed.count();
}
