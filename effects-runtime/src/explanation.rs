//! The iterator that `explain` returns.

use core::fmt::{self, Debug};
use core::iter::FusedIterator;

use crate::arithmetic::{Formula, Ledger, Line, Lines, Term, clamp, scale};
use crate::support::Recording;
use crate::{Decimal, Op, Part, Place, Rule, Ruleset, Status};

/// The [`Part`]s of one amount, in the order in which they apply.
///
/// For built-in rules it allocates nothing, and it never borrows the facts.
#[derive(Clone)]
#[must_use = "iterators do nothing unless consumed"]
pub struct Explanation<'a, R: Ruleset> {
    formula: Formula,
    declared_at: Option<Place<'a>>,
    hits: Hits<'a, R>,
    ledger: Ledger,
    next: Next,
    /// The sum of `applied` so far.
    accounted: i64,
}

#[derive(Clone)]
enum Hits<'a, R: Ruleset> {
    Recorded(&'a [Rule<'a>], R::Recording),
    #[cfg(feature = "__load")]
    Listed(alloc::vec::Vec<(Rule<'a>, Term)>),
}

#[derive(Clone, Copy)]
enum Next {
    Base,
    Rule(usize),
    Nothing,
}

impl<'a, R: Ruleset> Explanation<'a, R> {
    #[doc(hidden)]
    pub fn recorded(
        formula: Formula,
        declared_at: Option<Place<'a>>,
        rules: &'a [Rule<'a>],
        recording: R::Recording,
    ) -> Self {
        Self::new(formula, declared_at, Hits::Recorded(rules, recording))
    }

    #[cfg(feature = "__load")]
    pub(crate) fn listed(hits: crate::support::Listing<'a>) -> Self {
        Self::new(hits.formula, hits.declared_at, Hits::Listed(hits.rules))
    }

    fn new(formula: Formula, declared_at: Option<Place<'a>>, hits: Hits<'a, R>) -> Self {
        let ledger = Ledger::new(formula.steps(), &hits);
        Self { formula, declared_at, hits, ledger, next: Next::Base, accounted: 0 }
    }

    fn base(&mut self) -> Option<Part<'a>> {
        let status = self.ledger.enter_base(self.formula.base());
        if self.formula.base == 0 {
            return None;
        }
        let rule = self.pseudo_rule(Op::Base, "base")?;
        Some(self.part(rule, Decimal::from_thousandths(self.formula.base.into()), status))
    }

    fn limit(&mut self) -> Option<Part<'a>> {
        let (least, greatest) = self.formula.limits;
        let excess = self.whole() - i128::from(clamp(self.whole(), least, greatest));
        if excess == 0 {
            return None;
        }
        let rule = self.pseudo_rule(Op::Limit, if excess > 0 { "upper limit" } else { "lower limit" })?;
        Some(self.part(rule, Decimal::from_thousandths(excess.saturating_mul(-1000)), Status::Limited))
    }

    /// The total so far, truncated.
    fn whole(&self) -> i128 {
        scale::<1_000_000>(self.ledger.total(), 1)
    }

    /// An effect that is declared nowhere has no base, and only a rule can take it past a limit.
    fn pseudo_rule(&self, op: Op, source: &'a str) -> Option<Rule<'a>> {
        let place = self.declared_at.or_else(|| self.hits.starting_at(0).next().map(|(_, rule, _)| rule.place()))?;
        Some(Rule::new(0, source, "", place.file(), place.line(), place.column()).with(op, None, None))
    }

    /// A part that is credited with the change in the running total, so the parts always add up.
    fn part(&mut self, rule: Rule<'a>, value: Decimal, status: Status) -> Part<'a> {
        let total = if rule.op() == Op::Limit {
            clamp(self.whole(), self.formula.limits.0, self.formula.limits.1).into()
        } else {
            // Wide enough for any sum of Freeciv rules, and narrow enough to subtract.
            let bound = i64::MAX / 2;
            i64::try_from(self.whole().clamp((-bound).into(), bound.into())).unwrap_or(bound)
        };
        let applied = total - core::mem::replace(&mut self.accounted, total);
        // Only compiled rules have a slot, and a loaded rule's part must equal theirs.
        Part { rule: rule.with(rule.op(), rule.group, None), value, applied, status }
    }
}

impl<'a, R: Ruleset> Iterator for Explanation<'a, R> {
    type Item = Part<'a>;

    fn next(&mut self) -> Option<Part<'a>> {
        match self.next {
            Next::Base => {
                self.next = Next::Rule(0);
                self.base().or_else(|| self.next())
            }
            Next::Rule(start) => {
                let hit = self.hits.starting_at(start).next();
                let Some((index, rule, term)) = hit else {
                    self.next = Next::Nothing;
                    return self.limit();
                };
                self.next = Next::Rule(index + 1);
                let status = self.ledger.enter(&self.hits, index, &term.line());
                Some(self.part(rule, Decimal::from_thousandths(term.value), status))
            }
            Next::Nothing => None,
        }
    }
}

impl<R: Ruleset> FusedIterator for Explanation<'_, R> {}

impl<R: Ruleset> Debug for Explanation<'_, R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.clone()).finish()
    }
}

impl<'a, R: Ruleset> Hits<'a, R> {
    fn starting_at(&self, start: usize) -> impl Iterator<Item = (usize, Rule<'a>, Term)> {
        let end = match self {
            Self::Recorded(rules, _) => rules.len(),
            #[cfg(feature = "__load")]
            Self::Listed(hits) => hits.len(),
        };
        (start..end).filter_map(move |index| match self {
            Self::Recorded(rules, recording) => recording.holds(index).then(|| {
                let rule = rules[index];
                let value = rule.scaled_slot.map_or(rule.value().thousandths(), |slot| recording.scaled_value(slot));
                (index, rule, Term { op: rule.op(), group: rule.group, value })
            }),
            #[cfg(feature = "__load")]
            Self::Listed(hits) => Some((index, hits[index].0, hits[index].1)),
        })
    }
}

impl<R: Ruleset> Lines for Hits<'_, R> {
    fn of(&self, op: Op) -> impl Iterator<Item = (usize, Line)> {
        self.starting_at(0).filter(move |(_, _, term)| term.op == op).map(|(index, _, term)| (index, term.line()))
    }
}
