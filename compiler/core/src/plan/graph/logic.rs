//! Flags, in the form that a machine tests: all the tests of one position, or of one word, merge into one mask.

use std::sync::Arc;

use effects_runtime::support::members;

use super::store::{FALSE, Graph, TRUE};
use crate::plan::node::{Binary, NodeId, Operation, Width};

impl Graph {
    pub(in crate::plan) fn not(&mut self, flag: NodeId) -> NodeId {
        match self[flag].operation {
            Operation::Flag(true) => FALSE,
            Operation::Flag(false) => TRUE,
            Operation::Not(inner) => inner,
            Operation::Among { position, ref mask } => self.among(position, mask.iter().map(|word| !word).collect()),
            Operation::Bits { word, mask, wanted } if mask.is_power_of_two() => self.bits(word, mask, wanted ^ mask),
            _ => self.test(Operation::Not(flag)),
        }
    }

    /// Whether `position` is one of those whose bit is set.
    pub(in crate::plan) fn among(&mut self, position: NodeId, mut mask: Vec<u64>) -> NodeId {
        let range = self[position].range;
        let [least, greatest] = [range.least, range.greatest].map(|end| usize::try_from(end).unwrap_or(0));
        mask.resize(greatest / 64 + 1, 0);
        mask[..least / 64].fill(0);
        mask[least / 64] &= u64::MAX << (least % 64);
        mask[greatest / 64] &= u64::MAX >> (63 - greatest % 64);
        match mask.iter().map(|word| word.count_ones() as usize).sum() {
            0 => FALSE,
            count if count == greatest - least + 1 => TRUE,
            _ => self.test(Operation::Among { position, mask: Arc::from(mask) }),
        }
    }

    /// Whether `position` is just `wanted`.
    pub(in crate::plan) fn is(&mut self, position: NodeId, wanted: usize) -> NodeId {
        let mut mask = vec![0; wanted / 64 + 1];
        mask[wanted / 64] = 1 << (wanted % 64);
        self.among(position, mask)
    }

    /// Whether, of the bits of `mask` in `word`, just those of `wanted` are set.
    #[expect(clippy::cast_possible_truncation, clippy::cast_sign_loss, reason = "a word has 64 bits")]
    pub(in crate::plan) fn bits(&mut self, word: NodeId, mask: u64, wanted: u64) -> NodeId {
        match self.constant(word).or((mask == 0).then_some(0)) {
            Some(word) if word as u64 & mask == wanted => TRUE,
            Some(_) => FALSE,
            None => self.test(Operation::Bits { word, mask, wanted }),
        }
    }

    pub(in crate::plan) fn both(&mut self, left: NodeId, right: NodeId) -> NodeId {
        self.all(&[left, right])
    }

    pub(in crate::plan) fn any(&mut self, flags: &[NodeId]) -> NodeId {
        let opposites: Vec<_> = flags.iter().map(|&flag| self.not(flag)).collect();
        let none = self.all(&opposites);
        self.not(none)
    }

    pub(in crate::plan) fn all(&mut self, flags: &[NodeId]) -> NodeId {
        match *flags {
            [] => return TRUE,
            [only] | [TRUE, only] | [only, TRUE] => return only,
            _ => {}
        }
        let mut parts = self.merged(flags);
        parts.retain(|&part| part != TRUE);
        parts.sort_unstable();
        parts.dedup();
        let is_denied = |part: &NodeId| match self[*part].operation {
            Operation::Not(inner) => parts.binary_search(&inner).is_ok(),
            _ => *part == FALSE,
        };
        if parts.iter().any(is_denied) {
            return FALSE;
        }
        if let Some(simpler) = self.without_repeats(&parts) {
            return self.all(&simpler);
        }
        self.drop_implied_presence(&mut parts);
        match *parts {
            [] => TRUE,
            [only] => only,
            _ => self.test(Operation::All(parts)),
        }
    }

    /// The parts of all these flags, with one for each position and each word.
    fn merged(&mut self, flags: &[NodeId]) -> Vec<NodeId> {
        let (mut parts, mut masks) = (Vec::with_capacity(flags.len()), Vec::<(NodeId, NodeId)>::new());
        for &flag in flags {
            if let Operation::All(inner) = &self[flag].operation {
                parts.extend(inner);
            } else {
                parts.push(flag);
            }
        }
        parts.retain(|&part| match self[part].operation {
            Operation::Among { position: subject, .. } | Operation::Bits { word: subject, .. } => {
                masks.push((subject, part));
                false
            }
            _ => true,
        });
        masks.sort_unstable();
        for of_one_subject in masks.chunk_by(|left, right| left.0 == right.0) {
            let mut merged = of_one_subject[0].1;
            for &(_, test) in &of_one_subject[1..] {
                if let Some(both) = self.merge(merged, test) {
                    merged = both;
                } else {
                    parts.push(test);
                }
            }
            parts.push(merged);
        }
        parts
    }

    /// Two tests of one subject as one, if they are of one sort.
    fn merge(&mut self, left: NodeId, right: NodeId) -> Option<NodeId> {
        match (&self[left].operation, &self[right].operation) {
            (Operation::Among { position, mask }, Operation::Among { mask: other, .. }) => {
                Some(self.among(*position, mask.iter().zip(other.iter()).map(|(left, right)| left & right).collect()))
            }
            (&Operation::Bits { word, mask, wanted }, &Operation::Bits { mask: other, wanted: also, .. }) => {
                let clashes = (wanted ^ also) & mask & other != 0;
                Some(if clashes { FALSE } else { self.bits(word, mask | other, wanted | also) })
            }
            _ => None,
        }
    }

