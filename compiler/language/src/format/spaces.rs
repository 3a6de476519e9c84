//! Chooses each line's indent, and the spaces between its tokens.

use super::token::{Gap, Part, Role, Token, lines};

const INDENT: usize = 2;

pub(super) fn gaps(tokens: &[Token<'_>], breaks: &[usize]) -> Vec<Gap> {
    let mut gaps: Vec<_> = breaks.iter().map(|&breaks| Gap { breaks, spaces: 0 }).collect();
    // That of each token's line.
    let mut indents: Vec<usize> = Vec::with_capacity(tokens.len());
    for line in lines(&gaps) {
        let first = &tokens[line.start];
        let step = if first.role.closes() { 0 } else { INDENT };
        let indent = first.anchor.map_or(0, |anchor| indents[anchor] + step);
        indents.resize(line.end, indent);
        gaps[line.start].spaces = indent + hang(first, &tokens[line.end..]);
        for index in line.start + 1..line.end {
            gaps[index].spaces = between(&tokens[index - 1], &tokens[index]);
        }
    }
    gaps
}

fn between(before: &Token<'_>, token: &Token<'_>) -> usize {
    let follows_sibling = token.begins.is_some_and(|part| part != Part::Item) && before.role != Role::OpenBlock;
    match (before.role, token.role) {
        (_, Role::Comment | Role::Finish) => 2,
        _ if follows_sibling => 2,
        (Role::Open | Role::OpenCall | Role::Sign | Role::Dot, _)
        | (_, Role::OpenCall | Role::Close | Role::Separator | Role::Suffix | Role::Dot) => 0,
        _ => 1,
    }
}

/// The further indent that keeps a first operand above the second, if the author put it there:
///
/// ```text
/// let Holy =
///      Race = Angel
///   or Blessed
/// ```
fn hang(first: &Token<'_>, below: &[Token<'_>]) -> usize {
    let [operator, operand, ..] = below else { return 0 };
    let is_operand = |token: &Token<'_>| !matches!(token.role, Role::Operator | Role::Comment) && !token.role.closes();
    let goes_on = operator.role == Role::Operator && operator.anchor == first.anchor;
    let is_above = operand.written.breaks == 0 && operand.written_at == first.written_at;
    if goes_on && is_above && is_operand(first) && is_operand(operand) { operator.width() + 1 } else { 0 }
}
