//! Skipping the formulas that only a rare instance has a say in.
//!
//! Take `Converted(old, new)`, whose only lines are a modifier's `Converted(what, into) +roll`. One pass over the
//! instances finds its **reach**: a bit for each pair of arguments that any line is for. Elsewhere the amount is its
//! base, and a formula that reads it for many pairs folds to something short. One test of the reach chooses that.

use super::planner::Planner;
use super::rules::Loops;
use super::values::{Data, Lowered, Shortcut};
use crate::model::{EffectId, Expr, ExprKind, Operator, Rule, Sort, VariableId};
use crate::plan::graph::{FALSE, Graph, Number, Pending, TRUE, ZERO};
use crate::plan::node::{Binary, NodeId};
use crate::plan::step::How;

/// Finding the reach takes a loop, so a shortcut must skip more than one.
const FEWEST_LOOPS_SKIPPED: u32 = 2;

/// A parameter whose value is one digit of a bit's position in a reach.
struct Digit {
    parameter: VariableId,
    /// For each value, the bits that have it. A last cell, for `none`, has no bit.
    bits: Vec<i64>,
}

impl Planner<'_> {
    /// For an effect that comes to `usual` where none of its lines counts. Its parameters must be in scope.
    pub(super) fn shortcut(&mut self, id: EffectId, usual: Number) -> Option<Shortcut> {
        let digits = self.digits(id)?;
        let (mut word, mut mask) = (self.reach(id, &digits), self.graph.every_bit(&digits));
        for digit in &digits {
            let argument = self.variable(digit.parameter);
            let bits = self.graph.bits_with(digit, &argument);
            // Tests of one word by constant masks merge into one.
            let narrowed = if self.graph.constant(bits).is_some() { &mut mask } else { &mut word };
            *narrowed = self.graph.bitwise(Binary::And, *narrowed, bits);
        }
        Some(Shortcut { test: self.graph.share_bits(word, mask, false), usual, loops: 1 })
    }

    /// The parameters that narrow the effect's lines, while they fit a word. `None` unless all its lines are modifiers'.
    fn digits(&self, id: EffectId) -> Option<Vec<Digit>> {
        let (model, rules) = (self.model, &self.rules[id.0]);
        let (mut digits, mut stride) = (Vec::new(), 1);
        for &parameter in &model[id].parameters {
            let Sort::One(kind) = model[parameter].ty.sort else { continue };
            let count = model[kind].values.len();
            let is_narrowed = rules.iter().any(|rule| self.narrowing(rule, parameter).is_some());
            if is_narrowed && !model[parameter].ty.is_optional && (2..=64 / stride).contains(&count) {
                let mut bits = vec![0; count + 1];
                (0..64).for_each(|bit| bits[bit / stride % count] |= 1 << bit);
                digits.push(Digit { parameter, bits });
                stride *= count;
            }
        }
        for bits in digits.iter_mut().flat_map(|digit| &mut digit.bits) {
            *bits &= (u64::MAX >> (64 - stride)).cast_signed();
        }
        (!digits.is_empty() && rules.iter().all(|rule| rule.modifier.is_some())).then_some(digits)
    }

    /// The constant or the modifier's argument that a rule needs a parameter to be, or to be in.
    fn narrowing<'r>(&self, rule: &'r Rule, parameter: VariableId) -> Option<&'r Expr> {
        rule.requirements.iter().find_map(|requirement| {
            let ExprKind::Apply(operator @ (Operator::Equal | Operator::In), operands) = requirement.condition.kind()
            else {
                return None;
            };
            let is_plain = match operands[1].kind() {
                ExprKind::Constant(_) => true,
                ExprKind::Variable(variable) => {
                    *operator == Operator::Equal && !self.model[rule.effect].parameters.contains(variable)
                }
                _ => false,
            };
            (is_plain && matches!(operands[0].kind(), ExprKind::Variable(read) if *read == parameter))
                .then(|| &operands[1])
        })
    }

    fn reach(&mut self, id: EffectId, digits: &[Digit]) -> NodeId {
        if let Some(&known) = self.reaches.get(&(id, self.actor)) {
            return known;
        }
        let (mut feeds, mut loops) = (Vec::new(), Loops::default());
        for rule in self.rules[id.0].clone() {
            let (within, variables) = self.instance(rule.modifier.expect("all its lines are modifiers'"), &mut loops);
            let mut bits = self.graph.every_bit(digits);
            for digit in digits {
                let Some(wanted) = self.narrowing(rule, digit.parameter) else { continue };
                let wanted = self.with_variables(variables.clone(), |planner| planner.lower(wanted));
                let narrower = self.graph.bits_with(digit, &wanted);
                bits = self.graph.bitwise(Binary::And, bits, narrower);
            }
            feeds.push(Pending::feed(Some(within), TRUE, 0, How::Join, bits));
        }
        let (reach, model) = (self.slots(vec![ZERO], feeds)[0], self.model);
        let reach = self.shared_integer(reach, &|| format!("{}_reach", model[id].name.snake_case()));
        self.reaches.insert((id, self.actor), reach);
        reach
    }
}

