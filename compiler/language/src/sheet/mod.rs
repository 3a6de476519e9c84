//! Spreadsheets as Excel, LibreOffice and Google Sheets save them: their header, cells, numbers and names.

#![allow(clippy::doc_markdown, reason = "those are the programs' names")]

mod cell;
mod columns;
mod dates;
mod header;
mod layout;
mod numbers;
mod rows;
mod table;
mod titles;
mod totals;
mod values;

pub(crate) use cell::Cell;
pub(crate) use columns::{find_columns, find_was, misplaced_results};
pub(crate) use header::Header;
pub use layout::{Layout, Reader, Role, in_cell};
pub(crate) use table::Sheet;
pub(crate) use totals::row_of_totals;
pub(crate) use values::{ValueIndex, could_be_key};
