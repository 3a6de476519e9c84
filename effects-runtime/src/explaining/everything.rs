//! The nodes for a designer: the whole trace, with each thing spelt out once.

use alloc::collections::BTreeSet;
use alloc::vec::Vec;

use super::naming::Namer;
use super::trace::Input;
use crate::explain::Node;

/// The children of the first node.
pub(super) fn everything(namer: &Namer<'_>, inputs: &[Input]) -> Vec<Node> {
    children(namer, inputs, &mut BTreeSet::new())
}

fn children(namer: &Namer<'_>, inputs: &[Input], expanded: &mut BTreeSet<usize>) -> Vec<Node> {
    let (mut nodes, mut siblings) = (Vec::new(), BTreeSet::new());
    for &Input { found, .. } in inputs {
        if siblings.insert(found) {
            let (mut node, inputs) = (namer.node(found), &namer.trace.found[found].inputs);
            if expanded.insert(found) {
                node.children = children(namer, inputs, expanded);
            } else {
                node.is_repeat = !inputs.is_empty();
            }
            nodes.push(node);
        }
    }
    nodes
}
