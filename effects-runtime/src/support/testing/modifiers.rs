//! The steps that need modifiers, for any ruleset that has them.

use super::script::Change;
use crate::support::{Event, Fixed, Kind, ModifierRules, Modifiers, certain};

/// See [`Subject::change`](super::Subject::change).
pub fn change<R: ModifierRules>(rules: &R, modifiers: &mut Modifiers<R>, change: Change, words: &[i64]) {
    let source = words.first().map(|source| source.cast_unsigned());
    match change {
        Change::Apply(modifier) => {
            rules.apply_from(modifiers, R::modifier(R::Name::ALL[modifier], &words[1..]), source.unwrap_or(0));
        }
        Change::Remove(modifier) => {
            modifiers.remove_if(|instance| {
                instance.name().index() == modifier && source.is_none_or(|source| source == instance.source())
            });
        }
        Change::RemoveTagged => {
            rules.remove_tagged(modifiers, certain(words[0]));
        }
    }
}

/// See [`Subject::wait`](super::Subject::wait).
pub fn wait<R: ModifierRules>(
    rules: &R,
    modifiers: &mut Modifiers<R>,
    clock: usize,
    millionths: i64,
    on_pulse: &mut dyn FnMut(usize, i64),
) {
    rules.advance(modifiers, R::Clock::ALL[clock], Fixed::from_millionths(millionths), |event| {
        if let Event::Pulse(pulse) = event {
            on_pulse(pulse.kind.index(), pulse.total().millionths());
        }
    });
}
