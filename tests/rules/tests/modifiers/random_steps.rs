//! Takes the same random steps in the model, and in several ways with the real thing.

use std::hash::{BuildHasher, RandomState};
use std::time::Duration;

use effects_runtime::Fixed;
use effects_runtime::modifiers::{Event, Handle, Time};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use crate::model::{Model, Outcome, TICK};
use crate::reloading::reordered;
use crate::statuses::{Clock, Modifier, ModifierName, Modifiers, Rules, Sort};

#[derive(Clone, Copy, Debug, PartialEq)]
enum Way {
    Plain,
    /// Each step of time is cut in two at any nanosecond.
    Split,
    /// It is saved and loaded before each step.
    Saved,
    /// It goes back and forth between the compiled rules and the same ones loaded in another order.
    Reloaded,
}

struct Actor {
    way: Way,
    modifiers: Modifiers,
    /// By the model's number.
    handles: Vec<Handle>,
}

#[derive(Clone, Copy, Debug)]
enum Step {
    Apply(Modifier, u64),
    Advance(Clock, i64),
    Remove(usize),
    RemoveFrom(u64),
    RemoveBanes,
}

/// What a step gives back.
#[derive(Debug, PartialEq)]
enum Answer {
    Instance(Option<usize>),
    Outcome(Outcome),
    Removed(usize),
}

#[test]
fn every_way_agrees_with_the_model() {
    let (loaded, hasher, mut most_instances) = (reordered(), RandomState::new(), 0);
    for seed in 0..40 {
        let (mut random, mut model) = (Xoshiro256PlusPlus::seed_from_u64(seed), Model::default());
        let mut actors = [Way::Plain, Way::Split, Way::Saved, Way::Reloaded].map(|way| Actor {
            way,
            modifiers: Modifiers::new(),
            handles: Vec::new(),
        });
        // Some runs pile up enough instances to be given an index.
        let (applications, sources) = if seed % 8 == 0 { (98, 40) } else { (50, 3) };
        for _ in 0..250 {
            let step = step(&mut random, applications, sources, actors[0].handles.len());
            let expected = in_model(&mut model, step);
            for actor in &mut actors {
                let rules = if actor.way == Way::Reloaded && random.random() { &loaded } else { &Rules::BUILT_IN };
                assert_eq!(actor.take(rules, step, &mut random), expected, "seed {seed}, {:?}, {step:?}", actor.way);
            }
            let [plain, others @ ..] = &actors;
            assert_same(&model, plain, seed);
            for Actor { modifiers, way, .. } in others {
                assert_eq!(*modifiers, plain.modifiers, "seed {seed}, {way:?}");
                assert_eq!(hasher.hash_one(modifiers), hasher.hash_one(&plain.modifiers));
            }
            most_instances = most_instances.max(plain.modifiers.len());
        }
        let [plain, others @ ..] = actors.map(|actor| postcard::to_allocvec(&actor.modifiers).unwrap());
        assert!(others.iter().all(|bytes| *bytes == plain), "seed {seed}");
    }
    assert!(most_instances > 64);
}

fn step(random: &mut Xoshiro256PlusPlus, applications: u32, sources: u64, made: usize) -> Step {
    let (number, source) = (random.random_range(1..=9), random.random_range(0..sources));
    if random.random_ratio(applications, 100) {
        let modifiers = [
            Modifier::Ring { roll: number },
            Modifier::Banner { rank: number },
            Modifier::Haste { time: Fixed::from_millionths(i64::from(number - 2) * TICK) },
            Modifier::Shield,
            Modifier::Burn { damage: number },
            Modifier::Bleed { gap: number % 3 + 1 },
            Modifier::Venom { dose: number - 2 },
            Modifier::Heat { dose: number - 5 },
            Modifier::Dread { value: number },
            Modifier::Hoard { most: number },
        ];
        return Step::Apply(modifiers[random.random_range(0..modifiers.len())], source);
    }
    let clock = if random.random_ratio(3, 4) { Clock::Second } else { Clock::Turn };
    match random.random_range(0..20) {
        0 | 1 if made > 0 => Step::Remove(random.random_range(0..made)),
        2 => Step::RemoveFrom(source),
        3 => Step::RemoveBanes,
        4 | 5 => Step::Advance(clock, random.random_range(0..40)),
        _ => Step::Advance(clock, random.random_range(0..4)),
    }
}

