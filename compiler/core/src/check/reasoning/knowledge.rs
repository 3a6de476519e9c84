//! What is known while some conditions hold.

use super::interval::Interval;
use crate::model::{Expr, Value, ValueId};

/// How two things may stand to each other, as a set of bits.
pub(super) type Orders = u8;
pub(super) const BELOW: Orders = 1;
pub(super) const EQUAL: Orders = 2;
pub(super) const ABOVE: Orders = 4;
/// One of the two is `none`, and the other is not.
pub(super) const ONE_ABSENT: Orders = 8;
pub(super) const BOTH_ABSENT: Orders = 16;
pub(super) const ANY_ORDER: Orders = 31;

#[derive(Clone, Default)]
pub(in crate::check) struct Knowledge {
    subjects: Vec<(Expr, Known)>,
    pairs: Vec<(Expr, Expr, Orders)>,
    /// Conditions of which at least one has this truth. They are only tried when all else is known.
    pub(super) choices: Vec<(Vec<Expr>, bool)>,
}

/// What is known of one expression. After `Level > 3 and Level != 5`, its `range` starts at 4 and it is `never` 5.
#[derive(Clone)]
pub(super) struct Known {
    /// It is one of these.
    pub(super) only: Option<Vec<Value>>,
    pub(super) never: Vec<Value>,
    /// For a number that is not `none`.
    pub(super) range: Interval,
    /// For a set: values that it has, and that it has not.
    pub(super) members: Vec<(ValueId, bool)>,
}

impl Known {
    pub(super) fn allows(&self, value: &Value) -> bool {
        self.only.as_ref().is_none_or(|only| only.contains(value)) && !self.never.contains(value)
    }
}

impl Knowledge {
    /// How many entries a search of it, or a copy, goes over.
    pub(super) fn size(&self) -> usize {
        self.subjects.len() + self.pairs.len() + self.choices.len()
    }

    pub(super) fn of(&self, subject: &Expr) -> Option<&Known> {
        self.subjects.iter().find(|(other, _)| other.kind() == subject.kind()).map(|(_, known)| known)
    }

    pub(super) fn entry(&mut self, subject: &Expr) -> &mut Known {
        let position =
            self.subjects.iter().position(|(other, _)| other.kind() == subject.kind()).unwrap_or_else(|| {
                let nothing = Known { only: None, never: Vec::new(), range: Interval::ANY, members: Vec::new() };
                self.subjects.push((subject.clone(), nothing));
                self.subjects.len() - 1
            });
        &mut self.subjects[position].1
    }

    pub(super) fn orders(&self, left: &Expr, right: &Expr) -> Orders {
        self.pairs.iter().fold(ANY_ORDER, |so_far, (a, b, orders)| match (a, b) {
            _ if a == left && b == right => so_far & orders,
            _ if a == right && b == left => so_far & reversed(*orders),
            _ => so_far,
        })
    }

    pub(super) fn add_orders(&mut self, left: &Expr, right: &Expr, orders: Orders) {
        self.pairs.push((left.clone(), right.clone(), orders));
    }
}

/// The same, with the two things changing places.
pub(super) fn reversed(orders: Orders) -> Orders {
    let swapped = |from, to| if orders & from == 0 { 0 } else { to };
    orders & !(BELOW | ABOVE) | swapped(BELOW, ABOVE) | swapped(ABOVE, BELOW)
}
