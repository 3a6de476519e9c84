//! What a game finds in the nodes.

use effects_runtime::explain::{Role, Value};
use effects_runtime::{Fixed, Op, Status};

use crate::explained::{Race, Rules, Spell, Target, effect};

#[test]
fn nodes_say_what_they_are_and_whose() {
    let (mage, troll) = (Target::new(), Target::new().with_race(Race::Troll).with_level(60));
    let tree = Rules::BUILT_IN.explain(&mage, effect::Damage { spell: Spell::Sleet, foe: Some(&troll), lucky: false });
    let root = tree.everything();
    assert!(root.arguments().iter().map(|(name, _)| name.text()).eq(["spell", "foe", "lucky"]));
    let [raw, ward] =
        root.children()[0].children().iter().filter(|node| node.actor().is_some()).collect::<Vec<_>>()[..]
    else {
        panic!("{tree:#}");
    };
    assert_eq!((raw.role(), raw.label().key()), (Role::Formula, "let.Raw"));
    assert_eq!((ward.label().key(), ward.actor().unwrap().key()), ("effect.Ward", "parameter.foe"));

    let limit = ward.children().last().unwrap();
    assert_eq!((limit.role(), limit.op(), limit.status()), (Role::Limit, Some(Op::AtMost), Status::Limited));
    assert_eq!((limit.value(), limit.moved()), (&Value::Number(Fixed::from(12)), Some(Fixed::from(-48))));
    assert_eq!(ward.children()[1].place().unwrap().to_string(), "explained.rules:18:12");
}
