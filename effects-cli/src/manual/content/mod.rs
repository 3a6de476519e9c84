//! What a manual says, apart from how it looks. Each family of dialects fills these, and `html` shows them.
//!
//! All strings here are plain text, just as the ruleset has them. They are escaped when they are shown.

mod address;
mod blocks;
mod graph;
mod page;
mod text;

pub use address::{Address, Addresses, Subject};
pub use blocks::{Block, Cell, Line, Plot, PlotShape, Row, Series, Table};
pub use graph::{Graph, Node, Role, Sense};
pub use page::{Manual, Menu, Page};
pub use text::{Style, Text};
