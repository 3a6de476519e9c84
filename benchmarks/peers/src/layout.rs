//! A target as a row of integers, and conditions as expressions over such a row.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex};

use effects_compiler::model::{Condition, Expr, FactId, Input, InputTest, Model, Shape, ValueId};
use effects_runtime::Ruleset;
use effects_runtime::support::{Interpret, Listing, Loaded, Reader, Request};

/// Stands for an absent number. It is less than any that a rule can ask for.
const ABSENT: i64 = -(1 << 40);

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Absence {
    Possible,
    Never,
}

/// How a language spells an expression.
pub struct Operators {
    pub slot: fn(usize) -> String,
    /// Whether a word of a set has any bit of a mask.
    pub meets: fn(&str, u64) -> String,
    pub not: fn(&str) -> String,
    pub and: &'static str,
    pub or: &'static str,
}

/// Gives each thing that an expression reads a place in the row, when it is first read.
pub struct Layout<'a> {
    pub model: &'a Model,
    bits_in_a_word: usize,
    absence: Absence,
    slots: Vec<Slot>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
enum Slot {
    /// A number, a flag or a value's position. The second field is the key, for a fact that has one.
    Number(FactId, usize),
    /// A bit for each of these values of a set.
    Word(FactId, std::ops::Range<usize>),
}

/// How a [`Reader`] gives a fact. A kind is known by how many values it has.
#[derive(Clone, Copy)]
enum Words {
    Position(usize),
    Set(usize),
    Number,
}

impl<'a> Layout<'a> {
    pub fn new(model: &'a Model, bits_in_a_word: usize, absence: Absence) -> Self {
        Self { model, bits_in_a_word, absence, slots: Vec::new() }
    }

    /// The expression for `condition`, unless it always holds.
    pub fn guard(&mut self, operators: &Operators, condition: &Expr) -> Option<String> {
        let condition = self.simplified(condition);
        (condition != Expr::flag(true)).then(|| self.expression(operators, &condition))
    }

    pub fn input(&mut self, operators: &Operators, input: Input) -> String {
        match input {
            Input::Fact(fact) => self.slot(operators, Slot::Number(fact, 0)),
            Input::Entry(fact, value) => self.slot(operators, Slot::Number(fact, value.0)),
            Input::Effect(effect) => format!("e{}", effect.0),
        }
    }

    /// Each target's row, with the slots that have been given out so far.
    pub fn rows<R: Ruleset>(&self, targets: &[R::Target]) -> Vec<Vec<i64>> {
        let rows = Arc::<Mutex<Vec<_>>>::default();
        let fact = |(Slot::Number(fact, _) | Slot::Word(fact, _)): &Slot| self.words(*fact);
        let slots = self.slots.iter().map(|slot| (slot.clone(), fact(slot))).collect();
        let rules = R::from_loaded(Loaded::new(Copier { slots, rows: Arc::clone(&rows) }));
        for target in targets {
            let _ = rules.amounts(target);
        }
        std::mem::take(&mut rows.lock().expect("nothing has panicked"))
    }

    fn words(&self, fact: FactId) -> Words {
        match self.model.shape(fact) {
            Shape::One(kind) => Words::Position(self.model[kind].values.len()),
            Shape::Set(kind) => Words::Set(self.model[kind].values.len()),
            Shape::Counts(_) | Shape::Numbers(_) | Shape::Number | Shape::Flag => Words::Number,
        }
    }

    /// Without named conditions, and without tests for an absence that cannot be.
    fn simplified(&self, condition: &Expr) -> Expr {
        match condition.as_condition() {
            Condition::Test(InputTest::Known(_)) if self.absence == Absence::Never => Expr::flag(true),
            Condition::Constant(_) | Condition::Test(_) | Condition::Other => condition.clone(),
            Condition::Not(inner) => !self.simplified(inner),
            Condition::All(parts) => Expr::all(parts.iter().map(|part| self.simplified(part))),
            Condition::Any(parts) => Expr::any(parts.iter().map(|part| self.simplified(part))),
            Condition::Named(named) => self.simplified(&self.model[named].body),
        }
    }

