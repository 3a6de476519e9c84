//! What holds for every message and every text that is shown.

use effects_compiler::analysis::Analysis;
use effects_compiler::text::is_control;
use effects_runtime::support::is_disruptive;

/// Every place is in its file, and every message can be printed.
pub fn check(analysis: &Analysis) {
    for problem in &analysis.problems {
        let related = problem.related.iter().map(|(span, _)| *span);
        for span in related.chain(problem.span).chain(problem.fix.iter().map(|edit| edit.span)) {
            assert!(analysis.sources[span.file].text.get(span.range()).is_some(), "a bad place: {problem:?}");
        }
    }
    for diagnostic in analysis.diagnostics() {
        assert_printable(&diagnostic.to_string());
    }
}

#[track_caller]
pub fn assert_printable(text: &str) {
    assert!(!text.contains(|c| c != '\n' && is_control(c)), "a control character: {text:?}");
}

/// A label may hold the marks that Arabic and Hebrew need.
#[track_caller]
pub fn assert_fit_for_players(text: &str) {
    assert!(!text.contains(|c| c != '\n' && is_disruptive(c)), "a control character: {text:?}");
}
