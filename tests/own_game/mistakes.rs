//! One slip in a sound ruleset gives one error, which says what to do. `tests/ui/own` pins whole messages.

use crate::hero::rules::Rules;
use crate::loading::{HERO, load_text};

const LEVEL: &str = "[fact_level]\nname = \"Level\"\nnumber = 1, 60\n";
const RULE: &str = "[rule_new]\neffect = \"Armor\"\nvalue = 1\n";

#[track_caller]
fn assert_one_error(text: &str, expected: &str) {
    let Err(error) = load_text::<Rules>(text) else { panic!("accepted, instead of: {expected}") };
    let errors: Vec<_> = error.diagnostics().iter().filter(|diagnostic| diagnostic.is_error()).collect();
    let is_right = errors.len() == 1 && errors[0].line().is_some() && errors[0].to_string().contains("help: ");
    assert!(is_right && errors[0].to_string().contains(expected), "expected: {expected}\n\n{error}");
}

#[test]
fn slips() {
    for (right, wrong, expected) in [
        ("+effects-1", "+effects-2", "unknown options `+effects-2`"),
        ("[datafile]", "[datafiel]", "did you mean `datafile`?"),
        ("[kind_item]", "[kinds_item]", "did you mean `kind_item`?"),
        ("[rule_holy]", "[rule_rings]", "two sections called `rule_rings`"),
        ("name   = \"Item\"", "nmae   = \"Item\"", "did you mean `name`?"),
        ("values = \"Oak", "value = \"Oak", "did you mean `values`?"),
        ("\"Tower Shield\", ", "\"Tower Shield\" ", "a comma"),
        ("\"Tower Shield\"", "\"oak shield\"", "defined twice"),
        ("\"Tower Shield\"", "\"Oak-Shield\"", "`rust_name`"),
        ("\"Oak Shield\", ", "\"Oak Shield \", ", "ends with a space"),
        ("counts = \"Item\"", "counts = \"Items\"", "did you mean `Item`?"),
        ("counts = \"Item\"", "", "does not say what it holds"),
        ("counts = \"Item\"", "counts = \"Item\"\nflag = TRUE", "both `counts` and `flag`"),
        ("roles =", "role =", "did you mean `roles`?"),
        ("\"Undead\", \"Foe\"", "\"Undead\", \"Fo\"", "did you mean `Foe`?"),
        ("base = 10", "base = \"10\"", "without quotes"),
        ("base = 10", "base = 1,000", "between its thousands"),
        ("base = 10", "base = -2147483648.001", "out of range"),
        ("base = 10", "base = 99999999999999999999.5", "out of range"),
        ("base = 10", "base value = 10", "has a space"),
        ("base = 10", "stacking = \"Mx\"", "did you mean `Max`?"),
        ("base = 10", "rust_name = \"strength\"", "start with a capital"),
        ("base = 10", "rust_name = \"Self\"", "reserved"),
        ("base = 10", "aliases = \"armor\"", "already stands for `Armor`"),
        ("base = 10", "help = *missing.txt*", "cannot find `missing.txt`"),
        ("limits = 0, 75", "limits = 75", "two whole numbers"),
        ("limits = 0, 75", "limits = 0, 7.5", "whole number"),
        ("value  = 2\n", "", "`value` is missing"),
        ("\"Equipped\", \"Ring of Might\"", "\"Equipped\"", "which of `Equipped`"),
        ("\"Equipped\", \"Ring of Might\"", "\"Ring of Might\"", "such as `Equipped`"),
        ("per    = \"Strength\"", "per = \"Race\", \"Demon\"", "no number to scale by"),
        ("per    = \"Strength\"", "per = \"Strength\", \"Foe\"", "only facts have roles"),
        ("per    = \"Strength\"", "per = \"Damage\"", "Damage -> Damage"),
        ("per    = \"Strength\"", "per = \"Strength\"\nop = \"Multiply\"", "`per` goes only with"),
        ("group  = \"Shield\"", "group = \"Shield\"\nop = \"Override\"", "`group` goes only with"),
        ("group  = \"Shield\"", "priority = 1", "`priority` goes only with"),
        ("group  = \"Shield\"", "replaces = \"rings\"", "did you mean `rule_rings`?"),
        ("group  = \"Shield\"", "replaces = \"rule_shield\"", "replaces itself"),
        ("\"Percent\"", "\"Percentage\"", "did you mean `Percent`?"),
        ("\"Equipped\", \"Oak Shield\"", "\"Equiped\", \"Oak Shield\"", "did you mean `Equipped`?"),
        ("\"Equipped\", \"Oak Shield\"", "\"Equipped\", \"Oak Shield\", FALSE", "under no column"),
        ("\"Equipped\", \"Oak Shield\"", "\"Equipped\"", "`name` is missing"),
        ("\"type\", \"name\",   \"of\"", "", "has no header"),
    ] {
        assert!(HERO.contains(right), "{right}");
        assert_one_error(&HERO.replacen(right, wrong, 1), expected);
    }
}

