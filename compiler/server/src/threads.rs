//! Threads, and what becomes of a panic in one.

use std::io;
use std::panic::{self, AssertUnwindSafe};
use std::thread::{self, JoinHandle};

/// The compiler's limits on nesting are made for a main thread's stack.
const STACK_BYTES: usize = 16 << 20;

pub(crate) fn spawn<T: Send + 'static>(
    name: &str,
    work: impl FnOnce() -> T + Send + 'static,
) -> io::Result<JoinHandle<T>> {
    thread::Builder::new().name(name.to_owned()).stack_size(STACK_BYTES).spawn(work)
}

/// Turns a panic into a sentence. A bug must cost the author one answer, and not the server.
pub(crate) fn guarded<T>(work: impl FnOnce() -> T) -> Result<T, String> {
    panic::catch_unwind(AssertUnwindSafe(work)).map_err(|payload| {
        let message = payload.downcast_ref::<String>().map(String::as_str).or_else(|| payload.downcast_ref().copied());
        format!("This is a bug in `effects`: {}", message.unwrap_or("it panicked"))
    })
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_panic_becomes_a_sentence() {
        let outcome = super::guarded(|| panic!("{} went wrong", "it"));
        assert_eq!(outcome, Err::<(), _>("This is a bug in `effects`: it went wrong".to_owned()));
    }
}
