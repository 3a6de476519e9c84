//! The page of an effect, and of a group.

use std::collections::BTreeSet;

use effects_compiler::model::{
    Effect, EffectId, ExprKind, GroupId, Item, MILLION, Op, Place, Ranking, Ratio, Rounding, Rule, Sort, Type, Value,
    VariableId,
};

use super::wiki::{Wiki, limits};
use crate::manual::content::{Address, Block, Page, Style, Subject, Text};
use crate::wording::count;

/// More steps than this are folded away, so that the form stays near the top.
const MOST_STEPS_SHOWN: usize = 4;
const OF_A_MULTIPLIER: &str = " Of a multiplier, only its distance from 1 is scaled.";

impl Wiki<'_> {
    pub fn effect_page(&self, address: &Address, id: EffectId) -> Page {
        let (effect, item) = (&self.model[id], Item::Effect(id));
        let mut page = Self::page(address, self.sort_of(item), &effect.name);
        page.add(Block::Paragraph(self.purpose(item)));
        let result = ("It is".into(), self.type_in_words(effect.ty));
        page.add(Block::Facts([result].into_iter().chain(self.parameters(&effect.parameters)).collect()));

        let is_empty = *effect.base.kind() == ExprKind::Constant(Value::set([]));
        let base = if is_empty { "nothing".into() } else { self.formula(&effect.base).styled(Style::Code) };
        let steps = self.steps(id);
        let working = if steps.is_empty() {
            Block::Formula(base)
        } else {
            Block::Steps([Text::from("Start with ").then(base).then(".")].into_iter().chain(steps).collect())
        };
        page.section("How it is worked out", [working].into_iter().chain(self.private_steps(item)));
        page.add(Block::Form(id));

        let rules = &self.links.rules[id.0];
        let by_step: Vec<_> = rules.chunk_by(|&a, &b| self.model.rules[a].op == self.model.rules[b].op).collect();
        let blocks = by_step.iter().flat_map(|rules| {
            let heading = if by_step.len() > 1 { heading(self.model.rules[rules[0]].op) } else { "" };
            [Block::Subheading(heading.into()), Block::Rules(rules.iter().map(|&rule| self.own_line(rule)).collect())]
        });
        page.section("Rules and modifiers", blocks);
        self.add_readers(&mut page, item);
        page.section("What feeds what", [Block::Picture(self.surroundings(id))]);
        page
    }

    pub fn group_page(&self, address: &Address, group: GroupId) -> Page {
        let mut page = Self::page(address, "Group".into(), &self.model[group].name);
        let members = self.model.rules.iter().enumerate().filter(|(_, rule)| rule.group == Some(group));
        let ranking = self.ranking(group, members.clone().map(|(_, rule)| rule));
        page.add(Block::Paragraph(Text::from("Among the rules of this group, ").then(ranking)));
        page.add(Block::Note("Each effect is ranked apart, and so are additions, percentages and multipliers.".into()));
        page.section("Its rules", [self.lines(members.map(|(position, _)| Place::Rule(position)))]);
        page
    }

    /// The private effects and `let`s behind an item, each with its formula.
    pub fn private_steps(&self, item: Item) -> Vec<Block> {
        let model = self.model;
        let line = |step: Item| {
            let is_own =
                |&id: &VariableId| model.signature(item).0.iter().any(|&own| model[own].name == model[id].name);
            let others = model.signature(step).0.iter().copied().skip_while(is_own).map(|id| self.variable(id));
            let others = Text::joined(others, ", ");
            let others = if others.is_empty() { others } else { Text::from("(").then(others).then(")") };
            let rules = if let Item::Effect(effect) = step { self.links.rules[effect.0].len() } else { 0 };
            let more = if rules == 0 { String::new() } else { format!(", and has {}", count(rules, "rule")) };
            self.link(step).styled(Style::Strong).then(others).then(self.definition(step, None)).then(more).then(".")
        };
        let private = self.links.inputs(item).into_iter().filter(|&input| self.links.is_private(input));
        let lines: Vec<_> = private.map(line).collect();
        match lines.len() {
            0 => Vec::new(),
            1..=MOST_STEPS_SHOWN => vec![Block::Paragraph("Behind it:".into()), Block::Bullets(lines)],
            many => vec![Block::Folded(format!("The {many} steps behind it"), vec![Block::Bullets(lines)])],
        }
    }

    /// What follows the base. Only the steps that can change this effect are told.
    fn steps(&self, id: EffectId) -> Vec<Text> {
        let effect = &self.model[id];
        let rules: Vec<_> = self.links.rules[id.0].iter().map(|&position| &self.model.rules[position]).collect();
        let mut steps = Vec::new();
        for rules in rules.chunk_by(|a, b| a.op == b.op) {
            let mut step = Text::from(step(effect, rules));
            let groups: BTreeSet<_> = rules.iter().filter_map(|rule| rule.group).collect();
            let groups = Vec::from_iter(groups);
            for alike in groups.chunk_by(|&a, &b| self.model[a].ranking == self.model[b].ranking) {
                let names = Text::series(alike.iter().map(|&group| self.link(Subject::Group(group))), " and ");
                step.push(if alike.len() > 1 { " In each of " } else { " In " });
                step.push(names.then(", ").then(self.ranking(alike[0], rules.iter().copied())));
            }
            steps.push(step);
        }
        let Sort::Number(domain) = effect.ty.sort else { return steps };
        let is_ranked = |rule: &Rule| rule.group.is_some_and(|group| self.model[group].ranking != Ranking::Best);
        let cuts = |rule: &&Rule| rule.op == Op::Percent || !is_whole(rule.value.ty()) || is_ranked(rule);
        let is_plain_decimal = effect.unit == 1 && effect.rounding == Rounding::Trunc;
        if !is_plain_decimal && (!is_whole(effect.base.ty()) || rules.iter().any(cuts)) {
            steps.push(rounding(effect).into());
        }
        steps.extend(match limits(domain) {
            (Some(least), Some(greatest)) => Some(format!("Keep it from {least} to {greatest}.").into()),
            (Some(least), None) => Some(format!("Raise it to {least}, if it is less.").into()),
            (None, Some(greatest)) => Some(format!("Lower it to {greatest}, if it is more.").into()),
            (None, None) => None,
        });
        steps
    }

    /// What a group does to `rules`, which are in it.
    pub fn ranking<'r>(&self, group: GroupId, mut rules: impl Iterator<Item = &'r Rule>) -> Text {
        match self.model[group].ranking {
            Ranking::Best => "only the greatest bonus and the worst penalty count.".into(),
            Ranking::Ranked(table) => Text::from("the bonuses are ranked, strongest first, and each is scaled by ")
                .then(self.link(Item::Table(table)))
                .then(" for its rank. So are the penalties.")
                .then(if rules.any(|rule| rule.op == Op::Multiply) { OF_A_MULTIPLIER } else { "" }),
        }
    }
}

