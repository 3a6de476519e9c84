//! The values that each `expect` compares, and how they came about.

use effects_core::explaining::Explainer;
use effects_core::model::ExprKind;
use effects_core::source::{FileId, Span};
use effects_core::testing::{Expectation, ToldSide};
use effects_core::text::boundary_before;

use super::markdown::{block, paragraphs};
use super::ruleset::Ruleset;
use super::trials::Trials;
use crate::answers::{Hover, InlayHint, Position};

/// Each explanation takes a copy of the ruleset's book. Past these, hovering the `expect` still gives one.
const MOST_TOOLTIPS: usize = 200;
const MOST_LINES: usize = 200;
/// A set may have thousands of values.
const LONGEST_VALUE: usize = 60;

pub(super) fn hints(ruleset: &Ruleset, trials: &Trials, file: FileId) -> Vec<InlayHint> {
    let sides: Vec<_> = sides(ruleset, trials, |expectation| expectation.file == file).collect();
    if sides.is_empty() {
        return Vec::new();
    }
    let explainer = Explainer::new(&ruleset.model, &ruleset.sources);
    let hint = |(position, (span, expectation, side)): (usize, &(Span, &Expectation, ToldSide<'_>))| {
        let shown = &side.value[..boundary_before(&side.value, LONGEST_VALUE)];
        InlayHint {
            at: Position { file, offset: span.range().end },
            label: format!("\u{2192} {shown}{}", if shown.len() < side.value.len() { "..." } else { "" }),
            tooltip: (position < MOST_TOOLTIPS).then(|| explanation(&explainer, expectation, side)),
        }
    };
    sides.iter().enumerate().map(hint).collect()
}

/// That of the side at the cursor. Elsewhere in an `expect`, those of all its sides.
pub(super) fn explanation_at(ruleset: &Ruleset, trials: &Trials, at: Position) -> Option<Hover> {
    let is_here = |span: Span| at.touches(span);
    ruleset.model.tests.iter().flat_map(|test| &test.steps).find(|(_, span)| is_here(*span))?;
    let mut sides: Vec<_> = sides(ruleset, trials, is_here).collect();
    let mut span = sides.first()?.1.span;
    if let Some(position) = sides.iter().position(|(span, ..)| is_here(*span)) {
        sides = vec![sides.swap_remove(position)];
        span = sides[0].0;
    }
    let explainer = Explainer::new(&ruleset.model, &ruleset.sources);
    let each =
        sides.iter().take(MOST_TOOLTIPS).map(|(_, expectation, side)| explanation(&explainer, expectation, side));
    Some(Hover { span, markdown: paragraphs(each) })
}

/// What is worked out in each `expect` whose span `is_chosen`.
fn sides<'a>(
    ruleset: &'a Ruleset,
    trials: &'a Trials,
    is_chosen: impl Fn(Span) -> bool,
) -> impl Iterator<Item = (Span, &'a Expectation, ToldSide<'a>)> {
    let chosen = trials.all(ruleset).iter().filter(move |(_, expectation)| is_chosen(expectation.span));
    chosen.flat_map(|(test, expectation)| {
        let sides = expectation.told_sides(&ruleset.model, &ruleset.model.tests[*test], &ruleset.sources);
        let worked_out = sides.filter(|side| !matches!(side.expr.kind(), ExprKind::Constant(_)));
        worked_out.filter_map(move |side| Some((side.expr.span()?, expectation, side)))
    })
}

fn explanation(explainer: &Explainer<'_>, expectation: &Expectation, side: &ToldSide<'_>) -> String {
    let tree = format!("{:#}", expectation.explain(side, explainer));
    let rest = tree.lines().count().checked_sub(MOST_LINES + 1).map(|more| format!("And {} more lines.", more + 1));
    paragraphs([block("text", tree.lines().take(MOST_LINES).map(str::to_owned)), rest.unwrap_or_default()])
}
