//! What a player would see on pointing at a fighter.

use bevy_ecs::prelude::*;
use effects_bevy::prelude::*;
use effects_runtime::Fixed;
use effects_runtime::modifiers::Instance;

use crate::fighter::{Actor, ActorItem, in_order};
use crate::rules::{Rules, effect};

pub fn tooltips(rules: Res<ActiveRules<Rules>>, actors: Query<Actor>) -> String {
    in_order(&actors).iter().map(|actor| tooltip(&rules, actor)).collect()
}

fn tooltip(rules: &Rules, actor: &ActorItem) -> String {
    let (name, weapon) = (&actor.fighter.name, actor.fighter.weapon);
    let health = Fixed::from(rules.get(actor, effect::MaxHealth)) - actor.body.wounds;
    let status: String = actor.modifiers.iter().map(icon).collect();
    format!("\n{name}, {weapon}, {health} health{status}\n{}\n", rules.explain(actor, effect::Power))
}

/// Such as ` [Fury x3, 1.5 s]`.
fn icon(instance: Instance<Rules>) -> String {
    let stacks = if instance.stacks() > 1 { format!(" x{}", instance.stacks()) } else { String::new() };
    let left = instance.durations().next().map(|timer| format!(", {} s", timer.left)).unwrap_or_default();
    format!(" [{}{stacks}{left}]", instance.label())
}
