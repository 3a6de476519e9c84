//! `effects explain`, for a `.rules` file.

mod report;
pub mod scene;
pub mod words;

pub use report::{Request, explain};
