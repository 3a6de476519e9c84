//! Shows a problem with the lines that it is about.

use annotate_snippets::{AnnotationKind, Element, Group, Level, Origin, Renderer, Snippet};

use super::Problem;
use crate::source::{Sources, Span};
use crate::text::{boundary_before, brief, is_control, printable};

impl Problem {
    /// The whole message, with terminal colours if `colour`.
    #[must_use]
    pub fn render(&self, sources: &Sources, colour: bool) -> String {
        let level = if self.is_error { Level::ERROR } else { Level::WARNING };
        let mut title = level.primary_title(brief(&self.message));
        if let Some(lint) = self.lint {
            title = title.id(lint.name);
        }
        let primary = self.span.map(|span| excerpt(sources, span, AnnotationKind::Primary, ""));
        let related = self.related.iter().map(|(span, label)| excerpt(sources, *span, AnnotationKind::Context, label));
        let group = Group::with_title(title)
            .elements(primary.into_iter().chain(related).flatten())
            .elements(self.notes.iter().map(|note| Level::NOTE.message(brief(note))))
            .elements(self.help.iter().map(|help| Level::HELP.message(brief(help))));
        if colour { Renderer::styled() } else { Renderer::plain() }.render(&[group])
    }
}

/// The renderer has pictures for ASCII's controls. The others get a stand-in of the same length.
fn without_controls(line: &str) -> String {
    let stand_in = |c: char| if c.len_utf8() == 2 { '¿' } else { char::REPLACEMENT_CHARACTER };
    line.chars().map(|c| if !c.is_ascii() && is_control(c) { stand_in(c) } else { c }).collect()
}

/// The first line of `span`: the rest of a long string or table would bury the point.
fn excerpt<'a>(sources: &'a Sources, span: Span, kind: AnnotationKind, label: &str) -> Vec<Element<'a>> {
    // The renderer shortens a long line too, but takes time for all of it.
    const MOST_BYTES_BEFORE: usize = 1000;
    const MOST_BYTES_AFTER: usize = 200;
    let (file, marked) = (&sources[span.file], span.range());
    let line = file.line_around(marked.start);
    let end = boundary_before(&file.text, marked.start + MOST_BYTES_AFTER).min(line.end);
    let (path, (number, column)) = (printable(&file.shown), file.line_and_column(span));
    let label = (!label.is_empty()).then(|| brief(label));
    if marked.start - line.start > MOST_BYTES_BEFORE {
        // A snippet that starts in mid-line would show the wrong column.
        let origin = Origin::path(path).line(number as usize).char_column(column as usize);
        let text = printable(&file.text[marked.start..end]);
        let note = format!("{}: {text}", label.as_deref().unwrap_or("from there the line reads"));
        return vec![origin.into(), Level::NOTE.message(note).into()];
    }
    let annotation = kind.span(marked.start - line.start..marked.end.min(end) - line.start).label(label);
    let snippet = Snippet::source(without_controls(&file.text[line.start..end]));
    vec![snippet.path(path).line_start(number as usize).annotation(annotation).into()]
}
