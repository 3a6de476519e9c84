//! The nodes for a player: what made a difference, under names that were meant to be seen.

use alloc::collections::{BTreeMap, BTreeSet};
use alloc::vec::Vec;

use super::MAX_NODES;
use super::naming::Namer;
use super::trace::{Found, Input, Purpose, Step, What};
use crate::book::Body;
use crate::exact::Ratio;
use crate::explain::{self, Label, Node, Role};
use crate::values::Value;
use crate::{Fixed, Op, Status};

/// Gives the first node its children.
pub(super) fn tooltip(namer: &Namer<'_>, mut root: Node, value: &Value, inputs: &[Input]) -> Node {
    let mut tooltip =
        Tooltip { namer, has_children: BTreeMap::new(), looked_through: BTreeSet::new(), said: Vec::new(), count: 0 };
    tooltip.trim_arguments(&mut root);
    tooltip.fill(&mut root, value, inputs);
    root
}

struct Tooltip<'a> {
    namer: &'a Namer<'a>,
    /// For each thing that has been shown.
    has_children: BTreeMap<usize, bool>,
    looked_through: BTreeSet<usize>,
    /// The arguments that the nodes above have shown.
    said: Vec<(Label, explain::Value)>,
    /// Of the nodes so far.
    count: usize,
}

/// The children of one node, as they are gathered.
#[derive(Default)]
struct Siblings {
    nodes: Vec<Node>,
    found: BTreeSet<usize>,
    /// One line can reach a node by several ways. These are the lines, actors, instances and values so far.
    lines: BTreeSet<(Option<usize>, usize, Option<usize>, Value)>,
    /// A fact that is 0 tells nothing, unless it may be why the parent is.
    shows_blanks: bool,
}

impl<'a> Tooltip<'a> {
    fn found(&self, input: Input) -> &'a Found {
        &self.namer.trace.found[input.found]
    }

    fn fill(&mut self, node: &mut Node, value: &Value, inputs: &[Input]) {
        let outer = self.said.len();
        self.said.extend(node.arguments.iter().cloned());
        let mut siblings = Siblings { shows_blanks: is_blank(value), ..Siblings::default() };
        if node.role == Role::Effect {
            self.steps(inputs, &mut siblings);
        } else {
            self.gather(inputs, &mut siblings);
        }
        self.said.truncate(outer);
        node.children = siblings.nodes;
        // "Category: Special" gains nothing from "Category (Ember): Special".
        if let [only] = &node.children[..]
            && only.role == Role::Attribute
            && only.value == node.value
            && !matches!(value, Value::Number(_))
        {
            node.children.clear();
        }
    }

    fn steps(&mut self, steps: &[Input], siblings: &mut Siblings) {
        let is_telling = |step: &&Input| tells(self.found(**step));
        let telling: Vec<_> = steps.iter().filter(is_telling).copied().collect();
        let is_plain = |step: &Input| matches!(role(self.found(*step)), Some(Role::Base | Role::Rounding));
        if telling.iter().all(is_plain) {
            // The effect is its base, so there is no need to say so.
            return steps.iter().take(1).for_each(|&base| self.gather(&self.found(base).inputs, siblings));
        }
        for step in telling {
            self.show(step, siblings);
        }
    }

    fn gather(&mut self, inputs: &[Input], siblings: &mut Siblings) {
        for &input in inputs.iter().filter(|input| input.purpose != Purpose::Aside) {
            if self.count >= MAX_NODES {
                return;
            }
            let found = self.found(input);
            match &found.what {
                What::Step(step) => self.indirect_step(input, step, siblings),
                What::Item { item, .. } if self.namer.book.item(*item).is_scaffolding => {
                    if self.looked_through.insert(input.found) {
                        self.gather(&found.inputs, siblings);
                    }
                }
                What::Item { .. } | What::Attribute { .. } | What::Condition => {
                    if !self.goes_without_saying(input, siblings) && siblings.found.insert(input.found) {
                        self.show(input, siblings);
                    }
                }
            }
        }
    }

    /// A step of an effect that is looked through.
    fn indirect_step(&mut self, input: Input, step: &Step, siblings: &mut Siblings) {
        let found = self.found(input);
        if step.role == Role::Base && step.status == Status::Applied {
            self.gather(&found.inputs, siblings);
        } else if step.role == Role::Line
            && tells(found)
            && siblings.lines.insert((step.line.map(|line| line.0), found.actor, step.instance, found.value.clone()))
        {
            self.show(input, siblings);
            if let Some(node) = siblings.nodes.last_mut() {
                (node.role, node.moved) = (Role::IndirectLine, None);
            }
        }
    }

    fn goes_without_saying(&self, input: Input, siblings: &Siblings) -> bool {
        let found = self.found(input);
        let is_cell =
            matches!(found.what, What::Item { item, .. } if matches!(self.namer.book.item(item).body, Body::Table(_)));
        let is_idle = is_blank(&found.value) && !siblings.shows_blanks && (!is_cell || found.value == Value::None);
        let is_named = input.purpose == Purpose::Argument && matches!(found.value, Value::One(_) | Value::Set(_));
        found.inputs.is_empty() && (is_idle || is_named)
    }

    fn show(&mut self, input: Input, siblings: &mut Siblings) {
        let (found, mut node) = (self.found(input), self.namer.node(input.found));
        self.trim_arguments(&mut node);
        self.count += 1;
        if let Some(&has_children) = self.has_children.get(&input.found) {
            node.is_repeat = has_children;
        } else if node.status == Status::Applied {
            self.fill(&mut node, &found.value, &found.inputs);
            self.has_children.insert(input.found, !node.children.is_empty());
        }
        siblings.nodes.push(node);
    }

    /// Leaves the arguments that tell one reading of a thing from another. An instance's are in its line's value.
    fn trim_arguments(&self, node: &mut Node) {
        if matches!(node.role, Role::Cell | Role::Attribute | Role::Fact) {
            return;
        }
        node.arguments.retain(|argument| match &argument.1 {
            explain::Value::Actor(_) | explain::Value::None | explain::Value::Flag(false) => false,
            explain::Value::Set(members) if members.is_empty() => false,
            _ => node.instance.is_none() && self.said.iter().rfind(|said| said.0 == argument.0) != Some(argument),
        });
    }
}

fn role(found: &Found) -> Option<Role> {
    if let What::Step(step) = found.what { Some(step.role) } else { None }
}

/// Whether a step made a difference, or would have if it had not lost.
fn tells(found: &Found) -> bool {
    let What::Step(step) = found.what else { return false };
    match (step.op, step.status, step.moved) {
        (Op::Override, ..) => true,
        (_, Status::Applied | Status::Limited, Some(moved)) => moved != Fixed::ZERO,
        (Op::Multiply, ..) => found.value != Value::Number(Ratio::ONE),
        _ => !is_blank(&found.value),
    }
}

/// Whether it is 0, `none`, `false` or empty.
fn is_blank(value: &Value) -> bool {
    match value {
        Value::None => true,
        Value::Number(number) => number.millionths() == 0,
        Value::Flag(flag) => !flag,
        Value::Set(members) => members.is_empty(),
        Value::One(_) | Value::Actor(_) => false,
    }
}