    fn expression(&mut self, operators: &Operators, condition: &Expr) -> String {
        let mut each = |parts: &[Expr]| parts.iter().map(|part| self.expression(operators, part)).collect();
        match condition.as_condition() {
            Condition::Constant(holds) => format!("(1 == {})", u8::from(holds)),
            Condition::Not(inner) => (operators.not)(&self.expression(operators, inner)),
            Condition::All(parts) => joined(each(parts), operators.and),
            Condition::Any(parts) => joined(each(parts), operators.or),
            Condition::Named(named) => self.expression(operators, &self.model[named].body),
            Condition::Test(InputTest::Known(input)) => format!("({} > {ABSENT})", self.input(operators, input)),
            Condition::Test(InputTest::AtLeast(input, least)) => {
                format!("({} >= {least})", self.input(operators, input))
            }
            Condition::Test(InputTest::Has(fact, values)) => joined(self.has(operators, fact, values), operators.or),
            Condition::Other => unreachable!("a section file has no other condition"),
        }
    }

    /// Tests of which one must pass.
    fn has(&mut self, operators: &Operators, fact: FactId, values: &[ValueId]) -> Vec<String> {
        let Shape::Set(kind) = self.model.shape(fact) else {
            let slot = self.input(operators, Input::Fact(fact));
            return values.iter().map(|value| format!("({slot} == {})", value.0)).collect();
        };
        let (bits, count) = (self.bits_in_a_word, self.model[kind].values.len());
        let mut masks = BTreeMap::<usize, u64>::new();
        for value in values {
            *masks.entry(value.0 / bits * bits).or_default() |= 1 << (value.0 % bits);
        }
        let test = |(first, mask): (usize, u64)| {
            (operators.meets)(&self.slot(operators, Slot::Word(fact, first..count.min(first + bits))), mask)
        };
        masks.into_iter().map(test).collect()
    }

    fn slot(&mut self, operators: &Operators, slot: Slot) -> String {
        let position = self.slots.iter().position(|known| *known == slot).unwrap_or_else(|| {
            self.slots.push(slot);
            self.slots.len() - 1
        });
        (operators.slot)(position)
    }
}

fn joined(mut parts: Vec<String>, operator: &str) -> String {
    if parts.len() == 1 { parts.remove(0) } else { format!("({})", parts.join(&format!(" {operator} "))) }
}

/// Stands in for loaded rules, since only they can read any ruleset's facts by position.
struct Copier {
    slots: Vec<(Slot, Words)>,
    rows: Arc<Mutex<Vec<Vec<i64>>>>,
}

impl Interpret for Copier {
    fn amounts(&self, _: &dyn Fn(usize) -> usize, game: &dyn Reader, _: &mut [i32]) {
        let read = |fact: &FactId, key, form| {
            let mut words = vec![0; if let Words::Set(count) = form { 1 + count.div_ceil(64) } else { 2 }];
            game.read(&[Request { actor: 0, fact: fact.0, key, to: 0 }], &mut words);
            words
        };
        let copy = |&(ref slot, form): &(Slot, Words)| match slot {
            Slot::Number(fact, key) => match (form, &read(fact, *key, form)[..]) {
                (Words::Position(count), &[position, ..]) if usize::try_from(position) != Ok(count) => position,
                (Words::Number, &[1, number]) => number,
                // This slot of a set says only that it is there.
                (Words::Set(_), &[1, ..]) => 0,
                _ => ABSENT,
            },
            Slot::Word(fact, values) => {
                let words = read(fact, 0, form);
                values.clone().map(|value| (words[1 + value / 64] >> (value % 64) & 1) << (value - values.start)).sum()
            }
        };
        self.rows.lock().expect("nothing has panicked").push(self.slots.iter().map(copy).collect());
    }

    fn amount(&self, _: usize, _: &dyn Reader) -> i32 {
        unreachable!("`rows` asks only for all amounts")
    }

    fn list(&self, _: usize, _: &dyn Reader) -> Listing<'_> {
        unreachable!("`rows` asks only for all amounts")
    }
}
