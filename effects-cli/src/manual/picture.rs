//! Lays out what feeds what: columns of boxes, with curves from left to right.

use std::collections::{BTreeMap, BTreeSet};

use effects_compiler::text::printable;

use super::site::{Link, Site};
use crate::uses::Thing;

pub const BOX_WIDTH: usize = 200;
const COLUMN_GAP: usize = 130;
const ROW_HEIGHT: usize = 28;
const LONGEST_LABEL: usize = 27;

/// From what is read to the effect that reads it.
pub type Edge = (Thing, Thing);

pub struct Picture {
    pub width: usize,
    pub height: usize,
    pub nodes: Vec<Node>,
    pub curves: Vec<Curve>,
}

pub struct Node {
    pub link: Link,
    /// The link's text, cut to fit.
    pub label: String,
    pub sort: String,
    pub class: &'static str,
    pub x: usize,
    pub y: usize,
}

pub struct Curve {
    /// Positions among the nodes.
    pub from: usize,
    pub to: usize,
    pub path: String,
}

impl Picture {
    /// `None` if there is nothing to draw.
    pub fn new(site: &Site<'_>, edges: &BTreeSet<Edge>, subject: Option<Thing>) -> Option<Self> {
        let columns = arrange(edges);
        let height = columns.iter().map(Vec::len).max()? * ROW_HEIGHT;
        let (mut nodes, mut positions) = (Vec::new(), BTreeMap::new());
        for (column, things) in columns.iter().enumerate() {
            for (row, &thing) in things.iter().enumerate() {
                let link = site.link(thing);
                let class = match thing {
                    _ if Some(thing) == subject => "subject",
                    Thing::Effect(_) => "effect",
                    _ => "source",
                };
                // Each column is spread over the whole height.
                let (x, y) = (column * (BOX_WIDTH + COLUMN_GAP), height * (2 * row + 1) / (2 * things.len()));
                positions.insert(thing, nodes.len());
                nodes.push(Node { label: cut(&link.text), link, sort: printable(thing.sort(site.model)), class, x, y });
            }
        }
        let curve = |(from, to): &Edge| {
            let (from, to) = (positions[from], positions[to]);
            let (left, right) = (nodes[from].x + BOX_WIDTH, nodes[to].x);
            let (middle, start, end) = (left.midpoint(right), nodes[from].y, nodes[to].y);
            Curve { from, to, path: format!("M{left} {start}C{middle} {start} {middle} {end} {right} {end}") }
        };
        let width = columns.len() * (BOX_WIDTH + COLUMN_GAP) - COLUMN_GAP;
        Some(Self { width, height, curves: edges.iter().map(curve).collect(), nodes })
    }
}

/// Puts each thing to the right of all that feed it, and near its neighbours so that few curves cross.
fn arrange(edges: &BTreeSet<Edge>) -> Vec<Vec<Thing>> {
    let mut neighbours: BTreeMap<Thing, Vec<Thing>> = BTreeMap::new();
    for &(from, to) in edges {
        neighbours.entry(from).or_default().push(to);
        neighbours.entry(to).or_default().push(from);
    }
    let mut depths: BTreeMap<_, usize> = neighbours.keys().map(|&thing| (thing, 0)).collect();
    // This ends, because a checked model has no cycles.
    let mut has_moved = true;
    while std::mem::take(&mut has_moved) {
        for (from, to) in edges {
            if depths[to] <= depths[from] {
                depths.insert(*to, depths[from] + 1);
                has_moved = true;
            }
        }
    }
    let mut columns = vec![Vec::new(); depths.values().max().map_or(0, |deepest| deepest + 1)];
    for (thing, depth) in depths {
        columns[depth].push(thing);
    }

    // Heights are in millionths of the picture's.
    let spread = |things: &[Thing], heights: &mut BTreeMap<Thing, usize>| {
        heights.extend(things.iter().enumerate().map(|(row, &thing)| (thing, (2 * row + 1) * 500_000 / things.len())));
    };
    let mut heights = BTreeMap::new();
    for things in &columns {
        spread(things, &mut heights);
    }
    for _ in 0..8 {
        for things in &mut columns {
            things.sort_by_cached_key(|thing| {
                neighbours[thing].iter().map(|neighbour| heights[neighbour]).sum::<usize>() / neighbours[thing].len()
            });
            spread(things, &mut heights);
        }
    }
    columns
}

fn cut(text: &str) -> String {
    if text.chars().count() <= LONGEST_LABEL {
        return text.to_owned();
    }
    text.chars().take(LONGEST_LABEL - 1).chain(['…']).collect()
}
