//! The columns that turn a requirement round.

use crate::syntax::{Data, Record};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Negation {
    pub(super) column: &'static str,
    /// The value in that column that turns its row round.
    pub(super) turning: bool,
}

impl Negation {
    pub(super) const PRESENT: Self = Self { column: "present", turning: false };
    pub(super) const NEGATED: Self = Self { column: "negated", turning: true };

    /// Whether `row` is written to be turned round, with a word or a digit.
    pub(super) fn turns(self, row: &Record) -> bool {
        let turning = [Data::Bool(self.turning), Data::Integer(self.turning.into())];
        row.value(self.column).is_some_and(|value| turning.contains(&value.data))
    }
}