impl Graph {
    fn every_bit(&mut self, digits: &[Digit]) -> NodeId {
        self.integer(digits[0].bits.iter().fold(0, |all, bits| all | bits).into())
    }

    /// The bits whose digit is this value, or is in this constant set.
    fn bits_with(&mut self, digit: &Digit, wanted: &Lowered) -> NodeId {
        match &wanted.data {
            &Data::One { position, .. } => {
                let array = self.array(digit.bits.clone());
                self.look_up(array, position)
            }
            Data::Set(words) => {
                let set = self.constant(words[0]).expect("a written list is a constant");
                let members = digit.bits.iter().enumerate().filter(|(value, _)| set >> value & 1 == 1);
                self.integer(members.fold(0, |all, (_, bits)| all | bits).into())
            }
            _ => ZERO,
        }
    }

    /// The number that `work` makes of some values, with a shortcut if they have any.
    pub(super) fn through_shortcuts(
        &mut self,
        values: &[Lowered],
        work: &dyn Fn(&mut Self, &[Lowered]) -> Lowered,
    ) -> Lowered {
        let shortcuts: Vec<_> = values.iter().filter_map(|value| value.shortcut).collect();
        if shortcuts.is_empty() {
            return work(self, values);
        }
        let (mut usual, mut general, mut tests, mut loops) = (values.to_vec(), values.to_vec(), Vec::new(), 0_u32);
        for (usual, general) in usual.iter_mut().zip(&mut general) {
            let Some(shortcut) = usual.shortcut else { continue };
            usual.data = Data::Number(shortcut.usual);
            tests.push(shortcut.test);
            loops = loops.saturating_add(shortcut.loops);
            // Where one of several terms is there, the others most likely are not.
            if shortcuts.len() > 1 && shortcut.usual == Number::whole(ZERO) {
                general.data = Data::Number(self.either(shortcut.test, shortcut.usual, general.number()));
            }
        }
        let general = work(self, &general);
        let Data::Number(usual) = work(self, &usual).data else { return general };
        Lowered { shortcut: Some(Shortcut { test: self.all(&tests), usual, loops }), ..general }
    }

    /// A product or a quotient of which one operand is usually 0, so that its shortcut alone decides.
    pub(super) fn rare_product(&mut self, operation: Binary, values: &[Lowered; 2]) -> Option<Lowered> {
        let (zero, shortcuts) = (Number::whole(ZERO), [values[0].shortcut, values[1].shortcut]);
        let rare = shortcuts.iter().position(|shortcut| shortcut.is_some_and(|shortcut| shortcut.usual == zero))?;
        let loops = shortcuts.iter().flatten().fold(0_u32, |loops, shortcut| loops.saturating_add(shortcut.loops));
        if loops < FEWEST_LOOPS_SKIPPED {
            return None;
        }
        let mut numbers = [values[rare].number(); 2];
        numbers[1 - rare] = self.shortest(&values[1 - rare], None);
        // Once the shortcut has failed, it is the other operand that may still be 0.
        let is_zero = self.compare(Binary::Equal, numbers[1 - rare], zero);
        let product = self.calculate(operation, numbers[0], numbers[1]);
        let (data, known) =
            (Data::Number(self.either(is_zero, zero, product)), self.both(values[0].known, values[1].known));
        let shortcut = Some(Shortcut { loops, ..shortcuts[rare]? });
        Some(self.only_if(known, Lowered { known: TRUE, data, shortcut }))
    }

    /// A value's number, by its shortcut where that pays. With a limit, it is also [`cut`](Self::cut).
    pub(super) fn shortest(&mut self, value: &Lowered, limit: Option<i128>) -> Number {
        let mut cut = |number| limit.map_or(number, |limit| self.cut(number, limit));
        let general = cut(value.number());
        let Some(shortcut) = value.shortcut.filter(|shortcut| shortcut.loops >= FEWEST_LOOPS_SKIPPED) else {
            return general;
        };
        let usual = cut(shortcut.usual);
        self.either(shortcut.test, usual, general)
    }

    /// One choice. A numerator and a denominator would be two, and the work that they share would come before both.
    fn either(&mut self, test: NodeId, usual: Number, mut general: Number) -> Number {
        if test == FALSE {
            return general;
        }
        if general.parts().is_some_and(|parts| self.constant(parts.denominator).is_none()) {
            general = Number::Fraction(self.fraction(general));
        }
        self.select_number(test, usual, general)
    }
}
