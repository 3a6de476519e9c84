//! Explains a question of a game, whose facts and arguments come as words.

use alloc::vec;
use alloc::vec::Vec;

use super::actors::{Actors, Applied};
use super::questions::explain_item;
use crate::book::{Book, Parameter};
use crate::exact::Ratio;
use crate::explain::Tree;
use crate::support::{Reader, Request, Standing};
use crate::values::{Sort, Type, Value, ValueId};

/// One of the effects that a game can ask for, with the words of its arguments.
pub fn explain_entry(book: Book<'_>, reader: &dyn Reader, entry: usize, arguments: &[i64]) -> Tree {
    let (game, item) = (Game { book, reader }, book.nth(book.contents.entries, entry));
    explain_item(book, &game, item, game.arguments(&book.item(item).parameters, arguments))
}

struct Game<'a> {
    book: Book<'a>,
    reader: &'a dyn Reader,
}

impl Game<'_> {
    /// The actors among them are numbered from 1, whether or not each is there.
    fn arguments(&self, parameters: &[Parameter], words: &[i64]) -> Vec<Value> {
        let (mut words, mut actor) = (words.iter().copied(), 0);
        let argument = |parameter: &Parameter| {
            actor += usize::from(parameter.ty.sort == Sort::Actor);
            self.value(parameter.ty, actor, &mut words)
        };
        parameters.iter().map(argument).collect()
    }

    /// Takes the words of one value. `actor` is who it is, if it is an actor.
    fn value(&self, ty: Type, actor: usize, words: &mut impl Iterator<Item = i64>) -> Value {
        let mut word = || words.next().unwrap_or(0);
        let is_there = !ty.is_optional || matches!(ty.sort, Sort::One(_)) || word() != 0;
        let value = match ty.sort {
            Sort::Number(domain) if domain.is_whole => Value::whole(word()),
            Sort::Number(_) => Value::Number(Ratio::from_millionths(word().into())),
            Sort::Flag => Value::Flag(word() != 0),
            Sort::One(_) => match usize::try_from(word()) {
                Ok(position) if position < self.count(ty) => Value::One(ValueId(position)),
                _ => Value::None,
            },
            Sort::Set(_) => {
                let bits: Vec<_> = (0..self.count(ty).div_ceil(64)).map(|_| word()).collect();
                Value::set((0..self.count(ty)).filter(|value| bits[value / 64] >> (value % 64) & 1 == 1).map(ValueId))
            }
            Sort::Actor => Value::Actor(actor),
            Sort::Nothing | Sort::Error => Value::None,
        };
        if is_there { value } else { Value::None }
    }

    /// How many values a type's kind has.
    fn count(&self, ty: Type) -> usize {
        ty.kind().map_or(1, |kind| self.book.kind(kind).count)
    }
}

impl Actors for Game<'_> {
    fn fact(&self, actor: usize, fact: usize, keys: &[ValueId]) -> Value {
        let record = self.book.item(fact);
        let key = record.parameters.iter().zip(keys).fold(0, |before, (of, key)| before * self.count(of.ty) + key.0);
        let mut words = vec![0; 1 + self.count(record.ty).div_ceil(64)];
        self.reader.read(&[Request { actor, fact, key, to: 0 }], &mut words);
        self.value(record.ty, 0, &mut words.into_iter())
    }

    fn instances(&self, actor: usize) -> Vec<Applied> {
        let mut instances = Vec::new();
        self.reader.each_instance(actor, &mut |modifier, stacks, words| {
            let arguments = self.arguments(&self.book.nth(self.book.contents.modifiers, modifier).parameters, words);
            let stacks = stacks.try_into().unwrap_or(i32::MAX);
            instances.push(Applied { modifier, stacks, arguments, standing: Standing::default() });
        });
        let mut waiting = instances.iter_mut();
        self.reader.each_standing(actor, &mut |standing| {
            if let Some(instance) = waiting.next() {
                instance.standing = standing;
            }
        });
        instances
    }
}
