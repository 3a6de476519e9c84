//! Builds what blocks hold: lines, the clauses of modifiers, and the steps of tests.

use effects_core::diagnostic::Problem;
use effects_core::source::Span;
use effects_core::text::brief;

use super::build::{Builder, RESERVED};
use super::formula::{Binary, Formula, Shape};
use super::grammar::{Pair, Parts, Rule};
use super::recover::{first_word, is_first_on_line, last_word};
use super::tree::{Clause, Line, LineOperator, Per, Place, Priority, Step, Time};

impl Builder<'_> {
    pub(super) fn line(&mut self, pair: Pair<'_>) -> Line {
        let span = self.span(&pair);
        let parts = Parts::of(pair);
        let written = parts.one(Rule::line_operator);
        let operator = match written.as_str() {
            "+" => LineOperator::Plus,
            "-" => LineOperator::Minus,
            "*" => LineOperator::Times,
            "=" => LineOperator::Equals,
            bound if bound.ends_with("least") => LineOperator::AtLeast,
            _ => LineOperator::AtMost,
        };
        let targets = parts.all(Rule::target).map(Parts::of);
        Line {
            targets: targets
                .map(|target| (self.word(&target.one(Rule::name)), self.arguments_among(&target)))
                .collect(),
            operator: (operator, self.span(&written)),
            value: self.value(parts.one(Rule::value), Some(operator)),
            percent: parts.get(Rule::percent).map(|percent| self.span(&percent)),
            per: parts.get(Rule::per).map(|per| self.per(per)),
            group: parts.get(Rule::in_group).map(|group| self.word(&Parts::of(group).last())),
            priority: self.priority_among(&parts),
            when: self.when_among(&parts),
            span,
        }
    }

    /// A product or a quotient, which follows `operator` if it is a line's.
    fn value(&mut self, pair: Pair<'_>, operator: Option<LineOperator>) -> Formula {
        let value = self.formula(pair);
        let what = match value.shape {
            Shape::Binary(Binary::Multiply | Binary::Divide, ..) => return value,
            Shape::If(_) if operator == Some(LineOperator::Equals) => return value,
            Shape::If(_) => "an `if`",
            Shape::Binary(Binary::Add | Binary::Subtract, ..) => "a sum",
            Shape::Binary(Binary::Otherwise, ..) => "`otherwise`",
            Shape::Binary(..) | Shape::And(_) | Shape::Or(_) | Shape::Not(_) => "a condition",
            _ => return value,
        };
        let text = &self.code[value.span.range()];
        let problem = Problem::error(value.span, format!("{what} needs brackets here"));
        // `-a + b` and `*a + b` can be meant in two ways, and one that runs over lines may be an unfinished line.
        // So can `+5 + 10%`.
        let is_percent = self.code[value.span.range().end..].trim_start().starts_with('%');
        let is_unclear =
            what == "a sum" && (is_percent || matches!(operator, Some(LineOperator::Minus | LineOperator::Times)));
        self.problems.push(if text.contains('\n') || is_first_on_line(self.code, value.span.range().start) {
            problem.help("put it in brackets, unless these are two lines and the first is unfinished")
        } else if operator == Some(LineOperator::Equals) && what == "a sum" && self.restates_effect(value.span) {
            problem.help("to change an effect, leave its name out of the value, as in `Damage +5`")
        } else if is_unclear {
            problem.help(format!("write `({})`, or a line for each part", brief(text)))
        } else {
            problem.help(format!("write `({})`", brief(text))).fix(value.span, format!("({text})"))
        });
        value
    }

    /// Whether the value after `=` starts with the name before it, as in `Damage = Damage + 5`.
    fn restates_effect(&self, value: Span) -> bool {
        let before = self.code[..value.range().start].trim_end().trim_end_matches('=').trim_end();
        last_word(before) == first_word(&self.code[value.range()])
    }

    fn per(&mut self, pair: Pair<'_>) -> Per {
        let span = self.span(&pair);
        let parts = Parts::of(pair);
        Per { size: parts.get(Rule::number).map(|size| self.number(&size)), counted: self.formula(parts.last()), span }
    }

    pub(super) fn priority_among(&mut self, parts: &Parts<'_>) -> Option<Priority> {
        let priority = Parts::of(parts.get(Rule::priority)?).last();
        Some(match priority.as_rule() {
            Rule::name => Priority::Named(self.word(&priority)),
            _ => Priority::Number(self.number(&priority)),
        })
    }

    pub(super) fn when_among(&mut self, parts: &Parts<'_>) -> Option<Formula> {
        Some(self.formula(Parts::of(parts.get(Rule::when)?).last()))
    }

    pub(super) fn clause(&mut self, pair: Pair<'_>) -> (Clause, Span) {
        let (span, pair) = (self.span(&pair), Parts::of(pair).last());
        let parts = Parts::of(pair.clone());
        let clause = match pair.as_rule() {
            Rule::modifier_line => Clause::Line(Box::new(self.line(pair))),
            Rule::lasts => Clause::Lasts(parts.all(Rule::time).map(|time| self.time(time)).collect()),
            Rule::stacks => Clause::Stacks(parts.get(Rule::value).map(|most| self.value(most, None))),
            Rule::adds => Clause::Adds(self.value(parts.last(), None)),
            Rule::decays => Clause::Decays(self.time(parts.last())),
            Rule::again => Clause::Again(self.word(&parts.last())),
            Rule::per_source => Clause::PerSource,
            Rule::pulse => Clause::Pulse(
                self.time(parts.one(Rule::time)),
                self.path(&Parts::of(parts.one(Rule::path))),
                self.value(parts.last(), None),
            ),
            Rule::tags => Clause::Tags(self.paths(pair)),
            _ => unreachable!("the grammar has no other clause"),
        };
        (clause, span)
    }

    fn time(&mut self, pair: Pair<'_>) -> Time {
        let parts = Parts::of(pair);
        Time { amount: self.value(parts.one(Rule::value), None), clock: self.word(&parts.last()) }
    }

    pub(super) fn steps(&mut self, pair: Pair<'_>) -> Vec<(Step, Span)> {
        let (mut steps, mut removes) = (Vec::new(), false);
        for part in pair.into_inner() {
            let span = self.span(&part);
            removes |= part.as_rule() == Rule::kw_remove;
            let step = match part.as_rule() {
                Rule::formula => Step::Expect(self.formula(part)),
                Rule::time => Step::Wait(self.time(part)),
                Rule::tagged => Step::RemoveTagged(self.formula(Parts::of(part).last())),
                Rule::given => {
                    let parts = Parts::of(part);
                    Step::Given(self.place(parts.one(Rule::place)), self.formula(parts.last()))
                }
                Rule::instance => {
                    let parts = Parts::of(part);
                    let (place, source) = (self.place(parts.one(Rule::place)), self.formula_among(&parts));
                    if removes { Step::Remove(place, source) } else { Step::Apply(place, source) }
                }
                _ => continue,
            };
            steps.push((step, span));
        }
        steps
    }

    fn place(&mut self, pair: Pair<'_>) -> Place {
        let span = self.span(&pair);
        let parts = Parts::of(pair);
        let actor = parts.get(Rule::word).map(|actor| self.word(&actor));
        if let Some(actor) = actor.as_ref().filter(|actor| actor.text != "self" && RESERVED.contains(&&*actor.text)) {
            let message = format!("`{}` is a keyword, so it cannot name an actor", actor.text);
            self.problems.push(Problem::error(actor.span, message).help("choose another name"));
        }
        Place { actor, name: self.word(&parts.one(Rule::name)), arguments: self.arguments_among(&parts), span }
    }
}
