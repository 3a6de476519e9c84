//! Each operator.

use super::planner::Planner;
use super::values::{Data, Lowered};
use crate::model::{Expr, Operator, Sort, Type};
use crate::plan::graph::{FALSE, Graph, Number, TRUE, ZERO};
use crate::plan::node::{Binary, NodeId};

impl Planner<'_> {
    pub(super) fn apply(&mut self, operator: Operator, operands: &[Expr], ty: Type) -> Lowered {
        match operator {
            Operator::All | Operator::Any => return self.join(operator == Operator::All, operands),
            Operator::Otherwise => return self.first_known(&operands[0], &operands[1]),
            _ => {}
        }
        let mut values = Vec::with_capacity(operands.len());
        for operand in operands {
            let is_number = matches!(ty.sort, Sort::Number(_));
            values.push(if is_number { self.with_shortcut(operand) } else { self.lower(operand) });
        }
        if let (Operator::Multiply | Operator::Divide, Ok(pair)) = (operator, values[..].try_into()) {
            let operation = if operator == Operator::Multiply { Binary::Multiply } else { Binary::Quotient };
            if let Some(product) = self.graph.rare_product(operation, pair) {
                return product;
            }
        }
        let count = ty.kind().map_or(0, |kind| self.model[kind].values.len());
        self.graph.through_shortcuts(&values, &|graph, values| graph.operate(operator, values, count))
    }

    fn join(&mut self, is_all: bool, operands: &[Expr]) -> Lowered {
        let decided = if is_all { FALSE } else { TRUE };
        let mut flags = Vec::with_capacity(operands.len());
        for operand in operands {
            match self.holds(operand) {
                flag if flag == decided => return Lowered::flag(flag),
                flag => flags.push(flag),
            }
        }
        Lowered::flag(if is_all { self.graph.all(&flags) } else { self.graph.any(&flags) })
    }

    fn first_known(&mut self, first: &Expr, second: &Expr) -> Lowered {
        let first = self.lower(first);
        match first.known {
            TRUE => first,
            FALSE => self.lower(second),
            known => {
                let (first, second) = (self.graph.assumed(first), self.lower(second));
                self.graph.choose(known, first, second)
            }
        }
    }
}

impl Graph {
    /// `count` is the size of the result's kind, if it has one.
    fn operate(&mut self, operator: Operator, values: &[Lowered], count: usize) -> Lowered {
        let number = |position: usize| values[position].number();
        let calculate = |graph: &mut Self, operation| {
            let numbers = values.iter().map(Lowered::number);
            Data::Number(numbers.reduce(|left, right| graph.calculate(operation, left, right)).unwrap_or(number(0)))
        };
        let data = match operator {
            Operator::Add => calculate(self, Binary::Add),
            Operator::Subtract => calculate(self, Binary::Subtract),
            Operator::Multiply => calculate(self, Binary::Multiply),
            Operator::Divide => calculate(self, Binary::Quotient),
            Operator::Min => calculate(self, Binary::Min),
            Operator::Max => calculate(self, Binary::Max),
            Operator::Pow => calculate(self, Binary::Pow),
            Operator::Mod => calculate(self, Binary::Modulo),
            Operator::Negate => Data::Number(self.calculate(Binary::Subtract, Number::whole(ZERO), number(0))),
            Operator::Abs => Data::Number(self.abs(number(0))),
            Operator::Sqrt => Data::Number(self.sqrt(number(0))),
            Operator::Round(rounding) => Data::Number(Number::whole(self.round(number(0), rounding))),
            Operator::Clamp => {
                let raised = self.calculate(Binary::Max, number(0), number(1));
                Data::Number(self.calculate(Binary::Min, raised, number(2)))
            }
            Operator::Union => Data::Set(self.by_word(Binary::Or, &values[0], &values[1])),
            Operator::Without => Data::Set(self.by_word(Binary::AndNot, &values[0], &values[1])),
            Operator::Count => Data::Number(Number::whole(self.size(&values[0]))),
            Operator::SetOf => return Lowered::certain(Data::Set(self.set_of(values, count))),
            Operator::Equal => return Lowered::flag(self.same(&values[0], &values[1])),
            Operator::NotEqual | Operator::Not => {
                let opposite = if let [left, right] = values { self.same(left, right) } else { self.truth(&values[0]) };
                return Lowered::flag(self.not(opposite));
            }
            Operator::Less
            | Operator::AtMost
            | Operator::Greater
            | Operator::AtLeast
            | Operator::In
            | Operator::HasAll
            | Operator::HasAny => return Lowered::flag(self.relation(operator, &values[0], &values[1])),
            Operator::All | Operator::Any | Operator::Otherwise => unreachable!("these may skip an operand"),
        };
        let known: Vec<_> = values.iter().map(|value| value.known).collect();
        let known = self.all(&known);
        self.only_if(known, Lowered::certain(data))
    }

