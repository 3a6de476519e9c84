//! A game that was built with a random program, and that loads edits of it.

use effects_compiler::Loader;
use effects_runtime::explain::{self, Label, Tree};
use effects_runtime::{Fixed, Kind, Load, Set};

use crate::analysed::Question;
use crate::compare::{self, Tally, Way};
use crate::program::{MILLION, Program, Value};
use crate::world::World;

const EDITS: u64 = 3;

/// What `case!` writes for a generated `Rules`.
pub trait Game: Load + Default {
    fn one_by_one(&self, world: &World, questions: &[Question]) -> Vec<Value>;

    /// With `get_each`, and `sheet` for the effects that have no parameters.
    fn together(&self, world: &World, questions: &[Question]) -> Vec<Value>;

    /// The values at the top of the explanations, which are worked out apart from the answers.
    fn explained(&self, world: &World, questions: &[Question]) -> Vec<Value>;

    /// For each kind that has attributes, its position and those of each value.
    fn rows(&self) -> Vec<(usize, Vec<Vec<Value>>)>;
}

pub fn compiled<R: Game>(seed: u64) {
    assert!(compare::passes(seed, 0, |program| agrees(&R::default(), program, 10)));
}

/// Edit 0 is the file that was compiled. The others have their own order, and their own formulas.
pub fn loaded<R: Game>(seed: u64) {
    let check = |program: &Program| {
        let loader = Loader::new("edited.rules").without_disk().file("edited.rules", program.text());
        agrees(&loader.allow("warnings").load::<R>().unwrap().rules, program, 2);
    };
    assert!((0..=EDITS).all(|edit| compare::passes(seed, edit, check)));
}

fn agrees(rules: &impl Game, program: &Program, worlds: u64) {
    let ways: [Way<'_>; 3] = [
        ("`explain`", &|world, questions| rules.explained(world, questions)),
        ("`get`", &|world, questions| rules.one_by_one(world, questions)),
        ("`get_each` or `sheet`", &|world, questions| rules.together(world, questions)),
    ];
    compare::agree(program, worlds, &ways, &mut Tally::default());
    for (kind, rows) in rules.rows() {
        for (value, row) in rows.iter().enumerate() {
            let cells = program.kinds[kind].attributes.iter().map(|(_, cells)| &cells[value]);
            assert!(row.iter().eq(cells.take(row.len())), "value {value} of kind {kind} has {row:?}");
        }
    }
}

pub fn top(tree: &Tree) -> Value {
    let member = |label: &Label| label.text().trim_start_matches(|c: char| !c.is_ascii_digit()).parse().unwrap();
    match tree.everything().value() {
        explain::Value::Number(number) => untyped(*number),
        explain::Value::Flag(flag) => Value::Flag(*flag),
        explain::Value::One(value) => Value::One(member(value)),
        explain::Value::Set(values) => Value::Set(values.iter().map(member).collect()),
        _ => Value::None,
    }
}

/// A Rust type that a [`Value`] can be, where the actors are of the type `A`.
pub trait Typed<'a, A>: Sized {
    fn of(value: &Value, actors: &'a [A]) -> Self;

    fn value(self) -> Value;
}

fn millionths(value: &Value) -> i128 {
    let Value::Number(millionths) = value else { panic!("{value:?} is no number") };
    *millionths
}

impl<A> Typed<'_, A> for i32 {
    fn of(value: &Value, _: &[A]) -> Self {
        (millionths(value) / MILLION).try_into().unwrap()
    }

    fn value(self) -> Value {
        Value::Number(i128::from(self) * MILLION)
    }
}

impl<A> Typed<'_, A> for Fixed {
    fn of(value: &Value, _: &[A]) -> Self {
        Self::from_millionths(millionths(value).try_into().unwrap())
    }

    fn value(self) -> Value {
        Value::Number(self.millionths().into())
    }
}

impl<A> Typed<'_, A> for bool {
    fn of(value: &Value, _: &[A]) -> Self {
        *value == Value::Flag(true)
    }

    fn value(self) -> Value {
        Value::Flag(self)
    }
}

impl<A, K: Kind> Typed<'_, A> for Set<K> {
    fn of(value: &Value, _: &[A]) -> Self {
        let Value::Set(values) = value else { panic!("{value:?} is no set") };
        values.iter().map(|&value| K::ALL[value]).collect()
    }

    fn value(self) -> Value {
        Value::Set(self.iter().map(K::index).collect())
    }
}

impl<'a, A> Typed<'a, A> for &'a A {
    fn of(value: &Value, actors: &'a [A]) -> Self {
        let Value::Actor(actor) = value else { panic!("{value:?} is no actor") };
        &actors[*actor]
    }

    fn value(self) -> Value {
        unreachable!("no answer is an actor")
    }
}

impl<'a, A, T: Typed<'a, A>> Typed<'a, A> for Option<T> {
    fn of(value: &Value, actors: &'a [A]) -> Self {
        (*value != Value::None).then(|| T::of(value, actors))
    }

    fn value(self) -> Value {
        self.map_or(Value::None, T::value)
    }
}

/// The same, for what holds no actor.
pub fn typed<T: Typed<'static, ()>>(value: &Value) -> T {
    T::of(value, &[])
}

pub fn untyped(answer: impl Typed<'static, ()>) -> Value {
    answer.value()
}
