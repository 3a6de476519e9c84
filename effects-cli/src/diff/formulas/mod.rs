//! `effects diff`, for `.rules` files. Things are paired by name and compared by digest. Wording only shows them.

mod data;
mod declarations;
mod lines;
mod meanings;
mod names;

pub use declarations::compare;
