//! One effect's rules, as literals with weights.

use std::collections::{BTreeMap, HashMap};

use batsat::Lit;
use effects_core::interpreter::Interpreter;
use effects_core::model::{Condition, EffectId, Expr, FormulaId, Input, Model, Rule, Value};
use effects_freeciv::dialect::{RealGames, Scale};

use super::circuit::Assignment;
use super::search::Term;
use super::variables::Variables;
use super::witness::Witness;

/// With more settings than this, only a multiplier's lowest and highest are tried.
const MOST_SETTINGS: i64 = 256;

pub(super) struct Terms<'a> {
    pub(super) variables: Variables<'a>,
    pub(super) terms: Vec<Term>,
    /// How much further the settings that are not tried might take the amount.
    pub(super) slack: i128,
    /// Whether a multiplier has each setting that is tried.
    settings: Vec<(Input, i64, Lit)>,
    named: HashMap<FormulaId, Lit>,
    model: &'a Model,
}

impl<'a> Terms<'a> {
    pub(super) fn new(interpreter: &'a Interpreter, games: &'a RealGames, effect: EffectId) -> Self {
        let model = interpreter.model();
        let (terms, slack, settings, named) = Default::default();
        let mut this = Self { variables: Variables::new(model, games, effect), terms, slack, settings, named, model };
        let mut scaled = BTreeMap::<_, Vec<_>>::new();
        for rule in interpreter.rules(effect) {
            let counts = this.literal(&rule.condition_with_scales(model));
            match rule.scales().first() {
                Some(&multiplier) => scaled.entry(multiplier).or_default().push((rule, counts)),
                None => this.terms.push((counts, (rule.nominal / 1000).into())),
            }
        }
        for (multiplier, rules) in scaled {
            this.add_scaled(interpreter, multiplier, &games.scale(multiplier), &rules);
        }
        this
    }

    pub(super) fn witness(&self, assignment: &Assignment) -> Witness {
        let mut witness = self.variables.witness(assignment);
        for &(multiplier, setting, _) in self.settings.iter().filter(|&&(.., is_set)| assignment.holds(is_set)) {
            witness.0.entry(multiplier).and_modify(|value| *value = Value::whole(setting));
        }
        witness
    }

    fn literal(&mut self, condition: &Expr) -> Lit {
        let mut literals = |parts: &[Expr]| parts.iter().map(|part| self.literal(part)).collect::<Vec<_>>();
        match condition.as_condition() {
            Condition::All(parts) => {
                let parts = literals(parts);
                self.variables.circuit.all(parts)
            }
            Condition::Any(parts) => {
                let parts = literals(parts);
                self.variables.circuit.any(parts)
            }
            Condition::Constant(value) => self.variables.circuit.constant(value),
            Condition::Test(test) => self.variables.test(test),
            Condition::Not(inner) => !self.literal(inner),
            Condition::Named(formula) => {
                let (model, known) = (self.model, self.named.get(&formula).copied());
                let literal = known.unwrap_or_else(|| self.literal(&model[formula].body));
                self.named.insert(formula, literal);
                literal
            }
            // In Freeciv's dialects this is only ever a mistake, which never holds.
            Condition::Other => self.variables.circuit.constant(false),
        }
    }

    /// Each rule's value is a straight line in the setting, cut to a whole number. If all the lines slope one way,
    /// any sum of them is at its extremes at the ends.
    fn add_scaled(&mut self, interpreter: &Interpreter, multiplier: Input, scale: &Scale, rules: &[(&Rule, Lit)]) {
        let value = |rule: &Rule, setting: i64| {
            let facts = Witness([(multiplier, Value::whole(setting))].into());
            match interpreter.query(&facts).evaluate(&rule.value, 0, &[]) {
                Value::Number(number) => number.numerator() / number.denominator(),
                _ => 0,
            }
        };
        let (lowest, steps) = (*scale.limits.start(), (scale.limits.end() - scale.limits.start()) / scale.step);
        let highest = lowest + steps * scale.step;
        let rises: Vec<_> = rules.iter().map(|(rule, _)| value(rule, highest) - value(rule, lowest)).collect();
        let slopes_one_way = rises.iter().all(|&rise| rise >= 0) || rises.iter().all(|&rise| rise <= 0);
        let mut tried = vec![lowest, highest];
        if !slopes_one_way && steps < MOST_SETTINGS {
            tried = (0..=steps).map(|step| lowest + step * scale.step).collect();
        } else if !slopes_one_way {
            // A cut moves a value by less than 1, at the end that is tried and at the setting that is not.
            self.slack += 2 * rules.len() as i128;
        }
        let circuit = &mut self.variables.circuit;
        for (&setting, is_set) in tried.iter().zip(circuit.choice(tried.len(), circuit.constant(true))) {
            self.settings.push((multiplier, setting, is_set));
            self.terms
                .extend(rules.iter().map(|&(rule, counts)| (circuit.all([counts, is_set]), value(rule, setting))));
        }
    }
}
