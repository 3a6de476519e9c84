//! Going over the members of a set.

use super::planner::Planner;
use super::values::{Data, Lowered};
use crate::model::{Expr, Fold, Ratio, Rounding, VariableId};
use crate::plan::graph::{FALSE, Graph, Loop, Number, ONE, Pending, ZERO};
use crate::plan::node::{Binary, LoopId, NodeId, Operation};
use crate::plan::range::Range;
use crate::plan::step::How;

/// Up to so many members, a term is written out for each, and what is constant for one folds away.
const MOST_MEMBERS_UNROLLED: usize = 32;
/// The same, where any of them may not be in the set, so that a loop would skip work.
const MOST_POSSIBLE_MEMBERS_UNROLLED: usize = 4;
/// Loops within loops multiply the time of a query, where unrolled terms can share their work.
const DEEPEST_LOOP: u32 = 2;

/// A fold's term for one member, or for all of them in a loop.
struct Term {
    within: Option<LoopId>,
    /// Whether the member is in the set, and the term is not `none`.
    counts: NodeId,
    position: NodeId,
    value: Lowered,
}

struct Over<'a> {
    words: Vec<NodeId>,
    /// The size of the kind.
    count: usize,
    variable: VariableId,
    term: &'a Expr,
    is_sum: bool,
}

impl Planner<'_> {
    pub(super) fn fold(&mut self, fold: Fold, variable: VariableId, over: &Expr, term: &Expr) -> Lowered {
        let (Lowered { known, data: Data::Set(words), .. }, Some(kind)) = (self.lower(over), over.ty().kind()) else {
            return Lowered::NONE;
        };
        let over = Over { words, count: self.model[kind].values.len(), variable, term, is_sum: fold == Fold::Sum };
        let terms = self.terms(&over);
        let graph = &mut self.graph;
        let value = match fold {
            Fold::Sum => graph.sum(&terms),
            Fold::Product => Lowered::certain(Data::Number(graph.total(How::Multiply, &terms))),
            Fold::Count => Lowered::certain(Data::Number(Number::whole(graph.count_flags(&terms, true)))),
            Fold::Any => {
                let count = graph.count_flags(&terms, true);
                Lowered::flag(graph.less(ZERO, count))
            }
            Fold::All => {
                let count = graph.count_flags(&terms, false);
                Lowered::flag(graph.equal(count, ZERO))
            }
            Fold::Min | Fold::Max => {
                let extreme = graph.total(if fold == Fold::Min { How::Lower } else { How::Raise }, &terms);
                let first = self.first_member(&over, None);
                self.graph.only_if(first.known, Lowered::certain(Data::Number(extreme)))
            }
            Fold::Best => {
                let greatest = Lowered::certain(Data::Number(graph.total(How::Raise, &terms)));
                let greatest = self.shared(greatest, &|| "greatest".to_owned());
                self.first_member(&over, Some(greatest.number()))
            }
        };
        let value = self.shared(value, &|| "fold".to_owned());
        self.graph.only_if(known, value)
    }

    fn terms(&mut self, over: &Over<'_>) -> Vec<Term> {
        let is_fixed = over.words.iter().all(|&word| self.graph.constant(word).is_some());
        let may_have = |position: &usize| {
            self.graph.constant(over.words[position / 64]).is_none_or(|word| word >> (position % 64) & 1 == 1)
        };
        let members: Vec<_> = (0..over.count).filter(may_have).collect();
        let most = if is_fixed { MOST_MEMBERS_UNROLLED } else { MOST_POSSIBLE_MEMBERS_UNROLLED };
        self.budget.unrolling += 1;
        let terms = if members.len() <= most || self.graph.depth >= DEEPEST_LOOP {
            let mut terms = Vec::new();
            for member in members {
                let (position, bit) = (self.graph.integer(member as i128), 1 << (member % 64));
                let is_member = self.graph.bits(over.words[member / 64], bit, bit);
                let term = self.term(over, None, position);
                terms.push(Term { counts: self.graph.both(is_member, term.counts), ..term });
            }
            terms
        } else {
            let most = over.words.iter().map(|&word| self.graph.most_members(word)).sum::<usize>().min(members.len());
            let id = self.graph.add_loop(Loop::Members { words: over.words.clone(), most });
            let position = self.graph.ranged(Operation::Variable(id, 0), Range::new(0, over.count as i128 - 1));
            vec![self.in_loop(|planner| planner.term(over, Some(id), position))]
        };
        self.budget.unrolling -= 1;
        terms.into_iter().filter(|term| term.counts != FALSE).collect()
    }

    fn term(&mut self, over: &Over<'_>, within: Option<LoopId>, position: NodeId) -> Term {
        let member = Lowered::certain(Data::One { position, count: over.count });
        // The shortcut of a term in a loop would hold for only one turn.
        let value = self.with_variables([(over.variable, member)], |planner| {
            if within.is_none() && over.is_sum { planner.with_shortcut(over.term) } else { planner.lower(over.term) }
        });
        Term { within, counts: value.known, position, value }
    }

    /// The earliest member whose term counts, and is `wanted` if that is given.
    fn first_member(&mut self, over: &Over<'_>, wanted: Option<Number>) -> Lowered {
        let (terms, graph) = (self.terms(over), &mut self.graph);
        let feed = |term: Term| {
            let is_wanted = wanted.map(|wanted| graph.compare(Binary::Equal, term.value.number(), wanted));
            let test = graph.both(term.counts, is_wanted.unwrap_or(term.counts));
            Pending::feed(term.within, test, 0, How::Lower, term.position)
        };
        let feeds = terms.into_iter().map(feed).collect();
        let none = graph.integer(over.count as i128);
        let first = graph.tally(vec![none], feeds).expect("nothing is added").slots[0];
        graph.one(first, over.count)
    }
}

