//! Checks how a file with one marked mistake is refused.

use effects_compiler::analysis::Analysis;
use effects_compiler::diagnostic::Problem;
use effects_compiler::source::Span;

/// More errors than this for one mistake are a flood.
const MOST_ERRORS: usize = 2;

/// An error must be on the line with `# error:`, or in a file that this line names.
pub(super) fn fault_in_refusal(analysis: &Analysis) -> Option<&'static str> {
    let sources = &analysis.sources;
    let Some(main) = sources.ids().next() else { return Some("it cannot be read") };
    let Some((marked, number)) = sources[main].text.lines().zip(1..).find(|(line, _)| line.contains("# error:")) else {
        return Some("no line is marked");
    };
    let is_marked = |span: Span| match &sources[span.file] {
        file if span.file == main => file.line_and_column(span).0 == number,
        file => marked.contains(&format!("\"{}\"", file.name)),
    };
    let errors: Vec<&Problem> = analysis.problems.iter().filter(|problem| problem.is_error).collect();
    if !errors.iter().any(|error| error.span.is_some_and(is_marked)) {
        return Some("no error is on the marked line");
    }
    (errors.len() > MOST_ERRORS).then_some("one mistake gives too many errors")
}
