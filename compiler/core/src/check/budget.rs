//! How much work the solver may do. A unit is about one comparison of two tests.
//!
//! A whole run has one budget. Half of it is set aside in equal shares, one for each rule, so that hard rules
//! cannot starve the easy ones after them. The rest, and what is left of each share, goes to whoever comes first.

use std::cell::Cell;

const FOR_A_RUN: usize = 20_000_000;
/// The most that a rule may take for each of its requirements.
const FOR_A_REQUIREMENT: usize = 20_000;

pub(super) struct Budget {
    share: usize,
    /// What the rules so far have left unspent, beside what the current one holds.
    pool: Cell<usize>,
    /// What the current rule has left.
    allowance: Cell<usize>,
}

impl Budget {
    pub(super) fn new(rules: usize) -> Self {
        Self { share: FOR_A_RUN / 2 / rules.max(1), pool: Cell::new(FOR_A_RUN / 2), allowance: Cell::new(0) }
    }

    pub(super) fn start_rule(&self, requirements: usize) {
        let available = self.pool.get() + self.allowance.get() + self.share;
        self.allowance.set(available.min(FOR_A_REQUIREMENT.saturating_mul(requirements)));
        self.pool.set(available - self.allowance.get());
    }

    /// Whether the current rule has anything left afterwards.
    pub(super) fn spend(&self, work: usize) -> bool {
        self.allowance.set(self.allowance.get().saturating_sub(work));
        !self.is_spent()
    }

    pub(super) fn is_spent(&self) -> bool {
        self.allowance.get() == 0
    }
}

#[cfg(test)]
mod tests {
    use super::{Budget, FOR_A_RUN};

    #[test]
    fn greedy_rules_stay_within_the_budget_and_leave_each_its_share() {
        let budget = Budget::new(4000);
        let mut spent = 0;
        for _ in 0..4000 {
            budget.start_rule(170);
            assert!(budget.allowance.get() >= FOR_A_RUN / 2 / 4000);
            spent += budget.allowance.get();
            assert!(!budget.spend(usize::MAX));
        }
        assert_eq!(spent, FOR_A_RUN);
    }
}
