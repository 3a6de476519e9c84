//! Compares answers, and keeps the score.

use std::collections::BTreeMap;
use std::fmt::{Debug, Display};

use effects_runtime::Part;

use crate::rules::{Effect, Facts, Rules};

const MOST_DIFFERENCES_SHOWN: u64 = 20;

pub struct Judge {
    pub interpreted: Rules,
    /// Where in the file we are, for messages.
    pub line: usize,
    pub query: usize,
    pub answers: u64,
    pub differ: u64,
}

impl Judge {
    pub fn new(interpreted: Rules) -> Self {
        Self { interpreted, line: 0, query: 0, answers: 0, differ: 0 }
    }

    /// Checks one answer for each of `effects`, by every way of asking. One left out of `expected` is 0.
    pub fn amounts(&mut self, effects: &[Effect], facts: &impl Facts, expected: &BTreeMap<Effect, i32>) {
        let all = [Effect::amounts(facts), self.interpreted.amounts(facts)];
        for &effect in effects {
            let ways = [
                ("amount", effect.amount(facts).into()),
                ("amounts", all[0][effect].into()),
                ("explain", effect.explain(facts).map(|part| part.applied()).sum()),
                ("interpreted amount", self.interpreted.amount(effect, facts).into()),
                ("interpreted amounts", all[1][effect].into()),
                (
                    "interpreted explain",
                    self.interpreted.explain(effect, facts).map(|part: Part<'_>| part.applied()).sum(),
                ),
            ];
            let expected = i64::from(expected.get(&effect).copied().unwrap_or(0));
            let (way, got) = ways.into_iter().find(|&(_, got)| got != expected).unwrap_or(("", expected));
            self.answers += 1;
            self.compare(format_args!("{way} of {effect}"), &got, &expected);
        }
    }

    /// Counts a difference without counting an answer.
    pub fn compare<T: Debug + PartialEq>(&mut self, what: impl Display, got: &T, expected: &T) {
        if got != expected {
            self.differ += 1;
            if self.differ <= MOST_DIFFERENCES_SHOWN {
                eprintln!(
                    "line {}, query {}: {what} is {got:?}, and the engine says {expected:?}",
                    self.line, self.query
                );
            }
        }
    }
}
