//! Takes one actor's modifiers to their limits, for `cargo xtask limits` to measure.

use effects_runtime::modifiers::Time;
use serde_json::{Value, json};
use statuses::{Clock, Modifier, Modifiers, Rules, Target, effect};

mod statuses {
    effects_macros::effects!("rulesets/statuses.rules");
}

fn main() {
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    match arguments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["instances"] => {
            let mut modifiers = Modifiers::new();
            while Rules::BUILT_IN.apply(&mut modifiers, Modifier::Ring { roll: 1 }).is_some() {}
            println!("refused after {}", modifiers.len());
        }
        ["timers"] => {
            let many = |venom: &mut Value| venom["timers"] = vec![venom["timers"][0].clone(); 100_000].into();
            println!("{:?}", load_edited(many).map(|modifiers| modifiers.len()));
        }
        ["stacks"] => {
            let most = |venom: &mut Value| (venom["stacks"], venom["most_stacks"]) = (json!(i32::MAX), json!(i32::MAX));
            let (mut modifiers, mut events) = (load_edited(most).unwrap(), 0);
            Rules::BUILT_IN.advance(&mut modifiers, Clock::Second, Time::MAX, |_| events += 1);
            println!("{events} events");
        }
        ["save", count] => save_and_load(count.parse().unwrap()),
        _ => panic!("give `instances`, `timers`, `stacks`, or `save` and a count"),
    }
}

/// Loads a save of one instance, once that is edited.
fn load_edited(edit: impl FnOnce(&mut Value)) -> serde_json::Result<Modifiers> {
    let mut modifiers = Modifiers::new();
    Rules::BUILT_IN.apply(&mut modifiers, Modifier::Venom { dose: 1 });
    let mut saved = serde_json::to_value(modifiers)?;
    edit(&mut saved["instances"][0]);
    serde_json::from_value(saved)
}

fn save_and_load(count: u64) {
    let (rules, mut modifiers, mut actor) = (Rules::BUILT_IN, Modifiers::new(), Target::new());
    for source in 0..count / 2 {
        rules.apply_from(&mut modifiers, Modifier::Banner { rank: 1 }, source);
        rules.apply_from(&mut modifiers, Modifier::Bleed { gap: 1 }, source);
    }
    let from_text: Modifiers = serde_json::from_str(&serde_json::to_string(&modifiers).unwrap()).unwrap();
    actor.modifiers = postcard::from_bytes(&postcard::to_allocvec(&from_text).unwrap()).unwrap();
    assert!(actor.modifiers == modifiers, "the save changed them");
    rules.advance(&mut actor.modifiers, Clock::Second, 5, |_| {});
    let (might, tree) = (rules.get(&actor, effect::Might), rules.explain(&actor, effect::Might));
    println!("loaded, with a might of {might} in {} lines", tree.to_string().lines().count());
}
