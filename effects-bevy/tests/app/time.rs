use std::time::Duration;

use bevy_app::{FixedUpdate, PreUpdate, Update};
use bevy_ecs::prelude::*;
use bevy_time::{Fixed, Time, Virtual};
use effects_bevy::Cause;
use effects_bevy::prelude::*;
use effects_runtime::modifiers::Ending;

use crate::game::Game;
use crate::rules::{Clock, Harm, Modifier, ModifierName, Rules};

const SECOND: Duration = Duration::from_secs(1);
const POISON: Modifier = Modifier::Poison { dose: 2 };

fn poisoned(plugin: EffectsPlugin<Rules>) -> Game {
    let mut game = Game::new(plugin);
    game.apply(POISON, None);
    game
}

fn by_frames() -> Game {
    poisoned(EffectsPlugin::new().with_clock(Clock::Second))
}

fn pulses(game: &Game) -> u64 {
    game.seen().pulses.iter().map(|pulse| pulse.count).sum()
}

#[test]
fn pulses_and_endings_come_as_messages() {
    let mut game = Game::new(EffectsPlugin::new().with_clock(Clock::Second));
    let snake = game.app.world_mut().spawn_empty().id();
    game.apply(POISON, Some(snake));
    let handle = game.modifiers().iter().next().unwrap().handle();

    game.frame(2 * SECOND);
    let [pulse] = &game.seen().pulses[..] else { panic!("{:?}", game.seen().pulses) };
    assert_eq!((pulse.entity, pulse.kind, pulse.count, pulse.total), (game.hero, Harm::Hurt, 2, 4.into()));
    assert_eq!((pulse.handle, pulse.modifier, pulse.source), (handle, POISON, Some(snake)));
    assert!(game.seen().endings.is_empty());

    game.frame(1000 * SECOND);
    assert_eq!(pulses(&game), 3);
    let [ended] = &game.seen().endings[..] else { panic!("{:?}", game.seen().endings) };
    assert_eq!((ended.entity, ended.cause), (game.hero, Cause::Time(Ending::Expired)));
    assert_eq!((ended.handle, ended.modifier, ended.source), (handle, POISON, Some(snake)));
}

#[test]
fn frames_add_up_to_the_nanosecond() {
    let mut game = by_frames();
    let frame = SECOND / 144;
    for _ in 0..3 * 144 {
        game.frame(frame);
    }
    let rest = (3 * SECOND).checked_sub(3 * 144 * frame).unwrap();
    assert_eq!(rest.as_nanos(), 192);
    game.frame(Duration::from_nanos(191));
    assert_eq!((pulses(&game), game.modifiers().len()), (2, 1));
    game.frame(Duration::from_nanos(1));
    assert_eq!((pulses(&game), game.modifiers().len()), (3, 0));
}

#[test]
fn clocks_follow_a_pause_and_a_change_of_speed() {
    for plugin in [EffectsPlugin::new().with_clock(Clock::Second), EffectsPlugin::new().with_fixed_clock(Clock::Second)]
    {
        let mut game = poisoned(plugin);
        let before = game.modifiers().clone();
        game.app.world_mut().resource_mut::<Time<Virtual>>().pause();
        game.frame(10 * SECOND);
        assert_eq!(game.modifiers(), &before);

        let mut time = game.app.world_mut().resource_mut::<Time<Virtual>>();
        time.unpause();
        time.set_relative_speed(0.5);
        game.frame(4 * SECOND);
        assert_eq!(pulses(&game), 2);
    }
}

#[test]
fn a_fixed_clock_pulses_in_the_same_steps_at_any_frame_rate() {
    #[derive(Resource, Default)]
    struct Moments(Vec<Duration>);

    fn note(time: Res<Time>, mut pulses: MessageReader<ModifierPulsed<Rules>>, mut moments: ResMut<Moments>) {
        moments.0.extend(pulses.read().map(|_| time.elapsed()));
    }

    for frames in [1, 7, 500] {
        // The later choice for a clock replaces the earlier.
        let mut game = poisoned(EffectsPlugin::new().with_clock(Clock::Second).with_fixed_clock(Clock::Second));
        game.app.insert_resource(Time::<Fixed>::from_duration(Duration::from_millis(300)));
        game.app.init_resource::<Moments>().add_systems(FixedUpdate, note);
        for _ in 0..frames {
            game.frame(4 * SECOND / frames);
        }
        assert_eq!(game.app.world().resource::<Moments>().0, [1200, 2100, 3000].map(Duration::from_millis));
    }
}

#[test]
fn only_an_ending_marks_the_component_as_changed() {
    let mut game = by_frames();
    game.frame(2 * SECOND);
    assert_eq!((pulses(&game), game.seen().changes), (2, 0));
    game.frame(SECOND);
    game.frame(SECOND);
    assert_eq!(game.seen().changes, 1);
}

#[test]
fn a_game_counts_its_own_clock() {
    fn end_turn(mut timekeeper: Timekeeper<Rules>, hero: Single<(Entity, &mut ActiveModifiers<Rules>)>) {
        let (entity, mut modifiers) = hero.into_inner();
        timekeeper.advance(entity, &mut modifiers, Clock::Turn, 1);
    }

    let mut game = Game::new(EffectsPlugin::new().with_clock(Clock::Second));
    game.apply(Modifier::Rage, None);
    game.apply(Modifier::Rage, None);
    game.frame(10 * SECOND);
    assert_eq!(game.modifiers().stacks(ModifierName::Rage), 2);

    game.app.add_systems(Update, end_turn);
    game.frame(SECOND);
    assert_eq!((game.modifiers().stacks(ModifierName::Rage), game.seen().changes), (1, 1));
    game.frame(SECOND);
    assert_eq!(game.seen().endings[0].cause, Cause::Time(Ending::Decayed));
}

#[test]
fn a_game_orders_its_systems_against_the_sets() {
    #[derive(Resource, Default)]
    struct Counts(Vec<usize>);

    fn count(hero: Single<&ActiveModifiers<Rules>>, mut counts: ResMut<Counts>) {
        counts.0.push(hero.len());
    }

    let mut game = by_frames();
    let around = (count.before(EffectsSystems::Advance), count.after(EffectsSystems::Advance));
    game.app.init_resource::<Counts>().add_systems(PreUpdate, around);
    game.frame(3 * SECOND);
    assert_eq!(game.app.world().resource::<Counts>().0, [1, 0]);
}

#[test]
fn a_run_condition_stops_the_clocks() {
    let mut game = by_frames();
    game.app.configure_sets(PreUpdate, EffectsSystems::Advance.run_if(|| false));
    game.frame(10 * SECOND);
    assert_eq!((pulses(&game), game.modifiers().len()), (0, 1));
}
