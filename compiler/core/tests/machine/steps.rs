//! Tallies, loops and calls.

use effects_core::model::{Again, Expr, Modifier, ModifierId, Name, Rounding, Type, Value, Variable};
use effects_core::plan::{Binary, How, LoopId, NodeId, Operation, Step, Unary, Width};

use crate::sketch::{Game, Sketch};

fn variable(sketch: &mut Sketch, id: usize, position: usize, width: Width) -> NodeId {
    sketch.node(width, Operation::Variable(LoopId(id), position))
}

#[test]
fn a_slot_beyond_64_bits_is_kept_while_nothing_feeds_it() {
    for (how, sign) in [(How::Raise, -1), (How::Lower, 1)] {
        let mut sketch = Sketch::default();
        let (flag, five, initial) = (sketch.parameter(0), sketch.integer(5), sketch.integer(sign << 100));
        let slot = sketch.tally(Width::I128, initial, |sketch| sketch.feed(flag, how, five));
        let results = [initial, five].map(|is| sketch.compute(Width::Flag, Operation::Binary(Binary::Equal, slot, is)));
        let machine = sketch.machine(&results);
        assert_eq!([0, 1].map(|flag| Game::default().ask(&machine, [flag, 0])), [[1, 0], [0, 1]]);
    }
}

#[test]
fn feeds_of_different_sorts_keep_their_order() {
    let mut sketch = Sketch::default();
    let (flag, always, half) = (sketch.parameter(0), sketch.always(), sketch.fraction(1, 2));
    let [one, six, eight] = [1, 6, 8].map(|number| sketch.integer(number));
    let slot = sketch.tally(Width::I128, one, |sketch| {
        sketch.feed(always, How::Add, six);
        sketch.feed(always, How::Raise, eight);
        sketch.feed(always, How::Add, six);
        sketch.feed(flag, How::Scale { rounding: Rounding::Trunc, unit: 1 }, half);
        sketch.feed(always, How::Join, one);
    });
    let machine = sketch.machine(&[slot]);
    assert_eq!([0, 1].map(|flag| Game::default().ask(&machine, [flag, 0])), [[15], [7]]);
}

#[test]
fn each_member_reads_its_own_key() {
    let mut sketch = Sketch::default();
    let (words, always, zero) = (vec![sketch.parameter(0), sketch.parameter(1)], sketch.always(), sketch.integer(0));
    let sum = sketch.tally(Width::I64, zero, |sketch| {
        let body = sketch.block(|sketch| {
            let member = variable(sketch, 0, 0, Width::I32);
            let number = sketch.read(2, Some(member));
            sketch.feed(always, How::Add, number);
        });
        sketch.steps.push(Step::EachMember { id: LoopId(0), words, body });
    });
    assert_eq!(Game::default().ask(&sketch.machine(&[sum]), [i64::MIN | 0b100, 0b10]), [202 + 263 + 265]);
}

/// A modifier with one number as its parameter.
fn add_modifier(sketch: &mut Sketch) -> ModifierId {
    let [roll, stacks] =
        [(); 2].map(|()| sketch.model.add_variable(Variable { name: String::new(), ty: Type::WHOLE, span: None }));
    let one = Expr::constant(Value::whole(1), Type::WHOLE);
    sketch.model.add_modifier(Modifier {
        name: Name::new("Modifier", None),
        parameters: vec![roll],
        stacks,
        lasts: Vec::new(),
        most_stacks: one.clone(),
        adds: one,
        decay: None,
        again: Again::Separate,
        is_per_source: false,
        pulses: Vec::new(),
        tags: Vec::new(),
    })
}

#[test]
fn instances_are_ranked_however_many_there_are() {
    let mut sketch = Sketch::default();
    let [_, brute] = [(); 2].map(|()| add_modifier(&mut sketch));
    let (always, zero) = (sketch.always(), sketch.integer(0));
    let sum = sketch.tally(Width::I64, zero, |sketch| {
        let [major, value] = [0, 1].map(|position| variable(sketch, 0, position, Width::I64));
        let offer = Step::Offer { to: LoopId(1), test: always, major, value, minor: zero };
        let offers = vec![Step::EachInstance { actor: 1, arms: vec![(brute, LoopId(0), vec![offer])] }];
        let body = sketch.block(|sketch| {
            let [value, rank] = [1, 3].map(|position| variable(sketch, 1, position, Width::I64));
            let product = sketch.compute(Width::I64, Operation::Binary(Binary::Multiply, value, rank));
            sketch.feed(always, How::Add, product);
        });
        sketch.steps.push(Step::Sorted { id: LoopId(1), width: Width::I64, offers, body });
    });
    let rolls = (1..=40).map(|roll| (1, 1, vec![roll]));
    let game = Game { instances: rolls.chain([(0, 9, vec![999]), (1, 2, vec![-5])]).collect(), ..Game::default() };
    assert_eq!(game.ask(&sketch.machine(&[sum]), [0, 0]), [-5 + (1..=40).map(|roll| roll * (42 - roll)).sum::<i64>()]);
}

