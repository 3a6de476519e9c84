//! Writes a plan as the private module `evaluation`.
//!
//! It is written as text, for two reasons. Tokens cannot hold the comments that say which line each step came from.
//! And a macro runs unoptimised, where rustc's own lexer makes tokens far sooner than `quote!` does.
//! Of a ruleset's text, only ASCII identifiers and the escaped names of files enter it.

mod expressions;
mod functions;
mod module;
mod reads;
mod statements;
mod text;

pub(crate) use module::Evaluation;
