//! Comments that keep an effect within a range: `; effects: range(Make_Content, 0..6)`.

use std::cell::LazyCell;
use std::collections::HashMap;

use effects_core::diagnostic::{Problem, Report};
use effects_core::model::{EffectId, Model};
use effects_core::source::{Sources, Span};
use effects_freeciv::dialect::{RULE_FORMS, RealGames};
use effects_freeciv::syntax::marked_comments;

use super::extremes::{BUDGET, Extreme, Ranges};

/// How many of the rules that count a message points at.
const MOST_RULES_SHOWN: usize = 8;

struct Pin {
    effect: EffectId,
    least: Option<i32>,
    greatest: Option<i32>,
    span: Span,
}

/// Call it while the report has only the lowering's problems: amounts mean nothing if a rule has an error.
pub(crate) fn check(model: &Model, games: &RealGames, sources: &Sources, report: &mut Report) {
    let is_sound = !report.has_errors();
    let ranges = LazyCell::new(|| Ranges::new(model.clone(), games.clone()));
    let mut found = HashMap::new();
    for span in marked_comments(sources, RULE_FORMS) {
        let pin = match Pin::read(sources.text(span), span, model) {
            Some(Ok(pin)) if is_sound => pin,
            Some(Err(problem)) => {
                report.push(*problem);
                continue;
            }
            _ => continue,
        };
        for (limit, is_least) in [(pin.least, true), (pin.greatest, false)] {
            let Some(limit) = limit else { continue };
            let search = if is_least { Ranges::least } else { Ranges::greatest };
            let extreme = found.entry((pin.effect, is_least)).or_insert_with(|| search(&ranges, pin.effect, BUDGET));
            report.extend(pin.breach(&ranges, extreme, limit, is_least));
        }
    }
}

impl Pin {
    /// `None` if the comment is about something else.
    fn read(comment: &str, span: Span, model: &Model) -> Option<Result<Self, Box<Problem>>> {
        let text = comment.trim_start();
        let inside = text.strip_prefix("range")?.trim_start().strip_prefix('(')?;
        let start = span.range().end - text.len();
        let span = Span::new(span.file, start..start + text.trim_end().len());
        let Some((name, least, greatest)) = parts(inside) else {
            let problem = Problem::error(span, "this is no range that can be held");
            let help = "write an effect, its least and its greatest amount, as in `range(Make_Content, 0..6)`";
            return Some(Err(Box::new(problem.help(help))));
        };
        let names = model.effects.iter().map(|effect| &*effect.name.rule_name);
        let Some(effect) = names.clone().position(|known| known.eq_ignore_ascii_case(name)) else {
            let problem = Problem::error(span, format!("unknown effect `{name}`"));
            return Some(Err(Box::new(problem.suggest(name, names, "`effects list` shows the effects"))));
        };
        Some(Ok(Self { effect: EffectId(effect), least, greatest, span }))
    }

    fn breach(&self, ranges: &Ranges, extreme: &Extreme, limit: i32, is_least: bool) -> Option<Problem> {
        let interpreter = ranges.interpreter();
        let name = &interpreter.model()[self.effect].name.rule_name;
        let is_past = |amount: i32| if is_least { amount < limit } else { amount > limit };
        let side = if is_least { "below" } else { "above" };
        if !is_past(extreme.reached) {
            let problem = Problem::error(self.span, format!("cannot tell whether `{name}` goes {side} {limit}"))
                .note(format!(
                    "the search reached {}, and ruled out only what is {side} {}",
                    extreme.reached, extreme.bound
                ))
                .help(format!("`effects range RULESET {name} --budget STEPS` searches for longer"));
            return is_past(extreme.bound).then_some(Problem { is_error: false, ..problem });
        }
        let message = format!("`{name}` can reach {}, which is {side} the pinned {limit}", extreme.reached);
        let mut problem = Problem::error(self.span, message);
        let terms = interpreter.query(&extreme.witness).account(self.effect, 0, Vec::new())?.terms;
        for term in terms.iter().take(MOST_RULES_SHOWN) {
            problem = problem.related(term.rule.span, "this counts");
        }
        Some(problem.help(format!("`effects range RULESET {name}` shows the facts; mend the rules, or move the pin")))
    }
}

/// Takes `Make_Content, 0..6)` apart. One end may be left open.
fn parts(text: &str) -> Option<(&str, Option<i32>, Option<i32>)> {
    let (name, range) = text.split_once(')')?.0.split_once(',')?;
    let (least, greatest) = range.split_once("..")?;
    let end = |text: &str| Some(text.trim()).filter(|text| !text.is_empty()).map(str::parse::<i32>).transpose();
    let (least, greatest) = (end(least).ok()?, end(greatest).ok()?);
    let is_range =
        least.or(greatest).is_some() && least.zip(greatest).is_none_or(|(least, greatest)| least <= greatest);
    is_range.then_some((name.trim(), least, greatest))
}
