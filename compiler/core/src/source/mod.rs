//! Files and places in them. No other stage reads the file system.

mod data_path;
#[cfg(feature = "write")]
mod edit;
mod file;
mod read_error;
mod sources;
mod store;
#[cfg(feature = "write")]
mod write;

pub use data_path::without_dots;
#[cfg(feature = "write")]
pub use edit::edited;
pub use file::{Edit, FileId, SourceFile, Span};
pub use read_error::ReadError;
pub use sources::{RULES_FILES, Sources};
pub use store::{DiskCache, Memory};
#[cfg(feature = "write")]
pub use write::write_file;
