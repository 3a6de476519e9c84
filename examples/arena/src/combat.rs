//! One step of the fight.

use bevy_app::{App, FixedUpdate};
use bevy_ecs::prelude::*;
use effects_bevy::prelude::*;
use effects_runtime::Fixed;
use rand::RngExt;

use crate::bout::{Bout, STEP};
use crate::fighter::{Actor, ActorItem, Body, Fighter, in_order};
use crate::rules::{Harm, Modifier, Rules, effect};

/// The seconds that a pace takes.
const PACE: Fixed = Fixed::from_millionths(300_000);

/// A system asks its questions of the first query, and then changes what it must through the second.
type Fighters<'w, 's> =
    ParamSet<'w, 's, (Query<'static, 'static, Actor>, Query<'static, 'static, &'static mut ActiveModifiers<Rules>>)>;

/// All blows of a step are chosen before any lands, so nobody gains by acting first.
#[derive(Message)]
enum Move {
    Walk { walker: Entity, paces: i16 },
    Strike { attacker: Entity, foe: Entity, damage: i32, dose: i32, delay: Fixed },
}

pub fn plugin(app: &mut App) {
    app.add_message::<Move>().add_systems(FixedUpdate, (rest, suffer, sing, choose_moves, make_moves, fall).chain());
}

fn rest(mut bout: ResMut<Bout>, mut bodies: Query<&mut Body>) {
    bout.steps = bout.steps.saturating_add(1);
    for mut body in &mut bodies {
        body.rest -= Fixed::from_f64(STEP.as_secs_f64());
    }
}

/// The rules change no state of the game, so a poison is a message that the game acts on.
fn suffer(mut pulses: MessageReader<ModifierPulsed<Rules>>, mut bodies: Query<&mut Body>) -> Result {
    for pulse in pulses.read() {
        let mut body = bodies.get_mut(pulse.entity)?;
        match pulse.kind {
            Harm::Poisoning => body.wounds += pulse.total,
        }
    }
    Ok(())
}

/// The aura. Saying in each step who hears it changes only those who came or went.
fn sing(rules: Res<ActiveRules<Rules>>, mut fighters: Fighters) -> Result {
    let mut audience = Vec::new();
    let actors = fighters.p0();
    for bosun in actors.iter().filter(|actor| actor.is_bosun) {
        let earshot = rules.get(&bosun, effect::Earshot);
        let crew = actors.iter().filter(|actor| actor.fighter.crew == bosun.fighter.crew);
        audience.extend(crew.map(|mate| (bosun.entity, mate.entity, bosun.paces_to(&mate) <= earshot)));
    }
    for (bosun, mate, hears) in audience {
        rules.update_aura(&mut fighters.p1().get_mut(mate)?, bosun, hears.then_some(Modifier::Shanty));
    }
    Ok(())
}

fn choose_moves(
    rules: Res<ActiveRules<Rules>>,
    actors: Query<Actor>,
    mut bout: ResMut<Bout>,
    mut moves: MessageWriter<Move>,
) {
    let actors = in_order(&actors);
    for actor in actors.iter().filter(|actor| actor.body.rest <= 0) {
        let Some(foe) = nearest_foe(actor, &actors) else { continue };
        let sheet = rules.sheet(actor);
        if actor.paces_to(foe) > sheet.reach {
            let paces = foe.body.place.cmp(&actor.body.place) as i16;
            moves.write(Move::Walk { walker: actor.entity, paces });
        } else {
            let damage = rules.get(actor, effect::Damage { foe, roll: bout.dice.random_range(1..=6) });
            bout.tell(format_args!("{} hits {} for {damage}", actor.fighter.name, foe.fighter.name));
            let (dose, delay) = (sheet.venom, sheet.delay);
            moves.write(Move::Strike { attacker: actor.entity, foe: foe.entity, damage, dose, delay });
        }
    }
}

fn make_moves(
    rules: Res<ActiveRules<Rules>>,
    mut moves: MessageReader<Move>,
    mut fighters: Query<(&mut Body, &mut ActiveModifiers<Rules>), With<Fighter>>,
) -> Result {
    for chosen in moves.read() {
        match *chosen {
            Move::Walk { walker, paces } => {
                let (mut body, _) = fighters.get_mut(walker)?;
                body.place += paces;
                body.rest = PACE;
            }
            Move::Strike { attacker, foe, damage, dose, delay } => {
                let (mut body, mut modifiers) = fighters.get_mut(attacker)?;
                body.rest += delay;
                rules.apply(&mut modifiers, Modifier::Fury);

                let (mut body, mut modifiers) = fighters.get_mut(foe)?;
                body.wounds += damage.into();
                if dose > 0 {
                    rules.apply_from(&mut modifiers, Modifier::Poison { dose }, attacker.to_bits());
                }
            }
        }
    }
    Ok(())
}

/// Whoever is beaten goes into the water, and the nearest foe picks up what they drop.
fn fall(
    rules: Res<ActiveRules<Rules>>,
    mut fighters: Fighters,
    mut bout: ResMut<Bout>,
    mut commands: Commands,
) -> Result {
    let mut finds = Vec::new();
    let actors = fighters.p0();
    let (beaten, standing): (Vec<_>, Vec<_>) =
        in_order(&actors).into_iter().partition(|actor| actor.body.wounds >= rules.get(actor, effect::MaxHealth));
    for loser in &beaten {
        bout.tell(format_args!("{} goes into the water", loser.fighter.name));
        commands.entity(loser.entity).despawn();
        if let Some(finder) = nearest_foe(loser, &standing) {
            let loot = roll_loot(&mut bout);
            bout.tell(format_args!("{} picks up {loot:?}", finder.fighter.name));
            finds.push((finder.entity, loot));
        }
    }
    for (finder, loot) in finds {
        rules.apply(&mut *fighters.p1().get_mut(finder)?, loot);
    }
    Ok(())
}

fn roll_loot(bout: &mut Bout) -> Modifier {
    if bout.dice.random() {
        Modifier::Whetstone { roll: bout.dice.random_range(1..=4) }
    } else {
        Modifier::Oilskin { roll: bout.dice.random_range(1..=3) }
    }
}

fn nearest_foe<'a, 'w, 's>(actor: &ActorItem<'w, 's>, all: &'a [ActorItem<'w, 's>]) -> Option<&'a ActorItem<'w, 's>> {
    all.iter().filter(|other| other.fighter.crew != actor.fighter.crew).min_by_key(|foe| actor.paces_to(foe))
}
