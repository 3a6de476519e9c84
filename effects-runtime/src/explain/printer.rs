//! Words a tree, one node to a line.

use alloc::string::{String, ToString};
use alloc::vec::Vec;
use alloc::{format, vec};
use core::fmt::{self, Write};

use super::brief::brief;
use super::label::{Label, Word};
use super::node::{Instance, Node, Role};
use super::value::Value;
use crate::text::Shown;
use crate::{Fixed, Op, Status};

pub(super) struct Printer<'a> {
    pub(super) translate: &'a dyn Fn(&str) -> Option<String>,
    /// Whether it is for designers.
    pub(super) is_full: bool,
}

impl Printer<'_> {
    pub(super) fn print(&self, root: &Node, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let asked = Word::SELF.label();
        let mut waiting = vec![(root, 0, &asked)];
        while let Some((node, depth, owner)) = waiting.pop() {
            let start = if depth == 0 { "" } else { "\n" };
            write!(f, "{start}{:indent$}{}", "", Shown(&self.line(node, owner)), indent = 2 * depth)?;
            if f.precision().is_none_or(|levels| depth < levels) {
                let owner = node.actor.as_ref().unwrap_or(owner);
                waiting.extend(node.children.iter().rev().map(|child| (child, depth + 1, owner)));
            }
        }
        Ok(())
    }

    /// `owner` is the actor of its parent, who need not be named again.
    fn line(&self, node: &Node, owner: &Label) -> String {
        let mut line = self.statement(node, self.name(node, owner));
        line += &bracketed(&self.remarks(node));
        if let Some(place) = node.place().filter(|_| self.is_full) {
            _ = write!(line, "  [{place}]");
        }
        line
    }

    /// "Armor (Fire) of foe".
    fn name(&self, node: &Node, owner: &Label) -> String {
        let arguments = node.arguments.iter().map(|(parameter, value)| match value {
            Value::Set(_) if self.is_full => format!("{} = [{}]", self.label(parameter), self.value(value)),
            Value::One(_) if node.role == Role::Attribute => self.value(value),
            _ if self.is_full => format!("{} = {}", self.label(parameter), self.value(value)),
            Value::Flag(true) => self.label(parameter),
            Value::Number(_) if node.role != Role::Cell => format!("{} {}", self.label(parameter), self.value(value)),
            _ => self.value(value),
        });
        let name = self.label(&node.label) + &bracketed(&arguments.collect::<Vec<_>>());
        match &node.actor {
            Some(actor) if actor != owner => format!("{name} {}", self.phrase(Word::OF, &[self.label(actor)])),
            _ => name,
        }
    }

    /// The name with the value: "+20% Zeal", "Level: 10".
    fn statement(&self, node: &Node, name: String) -> String {
        let value = self.value(&node.value);
        let phrased = |word| format!("{name}: {}", self.phrase(word, core::slice::from_ref(&value)));
        match (node.op, &node.value) {
            (Some(Op::Add), Value::Number(number)) => format!("{} {name}", self.signed(*number)),
            (Some(Op::Percent), Value::Number(number)) => format!("{}% {name}", self.signed(*number)),
            (Some(Op::Multiply), _) => format!("x{value} {name}"),
            (Some(Op::Add), _) => format!("{name}: +{value}"),
            (Some(Op::Remove), _) => format!("{name}: -{value}"),
            // "Set to 0" would seem to be about the parent, and it is about something that has no name to show.
            _ if matches!(node.role, Role::IndirectLine | Role::Condition) => name,
            (Some(Op::Override), Value::Number(_)) => phrased(Word::SET_TO),
            (Some(Op::AtLeast), _) => phrased(Word::AT_LEAST),
            (Some(Op::AtMost), _) => phrased(Word::AT_MOST),
            (Some(Op::Base | Op::Percent | Op::Override | Op::Limit) | None, _) => format!("{name}: {value}"),
        }
    }

    fn remarks(&self, node: &Node) -> Vec<String> {
        let mut remarks = Vec::new();
        match (node.status, node.moved) {
            (Status::Outranked, _) => remarks.push(self.phrase(Word::OUTRANKED, &[])),
            (Status::Overridden, _) => remarks.push(self.phrase(Word::OVERRIDDEN, &[])),
            (_, Some(moved)) if !matches!(node.op, Some(Op::Base | Op::Add | Op::Override)) => {
                remarks.push(self.signed(moved));
            }
            (Status::Applied | Status::Limited, _) => {}
        }
        if let Some(rank) = node.rank.filter(|&rank| rank > 1 || self.is_full) {
            remarks.push(self.phrase(Word::RANK, &[rank.to_string()]));
        }
        if let Some(instance) = &node.instance {
            self.remark_on(instance, &mut remarks);
        }
        if node.is_repeat && self.is_full {
            remarks.push(self.phrase(Word::SEE_ABOVE, &[]));
        }
        remarks
    }

    fn remark_on(&self, Instance { stacks, source, time_left }: &Instance, remarks: &mut Vec<String>) {
        if *stacks != 1 {
            remarks.push(self.phrase(Word::STACKS, &[stacks.to_string()]));
        }
        for (clock, left) in time_left {
            remarks.push(self.phrase(Word::LEFT, &[self.number(*left), self.label(clock)]));
        }
        if *source != 0 {
            remarks.push(self.phrase(Word::FROM, &[self.text(&format!("source.{source}"), &source.to_string())]));
        }
    }

    fn value(&self, value: &Value) -> String {
        value.worded(|key, text| self.text(key, text), |number| self.number(number))
    }

    fn number(&self, number: Fixed) -> String {
        if self.is_full { number } else { brief(number) }.to_string()
    }

    fn signed(&self, number: Fixed) -> String {
        format!("{}{}", if number < Fixed::ZERO { "" } else { "+" }, self.number(number))
    }

    fn label(&self, label: &Label) -> String {
        self.text(&label.key, &label.text)
    }

    /// Puts the fillings, in order, where the word has `{}`.
    fn phrase(&self, word: Word, fillings: &[String]) -> String {
        let (pattern, mut fillings) = (self.text(word.0, word.1), fillings.iter());
        let mut pieces = pattern.split("{}");
        let first = pieces.next().unwrap_or_default().into();
        pieces.fold(first, |phrase: String, piece| phrase + fillings.next().map_or("", String::as_str) + piece)
    }

    fn text(&self, key: &str, text: &str) -> String {
        (self.translate)(key).unwrap_or_else(|| text.into())
    }
}

fn bracketed(parts: &[String]) -> String {
    if parts.is_empty() { String::new() } else { format!(" ({})", parts.join(", ")) }
}
