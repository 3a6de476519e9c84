//! What a picture shows: which things feed which.

use std::collections::BTreeMap;

use super::address::Address;
use super::text::Text;

/// Every edge is drawn. If there are too many for that, the picture becomes a list of them.
#[derive(Default)]
pub struct Graph {
    /// What an edge stands for, and what is left out.
    pub caption: Text,
    /// From what feeds to what is fed. They must form no circle.
    pub edges: BTreeMap<(Node, Node), Sense>,
}

/// A box. Equal nodes are one box.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Node {
    pub label: String,
    /// "Building".
    pub sort: String,
    pub address: Option<Address>,
    pub role: Role,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Role {
    /// What the page is about.
    Subject,
    Effect,
    Source,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sense {
    Feeds,
    /// It only ever turns rules off. The edge is dashed.
    Stops,
}

impl Graph {
    pub fn new(caption: impl Into<Text>) -> Self {
        Self { caption: caption.into(), edges: BTreeMap::new() }
    }

    /// An edge that both feeds and stops is shown as feeding.
    pub fn add(&mut self, from: Node, to: Node, sense: Sense) {
        let known = self.edges.entry((from, to)).or_insert(sense);
        if sense == Sense::Feeds {
            *known = sense;
        }
    }
}
