//! Loads the rules through the asset server.
//!
//! Each file is an asset of plain bytes, and the rules are made of those. One asset that read all the files would not
//! do: Bevy watches what a loader read only if the load succeeded, and never a file that was missing.

mod bytes;
mod resource;

pub use resource::RulesFiles;
pub(crate) use resource::add;
