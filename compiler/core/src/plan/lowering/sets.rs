//! Tests of sets, word by word.

use crate::plan::graph::{Graph, ZERO};
use crate::plan::node::{Binary, NodeId};

impl Graph {
    /// Whether a set has the value at a position. It never has `none`.
    pub(super) fn contains(&mut self, words: &[NodeId], position: NodeId) -> NodeId {
        let fixed = words.iter().map(|&word| Some(i64::try_from(self.constant(word)?).ok()?.cast_unsigned()));
        if let Some(mask) = fixed.collect() {
            return self.among(position, mask);
        }
        let member: Vec<_> = (0..words.len()).map(|word| self.bit(position, word)).collect();
        self.overlap(words, &member)
    }

    /// Whether two sets have a value in common.
    pub(super) fn overlap(&mut self, left: &[NodeId], right: &[NodeId]) -> NodeId {
        let apart: Vec<_> = left.iter().zip(right).map(|(&left, &right)| self.share_bits(left, right, false)).collect();
        let apart = self.all(&apart);
        self.not(apart)
    }

    /// Whether `word` has all the bits of `other`, or with `has_all` false, none of them.
    pub(super) fn share_bits(&mut self, word: NodeId, other: NodeId, has_all: bool) -> NodeId {
        let mask = |node| Some(i64::try_from(self.constant(node)?).ok()?.cast_unsigned());
        match (mask(word), mask(other)) {
            (_, Some(mask)) => self.bits(word, mask, if has_all { mask } else { 0 }),
            (Some(mask), None) => self.bits(other, if has_all { !mask } else { mask }, 0),
            (None, None) => {
                let rest = self.bitwise(if has_all { Binary::AndNot } else { Binary::And }, other, word);
                self.equal(rest, ZERO)
            }
        }
    }
}
