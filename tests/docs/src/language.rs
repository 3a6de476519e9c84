//! Runs the examples of the language's reference. Each is a whole ruleset with tests.

use effects_compiler::analysis::Analysis;
use effects_compiler::interpreter::Interpreter;
use effects_compiler::options::Options;
use effects_compiler::testing;

const PAGE: &str = include_str!("../../../docs/language.md");

#[test]
fn every_example_is_sound_and_passes_its_tests() {
    let mut options = Options { reads_test_rows: true, ..Options::default() };
    options.memory.without_disk = true;
    let mut examples = 0;
    for block in PAGE.split("```").skip(1).step_by(2) {
        let (heading, text) = block.split_once('\n').unwrap();
        // A block that names a file is there for the examples after it.
        if let Some((_, file)) = heading.split_once(' ') {
            options.memory.insert(file.as_ref(), text.as_bytes());
            continue;
        }
        options.memory.insert("try.rules".as_ref(), text.as_bytes());
        let analysis = Analysis::new("try.rules".as_ref(), &options);
        let messages: Vec<_> = analysis.diagnostics().iter().map(ToString::to_string).collect();
        assert!(messages.is_empty(), "{}", messages.join("\n"));
        let interpreter = Interpreter::new(analysis.model.unwrap());
        let tests = &interpreter.model().tests;
        assert!(!tests.is_empty(), "this has no test:\n{text}");
        for (test, run) in tests.iter().flat_map(|test| test.runs.iter().map(move |run| (test, run))) {
            let outcome = testing::run(&interpreter, test, run);
            let failed: Vec<_> = outcome.failures().map(|failure| analysis.sources.text(failure.span)).collect();
            assert!(outcome.passed(), "{:?} fails: {failed:?}", test.name);
        }
        examples += 1;
    }
    assert_eq!(examples, PAGE.matches("```rules\n").count());
}