    /// A comparison, or a test of a set.
    fn relation(&mut self, operator: Operator, left: &Lowered, right: &Lowered) -> NodeId {
        let holds = match (operator, &left.data, &right.data) {
            (Operator::Less, &Data::Number(low), &Data::Number(high))
            | (Operator::Greater, &Data::Number(high), &Data::Number(low)) => self.compare(Binary::Less, low, high),
            (Operator::AtLeast, &Data::Number(high), &Data::Number(low))
            | (Operator::AtMost, &Data::Number(low), &Data::Number(high)) => {
                let is_below = self.compare(Binary::Less, high, low);
                self.not(is_below)
            }
            (Operator::In, &Data::One { position, .. }, Data::Set(words)) => {
                let holds = self.contains(words, position);
                return self.both(right.known, holds);
            }
            (Operator::HasAny, Data::Set(left), Data::Set(right)) => self.overlap(left, right),
            (Operator::HasAll, Data::Set(left), Data::Set(right)) => {
                let words = left.iter().zip(right);
                let tests: Vec<_> = words.map(|(&left, &right)| self.share_bits(left, right, true)).collect();
                self.all(&tests)
            }
            _ => FALSE,
        };
        self.all(&[left.known, right.known, holds])
    }

    fn same(&mut self, left: &Lowered, right: &Lowered) -> NodeId {
        let alike = match (&left.data, &right.data) {
            (&Data::One { position: left, .. }, &Data::One { position: right, .. }) => {
                let fixed = |node| usize::try_from(self.constant(node)?).ok();
                return match (fixed(left), fixed(right)) {
                    (_, Some(wanted)) => self.is(left, wanted),
                    (Some(wanted), None) => self.is(right, wanted),
                    (None, None) => self.equal(left, right),
                };
            }
            (Data::Nothing, _) => return self.not(right.known),
            (_, Data::Nothing) => return self.not(left.known),
            (&Data::Number(left), &Data::Number(right)) => self.compare(Binary::Equal, left, right),
            (&Data::Flag(left), &Data::Flag(right)) => {
                let opposite = self.not(left);
                self.select(right, left, opposite)
            }
            (Data::Set(left), Data::Set(right)) => {
                let tests: Vec<_> = left.iter().zip(right).map(|(&left, &right)| self.equal(left, right)).collect();
                self.all(&tests)
            }
            (left, right) => {
                if left == right {
                    TRUE
                } else {
                    FALSE
                }
            }
        };
        let (both_there, either_there) =
            (self.all(&[left.known, right.known, alike]), self.any(&[left.known, right.known]));
        let neither_there = self.not(either_there);
        self.any(&[both_there, neither_there])
    }

    fn by_word(&mut self, operation: Binary, left: &Lowered, right: &Lowered) -> Vec<NodeId> {
        let (Data::Set(left), Data::Set(right)) = (&left.data, &right.data) else { return Vec::new() };
        left.iter().zip(right).map(|(&left, &right)| self.bitwise(operation, left, right)).collect()
    }

    fn size(&mut self, set: &Lowered) -> NodeId {
        let Data::Set(words) = &set.data else { return ZERO };
        words.iter().fold(ZERO, |size, &word| {
            let count = self.count_bits(word);
            self.add(size, count).expect("a set is small")
        })
    }

    fn set_of(&mut self, members: &[Lowered], count: usize) -> Vec<NodeId> {
        let mut words = vec![ZERO; count.div_ceil(64)];
        for member in members {
            let Data::One { position, .. } = member.data else { continue };
            for (index, word) in words.iter_mut().enumerate() {
                let bit = self.bit(position, index);
                let bit = self.select(member.known, bit, ZERO);
                *word = self.bitwise(Binary::Or, *word, bit);
            }
        }
        words
    }
}
