//! Assembles arithmetic on integers. As much of it as fits goes into one [`Product`].

use super::assembler::{Assembler, Place};
use super::check::Check;
use super::instruction::General;
use super::product::Product;
use super::registers::Operand;
use super::sum::{Extreme, Sum, Term};
use crate::model::Rounding;
use crate::plan::{Binary, NodeId, Operation, Range, Width};

/// What an [`Extreme`] flips.
pub(super) const GREATEST: i64 = 0;
pub(super) const LEAST: i64 = !0;

impl Assembler<'_> {
    pub(super) fn of_integers(&mut self, operation: Binary, left: NodeId, right: NodeId, width: Width) -> Place {
        if let Some(check) = self.comparison(operation, left, right) {
            return Place::Checks(vec![check]);
        }
        let (is_wide, [left_fits, right_fits]) = (width > Width::I64, [left, right].map(|node| self.fits(node)));
        let all_fit = !is_wide && left_fits && right_fits;
        let (left, right) = (self.place(left), self.place(right));
        let constant = if let Place::Integer(Operand::Constant(number)) = right { Some(number) } else { None };
        let can_go_on = left_fits || matches!(&left, Place::Product(product) if !product.is_clamped());
        let mut product = match (operation, constant) {
            (Binary::Add, _) if all_fit => self.sum(left).plus(self.sum(right)).into(),
            (Binary::Subtract, _) if all_fit => self.sum(left).plus(Sum::multiple(self.register(right), -1)).into(),
            (Binary::Multiply, Some(factor)) if all_fit => {
                let product = self.product(left);
                match product.as_multiple().zip(i64::try_from(factor).ok()) {
                    Some(((register, inner), factor)) => Sum::multiple(register, inner.wrapping_mul(factor)).into(),
                    None => self.unclamped(Place::Product(product)).times(self.sum(right)),
                }
            }
            (Binary::Multiply, _) if can_go_on && right_fits => self.unclamped(left).times(self.sum(right)),
            (Binary::Divide(Rounding::Trunc), Some(_)) if can_go_on && right_fits => {
                self.unclamped(left).divided(self.sum(right).constant)
            }
            (Binary::Min, Some(greatest)) if left.is_product() || left_fits => {
                self.product(left).clamped(i128::MIN, greatest)
            }
            (Binary::Max, Some(least)) if left.is_product() || left_fits => {
                self.product(left).clamped(least, i128::MAX)
            }
            (Binary::Min | Binary::Max, _) if all_fit => {
                let (left, right) = (self.product(left), self.product(right));
                self.extreme(if operation == Binary::Min { LEAST } else { GREATEST }, left, &[], right)
            }
            (Binary::OverUnreduced, _) => return Place::Fraction([self.operand(left), self.operand(right)]),
            _ => {
                let (left, right) = (self.operand(left), self.operand(right));
                return self.computed(width, |to| General::OfIntegers(to, operation, left, right));
            }
        };
        product.is_wide = is_wide;
        Place::Product(product)
    }

    pub(super) fn fits(&self, node: NodeId) -> bool {
        self.plan[node].width <= Width::I64
    }

    fn unclamped(&mut self, place: Place) -> Product {
        let product = self.product(place);
        if product.is_clamped() { self.sum(Place::Product(product)).into() } else { product }
    }

    /// It is `otherwise + (then - otherwise)`, where the bracket counts only if the checks pass.
    pub(super) fn select(&mut self, checks: &[Check], then: Product, otherwise: Product) -> Product {
        if checks.is_empty() {
            return then;
        }
        let (otherwise, negated) = if let Some(constant) = otherwise.as_constant() {
            (Sum::constant(constant), Sum::constant(constant.wrapping_neg()))
        } else {
            let register = self.register(Place::Product(otherwise));
            (Sum::multiple(register, 1), Sum::multiple(register, -1))
        };
        let difference = self.sum(Place::Product(then)).plus(negated);
        let change = if difference.size() == 0 {
            Sum::only_if(checks, difference.constant)
        } else {
            self.sum(Place::Product(Product::from(difference).times(Sum::only_if(checks, 1))))
        };
        change.plus(otherwise).into()
    }

    /// The greater or the less of two, where `value` takes part only if the checks pass.
    pub(super) fn extreme(&mut self, flip: i64, mut so_far: Product, checks: &[Check], value: Product) -> Product {
        let mut extreme = so_far.take_extreme(flip).unwrap_or_else(|| {
            let constant = so_far.as_constant();
            let registers = constant.is_none().then(|| self.register(Place::Product(so_far))).into_iter().collect();
            Extreme { flip, start: constant.map_or(i64::MIN, |start| start ^ flip), terms: Vec::new(), registers }
        });
        if let Some(constant) = value.as_constant() {
            extreme.terms.extend(Term::all(checks, constant ^ flip, i64::MIN));
        } else {
            let value = self.select(checks, value, Sum::constant(i64::MIN ^ flip).into());
            extreme.registers.push(self.register(Place::Product(value)));
        }
        Sum { extremes: vec![extreme], ..Sum::default() }.into()
    }

    /// A comparison of 64 bits with a constant.
    fn comparison(&mut self, operation: Binary, left: NodeId, right: NodeId) -> Option<Check> {
        let (node, least, greatest) = match (operation, &self.plan[left].operation, &self.plan[right].operation) {
            (Binary::Equal, _, &Operation::Integer(number)) => (left, number, number),
            (Binary::Equal, &Operation::Integer(number), _) => (right, number, number),
            (Binary::Less, _, &Operation::Integer(number)) => (left, i128::MIN, number.checked_sub(1)?),
            (Binary::Less, &Operation::Integer(number), _) => (right, number.checked_add(1)?, i128::MAX),
            _ => return None,
        };
        let (width, range) = (self.plan[node].width, self.plan[node].range);
        let register = (width <= Width::I64).then(|| self.using(node, Self::register))?;
        // "At least one" is the commonest test of a count, and has a quicker instruction in this form.
        let passing = Range::new(least.max(range.least), greatest.min(range.greatest));
        Some(match range.least {
            0 if passing == Range::new(1, range.greatest) => Check::any(register, u64::MAX),
            0 if passing == Range::just(0) => Check::within(register, 0, 0),
            _ => Check::within(register, least, greatest),
        })
    }
}
