//! The one definition of how rules combine into an amount.
//!
//! The work is done in millionths, in 128 bits. The plan takes short cuts that give the same integer.
//! Nothing here allocates.

mod formula;
mod ledger;
mod line;
mod settle;

pub use formula::{Formula, Term, clamp, scale};
pub(crate) use ledger::{Ledger, Lines};
pub use ledger::{Stacking, Steps};
pub use line::{Contest, INSTANCE_TERM_LIMIT, Line, Operand, TERM_LIMIT};
pub use settle::{Entry, Outcome};
