//! Builds formulas from the grammar's flat runs of terms and operators. It never builds one past the limit on depth,
//! so that no later stage can overflow its stack.

use std::iter::Peekable;

use effects_core::diagnostic::Problem;
use effects_core::source::Span;
use pest::iterators::Pairs;

use super::build::Builder;
use super::formula::{Binary, Formula, Shape};
use super::grammar::{Pair, Parts, Rule};
use crate::limits::MAX_DEPTH;

type Run<'a> = Peekable<Pairs<'a, Rule>>;

/// From loosest to tightest.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Level {
    Otherwise,
    Or,
    And,
    Not,
    Comparison,
    Sum,
    Product,
    Sign,
}

/// A formula and its depth. Building gives `None` once that is past the limit.
struct Deep(Formula, usize);

fn deep(shape: Shape, span: Span, below: usize) -> Option<Deep> {
    (below < MAX_DEPTH).then_some(Deep(Formula { shape, span }, below + 1))
}

/// An operator's level, that of its right side, and what it is unless it is `and` or `or`.
fn operator(text: &str) -> (Level, Level, Option<Binary>) {
    let comparison = |binary| (Level::Comparison, Level::Sum, Some(binary));
    match text {
        "=" => comparison(Binary::Equal),
        "and" | "&&" => (Level::And, Level::Not, None),
        "or" | "||" => (Level::Or, Level::And, None),
        "+" => (Level::Sum, Level::Product, Some(Binary::Add)),
        "-" => (Level::Sum, Level::Product, Some(Binary::Subtract)),
        "*" => (Level::Product, Level::Sign, Some(Binary::Multiply)),
        "/" => (Level::Product, Level::Sign, Some(Binary::Divide)),
        "!=" => comparison(Binary::NotEqual),
        "<" => comparison(Binary::Less),
        "<=" => comparison(Binary::AtMost),
        ">" => comparison(Binary::Greater),
        ">=" => comparison(Binary::AtLeast),
        "has" => comparison(Binary::Has),
        "in" => comparison(Binary::In),
        "otherwise" => (Level::Otherwise, Level::Or, Some(Binary::Otherwise)),
        _ => unreachable!("the grammar has no other operator"),
    }
}

