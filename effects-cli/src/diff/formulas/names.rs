//! Pairs the things of two rulesets by name.

use std::collections::{BTreeMap, BTreeSet};

/// Each name of either side in order, with what each has under it.
pub fn by_name<'a, T: Copy>(sides: [impl Iterator<Item = (&'a str, T)>; 2]) -> Vec<(&'a str, [Option<T>; 2])> {
    let sides = sides.map(Iterator::collect::<BTreeMap<_, _>>);
    let names: BTreeSet<_> = sides.iter().flat_map(BTreeMap::keys).copied().collect();
    names.into_iter().map(|name| (name, [0, 1].map(|side| sides[side].get(name).copied()))).collect()
}
