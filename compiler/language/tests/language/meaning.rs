//! What sound rules are lowered to.

use effects_core::interpreter::Interpreter;
use effects_core::model::{Again, Model, Symbol, ValueId};
use effects_core::testing;

use crate::support::{folder, given, read, text};

/// Runs the tests, and counts what they expect.
fn expectations(model: &Model) -> usize {
    let (interpreter, mut count) = (Interpreter::new(model.clone()), 0);
    for test in &model.tests {
        for expectation in testing::run(&interpreter, test, &test.runs[0]).expectations {
            assert!(expectation.passed, "{:?} in {:?}", expectation.span, test.name);
            count += 1;
        }
    }
    count
}

#[test]
fn the_examples_hold() {
    assert_eq!(expectations(&read(&folder("examples/harbour.rules")).sound()), 21);
    assert_eq!(expectations(&read(&folder("examples/mod.rules")).sound()), 16);
}

#[test]
fn names_keep_their_labels_help_and_places() {
    let outcome = read(&folder("examples/harbour.rules"));
    let (model, sources) = (&outcome.model, &outcome.sources);
    let (punt, speed) = (&model.kinds[3].values[0], &model.effects[0].name);
    assert_eq!(
        (&*punt.label, &*punt.help, &punt.aliases[..]),
        ("Flat boat", "Flat and slow.", &["Skiff".to_owned()][..])
    );
    assert_eq!((&*speed.label, &*speed.help), ("Top Speed", "Knots."));
    assert_eq!((&*model.rules[0].section, &*model.rules[0].source), ("Current", "The current"));
    assert!(sources.text(model.named_rules[0].span).ends_with("per 4 Depth\n}"));
    for usage in model.usages.iter().filter(|usage| !usage.span.range().is_empty()) {
        let name = match usage.of {
            Symbol::Kind(kind) => &model[kind].name.rule_name,
            Symbol::Value(kind, value) => &model[kind][value].rule_name,
            Symbol::Attribute(kind, attribute) => &model[kind].attributes[attribute.0].name.rule_name,
            Symbol::Item(item) => &model.name_of(item).rule_name,
            Symbol::Variable(variable) => &model[variable].name,
            other => panic!("the example has no {other:?}"),
        };
        assert_eq!(sources.text(usage.span), name);
    }
}

#[test]
fn a_modifier_has_its_clauses_and_their_defaults() {
    let model = text(
        "clock Bell  kind Event { Leak, Mend }  effect Speed
         modifier Plain { Speed +1 }
         modifier Hole(size: 1..9) { stacks  Speed -size per stacks  per source  lasts size Bell  every 1 / size Bell: Mend -1 }",
    )
    .sound();
    let [plain, hole] = &model.modifiers[..] else { panic!() };
    assert_eq!((plain.again, hole.again, hole.is_per_source), (Again::Separate, Again::Refresh, true));
    assert_eq!((hole.lasts.len(), hole.pulses[0].event, model.rules.len()), (1, ValueId(1), 2));
}

#[test]
fn a_let_may_name_a_value_that_is_called_as_its_reader() {
    let rules = "kind Sea { Rough, Smooth }  fact Sea: Sea = Smooth
                 let Rough = Sea = Smooth  let Smooth = Rough or false  test \"it\" { expect Smooth }";
    assert_eq!(expectations(&text(rules).sound()), 1);
}

#[test]
fn several_main_files_are_as_one_that_uses_them() {
    let base = ("game/main.rules", &b"effect Speed = 1  rule Wind: Speed +1"[..]);
    let faster = ("a/a.rules", &b"use \"../game/main.rules\"  replace rule Wind: Speed +5"[..]);
    let doubled = ("b/b.rules", &b"rule Sail: Speed *2  test \"both\" { expect Speed = 12 }"[..]);
    let calm = ("c/c.rules", &b"use \"../game/main.rules\"  remove Wind"[..]);
    assert_eq!(expectations(&given(3, &[base, faster, doubled]).sound()), 1);
    assert!(given(3, &[base, faster, calm]).messages().contains("`a.rules` and `c.rules` both change `Wind`"));
}

#[test]
fn a_few_pairs_of_large_kinds_make_a_small_table() {
    let values = (0..3000).map(|value| format!("V{value}")).collect::<Vec<_>>().join(", ");
    let rules = format!(
        "kind Port {{ {values} }}  table Fare(a: Port, b: Port): 1..9 {{ V7 [V1, V2999]: 2, V1 V7: 3, else: 9 }}
         test \"it\" {{ expect Fare(V7, V2999) = 2, Fare(V1, V7) = 3, Fare(V7, V7) = 9, Fare(V0, V1) = 9 }}"
    );
    assert_eq!(expectations(&text(&rules).sound()), 4);
}
