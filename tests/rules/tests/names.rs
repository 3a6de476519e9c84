//! A ruleset's names cannot clash with those of Rust or of the generated code.

mod awkward {
    effects_macros::effects!("awkward_names.rules", allow = [warnings]);
}

#[test]
fn each_name_reaches_what_the_rules_mean_by_it() {
    use awkward::{Fixed, Modifier, Option, Rules, RulesKind, SheetKind, Target, TargetKind, effect};

    let (rules, mut hero) = (Rules::BUILT_IN, Target::new().with_new(3).with_set_bonus(4).with_crate(Option::Some));
    rules.apply(&mut hero.modifiers, Modifier::Modifiers { name: 2, modifier: SheetKind::Facts, r#fn: true });
    let sheet = rules.sheet(&Target::of(&hero));
    assert_eq!((sheet.facts, sheet.super_, sheet.r#match), (5, 11, 12));
    let question = effect::Question { facts: &hero, others: None, memo: 1, r#move: Fixed::Pulse };
    assert_eq!(rules.get(&hero, question), 14);
    let row = rules.row(TargetKind::Rules);
    assert_eq!((row.r#type, row.super_, row.rt), (1, true, Some(RulesKind::Err)));
    assert_eq!("Self".parse(), Ok(RulesKind::Self_));
}
