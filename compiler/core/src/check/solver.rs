//! Decides whether some conditions can hold together.
//!
//! "No" is certain. "Yes" is also the answer when the search runs out of steps, or the rule out of budget.
//! Of a condition that is no simple test it knows only that it cannot both hold and fail.

use std::collections::BTreeSet;

use super::budget::Budget;
use crate::model::{Condition, Expr, FactId, FormulaId, Input, InputTest, KindId, Model, Requirement, Shape, ValueId};

/// Enough for any rule that people write, and a bound on the work for those that they do not.
const MAX_STEPS: usize = 2000;
/// What it costs to gather and sort a topic, and to start a branch, in the budget's units.
const TOPIC_COST: usize = 4;
const BRANCH_COST: usize = 8;

pub(super) struct Solver<'a> {
    model: &'a Model,
    /// For each fact, itself and all the facts that include it.
    wider: Vec<Vec<FactId>>,
    /// For each named condition, what it is about.
    topics: Vec<Vec<Topic<'a>>>,
    budget: Budget,
}

/// Conditions that have no topic in common say nothing of each other.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Topic<'a> {
    Input(Input),
    Value(KindId, ValueId),
    Other(&'a Expr),
}

/// A condition, and the truth that is wanted of it.
type Goal<'a> = (&'a Expr, bool);

