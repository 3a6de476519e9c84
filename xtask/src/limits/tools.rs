//! The limits of the command, and those of modifiers in a running game.

use super::case::{Case, Files, Work, repeat};

pub fn cases() -> impl Iterator<Item = Case> {
    let command = |name, arguments, expected, files| Case::new(name, Work::Command(arguments), expected, files);
    let modifiers = |name, task: &str, expected| Case::new(name, Work::Modifiers(task.into()), expected, Files::new);
    [
        command(
            "`table` of 10^12 cells",
            "table . E --by A --by B --by C",
            "limit of 100000 cells",
            numbers as fn() -> Files,
        ),
        command("`table` of 100,000 cells", "table . E --by A=1..1000 --by B=1..100", "1100", numbers),
        command("`range` past its budget", "range . Make_Content", "ran out of budget", tangle),
        command("`explain` of 40,000 facts", "explain . E", "E: 0", || {
            let facts = format!("kind K {{ {} }}  fact F(a: K, b: K): 0..9\n", repeat("V#, ", 200));
            vec![("main.rules".into(), facts + "effect E = sum(for a in K: sum(for b in K: F(a, b)))")]
        }),
        command("`fmt` past 4 MB", "fmt --check", "limit of 4 MB", || {
            let notes = format!("# {}\n", "x".repeat(1021)).repeat(4 * 1024 - 1);
            vec![("main.rules".into(), notes + &"let A=1\n".repeat(120))]
        }),
        modifiers("One instance past 2^24", "instances", "refused after 16777216"),
        modifiers("A save with 100,000 timers", "timers", "its number of timers is 100001"),
        modifiers("A save with 2^31 stacks that decay", "stacks", "1048577 events"),
    ]
    .into_iter()
}

fn numbers() -> Files {
    vec![("main.rules".into(), "fact A: 0..9999  fact B: 0..9999  fact C: 0..9999  effect E = A + B + C".into())]
}

/// Rules that each want one building and not another. To find their greatest sum is to cut a graph.
fn tangle() -> Files {
    let rule = |number: usize| {
        let [wanted, unwanted] = [number % 199, number * number % 197];
        format!(
            "[effect_{number}]\ntype = \"Make_Content\"\nvalue = {}\nreqs = {{ \"type\", \"name\", \"range\", \"present\"\n\
             \"Building\", \"B{wanted}\", \"City\", TRUE\n\"Building\", \"B{unwanted}\", \"City\", FALSE\n}}\n",
            1 + number % 13
        )
    };
    let rules: String = (0..2000).map(rule).collect();
    vec![("effects.ruleset".into(), format!("[datafile]\noptions = \"+Freeciv-3.2-ruleset\"\n{rules}"))]
}
