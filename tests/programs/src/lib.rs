//! On random `.rules` files and actors, the interpreter, the compiled code and the loaded rules give the same answers,
//! and so does an evaluator of exact fractions that is written from the language's definition.
//!
//! `SEEDS=1000..3000 cargo test -p programs machine` tries further programs. `COMPILED_SEEDS=6..30` compiles others.

#![cfg(test)]

mod analysed;
mod cases;
mod compare;
mod game;
mod plans;
mod program;
mod reference;
mod world;

/// Few programs have one.
#[test]
fn a_set_that_is_none_is_joined_to_another() {
    for seed in [1096, 1453] {
        compare::agree(&program::Program::random(seed, 0), 6, &[], &mut compare::Tally::default());
    }
}

#[test]
fn the_machine_and_the_interpreter_agree_with_exact_fractions() {
    let seeds = std::env::var("SEEDS").unwrap_or("0..100".into());
    let (first, end) = seeds.split_once("..").expect("`SEEDS` is a range");
    let mut tally = compare::Tally::default();
    let fails = |&seed: &u64| !compare::passes(seed, 0, |program| compare::agree(program, 6, &[], &mut tally));
    let failed: Vec<_> = (first.parse().unwrap()..end.parse().unwrap()).filter(fails).take(20).collect();
    eprintln!("{tally:?}");
    assert_eq!(failed, [], "these seeds failed");
    assert!(tally.vague * 10 < tally.compared, "{tally:?}");
}
