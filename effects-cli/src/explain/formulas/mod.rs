//! `effects explain`, for a `.rules` file.

mod report;
mod scene;
mod words;

pub use report::{Request, explain};
