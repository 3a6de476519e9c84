//! Rewrites the words of some values from the build's positions to the loaded file's, or back.

use std::sync::Arc;

use super::order::{Order, Side};
use crate::language::limits::MAX_PARAMETERS;
use crate::limits::MAX_VALUES;
use crate::model::{Model, Sort, Type};
use crate::plan::word_count;

const MOST_SET_WORDS: usize = MAX_VALUES / 64;
/// An instance's stacks come before its arguments.
const MOST_ARGUMENT_WORDS: usize = 1 + MAX_PARAMETERS * (1 + MOST_SET_WORDS);
/// Enough for the arguments of nearly every effect, and cheap to clear.
const FEW_WORDS: usize = 32;

/// The words that hold positions on which the two sides disagree, among those of a list of values.
#[derive(Debug, Default)]
pub(super) struct Words(Vec<Place>);

#[derive(Debug)]
struct Place {
    /// The word of a value, or the first word of a set's members.
    start: usize,
    is_set: bool,
    order: Arc<Order>,
}

impl Words {
    /// For values of these types, one after another. `orders` has the order of each loaded kind.
    pub(super) fn new(model: &Model, orders: &[Arc<Order>], types: impl IntoIterator<Item = Type>) -> Self {
        let (mut places, mut start) = (Vec::new(), 0);
        for ty in types {
            if let Some(order) = ty.kind().map(|kind| &orders[kind.0]).filter(|order| !order.is_same()) {
                let is_set = matches!(ty.sort, Sort::Set(_));
                places.push(Place {
                    start: start + usize::from(is_set && ty.is_optional),
                    is_set,
                    order: order.clone(),
                });
            }
            start += word_count(model, ty);
        }
        Self(places)
    }

    /// Whether both sides have the same words.
    pub(super) fn are_same(&self) -> bool {
        self.0.is_empty()
    }

    /// Rewrites the other side's words as this side's.
    #[inline]
    pub(super) fn rewrite(&self, side: Side, words: &mut [i64]) {
        for place in &self.0 {
            place.rewrite(side, words);
        }
    }

    /// Calls `work` with this side's words for some arguments of the other side.
    #[inline]
    pub(super) fn passing<T>(&self, side: Side, arguments: &[i64], work: impl FnOnce(&[i64]) -> T) -> T {
        match arguments.len() {
            _ if self.are_same() => work(arguments),
            0..=FEW_WORDS => self.passing_a_copy::<FEW_WORDS, T>(side, arguments, work),
            _ => self.passing_a_copy::<MOST_ARGUMENT_WORDS, T>(side, arguments, work),
        }
    }

    /// Out of line, so that a few words do not take the stack of many.
    #[inline(never)]
    fn passing_a_copy<const ROOM: usize, T>(&self, side: Side, arguments: &[i64], work: impl FnOnce(&[i64]) -> T) -> T {
        let (mut room, count) = ([0; ROOM], arguments.len().min(ROOM));
        let copy = &mut room[..count];
        copy.copy_from_slice(&arguments[..count]);
        self.rewrite(side, copy);
        work(copy)
    }
}

impl Place {
    fn rewrite(&self, side: Side, words: &mut [i64]) {
        let count = if self.is_set { self.order.len().div_ceil(64) } else { 1 };
        let Some(words) = words.get_mut(self.start..self.start + count) else { return };
        if !self.is_set {
            let position = self.order.to(side, usize::try_from(words[0]).unwrap_or(0));
            words[0] = i64::try_from(position).unwrap_or(0);
            return;
        }
        let mut members = [0_i64; MOST_SET_WORDS];
        for (index, &word) in words.iter().enumerate() {
            let mut rest = word.cast_unsigned();
            while rest != 0 {
                let position = self.order.to(side, index * 64 + rest.trailing_zeros() as usize);
                members[position / 64] |= 1 << (position % 64);
                rest &= rest - 1;
            }
        }
        words.copy_from_slice(&members[..count]);
    }
}
