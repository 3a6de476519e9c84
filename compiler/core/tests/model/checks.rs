//! What the checks refuse, and what they leave.

use effects_core::limits::{MAX_CONDITION_DEPTH, MAX_NESTING, MAX_TOTAL_NESTING};
use effects_core::model::*;

use crate::build::*;

#[track_caller]
fn assert_refused(model: &mut Model, words: &str) {
    let problems = problems(model);
    assert!(matches!(&problems[..], [only] if only.contains(words)), "{problems:?}");
    assert_eq!(crate::build::problems(model), [""; 0], "what is left must pass");
}

fn nested(levels: usize, inner: Expr) -> Expr {
    (0..levels).fold(inner, |inner, _| apply(Operator::Abs, [inner]))
}

#[test]
fn a_cycle_through_a_base_and_an_argument_is_cut_and_the_rest_stays() {
    let mut model = Model::default();
    let (n, read_n) = variable(&mut model, "n", Type::WHOLE);
    let same = formula(&mut model, [n], read_n);
    let own = read(same, [read(Item::Effect(EffectId(0)), [])]);
    let looped = effect(&mut model, apply(Operator::Otherwise, [own, whole(3)]));
    rule(&mut model, looped, Op::Add, whole(4));
    assert_refused(&mut model, "E0 -> E0");
    assert_eq!(amount(&model, looped), Value::whole(7));
}

#[test]
fn every_cycle_and_chain_is_cut_though_few_are_reported() {
    let mut model = Model::default();
    for _ in 0..200 {
        let reads: Vec<_> = (0..200).map(|other| read(Item::Effect(EffectId(other)), [])).collect();
        effect(&mut model, apply(Operator::Max, reads));
    }
    assert!((1..=21).contains(&problems(&mut model).len()));
    assert_eq!(problems(&mut model), [""; 0]);
    assert_eq!(amount(&model, EffectId(0)), Value::whole(0));
}

#[test]
fn the_deepest_model_that_passes_fits_the_stack() {
    let chain = |levels| {
        let mut model = Model::default();
        let mut last = effect(&mut model, whole(1));
        for _ in 0..MAX_CONDITION_DEPTH {
            let next = effect(&mut model, whole(0));
            rule(&mut model, next, Op::Add, nested(levels, read(Item::Effect(last), [])));
            last = next;
        }
        (model, last)
    };
    let (mut model, last) = chain(MAX_TOTAL_NESTING / MAX_CONDITION_DEPTH - 2);
    assert_eq!(problems(&mut model), [""; 0]);
    assert_eq!(amount(&model, last), Value::whole(1));
    assert_refused(&mut chain(MAX_TOTAL_NESTING / MAX_CONDITION_DEPTH).0, "limit of 1024");
}

#[test]
fn an_expression_may_be_neither_too_deep_nor_too_large() {
    let doubled = (0..60).fold(whole(1), |half, _| apply(Operator::Add, [half.clone(), half]));
    for (body, limit) in [(nested(MAX_NESTING, whole(1)), "limit of 256"), (doubled, "limit of 10000")] {
        let mut model = Model::default();
        let item = formula(&mut model, [], body);
        assert_refused(&mut model, limit);
        assert_eq!(value_of(&model, &read(item, [])), Value::None);
    }
}

#[test]
fn folds_and_new_arguments_count_as_work_but_handing_parameters_on_does_not() {
    let fanned = |argument: fn(Expr) -> Expr| {
        let mut model = Model::default();
        let (n, read_n) = variable(&mut model, "n", Type::WHOLE);
        let mut last = formula(&mut model, [n], read_n.clone());
        for _ in 0..30 {
            let reads = [read(last, [read_n.clone()]), read(last, [argument(read_n.clone())])];
            last = formula(&mut model, [n], apply(Operator::Add, reads));
        }
        (model, last)
    };
    let (mut model, last) = fanned(|n| n);
    assert_eq!(problems(&mut model), [""; 0]);
    assert_eq!(value_of(&model, &read(last, [whole(1)])), Value::whole(1 << 30));
    assert_refused(&mut fanned(|n| apply(Operator::Add, [n, whole(1)])).0, "100000000 steps");

    let mut model = Model::default();
    let (kind, all) = kind(&mut model, 1000);
    let (variable, _) = variable(&mut model, "k", Type::of(Sort::One(kind)));
    let sum =
        |term, _| Expr::new(ExprKind::Fold { fold: Fold::Sum, variable, over: all.clone(), term }, Type::WHOLE, None);
    formula(&mut model, [], (0..3).fold(whole(1), sum));
    assert_refused(&mut model, "100000000 steps");
}

#[test]
fn any_condition_contradicts_its_opposite_unless_it_holds_an_error() {
    for (operand, expected) in [(whole(1), &["contradiction"][..]), (Expr::error(None), &[])] {
        let mut model = Model::default();
        let (effect, less) = (effect(&mut model, whole(0)), apply(Operator::Less, [operand, whole(2)]));
        rule(&mut model, effect, Op::Add, whole(1)).requirements =
            vec![requirement(less.clone(), 0), requirement(!less, 1)];
        assert_eq!(problems(&mut model), expected);
    }
}

#[test]
fn hard_rules_do_not_hide_an_easy_contradiction_after_them() {
    let mut model = Model::default();
    let (kind, _) = kind(&mut model, 40);
    let fact = model.add_shaped_fact(Name::new("S", None), Shape::Set(kind));
    let has: Vec<_> = (0..40).map(|value| Expr::has(&model, fact, [ValueId(value)])).collect();
    let clause = |at: usize| Expr::any([!has[at % 40].clone(), has[(at * 7 + 1) % 39].clone(), has[at / 3].clone()]);
    let hard: Vec<_> = (0..80).map(|at| requirement(clause(at), at)).collect();
    let effect = effect(&mut model, whole(0));
    for value in 0..100 {
        rule(&mut model, effect, Op::Add, whole(value)).requirements.clone_from(&hard);
    }
    let before = problems(&mut model).len();
    rule(&mut model, effect, Op::Add, whole(1)).requirements =
        vec![requirement(has[0].clone(), 1000), requirement(!has[0].clone(), 1001)];
    assert_eq!(problems(&mut model)[before..], ["contradiction"]);
}
