//! Comments, and what each belongs to.

use effects_core::source::Span;

#[derive(Clone, Debug)]
pub struct Comment {
    /// From its `#` to the end of its line.
    pub span: Span,
    pub text: String,
    /// Where its line starts.
    pub line_start: usize,
    /// Whether it has its line to itself.
    pub stands_alone: bool,
}

impl Comment {
    /// The text that a lint's level in this comment is for: what follows it, or else what is on its own line.
    /// `parts` are those of its file.
    #[must_use]
    pub fn covered(&self, parts: &[Span]) -> Option<Span> {
        let starting_from = |offset| parts.partition_point(|part| part.range().start < offset);
        let (first_on_line, next) = (starting_from(self.line_start), starting_from(self.span.range().start));
        if self.stands_alone {
            return parts.get(next).copied();
        }
        // The line may go on with something that started above it.
        let going_on = || parts[..next].last().filter(|part| part.range().end > self.line_start).copied();
        parts[first_on_line..next].iter().copied().reduce(Span::to).or_else(going_on)
    }
}

/// The `##` lines just above `start`. Other comments may stand among them.
pub(super) fn help_above(comments: &[Comment], code: &str, mut start: usize) -> String {
    let mut lines = Vec::new();
    for comment in comments[..comments.partition_point(|comment| comment.span.range().start < start)].iter().rev() {
        let between = code.get(comment.span.range().end..start).and_then(|text| text.strip_prefix('\n'));
        if !comment.stands_alone || !between.is_some_and(|text| text.bytes().all(|byte| matches!(byte, b' ' | b'\t'))) {
            break;
        }
        // A row of `#` is a ruler.
        lines.extend(comment.text.strip_prefix("##").filter(|text| !text.starts_with('#')).map(str::trim));
        start = comment.span.range().start;
    }
    lines.reverse();
    lines.join("\n")
}
