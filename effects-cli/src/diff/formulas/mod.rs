//! `effects diff`, for `.rules` files. Things are paired by name and compared by digest. Wording only shows them.

mod changes;
mod data;
mod declarations;
mod lines;
mod meanings;

pub use declarations::compare;
