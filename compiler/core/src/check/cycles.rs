//! Refuses conditions and effects that read themselves, or that read each other too deeply.

use std::collections::{HashMap, HashSet};

use crate::diagnostic::{Problem, Report};
use crate::limits::MAX_CONDITION_DEPTH;
use crate::model::{Model, Node, Reads};
use crate::source::Span;

/// A few effects that all read one another make a great many.
const MOST_CYCLES: usize = 20;

/// Whether the model is free of both.
pub(super) fn check(model: &Model, report: &mut Report) -> bool {
    let mut search = Search {
        model,
        direct: model.direct_reads(),
        depths: HashMap::new(),
        path: Vec::new(),
        blamed: HashSet::new(),
        problems: Vec::new(),
        cycles: 0,
    };
    for node in model.formula_ids().map(Node::Formula).chain(model.effect_ids().map(Node::Effect)) {
        if search.depth(node).is_none() {
            break;
        }
    }
    let is_sound = search.problems.is_empty();
    report.extend(search.problems);
    is_sound
}

struct Search<'a> {
    model: &'a Model,
    direct: Vec<Reads>,
    /// The longest chain below each finished node.
    depths: HashMap<Node, usize>,
    path: Vec<Node>,
    /// The places of the cycles so far. A condition and its opposite share one, and so would their cycles.
    blamed: HashSet<Span>,
    problems: Vec<Problem>,
    cycles: usize,
}

impl Search<'_> {
    /// `None` once a chain is too long or there are many cycles, which ends the search.
    fn depth(&mut self, node: Node) -> Option<usize> {
        if let Some(start) = self.path.iter().position(|&open| open == node) {
            let problem = self.cycle(start);
            let places = problem.span.iter().chain(problem.related.iter().map(|(span, _)| span));
            if places.filter(|&&span| self.blamed.insert(span)).count() > 0 || self.problems.is_empty() {
                self.problems.push(problem);
            }
            self.cycles += 1;
            return (self.cycles < MOST_CYCLES).then_some(0);
        }
        let known = self.depths.get(&node).copied();
        if self.path.len() + known.unwrap_or(0) > MAX_CONDITION_DEPTH {
            let message = format!(
                "`{}` reads through a chain longer than the limit of {MAX_CONDITION_DEPTH}",
                self.name(self.path[0])
            );
            let span = self.link(self.path[0], self.path.get(1).copied().unwrap_or(node));
            self.problems.push(
                Problem::error(span, message).help("shorten the chain of conditions and effects that read one another"),
            );
            return None;
        }
        if known.is_some() {
            return known;
        }
        self.path.push(node);
        let mut depth = 0;
        for inner in self.model.reads_of(node, &self.direct).nodes {
            depth = depth.max(self.depth(inner)? + 1);
        }
        self.path.pop();
        self.depths.insert(node, depth);
        Some(depth)
    }

    fn cycle(&self, start: usize) -> Problem {
        let cycle: Vec<_> = self.path[start..].iter().chain([&self.path[start]]).copied().collect();
        let names: Vec<_> = cycle.iter().map(|&node| self.name(node)).collect();
        let message = format!("`{}` depends on itself: {}", names[0], names.join(" -> "));
        let problem = Problem::error(self.link(cycle[0], cycle[1]), message).help("remove one of these steps");
        cycle.windows(2).skip(1).fold(problem, |problem, step| {
            problem.related(
                self.link(step[0], step[1]),
                format!("`{}` reads `{}`", self.name(step[0]), self.name(step[1])),
            )
        })
    }

    /// Where `reader` reads `read`.
    fn link(&self, reader: Node, read: Node) -> Option<Span> {
        match reader {
            Node::Formula(formula) => self.model[formula].name.span,
            Node::Effect(effect) => {
                let in_rule = self.model.rules.iter().filter(|rule| rule.effect == effect).find_map(|rule| {
                    let mut reads = Reads::default();
                    reads.add_rule(rule);
                    reads.nodes.contains(&read).then_some(rule.span)
                });
                in_rule.or(self.model[effect].base.span())
            }
        }
    }

    fn name(&self, node: Node) -> &str {
        match node {
            Node::Formula(formula) => &self.model[formula].name.rule_name,
            Node::Effect(effect) => &self.model[effect].name.rule_name,
        }
    }
}
