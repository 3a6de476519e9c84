//! Drives the runtime's engine for modifiers with the interpreter.

use effects_runtime::support::{Rulebook, Shapes, Standing, Store, StoredInstance};

use super::facts::{Instance, NoFacts};
use super::query::Interpreter;
use crate::model::{Model, ModifierId, Ratio, Sort, Timing, Type, Value, ValueId, VariableId};

/// A model's modifiers. Pass it to a [`Store`] to advance a clock, or to remove by a tag.
pub struct InterpretedModifiers<'a> {
    interpreter: &'a Interpreter,
    timing: &'a Timing,
}

impl<'a> InterpretedModifiers<'a> {
    #[must_use]
    pub fn new(interpreter: &'a Interpreter) -> Self {
        Self { interpreter, timing: interpreter.timing() }
    }

    /// Applies a modifier, with its arguments cut and clamped, and gives the instance's handle unless nothing changed.
    /// Nothing does if an argument is `none` and its parameter is not optional.
    pub fn apply(&self, store: &mut Store, modifier: ModifierId, arguments: &[Value], source: u64) -> Option<u64> {
        let (model, mut words) = (self.interpreter.model(), vec![1]);
        for (&parameter, argument) in model[modifier].parameters.iter().zip(arguments) {
            if *argument == Value::None && !model[parameter].ty.is_optional {
                return None;
            }
            push_words(model, argument, model[parameter].ty, &mut words);
        }
        store.apply(self, modifier.0, &words, source)
    }
}

impl Rulebook for InterpretedModifiers<'_> {
    fn shapes(&self) -> &Shapes {
        &self.timing.shapes
    }

    fn work_out(&self, formula: usize, mut words: &[i64]) -> Option<i64> {
        let (model, formula) = (self.interpreter.model(), &self.timing.formulas[formula]);
        let bind = |&variable: &VariableId| (variable, take_value(model, model[variable].ty, &mut words));
        let bindings: Vec<_> = formula.variables.iter().map(bind).collect();
        match (self.interpreter.query(&NoFacts).evaluate(&formula.expr, 0, &bindings), formula.ty.sort) {
            (Value::Number(number), Sort::Number(domain)) => Some(domain.word(number)),
            _ => None,
        }
    }
}

impl Instance {
    /// One of a [`Store`]'s.
    #[must_use]
    pub fn of(model: &Model, instance: StoredInstance<'_>) -> Self {
        let (modifier, mut words) = (ModifierId(instance.modifier()), &instance.words()[1..]);
        let arguments =
            model[modifier].parameters.iter().map(|&parameter| take_value(model, model[parameter].ty, &mut words));
        Self {
            modifier,
            stacks: instance.stacks().try_into().unwrap_or(i32::MAX),
            arguments: arguments.collect(),
            standing: Standing::of(instance),
        }
    }
}

/// Adds the words that `plan::word_count` describes.
pub fn push_words(model: &Model, value: &Value, ty: Type, words: &mut Vec<i64>) {
    let position = |position: usize| i64::try_from(position).unwrap_or(0);
    if ty.is_optional && !matches!(ty.sort, Sort::One(_)) {
        words.push((*value != Value::None).into());
    }
    match (ty.sort, value) {
        (Sort::Number(domain), Value::Number(number)) => words.push(domain.word(*number)),
        (Sort::Flag, Value::Flag(flag)) => words.push((*flag).into()),
        (Sort::Number(_) | Sort::Flag, _) => words.push(0),
        (Sort::One(_), Value::One(value)) => words.push(position(value.0)),
        (Sort::One(kind), _) => words.push(position(model[kind].values.len())),
        (Sort::Set(kind), _) => {
            let start = words.len();
            words.resize(start + model[kind].values.len().div_ceil(64), 0);
            let members = match value {
                Value::Set(members) => members.iter().copied().collect(),
                Value::One(member) => vec![*member],
                _ => Vec::new(),
            };
            for member in members {
                words[start + member.0 / 64] |= 1 << (member.0 % 64);
            }
        }
        (Sort::Actor | Sort::Nothing | Sort::Error, _) => {}
    }
}

/// The value that some words start with. This moves past it.
fn take_value(model: &Model, ty: Type, words: &mut &[i64]) -> Value {
    let mut take = || words.split_off_first().copied().unwrap_or(0);
    let is_known = !ty.is_optional || matches!(ty.sort, Sort::One(_)) || take() != 0;
    let value = match ty.sort {
        Sort::Number(domain) if domain.is_whole => {
            Value::Number(Ratio::from_millionths(i128::from(take()) * 1_000_000))
        }
        Sort::Number(_) => Value::Number(Ratio::from_millionths(take().into())),
        Sort::Flag => Value::Flag(take() != 0),
        Sort::One(kind) => {
            let position = usize::try_from(take()).ok().filter(|&position| position < model[kind].values.len());
            position.map_or(Value::None, |position| Value::One(ValueId(position)))
        }
        Sort::Set(kind) => {
            let bits: Vec<_> = (0..model[kind].values.len().div_ceil(64)).map(|_| take()).collect();
            Value::set(model[kind].value_ids().filter(|value| bits[value.0 / 64] >> (value.0 % 64) & 1 != 0))
        }
        Sort::Actor | Sort::Nothing | Sort::Error => Value::None,
    };
    if is_known { value } else { Value::None }
}
