//! The language server. It speaks the protocol, and leaves the answers to `effects-editor`.
//!
//! It has three threads, so that nothing waits for what is slower:
//!
//! - `session` reads messages, keeps the open documents, and answers what is asked while typing.
//! - `worker` analyses the rulesets that have changed, publishes their diagnostics, and answers all else.
//! - `background` plans a `.rules` ruleset and runs its long tests, once typing pauses.
//!
//! This crate is not API: use `effects lsp`.

mod background;
mod client;
mod diagnostics;
mod document;
mod finding;
mod handshake;
mod job;
mod lines;
mod links;
mod loaded;
mod requests;
mod rulesets;
mod session;
mod stdio;
mod threads;
mod view;
mod watch;
mod worker;
mod workspace;

pub use session::serve;
pub use stdio::serve_stdio;
