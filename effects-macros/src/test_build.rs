//! Tells a build of tests from any other, so that only the first pays for a ruleset's tests.

use std::{env, fs};

/// A macro cannot ask for `cfg(test)`, but it runs within rustc, and can read its arguments.
pub(crate) fn is_test_build() -> bool {
    let arguments = env::args_os().map(|argument| argument.to_string_lossy().into_owned());
    // Cargo moves a command line that is too long into a file, with an argument on each line.
    let arguments = arguments.flat_map(|argument| match argument.strip_prefix('@').map(fs::read_to_string) {
        Some(Ok(file)) => file.lines().map(str::to_owned).collect(),
        _ => vec![argument],
    });
    let arguments: Vec<_> = arguments.collect();
    arguments.iter().any(|argument| argument == "--test" || argument == "--cfg=test")
        || arguments.windows(2).any(|pair| pair == ["--cfg", "test"])
}