impl Builder<'_> {
    pub(super) fn formula(&mut self, pair: Pair<'_>) -> Formula {
        let span = self.span(&pair);
        self.whole(pair, 0).map_or_else(
            || {
                let message = format!("this formula is deeper than the limit of {MAX_DEPTH} steps");
                let help = "give parts of it names with `let`, or use a table or a line for each case";
                self.problems.push(Problem::error(span, message).help(help));
                Formula { shape: Shape::Error, span }
            },
            |Deep(formula, _)| formula,
        )
    }

    pub(super) fn formula_among(&mut self, parts: &Parts<'_>) -> Option<Formula> {
        parts.get(Rule::formula).map(|formula| self.formula(formula))
    }

    pub(super) fn arguments_among(&mut self, parts: &Parts<'_>) -> Vec<Formula> {
        let Some(arguments) = parts.get(Rule::arguments) else { return Vec::new() };
        Parts::of(arguments).all(Rule::formula).map(|argument| self.formula(argument)).collect()
    }

    /// `above` is how many steps are known to stand above it.
    fn whole(&mut self, pair: Pair<'_>, above: usize) -> Option<Deep> {
        let mut run = pair.into_inner().peekable();
        match run.next_if(|first| first.as_rule() == Rule::conditional) {
            Some(conditional) => self.conditional(conditional, above),
            None => self.operation(&mut run, Level::Otherwise, above),
        }
    }

    fn conditional(&mut self, pair: Pair<'_>, above: usize) -> Option<Deep> {
        let parts = Parts::of(pair);
        let starts: Vec<_> = parts.all(Rule::kw_if).map(|word| self.span(&word)).collect();
        let mut formulas =
            parts.all(Rule::formula).map(|part| self.whole(part, above + 1)).collect::<Option<Vec<_>>>()?;
        let mut rest = self.whole(parts.last(), above + 1)?;
        for start in starts.into_iter().rev() {
            let (then, condition) = (formulas.pop()?, formulas.pop()?);
            let (span, below) = (start.to(rest.0.span), rest.1.max(then.1).max(condition.1));
            rest = deep(Shape::If(Box::new([condition.0, then.0, rest.0])), span, below)?;
        }
        Some(rest)
    }

    /// Takes operators from `run` for as long as they are no looser than `loosest`.
    fn operation(&mut self, run: &mut Run<'_>, loosest: Level, above: usize) -> Option<Deep> {
        if above > MAX_DEPTH {
            return None;
        }
        let mut left = self.prefixed(run, loosest, above)?;
        let mut previous = None;
        while let Some(pair) = run.next_if(|pair| operator(pair.as_str()).0 >= loosest) {
            let (level, right_level, binary) = operator(pair.as_str());
            let at = self.span(&pair);
            self.habit(&pair);
            let Deep(right, right_depth) = self.operation(run, right_level, above + 1)?;
            let Deep(formula, depth) = left;
            let (span, below) = (formula.span.to(right.span), depth.max(right_depth));
            let goes_on = previous.replace(level) == Some(level);
            left = match (binary, formula.shape) {
                (Some(_), _) if goes_on && level == Level::Comparison => {
                    let problem = Problem::error(at, "comparisons do not chain");
                    self.problems.push(problem.help(if binary == Some(Binary::In) {
                        "if this names a group, move it before `when`"
                    } else {
                        "join two with `and`, as in `10 < Level and Level < 20`"
                    }));
                    deep(Shape::Error, span, below)?
                }
                (None, Shape::And(mut parts) | Shape::Or(mut parts)) if goes_on => {
                    parts.push(right);
                    let shape = if level == Level::And { Shape::And(parts) } else { Shape::Or(parts) };
                    deep(shape, span, (depth - 1).max(right_depth))?
                }
                (binary, shape) => {
                    let sides = [Formula { shape, span: formula.span }, right];
                    let shape = match binary {
                        Some(binary) => Shape::Binary(binary, at, Box::new(sides)),
                        None if level == Level::And => Shape::And(sides.into()),
                        None => Shape::Or(sides.into()),
                    };
                    deep(shape, span, below)?
                }
            };
        }
        Some(left)
    }

    fn prefixed(&mut self, run: &mut Run<'_>, loosest: Level, above: usize) -> Option<Deep> {
        let Some(prefix) = run.next_if(|pair| pair.as_rule() == Rule::prefix) else { return self.term(run, above) };
        let (at, is_sign) = (self.span(&prefix), prefix.as_str() == "-");
        let Deep(operand, depth) =
            self.operation(run, if is_sign { Level::Sign } else { loosest.max(Level::Not) }, above + 1)?;
        let span = at.to(operand.span);
        if prefix.as_str() == "!" {
            let problem = Problem::error(at, "`!` is written `not`").help("write `not`");
            // Elsewhere `!a = b` would compare `!a`.
            let is_clear = loosest <= Level::Not && !matches!(operand.shape, Shape::Binary(..));
            self.problems.push(if is_clear { problem.fix(at, self.spaced(at, "not")) } else { problem });
        } else if !is_sign && loosest > Level::Not {
            self.problems.push(Problem::error(span, "`not` needs brackets here").help("write `(not ...)`"));
        }
        deep(if is_sign { Shape::Negate(operand.into()) } else { Shape::Not(operand.into()) }, span, depth)
    }

    fn habit(&mut self, operator: &Pair<'_>) {
        let meant = match operator.as_str() {
            "&&" => "and",
            "||" => "or",
            _ => return,
        };
        let span = self.span(operator);
        let problem = Problem::error(span, format!("`{}` is written `{meant}`", operator.as_str()));
        self.problems.push(problem.help(format!("write `{meant}`")).fix(span, self.spaced(span, meant)));
    }

    /// `word`, with the blanks that it needs in place of `span`.
    fn spaced(&self, span: Span, word: &str) -> String {
        let gap = |is_there| if is_there { "" } else { " " };
        let before = self.code[..span.range().start].ends_with([' ', '\n', '\t', '(', '&', '|']);
        format!("{}{word}{}", gap(before), gap(self.code[span.range().end..].starts_with([' ', '\n', '\t'])))
    }

    fn term(&mut self, run: &mut Run<'_>, above: usize) -> Option<Deep> {
        let first = run.next()?;
        let span = self.span(&first);
        let mut term = match first.as_rule() {
            Rule::number => deep(Shape::Number(self.number(&first).value), span, 0)?,
            Rule::bracket => {
                let Deep(inner, depth) = self.whole(first.into_inner().next()?, above + 1)?;
                deep(Shape::Bracket(inner.into()), span, depth)?
            }
            Rule::list => {
                let (members, depth) = self.each(first, above)?;
                deep(Shape::List(members), span, depth)?
            }
            _ => self.named(&first, run, above)?,
        };
        while let Some(member) = run.next_if(|pair| pair.as_rule() == Rule::member) {
            let span = span.to(self.span(&member));
            let mut parts = member.into_inner();
            let name = self.word(&parts.next()?);
            let (arguments, depth) = match parts.next() {
                Some(arguments) => self.each(arguments, above).map(|(arguments, depth)| (Some(arguments), depth))?,
                None => (None, 0),
            };
            term = deep(Shape::Member(term.0.into(), name, arguments), span, term.1.max(depth))?;
        }
        Some(term)
    }

    fn named(&mut self, name: &Pair<'_>, run: &mut Run<'_>, above: usize) -> Option<Deep> {
        let name = self.word(name);
        let Some(call) = run.next_if(|pair| matches!(pair.as_rule(), Rule::arguments | Rule::fold)) else {
            let span = name.span;
            let shape = match name.text.as_str() {
                "true" => Shape::Flag(true),
                "false" => Shape::Flag(false),
                "none" => Shape::None,
                _ => Shape::Name(name, None),
            };
            return deep(shape, span, 0);
        };
        let span = name.span.to(self.span(&call));
        let variable =
            (call.as_rule() == Rule::fold).then(|| self.parameter_name(&Parts::of(call.clone()).one(Rule::new_name)));
        let (mut formulas, depth) = self.each(call, above)?;
        let shape = match variable {
            Some(variable) => {
                let (term, over) = (formulas.pop()?.into(), formulas.pop()?.into());
                Shape::Fold { function: name, variable, over, term }
            }
            None => Shape::Name(name, Some(formulas)),
        };
        deep(shape, span, depth)
    }

    /// The formulas that `pair` holds, and the depth of the deepest.
    fn each(&mut self, pair: Pair<'_>, above: usize) -> Option<(Vec<Formula>, usize)> {
        let (mut formulas, mut deepest) = (Vec::new(), 0);
        for part in pair.into_inner().filter(|part| part.as_rule() == Rule::formula) {
            let Deep(formula, depth) = self.whole(part, above + 1)?;
            formulas.push(formula);
            deepest = deepest.max(depth);
        }
        Some((formulas, deepest))
    }
}
