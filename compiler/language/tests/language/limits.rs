//! Input past a limit is refused, and input within it fits a test thread's stack.

use effects_language::limits::{MAX_DEPTH, MAX_FILE_BYTES, MAX_NESTING, MAX_SHEET_CELLS};

use crate::support::{given, text};

fn each(count: usize, part: impl Fn(usize) -> String) -> String {
    (0..count).map(part).collect()
}

#[test]
fn deep_formulas_are_refused() {
    const MANY: usize = 10_000;
    let formulas = [
        format!("{}1{}", "(".repeat(MANY), ")".repeat(MANY)),
        "abs(".repeat(MANY),
        "if ".repeat(MANY),
        format!("{}1", "if true then ".repeat(MANY)),
        format!("{}1", "if true then 1 else ".repeat(MANY)),
        format!("{}1", "1 + ".repeat(MANY)),
        format!("{}1", "- ".repeat(MANY)),
        format!("{}true", "not ".repeat(MANY)),
        format!("{}1", "none otherwise ".repeat(MANY)),
        format!("Punt{}", ".twin".repeat(MANY)),
    ];
    for formula in formulas {
        let outcome = text(&format!("kind Boat(twin: Boat) {{ Punt(Punt) }}\nlet Deep = {formula}\nlet Next = Deep"));
        assert!(outcome.errors.len() == 1 && outcome.messages().contains("limit"), "{}", outcome.messages());
    }
}

#[test]
fn formulas_at_the_limits_are_read() {
    let nested = format!("{}1{}", "1 + 2 * abs(".repeat(MAX_NESTING), ")".repeat(MAX_NESTING));
    let (sum, choice) = (["1"; MAX_DEPTH].join(" + "), "if true then 1 else ".repeat(MAX_DEPTH - 1));
    text(&format!("let Nested = {nested}  let Sum = {sum}  let Choice = {choice} 2")).sound();
}

#[test]
fn a_long_chain_of_lets_is_refused_in_any_order() {
    let forwards = each(5000, |at| format!("let L{at} = L{} + 1\n", at + 1)) + "let L5000 = 1";
    let backwards: Vec<_> = forwards.lines().rev().collect();
    for rules in [backwards.join("\n"), forwards.replace("L5000 = 1", "L5000 = L0"), forwards] {
        let messages = text(&rules).messages();
        assert!(messages.contains("limit of 64") && messages.lines().count() <= 4, "{messages}");
    }
}

#[test]
fn a_period_whose_lets_fan_out_is_judged_at_once() {
    let lets = each(50, |at| format!("let L{at}(n: 1..9) = L{0}(n) + L{0}(n + 1)\n", at + 1));
    let rules = format!("{lets} let L50(n: 1..9) = n  clock Bell  modifier Fog {{ decays every max(1, L0(1)) Bell }}");
    assert!(!text(&rules).messages().contains("period"));
}

#[test]
fn large_data_is_refused() {
    let rows = each(2000, |at| format!("{at} {at}: 1,"));
    let grid = text(&format!("table Toll(a: number, b: number): 1..9? {{ {rows} }}"));
    let values = text(&format!("kind Port {{ {} }}", each(5000, |at| format!("V{at},"))));
    let parameters = text(&format!("effect Speed({})", each(100, |at| format!("p{at}: flag,"))));
    let cells = format!("name\n{}", ",".repeat(MAX_SHEET_CELLS));
    let sheet = given(1, &[("main.rules", b"kind Port from \"a.csv\""), ("a.csv", cells.as_bytes())]);
    for outcome in [grid, values, parameters, sheet] {
        assert!(outcome.errors.len() == 1 && outcome.messages().contains("limit"), "{}", outcome.messages());
    }
}

#[test]
fn a_condition_without_lines_counts_for_each_effect() {
    let rules = each(1500, |at| format!("effect E{at}(n: flag)  rule R{at} when true {{ }}\n"));
    let messages = text(&rules).messages();
    assert!(messages.contains("limit of 2000000 terms"), "{messages}");
}

#[test]
fn the_limit_on_size_is_for_all_files_together() {
    let half = format!("# {}", "x".repeat(MAX_FILE_BYTES / 2));
    let main = b"use \"a.rules\"  use \"b.rules\"  let Sum = Unknown";
    let outcome = given(1, &[("main.rules", main), ("a.rules", half.as_bytes()), ("b.rules", half.as_bytes())]);
    let messages = outcome.messages();
    assert!(outcome.errors.len() == 1 && messages.starts_with("b.rules:1:1: with this one"), "{messages}");
}

#[test]
fn modifiers_and_clocks_are_limited_like_the_values_of_a_kind() {
    for (word, rest, what) in [("modifier", "{ Load +1 }", "modifiers"), ("clock", "", "clocks")] {
        let rules = |count| each(count, |at| format!("{word} N{at} {rest}\n")) + "effect Load";
        assert!(text(&rules(4096)).errors.is_empty());
        let messages = text(&rules(4097)).messages();
        assert!(messages.contains(&format!("`N4096` is past the limit of 4096 {what}")), "{messages}");
    }
}

#[test]
fn a_modifier_has_no_more_pulses_than_a_save_can_hold() {
    let rules = |count| {
        format!("kind Sound {{ Ring }}  clock Bell  modifier Peal {{ {} }}", "every 1 Bell: Ring 1\n".repeat(count))
    };
    assert!(text(&rules(256)).errors.is_empty());
    assert!(text(&rules(257)).messages().contains("past the limit of 256 in a modifier"));
}
