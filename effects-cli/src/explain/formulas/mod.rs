//! `effects explain`, for a `.rules` file.

mod report;
pub mod scene;
mod tree;
pub mod words;

pub use report::explain;
