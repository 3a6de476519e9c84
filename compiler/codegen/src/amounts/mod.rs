//! The items of a section file, where every effect is a whole amount and any fact may be absent.

mod adapter;
mod answers;
mod emitter;
mod facts;
mod items;
mod kinds;
mod queries;
mod reading;
mod rule_tables;
mod rules_handle;
mod snapshot;
mod target;

pub(crate) use items::generate;
