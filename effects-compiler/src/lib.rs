//! Compiles game rules, written as data, into Rust.
//!
//! - [`Builder`] compiles a ruleset in a build script. The `effects!` macro of `effects-macros`
//!   gives the same items without one.
//! - [`load`] interprets an edited ruleset in a running game, for live tuning and mods.
//!
//! `Builder` is behind the default feature `builder`. A game that only calls `load` builds sooner without it.

#![allow(
    missing_docs,
    clippy::missing_errors_doc,
    clippy::missing_panics_doc,
    reason = "the stages are public only to this project's own crates"
)]

#[doc(hidden)]
pub mod analysis;
#[cfg(feature = "builder")]
#[warn(missing_docs, clippy::missing_errors_doc)]
mod builder;
#[doc(hidden)]
pub mod check;
#[doc(hidden)]
pub mod diagnostic;
#[doc(hidden)]
pub mod dialect;
#[doc(hidden)]
pub mod emit;
#[warn(missing_docs)]
mod error;
#[doc(hidden)]
pub mod interpreter;
#[doc(hidden)]
pub mod limits;
#[doc(hidden)]
pub mod lints;
#[warn(missing_docs, clippy::missing_errors_doc)]
mod load;
#[doc(hidden)]
pub mod model;
#[doc(hidden)]
pub mod options;
#[doc(hidden)]
pub mod source;
#[doc(hidden)]
pub mod syntax;
#[doc(hidden)]
pub mod text;

#[cfg(feature = "builder")]
pub use builder::Builder;
pub use error::{Diagnostic, Error};
pub use load::{Loaded, Loader, load};
