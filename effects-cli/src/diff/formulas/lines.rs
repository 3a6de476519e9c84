//! Pairs the lines of two rulesets.

use std::collections::{HashMap, VecDeque};

use effects_compiler::model::Rule;

use super::meanings::Meanings;
use crate::diff::changes::{Change, Verb};
use crate::diff::digests::digest;
use crate::wording;

/// How many ways two lines can be alike. In the first [`SAME`] of them, they mean the same.
const LIKENESSES: usize = 5;
const SAME: usize = 2;

struct Line<'a> {
    rule: &'a Rule,
    effect: &'a str,
    /// From the closest likeness to the loosest.
    likenesses: [u64; LIKENESSES],
}

pub fn compare(sides: &[Meanings<'_>; 2], changes: &mut Vec<Change>) {
    let [mut olds, mut news] = [0, 1].map(|side| lines_of(&sides[side]));
    let text = |side: usize, line: &Line<'_>| wording::line(sides[side].model, line.rule);
    let lone = |verb, side: usize, line: &Line<'_>| {
        Change::new(line.effect, verb, text(side, line)).at(sides[side].place(line.rule.span))
    };
    for likeness in 0..LIKENESSES {
        let mut waiting: HashMap<_, VecDeque<_>> = HashMap::new();
        for line in olds {
            waiting.entry(line.likenesses[likeness]).or_default().push_back(line);
        }
        news.retain(|new| {
            let old = waiting.get_mut(&new.likenesses[likeness]).and_then(VecDeque::pop_front);
            if let Some(old) = old.as_ref().filter(|_| likeness >= SAME) {
                changes
                    .push(Change::restated(new.effect, [text(0, old), text(1, new)]).at(sides[1].place(new.rule.span)));
            }
            old.is_none()
        });
        olds = waiting.into_values().flatten().collect();
        olds.sort_by_key(|line| line.rule.span);
    }
    changes.extend(olds.iter().map(|line| lone(Verb::Removed, 0, line)));
    changes.extend(news.iter().map(|line| lone(Verb::Added, 1, line)));
}

fn lines_of<'a>(side: &Meanings<'a>) -> Vec<Line<'a>> {
    let model = side.model;
    let line = |rule: &'a Rule| {
        let (effect, (value, condition)) = (model[rule.effect].name.rule_name.as_str(), side.line(rule));
        let sort = (effect, rule.op, rule.modifier.map(|id| &model[id].name.rule_name));
        let holder = (sort, &rule.section);
        let likenesses = [
            digest((holder, value, condition)),
            digest((sort, value, condition)),
            digest((holder, "when", condition)),
            digest((holder, value)),
            digest(holder),
        ];
        Line { rule, effect, likenesses }
    };
    model.rules.iter().map(line).collect()
}
