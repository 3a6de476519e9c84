//! Times compiled rules beside the same rules written by hand, and beside the same file loaded.
//!
//! Run `cargo run --release -p own-game-benchmark` in `benchmarks/`. With `-- --json` it prints one
//! [`Figure`] a line, and no table.
//!
//! It first checks that all three give the same amounts for 4,096 random fighters, too many for a
//! branch predictor to learn. A pass then asks about every fighter: either for all twelve effects
//! at once, or for one effect a call, each effect in turn. The three take turns over 101 rounds,
//! and a figure is the fastest of its passes, since other work on the machine only ever adds time.
//! A reload is `load` of the ruleset's thirteen files, from a warm file cache: the median of 21.

use std::hint::black_box;
use std::time::Instant;

use anyhow::{Result, ensure};
use effects_compiler::load;
use figures::{Figure, best_times};
use own_game_benchmark::rules::{Effect, Rules};
use own_game_benchmark::{Fighter, RULESET, by_hand, fighters};

const ROUNDS: usize = 101;

fn main() -> Result<()> {
    let (fighters, loaded) = (fighters(4096), load::<Rules>(RULESET)?);
    for fighter in &fighters {
        for (&effect, expected) in Effect::ALL.iter().zip(by_hand::amounts(fighter)) {
            let together = [Effect::amounts(fighter)[effect], loaded.amounts(fighter)[effect]];
            let alone = [effect.amount(fighter), loaded.amount(effect, fighter), by_hand::amount(effect, fighter)];
            ensure!(together == [expected; 2] && alone == [expected; 3], "{effect} differs for {fighter:?}");
        }
    }
    let all_effects = times(
        fighters.len(),
        [&mut || pass(&fighters, by_hand::amounts), &mut || pass(&fighters, Effect::amounts), &mut || {
            pass(&fighters, |fighter| loaded.amounts(fighter));
        }],
    );
    let one_effect = times(
        fighters.len() * Effect::ALL.len(),
        [
            &mut || pass_per_effect(&fighters, by_hand::amount),
            &mut || pass_per_effect(&fighters, Effect::amount),
            &mut || {
                pass_per_effect(&fighters, |effect, fighter| loaded.amount(effect, fighter));
            },
        ],
    );
    if std::env::args().any(|argument| argument == "--json") {
        print_figures("all_effects", all_effects);
        print_figures("one_effect", one_effect);
        return Ok(());
    }

    let rules: usize = Effect::ALL.iter().map(|effect| effect.rules().len()).sum();
    println!("{rules} rules; the amounts agree for {} fighters\n", fighters.len());
    println!(
        "{:12}{:>12}{:>12}{:>12}{:>20}{:>20}",
        "", "by hand", "compiled", "loaded", "compiled / by hand", "loaded / compiled"
    );
    print_row("all effects", all_effects);
    print_row("one effect", one_effect);

    let reload = |_| {
        let start = Instant::now();
        load::<Rules>(RULESET).map(|_| start.elapsed())
    };
    let mut reloads = (0..21).map(reload).collect::<Result<Vec<_>, _>>()?;
    reloads.sort_unstable();
    println!("\nreload: {:.1?}", reloads[reloads.len() / 2]);
    Ok(())
}

/// Nanoseconds a query. Each of `passes` makes `calls` queries.
fn times(calls: usize, passes: [&mut dyn FnMut(); 3]) -> [f64; 3] {
    best_times(ROUNDS, calls, passes).map(|ns| ns / calls as f64)
}

fn print_figures(workload: &str, [by_hand, compiled, loaded]: [f64; 3]) {
    for (facts, ours_ns) in [("compiled", compiled), ("loaded", loaded)] {
        Figure { ruleset: "own-game", workload, facts, peer: "by_hand", ours_ns, peer_ns: by_hand }.print();
    }
}

fn print_row(title: &str, [by_hand, compiled, loaded]: [f64; 3]) {
    println!(
        "{title:12}{by_hand:9.1} ns{compiled:9.1} ns{loaded:9.1} ns{:20.2}{:20.1}",
        compiled / by_hand,
        loaded / compiled
    );
}

#[inline(never)]
fn pass<T>(fighters: &[Fighter], query: impl Fn(&Fighter) -> T) {
    for fighter in fighters {
        black_box(query(black_box(fighter)));
    }
}

fn pass_per_effect(fighters: &[Fighter], query: impl Fn(Effect, &Fighter) -> i32) {
    for &effect in Effect::ALL {
        pass(fighters, |fighter| query(black_box(effect), fighter));
    }
}
