//! Formats any text. Only a mistake of syntax may be refused, only blanks may change, and only the first time.

#![no_main]

use effects_compiler::diagnostic::Report;
use effects_compiler::source::FileId;
use effects_language::format::formatted;
use effects_language::syntax::parse;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let has_errors = parse(FileId::new(0), text, &mut Report::default()).has_errors;
    let result = formatted(text);
    assert_eq!(result.is_err(), has_errors, "{result:?}");
    if let Ok(once) = result {
        assert_eq!(once.replace([' ', '\t', '\n'], ""), text.replace([' ', '\t', '\n'], ""));
        assert_eq!(formatted(&once).unwrap(), once);
    }
});
