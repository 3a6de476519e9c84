//! Every place where a model holds an expression.

use super::expr::{Expr, Item};
use super::modifier::Modifier;
use super::ruleset::Model;
use super::test::TestStep;

/// What holds an expression.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Place {
    /// A formula's body, an effect's base, or a clause of a modifier that is no line.
    Item(Item),
    /// The value or a requirement of the rule at this position.
    Rule(usize),
    /// A step of the test at this position.
    Test(usize),
}

impl Model {
    /// Calls `visit` with each expression that no other holds. Those of one place come together.
    pub fn each_expr<'a>(&'a self, mut visit: impl FnMut(Place, &'a Expr)) {
        for formula in self.formula_ids() {
            visit(Place::Item(Item::Formula(formula)), &self[formula].body);
        }
        for effect in self.effect_ids() {
            visit(Place::Item(Item::Effect(effect)), &self[effect].base);
        }
        for modifier in self.modifier_ids() {
            self[modifier].exprs().for_each(|expr| visit(Place::Item(Item::Modifier(modifier)), expr));
        }
        for (position, rule) in self.rules.iter().enumerate() {
            visit(Place::Rule(position), &rule.value);
            rule.requirements.iter().for_each(|each| visit(Place::Rule(position), &each.condition));
        }
        for (position, test) in self.tests.iter().enumerate() {
            test.steps.iter().flat_map(|(step, _)| step.exprs()).for_each(|expr| visit(Place::Test(position), expr));
        }
    }

    /// The facts, formulas, tables, effects and modifiers, in that order.
    pub fn items(&self) -> impl Iterator<Item = Item> + Clone + use<> {
        (self.fact_ids().map(Item::Fact))
            .chain(self.formula_ids().map(Item::Formula))
            .chain(self.table_ids().map(Item::Table))
            .chain(self.effect_ids().map(Item::Effect))
            .chain(self.modifier_ids().map(Item::Modifier))
    }
}

impl Modifier {
    fn exprs(&self) -> impl Iterator<Item = &Expr> {
        let times = self.lasts.iter().chain(&self.decay).map(|time| &time.amount);
        let pulses = self.pulses.iter().flat_map(|pulse| [&pulse.period.amount, &pulse.amount]);
        [&self.most_stacks, &self.adds].into_iter().chain(times).chain(pulses)
    }
}

impl TestStep {
    #[must_use]
    pub fn exprs(&self) -> Vec<&Expr> {
        match self {
            Self::Given { keys, value, .. } => keys.iter().chain([value]).collect(),
            Self::Apply { arguments, source, .. } => arguments.iter().chain(source).collect(),
            Self::Remove { source, .. } => source.iter().collect(),
            Self::RemoveTagged(expr) | Self::Expect(expr) => vec![expr],
            Self::Wait(time) => vec![&time.amount],
        }
    }
}
