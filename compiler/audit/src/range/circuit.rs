//! Gates over a SAT solver, and a budget that makes it give up at the same point on every machine.

use std::cell::Cell;
use std::collections::HashMap;

use batsat::{Callbacks, ClauseKind, Lit, Solver, SolverInterface, SolverOpts, lbool};

/// Going over this many literals takes about as long as a guess.
const LITERALS_IN_A_STEP: u64 = 8;

pub(super) struct Circuit {
    solver: Solver<Allowance>,
    truth: Lit,
    /// By their sorted inputs, so that equal conditions are one literal.
    conjunctions: HashMap<Vec<Lit>, Lit>,
}

pub(super) enum Answer {
    Yes(Assignment),
    /// These assumptions cannot all hold.
    No(Vec<Lit>),
    OutOfBudget,
}

/// The truth of each variable that there was at the time.
pub(super) struct Assignment(Vec<lbool>);

/// The solver takes a step for each assumption and each guess, and more for each dead end.
struct Allowance {
    left: Cell<u64>,
    /// Reaching a dead end may take setting every variable, and the solver does not say until it has finished.
    for_a_dead_end: u64,
}

impl Allowance {
    fn spend(&self, steps: u64) {
        self.left.set(self.left.get().saturating_sub(steps));
    }
}

impl Callbacks for Allowance {
    fn on_new_clause(&mut self, clause: &[Lit], kind: ClauseKind) {
        if matches!(kind, ClauseKind::Learnt) {
            self.spend(self.for_a_dead_end + clause.len() as u64);
        }
    }

    fn stop(&self) -> bool {
        let is_spent = self.left.get() == 0;
        self.spend(1);
        is_spent
    }
}

impl Assignment {
    pub(super) fn holds(&self, literal: Lit) -> bool {
        (self.0[literal.var().idx() as usize] == lbool::TRUE) == literal.sign()
    }
}

impl Circuit {
    pub(super) fn new() -> Self {
        let mut solver = Solver::new(SolverOpts::default(), Allowance { left: Cell::new(u64::MAX), for_a_dead_end: 0 });
        let truth = Lit::new(solver.new_var_default(), true);
        solver.add_clause_reuse(&mut vec![truth]);
        Self { solver, truth, conjunctions: HashMap::new() }
    }

    pub(super) fn constant(&self, value: bool) -> Lit {
        if value { self.truth } else { !self.truth }
    }

    /// The solver tries `false` first, which keeps sets small.
    pub(super) fn variable(&mut self) -> Lit {
        Lit::new(self.solver.new_var(lbool::FALSE, true), true)
    }

    pub(super) fn require_any(&mut self, literals: impl IntoIterator<Item = Lit>) {
        self.solver.add_clause_reuse(&mut literals.into_iter().collect());
    }

    pub(super) fn require_if(&mut self, condition: Lit, consequence: Lit) {
        self.require_any([!condition, consequence]);
    }

    /// One new variable for each of `count` choices. Exactly one holds if `is_made` does, and otherwise none.
    pub(super) fn choice(&mut self, count: usize, is_made: Lit) -> Vec<Lit> {
        let choices: Vec<_> = (0..count).map(|_| self.variable()).collect();
        let mut earlier = self.constant(false);
        for &choice in &choices {
            self.require_if(choice, !earlier);
            earlier = self.any([earlier, choice]);
        }
        self.require_if(earlier, is_made);
        self.require_if(is_made, earlier);
        choices
    }

    pub(super) fn all(&mut self, parts: impl IntoIterator<Item = Lit>) -> Lit {
        let mut parts: Vec<_> = parts.into_iter().filter(|&part| part != self.truth).collect();
        parts.sort_unstable();
        parts.dedup();
        match parts[..] {
            _ if parts.contains(&!self.truth) => return !self.truth,
            [] => return self.truth,
            [only] => return only,
            _ => {}
        }
        if let Some(&known) = self.conjunctions.get(&parts) {
            return known;
        }
        let gate = Lit::new(self.solver.new_var_default(), true);
        for &part in &parts {
            self.require_if(gate, part);
        }
        self.require_any(parts.iter().map(|&part| !part).chain([gate]));
        self.conjunctions.insert(parts, gate);
        gate
    }

    pub(super) fn any(&mut self, parts: impl IntoIterator<Item = Lit>) -> Lit {
        !self.all(parts.into_iter().map(|part| !part))
    }

    /// Gives all the calls of [`Self::solve`] from now on this many steps between them.
    pub(super) fn allow(&mut self, steps: u64) {
        self.solver.cb().left.set(steps);
    }

    /// Counts going over this many literals outside the solver.
    pub(super) fn spend_on(&mut self, literals: usize) {
        self.solver.cb().spend(literals as u64 / LITERALS_IN_A_STEP);
    }

    pub(super) fn solve(&mut self, assumptions: &[Lit]) -> Answer {
        self.solver.cb_mut().for_a_dead_end = u64::from(self.solver.num_vars()) / LITERALS_IN_A_STEP;
        let propagations = self.solver.num_propagations();
        let answer = self.solver.solve_limited(assumptions);
        self.solver.cb().spend((self.solver.num_propagations() - propagations) / LITERALS_IN_A_STEP);
        if answer == lbool::TRUE {
            Answer::Yes(Assignment(self.solver.get_model().to_vec()))
        } else if answer == lbool::FALSE {
            let is_in_core = |assumption: &Lit| self.solver.unsat_core_contains_var(assumption.var());
            Answer::No(assumptions.iter().copied().filter(is_in_core).collect())
        } else {
            Answer::OutOfBudget
        }
    }
}
