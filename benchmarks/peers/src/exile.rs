//! `bevy_gauge` on the action role-playing game: apply an affix, read five stats, and remove it.
//!
//! An entity has only those five stats, and the affixes that change them. Its numbers are `f32`, which holds all these
//! exactly, and a read drops the half point of life that an odd strength gives. Reads go by `AttributeId`. All writes of
//! a pass share one `AttributesMut`, with no schedule running.

use std::hint::black_box;

use bevy::app::App;
use bevy::ecs::entity::Entity;
use bevy::ecs::system::SystemState;
use bevy_gauge::attribute_id::Interner;
use bevy_gauge::prelude::{Attributes, AttributesMut, AttributesPlugin, Modifier};
use games_benchmark::exile::{ApplyReadRemove, rules};
use games_benchmark::{Race, Way};

const PEER: &str = "bevy_gauge";
const STATS: [&str; 5] = ["Strength", "Life", "Mana", "Armour", "Evasion"];

pub fn compare(race: &Race<ApplyReadRemove>) -> anyhow::Result<()> {
    let mut app = App::new();
    app.add_plugins(AttributesPlugin);
    let world = app.world_mut();
    let entities: Vec<_> = race.workload.characters.iter().map(|_| world.spawn(Attributes::new()).id()).collect();
    let mut state = SystemState::<AttributesMut<'_, '_>>::new(world);
    let mut writer = state.get_mut(world)?;
    for (&entity, character) in entities.iter().zip(&race.workload.characters) {
        writer.set_base(entity, "Level", character.level as f32);
        writer.set_base(entity, "Strength", 20.0);
        writer.add_expr_modifier(entity, "Life", "38 + 12 * Level + 0.5 * Strength")?;
        writer.add_expr_modifier(entity, "Mana", "34 + 6 * Level")?;
        for (stat, roll) in character.modifiers.iter().filter_map(|instance| affix(instance.modifier())) {
            writer.add_modifier(entity, stat, Modifier::Flat(roll));
        }
    }
    let trial = |&(character, modifier): &(usize, _)| Some((entities[character], affix(modifier)?));
    let trials: Vec<_> = race.workload.trials.iter().filter_map(trial).collect();

    let mut answers = Vec::new();
    pass(&mut writer, &trials, |answer| answers.push(answer));
    race.check(PEER, &answers)?;
    race.time(Way::Compiled, PEER, || {
        let mut sum = 0;
        pass(&mut writer, black_box(&trials), |answer| sum += answer);
        black_box(sum);
    });
    Ok(())
}

#[expect(clippy::cast_possible_truncation, reason = "amounts are truncated, and its expressions cannot do that")]
fn pass(writer: &mut AttributesMut<'_, '_>, trials: &[(Entity, (&str, f32))], mut take: impl FnMut(i64)) {
    let stats = STATS.map(|stat| Interner::global().get_or_intern(stat));
    for &(entity, (stat, roll)) in trials {
        writer.add_modifier(entity, stat, Modifier::Flat(roll));
        let attributes = writer.get_attributes(entity).expect("it was spawned with them");
        for stat in stats {
            take(attributes.get(stat) as i64);
        }
        writer.remove_modifier(entity, stat, &Modifier::Flat(roll));
    }
}

/// The stat that a modifier adds to, and how much.
fn affix(modifier: rules::Modifier) -> Option<(&'static str, f32)> {
    let (stat, roll) = match modifier {
        rules::Modifier::OfTheBrute { roll } => ("Strength", roll),
        rules::Modifier::Healthy { roll } => ("Life", roll),
        rules::Modifier::Azure { roll } => ("Mana", roll),
        rules::Modifier::Plated { roll } => ("Armour", roll),
        rules::Modifier::Blurred { roll } => ("Evasion", roll),
        _ => return None,
    };
    Some((stat, roll as f32))
}
