//! The pages of modifiers and of clocks.

use std::collections::BTreeSet;

use effects_compiler::model::{Again, ClockId, Expr, ExprKind, Item, Modifier, ModifierId, Time, Value};

use super::bearing::Outcome;
use super::wiki::{MODIFIERS, Wiki, roughly};
use crate::manual::content::{Address, Block, Cell, Line, Page, Row, Style, Subject, Table, Text};
use crate::wording::uncapitalised;

impl Wiki<'_> {
    pub fn modifier_page(&self, address: &Address, id: ModifierId) -> Page {
        let (modifier, item) = (&self.model[id], Item::Modifier(id));
        let mut page = Self::page(address, self.sort_of(item), &modifier.name);
        let tags = self.tags(modifier);
        let tags = (!tags.is_empty()).then(|| ("Tags".into(), tags));
        page.add(Block::Facts(self.parameters(&modifier.parameters).chain(tags).collect()));
        let deeds = self.deeds(id);
        if deeds.is_empty() {
            page.add(Block::Paragraph("It changes no effect by itself.".into()));
        }
        page.section("What it does", [Block::Rules(deeds)]);
        page.section("How long it lasts", [Block::Paragraph(self.duration(modifier))]);
        page.section("How it stacks", [self.stacking(id)].into_iter().chain(self.rivalries(id)).map(Block::Paragraph));
        self.add_readers(&mut page, item);
        page
    }

    pub fn modifiers_page(&self) -> Page {
        let mut page = Page::new(Address::fixed(MODIFIERS), "Modifiers");
        page.add(Block::Paragraph("A modifier is something that the game puts on someone, and takes off.".into()));
        page.add(self.modifier_table(self.model.modifier_ids()));
        page
    }

    pub fn clock_page(&self, address: &Address, clock: ClockId) -> Page {
        let mut page = Self::page(address, "Clock".into(), &self.model[clock]);
        page.add(Block::Paragraph("The game counts this, and modifiers are timed by it.".into()));
        let is_timed = |&id: &ModifierId| times(&self.model[id]).any(|time| time.clock == clock);
        page.section("Modifiers that it times", [self.modifier_table(self.model.modifier_ids().filter(is_timed))]);
        page
    }

    /// A column that would be empty is left out.
    pub fn modifier_table(&self, modifiers: impl Iterator<Item = ModifierId>) -> Block {
        let cells = |id: ModifierId| {
            let modifier = &self.model[id];
            let decay = modifier.decay.iter().map(|period| self.time(period).then(" for each stack"));
            let lasts = Text::joined(modifier.lasts.iter().map(|time| self.time(time)).chain(decay), " or ");
            let stacks = match modifier.most_stacks.kind() {
                _ if is(&modifier.most_stacks, 1) => Cell::default(),
                _ if is(&modifier.most_stacks, i32::MAX) => Cell::number("no limit", i32::MAX.into()),
                ExprKind::Constant(Value::Number(most)) => Cell::number(most.to_string(), roughly(*most)),
                _ => self.formula(&modifier.most_stacks).into(),
            };
            let deeds = Text::joined(self.deeds(id).into_iter().map(|line| line.text), "; ");
            [self.link(Item::Modifier(id)).into(), deeds.into(), lasts.into(), stacks, self.tags(modifier).into()]
        };
        let rows: Vec<[Cell; 5]> = modifiers.map(cells).collect();
        let is_used: [bool; 5] = std::array::from_fn(|at| at == 0 || rows.iter().any(|row| !row[at].text.is_empty()));
        let used =
            |cells: [Cell; 5]| cells.into_iter().zip(is_used).filter_map(|(cell, is_used)| is_used.then_some(cell));
        let columns = used(["Modifier", "What it does", "Lasts", "Most stacks", "Tags"].map(Cell::from));
        Block::Table(Table {
            name: "Modifiers".into(),
            columns: columns.map(|cell| cell.text).collect(),
            rows: rows.into_iter().map(|cells| Row { anchor: None, cells: used(cells).collect() }).collect(),
        })
    }

    /// Its lines, and then its pulses.
    fn deeds(&self, id: ModifierId) -> Vec<Line> {
        let lines = self.links.lines_of[id.0].iter().map(|rule| Line {
            anchor: None,
            text: self.change(rule, &Outcome::of(rule)),
            note: self.purpose(Item::Effect(rule.effect)),
        });
        let pulses = self.model[id].pulses.iter().zip(self.model.pulse_kind.iter().cycle()).map(|(pulse, &kind)| {
            let event = self.link(Subject::Value(kind, pulse.event)).then(": ").then(self.formula(&pulse.amount));
            let text = event.styled(Style::Strong).then(", ").then(self.every(&pulse.period));
            Line { anchor: None, text, note: Text::default() }
        });
        lines.chain(pulses).collect()
    }

    fn duration(&self, modifier: &Modifier) -> Text {
        let mut sentences = Vec::new();
        if !modifier.lasts.is_empty() {
            let times = Text::series(modifier.lasts.iter().map(|time| self.time(time)), " or ");
            let end = if modifier.lasts.len() > 1 { ", whichever comes first." } else { "." };
            sentences.push(Text::from("It lasts ").then(times).then(end));
        }
        if let Some(period) = &modifier.decay {
            sentences.push(Text::from("It loses a stack ").then(self.every(period)).then(", and ends with the last."));
        }
        if sentences.is_empty() { "It stays until the game takes it off.".into() } else { Text::joined(sentences, " ") }
    }

    /// What each group that it has lines in does to them.
    fn rivalries(&self, id: ModifierId) -> impl Iterator<Item = Text> {
        let lines = &self.links.lines_of[id.0];
        let groups: BTreeSet<_> = lines.iter().filter_map(|rule| rule.group).collect();
        groups.into_iter().map(|group| {
            let ranking = self.ranking(group, lines.iter().copied().filter(|rule| rule.group == Some(group)));
            Text::from("In ").then(self.link(Subject::Group(group))).then(", ").then(ranking)
        })
    }

    fn stacking(&self, id: ModifierId) -> Text {
        let modifier = &self.model[id];
        let Modifier { most_stacks, adds, again, is_per_source, .. } = modifier;
        if *again == Again::Separate {
            let has_rivals = self.rivalries(id).next().is_some();
            let end = if has_rivals { "." } else { ", which counts by itself." };
            return Text::from("Each time that it is applied makes another").then(end);
        }
        let (stacks, is_timed) = (!is(most_stacks, 1), !modifier.lasts.is_empty());
        let mut text = Text::from(if *is_per_source { "Each source keeps its own. " } else { "" });
        if !stacks {
            text.push(if *is_per_source { "From one source, it does not stack. " } else { "It does not stack. " });
        } else if is(most_stacks, i32::MAX) {
            text.push("It stacks without limit. ");
        } else {
            text.push(Text::from("It stacks up to ").then(self.formula(most_stacks).styled(Style::Code)).then(". "));
        }
        if !is(adds, 1) {
            text.push(Text::from("It comes with ").then(self.formula(adds).styled(Style::Code)).then(" stacks. "));
        }
        let more = match again {
            Again::Highest => "keeps the greater of the old and the new stacks",
            _ if is(adds, 1) => "adds a stack",
            _ => "adds that many stacks",
        };
        let time = renewal(*again).filter(|_| is_timed);
        let given = Text::series(modifier.parameters.iter().map(|&id| self.variable(id)), " and ");
        let takes = (*again != Again::Keep && !given.is_empty()).then(|| Text::from("takes the new ").then(given));
        let deeds: Vec<_> = stacks.then_some(more).into_iter().chain(time).map(Text::from).chain(takes).collect();
        let deeds = if deeds.is_empty() { "changes nothing".into() } else { Text::series(deeds, " and ") };
        let kept = if *again == Again::Keep && stacks && is_timed { ", and does not restart its time." } else { "." };
        text.then("Applying it again ").then(deeds).then(kept)
    }

    /// "3 turns", or "3 hit taken": only a plain word is made plural.
    fn time(&self, time: &Time) -> Text {
        let amount = self.formula(&time.amount);
        let is_compound = matches!(time.amount.kind(), ExprKind::Apply(..) | ExprKind::If { .. });
        let amount = if is_compound { Text::from("(").then(amount).then(")") } else { amount };
        amount.then(" ").then(self.unit(time))
    }

    /// "every turn", or "every 3 turns".
    fn every(&self, period: &Time) -> Text {
        Text::from("every ").then(if is(&period.amount, 1) { self.unit(period) } else { self.time(period) })
    }

    fn unit(&self, time: &Time) -> Text {
        let name = &self.model[time.clock];
        let mut words = if name.has_own_label { name.label.clone() } else { uncapitalised(&name.label) };
        let is_irregular = ["s", "x", "ch", "sh", "ry", "ed", "en"].iter().any(|ending| words.ends_with(ending));
        if !is(&time.amount, 1) && !name.has_own_label && !is_irregular && !words.contains(' ') {
            words.push('s');
        }
        Text::link(words, self.addresses.get(Subject::Clock(time.clock)))
    }

    fn tags(&self, modifier: &Modifier) -> Text {
        let tags = modifier.tags.iter().zip(self.model.tag_kind.iter().cycle());
        Text::joined(tags.map(|(&tag, &kind)| self.link(Subject::Value(kind, tag))), ", ")
    }
}

/// What applying a modifier again does to its time.
fn renewal(again: Again) -> Option<&'static str> {
    match again {
        Again::Refresh | Again::Highest => Some("restarts its time"),
        Again::Extend => Some("adds the new time to what is left"),
        Again::Keep | Again::Separate => None,
    }
}

pub fn times(modifier: &Modifier) -> impl Iterator<Item = &Time> {
    modifier.lasts.iter().chain(&modifier.decay).chain(modifier.pulses.iter().map(|pulse| &pulse.period))
}

fn is(expr: &Expr, number: i32) -> bool {
    *expr.kind() == ExprKind::Constant(Value::whole(number))
}
