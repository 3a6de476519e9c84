//! A pulse's amount follows its instance's stacks and arguments.

use effects_runtime::modifiers::Event;

use self::rules::{Clock, Modifier, Modifiers, Rules};

mod rules {
    effects_macros::effects!("rulesets/pulses.rules");
}

mod later {
    effects_macros::effects!("rulesets/pulses_later.rules");
}

const RULES: Rules = Rules::BUILT_IN;

fn pulses_in_a_second(modifiers: &mut Modifiers) -> Vec<String> {
    let mut totals = Vec::new();
    RULES.advance(modifiers, Clock::Second, 1, |event| {
        if let Event::Pulse(pulse) = event {
            totals.push(pulse.total().to_string());
        }
    });
    totals
}

#[test]
fn an_amount_of_none_gives_no_event() {
    let mut modifiers = Modifiers::new();
    for (sting, expected) in [(None, &[][..]), (Some(4), &["4"]), (None, &[])] {
        RULES.apply(&mut modifiers, Modifier::Nettle { sting });
        assert_eq!(pulses_in_a_second(&mut modifiers), expected);
    }
}

#[test]
fn it_follows_a_decay_on_another_clock() {
    let mut modifiers = Modifiers::new();
    for _ in 0..3 {
        RULES.apply(&mut modifiers, Modifier::Fever);
    }
    for expected in [&["3"][..], &["2"], &["1"], &[]] {
        assert_eq!(pulses_in_a_second(&mut modifiers), expected);
        RULES.advance(&mut modifiers, Clock::Turn, 1, |_| {});
    }
}

#[test]
fn it_follows_what_is_kept_and_what_an_aura_renews() {
    let mut modifiers = Modifiers::new();
    for (weight, expected) in [(2, ["2", "2"]), (5, ["4", "5"])] {
        RULES.apply(&mut modifiers, Modifier::Grudge { weight });
        RULES.set_aura(&mut modifiers, 1, [Modifier::Nettle { sting: Some(weight) }]);
        assert_eq!(pulses_in_a_second(&mut modifiers), expected);
    }
}

#[test]
fn a_save_survives_the_loss_of_every_pulse() {
    let mut modifiers = Modifiers::new();
    RULES.apply(&mut modifiers, Modifier::Fever);
    let loaded: later::Modifiers = serde_json::from_str(&serde_json::to_string(&modifiers).unwrap()).unwrap();
    assert_eq!(loaded.stacks(later::ModifierName::Fever), 1);
}
