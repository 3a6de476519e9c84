//! Answers each request, from the editor crate's plain answer.

mod changes;
mod dispatch;
mod fixes;
mod readers;
mod reading;
mod rename;
mod styles;
mod symbols;
mod typing;

pub(crate) use dispatch::{Answer, answer, answer_while_typing, is_asked_while_typing, uri_of};
pub(crate) use styles::TOKEN_TYPES;
