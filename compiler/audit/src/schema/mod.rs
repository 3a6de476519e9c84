//! The sections and keys that each engine reads, from Freeciv 3.0 on.
//!
//! The data in `files` covers every version at once, and [`Schema::of`] picks one version's share.

mod files;
mod key;
mod kind;
mod lists;
mod settings;
mod version;

pub use key::{Fallback, Key, Need, Penalty, Shape};
pub use kind::{Kind, Naming};
pub use lists::{Defined, List};
pub use settings::{Takes, settings};
pub use version::{Layout, Schema};
