//! The nodes for a designer: the whole trace, with each thing spelt out once.

use alloc::collections::BTreeSet;
use alloc::vec::Vec;

use super::MAX_NODES;
use super::naming::Namer;
use super::trace::{Input, What};
use crate::explain::Node;

/// The children of the first node.
pub(super) fn everything(namer: &Namer<'_>, inputs: &[Input]) -> Vec<Node> {
    children(namer, inputs, &mut BTreeSet::new(), &mut 0)
}

fn children(namer: &Namer<'_>, inputs: &[Input], expanded: &mut BTreeSet<usize>, count: &mut usize) -> Vec<Node> {
    let (mut nodes, mut siblings) = (Vec::new(), BTreeSet::new());
    for &Input { found, .. } in inputs {
        let has_room = *count < MAX_NODES;
        if (has_room || matches!(namer.trace.found[found].what, What::Step(_))) && siblings.insert(found) {
            *count += 1;
            let (mut node, inputs) = (namer.node(found), &namer.trace.found[found].inputs);
            if expanded.contains(&found) {
                node.is_repeat = !inputs.is_empty();
            } else if has_room {
                expanded.insert(found);
                node.children = children(namer, inputs, expanded, count);
            }
            nodes.push(node);
        }
    }
    nodes
}
