//! Values as the words that they enter and leave a plan as. `word_count` describes those.

use super::values::{Data, Lowered, units_in_one, units_range};
use crate::model::{Domain, Model, Sort, Type};
use crate::plan::graph::{FALSE, Graph, ONE, TRUE, ZERO};
use crate::plan::node::{NodeId, Width};
use crate::plan::range::Range;

/// What a word can be.
#[derive(Clone, Copy)]
pub(super) enum Word {
    Flag,
    Within(Range),
}

impl Graph {
    /// The words that a value of this type leaves a plan as.
    pub(super) fn words(&mut self, model: &Model, value: Lowered, ty: Type) -> Vec<NodeId> {
        let Lowered { known, data, .. } = self.convert(value, ty);
        let layout = layout(model, ty);
        let mut words = match (data, ty.sort) {
            (Data::One { position, .. }, _) => return vec![position],
            (_, Sort::One(kind)) => return vec![self.integer(model[kind].values.len() as i128)],
            (Data::Number(number), Sort::Number(domain)) => vec![self.units(number, domain)],
            (Data::Flag(flag), _) => vec![flag],
            (Data::Set(words), _) => words,
            (_, Sort::Flag) => vec![FALSE],
            _ => vec![ZERO; layout.len() - usize::from(ty.is_optional)],
        };
        if ty.is_optional {
            for word in &mut words {
                *word = self.select(known, *word, if self[*word].width == Width::Flag { FALSE } else { ZERO });
            }
            words.insert(0, known);
        }
        words
    }

    /// The value that enters a plan as these words, which are as [`layout`] says.
    pub(super) fn of_words(&mut self, model: &Model, words: &[NodeId], ty: Type) -> Lowered {
        let (known, words) = match ty.sort {
            Sort::One(kind) => return self.one(words[0], model[kind].values.len()),
            _ if ty.is_optional => (words[0], &words[1..]),
            _ => (TRUE, words),
        };
        let data = match ty.sort {
            Sort::Number(domain) => Data::Number(self.over(words[0], units_in_one(domain))),
            Sort::Flag => Data::Flag(words[0]),
            Sort::Set(_) => Data::Set(words.to_vec()),
            Sort::One(_) | Sort::Actor | Sort::Nothing | Sort::Error => Data::Nothing,
        };
        self.convert(Lowered::new(known, data), ty)
    }

    /// The node for a word that is held as an integer, whatever it is.
    pub(super) fn held_as_integer(&mut self, word: Word, node: impl FnOnce(&mut Self, Range) -> NodeId) -> NodeId {
        match word {
            Word::Within(range) => node(self, range),
            Word::Flag => {
                let number = node(self, Range::FLAG);
                self.equal(number, ONE)
            }
        }
    }
}

/// What each word of a value of this type can be. A number may be outside its limits.
pub(super) fn layout(model: &Model, ty: Type) -> Vec<Word> {
    let mut words = Vec::from_iter(ty.is_optional.then_some(Word::Flag));
    match ty.sort {
        Sort::One(kind) => {
            let count = model[kind].values.len() + usize::from(ty.is_optional);
            return vec![Word::Within(Range::new(0, count.saturating_sub(1) as i128))];
        }
        Sort::Number(domain) => words.push(Word::Within(match domain {
            Domain::U32 => units_range(domain),
            Domain { is_whole: true, .. } => units_range(Domain::I32),
            Domain { is_whole: false, .. } => Range::WORD,
        })),
        Sort::Flag => words.push(Word::Flag),
        Sort::Set(kind) => {
            let count = model[kind].values.len();
            let range = |values: usize| if values < 64 { Range::new(0, (1 << values) - 1) } else { Range::WORD };
            words.extend((0..count).step_by(64).map(|start| Word::Within(range(count - start))));
        }
        Sort::Actor | Sort::Nothing | Sort::Error => {}
    }
    words
}
