//! On random actors, an explanation has the answer of `get`, its steps add up, and loaded rules give the same one.

use effects_compiler::Loader;
use effects_runtime::explain::{Node, Value};
use effects_runtime::{Fixed, Question};
use rand::rngs::SmallRng;
use rand::{RngExt, SeedableRng};

use crate::explained::{Clock, Element, Modifier, Modifiers, Race, Rules, Spell, Target, effect};

const TEXT: &str = include_str!("../../rulesets/explained.rules");

fn load(text: &str) -> Rules {
    Loader::new("explained.rules").without_disk().file("explained.rules", text).load().unwrap().rules
}

fn actor(random: &mut SmallRng) -> Target {
    let mut modifiers = Modifiers::new();
    for _ in 0..random.random_range(0..5) {
        let modifier =
            if random.random() { Modifier::Haste } else { Modifier::Focus { roll: random.random_range(1..50) } };
        Rules::BUILT_IN.apply_from(&mut modifiers, modifier, random.random_range(0..3));
        Rules::BUILT_IN.advance(&mut modifiers, Clock::Turn, random.random_range(0..2), |_| {});
    }
    let mut actor = Target::new()
        .with_level(random.random_range(-5..70))
        .with_race(Race::ALL[random.random_range(0..2)])
        .with_charms(Element::ALL[random.random_range(0..3)], random.random_range(0..12))
        .with_luck(random.random::<bool>().then(|| Fixed::from_millionths(random.random_range(0..1_200_000))))
        .with_known(Element::ALL.iter().copied().filter(|_| random.random()))
        .with_night(random.random());
    actor.modifiers = modifiers;
    actor
}

fn adds_up(node: &Node) -> bool {
    let sum = node.children().iter().filter_map(Node::moved).map(Fixed::millionths).reduce(|sum, moved| sum + moved);
    sum.is_none_or(|sum| *node.value() == Value::Number(Fixed::from_millionths(sum)))
        && node.children().iter().all(adds_up)
}

/// `others` are the same text, loaded, and then the same rules in another order.
fn check<Q: Question<Target, Rules = Rules, Answer: Into<Fixed>>>(others: &[Rules; 2], actor: &Target, question: Q) {
    let tree = Rules::BUILT_IN.explain(actor, question);
    assert_eq!(*tree.tooltip().value(), Value::Number(Rules::BUILT_IN.get(actor, question).into()), "{tree:#}");
    assert!(adds_up(tree.everything()) && adds_up(tree.tooltip()), "{tree:#}\n{tree}");
    assert!(!tree.to_string().split([' ', '(', ')', ',', '%']).any(|word| word == "+0" || word == "x1"), "{tree}");
    assert_eq!(others[0].explain(actor, question), tree);
    assert_eq!(others[1].explain(actor, question).to_string(), tree.to_string());
}

#[test]
fn explanations_agree_with_answers() {
    let reordered = TEXT
        .replace("{ Human, Troll }", "{ Troll, Human }")
        .replace("{ Fire, Frost \"Bitter cold\", Venom }", "{ Venom, Fire, Frost \"Bitter cold\" }")
        .replace("Spark(10, Fire), Sleet(25, Frost)", "Sleet(25, Frost), Spark(10, Fire)")
        .replace("clock Turn, Second", "clock Second, Turn")
        .replace("fact Level: 1..60 = 1\n", "")
        + "fact Level: 1..60 = 1";
    let (others, random) = ([load(TEXT), load(&reordered)], &mut SmallRng::seed_from_u64(1));
    for _ in 0..200 {
        let (hero, foe) = (actor(random), actor(random));
        let (spell, foe) = (Spell::ALL[random.random_range(0..2)], random.random::<bool>().then_some(&foe));
        check(&others, &hero, effect::Damage { spell, foe, lucky: random.random() });
        check(&others, &hero, effect::Ward { element: Element::ALL[random.random_range(0..3)] });
        check(&others, &hero, effect::Aim);
        check(&others, &hero, effect::Hurry);
    }
}

#[test]
fn a_loaded_file_is_explained_in_its_own_words() {
    let rules = load(&TEXT.replace("rule Hide: Ward +Level when Race = Troll", "rule Hide \"Thick hide\": Ward +7"));
    let tree = rules.explain(&Target::new(), effect::Ward { element: Element::Fire });
    assert_eq!(tree.to_string(), "Ward (Fire): 7\n  +7 Thick hide");
    assert_eq!(tree.tooltip().children()[0].label().key(), "rule.Hide");
}