#[test]
fn doubtful_additions() {
    let row = |cells: &str| format!("{LEVEL}{RULE}reqs = {{ \"type\", \"name\", \"at_least\"\n{cells}\n}}\n");
    let replacing = |name: &str, old: &str| format!("{}replaces = \"{old}\"\n", RULE.replace("rule_new", name));
    for (addition, expected) in [
        (row("\"Level\""), "`at_least` is missing"),
        (row("\"Level\", 10"), "goes under `at_least`"),
        (row("\"Level\", \"\", 61"), "from 1 to 60"),
        (row("\"Equipped\", \"Oak Shield\", 0"), "from 1 to"),
        (row("\"Race\", \"Human\", 2"), "no number to compare"),
        (row("\"Condition\", \"Brave\""), "unknown condition `Brave`"),
        (row("\"Level\", \"\", 2") + "[effect_level]\nname = \"Level\"\n", "could mean two things"),
        (format!("{RULE}any = {{ \"type\"\n}}\n"), "has no rows"),
        (format!("{RULE}reqs = \"Race\", \"Human\"\n"), "must be a table"),
        ("[condition_x]\nname = \"X\"\n".into(), "tests nothing"),
        ("[fact_x]\nname = \"X\"\nflag = FALSE\n".into(), "can only be `TRUE`"),
        ("[fact_x]\nname = \"Foe Race\"\nflag = TRUE\n".into(), "`rust_name`"),
        (format!("*include \"gone.ruleset\"\n{}", replacing("rule_a", "rule_gone")), "cannot find `gone.ruleset`"),
        (replacing("rule_a", "rule_holy") + &replacing("rule_b", "rule_holy"), "replaced twice"),
        (replacing("rule_a", "rule_b") + &replacing("rule_b", "rule_a"), "rule_a -> rule_b -> rule_a"),
    ] {
        assert_one_error(&format!("{HERO}{addition}"), expected);
    }
}

#[test]
fn a_cycle_is_reported_once_even_if_a_rule_negates_it() {
    let table = |present| format!("reqs = {{ \"type\", \"name\", \"present\"\n\"Condition\", \"X\", {present}\n}}\n");
    assert_one_error(&format!("{HERO}[condition_x]\nname = \"X\"\n{}{RULE}{}", table(true), table(false)), "X -> X");
}

#[test]
fn a_chain_past_the_limit_is_refused() {
    let link =
        |n| format!("[effect_{n}]\nname = \"E{n}\"\n[rule_{n}]\neffect = \"E{n}\"\nvalue = 1\nper = \"E{}\"\n", n + 1);
    let chain: String = (0..500).map(link).collect();
    assert_one_error(&format!("{HERO}{chain}[effect_500]\nname = \"E500\"\n"), "limit of 64");
}
