//! An effect's multiplications, in their order: the higher priority first, and then the larger.

use std::collections::BTreeMap;

use super::planner::Planner;
use super::ranking::{Offer, Side, by_group};
use super::rules::{Line, Placed};
use crate::model::{EffectId, MILLION, Op, Ranking, Ratio, Rounding};
use crate::plan::graph::{FALSE, Loop, Number, ONE, Pending, TRUE, ZERO};
use crate::plan::node::{Binary, LoopId, NodeId, Operation};
use crate::plan::range::Range;
use crate::plan::step::How;

/// Up to so many constants are multiplied in turn, by 1 where they do not count. Of more, only those that count are.
const LONGEST_UNROLLED_CHAIN: usize = 8;

/// What becomes of each product.
#[derive(Clone, Copy)]
struct Each {
    rounding: Rounding,
    unit: i64,
    /// If not, it is only cut, and then multiplying by 1 changes nothing.
    is_rounded: bool,
}

impl<'a> Planner<'a> {
    pub(super) fn multiplied(&mut self, id: EffectId, mut amount: Number) -> Number {
        let (rules, effect) = (self.rules_of(id, Op::Multiply), &self.model[id]);
        let (rounding, unit) = if effect.rounds_each { (effect.rounding, effect.unit) } else { (Rounding::Trunc, 1) };
        let each = Each { rounding, unit, is_rounded: effect.rounds_each };
        let mut lines = self.lines(&rules);
        let needs_ranking = |line: &Line<'_>| {
            line.rule
                .group
                .is_some_and(|group| self.model[group].ranking != Ranking::Best || self.fixed(line).is_none())
        };
        if lines.iter().any(needs_ranking) {
            let offers = self.all_offers(&rules, each);
            return self.in_sorted_order(amount, offers, each);
        }
        lines.sort_by_key(|line| std::cmp::Reverse((line.rule.priority, self.fixed(line))));
        self.settle_groups(&mut lines);

