//! Finds the circles in what things lead to.

use std::collections::VecDeque;

use effects_core::diagnostic::{MOST_LISTED, Problem};
use effects_core::source::Span;

/// A mention of the thing at position `to`.
#[derive(Clone, Copy)]
pub(super) struct Link {
    pub to: usize,
    pub span: Span,
    /// A circle of such links alone is no mistake.
    pub is_harmless: bool,
}

/// One problem for each circle, leaving out those that start in an earlier one. `links` has a list for each of
/// `names`. A problem says that a thing `verb`s itself.
pub(super) fn find(names: &[&str], links: &[Vec<Link>], verb: &str) -> Vec<Problem> {
    let mut is_reported = vec![false; links.len()];
    let mut problems = Vec::new();
    for (start, own) in links.iter().enumerate() {
        let mut ways = own.iter().filter(|link| !link.is_harmless && !is_reported[start]);
        let Some(circle) = ways.find_map(|&first| way_back(start, first, links)) else { continue };
        let mut problem = Problem::error(circle[0].span, format!("`{}` {verb} itself", names[start]));
        for pair in circle.windows(2).take(MOST_LISTED) {
            problem = problem.related(pair[1].span, format!("`{}` {verb} `{}`", names[pair[0].to], names[pair[1].to]));
        }
        problems.push(problem.help("change one of these, to break the circle"));
        for link in circle {
            is_reported[link.to] = true;
        }
    }
    problems
}

/// The shortest way from `start` to itself that begins with `first`.
fn way_back(start: usize, first: Link, links: &[Vec<Link>]) -> Option<Vec<Link>> {
    // For each thing that is reached, where from and by which link.
    let mut arrivals = vec![None; links.len()];
    let mut queue = VecDeque::from([(start, first)]);
    while let Some((from, link)) = queue.pop_front().filter(|_| arrivals[start].is_none()) {
        if arrivals[link.to].is_none() {
            arrivals[link.to] = Some((from, link));
            queue.extend(links[link.to].iter().map(|&next| (link.to, next)));
        }
    }
    let earlier = |&(from, _): &(usize, Link)| arrivals[from].filter(|_| from != start);
    let mut circle: Vec<_> = std::iter::successors(arrivals[start], earlier).map(|(_, link)| link).collect();
    circle.reverse();
    (!circle.is_empty()).then_some(circle)
}
