//! The rules that a sieve can take.

use crate::plan::graph::store::{Action, Graph, Pending};
use crate::plan::node::NodeId;
use crate::plan::step::How;
use crate::source::Span;

/// Keeps the search for a branch linear.
const MOST_TESTS_OF_AN_INCREMENT: usize = 16;

/// A feed that adds a constant to slot 0, and whose tests are too cheap to be worth skipping.
#[derive(Clone, Copy)]
pub(in crate::plan::graph) struct Increment {
    pub(super) value: i64,
    /// Its position among its effect's rules, and where it is written.
    pub(super) origin: (usize, Span),
}

/// An increment, with the tests that are still to be made.
pub(super) type Member<'a> = (Increment, &'a [NodeId]);

impl Graph {
    pub(in crate::plan::graph) fn increment(&self, feed: &Pending, tests: &[NodeId]) -> Option<Increment> {
        let Action::Feed { slot: 0, how: How::Add, trace: Some(trace), span: Some(span) } = feed.action else {
            return None;
        };
        let value = i32::try_from(self.constant(feed.value)?).ok()?.into();
        let origin = (usize::try_from(self.constant(trace.rule)?).ok()?, span);
        let is_cheap = tests.len() <= MOST_TESTS_OF_AN_INCREMENT && !self.traits_of(tests).is_costly;
        (is_cheap && trace.scaled.is_none()).then_some(Increment { value, origin })
    }
}
