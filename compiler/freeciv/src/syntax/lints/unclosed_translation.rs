use effects_core::diagnostic::{Lint, Problem};
use effects_core::source::Span;

pub static LINT: Lint = Lint {
    name: "unclosed_translation",
    summary: "a `_(\"text\"` without its `)`",
    explanation: "Freeciv reads the text all the same, but the tools that collect text for translators may miss it.",
    bad: "[building_temple]\nname = _(\"Temple\"\n",
    good: "[building_temple]\nname = _(\"Temple\")\n",
};

pub fn problem(span: Span) -> Problem {
    Problem::lint(&LINT, span, "this `_(` is never closed")
        .help("add `)` directly after the closing quote")
        .fix(span.end(), ")")
}
