//! Takes any section files through every stage. Nothing may panic or hang, and all that is shown can be printed.

#![no_main]

use effects_compiler::analysis::Analysis;
use effects_compiler::emit::{Code, Paths};
use effects_fuzz::{files, messages};

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let analysis = Analysis::new(".".as_ref(), &files::in_memory("rules.ruleset", input));
    messages::check(&analysis);
    // The macro emits what it can even after errors. Emitting is slow, and printing slower, so
    // the input's length decides when they are skipped.
    let is_sound = analysis.sound_model().is_ok();
    if let Some(model) = analysis.model.as_ref().filter(|_| is_sound || input.len().is_multiple_of(32)) {
        let code = Code::new(model, analysis.questions.as_ref(), &analysis.sources, &Paths::default());
        if is_sound && input.len().is_multiple_of(8) {
            messages::assert_printable(&code.pretty());
        }
    }
});
