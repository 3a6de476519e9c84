//! Compares all that two rulesets declare.

use effects_compiler::model::{Item, Model, Ranking, Wording};

use super::meanings::Meanings;
use super::names::by_name;
use super::{data, lines};
use crate::diff::changes::{Change, Changes, Verb};
use crate::input::Ruleset;

pub fn compare(old: &Ruleset, new: &Ruleset) -> Changes {
    let sides = &[Meanings::new(old, &new.model), Meanings::new(new, &old.model)];
    let (mut changes, models) = (Vec::new(), [&old.model, &new.model]);
    let mut lone_formulas = Vec::new();
    for (name, items) in by_name(models.map(|model| model.items().map(|item| (&*model.name_of(item).rule_name, item))))
    {
        let meanings = [0, 1].map(|side| items[side].map(|item| sides[side].item(item)));
        let place = |side: usize, item| sides[side].place(models[side].name_of(item).span);
        let lone =
            |verb, side: usize, item| Change::new(name, verb, declaration(models[side], item)).at(place(side, item));
        match items {
            [None, Some(item @ Item::Formula(_))] => lone_formulas.push(lone(Verb::Added, 1, item)),
            [Some(item @ Item::Formula(_)), None] => lone_formulas.push(lone(Verb::Removed, 0, item)),
            [None, Some(item)] => changes.push(lone(Verb::Added, 1, item)),
            [Some(item), None] => changes.push(lone(Verb::Removed, 0, item)),
            [Some(old), Some(new)] if meanings[0] != meanings[1] => {
                let declarations = [declaration(models[0], old), declaration(models[1], new)];
                changes.push(Change::restated(name, declarations).at(place(1, new)));
            }
            _ => {}
        }
        if let [Some(Item::Table(old)), Some(Item::Table(new))] = items {
            data::tables(sides, [&models[0][old], &models[1][new]], &mut changes);
        }
    }
    lines::compare(sides, &mut changes);
    data::kinds(sides, &mut changes);
    clocks_and_groups(models, &mut changes);
    // By themselves these change no answer, but they show what a formula that did change now reads.
    if !changes.is_empty() {
        changes.extend(lone_formulas);
    }
    changes.sort_by(|a, b| a.subject.cmp(&b.subject));
    Changes { list: changes, ..Changes::default() }
}

fn declaration(model: &Model, item: Item) -> String {
    let head = Wording::of_item(model, item).english(model);
    let Item::Modifier(modifier) = item else { return head };
    let clauses: Vec<_> = Wording::of_clauses(model, modifier).iter().map(|clause| clause.english(model)).collect();
    format!("{head} {{ {} }}", clauses.join("  "))
}

fn clocks_and_groups(models: [&Model; 2], changes: &mut Vec<Change>) {
    for (name, clocks) in by_name(models.map(|model| model.clocks.iter().map(|clock| (&*clock.rule_name, ())))) {
        match clocks {
            [None, _] => changes.push(Change::new(name, Verb::Added, format!("clock {name}"))),
            [_, None] => changes.push(Change::new(name, Verb::Removed, format!("clock {name}"))),
            _ => {}
        }
    }
    for (name, groups) in by_name(models.map(|model| model.group_ids().map(|id| (&*model[id].name.rule_name, id)))) {
        let text = |side: usize, group| Wording::of_group(models[side], group).english(models[side]);
        let table = |side: usize, group: usize| match models[side].groups[group].ranking {
            Ranking::Best => None,
            Ranking::Ranked(table) => Some(&models[side][table].name.rule_name),
        };
        match groups {
            [None, Some(group)] => changes.push(Change::new(name, Verb::Added, text(1, group))),
            [Some(group), None] => changes.push(Change::new(name, Verb::Removed, text(0, group))),
            [Some(old), Some(new)] if table(0, old.0) != table(1, new.0) => {
                changes.push(Change::restated(name, [text(0, old), text(1, new)]));
            }
            _ => {}
        }
    }
}
