//! Adds a condition to what is known. Each method gives false if that then contradicts itself.

use super::interval::Interval;
use super::knowledge::{ABOVE, ANY_ORDER, BELOW, BOTH_ABSENT, EQUAL, Knowledge, ONE_ABSENT, Orders, reversed};
use super::reasoner::Reasoner;
use crate::model::{Expr, ExprKind, Item, Operator, Ratio, Rounding, Sort, Value, ValueId};

const ABSENT: Orders = ONE_ABSENT | BOTH_ABSENT;
/// How near a fraction that is above a number is taken to come to it. It is far below what a cell can hold.
const HAIR: Ratio = Ratio::in_lowest_terms(1, 1_000_000_000_000);

impl Reasoner<'_> {
    pub(super) fn assume(&self, condition: &Expr, truth: bool, knowledge: &mut Knowledge) -> bool {
        self.step_over(knowledge.size(), true, || match condition.kind() {
            ExprKind::Constant(value) => (*value == Value::Flag(true)) == truth,
            ExprKind::Error => true,
            ExprKind::Apply(operator, operands) => self
                .operation(*operator, operands, truth, knowledge)
                .unwrap_or_else(|| self.among(condition, &[Value::Flag(true)], truth, knowledge)),
            ExprKind::Read { item: Item::Formula(formula), actor: None, arguments } => {
                let formula = &self.model[*formula];
                let bindings = self.bindings(&formula.parameters, arguments);
                // A constant is a switch, which a mod may turn.
                let is_opaque =
                    bindings.len() < arguments.len() || matches!(formula.body.kind(), ExprKind::Constant(_));
                self.among(condition, &[Value::Flag(true)], truth, knowledge)
                    && (is_opaque || self.assume(&self.instance(&formula.body, &bindings), truth, knowledge))
            }
            ExprKind::Variable(_)
            | ExprKind::Asked
            | ExprKind::Read { .. }
            | ExprKind::Attribute { .. }
            | ExprKind::If { .. }
            | ExprKind::Fold { .. } => self.among(condition, &[Value::Flag(true)], truth, knowledge),
        })
    }

    /// `None` if nothing is known of such a test but that it cannot both hold and fail.
    fn operation(&self, operator: Operator, operands: &[Expr], truth: bool, knowledge: &mut Knowledge) -> Option<bool> {
        let orders = match operator {
            Operator::Equal => EQUAL | BOTH_ABSENT,
            Operator::NotEqual => BELOW | ABOVE | ONE_ABSENT,
            Operator::Less => BELOW,
            Operator::AtMost => BELOW | EQUAL,
            Operator::Greater => ABOVE,
            Operator::AtLeast => ABOVE | EQUAL,
            Operator::Not => return Some(self.assume(&operands[0], !truth, knowledge)),
            Operator::All | Operator::Any if (operator == Operator::All) == truth => {
                return Some(operands.iter().all(|part| self.assume(part, truth, knowledge)));
            }
            Operator::All | Operator::Any => {
                knowledge.choices.push((operands.to_vec(), truth));
                return Some(true);
            }
            Operator::In | Operator::HasAll | Operator::HasAny => {
                return self.test_of_set(operator, operands, truth, knowledge);
            }
            _ => return None,
        };
        let (left, right) = (&operands[0], &operands[1]);
        let is_equality = matches!(operator, Operator::Equal | Operator::NotEqual);
        Some(match (constant(left), constant(right)) {
            (_, Some(value)) if is_equality => {
                self.equality(left, value, (operator == Operator::Equal) == truth, knowledge)
            }
            (Some(value), _) if is_equality => {
                self.equality(right, value, (operator == Operator::Equal) == truth, knowledge)
            }
            _ => self.compare(left, right, if truth { orders } else { ANY_ORDER & !orders }, knowledge),
        })
    }

    fn equality(&self, subject: &Expr, value: &Value, truth: bool, knowledge: &mut Knowledge) -> bool {
        if let (Value::Number(number), true) = (value, truth) {
            let known = knowledge.entry(subject);
            known.range = known.range.meet(Interval::point(*number));
        }
        self.among(subject, std::slice::from_ref(value), truth, knowledge)
    }

    fn test_of_set(&self, operator: Operator, sides: &[Expr], truth: bool, knowledge: &mut Knowledge) -> Option<bool> {
        let mut has = |set: &Expr, value: ValueId| {
            let members = &mut knowledge.entry(set).members;
            members.push((value, truth));
            !self.spend(members.len()) || !members.contains(&(value, !truth))
        };
        match (operator, constant(&sides[0]), constant(&sides[1])) {
            (Operator::In, _, Some(Value::Set(values))) => {
                let values: Vec<_> = values.iter().copied().map(Value::One).collect();
                Some(self.among(&sides[0], &values, truth, knowledge))
            }
            (Operator::In, Some(Value::One(value)), _) => Some(has(&sides[1], *value)),
            (Operator::HasAny, _, Some(Value::Set(values))) if values.is_empty() => Some(!truth),
            (Operator::HasAll | Operator::HasAny, _, Some(Value::Set(values)))
                if (operator == Operator::HasAll) == truth || values.len() == 1 =>
            {
                Some(values.iter().all(|&value| has(&sides[0], value)))
            }
            _ => None,
        }
    }

    /// That `subject` is one of `values`, or that it is none of them.
    fn among(&self, subject: &Expr, values: &[Value], truth: bool, knowledge: &mut Knowledge) -> bool {
        if let Some(value) = constant(subject) {
            return values.contains(value) == truth;
        }
        let known = knowledge.entry(subject);
        let listed = known.never.len() + known.only.as_ref().map_or(0, Vec::len);
        if !self.spend((values.len() + 1) * (listed + 1)) {
            return true;
        }
        if truth {
            known.only = Some(values.iter().filter(|value| known.allows(value)).cloned().collect());
        } else {
            known.never.extend_from_slice(values);
            known.only.iter_mut().for_each(|only| only.retain(|value| !values.contains(value)));
        }
        let is_present = truth != values.contains(&Value::None);
        (!is_present || self.present(subject, knowledge)) && self.is_possible(subject, knowledge)
    }

    /// That `subject` is not `none`, and so neither is what it is read through.
    fn present(&self, subject: &Expr, knowledge: &mut Knowledge) -> bool {
        match subject.kind() {
            _ if !subject.ty().is_optional => true,
            ExprKind::Attribute { of: through, .. } | ExprKind::Read { actor: Some(through), .. } => {
                !through.ty().is_optional || self.among(through, &[Value::None], false, knowledge)
            }
            _ => true,
        }
    }

    fn compare(&self, left: &Expr, right: &Expr, orders: Orders, knowledge: &mut Knowledge) -> bool {
        let [left_lacks, right_lacks] = [left, right].map(|side| self.may_be_none(side, knowledge));
        let mut orders = orders & knowledge.orders(left, right);
        for (is_possible, order) in [
            (left_lacks || right_lacks, ONE_ABSENT),
            (left_lacks && right_lacks, BOTH_ABSENT),
            (left != right, BELOW | ABOVE | ONE_ABSENT),
        ] {
            orders &= if is_possible { ANY_ORDER } else { !order };
        }
        knowledge.add_orders(left, right, orders);
        let sides = [(left, right, orders, right_lacks), (right, left, reversed(orders), left_lacks)];
        orders != 0
            && sides.into_iter().all(|(side, other, orders, other_lacks)| {
                // While the other is `none`, the comparison says nothing of this side.
                if matches!(side.ty().sort, Sort::Number(_)) && (orders & ABSENT == 0 || !other_lacks) {
                    let bound = beside(self.range(other, knowledge), orders, is_whole(side));
                    let known = knowledge.entry(side);
                    known.range = known.range.meet(bound);
                }
                let must_be_there = orders & ABSENT == 0 && side.ty().is_optional;
                (!must_be_there || self.among(side, &[Value::None], false, knowledge))
                    && self.is_possible(side, knowledge)
            })
    }

    /// Whether any value is left for `subject`.
    fn is_possible(&self, subject: &Expr, knowledge: &Knowledge) -> bool {
        let Some(known) = knowledge.of(subject) else { return true };
        if self.may_be_none(subject, knowledge) {
            return true;
        }
        match (subject.ty().sort, &known.only) {
            (_, Some(only)) if only.iter().all(|value| *value == Value::None) => false,
            (Sort::Number(_), _) => {
                let range = self.range(subject, knowledge);
                !range.is_empty() && (range.least != range.greatest || known.allows(&Value::Number(range.least)))
            }
            (Sort::One(kind), None) => {
                let kind = &self.model[kind];
                known.never.len() < kind.values.len()
                    || !self.spend(known.never.len() * kind.values.len())
                    || kind.value_ids().any(|value| known.allows(&Value::One(value)))
            }
            (Sort::Flag, None) => [true, false].into_iter().any(|flag| known.allows(&Value::Flag(flag))),
            _ => true,
        }
    }

    pub(in crate::check) fn may_be_none(&self, expr: &Expr, knowledge: &Knowledge) -> bool {
        if !expr.ty().is_optional || knowledge.of(expr).is_some_and(|known| !known.allows(&Value::None)) {
            return false;
        }
        self.step(knowledge, true, || match expr.kind() {
            ExprKind::Constant(value) => *value == Value::None,
            ExprKind::Read { item, actor, arguments } => {
                self.model.signature(*item).1.is_optional
                    || actor.iter().chain(arguments).any(|part| self.may_be_none(part, knowledge))
            }
            ExprKind::Attribute { of, attribute } => {
                of.ty().kind().is_none_or(|kind| self.model[kind].attributes[attribute.0].ty.is_optional)
                    || self.may_be_none(of, knowledge)
            }
            ExprKind::Apply(Operator::Otherwise, parts) => parts.iter().all(|part| self.may_be_none(part, knowledge)),
            ExprKind::Apply(_, parts) => parts.iter().any(|part| self.may_be_none(part, knowledge)),
            ExprKind::Variable(_) | ExprKind::Asked | ExprKind::If { .. } | ExprKind::Fold { .. } | ExprKind::Error => {
                true
            }
        })
    }
}

fn constant(expr: &Expr) -> Option<&Value> {
    if let ExprKind::Constant(value) = expr.kind() { Some(value) } else { None }
}

pub(super) fn is_whole(expr: &Expr) -> bool {
    matches!(expr.ty().sort, Sort::Number(domain) if domain.is_whole)
}

/// The numbers that stand in one of these orders to some number of `other`.
pub(super) fn beside(other: Interval, orders: Orders, is_whole: bool) -> Interval {
    let past = |end: Ratio| match end {
        _ if orders & EQUAL != 0 => end,
        _ if is_whole => Ratio::whole(end.round(Rounding::Floor)) + Ratio::ONE,
        _ => end + HAIR,
    };
    let least = if orders & BELOW == 0 { past(other.least) } else { Interval::ANY.least };
    let greatest = if orders & ABOVE == 0 { -past(-other.greatest) } else { Interval::ANY.greatest };
    Interval::new(least, greatest)
}