impl Graph {
    fn sum(&mut self, terms: &[Term]) -> Lowered {
        let values: Vec<_> = terms.iter().map(|term| term.value.clone()).collect();
        self.through_shortcuts(&values, &|graph, values| {
            let terms: Vec<_> =
                terms.iter().zip(values).map(|(term, value)| Term { value: value.clone(), ..*term }).collect();
            Lowered::certain(Data::Number(graph.total(How::Add, &terms)))
        })
    }

    /// How many of the terms are `wanted`.
    fn count_flags(&mut self, terms: &[Term], wanted: bool) -> NodeId {
        let feed = |term: &Term| {
            let flag = if let Data::Flag(flag) = term.value.data { flag } else { FALSE };
            let flag = if wanted { flag } else { self.not(flag) };
            Pending::feed(term.within, self.both(term.counts, flag), 0, How::Add, ONE)
        };
        let feeds = terms.iter().map(feed).collect();
        self.tally(vec![ZERO], feeds).expect("a kind is small").slots[0]
    }

    /// The sum, product, greatest or least of the terms. Without any, the last two are some number.
    fn total(&mut self, how: How, terms: &[Term]) -> Number {
        if how == How::Multiply
            && terms.iter().all(|term| term.within.is_none())
            && terms.len() <= MOST_POSSIBLE_MEMBERS_UNROLLED
        {
            return terms.iter().fold(Number::whole(ONE), |product, term| {
                let factor = self.select_number(term.counts, term.value.number(), Number::whole(ONE));
                self.calculate(Binary::Multiply, product, factor)
            });
        }
        let numbers: Vec<_> = terms.iter().map(|term| term.value.number()).collect();
        let feeds = |values: Vec<NodeId>| {
            terms
                .iter()
                .zip(values)
                .map(|(term, value)| Pending::feed(term.within, term.counts, 0, how, value))
                .collect()
        };
        if let Some((numerators, denominator)) = self.over_one_denominator(&numbers).filter(|_| how != How::Multiply) {
            let range = numerators.iter().map(|&numerator| self[numerator].range).reduce(Range::hull);
            let start = self.integer(range.map_or(0, |range| start(how, range)));
            if let Some(total) = self.tally(vec![start], feeds(numerators)) {
                return self.over(total.slots[0], denominator);
            }
        }
        let start = self.number(Ratio::whole(start(how, Range::ANY)));
        let (start, fractions) =
            (self.fraction(start), numbers.into_iter().map(|number| self.fraction(number)).collect());
        let total = self.tally(vec![start], feeds(fractions)).expect("fractions saturate").slots[0];
        if let (How::Multiply, Some(range)) = (how, self.product_range(terms)) {
            self.narrow(total, range);
        }
        Number::Fraction(total)
    }

    /// Whole numbers that a product of any of these terms lies between, if such fit.
    fn product_range(&self, terms: &[Term]) -> Option<Range> {
        let (mut bound, mut may_be_negative) = (1_i128, false);
        for term in terms {
            let parts = term.value.number().parts()?;
            let (numerator, denominator) = (self[parts.numerator].range, self[parts.denominator].range);
            let factor = Rounding::Ceil.divide_wide(numerator.magnitude(), denominator.least).max(1);
            bound = bound.checked_mul(factor.checked_pow(self.most_turns(term.within).try_into().ok()?)?)?;
            may_be_negative |= numerator.least < 0;
        }
        Some(Range::new(if may_be_negative { -bound } else { 0 }, bound))
    }
}

/// What a slot holds before any term, if the terms are within `range`.
fn start(how: How, range: Range) -> i128 {
    match how {
        How::Raise => range.least,
        How::Lower => range.greatest,
        How::Add | How::Join => 0,
        How::Multiply | How::Scale { .. } => 1,
    }
}
