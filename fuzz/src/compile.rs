//! Takes any bytes through every stage. Whatever they are, nothing may panic or hang.
//!
//! An input is a ruleset's files as `tail -v -n +1` prints them: each under a line `==> name <==`.

#![no_main]

use std::fs;

use effects_compiler::analysis::Analysis;
use effects_compiler::emit;
use effects_compiler::options::Options;
use effects_compiler::text::is_control;

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let root = tempfile::tempdir().unwrap();
    let folder = root.path().join("mine");
    fs::create_dir(&folder).unwrap();
    for (name, contents) in files(input) {
        fs::write(folder.join(name), contents).unwrap();
    }
    let analysis = Analysis::new("mine".as_ref(), &Options::for_crate(root.path().into()));
    for diagnostic in analysis.diagnostics() {
        let message = diagnostic.to_string();
        assert!(!message.contains(|c| c != '\n' && is_control(c)), "{message:?}");
    }
    // The macro emits what it can even after errors. Emitting is slow, and printing slower, so
    // the input's length decides when they are skipped.
    let is_sound = analysis.sound_model().is_ok();
    if let Some(model) = analysis.model.as_ref().filter(|_| is_sound || input.len().is_multiple_of(32)) {
        let code = emit::Code::new(model, analysis.questions.as_ref(), &analysis.sources, &emit::Paths::default());
        if is_sound && input.len().is_multiple_of(8) {
            let code = code.pretty();
            assert!(!code.contains(|c| c != '\n' && is_control(c)), "{code:?}");
        }
    }
});

/// What comes before the first header is the main file.
fn files(input: &[u8]) -> Vec<(&str, Vec<u8>)> {
    let mut files = vec![("rules.ruleset", Vec::new())];
    for line in input.split_inclusive(|&byte| byte == b'\n') {
        match header(line) {
            Some(name) => files.push((name, Vec::new())),
            None => files.last_mut().unwrap().1.extend(line),
        }
    }
    files
}

/// Only a plain name is taken, so that every file is written inside the folder.
fn header(line: &[u8]) -> Option<&str> {
    let name = str::from_utf8(line).ok()?.strip_prefix("==> ")?.strip_suffix(" <==\n")?;
    let is_plain = name.bytes().all(|byte| byte.is_ascii_lowercase() || b"._".contains(&byte));
    (is_plain && name.len() < 40 && name.starts_with(char::is_alphabetic)).then_some(name)
}
