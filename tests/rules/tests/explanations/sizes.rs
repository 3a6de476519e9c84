//! Rules that fan out or nest deeply.

use std::fmt::Write;

use effects_compiler::Loader;
use effects_runtime::explain::Tree;

use crate::explained::{Rules, Target, effect};

/// `Hurry`, as the last of a chain of `let`s. `link` gives each from the name of the one before.
fn chain(length: usize, label: &str, link: impl Fn(&str) -> String) -> Tree {
    let mut text = include_str!("../../rulesets/explained.rules").replace("2 * Haste", &format!("Link{length}"));
    text += "let Link0 = Level\n";
    for position in 1..=length {
        writeln!(text, "let Link{position} {label} = {}", link(&format!("Link{}", position - 1))).unwrap();
    }
    let loader = Loader::new("chain.rules").without_disk().file("chain.rules", text);
    loader.load::<Rules>().unwrap().rules.explain(&Target::new(), effect::Hurry)
}

#[test]
fn what_is_read_twice_is_spelt_out_once() {
    let link = |before: &str| format!("max({before}, {before}, Link0)");
    assert_eq!(chain(60, "", link).to_string(), "Hurry: 1\n  Level: 1");
    let labelled = chain(60, "\"Link\"", link);
    assert_eq!(labelled.to_string().lines().count(), 62);
    assert_eq!(format!("{labelled:#}").matches("(see above)").count(), 59);
}

#[test]
fn the_deepest_rules_fit_a_threads_stack() {
    let tree = chain(60, "\"Link\"", |before| format!("{before} + 1 + 1 + 1 + 1 + 1 + 1 + 1"));
    assert_eq!(format!("{tree:.0}"), "Hurry: 421");
}
