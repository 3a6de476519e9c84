//! Compares what two Freeciv rulesets say beside their effects: units, terrain, enablers and the rest.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use effects_audit::inventory::{Field, Item, Thing};
use effects_compiler::source::Sources;

use super::changes::{Change, Place, Verb};

/// Past this many candidate pairs, things of one name that differ are shown as removed and added.
const MAX_COMPARISONS: usize = 10_000;

pub struct Comparison<'a> {
    /// The earlier and the later ruleset's.
    pub sources: [&'a Sources; 2],
    pub changes: &'a mut Vec<Change>,
}

impl Comparison<'_> {
    pub fn all(&mut self, sides: [&[Thing]; 2]) {
        let mut by_name = BTreeMap::<_, [Vec<&Thing>; 2]>::new();
        for (side, things) in sides.into_iter().enumerate() {
            for thing in things {
                by_name.entry((&thing.kind, &thing.name.meaning)).or_default()[side].push(thing);
            }
        }
        for [old, new] in by_name.into_values() {
            self.namesakes(old, new);
        }
    }

    /// Most names have one thing on each side. An action may have many enablers, which only their contents tell apart.
    fn namesakes(&mut self, mut old: Vec<&Thing>, mut new: Vec<&Thing>) {
        let is_one_of_several = old.len() > 1 || new.len() > 1;
        if is_one_of_several {
            let mut unmatched = HashMap::<_, Vec<_>>::new();
            for thing in old.drain(..) {
                unmatched.entry(contents(thing)).or_default().push(thing);
            }
            new.retain(|thing| unmatched.get_mut(&contents(thing)).and_then(Vec::pop).is_none());
            old.extend(unmatched.into_values().flatten());
            old.sort_by_key(|thing| thing.span);
        }
        let (mut old, mut new): (Vec<_>, Vec<_>) =
            (old.into_iter().map(Some).collect(), new.into_iter().map(Some).collect());
        for (earlier, later) in likeliest_pairs(&old, &new) {
            if let (Some(before), Some(after)) = (old[earlier], new[later]) {
                (old[earlier], new[later]) = (None, None);
                self.fields(&before.fields, &after.fields, after);
            }
        }
        for thing in old.into_iter().flatten() {
            self.lone(thing, Verb::Removed);
        }
        for thing in new.into_iter().flatten() {
            self.lone(thing, Verb::Added);
        }
    }

    fn lone(&mut self, thing: &Thing, verb: Verb) {
        let nothing = BTreeMap::new();
        match verb {
            Verb::Added if thing.is_implied => return self.fields(&nothing, &thing.fields, thing),
            Verb::Removed if thing.is_implied => {
                let gone =
                    Thing { kind: thing.kind.clone(), name: thing.name.clone(), fields: nothing, span: None, ..*thing };
                return self.fields(&thing.fields, &gone.fields, &gone);
            }
            _ => {}
        }
        let place = Place::of(self.sources[usize::from(verb == Verb::Added)], thing.span);
        let mut change = Change::new(&thing.kind, verb, &thing.name.shown).at(place);
        // An enabler's name does not say which it is.
        if thing.kind == "Enabler" {
            let written = thing.fields.iter().filter(|(_, field)| !field.is_default);
            change.details = written.map(|(key, field)| format!("{key}: {}", listed(&field.items))).collect();
        }
        self.changes.push(change);
    }

    fn fields(&mut self, old: &BTreeMap<String, Field>, new: &BTreeMap<String, Field>, thing: &Thing) {
        for key in old.keys().chain(new.keys()).collect::<BTreeSet<_>>() {
            let (before, after) = (old.get(key), new.get(key));
            let is_same = match (before, after) {
                (Some(before), Some(after)) => before.meanings().eq(after.meanings()),
                // A key that only one version has is no change of the author's, until it is given a value.
                _ => before.or(after).is_none_or(|only| only.is_default || only.items.is_empty()),
            };
            if is_same {
                continue;
            }
            let what = format!("{}, {key}", thing.name.shown);
            let items = [before, after].map(|field| field.map_or(&[][..], |field| &field.items));
            let mut change = Change::of_value(&thing.kind, &what, items.map(listed));
            if before.into_iter().chain(after).all(|field| field.is_set) {
                let verb = if key.ends_with("reqs") { "needs" } else { "has" };
                let parts = [("no longer", items[0], items[1]), ("now", items[1], items[0])];
                let parts = parts.into_iter().filter_map(|(when, own, other)| {
                    let other: BTreeSet<_> = other.iter().map(|item| &item.meaning).collect();
                    let own: Vec<_> = own.iter().filter(|item| !other.contains(&item.meaning)).cloned().collect();
                    (!own.is_empty()).then(|| format!("{when} {verb} {}", listed(&own)))
                });
                change.text = format!("{what}: {}", parts.collect::<Vec<_>>().join("; "));
            }
            let span = after.and_then(|field| field.span).or(thing.span);
            self.changes.push(change.at(Place::of(self.sources[1], span)));
        }
    }
}

/// All that is not a default, each item with its key and, where order matters, its position.
fn contents(thing: &Thing) -> BTreeSet<(&str, usize, &str)> {
    let written = thing.fields.iter().filter(|(_, field)| !field.is_default);
    let items = written.flat_map(|(key, field)| {
        field
            .meanings()
            .enumerate()
            .map(move |(position, item)| (&**key, if field.is_set { 0 } else { position }, item))
    });
    items.collect()
}

/// Positions in `old` and `new`, from the pair that differs least.
fn likeliest_pairs(old: &[Option<&Thing>], new: &[Option<&Thing>]) -> Vec<(usize, usize)> {
    match old.len() * new.len() {
        1 => return vec![(0, 0)],
        2..=MAX_COMPARISONS => {}
        _ => return Vec::new(),
    }
    let [old, new] = [old, new].map(|things| things.iter().flatten().map(|thing| contents(thing)).collect::<Vec<_>>());
    let mut pairs: Vec<_> =
        (0..old.len()).flat_map(|earlier| (0..new.len()).map(move |later| (earlier, later))).collect();
    pairs.sort_by_cached_key(|&(earlier, later)| old[earlier].symmetric_difference(&new[later]).count());
    pairs
}

fn listed(items: &[Item]) -> String {
    let shown: Vec<_> = items.iter().map(|item| if item.shown.is_empty() { "\"\"" } else { &item.shown }).collect();
    if shown.is_empty() { "nothing".to_owned() } else { shown.join(", ") }
}
