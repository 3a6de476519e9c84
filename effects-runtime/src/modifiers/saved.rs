//! Saves instances by name, so that a save outlives the positions of one build.
//!
//! A timer is saved with its clock and purpose, and is fitted to the rules when they next meet the instance. So loading
//! needs no rules, and a save that was made under a mod loads without it.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::actor::Modifiers;
use super::engine::{Countdown, Head, MAX_INSTANCES, NextPulse, Purpose, Store, StoredInstance, short};
use super::rules::{ModifierRules, words_of};
use super::saved_arguments::{self as arguments, Argument, Text, within};
use super::time::Time;
use crate::Kind;
use crate::support::narrow_to_i32;
use crate::text::Shown;

const VERSION: u32 = 1;
/// More than a modifier may have. It bounds the time that fitting them takes.
const MAX_TIMERS: usize = 1 << 16;

#[derive(Serialize, Deserialize)]
#[serde(rename = "Modifiers", deny_unknown_fields)]
struct Saved {
    /// It is first, so that a later format is refused before it is misread.
    #[serde(deserialize_with = "known_version")]
    version: u32,
    next_handle: u64,
    instances: Vec<SavedInstance>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Instance", deny_unknown_fields)]
struct SavedInstance {
    modifier: Text,
    arguments: Vec<(Text, Argument)>,
    handle: u64,
    source: u64,
    is_aura: bool,
    stacks: i64,
    most_stacks: i64,
    timers: Vec<SavedTimer>,
    pulses: Vec<SavedPulse>,
}

/// Its times are billionths.
#[derive(Serialize, Deserialize)]
#[serde(rename = "Timer", deny_unknown_fields)]
struct SavedTimer {
    purpose: SavedPurpose,
    clock: Text,
    left: u64,
    total: u64,
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Purpose", rename_all = "snake_case")]
enum SavedPurpose {
    Lasts,
    Decays,
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Pulse", deny_unknown_fields)]
struct SavedPulse {
    kind: Text,
    clock: Text,
    /// The billionths until the next.
    left: u64,
}

/// A generated `Modifier` on its own, such as the affix of an item in a bag.
#[derive(Serialize, Deserialize)]
#[serde(rename = "Modifier", deny_unknown_fields)]
struct SavedModifier {
    #[serde(deserialize_with = "known_version")]
    version: u32,
    modifier: Text,
    arguments: Vec<(Text, Argument)>,
}

fn known_version<'de, D: Deserializer<'de>>(from: D) -> Result<u32, D::Error> {
    match u32::deserialize(from)? {
        VERSION => Ok(VERSION),
        other => Err(D::Error::custom(format_args!(
            "the modifiers were saved as version {other}, and only {VERSION} is known"
        ))),
    }
}

impl<R: ModifierRules> Serialize for Modifiers<R> {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        let instances = self.store.instances().map(SavedInstance::new::<R>).collect();
        Saved { version: VERSION, next_handle: self.store.made(), instances }.serialize(to)
    }
}

impl<'de, R: ModifierRules> Deserialize<'de> for Modifiers<R> {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        Saved::deserialize(from)?.load::<R>().map(Self::of).map_err(D::Error::custom)
    }
}

/// What the generated `Modifier` is saved by.
///
/// # Errors
/// Those of the format.
pub fn save_modifier<R: ModifierRules, S: Serializer>(modifier: R::Modifier, to: S) -> Result<S::Ok, S::Error> {
    let (position, words) = words_of::<R>(modifier);
    let arguments = arguments::save(R::PARAMETERS[position], &words.as_ref()[1..]);
    SavedModifier { version: VERSION, modifier: name::<R::Name>(position), arguments }.serialize(to)
}

/// What it is loaded by.
///
/// # Errors
/// Those of the format, an unknown name, and an argument that does not fit.
pub fn load_modifier<'de, R: ModifierRules, D: Deserializer<'de>>(from: D) -> Result<R::Modifier, D::Error> {
    let saved = SavedModifier::deserialize(from)?;
    let name = find::<R::Name>("modifier", &saved.modifier).map_err(D::Error::custom)?;
    let mut words = alloc::vec![1];
    arguments::load(R::PARAMETERS[name.index()], &saved.arguments, &mut words)
        .map_err(|problem| D::Error::custom(about(name, &problem)))?;
    Ok(R::modifier(name, &words))
}

impl Saved {
    fn load<R: ModifierRules>(self) -> Result<Store, String> {
        let (mut store, mut least_handle) = (Store::after(self.next_handle), 0);
        for instance in self.instances {
            let name = find::<R::Name>("modifier", &instance.modifier)?;
            // Handles rise, so no two are alike and none is given again.
            if !(least_handle..self.next_handle).contains(&instance.handle) {
                return Err(about(name, "its handle is out of order"));
            }
            least_handle = instance.handle + 1;
            instance.load::<R>(name, &mut store).map_err(|problem| about(name, &problem))?;
        }
        Ok(store)
    }
}

impl SavedInstance {
    fn new<R: ModifierRules>(instance: StoredInstance<'_>) -> Self {
        let Head { modifier, handle, source, most_stacks, is_aura } = instance.head();
        Self {
            modifier: name::<R::Name>(modifier),
            arguments: arguments::save(R::PARAMETERS[instance.modifier()], &instance.words()[1..]),
            handle,
            source,
            is_aura,
            stacks: instance.stacks(),
            most_stacks: most_stacks.into(),
            timers: instance.timers().map(SavedTimer::new::<R>).collect(),
            pulses: instance.pulses().map(SavedPulse::new::<R>).collect(),
        }
    }