fn in_model(model: &mut Model, step: Step) -> Answer {
    let before = model.instances.len();
    match step {
        Step::Apply(modifier, source) => return Answer::Instance(model.apply(modifier, source)),
        Step::Advance(clock, ticks) => return Answer::Outcome(model.advance(clock, ticks)),
        Step::Remove(number) => model.instances.retain(|instance| instance.number != number),
        Step::RemoveFrom(source) => model.instances.retain(|instance| instance.source != source),
        Step::RemoveBanes => {
            let banes = [ModifierName::Burn, ModifierName::Venom];
            model.instances.retain(|instance| !banes.contains(&instance.modifier.name()));
        }
    }
    Answer::Removed(before - model.instances.len())
}

impl Actor {
    fn take(&mut self, rules: &Rules, step: Step, random: &mut Xoshiro256PlusPlus) -> Answer {
        if self.way == Way::Saved {
            self.modifiers = if random.random_ratio(1, 8) {
                serde_json::from_str(&serde_json::to_string(&self.modifiers).unwrap()).unwrap()
            } else {
                postcard::from_bytes(&postcard::to_allocvec(&self.modifiers).unwrap()).unwrap()
            };
        }
        match step {
            Step::Apply(modifier, source) => {
                let handle = rules.apply_from(&mut self.modifiers, modifier, source);
                self.handles.extend(handle.filter(|handle| !self.handles.contains(handle)));
                Answer::Instance(handle.map(|handle| number(&self.handles, handle)))
            }
            Step::Advance(clock, ticks) => {
                let (whole, mut outcome) = (ticks.cast_unsigned() * 250_000_000, Outcome::default());
                if self.way == Way::Split {
                    let first = random.random_range(0..=whole);
                    for part in [first, whole - first] {
                        self.advance(rules, clock, Duration::from_nanos(part).into(), &mut outcome);
                    }
                } else {
                    self.advance(rules, clock, Fixed::from_millionths(ticks * TICK).into(), &mut outcome);
                }
                outcome.endings.sort_by_key(|&(number, _)| number);
                Answer::Outcome(outcome)
            }
            Step::Remove(number) => Answer::Removed(self.modifiers.remove(self.handles[number]).into()),
            Step::RemoveFrom(source) => Answer::Removed(self.modifiers.remove_from(source)),
            Step::RemoveBanes => Answer::Removed(rules.remove_tagged(&mut self.modifiers, Sort::Bane)),
        }
    }

    fn advance(&mut self, rules: &Rules, clock: Clock, time: Time, outcome: &mut Outcome) {
        rules.advance(&mut self.modifiers, clock, time, |event| match event {
            Event::Pulse(pulse) => outcome.add_pulses(pulse.kind, pulse.count, pulse.total()),
            Event::Ended(ended) => outcome.endings.push((number(&self.handles, ended.handle), ended.why)),
            other => panic!("the model has no {other:?}"),
        });
    }
}

fn number(handles: &[Handle], handle: Handle) -> usize {
    handles.iter().position(|&known| known == handle).unwrap()
}

fn assert_same(model: &Model, actor: &Actor, seed: u64) {
    assert_eq!(actor.modifiers.len(), model.instances.len(), "seed {seed}");
    let time = |ticks: i64| Fixed::from_millionths(ticks * TICK);
    for (real, modelled) in actor.modifiers.iter().zip(&model.instances) {
        assert_eq!(
            (real.handle(), real.modifier(), real.source(), real.stacks(), real.decay().map(|timer| timer.left)),
            (
                actor.handles[modelled.number],
                modelled.modifier,
                modelled.source,
                modelled.stacks,
                modelled.until_decay.map(time)
            ),
            "seed {seed}"
        );
        let lasts = modelled.lasts.iter().map(|&(clock, ticks)| (clock, time(ticks)));
        assert!(real.durations().map(|timer| (timer.clock, timer.left)).eq(lasts), "seed {seed}: {real:?}");
    }
}
