//! The effects whose least or greatest amount differs between two Freeciv rulesets.

use std::collections::BTreeMap;

use effects_audit::range::{BUDGET, Extreme, Range, Ranges, Witness};

use super::changes::{Changes, MovedRange};

/// Every effect is searched on both sides, so each gets less than `range` would give it.
const SHARE_OF_BUDGET: u64 = BUDGET / 10;

pub fn compare(sides: &[Ranges; 2], changes: &mut Changes) {
    // An effect without rules is 0, whether the version has it or not.
    let zero = Extreme { reached: 0, bound: 0, witness: Witness::default() };
    let zero = Range { least: zero.clone(), greatest: zero };
    let mut by_name = BTreeMap::new();
    for (side, ranges) in sides.iter().enumerate() {
        let (interpreter, model) = (ranges.interpreter(), ranges.interpreter().model());
        for effect in model.effect_ids().filter(|&effect| interpreter.rules(effect).next().is_some()) {
            let both = by_name.entry(&model[effect].name.rule_name).or_insert_with(|| [zero.clone(), zero.clone()]);
            both[side] = ranges.of(effect, SHARE_OF_BUDGET);
        }
    }
    for (effect, ranges) in by_name {
        let ends = [[&ranges[0].least, &ranges[1].least], [&ranges[0].greatest, &ranges[1].greatest]];
        if ends.iter().any(|[old, new]| have_moved(old, new)) {
            changes.ranges.push(MovedRange { effect: effect.clone(), ranges });
        } else if !ends.iter().flatten().all(|end| end.is_exact()) {
            changes.notes.push(format!("The search found only bounds for {effect}, so its range may have moved."));
        }
    }
}

/// Whether two ends certainly differ, even if they are known only within bounds.
fn have_moved(old: &Extreme, new: &Extreme) -> bool {
    let [old, new] = [old, new].map(|end| (end.reached.min(end.bound), end.reached.max(end.bound)));
    old.1 < new.0 || new.1 < old.0
}
