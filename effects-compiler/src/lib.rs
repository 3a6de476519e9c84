//! Compiles game rules, written as data, into Rust.
//!
//! - [`Builder`] compiles a ruleset in a build script. The `effects!` macro of `effects-macros`
//!   gives the same items without one.
//! - [`load`] interprets an edited ruleset in a running game, for live tuning and mods.
//!
//! `Builder` is behind the default feature `builder`. A game that only calls `load` can turn that off,
//! and then links neither syn nor the emitter.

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
#[warn(missing_docs)]
mod error;
mod front_end;
mod levels;
#[doc(hidden)]
pub mod lints;
#[warn(missing_docs, clippy::missing_errors_doc)]
mod load;
#[cfg(feature = "builder")]
mod manifest;
#[doc(hidden)]
pub mod options;

#[cfg(feature = "builder")]
pub use builder::Builder;
#[cfg(feature = "builder")]
#[doc(hidden)]
pub use effects_codegen as emit;
#[doc(hidden)]
pub use effects_core::{
    check, diagnostic, explaining, interpreter, limits, machine, model, plan, source, testing, text,
};
#[doc(hidden)]
pub use effects_freeciv::{dialect, syntax};
#[doc(hidden)]
pub use effects_language as language;
pub use error::{Diagnostic, Error};
pub use load::{Loaded, Loader, load};
