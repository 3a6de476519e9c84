//! What the parts of a sieve take, in instructions.

pub(super) const COST_OF_A_TEST: usize = 3;
pub(super) const COST_OF_A_LOOKUP: usize = 2;
pub(super) const COST_OF_A_SUM: usize = 4;