        // Constants whose order is known join into one chain.
        let mut chain: Vec<Line<'_>> = Vec::new();
        for level in lines.chunk_by(|left, right| left.rule.priority == right.rule.priority) {
            let (constants, formulas) = level.split_at(level.partition_point(|line| self.fixed(line).is_some()));
            let needs_sorting = !self.count_alone(formulas, level);
            if !needs_sorting {
                chain.extend_from_slice(constants);
            }
            if formulas.is_empty() {
                continue;
            }
            amount = self.in_fixed_order(amount, &std::mem::take(&mut chain), each);
            amount = if needs_sorting {
                // Each list of offers needs a pass over the instances of its own.
                let rules: Vec<_> =
                    level.iter().map(|line| (0, line.rule)).filter(|(_, rule)| rule.modifier.is_some()).collect();
                let of_instances = self.lines(&rules);
                let lines = level.iter().filter(|line| line.within.is_none()).chain(&of_instances);
                let offers = lines.map(|line| self.offer(line)).collect();
                self.in_sorted_order(amount, offers, each)
            } else {
                formulas
                    .iter()
                    .fold(amount, |amount, line| self.multiplied_if(line.test, amount, line.value.number(), each))
            };
        }
        self.in_fixed_order(amount, &chain, each)
    }

    /// Whether each of a few lines, which end `level`, counts only while no other of the level does.
    fn count_alone(&mut self, lines: &[Line<'_>], level: &[Line<'_>]) -> bool {
        let is_alone = |position: usize| {
            let line = &level[position];
            line.within.is_none()
                && level[..position].iter().all(|other| self.graph.both(line.test, other.test) == FALSE)
        };
        lines.len() <= LONGEST_UNROLLED_CHAIN && (level.len() - lines.len()..level.len()).all(is_alone)
    }

    /// The multiplier, if it is a constant that applies at most once and whose terms fit an array.
    fn fixed(&self, line: &Line<'_>) -> Option<Ratio> {
        let fits = |factor: &Ratio| i64::try_from(factor.numerator()).and(i64::try_from(factor.denominator())).is_ok();
        self.graph.constant_number(line.value.number()).filter(|factor| line.within.is_none() && fits(factor))
    }

    /// Makes each line's test say that it also wins its side of its group, and leaves no line a trace.
    /// The lines that compete in one slot bid their strength, and of equals the first wins.
    fn settle_groups(&mut self, lines: &mut [Line<'_>]) {
        let mut rivals = BTreeMap::<_, Vec<(Ratio, usize)>>::new();
        for (position, line) in lines.iter().enumerate() {
            let Some(factor) = self.fixed(line) else { continue };
            match line.rule.group.filter(|_| factor != Ratio::ONE) {
                Some(group) => rivals.entry((Some(group), usize::from(factor > Ratio::ONE))).or_default(),
                None if line.trace.is_some() => rivals.entry((None, position)).or_default(),
                None => continue,
            }
            .push(((factor - Ratio::ONE).abs(), position));
        }
        let (mut feeds, mut bids) = (Vec::new(), Vec::new());
        for (slot, rivals) in rivals.values_mut().enumerate() {
            rivals.sort_by_key(|&(strength, position)| (strength, std::cmp::Reverse(position)));
            for (bid, &(_, position)) in (1..).zip(&*rivals) {
                let bid = self.graph.integer(bid);
                feeds.push(lines[position].feed(slot, How::Raise, bid));
                bids.push((position, slot, bid));
            }
        }
        let slots = self.slots(vec![ZERO; rivals.len()], feeds);
        for (position, slot, bid) in bids {
            (lines[position].test, lines[position].trace) = (self.graph.equal(slots[slot], bid), None);
        }
    }

    fn in_fixed_order(&mut self, amount: Number, lines: &[Line<'_>], each: Each) -> Number {
        if lines.len() > LONGEST_UNROLLED_CHAIN {
            return self.those_that_count(amount, lines, each);
        }
        let is_bonus = |planner: &Self, line: &Line<'_>| planner.fixed(line).map(|factor| factor.cmp(&Ratio::ONE));
        let are_rivals = |left: &Line<'_>, right: &Line<'_>| {
            let is_one_side = is_bonus(self, left) == is_bonus(self, right);
            !each.is_rounded && left.rule.group.is_some() && left.rule.group == right.rule.group && is_one_side
        };
        let runs: Vec<_> = lines.chunk_by(are_rivals).collect();
        runs.into_iter().fold(amount, |amount, rivals| {
            if let [only] = rivals {
                return self.multiplied_if(only.test, amount, only.value.number(), each);
            }
            // At most one of them counts, so they are one multiplication.
            let choose = |factor, line: &Line<'_>| self.graph.select_number(line.test, line.value.number(), factor);
            let factor = rivals.iter().fold(Number::whole(ONE), choose);
            self.multiplied_if(TRUE, amount, factor, each)
        })
    }

    fn multiplied_if(&mut self, test: NodeId, amount: Number, factor: Number, each: Each) -> Number {
        let graph = &mut self.graph;
        if each.is_rounded || graph.constant_number(factor).is_none() {
            let product = graph.scale(amount, factor, each.rounding, each.unit);
            return graph.select_number(test, product, amount);
        }
        let factor = graph.select_number(test, factor, Number::whole(ONE));
        graph.scale(amount, factor, each.rounding, each.unit)
    }

    /// Each line that counts sets a bit, and a loop goes over the bits.
    fn those_that_count(&mut self, amount: Number, lines: &[Line<'_>], each: Each) -> Number {
        let bit = |(position, line): (usize, &Line<'_>)| {
            line.feed(position / 64, How::Join, self.graph.integer((1_i64 << (position % 64)).into()))
        };
        let feeds = lines.iter().enumerate().map(bit).collect();
        let words = self.slots(vec![ZERO; lines.len().div_ceil(64)], feeds);
        let factors: Vec<_> = lines.iter().filter_map(|line| self.fixed(line)).collect();

        let graph = &mut self.graph;
        let within = graph.add_loop(Loop::Members { words, most: lines.len() });
        let position = graph.ranged(Operation::Variable(within, 0), Range::new(0, lines.len() as i128 - 1));
        let [numerator, denominator] = [Ratio::numerator, Ratio::denominator].map(|term| {
            let array = graph.array(factors.iter().filter_map(|&factor| i64::try_from(term(factor)).ok()).collect());
            Number::whole(graph.look_up(array, position))
        });
        let factor = graph.calculate(Binary::Quotient, numerator, denominator);
        let start = graph.millionths(amount);
        let product = self.scaled_in_loop(start, within, factor, each);

        // No product is further from 0 than if every factor above 1 counted, and each were rounded outwards.
        let graph = &mut self.graph;
        let grow = |bound, &factor: &Ratio| {
            effects_runtime::support::multiply(bound, factor.abs().max(Ratio::ONE), Rounding::Ceil, each.unit)
        };
        let bound = factors.iter().fold(graph[start].range.magnitude(), grow);
        let keeps_sign = graph[start].range.least >= 0 && factors.iter().all(|&factor| factor >= Ratio::ZERO);
        graph.narrow(product, Range::new(if keeps_sign { 0 } else { -bound }, bound));
        graph.over(product, MILLION.into())
    }

    fn in_sorted_order(&mut self, amount: Number, offers: Vec<Offer>, each: Each) -> Number {
        let Some(sorted) = self.graph.sorted(offers) else { return amount };
        let start = self.graph.millionths(amount);
        let product = self.scaled_in_loop(start, sorted.within, sorted.value, each);
        self.graph.over(product, MILLION.into())
    }

    fn scaled_in_loop(&mut self, millionths: NodeId, within: LoopId, factor: Number, each: Each) -> NodeId {
        let (how, factor) = (How::Scale { rounding: each.rounding, unit: each.unit }, self.graph.factor(factor));
        self.slots(vec![millionths], vec![Pending::feed(Some(within), TRUE, 0, how, factor)])[0]
    }

    fn offer(&mut self, line: &Line<'_>) -> Offer {
        let major = self.graph.integer(line.rule.priority.into());
        Offer { within: line.within, test: line.test, major, value: line.value.number(), minor: ZERO }
    }

    /// Every multiplier that counts, after its group has ranked and scaled it.
    fn all_offers(&mut self, rules: &[Placed<'a>], each: Each) -> Vec<Offer> {
        let mut offers = Vec::new();
        let one = Number::whole(ONE);
        for line in self.lines(rules) {
            let mut offer = self.offer(&line);
            if line.rule.group.is_some() {
                // A multiplier of 1 takes no rank, and matters only for the rounding after it.
                let is_one = self.graph.compare(Binary::Equal, offer.value, one);
                (offer.test, offer.value) = (self.graph.both(offer.test, is_one), one);
            }
            offers.extend((line.rule.group.is_none() || each.is_rounded).then_some(offer));
        }
        for (group, members) in by_group(rules) {
            for side in [Side::Bonus, Side::Penalty] {
                let Some(ranked) = self.ranked(group, &members, side) else { continue };
                let distance = self.graph.calculate(Binary::Subtract, ranked.value, one);
                let distance = self.graph.calculate(Binary::Multiply, distance, ranked.share);
                let value =
                    if ranked.share == one { ranked.value } else { self.graph.calculate(Binary::Add, one, distance) };
                let (within, test) = (Some(ranked.within), ranked.counts);
                offers.push(Offer { within, test, major: ranked.priority, value, minor: ZERO });
            }
        }
        offers
    }
}
