//! Freeciv's three answers to a test, as two conditions. Where neither holds, the answer is unknown.

use effects_core::model::{Expr, FactId, Input, Model};

pub(super) struct Truth {
    pub(super) yes: Expr,
    pub(super) no: Expr,
}

impl Truth {
    pub(super) fn unknown() -> Self {
        Self { yes: Expr::flag(false), no: Expr::flag(false) }
    }

    /// A test that is never unknown.
    pub(super) fn certain(yes: Expr) -> Self {
        Self { no: !yes.clone(), yes }
    }

    /// A test that is unknown while `input` is absent.
    pub(super) fn of(model: &Model, input: Input, yes: Expr) -> Self {
        Self { no: Expr::all([Expr::known(model, input), !yes.clone()]), yes }
    }

    pub(super) fn opposite(self) -> Self {
        Self { yes: self.no, no: self.yes }
    }

    /// Unknown while `fact` is absent too.
    pub(super) fn given(self, model: &Model, fact: FactId) -> Self {
        let known = Expr::known(model, Input::Fact(fact));
        Self { yes: Expr::all([known.clone(), self.yes]), no: Expr::all([known, self.no]) }
    }

    /// No, whatever else is unknown, while `veto` holds.
    pub(super) fn unless(self, veto: Expr) -> Self {
        Self { yes: Expr::all([self.yes, !veto.clone()]), no: Expr::any([self.no, veto]) }
    }
}
