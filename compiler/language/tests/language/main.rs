//! The front end, from text to the checked model.

mod limits;
mod meaning;
mod messages;
mod sheets;
mod support;
