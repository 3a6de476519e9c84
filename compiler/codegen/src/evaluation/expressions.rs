//! Writes each node as an expression.

use std::cmp::Reverse;

use effects_core::model::Rounding;
use effects_core::plan::{ArrayId, Binary, NodeId, Operation, Unary, Width};

use super::functions::{Looped, Writer};
use super::text::{Text, rust_type};

/// The longest chain of `&` without brackets. rustc recurses once for each operator.
const LONGEST_CHAIN: usize = 16;

impl Writer<'_> {
    /// A node that has been worked out, in the width that it has.
    pub(super) fn text(&mut self, node: NodeId) -> Text {
        if self.context.plan[node].operation.is_at_hand() { self.expression(node) } else { self.texts[&node].clone() }
    }

    /// The same, in this width.
    pub(super) fn typed(&mut self, node: NodeId, width: Width) -> Text {
        match self.context.plan[node].operation {
            // Its place gives it its type.
            Operation::Integer(number) => Text::simple(number.to_string(), width),
            _ => self.text(node).converted(width),
        }
    }

    pub(super) fn argument(&mut self, node: NodeId, width: Width) -> String {
        self.typed(node, width).code
    }

    /// What works a node out from its operands.
    pub(super) fn expression(&mut self, id: NodeId) -> Text {
        let node = &self.context.plan[id];
        let simple = |code| Text::simple(code, node.width);
        match node.operation {
            Operation::Integer(number) => simple(format!("{number}_{}", rust_type(node.width))),
            Operation::Flag(flag) => simple(flag.to_string()),
            Operation::Fraction(number) => {
                simple(format!("rt::Ratio::in_lowest_terms({}, {})", number.numerator(), number.denominator()))
            }
            Operation::Parameter(parameter) => Text::simple(format!("memo.arguments[{}]", parameter.0), Width::I64),
            Operation::Variable(id, position) => {
                let (name, looped) = &self.loops[&id];
                loop_variable(name, *looped, position)
            }
            Operation::Read { actor, fact, key } => simple(self.read(actor, fact, key)),
            Operation::Call(function) => simple(self.context.call(function)),
            Operation::Tally(_) => unreachable!("a step of its own works out a tally"),
            Operation::Part(whole, position) => self.part(whole, position, node.width),
            Operation::Not(flag) => simple(format!("!{}", self.text(flag).bracketed())),
            Operation::All(ref flags) => self.all(flags.clone()),
            Operation::Among { position, ref mask } => self.among(position, mask),
            Operation::Bits { word, mask, wanted } => {
                let word = self.argument(word, Width::I64);
                simple(match wanted {
                    0 => format!("rt::lacks({word}, {mask:#x})"),
                    _ if wanted == mask => format!("rt::has({word}, {mask:#x})"),
                    _ => format!("rt::has_just({word}, {mask:#x}, {wanted:#x})"),
                })
            }
            Operation::Gather { word, mask, multiplier } => Text::simple(
                format!("rt::gather({}, {mask:#x}, {multiplier:#x})", self.argument(word, Width::I64)),
                Width::I32,
            ),
            Operation::Select { test, then, otherwise } => {
                let [then, otherwise] = [then, otherwise].map(|side| self.argument(side, node.width));
                simple(format!(
                    "rt::select::<{}>({}, {then}, {otherwise})",
                    rust_type(node.width),
                    self.text(test).code
                ))
            }
            Operation::Unary(operation, operand) => self.unary(operation, operand),
            Operation::Binary(operation, left, right) => self.binary(operation, left, right, node.width),
            Operation::Lookup(array, position) => Text::simple(
                format!("rt::cell(&{}, {})", self.array(array), self.argument(position, Width::I32)),
                Width::I64,
            ),
            Operation::Band(array, number) => Text::simple(
                format!("rt::band(&{}, {})", self.array(array), self.argument(number, Width::I64)),
                Width::I32,
            ),
            Operation::Scale { amount, factor, rounding, unit } => {
                let (amount, factor) = (self.argument(amount, Width::I128), self.text(factor).code);
                Text::simple(format!("rt::multiply({amount}, {factor}, {}, {unit})", rounded(rounding)), Width::I128)
            }
        }
    }

    fn array(&mut self, array: ArrayId) -> String {
        self.written.arrays.insert(array);
        format!("evaluation::ARRAY_{}", array.0)
    }

    /// The most used come first, so that rules which share some tests start alike, and LLVM joins those once.
    fn all(&mut self, mut flags: Vec<NodeId>) -> Text {
        flags.sort_by_key(|flag| Reverse(self.uses.get(flag).copied()));
        chain(flags.into_iter().map(|flag| self.text(flag)).collect())
    }

    fn among(&mut self, position: NodeId, mask: &[u64]) -> Text {
        let range = self.context.plan[position].range;
        let count: i128 = mask.iter().map(|word| i128::from(word.count_ones())).sum();
        let first = |wanted: u64| {
            let is_wanted =
                |position: &i128| usize::try_from(*position).is_ok_and(|at| mask[at / 64] >> (at % 64) & 1 == wanted);
            (range.least..=range.greatest).find(is_wanted).unwrap_or(0)
        };
        let position = self.typed(position, Width::I32);
        if count == 1 {
            Text::operation(format!("{} == {}", position.bracketed(), first(1)), Width::Flag)
        } else if count == range.greatest - range.least {
            Text::operation(format!("{} != {}", position.bracketed(), first(0)), Width::Flag)
        } else {
            let words: Vec<_> = mask.iter().map(|word| format!("{word:#x}")).collect();
            Text::simple(format!("rt::among({}, &[{}])", position.code, words.join(", ")), Width::Flag)
        }
    }

    fn unary(&mut self, operation: Unary, operand: NodeId) -> Text {
        let (code, width) = match operation {
            Unary::CountBits => (format!("rt::count_bits({})", self.argument(operand, Width::I64)), Width::I32),
            Unary::Bit(word) => (format!("rt::bit({}, {word})", self.argument(operand, Width::I32)), Width::I64),
            Unary::Sqrt => (format!("{}.sqrt()", self.text(operand).bracketed()), Width::Fraction),
            Unary::Round(rounding) => {
                (format!("{}.round({})", self.text(operand).bracketed(), rounded(rounding)), Width::I128)
            }
            Unary::Millionths => (format!("{}.millionths()", self.text(operand).bracketed()), Width::I128),
        };
        Text::simple(code, width)
    }

    fn binary(&mut self, operation: Binary, left: NodeId, right: NodeId, result: Width) -> Text {
        let plan = self.context.plan;
        let width = match (operation, result.max(plan[left].width).max(plan[right].width)) {
            (Binary::Over | Binary::OverUnreduced, _) => Width::I128,
            (Binary::Divide(rounding), Width::I32) if rounding != Rounding::Trunc => Width::I64,
            (_, width) => width,
        };
        let is_unsigned = plan[left].range.least >= 0;
        let (left, right) = (self.typed(left, width), self.typed(right, width));
        let call = |function: &str, result| Text::simple(format!("{function}({}, {})", left.code, right.code), result);
        let operator = match operation {
            Binary::Add => "+",
            Binary::Subtract => "-",
            Binary::Multiply => "*",
            Binary::Equal => "==",
            Binary::Less => "<",
            Binary::And => "&",
            Binary::Or => "|",
            Binary::AndNot => "& !",
            Binary::Divide(rounding) if width == Width::I128 => {
                return call(&format!("{}.divide_wide", rounded(rounding)), width);
            }
            Binary::Divide(Rounding::Trunc) if is_unsigned => {
                return call(&format!("rt::divide_unsigned_{}", rust_type(width)), width);
            }
            Binary::Quotient | Binary::Divide(Rounding::Trunc) => "/",
            Binary::Divide(rounding) => return call(&format!("{}.divide", rounded(rounding)), width),
            Binary::Min => return call(&format!("{}::min", rust_type(width)), width),
            Binary::Max => return call(&format!("{}::max", rust_type(width)), width),
            Binary::Over => return call("rt::Ratio::new", result),
            Binary::OverUnreduced => return call("rt::Ratio::in_lowest_terms", result),
            Binary::Modulo => return call("rt::Ratio::modulo", result),
            Binary::Pow => return call("rt::Ratio::pow", result),
        };
        let code = format!("{} {operator} {}", left.bracketed(), right.bracketed());
        Text::operation(code, if result == Width::Flag { result } else { width })
    }
}

pub(super) fn rounded(rounding: Rounding) -> String {
    format!("rt::Rounding::{rounding:?}")
}

fn loop_variable(name: &str, looped: Looped, position: usize) -> Text {
    let (code, width) = match (looped, position) {
        (Looped::Member, _) => (name.to_owned(), Width::I32),
        (Looped::Instance, _) => (format!("{name}.word({position})"), Width::I64),
        (Looped::Sorted(_), 0) => (format!("{name}.major"), Width::I32),
        (Looped::Sorted(width), 1) => (format!("{name}.value"), width),
        (Looped::Sorted(_), 2) => (format!("{name}.minor"), Width::I32),
        (Looped::Sorted(_), _) => (format!("{name}.rank"), Width::I64),
    };
    Text::simple(code, width)
}

/// Joined by `&`, which does not branch.
fn chain(flags: Vec<Text>) -> Text {
    if flags.len() > LONGEST_CHAIN {
        return chain(flags.chunks(LONGEST_CHAIN).map(|link| chain(link.to_vec())).collect());
    }
    let has_operator = flags.len() > 1;
    let code = flags.into_iter().map(Text::bracketed).collect::<Vec<_>>().join(" & ");
    Text { code, width: Width::Flag, has_operator }
}
