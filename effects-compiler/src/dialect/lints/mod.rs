//! Lints that several of Freeciv's dialects raise.

pub mod out_of_reach;
pub mod unread_data;
