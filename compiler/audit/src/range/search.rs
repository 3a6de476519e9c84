//! Finds the assignment whose true literals weigh most.
//!
//! It starts from the hope that every literal holds, which gives a bound. The solver then names some that cannot
//! all hold, and the bound drops by the lightest of them. Those `n` literals are replaced by `n - 1` that count the
//! same: `a + b` becomes `a or b`, once `a` and `b` are known to exclude each other. When all that is left can hold,
//! the bound is reached. This is known as core-guided search with max-resolution.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use batsat::Lit;

use super::circuit::{Answer, Assignment, Circuit};

/// A literal, and what it adds while it holds.
pub(super) type Term = (Lit, i128);

pub(super) struct Best {
    pub(super) assignment: Assignment,
    /// No assignment weighs more. This one weighs as much, unless the budget ran out.
    pub(super) bound: i128,
}

/// Among the best, it prefers an assignment without the `unwanted`, and most of all without the first of those.
pub(super) fn maximise(circuit: &mut Circuit, terms: &[Term], unwanted: &[Lit], budget: u64) -> Best {
    let weigh = |assignment: &Assignment| -> i128 {
        terms.iter().filter(|&&(literal, _)| assignment.holds(literal)).map(|(_, weight)| weight).sum()
    };
    let mut hopes = Hopes { certain: 0, open: BTreeMap::new(), truth: circuit.constant(true) };
    for &(literal, weight) in terms {
        hopes.add(literal, weight);
    }
    let Answer::Yes(mut assignment) = circuit.solve(&[]) else { unreachable!("empty sets meet every inclusion") };
    let mut weight = weigh(&assignment);
    circuit.allow(budget);
    // The heavy literals go first, which finds good assignments early and keeps the weights from splintering.
    let mut lightest = hopes.open.values().copied().max().unwrap_or(0);
    while weight < hopes.bound() {
        circuit.spend_on(hopes.open.len());
        match circuit.solve(&hopes.weighing_at_least(lightest)) {
            Answer::Yes(found) => {
                if weigh(&found) > weight {
                    (weight, assignment) = (weigh(&found), found);
                }
                let next = hopes.open.values().copied().filter(|&weight| weight < lightest).max();
                lightest = next.unwrap_or(0).min(lightest * 3 / 4);
            }
            Answer::No(core) => hopes.give_up_one_of(&core, circuit),
            Answer::OutOfBudget => return Best { assignment, bound: hopes.bound() },
        }
    }
    Best { assignment: tidy(circuit, assignment, hopes.weighing_at_least(0), unwanted), bound: weight }
}

/// Any assignment weighs `certain`, plus the weights of the `open` literals that hold in it.
struct Hopes {
    certain: i128,
    /// Every weight is above 0, and no literal is here with its opposite.
    open: BTreeMap<Lit, i128>,
    truth: Lit,
}

impl Hopes {
    fn add(&mut self, literal: Lit, weight: i128) {
        if literal.var() == self.truth.var() {
            self.certain += if literal == self.truth { weight } else { 0 };
            return;
        }
        let [own, opposite] = [literal, !literal].map(|literal| self.open.remove(&literal).unwrap_or(0));
        let (if_true, if_false) = (own + weight, opposite);
        self.certain += if_true.min(if_false);
        if if_true != if_false {
            self.open.insert(if if_true > if_false { literal } else { !literal }, (if_true - if_false).abs());
        }
    }

    fn bound(&self) -> i128 {
        self.certain + self.open.values().sum::<i128>()
    }

    /// The heaviest first, and of those the newest, since the next conflict is likeliest there.
    fn weighing_at_least(&self, lightest: i128) -> Vec<Lit> {
        let mut heavy: Vec<_> = self.open.iter().filter(|&(_, &weight)| weight >= lightest).collect();
        heavy.sort_unstable_by_key(|&(literal, weight)| Reverse((weight, literal)));
        heavy.into_iter().map(|(&literal, _)| literal).collect()
    }

    /// The literals of `core` cannot all hold.
    fn give_up_one_of(&mut self, core: &[Lit], circuit: &mut Circuit) {
        let weight = core.iter().map(|literal| self.open[literal]).min().expect("a core has an assumption");
        circuit.require_any(core.iter().map(|&literal| !literal));
        for &literal in core {
            self.add(literal, -weight);
        }
        // The first to fail is forgiven, so each later literal also counts while all before it hold.
        let mut all_before = core[0];
        for &literal in &core[1..] {
            self.add(circuit.any([literal, all_before]), weight);
            all_before = circuit.all([literal, all_before]);
        }
    }
}

/// Turns off as many of the `unwanted` as `kept` and the budget allow.
fn tidy(circuit: &mut Circuit, mut assignment: Assignment, kept: Vec<Lit>, unwanted: &[Lit]) -> Assignment {
    for literal in kept {
        circuit.require_any([literal]);
    }
    for &literal in unwanted {
        if assignment.holds(literal) {
            match circuit.solve(&[!literal]) {
                Answer::Yes(found) => assignment = found,
                Answer::No(_) => continue,
                Answer::OutOfBudget => break,
            }
        }
        circuit.require_any([!literal]);
    }
    assignment
}
