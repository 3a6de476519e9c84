//! Compares kinds and tables, cell by cell.

use std::collections::HashMap;

use effects_compiler::interpreter::look_up;
use effects_compiler::model::{ExprKind, Fold, KindId, Model, Op, Sort, Table, Value, Wording};

use super::meanings::Meanings;
use super::names::by_name;
use crate::cells;
use crate::diff::changes::{Change, Verb};

pub fn kinds(sides: &[Meanings<'_>; 2], changes: &mut Vec<Change>) {
    let models = [sides[0].model, sides[1].model];
    for (name, kinds) in by_name(models.map(|model| model.kind_ids().map(|id| (&*model[id].name.rule_name, id)))) {
        let text = |side: usize, kind| Wording::of_kind(models[side], kind).english(models[side]);
        match kinds {
            [None, Some(kind)] => changes.push(Change::new(name, Verb::Added, text(1, kind))),
            [Some(kind), None] => changes.push(Change::new(name, Verb::Removed, text(0, kind))),
            [Some(old), Some(new)] => rows(sides, [old, new], changes),
            [None, None] => {}
        }
    }
}

fn rows(sides: &[Meanings<'_>; 2], ids: [KindId; 2], changes: &mut Vec<Change>) {
    let (models, kinds) = ([sides[0].model, sides[1].model], [0, 1].map(|side| &sides[side].model[ids[side]]));
    let heading = &kinds[1].name.rule_name;
    let attributes = by_name(kinds.map(|kind| kind.attributes.iter().map(|each| (&*each.name.rule_name, each))));
    let shared: Vec<_> = attributes.iter().filter_map(|&(name, [old, new])| Some((name, [old?, new?]))).collect();
    if shared.len() < attributes.len()
        || shared.iter().any(|(_, [old, new])| sides[0].ty(old.ty) != sides[1].ty(new.ty))
    {
        let [old, new] = [0, 1].map(|side| Wording::of_kind(models[side], ids[side]).english(models[side]));
        changes.push(Change::restated(heading, [old, new]));
    }
    let mut kept = Vec::new();
    for (name, values) in by_name(kinds.map(|kind| kind.value_ids().map(|value| (&*kind[value].ident, value)))) {
        let lone = |verb, side: usize, value| {
            Change::new(heading, verb, cells::row(models[side], ids[side], value))
                .at(sides[side].place(kinds[side][value].span))
        };
        match values {
            [None, Some(value)] => changes.push(lone(Verb::Added, 1, value)),
            [Some(value), None] => changes.push(lone(Verb::Removed, 0, value)),
            [Some(old), Some(new)] => {
                kept.push((old, new));
                for (attribute, [was, is]) in &shared {
                    let (before, after) = (&was.cells[old.0], &is.cells[new.0]);
                    if sides[0].value(before, was.ty) != sides[1].value(after, is.ty) {
                        let (before, after) =
                            (cells::written(models[0], before, was.ty), cells::written(models[1], after, is.ty));
                        changes.push(Change::of_value(heading, &format!("{name}.{attribute}"), [before, after]));
                    }
                }
            }
            [None, None] => {}
        }
    }
    kept.sort_unstable();
    if !kept.is_sorted_by_key(|&(_, new)| new) && order_settles_ties(models[1], ids[1]) {
        let text = "the order of its values, which settles ties between overrides and in `best`";
        changes.push(Change::new(heading, Verb::Changed, text));
    }
}

fn order_settles_ties(model: &Model, kind: KindId) -> bool {
    let mut overrides: Vec<_> = (model.rules.iter())
        .filter(|rule| rule.op == Op::Override && model[rule.effect].ty.sort == Sort::One(kind))
        .map(|rule| ((rule.effect, rule.priority), rule.modifier.is_some() && rule.is_scaled()))
        .collect();
    overrides.sort_unstable();
    // Two instances of one modifier can tie too.
    let mut can_tie = overrides.windows(2).any(|pair| pair[0].0 == pair[1].0) || overrides.iter().any(|each| each.1);
    model.each_expr(|_, expr| {
        expr.walk(&mut |part| {
            can_tie |= matches!(part.kind(), ExprKind::Fold { fold: Fold::Best, .. }) && part.ty().kind() == Some(kind);
        });
    });
    can_tie
}

/// The cells of the later table. A row that goes shows as a change of its kind, or of its key's range.
pub fn tables(sides: &[Meanings<'_>; 2], tables: [&Table; 2], changes: &mut Vec<Change>) {
    if tables[0].keys.len() != tables[1].keys.len() {
        return;
    }
    // Each row's name, its earlier key unless it is new, and its later key.
    let axis = |position| -> Vec<(String, Option<Value>, Value)> {
        let [old, new] =
            [0, 1].map(|side| cells::keys(sides[side].model, tables[side], position, Some(tables[1 - side])));
        let is_number = |side: usize| sides[side].model[tables[side].keys[position]].ty.kind().is_none();
        let old: HashMap<_, _> = old.into_iter().collect();
        let paired = |(name, key): cells::Key| {
            let before = if is_number(0) && is_number(1) { Some(&key) } else { old.get(&name) }.cloned();
            (name, before, key)
        };
        new.into_iter().map(paired).collect()
    };
    let name = &tables[1].name.rule_name;
    let axes: Vec<_> = (0..tables[1].keys.len()).map(axis).collect();
    // A few rows and an `else` can stand for millions of cells.
    let has_same_keys = axes.iter().flatten().all(|(_, old, new)| old.as_ref() == Some(new));
    if has_same_keys && tables[1].ty.kind().is_none() && tables[0].cells == tables[1].cells {
        return;
    }
    let written = |side: usize, value: &Value| cells::written(sides[side].model, value, tables[side].ty);
    cells::each_cell(&axes, |keys| {
        let cell = || format!("{name}({})", keys.iter().map(|key| key.0.as_str()).collect::<Vec<_>>().join(", "));
        let after = look_up(tables[1], &keys.iter().map(|key| key.2.clone()).collect::<Vec<_>>());
        let earlier_keys: Option<Vec<_>> = keys.iter().map(|key| key.1.clone()).collect();
        match earlier_keys.map(|keys| look_up(tables[0], &keys)) {
            None => changes.push(Change::new(name, Verb::Added, format!("{}: {}", cell(), written(1, &after)))),
            Some(before) if sides[0].value(&before, tables[0].ty) != sides[1].value(&after, tables[1].ty) => {
                changes.push(Change::of_value(name, &cell(), [written(0, &before), written(1, &after)]));
            }
            Some(_) => {}
        }
    });
}
