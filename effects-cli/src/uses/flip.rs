//! Which way a condition can go when one fact changes and the others stay as they are.
//!
//! "No" is certain. "Yes" comes from following the change through the condition, which takes the other tests to be
//! independent of each other.

use std::collections::{BTreeMap, HashMap};

use effects_compiler::model::{Condition, Expr, FactId, FormulaId, Input, InputTest, Model, ValueId};

/// How many parts of conditions may be looked at in trying cases, for one change and all rules together.
/// Past that, a rule that seems to go both ways is taken to.
const MOST_STEPS: usize = 50_000;

#[derive(Clone, Copy)]
pub enum Change {
    /// A one-valued fact goes from any other value to this one.
    Becomes(FactId, ValueId),
    /// A set gains this value.
    Gains(FactId, ValueId),
    /// A number rises, or a flag goes on.
    Grows(Input),
}

/// What a change does to a condition.
#[derive(Clone, Copy)]
pub struct Movement<'a> {
    /// `None` if that depends on other things.
    before: Option<bool>,
    pub after: Option<bool>,
    pub can_start: bool,
    pub can_stop: bool,
    /// A test that it depends on, and of which nothing is assumed.
    open: Option<InputTest<'a>>,
}

pub struct Flip<'a> {
    model: &'a Model,
    change: Change,
    /// The truth of some tests before the change.
    assumed: BTreeMap<InputTest<'a>, bool>,
    /// Without this, a chain of named conditions would take exponential time.
    named: HashMap<FormulaId, Movement<'a>>,
    steps: usize,
    /// Those of the searches that it has started.
    steps_searched: usize,
}

impl<'a> Flip<'a> {
    pub fn new(model: &'a Model, change: Change) -> Self {
        Self { model, change, assumed: BTreeMap::new(), named: HashMap::new(), steps: 0, steps_searched: 0 }
    }

    /// A new barracks ends the old one, and so seems both to start and to stop a rule that wants either.
    /// Trying the cases shows that it only starts it.
    pub fn of(&mut self, condition: &'a Expr) -> Movement<'a> {
        let mut movement = self.follow(condition);
        if movement.can_start && movement.can_stop && !matches!(self.change, Change::Grows(_)) {
            let mut search = Self { steps: self.steps_searched, ..Self::new(self.model, self.change) };
            [movement.can_start, movement.can_stop] = [true, false].map(|truth| search.can_turn(condition, truth));
            self.steps_searched = search.steps;
        }
        movement
    }

    /// Whether the change can make the condition take `truth`, in some case.
    fn can_turn(&mut self, condition: &'a Expr, truth: bool) -> bool {
        if self.steps > MOST_STEPS {
            return true;
        }
        self.named.clear();
        let movement = self.follow(condition);
        let can_turn = if truth { movement.can_start } else { movement.can_stop };
        let Some(test) = movement.open.filter(|_| can_turn) else { return can_turn };
        let can_turn = [true, false].into_iter().any(|assumed| {
            self.assumed.insert(test, assumed);
            self.can_turn(condition, truth)
        });
        self.assumed.remove(&test);
        can_turn
    }

    fn follow(&mut self, condition: &'a Expr) -> Movement<'a> {
        self.steps += 1;
        match condition.as_condition() {
            Condition::Constant(truth) => Movement::still(Some(truth), None),
            Condition::Test(test) => self.test(test),
            Condition::Not(inner) => self.follow(inner).opposite(),
            Condition::All(parts) => Movement::all(parts.iter().map(|part| self.follow(part))),
            Condition::Any(parts) => Movement::all(parts.iter().map(|part| self.follow(part).opposite())).opposite(),
            Condition::Named(formula) => {
                let movement = self.named.get(&formula).copied();
                let movement = movement.unwrap_or_else(|| self.follow(&self.model[formula].body));
                self.named.insert(formula, movement);
                movement
            }
            Condition::Other => Movement::still(None, None),
        }
    }

    fn test(&self, test: InputTest<'a>) -> Movement<'a> {
        let assumed = self.assumed.get(&test).copied();
        let (before, after) = match (self.change, test) {
            (Change::Becomes(changed, value), InputTest::Has(fact, values)) if fact == changed => {
                let is_among = values.binary_search(&value).is_ok();
                let others = values.len() - usize::from(is_among);
                let is_certain = others == 0 || others == self.rivals(fact);
                (if is_certain { Some(others > 0) } else { assumed }, is_among)
            }
            (Change::Gains(changed, value), InputTest::Has(fact, values))
                if fact == changed && values.binary_search(&value).is_ok() =>
            {
                (if values.len() == 1 { Some(false) } else { assumed }, true)
            }
            (Change::Becomes(fact, _) | Change::Gains(fact, _), InputTest::Known(input))
                if input == Input::Fact(fact) =>
            {
                (Some(true), true)
            }
            (Change::Grows(changed), InputTest::AtLeast(input, _)) if input == changed => {
                return Movement { can_start: true, ..Movement::still(None, None) };
            }
            _ => return Movement::still(assumed, Some(test)),
        };
        let can_turn = before != Some(after);
        let (can_start, can_stop) = (can_turn && after, can_turn && !after);
        Movement { before, after: Some(after), can_start, can_stop, open: before.is_none().then_some(test) }
    }

    /// How many values a one-valued fact can have had before. An inferred kind has some that no rule names.
    fn rivals(&self, fact: FactId) -> usize {
        let kind = self.model[fact].ty.kind().map(|kind| &self.model[kind]);
        kind.map_or(0, |kind| kind.values.len() - usize::from(!kind.is_inferred))
    }
}

impl<'a> Movement<'a> {
    fn still(truth: Option<bool>, test: Option<InputTest<'a>>) -> Self {
        Self { before: truth, after: truth, can_start: false, can_stop: false, open: test.filter(|_| truth.is_none()) }
    }

    fn opposite(self) -> Self {
        let [before, after] = [self.before, self.after].map(|truth| truth.map(|truth| !truth));
        Self { before, after, can_start: self.can_stop, can_stop: self.can_start, open: self.open }
    }

    fn all(parts: impl Iterator<Item = Self>) -> Self {
        let both = |one, other| match (one, other) {
            (Some(false), _) | (_, Some(false)) => Some(false),
            _ => one.and(other),
        };
        let mut all = Self::still(Some(true), None);
        for part in parts {
            (all.before, all.after) = (both(all.before, part.before), both(all.after, part.after));
            all.can_start |= part.can_start;
            all.can_stop |= part.can_stop;
            all.open = all.open.or(part.open);
        }
        all.can_start &= all.after != Some(false);
        all.can_stop &= all.before != Some(false);
        all.open = all.open.filter(|_| all.before.is_none() || all.after.is_none());
        all
    }
}
