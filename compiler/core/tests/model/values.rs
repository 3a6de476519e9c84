//! What reads, tables and folds come to.

use effects_core::interpreter::{Facts, Instance, Interpreter, fold, look_up};
use effects_core::model::*;

use crate::build::*;

/// Every fact of actor n is n + 1/3, and that actor has n instances of the first modifier.
struct Numbered;

impl Facts for Numbered {
    fn fact(&self, actor: usize, _: FactId, _: &[ValueId]) -> Option<Value> {
        Some(ratio(3 * actor as i128 + 1, 3))
    }

    fn instances(&self, actor: usize) -> Vec<Instance> {
        vec![
            Instance {
                modifier: ModifierId(0),
                stacks: 3,
                arguments: vec![Value::whole(10)],
                standing: effects_runtime::support::Standing::default()
            };
            actor
        ]
    }
}

#[test]
fn facts_are_cut_and_clamped_and_a_world_fact_is_the_first_actors() {
    let mut model = Model::default();
    let ty = Type::of(Sort::Number(Domain { is_whole: false, limits: Some((0, 2 * MILLION)) }));
    let [own, world] = [false, true].map(|is_world| {
        model.add_fact(Fact { name: Name::new("F", None), parameters: Vec::new(), ty, default: None, is_world })
    });
    let interpreter = Interpreter::new(model);
    let mut query = interpreter.query(&Numbered);
    let values = [(own, 1), (own, 5), (world, 5)].map(|(fact, actor)| query.read(Item::Fact(fact), actor, Vec::new()));
    assert_eq!(values, [1_333_333, 2_000_000, 333_333].map(|millionths| ratio(millionths, 1_000_000)));
}

#[test]
fn a_modifiers_rule_counts_for_each_instance() {
    let mut model = Model::default();
    let ((roll, read_roll), (stacks, read_stacks)) =
        (variable(&mut model, "roll", Type::WHOLE), variable(&mut model, "stacks", Type::WHOLE));
    let modifier = model.add_modifier(Modifier {
        name: Name::new("M", None),
        parameters: vec![roll],
        stacks,
        lasts: Vec::new(),
        most_stacks: whole(9),
        adds: whole(1),
        decay: None,
        again: Again::Refresh,
        is_per_source: true,
        pulses: Vec::new(),
        tags: Vec::new(),
    });
    let effect = effect(&mut model, read(Item::Modifier(modifier), []));
    rule(&mut model, effect, Op::Add, apply(Operator::Multiply, [read_roll, read_stacks])).modifier = Some(modifier);
    let interpreter = Interpreter::new(model);
    let mut query = interpreter.query(&Numbered);
    assert_eq!([0, 2].map(|actor| query.read(Item::Effect(effect), actor, Vec::new())), [0, 66].map(Value::whole));
}

#[test]
fn an_argument_is_clamped_and_none_passes_only_where_it_is_optional() {
    let mut model = Model::default();
    let ty = Type::of(Sort::Number(Domain::whole(1, 9)));
    for (ty, of_none) in [(ty, Value::None), (ty.optional(), Value::whole(-1))] {
        let (n, read_n) = variable(&mut model, "n", ty);
        let item = formula(&mut model, [n], apply(Operator::Otherwise, [read_n, whole(-1)]));
        assert_eq!(value_of(&model, &read(item, [whole(50)])), Value::whole(9));
        assert_eq!(value_of(&model, &read(item, [Expr::none()])), of_none);
    }
}

#[test]
fn a_table_is_a_grid_or_straight_lines() {
    let table = |cells| Table { name: Name::new("T", None), keys: Vec::new(), ty: Type::FRACTION, cells };
    let smooth = table(Cells::Smooth(vec![(10, Ratio::whole(100)), (13, Ratio::whole(101))]));
    let found = [0, 11, 13, 99].map(|key| look_up(&smooth, &[Value::whole(key)]));
    assert_eq!(found, [300, 301, 303, 303].map(|thirds| ratio(thirds, 3)));
    let axes = vec![Axis::Values(2), Axis::Bands(vec![6, 9])];
    let grid = table(Cells::Grid { axes, cells: (0..6).map(Value::whole).collect() });
    let found = [5, 6, 9].map(|key| look_up(&grid, &[Value::One(ValueId(1)), Value::whole(key)]));
    assert_eq!(found, [3, 4, 5].map(Value::whole));
}

#[test]
fn a_fold_leaves_out_none_and_best_takes_the_earliest() {
    let terms = [Value::None, Value::whole(2), Value::whole(5), Value::whole(5)];
    let terms: Vec<_> = (0..).map(ValueId).zip(terms).collect();
    assert_eq!([Fold::Sum, Fold::Product, Fold::Min].map(|how| fold(how, &terms)), [12, 50, 2].map(Value::whole));
    assert_eq!(fold(Fold::Best, &terms), Value::One(ValueId(2)));
    let of_none = [Fold::Best, Fold::All, Fold::Any].map(|how| fold(how, &terms[..1]));
    assert_eq!(of_none, [Value::None, Value::Flag(true), Value::Flag(false)]);
}