/// What one branch of the search has assumed, and the choices that it has yet to make.
#[derive(Clone, Default)]
struct Branch<'a> {
    tests: Vec<(InputTest<'a>, bool)>,
    named: Vec<(FormulaId, bool)>,
    others: Vec<Goal<'a>>,
    choices: Vec<(&'a [Expr], bool)>,
}

impl<'a> Solver<'a> {
    /// `rules` is how many will share the budget.
    pub(super) fn new(model: &'a Model, rules: usize) -> Self {
        let wider = |fact| {
            let (mut found, mut next) = (vec![fact], 0);
            while let Some(&narrow) = found.get(next) {
                let steps = model.inclusions.iter().filter(|(from, to)| *from == narrow && !found.contains(to));
                found.extend(steps.map(|&(_, to)| to).collect::<Vec<_>>());
                next += 1;
            }
            found
        };
        let mut solver = Self {
            model,
            wider: model.fact_ids().map(wider).collect(),
            topics: Vec::new(),
            budget: Budget::new(rules),
        };
        // One level deep: a longer chain is only ever compared with itself.
        solver.topics = model.formulas.iter().map(|named| solver.topics_of(&named.body)).collect();
        solver
    }

    /// The requirements that have a topic in common with another, and that could each hold or fail.
    /// This starts the work on a rule.
    pub(super) fn entangled<'r: 'a>(&self, requirements: &'r [Requirement]) -> Vec<&'r Requirement> {
        self.budget.start_rule(requirements.len());
        let mut gathering = 0;
        for requirement in requirements {
            requirement.condition.each_leaf(&mut |_, leaf| {
                gathering += if let Condition::Named(named) = leaf { self.topics[named.0].len() } else { 1 };
            });
        }
        if !self.budget.spend(TOPIC_COST * gathering) {
            return Vec::new();
        }
        let mut topics = Vec::new();
        for (index, requirement) in requirements.iter().enumerate() {
            topics.extend(self.topics_of(&requirement.condition).into_iter().map(|topic| (topic, index)));
        }
        topics.sort_unstable();
        let shared = topics.chunk_by(|a, b| a.0 == b.0).filter(|same| same.len() > 1);
        let indices: BTreeSet<_> = shared.flatten().map(|&(_, index)| index).collect();
        let is_open = |requirement: &&Requirement| {
            [true, false].into_iter().all(|truth| self.can_hold([(&requirement.condition, truth)]))
        };
        indices.into_iter().map(|index| &requirements[index]).filter(is_open).collect()
    }

    fn topics_of(&self, condition: &'a Expr) -> Vec<Topic<'a>> {
        let mut topics = Vec::new();
        condition.each_leaf(&mut |expr, leaf| match leaf {
            Condition::Named(named) => topics.extend(self.topics.get(named.0).into_iter().flatten()),
            Condition::Test(InputTest::Has(fact, values)) => {
                let shape = self.model.shape(fact);
                let is_one = matches!(shape, Shape::One(_));
                topics.extend(is_one.then_some(Topic::Input(Input::Fact(fact))));
                if let Some(kind) = shape.kind().filter(|_| !is_one || self.wider[fact.0].len() > 1) {
                    topics.extend(values.iter().map(|&value| Topic::Value(kind, value)));
                }
            }
            Condition::Test(InputTest::AtLeast(input, _)) => topics.push(Topic::Input(input)),
            Condition::Other => topics.push(Topic::Other(expr)),
            Condition::Test(InputTest::Known(_))
            | Condition::Constant(_)
            | Condition::Not(_)
            | Condition::All(_)
            | Condition::Any(_) => {}
        });
        topics.sort_unstable();
        topics.dedup();
        topics
    }

    pub(super) fn can_hold(&self, goals: impl IntoIterator<Item = Goal<'a>>) -> bool {
        if self.is_spent() {
            return true;
        }
        self.search(goals.into_iter().collect(), Branch::default(), &mut 0)
    }

    /// Whether the current rule has used up its budget, so that anything can hold.
    pub(super) fn is_spent(&self) -> bool {
        self.budget.is_spent()
    }

    fn search(&self, mut goals: Vec<Goal<'a>>, mut branch: Branch<'a>, steps: &mut usize) -> bool {
        let settled = branch.tests.len();
        self.budget.spend(BRANCH_COST + goals.len() + branch.choices.len());
        while let Some((expr, truth)) = goals.pop() {
            *steps += 1;
            let has_budget = self.budget.spend(1 + branch.tests.len() + branch.named.len());
            let condition = expr.as_condition();
            match condition {
                _ if *steps > MAX_STEPS || !has_budget => return true,
                Condition::Constant(value) if value == truth => {}
                Condition::Constant(_) => return false,
                Condition::Other if self.is_denied(expr, truth, &branch) => return false,
                Condition::Other => branch.others.push((expr, truth)),
                Condition::Test(test) => branch.tests.push((test, truth)),
                Condition::Not(inner) => goals.push((inner, !truth)),
                Condition::All(parts) | Condition::Any(parts) => {
                    if matches!(condition, Condition::All(_)) == truth {
                        goals.extend(parts.iter().map(|part| (part, truth)));
                    } else {
                        branch.choices.push((parts, truth));
                    }
                }
                Condition::Named(named) if branch.named.contains(&(named, !truth)) => return false,
                Condition::Named(named) if branch.named.contains(&(named, truth)) => {}
                Condition::Named(named) => {
                    branch.named.push((named, truth));
                    goals.push((&self.model[named].body, truth));
                }
            }
        }
        if branch.tests.len() > settled && !self.agree(&branch.tests) {
            return false;
        }
        let Some((parts, truth)) = branch.choices.pop() else { return true };
        parts.iter().any(|part| self.search(vec![(part, truth)], branch.clone(), steps))
    }

    /// Whether the branch has assumed the opposite. Two mistakes may look alike, and mean different things.
    fn is_denied(&self, expr: &Expr, truth: bool, branch: &Branch<'_>) -> bool {
        let mut parts = 0;
        expr.walk(&mut |_| parts += 1);
        self.budget.spend(parts * (1 + branch.others.len()))
            && branch.others.contains(&(expr, !truth))
            && !expr.has_error()
    }

    /// Failing tests always agree with each other, since the facts may be absent.
    fn agree(&self, tests: &[(InputTest<'_>, bool)]) -> bool {
        tests.iter().filter(|(_, truth)| *truth).all(|&(test, _)| {
            if !self.budget.spend(tests.len()) {
                return true;
            }
            let input = test.input();
            let on_input = || tests.iter().filter(|(other, _)| other.input() == input);
            let shape = match input {
                Input::Fact(fact) | Input::Entry(fact, _) => Some(self.model.shape(fact)),
                Input::Effect(_) => None,
            };
            let is_denied = on_input().any(|&(other, truth)| !truth && matches!(other, InputTest::Known(_)));
            !is_denied
                && match (test, input, shape) {
                    (InputTest::Has(fact, values), ..) => values.iter().any(|&value| self.allows(tests, fact, value)),
                    (_, Input::Fact(fact), Some(Shape::One(kind))) => {
                        let kind = &self.model[kind];
                        kind.is_inferred || kind.value_ids().any(|value| self.allows(tests, fact, value))
                    }
                    _ => bounds_agree(on_input(), shape),
                }
        })
    }

    /// Whether `fact` can be or hold `value`.
    fn allows(&self, tests: &[(InputTest<'_>, bool)], fact: FactId, value: ValueId) -> bool {
        if !self.budget.spend(tests.len()) {
            return true;
        }
        let is_one = matches!(self.model.shape(fact), Shape::One(_));
        tests.iter().all(|&(test, truth)| match test {
            InputTest::Has(other, values) if truth => !is_one || other != fact || values.binary_search(&value).is_ok(),
            InputTest::Has(other, values) => {
                !self.wider[fact.0].contains(&other) || values.binary_search(&value).is_err()
            }
            _ => true,
        })
    }
}

fn bounds_agree<'t>(tests: impl Iterator<Item = &'t (InputTest<'t>, bool)>, shape: Option<Shape>) -> bool {
    let (mut least, mut beyond) = match shape {
        Some(Shape::Flag) => (0, 2),
        Some(Shape::Counts(_)) => (0, i64::MAX),
        _ => (i64::MIN, i64::MAX),
    };
    for (test, truth) in tests {
        match test {
            InputTest::AtLeast(_, bound) if *truth => least = least.max(*bound),
            InputTest::AtLeast(_, bound) => beyond = beyond.min(*bound),
            _ => {}
        }
    }
    least < beyond
}
