//! Draws what feeds what. The same edges come as a list, for a narrow screen and for those who cannot see them.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;

use askama::Template;
use askama::filters::HtmlSafe;
use effects_compiler::text::printable;

use super::layout::Layout;
use super::linked;
use crate::manual::content::{Graph, Node, Role, Sense, Style, Text};

const MOST_EDGES: usize = 500;
const MOST_COLUMNS: usize = 6;
const WIDEST_LABEL: u32 = 200;
/// On each side of a label.
const PADDING: u32 = 8;
const NARROWEST_GAP: u32 = 70;
const WIDEST_GAP: u32 = 380;
/// The widths at which `manual.css` starts to show a drawing. Up to a fifth may be lost in shrinking it to fit.
const ROOMS: [u32; 4] = [280, 450, 600, 800];

#[derive(Template)]
#[template(path = "picture.html")]
pub struct Picture<'a> {
    caption: &'a Text,

    drawing: Option<Drawing<'a>>,
    /// Each thing that feeds, and what.
    list: Vec<(Text, Text)>,
}

impl HtmlSafe for Picture<'_> {}

struct Drawing<'a> {
    width: u32,
    height: f64,
    room: u32,
    boxes: Vec<Shown<'a>>,
    curves: Vec<Curve>,
}

struct Shown<'a> {
    node: &'a Node,
    /// Cut to fit.
    label: String,
    class: &'static str,
    left: u32,
    middle: f64,
    width: u32,
}

struct Curve {
    /// Positions among the boxes.
    from: usize,
    to: usize,
    stops: bool,
    path: String,
}

impl<'a> Picture<'a> {
    pub fn new(graph: &'a Graph) -> Self {
        let link = |node: &Node| Text::link(&node.label, node.address.clone());
        let mut fed: BTreeMap<_, Vec<_>> = BTreeMap::new();
        for ((from, to), sense) in &graph.edges {
            let aside = if *sense == Sense::Stops { " (only stops rules)" } else { "" };
            fed.entry(from).or_default().push(link(to).then(Text::from(aside).styled(Style::Faint)));
        }
        Self {
            caption: &graph.caption,

            drawing: Drawing::new(graph),
            list: fed.into_iter().map(|(from, fed)| (link(from), Text::joined(fed, ", "))).collect(),
        }
    }
}

impl<'a> Drawing<'a> {
    /// `None` if it would be too large to follow.
    fn new(graph: &'a Graph) -> Option<Self> {
        if graph.edges.len() > MOST_EDGES {
            return None;
        }
        let nodes: BTreeSet<_> = graph.edges.keys().flat_map(|(from, to)| [from, to]).collect();
        let nodes = Vec::from_iter(nodes);
        let position = |node: &Node| nodes.partition_point(|&other| other < node);
        let edges: Vec<_> = graph.edges.keys().map(|(from, to)| (position(from), position(to))).collect();
        let Layout { places, routes, height } = Layout::new(nodes.len(), &edges, MOST_COLUMNS)?;

        let labels: Vec<_> = nodes.iter().map(|node| cut(&printable(&node.label))).collect();
        let mut widths = vec![0; places.iter().map(|place| place.column + 1).max()?];
        for (label, place) in labels.iter().zip(&places) {
            widths[place.column] = widths[place.column].max(width_of(label) + 2 * PADDING);
        }
        // A taller picture needs wider gaps, or its curves would be too steep to tell apart.
        let (filled, gaps) = (widths.iter().sum::<u32>(), u32::try_from(widths.len() - 1).ok()?);
        let spare = ROOMS[ROOMS.len() - 1].saturating_sub(filled) / gaps;
        let wanted = u32::try_from(nodes.len()).ok()? * 8;
        let gap = wanted.min(spare).clamp(NARROWEST_GAP, WIDEST_GAP);
        let width = filled + gap * gaps;
        let room = ROOMS.into_iter().find(|room| width * 4 <= room * 5)?;
        let left = |column: usize| widths[..column].iter().map(|width| width + gap).sum::<u32>();

        let curve = |(route, sense): (&Vec<usize>, &Sense)| {
            let mut path = String::new();
            for step in route.windows(2) {
                let (start, end, to) = (places[step[0]].middle, places[step[1]].middle, left(places[step[1]].column));
                let (pen, from, bend) = (if path.is_empty() { 'M' } else { 'L' }, to - gap, to - gap / 2);
                _ = write!(path, "{pen}{from} {start}C{bend} {start} {bend} {end} {to} {end}");
            }
            Curve { from: route[0], to: route[route.len() - 1], stops: *sense == Sense::Stops, path }
        };
        let curves = routes.iter().zip(graph.edges.values()).map(curve).collect();
        let boxes = nodes.iter().zip(labels).zip(&places).map(|((&node, label), place)| {
            let class = match node.role {
                Role::Subject => "subject",
                Role::Effect => "effect",
                Role::Source => "source",
            };
            Shown { node, label, class, left: left(place.column), middle: place.middle, width: widths[place.column] }
        });
        Some(Self { width, height, room, boxes: boxes.collect(), curves })
    }
}

/// Roughly, in pixels, and on the large side, since the font is the reader's.
fn width_of(label: &str) -> u32 {
    let width = |c: char| match c {
        'i' | 'j' | 'l' | 'I' | ' ' | '.' | ',' | '\'' => 4,
        'f' | 'r' | 't' => 5,
        'm' | 'w' | 'M' | 'W' | '\u{1100}'.. => 13,
        _ if c.is_uppercase() => 9,
        _ => 8,
    };
    label.chars().map(width).sum()
}

fn cut(label: &str) -> String {
    let mut shown = String::new();
    for c in label.chars() {
        if width_of(&shown) >= WIDEST_LABEL {
            return shown + "…";
        }
        shown.push(c);
    }
    shown
}
