//! The six steps of an effect.

use std::cmp::Reverse;

use super::numbers::{Big, abs, cut, of_millionths, round_to, step, whole};
use crate::program::{Effect, Line, Step};

/// A line that counts, with its value.
pub type Term<'a> = (&'a Line, Big);

/// The amount before its limits, unless something grows so great that it may saturate.
///
/// `share` takes a group and a rank. It gives `None` for a line that is dropped.
pub fn amount(
    effect: &Effect,
    base: &Big,
    terms: &[Term<'_>],
    is_ranked: impl Fn(usize) -> bool,
    mut share: impl FnMut(usize, usize) -> Option<Big>,
) -> Option<Big> {
    let mut of_step = |wanted: Step| {
        let terms = terms.iter().filter(|(line, _)| line.step == wanted);
        let counted = |(line, value): &Term<'_>| {
            let value = if wanted == Step::Multiply { value.clone() } else { moderate(cut(value))? };
            Some(Counted { priority: line.priority, value, group: line.group })
        };
        compete(terms.map(counted).collect::<Option<_>>()?, wanted, &is_ranked, &mut share)
    };
    let sum = |terms: Vec<Counted>| terms.into_iter().fold(whole(0), |sum, term| sum + term.value);
    let mut amount = moderate(cut(base))? + sum(of_step(Step::Add)?);
    amount = moderate(cut(&(amount * (whole(100) + sum(of_step(Step::Percent)?)) / whole(100))))?;
    for Counted { value, .. } in of_step(Step::Multiply)? {
        amount *= value;
        amount =
            moderate(if effect.rounds_each { round_to(&amount, effect.rounding, effect.unit) } else { cut(&amount) })?;
    }
    amount = of_step(Step::Override)?.into_iter().next().map_or(amount, |winner| winner.value);
    amount = of_step(Step::AtLeast)?.into_iter().fold(amount, |amount, bound| amount.max(bound.value));
    amount = of_step(Step::AtMost)?.into_iter().fold(amount, |amount, bound| amount.min(bound.value));
    Some(round_to(&amount, effect.rounding, effect.unit))
}

#[derive(Clone)]
struct Counted {
    priority: i32,
    value: Big,
    group: Option<usize>,
}

/// The language promises 64 bits of millionths. The product is held to more, which it has for every sort of line.
fn moderate(number: Big) -> Option<Big> {
    (abs(&number) < of_millionths(1 << 84)).then_some(number)
}

/// What groups leave of one step's lines: the higher priority first, and then the larger.
fn compete(
    mut terms: Vec<Counted>,
    of_step: Step,
    is_ranked: impl Fn(usize) -> bool,
    mut share: impl FnMut(usize, usize) -> Option<Big>,
) -> Option<Vec<Counted>> {
    let neutral = whole(u8::from(of_step == Step::Multiply));
    terms.sort_by_key(|term| Reverse((abs(&(&term.value - &neutral)), term.priority)));
    let field = |term: &Counted| (term.group, term.value > neutral);
    let mut left = Vec::new();
    for (position, term) in terms.iter().enumerate() {
        let rank = 1 + terms[..position].iter().filter(|other| field(other) == field(term)).count();
        let value = match term.group {
            Some(group) if is_ranked(group) => match share(group, rank) {
                Some(share) if of_step == Step::Multiply => {
                    step("+", &neutral, &step("*", &step("-", &term.value, &neutral), &share))
                }
                Some(share) => moderate(cut(&(&term.value * share)))?,
                None => continue,
            },
            Some(_) if rank > 1 => continue,
            _ => term.value.clone(),
        };
        left.push(Counted { value, ..term.clone() });
    }
    left.sort_by_key(|term| Reverse((term.priority, term.value.clone())));
    Some(left)
}