    /// `a and not (a and b)` is `a and not b`. `None` if there is nothing of the sort.
    fn without_repeats(&mut self, parts: &[NodeId]) -> Option<Vec<NodeId>> {
        let is_part = |flag: &NodeId| parts.binary_search(flag).is_ok();
        let (position, rest) = parts.iter().enumerate().find_map(|(position, &part)| {
            let Operation::Not(denied) = self[part].operation else { return None };
            let Operation::All(inner) = &self[denied].operation else { return None };
            let rest = || inner.iter().copied().filter(|flag| !is_part(flag)).collect::<Vec<_>>();
            inner.iter().any(is_part).then(|| (position, rest()))
        })?;
        let (rest, mut parts) = (self.all(&rest), parts.to_vec());
        parts[position] = self.not(rest);
        Some(parts)
    }

    /// A test that fails while its fact is absent makes it needless to ask whether the fact is there.
    fn drop_implied_presence(&self, parts: &mut Vec<NodeId>) {
        let presence_of = |part: NodeId| match self[part].operation {
            Operation::Part(read, 0) if matches!(self[read].operation, Operation::Read { .. }) => Some(read),
            _ => None,
        };
        if parts.iter().all(|&part| presence_of(part).is_none()) {
            return;
        }
        let others = parts.iter().filter(|&&part| presence_of(part).is_none());
        let answers: Vec<_> = others.filter_map(|&part| self.while_absent(part)).collect();
        parts.retain(|&part| presence_of(part).is_none_or(|read| !answers.contains(&(read, false))));
    }

    /// If a flag tests the words of one read: that read, and the flag's value while they are all 0.
    fn while_absent(&self, flag: NodeId) -> Option<(NodeId, bool)> {
        let read_of =
            |word: NodeId| if let Operation::Part(read, _) = self[word].operation { Some(read) } else { None };
        match self[flag].operation {
            Operation::Part(read, _) => Some((read, false)),
            Operation::Bits { word, wanted, .. } => Some((read_of(word)?, wanted == 0)),
            Operation::Binary(Binary::Less, left, right) => match (self.constant(left), self.constant(right)) {
                (Some(bound), _) => Some((read_of(right)?, bound < 0)),
                (_, Some(bound)) => Some((read_of(left)?, 0 < bound)),
                _ => None,
            },
            Operation::Not(inner) => self.while_absent(inner).map(|(read, holds)| (read, !holds)),
            Operation::All(ref parts) => {
                // Only a set of several words is worth looking into.
                let of_words = |&part: &NodeId| match self[part].operation {
                    Operation::Bits { .. } => self.while_absent(part),
                    _ => None,
                };
                let first = of_words(&parts[0])?;
                parts.iter().all(|part| of_words(part) == Some(first)).then_some(first)
            }
            _ => None,
        }
    }

    /// The smallest tests that a flag is the conjunction of. Rules are grouped by those that they share.
    pub(super) fn conjuncts(&mut self, flag: NodeId) -> Vec<NodeId> {
        match self[flag].operation {
            Operation::Flag(true) => Vec::new(),
            Operation::All(ref parts) => parts.clone().into_iter().flat_map(|part| self.conjuncts(part)).collect(),
            Operation::Bits { word, mask, wanted } if wanted != 0 && !mask.is_power_of_two() => {
                let mut tests = Vec::new();
                for position in members([wanted.cast_signed()]) {
                    tests.push(self.bits(word, 1 << position, 1 << position));
                }
                tests.extend((mask != wanted).then(|| self.bits(word, mask ^ wanted, 0)));
                tests
            }
            _ => vec![flag],
        }
    }

    /// The same value, in a form in which a costly test can be skipped once the cheap ones have settled the answer.
    pub(super) fn lazily(&mut self, node: NodeId) -> NodeId {
        match self[node].operation {
            _ if !self.traits[node.0].is_costly => node,
            Operation::Not(inner) => {
                let inner = self.lazily(inner);
                self.not(inner)
            }
            Operation::All(ref parts) => {
                let (costly, cheap): (Vec<_>, Vec<_>) = parts.iter().partition(|part| self.traits[part.0].is_costly);
                let mut turns = Vec::from_iter((!cheap.is_empty()).then(|| self.all(&cheap)));
                turns.extend(costly.into_iter().map(|part| self.lazily(part)));
                self.in_turn(&turns)
            }
            _ => node,
        }
    }

    /// In halves, so that the branches nest only as deep as the logarithm.
    fn in_turn(&mut self, flags: &[NodeId]) -> NodeId {
        if let [only] = flags {
            return *only;
        }
        let (first, second) = flags.split_at(flags.len() / 2);
        let (test, then) = (self.in_turn(first), self.in_turn(second));
        self.test(Operation::Select { test, then, otherwise: FALSE })
    }

    /// Of two flags, two integers or two fractions.
    pub(in crate::plan) fn select(&mut self, test: NodeId, then: NodeId, otherwise: NodeId) -> NodeId {
        match (test, then, otherwise) {
            (TRUE, ..) => return then,
            (FALSE, ..) => return otherwise,
            _ if then == otherwise => return then,
            (_, _, FALSE) => return self.both(test, then),
            (_, TRUE, _) => return self.any(&[test, otherwise]),
            (_, FALSE, _) | (_, _, TRUE) => {
                let opposite = self.not(test);
                return self.select(opposite, otherwise, then);
            }
            _ => {}
        }
        let [test, then, otherwise] = [test, then, otherwise].map(|node| self.lazily(node));
        let (operation, range) =
            (Operation::Select { test, then, otherwise }, self[then].range.hull(self[otherwise].range));
        match self[then].width {
            width @ (Width::Flag | Width::Fraction) => self.node(operation, width, range),
            _ => self.ranged(operation, range),
        }
    }
}
