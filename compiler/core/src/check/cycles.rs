//! Refuses formulas and effects that read themselves, that read each other too deeply, or that take too much work.
//!
//! The read that closes a cycle, or that makes a chain too long, becomes an error node.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::mem;

use super::cut::{each_owned, each_unread, without_reads};
use super::outline::{Cost, Outline};
use crate::diagnostic::{Problem, Report};
use crate::limits::MAX_CONDITION_DEPTH;
use crate::model::{Expr, Model, Name, Node};
use crate::source::Span;

/// How many are reported. A few effects that all read one another make a great many.
const MOST_CYCLES: usize = 20;

pub(super) fn check(model: &mut Model, report: &mut Report) {
    let outlines = outlines(model);
    let mut search = Search { model, outlines: &outlines, path: Vec::new(), found: Findings::default() };
    for &node in outlines.keys() {
        search.visit(node);
    }
    let Findings { finished, cut, too_costly, problems, .. } = search.found;
    report.extend(problems);
    if !cut.is_empty() || !too_costly.is_empty() {
        let readers: HashSet<_> = cut.iter().map(|&(reader, _)| reader).collect();
        each_owned(model, |expr, owner, _| {
            if too_costly.contains(&owner) {
                *expr = Expr::error(expr.span());
            } else if readers.contains(&owner) {
                *expr = without_reads(expr, &|read| cut.contains(&(owner, read)));
            }
        });
    }
    // These are taken out so that the rest of the model can be read while they change.
    let (modifiers, tests) = (model.modifiers.clone(), mem::take(&mut model.tests));
    let mut unread = Model { modifiers, tests, ..Model::default() };
    each_unread(&mut unread, |expr, span| {
        let mut outline = Outline::default();
        outline.add(model, expr, span);
        if let Some(problem) = outline.cost(|node| Some(finished[&node].cost)).excess(expr.span().or(span)) {
            report.push(problem);
            *expr = Expr::error(expr.span());
        }
    });
    (model.modifiers, model.tests) = (unread.modifiers, unread.tests);
}

/// Each node's, with its links in the order of their targets.
fn outlines(model: &Model) -> BTreeMap<Node, Outline> {
    let outline = |expr, name: &Name| {
        let mut outline = Outline::default();
        outline.add(model, expr, name.span);
        outline
    };
    let mut effects: Vec<_> = model.effects.iter().map(|effect| outline(&effect.base, &effect.name)).collect();
    for rule in &model.rules {
        for expr in rule.requirements.iter().map(|requirement| &requirement.condition).chain([&rule.value]) {
            effects[rule.effect.0].add(model, expr, Some(rule.span));
        }
    }
    let formulas = model.formula_ids().map(|id| (Node::Formula(id), outline(&model[id].body, &model[id].name)));
    let mut outlines: BTreeMap<_, _> = formulas.chain(model.effect_ids().map(Node::Effect).zip(effects)).collect();
    for outline in outlines.values_mut() {
        outline.links.sort_by_key(|link| link.to);
    }
    outlines
}

struct Search<'a> {
    model: &'a Model,
    outlines: &'a BTreeMap<Node, Outline>,
    /// Each reads the next.
    path: Vec<Node>,
    found: Findings,
}

#[derive(Default)]
struct Findings {
    finished: BTreeMap<Node, Finished>,
    /// Each is a reader, and what it may not read.
    cut: BTreeSet<(Node, Node)>,
    too_costly: BTreeSet<Node>,
    problems: Vec<Problem>,
    /// The places of the cycles so far. A condition and its opposite share one, and so would their cycles.
    blamed: HashSet<Span>,
    cycles: usize,
    has_long_chain: bool,
}

#[derive(Clone, Copy, Default)]
struct Finished {
    /// The longest chain below it.
    chain: usize,
    cost: Cost,
}

impl Search<'_> {
    /// The longest chain below `node`, or nothing if the last on the path may not read it.
    fn visit(&mut self, node: Node) -> Option<usize> {
        if let Some(start) = self.path.iter().position(|&open| open == node) {
            self.report_cycle(start);
            return None;
        }
        let known = self.found.finished.get(&node).map(|finished| finished.chain);
        if self.path.len() + known.unwrap_or(0) > MAX_CONDITION_DEPTH {
            self.report_chain(node);
            return None;
        }
        known.or_else(|| Some(self.finish(node)))
    }

    fn finish(&mut self, node: Node) -> usize {
        let outline = &self.outlines[&node];
        let mut chain = 0;
        self.path.push(node);
        for links in outline.links.chunk_by(|a, b| a.to == b.to) {
            match self.visit(links[0].to) {
                Some(below) => chain = chain.max(below + 1),
                None => _ = self.found.cut.insert((node, links[0].to)),
            }
        }
        self.path.pop();
        let Findings { finished, cut, .. } = &self.found;
        let cost = outline.cost(|read| (!cut.contains(&(node, read))).then(|| finished[&read].cost));
        let mut finished = Finished { chain, cost };
        if let Some(problem) = cost.excess(self.name(node).span) {
            self.found.problems.push(problem);
            self.found.too_costly.insert(node);
            finished = Finished::default();
        }
        self.found.finished.insert(node, finished);
        finished.chain
    }

    /// Only the first is reported, because one long chain is cut in many places.
    fn report_chain(&mut self, node: Node) {
        if mem::replace(&mut self.found.has_long_chain, true) {
            return;
        }
        let first = &self.name(self.path[0]).rule_name;
        let message = format!("`{first}` reads through a chain longer than the limit of {MAX_CONDITION_DEPTH}");
        let problem = Problem::error(self.link(self.path[0], self.path.get(1).copied().unwrap_or(node)), message);
        self.found.problems.push(problem.help("shorten the chain of conditions and effects that read one another"));
    }

    fn report_cycle(&mut self, start: usize) {
        self.found.cycles += 1;
        if self.found.cycles > MOST_CYCLES {
            return;
        }
        let problem = self.cycle(start);
        let places = problem.span.iter().chain(problem.related.iter().map(|(span, _)| span));
        if places.filter(|&&span| self.found.blamed.insert(span)).count() > 0 || self.found.cycles == 1 {
            self.found.problems.push(problem);
        }
    }

    fn cycle(&self, start: usize) -> Problem {
        let cycle: Vec<_> = self.path[start..].iter().chain([&self.path[start]]).copied().collect();
        let names: Vec<_> = cycle.iter().map(|&node| &*self.name(node).rule_name).collect();
        let message = format!("`{}` depends on itself: {}", names[0], names.join(" -> "));
        let problem = Problem::error(self.link(cycle[0], cycle[1]), message).help("remove one of these steps");
        cycle.windows(2).zip(names.windows(2)).skip(1).fold(problem, |problem, (step, names)| {
            problem.related(self.link(step[0], step[1]), format!("`{}` reads `{}`", names[0], names[1]))
        })
    }

    /// Where `reader` first reads `read`.
    fn link(&self, reader: Node, read: Node) -> Option<Span> {
        self.outlines[&reader].links.iter().find(|link| link.to == read)?.span
    }

    fn name(&self, node: Node) -> &Name {
        match node {
            Node::Formula(formula) => &self.model[formula].name,
            Node::Effect(effect) => &self.model[effect].name,
        }
    }
}
