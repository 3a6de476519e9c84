//! Decides which old rule became which new one.

use std::collections::HashMap;
use std::hash::Hash;

use super::meaning::{Key, Meaning};

/// Past this many candidate pairs, reworded rules are shown as removed and added.
const MAX_COMPARISONS: usize = 1_000_000;

pub enum Pairing<'a> {
    Removed(&'a Meaning<'a>),
    Added(&'a Meaning<'a>),
    Altered { old: &'a Meaning<'a>, new: &'a Meaning<'a>, has_other_needs: bool },
}

type Keyed<'a> = &'a (Key, Meaning<'a>);

/// The changes to one effect's rules.
pub fn pairings<'a>(old: &'a [(Key, Meaning<'a>)], new: &'a [(Key, Meaning<'a>)]) -> Vec<Pairing<'a>> {
    let (mut old, mut new): (Vec<_>, Vec<_>) = (old.iter().collect(), new.iter().collect());
    let mut pairs = pair_by(&mut old, &mut new, |(key, _)| key);
    pairs.retain(|(old, new)| old.1.values != new.1.values);
    pairs.extend(pair_by(&mut old, &mut new, |(key, _)| &key.needs));
    pairs.extend(pair_by(&mut old, &mut new, |(key, meaning)| (key.manner, &meaning.clauses)));
    pairs.extend(pair_by(&mut old, &mut new, |(key, meaning)| (key.manner, &meaning.gists, &meaning.values)));
    pairs.extend(pair_by(&mut old, &mut new, |(key, meaning)| (key.manner, &meaning.gists)));
    if old.len() * new.len() <= MAX_COMPARISONS {
        pairs.extend(pair_alike(&mut old, &mut new));
    }
    let altered = |(old, new): (Keyed<'a>, Keyed<'a>)| Pairing::Altered {
        old: &old.1,
        new: &new.1,
        has_other_needs: old.0.needs != new.0.needs,
    };
    let removed = old.into_iter().map(|(_, meaning)| Pairing::Removed(meaning));
    let added = new.into_iter().map(|(_, meaning)| Pairing::Added(meaning));
    pairs.into_iter().map(altered).chain(removed).chain(added).collect()
}

/// Takes out the rules that have the same `likeness` on both sides.
fn pair_by<'a, L: Hash + Eq>(
    old: &mut Vec<Keyed<'a>>,
    new: &mut Vec<Keyed<'a>>,
    likeness: impl Fn(Keyed<'a>) -> L,
) -> Vec<(Keyed<'a>, Keyed<'a>)> {
    let mut positions: HashMap<_, _> =
        old.iter().enumerate().map(|(position, rule)| (likeness(rule), position)).collect();
    take_pairs(old, new, |rule| positions.remove(&likeness(rule)))
}

/// Takes out the rules that kept their value or their section's name, and also what grants them or half of their
/// requirements.
fn pair_alike<'a>(old: &mut Vec<Keyed<'a>>, new: &mut Vec<Keyed<'a>>) -> Vec<(Keyed<'a>, Keyed<'a>)> {
    let mut candidates: Vec<_> = old.iter().copied().enumerate().collect();
    take_pairs(old, new, |(key, meaning)| {
        let scored = candidates.iter().enumerate().filter_map(|(index, (_, (earlier_key, earlier)))| {
            let (had, wanted) = (&earlier.gists, &meaning.gists);
            let shared = had.intersection(wanted).count();
            let has_same_granter = meaning.granter.is_some() && earlier.granter == meaning.granter;
            let is_alike = has_same_granter || (shared > 0 && shared * 2 >= had.len().min(wanted.len()));
            let has_other_value = earlier.values != meaning.values;
            let is_known = !has_other_value || earlier.rule.section == meaning.rule.section;
            let differences = had.len() + wanted.len() - 2 * shared;
            (is_alike && is_known && earlier_key.manner == key.manner)
                .then_some(((has_other_value, differences), index))
        });
        Some(candidates.remove(scored.min()?.1).0)
    })
}

/// `partner` gives the position in `old` for a new rule, and never the same one twice.
fn take_pairs<'a>(
    old: &mut Vec<Keyed<'a>>,
    new: &mut Vec<Keyed<'a>>,
    mut partner: impl FnMut(Keyed<'a>) -> Option<usize>,
) -> Vec<(Keyed<'a>, Keyed<'a>)> {
    let mut left: Vec<_> = old.drain(..).map(Some).collect();
    let mut pairs = Vec::new();
    new.retain(|&rule| {
        let found = partner(rule).and_then(|position| left[position].take());
        pairs.extend(found.map(|found| (found, rule)));
        found.is_none()
    });
    old.extend(left.into_iter().flatten());
    pairs
}
