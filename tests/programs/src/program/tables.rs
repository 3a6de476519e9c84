//! Random tables.

use std::collections::BTreeSet;

use super::dice::Dice;
use super::tree::{Body, Item, Key, Kind, MILLION, Sort, Type, Value};

pub fn table(name: String, dice: &mut Dice, kinds: &[Kind]) -> Item {
    if dice.one_in(4) {
        return smooth(name, dice);
    }
    let key = |position| {
        let sort = if dice.one_in(2) { Sort::Whole } else { Sort::One(dice.below(kinds.len())) };
        (format!("p{position}"), Type { is_optional: false, ..dice.type_of(sort) })
    };
    let parameters: Vec<_> = (0..2).map(key).collect();
    let parameters = parameters[..=dice.below(2)].to_vec();
    let ty = dice.ty(kinds.len());
    Item { name, body: cells(parameters.iter().map(|(_, key)| *key), ty, dice, kinds), parameters, ty }
}

/// One that a ranked group can have.
pub fn shares(name: String, dice: &mut Dice) -> Item {
    let key = Type { limits: (MILLION, dice.pick(&[2, 3, 6, 100]) * MILLION), ..Type::of(Sort::Whole, false) };
    let limits = dice.pick(&[(0, MILLION), (0, MILLION), (-2 * MILLION, 3 * MILLION)]);
    let ty = Type { limits, ..Type::of(Sort::Fraction, dice.one_in(3)) };
    Item { name, body: cells([key].into_iter(), ty, dice, &[]), parameters: vec![("p0".into(), key)], ty }
}

fn smooth(name: String, dice: &mut Dice) -> Item {
    let [key, ty] = [Sort::Whole, Sort::Fraction].map(|sort| Type { is_optional: false, ..dice.type_of(sort) });
    let keys: BTreeSet<_> = (0..=dice.below(6)).map(|_| dice.number(MILLION, key.limits)).collect();
    let points = keys.into_iter().map(|key| (key, dice.number(1, ty.limits))).collect();
    Item { name, parameters: vec![("p0".into(), key)], ty, body: Body::Smooth(points) }
}

fn cells(keys: impl Iterator<Item = Type>, ty: Type, dice: &mut Dice, kinds: &[Kind]) -> Body {
    let mut choices = vec![Vec::new()];
    for key in keys {
        let parts = partition(key, dice, kinds);
        let longer = |start: &Vec<Key>| {
            parts.iter().map(|part| [&start[..], std::slice::from_ref(part)].concat()).collect::<Vec<_>>()
        };
        choices = choices.iter().flat_map(longer).collect();
    }
    let mut rows: Vec<(_, Value)> = choices.into_iter().map(|keys| (keys, dice.value(ty, kinds))).collect();
    dice.shuffle(&mut rows);
    let rest = (rows.len() > 1 && dice.one_in(2)).then(|| dice.value(ty, kinds));
    if rest.is_some() || ty.is_optional {
        rows.truncate(1 + dice.below(rows.len()));
    }
    Body::Table { rows, rest }
}

/// Keys that cover a type without an overlap.
fn partition(key: Type, dice: &mut Dice, kinds: &[Kind]) -> Vec<Key> {
    let count = 1 + dice.below(6);
    if let Sort::One(kind) = key.sort {
        let mut parts = vec![BTreeSet::new(); count];
        for value in 0..kinds[kind].order.len() {
            parts[dice.below(count)].insert(value);
        }
        return parts.into_iter().filter(|part| !part.is_empty()).map(Key::Among).collect();
    }
    let starts = (0..count).map(|_| dice.number(MILLION, key.limits));
    let starts: Vec<_> =
        starts.chain([key.limits.0, key.limits.1 + MILLION]).collect::<BTreeSet<_>>().into_iter().collect();
    starts.windows(2).map(|pair| Key::Between(pair[0], pair[1] - MILLION)).collect()
}