fn heading(op: Op) -> &'static str {
    match op {
        Op::Add => "Additions",
        Op::Percent => "Percentages",
        Op::Multiply => "Multipliers",
        Op::AtLeast => "Lower bounds",
        Op::AtMost => "Upper bounds",
        Op::Remove => "Removals",
        _ => "Overrides",
    }
}

/// What some rules of one operation do.
fn step(effect: &Effect, rules: &[&Rule]) -> String {
    let has_priorities = rules.iter().any(|rule| rule.priority != rules[0].priority);
    let can_compete = rules.len() > 1 || rules[0].modifier.is_some();
    match rules[0].op {
        Op::Add => "Add each addition that applies.".to_owned(),
        Op::Percent => "Add up the percentages that apply, and change it by their total.".to_owned(),
        Op::Multiply => {
            let order = match (has_priorities, can_compete && effect.rounds_each) {
                (true, _) => ": the higher priority first, and then the larger",
                (false, true) => ", the larger first",
                (false, false) => "",
            };
            let each = if effect.rounds_each { " Round after each." } else { "" };
            format!("Multiply by each multiplier that applies{order}.{each}")
        }
        Op::AtLeast => "Raise it to any lower bound that applies.".to_owned(),
        Op::AtMost => "Lower it to any upper bound that applies.".to_owned(),
        Op::Remove => "Take out each removal that applies, even if a rule added it.".to_owned(),
        _ => {
            let winner = match effect.ty.sort {
                Sort::Number(_) => "the largest",
                Sort::Flag => "yes",
                _ => "the one that comes first in its kind",
            };
            let contest = match (has_priorities, can_compete) {
                (true, _) => format!(" If several do, the highest priority wins, and then {winner}."),
                (false, true) => format!(" If several do, {winner} wins."),
                (false, false) => String::new(),
            };
            format!("If an override applies, take that instead.{contest}")
        }
    }
}

fn rounding(effect: &Effect) -> String {
    let unit = Ratio::from_millionths(effect.unit.into());
    let unit = if effect.unit == MILLION { "whole number".to_owned() } else { format!("multiple of {unit}") };
    match effect.rounding {
        Rounding::Floor => format!("Round down to a {unit}."),
        Rounding::Ceil => format!("Round up to a {unit}."),
        Rounding::Trunc => format!("Round towards zero, to a {unit}."),
        Rounding::Round => format!("Round to the nearest {unit}. A half goes away from zero."),
        Rounding::RoundHalfDown => format!("Round to the nearest {unit}. A half goes towards zero."),
    }
}

fn is_whole(ty: Type) -> bool {
    matches!(ty.sort, Sort::Number(domain) if domain.is_whole)
}
