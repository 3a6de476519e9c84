//! Freeciv's three answers to a test, as two conditions. Where neither holds, the answer is unknown.

use effects_core::model::{Condition, FactId, Input, ValueId};

pub(super) struct Truth {
    pub(super) yes: Condition,
    pub(super) no: Condition,
}

impl Truth {
    pub(super) const UNKNOWN: Self = Self { yes: Condition::FALSE, no: Condition::FALSE };

    /// A test that is never unknown.
    pub(super) fn certain(yes: Condition) -> Self {
        Self { no: !yes.clone(), yes }
    }

    pub(super) fn has(fact: FactId, values: Vec<ValueId>) -> Self {
        Self::of(Input::Fact(fact), Condition::has(fact, values))
    }

    pub(super) fn at_least(input: Input, least: i64) -> Self {
        Self::of(input, Condition::at_least(input, least))
    }

    /// A test that is unknown while `input` is absent.
    pub(super) fn of(input: Input, yes: Condition) -> Self {
        Self { no: Condition::all([Condition::known(input), !yes.clone()]), yes }
    }

    pub(super) fn opposite(self) -> Self {
        Self { yes: self.no, no: self.yes }
    }

    /// Unknown while `fact` is absent too.
    pub(super) fn given(self, fact: FactId) -> Self {
        let known = |answer| Condition::all([Condition::known(Input::Fact(fact)), answer]);
        Self { yes: known(self.yes), no: known(self.no) }
    }

    /// No, whatever else is unknown, while `veto` holds.
    pub(super) fn unless(self, veto: Condition) -> Self {
        Self { yes: Condition::all([self.yes, !veto.clone()]), no: Condition::any([self.no, veto]) }
    }
}
