//! Amounts worked by hand. Each is asked of the compiled rules and of the same file, loaded.

mod rules {
    effects_macros::effects!("tests/own_game/rulesets/features.ruleset", allow = [warnings]);
}
mod modded {
    effects_macros::effects!("tests/own_game/rulesets/mod.ruleset", allow = [warnings]);
}

use std::sync::LazyLock;

use effects_compiler::load;
use effects_runtime::Status;
use rules::Buff::{Flight, Haste, Mud, Root, Slow, Sprint, Stasis};
use rules::{Buff, Effect, Quarry, Rules, Target};

static LOADED: LazyLock<Rules> = LazyLock::new(|| load("tests/own_game/rulesets/features.ruleset").unwrap());

#[track_caller]
fn amount(effect: Effect, target: Target) -> i32 {
    assert_eq!(LOADED.amount(effect, &target), effect.amount(&target));
    effect.amount(&target)
}

fn with<const N: usize>(buffs: [Buff; N]) -> Target {
    Target::default().with_buffs(buffs)
}

fn explained(effect: Effect, target: Target) -> Vec<(String, i64, Status)> {
    effect.explain(&target).map(|part| (part.to_string(), part.applied(), part.status())).collect()
}

#[test]
fn a_group_keeps_its_best_bonus_and_its_worst_penalty_for_each_operation() {
    assert_eq!(amount(Effect::Speed, with([Haste, Slow])), 90);
    // (100 + 150 - 30) * 75%.
    assert_eq!(amount(Effect::Speed, with([Haste, Sprint, Slow, Mud])), 165);
    // 25.5 * 2 * 0.333 is 16.983.
    assert_eq!(amount(Effect::Power, with([Haste, Sprint, Slow]).with_level(10)), 16);
}

#[test]
fn an_override_wins_by_priority_then_by_value_and_is_still_limited() {
    assert_eq!(amount(Effect::Speed, with([Sprint, Root])), 10);
    assert_eq!(amount(Effect::Speed, with([Root, Flight])), 180);
    assert_eq!(amount(Effect::Speed, with([Root, Flight, Stasis])), 50);
}

#[test]
fn max_and_min_take_one_add_and_put_it_on_the_base() {
    assert_eq!(amount(Effect::Ward, with([])), 1);
    assert_eq!(amount(Effect::Ward, with([Slow])), -1);
    assert_eq!(amount(Effect::Ward, with([Haste, Slow, Root])), 10);
    assert_eq!(amount(Effect::Delay, with([Slow])), 7);
    assert_eq!(amount(Effect::Delay, with([Haste, Slow])), 4);
}

#[test]
fn per_reads_a_number_as_the_game_gives_it() {
    let levels = |own, foe| Target::default().with_level(own).with_foe_level(foe);
    assert_eq!(amount(Effect::Power, Target::default()), 0);
    // (0.5 + 7.5) * 90% is 7.2, and -7.2 is cut towards zero.
    assert_eq!(amount(Effect::Power, levels(3, 10)), 7);
    assert_eq!(amount(Effect::Power, levels(3, 190)), -7);
    assert_eq!(amount(Effect::Power, levels(1000, 0)), 2500);
    assert_eq!(amount(Effect::Power, levels(i32::MAX, i32::MIN)), i32::MAX);
    assert_eq!(amount(Effect::Power, levels(i32::MAX, i32::MAX)), i32::MIN);
}

#[test]
fn a_rule_that_needs_an_absent_fact_does_not_count_negated_or_not() {
    let nerve = |target| amount(Effect::Nerve, target);
    assert_eq!(nerve(Target::default()), 0);
    assert_eq!(nerve(with([])), 1000);
    assert_eq!(nerve(Target::default().with_night(true)), 0);
    assert_eq!(nerve(Target::default().with_night(true).with_quarry(Quarry::Orc)), 1);
    assert_eq!(nerve(Target::default().with_night(true).with_quarry(Quarry::GreatOrc)), 10);
    // By day it is no ambush, whoever the quarry is.
    assert_eq!(nerve(Target::default().with_night(false)), 10);
}

#[test]
fn a_number_or_an_effect_gates_a_rule() {
    assert_eq!(amount(Effect::Nerve, Target::default().with_level(19)), 0);
    assert_eq!(amount(Effect::Nerve, Target::default().with_level(20)), 100);
    assert_eq!(amount(Effect::Nerve, with([Haste])), 1100);
}

#[test]
fn an_explanation_shows_what_lost() {
    let line = |text: &str, applied, status| (text.to_owned(), applied, status);
    assert_eq!(
        explained(Effect::Speed, with([Haste, Sprint])),
        [
            line("+100 base", 100, Status::Applied),
            line("+20 Haste (does not stack)", 0, Status::Outranked),
            line("+150 Sprint", 150, Status::Applied),
            line("-50 upper limit", -50, Status::Limited),
        ]
    );
    assert_eq!(
        explained(Effect::Speed, with([Haste, Root])),
        [
            line("+100 base (overridden)", 0, Status::Overridden),
            line("+20 Haste (overridden)", 0, Status::Overridden),
            line("=0 Root", 0, Status::Applied),
            line("+10 lower limit", 10, Status::Limited),
        ]
    );
}

#[test]
fn a_rule_without_a_label_is_named_after_what_it_asks_for() {
    let sources = |effect: Effect| effect.rules().iter().map(effects_runtime::Rule::source).collect::<Vec<_>>();
    assert_eq!(sources(Effect::Nerve), ["Ambush", "At ease", "Level 20 or Speed 120", "Not slow"]);
    assert_eq!(sources(Effect::Power)[..2], ["Level", "Foe: Level"]);
}

#[test]
fn a_mod_replaces_a_rule_at_build_time_or_at_run_time() {
    assert_eq!(modded::Effect::Speed.amount(&modded::Target::default().with_buffs([modded::Buff::Haste])), 105);
    let loaded: Rules = load("tests/own_game/rulesets/mod.ruleset").unwrap();
    assert_eq!(loaded.amount(Effect::Speed, &with([Haste])), 105);
    assert_eq!(loaded.explain(Effect::Speed, &with([Haste])).last().unwrap().place().to_string(), "mod.ruleset:3:1");
}

#[test]
fn old_saves_load_by_alias() {
    let saved: (Quarry, Quarry, Effect) = serde_json::from_str(r#"["Goblin", "Orc+", "Pace"]"#).unwrap();
    assert_eq!(saved, (Quarry::Orc, Quarry::GreatOrc, Effect::Speed));
    assert_eq!(serde_json::to_string(&saved).unwrap(), r#"["Orc","Orc+","Speed"]"#);
    assert_eq!(Quarry::Orc.to_string(), "An orc");
}

#[test]
fn a_facts_rust_name_is_kept_as_typed() {
    mod renamed {
        effects_macros::effects!("tests/own_game/rulesets/renamed.ruleset");
    }
    let target = renamed::Target::default().with_foe_slot_1(true);
    assert_eq!((renamed::Facts::slot_1(&target), renamed::Facts::foe_slot_1(&target)), (None, Some(true)));
}
