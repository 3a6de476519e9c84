//! What is wrong with a ruleset: how stages report it, and how it is shown.

mod causes;
mod lint;
mod problem;
mod render;
mod report;
mod suggest;

pub use lint::{Lint, LintLevel};
pub use problem::{Code, Problem};
pub use report::Report;
pub use suggest::{MOST_LISTED, closest, quoted_list};