    fn load<R: ModifierRules>(&self, name: R::Name, store: &mut Store) -> Result<(), String> {
        let Self { handle, source, is_aura, stacks, most_stacks, .. } = *self;
        within(most_stacks, 1, i32::MAX.into()).map_err(|problem| format!("its most stacks {problem}"))?;
        within(stacks, 1, most_stacks).map_err(|problem| format!("its number of stacks {problem}"))?;
        let timers = self.timers.len() + self.pulses.len();
        within(timers, 0, MAX_TIMERS).map_err(|problem| format!("its number of timers {problem}"))?;
        let mut words = alloc::vec![stacks];
        arguments::load(R::PARAMETERS[name.index()], &self.arguments, &mut words)?;
        let (modifier, most_stacks) = (short(name.index()), narrow_to_i32(most_stacks));
        let position = store.push(Head { modifier, handle, source, most_stacks, is_aura }, &words);
        let position = position.ok_or_else(|| format!("it is past the limit of {MAX_INSTANCES} instances"))?;
        for timer in &self.timers {
            store.push_timer(position, timer.load::<R>()?);
        }
        // Rules that have lost their last pulse have no names for any.
        for pulse in self.pulses.iter().filter(|_| !R::Pulse::ALL.is_empty()) {
            store.push_pulser(position, pulse.load::<R>()?);
        }
        Ok(())
    }
}

impl SavedTimer {
    fn new<R: ModifierRules>(Countdown { purpose, clock, left, total }: Countdown) -> Self {
        let purpose = match purpose {
            Purpose::Lasts => SavedPurpose::Lasts,
            Purpose::Decays => SavedPurpose::Decays,
        };
        Self { purpose, clock: name::<R::Clock>(clock), left, total }
    }

    fn load<R: ModifierRules>(&self) -> Result<Countdown, String> {
        let purpose = match &self.purpose {
            SavedPurpose::Lasts => Purpose::Lasts,
            SavedPurpose::Decays => Purpose::Decays,
        };
        let total =
            within(self.total, 1, Time::MAX.billionths()).map_err(|problem| format!("a timer's total {problem}"))?;
        let left = within(self.left, 1, total).map_err(|problem| format!("the time left {problem}"))?;
        Ok(Countdown { purpose, clock: short(find::<R::Clock>("clock", &self.clock)?.index()), left, total })
    }
}

impl SavedPulse {
    fn new<R: ModifierRules>(NextPulse { value, clock, left }: NextPulse) -> Self {
        Self { kind: name::<R::Pulse>(value), clock: name::<R::Clock>(clock), left }
    }

    fn load<R: ModifierRules>(&self) -> Result<NextPulse, String> {
        Ok(NextPulse {
            value: short(find::<R::Pulse>("pulse", &self.kind)?.index()),
            clock: short(find::<R::Clock>("clock", &self.clock)?.index()),
            left: within(self.left, 1, Time::MAX.billionths()).map_err(|problem| format!("the time left {problem}"))?,
        })
    }
}

fn name<K: Kind>(position: impl Into<usize>) -> Text {
    K::ALL[position.into()].rule_name().into()
}

fn find<K: Kind>(what: &str, name: &str) -> Result<K, String> {
    name.parse().map_err(|_| format!("the ruleset has no {what} named {name:?}"))
}

fn about(modifier: impl Kind, problem: &str) -> String {
    format!("the saved modifier `{}` does not fit the ruleset: {problem}", Shown(modifier.rule_name()))
}
