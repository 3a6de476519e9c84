use std::time::Duration;

use bevy_app::{FixedUpdate, Update};
use bevy_ecs::entity::EntityHashMap;
use bevy_ecs::entity_disabling::Disabled;
use bevy_ecs::prelude::*;
use effects_bevy::Cause;
use effects_bevy::prelude::*;

use crate::game::Game;
use crate::rules::{Clock, Modifier, Rules};

fn sources(modifiers: &ActiveModifiers<Rules>) -> Vec<Option<Entity>> {
    modifiers.iter().map(|instance| Entity::try_from_bits(instance.source())).collect()
}

#[test]
fn only_a_despawned_sustainer_takes_its_modifiers_along() {
    let mut game = Game::new(EffectsPlugin::new());
    let world = game.app.world_mut();
    let [fallen, standing, idle] = [(); 3].map(|()| world.spawn(Sustainer).id());
    let bard = world.spawn_empty().id();
    for source in [Some(fallen), Some(standing), Some(bard), None] {
        game.apply(Modifier::Inspired, source);
    }

    game.app.world_mut().despawn(idle);
    game.app.world_mut().despawn(bard);
    game.frame(Duration::ZERO);
    assert_eq!((game.modifiers().len(), game.seen().changes), (4, 0));

    game.app.world_mut().despawn(fallen);
    game.frame(Duration::ZERO);
    assert_eq!(sources(game.modifiers()), [Some(standing), Some(bard), None]);
    assert_eq!(game.seen().changes, 1);
    let [ended] = &game.seen().endings[..] else { panic!("{:?}", game.seen().endings) };
    assert_eq!((ended.entity, ended.cause, ended.source), (game.hero, Cause::SourceDespawned, Some(fallen)));
}

#[test]
fn a_disabled_actor_is_released_too() {
    let mut game = Game::new(EffectsPlugin::new());
    let totem = game.app.world_mut().spawn(Sustainer).id();
    game.apply(Modifier::Inspired, Some(totem));
    game.app.world_mut().entity_mut(game.hero).insert(Disabled);
    game.app.world_mut().despawn(totem);
    game.frame(Duration::ZERO);
    assert!(game.modifiers().is_empty());
}

#[test]
fn a_despawn_in_a_fixed_step_counts_from_the_next_step() {
    let mut game = Game::new(EffectsPlugin::new().with_fixed_clock(Clock::Second));
    let totem = game.app.world_mut().spawn(Sustainer).id();
    game.apply(Modifier::Poison { dose: 1 }, Some(totem));
    game.app.add_systems(FixedUpdate, |totem: Single<Entity, With<Sustainer>>, mut commands: Commands| {
        commands.entity(*totem).despawn();
    });
    game.frame(Duration::from_secs(2));
    assert!(game.modifiers().is_empty() && game.seen().pulses.is_empty());
}

#[test]
fn an_aura_that_stays_the_same_is_one_change() {
    let mut game = Game::new(EffectsPlugin::new());
    let totem = game.app.world_mut().spawn_empty().id();
    let before = game.seen().changes;
    game.app.add_systems(
        Update,
        move |rules: Res<ActiveRules<Rules>>, mut hero: Single<&mut ActiveModifiers<Rules>>| {
            rules.update_aura(&mut hero, totem, [Modifier::Inspired]);
        },
    );
    for _ in 0..3 {
        game.frame(Duration::ZERO);
    }
    assert_eq!(sources(game.modifiers()), [Some(totem)]);
    assert_eq!(game.seen().changes, before + 1);
}

#[test]
fn sources_are_mapped_with_the_entities() {
    let mut game = Game::new(EffectsPlugin::new());
    let [old, new] = [(); 2].map(|()| game.app.world_mut().spawn_empty().id());
    game.apply(Modifier::Inspired, Some(old));
    game.apply(Modifier::Rage, None);
    let mut modifiers = game.modifiers().clone();
    Component::map_entities(&mut modifiers, &mut EntityHashMap::from([(old, new)]));
    assert_eq!(sources(&modifiers), [Some(new), None]);
}

#[cfg(feature = "serde")]
#[test]
fn the_component_is_saved_as_its_modifiers_are() {
    let mut game = Game::new(EffectsPlugin::new());
    game.apply(Modifier::Poison { dose: 3 }, Some(game.hero));
    let text = serde_json::to_string(&game.modifiers().0).unwrap();
    assert_eq!(serde_json::to_string(game.modifiers()).unwrap(), text);
    assert_eq!(&serde_json::from_str::<ActiveModifiers<Rules>>(&text).unwrap(), game.modifiers());
}