#[test]
fn an_offer_reaches_an_outer_sorter_from_within_an_inner_one() {
    let mut sketch = Sketch::default();
    let (always, zero, one) = (sketch.always(), sketch.integer(0), sketch.fraction(1, 1));
    let product = sketch.tally(Width::Fraction, one, |sketch| {
        let offer = |id, value| Step::Offer { to: LoopId(id), test: always, major: zero, value, minor: zero };
        let offers = vec![offer(1, sketch.fraction(3, 2)), offer(0, sketch.fraction(5, 4))];
        let body = vec![offer(0, variable(sketch, 1, 1, Width::Fraction))];
        let offers = vec![Step::Sorted { id: LoopId(1), width: Width::Fraction, offers, body }];
        let factor = variable(sketch, 0, 1, Width::Fraction);
        let body = sketch.block(|sketch| sketch.feed(always, How::Multiply, factor));
        sketch.steps.push(Step::Sorted { id: LoopId(0), width: Width::Fraction, offers, body });
    });
    let millionths = sketch.compute(Width::I128, Operation::Unary(Unary::Millionths, product));
    assert_eq!(Game::default().ask(&sketch.machine(&[millionths]), [0, 0]), [1_875_000]);
}

#[test]
fn a_query_forgets_only_what_a_changed_parameter_reaches() {
    let mut sketch = Sketch::default();
    let functions = [0, 1].map(|position| {
        let key = sketch.parameter(position);
        let number = sketch.read(0, Some(key));
        sketch.function(&[number], true, 1 << position)
    });
    let [first, second] = functions.map(|function| {
        let results = sketch.compute(Width::Several, Operation::Call(function));
        sketch.compute(Width::I64, Operation::Part(results, 0))
    });
    let constant = sketch.read(1, None);
    let (machine, game) = (sketch.machine(&[first, second, constant]), Game::default());
    machine.query(&game, |query| {
        query.read_all();
        for (arguments, expected, reads) in [([0, 2], [0, 12], 3), ([0, 2], [0, 12], 0), ([4, 2], [4, 12], 1)] {
            let mut answer = [0; 3];
            query.ask(0, &arguments, &mut answer);
            assert_eq!((answer, game.reads.take()), ([expected[0], expected[1], 120], reads));
        }
    });
}

#[test]
fn a_plan_may_need_any_number_of_registers() {
    for count in [1, 20, 70, 400, 3000, 5000] {
        let mut sketch = Sketch::default();
        let (always, zero) = (sketch.always(), sketch.integer(0));
        let sum = sketch.tally(Width::I64, zero, |sketch| {
            for _ in 0..count {
                let number = sketch.read(0, None);
                sketch.feed(always, How::Add, number);
            }
        });
        assert_eq!(Game::default().ask(&sketch.machine(&[sum]), [0, 0]), [5 * count * (count - 1)]);
    }
}

#[test]
fn a_query_remembers_nothing_of_an_earlier_one_or_of_one_around_it() {
    let mut sketch = Sketch::default();
    // More than one register has bits for.
    let function = |_| {
        let key = sketch.parameter(0);
        let number = sketch.read(0, Some(key));
        sketch.function(&[number], true, 1)
    };
    let functions: Vec<_> = (0..70).map(function).collect();
    let call = |function| {
        let results = sketch.compute(Width::Several, Operation::Call(function));
        sketch.compute(Width::I64, Operation::Part(results, 0))
    };
    let results: Vec<_> = functions.into_iter().map(call).collect();
    let (machine, game) = (sketch.machine(&[results[0], results[69]]), Game::default());
    for _ in 0..2 {
        assert_eq!((game.ask(&machine, [1, 0]), game.reads.take()), ([1, 691], 70));
    }
    machine.query(&game, |query| {
        for (key, reads) in [(1, 70), (1, 0), (2, 70)] {
            let mut answer = [0; 2];
            query.ask(0, &[key, 0], &mut answer);
            assert_eq!((answer, game.reads.take()), ([key, 690 + key], reads));
            assert_eq!(Game::default().ask(&machine, [5, 0]), [5, 695]);
        }
    });
}

#[test]
fn a_question_that_is_asked_again_reads_no_fact_again() {
    let mut sketch = Sketch::default();
    let (fact, roll) = (sketch.read(1, None), sketch.parameter(0));
    let sum = sketch.compute(Width::I64, Operation::Binary(Binary::Add, fact, roll));
    let (machine, game, mut answers) = (sketch.machine(&[sum]), Game::default(), [[0]; 2]);
    machine.query(&game, |query| (5..).zip(&mut answers).for_each(|(roll, answer)| query.ask(0, &[roll, 0], answer)));
    assert_eq!((answers, game.reads.get()), ([[105], [106]], 1));
}
