//! Shows a problem with the lines that it is about.

use annotate_snippets::{Annotation, AnnotationKind, Group, Level, Renderer, Snippet};

use super::Problem;
use crate::source::{Sources, Span};
use crate::text::{is_control, printable};

impl Problem {
    /// The whole message, with terminal colours if `colour`.
    #[must_use]
    pub fn render(&self, sources: &Sources, colour: bool) -> String {
        let level = if self.is_error { Level::ERROR } else { Level::WARNING };
        let mut title = level.primary_title(printable(&self.message));
        if let Some(lint) = self.lint {
            title = title.id(lint.name);
        }
        let primary = self.span.map(|span| snippet(sources, span, AnnotationKind::Primary, ""));
        let related = self.related.iter().map(|(span, label)| snippet(sources, *span, AnnotationKind::Context, label));
        let group = Group::with_title(title)
            .elements(primary.into_iter().chain(related))
            .elements(self.notes.iter().map(|note| Level::NOTE.message(printable(note))))
            .elements(self.help.iter().map(|help| Level::HELP.message(printable(help))));
        if colour { Renderer::styled() } else { Renderer::plain() }.render(&[group])
    }
}

/// The renderer has pictures for ASCII's controls. The others get a stand-in of the same length.
fn without_controls(line: &str) -> String {
    let stand_in = |c: char| if c.len_utf8() == 2 { '¿' } else { char::REPLACEMENT_CHARACTER };
    line.chars().map(|c| if !c.is_ascii() && is_control(c) { stand_in(c) } else { c }).collect()
}

/// The first line of `span`: the rest of a long string or table would bury the point.
fn snippet<'a>(sources: &'a Sources, span: Span, kind: AnnotationKind, label: &str) -> Snippet<'a, Annotation<'a>> {
    let file = &sources[span.file];
    let marked = span.range();
    let line = file.line_around(marked.start);
    let annotation = kind.span(marked.start - line.start..marked.end.min(line.end) - line.start);
    Snippet::source(without_controls(&file.text[line]))
        .path(printable(&file.shown))
        .line_start(file.line_and_column(span).0 as usize)
        .annotation(annotation.label((!label.is_empty()).then(|| printable(label))))
}
