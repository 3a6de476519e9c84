//! How rules make an effect's value.

use effects_core::interpreter::{Interpreter, NoFacts};
use effects_core::model::*;
use effects_runtime::Status;

use crate::build::*;

/// A group whose ranks 1, 2 and 3 count fully, by half and by a quarter, and the rest not at all.
fn ranked(model: &mut Model) -> GroupId {
    let (rank, _) = variable(model, "rank", Type::of(Sort::Number(Domain::whole(1, 99))));
    let cells = vec![ratio(1, 1), ratio(1, 2), ratio(1, 4), Value::None];
    let cells = Cells::Grid { axes: vec![Axis::Bands(vec![2, 3, 4])], cells };
    let table = model.add_table(Table { name: Name::new("T", None), keys: vec![rank], ty: Type::FRACTION, cells });
    model.add_group(Group { name: Name::new("G", None), ranking: Ranking::Ranked(table) })
}

#[test]
fn the_steps_go_in_order_whatever_the_order_of_the_rules() {
    let mut model = Model::default();
    let effect = effect(&mut model, whole(10));
    for (op, value) in [(Op::Multiply, 3), (Op::Percent, 50), (Op::Add, 10), (Op::Percent, -25)] {
        rule(&mut model, effect, op, whole(value));
    }
    rule(&mut model, effect, Op::Multiply, Expr::none());
    assert_eq!(amount(&model, effect), Value::whole(75));
    for (op, value, expected) in [(Op::Override, 3, 3), (Op::Override, 4, 4), (Op::AtMost, 6, 4), (Op::AtLeast, 9, 6)] {
        rule(&mut model, effect, op, whole(value));
        assert_eq!(amount(&model, effect), Value::whole(expected));
    }
    let interpreter = Interpreter::new(model);
    let account = interpreter.query(&NoFacts).account(effect, 0, Vec::new()).unwrap();
    let counted = account.terms.iter().filter(|term| term.status == Status::Applied).map(|term| term.value.clone());
    assert_eq!(counted.collect::<Vec<_>>(), [4, 9, 6].map(Value::whole));
}

#[test]
fn a_ranked_group_scales_bonuses_and_penalties_apart() {
    let mut model = Model::default();
    let (group, effect) = (Some(ranked(&mut model)), effect(&mut model, whole(1000)));
    model[effect].unit = 1;
    for value in [10, 40, 0, -4, 20, 8, -20] {
        rule(&mut model, effect, Op::Add, whole(value)).group = group;
    }
    assert_eq!(amount(&model, effect), ratio(10_305, 10));
    for tenths in [12, 14] {
        rule(&mut model, effect, Op::Multiply, fraction(tenths, 10)).group = group;
    }
    assert_eq!(amount(&model, effect), ratio(10_305 * 14 * 11, 1000));
}

#[test]
fn of_equal_multipliers_the_higher_priority_wins_and_each_is_rounded() {
    let mut model = Model::default();
    let group = Some(model.add_group(Group { name: Name::new("G", None), ranking: Ranking::Best }));
    let effect = effect(&mut model, whole(5));
    (model[effect].rounding, model[effect].rounds_each) = (Rounding::Floor, true);
    rule(&mut model, effect, Op::Multiply, whole(3));
    for (priority, expected) in [(-1, 7), (1, 6)] {
        let half = rule(&mut model, effect, Op::Multiply, fraction(1, 2));
        (half.group, half.priority) = (group, priority);
        assert_eq!(amount(&model, effect), Value::whole(expected));
    }
}

#[test]
fn values_are_cut_and_limited_but_a_multiplier_is_exact() {
    let mut model = Model::default();
    let (cut, exact) = (effect(&mut model, fraction(1, 3)), effect(&mut model, whole(300)));
    rule(&mut model, cut, Op::Multiply, whole(3));
    rule(&mut model, exact, Op::Multiply, fraction(2, 3));
    let huge = effect(&mut model, whole(1 << 100));
    rule(&mut model, huge, Op::Add, whole(-(1 << 120)));
    assert_eq!([cut, exact, huge].map(|effect| amount(&model, effect)), [0, 200, 0].map(Value::whole));
}

#[test]
fn an_optional_kind_takes_the_earlier_value_and_only_a_written_none_clears_it() {
    let mut model = Model::default();
    let ty = Type::of(Sort::One(kind(&mut model, 3).0)).optional();
    let value = |index| Expr::constant(Value::One(ValueId(index)), ty);
    let (effect, nothing) = (effect(&mut model, value(0)), formula(&mut model, [], Expr::none()));
    model[effect].ty = ty;
    for (line, expected) in
        [(read(nothing, []), Some(0)), (Expr::none(), None), (value(2), Some(2)), (value(1), Some(1))]
    {
        rule(&mut model, effect, Op::Override, line);
        assert_eq!(amount(&model, effect), expected.map_or(Value::None, |index| Value::One(ValueId(index))));
    }
}

#[test]
fn taking_away_from_a_set_wins() {
    let mut model = Model::default();
    let (_, all) = kind(&mut model, 3);
    let effect = effect(&mut model, Expr::constant(Value::set([]), all.ty()));
    model[effect].ty = all.ty();
    rule(&mut model, effect, Op::Remove, Expr::constant(Value::set([ValueId(1)]), all.ty()));
    rule(&mut model, effect, Op::Add, all);
    assert_eq!(amount(&model, effect), Value::set([ValueId(0), ValueId(2)]));
}
