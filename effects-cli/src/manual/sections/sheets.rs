//! The parts of a page that come from the catalogue.

use std::collections::BTreeMap;

use effects_compiler::model::Wording;

use super::catalogue::{Enabler, Occasion, Relation};
use super::guide::{Guide, plural};
use crate::manual::content::{Block, Page, Style, Subject, Text};
use crate::wording::capitalised;

impl Guide<'_> {
    /// Its numbers, and then its help.
    pub fn add_description(&self, subject: &Subject, help: &str, page: &mut Page) {
        if let Some(sheet) = self.sheet(subject) {
            let mut facts: Vec<_> =
                sheet.entries.iter().map(|entry| (entry.term.into(), self.text(&entry.wording))).collect();
            let mut sorts = BTreeMap::<_, Vec<_>>::new();
            for category in &sheet.categories {
                sorts
                    .entry((!category.is_exclusive, category.sort))
                    .or_default()
                    .push(Subject::Category(category.clone()));
            }
            for ((is_several, sort), categories) in sorts {
                let term = capitalised(&if is_several { plural(sort) } else { sort.to_owned() });
                facts.push((term.into(), Text::joined(self.links(categories), ", ")));
            }
            page.add(Block::Facts(facts));
            page.add(Block::Help(sheet.legend.clone()));
        }
        page.add(Block::Help(help.to_owned()));
    }

    pub fn add_enablers(&self, subject: &Subject, page: &mut Page) {
        let Some(enablers) = self.sheet(subject).and_then(|sheet| sheet.enablers.as_ref()) else { return };
        let lead = match enablers.len() {
            0 => "The ruleset has no enabler for it, so no unit can do it.",
            1 => "All of this must hold. The engine has some demands of its own too.",
            _ => "One of these ways is enough. The engine has some demands of its own too.",
        };
        let ways = enablers.iter().map(|enabler| self.way(enabler)).collect();
        let ways = if enablers.len() > 1 { Block::Steps(ways) } else { Block::Bullets(ways) };
        page.section("When it can be done", [Block::Note(lead.into()), ways]);
    }

    fn way(&self, enabler: &Enabler) -> Text {
        let sides = [("Actor: ", &enabler.actor), ("Target: ", &enabler.target)].into_iter();
        let sides = sides.filter(|(_, clauses)| !clauses.is_empty()).map(|(side, clauses)| {
            let clauses = Text::joined(clauses.iter().map(|clause| self.text(clause)), "; ");
            Text::from(side).styled(Style::Strong).then(clauses).then(".")
        });
        let way = Text::joined(sides, " ");
        if way.is_empty() { "In every case.".into() } else { way }
    }

    pub fn add_relatives(&self, subject: &Subject, page: &mut Page) {
        for (relation, kinds) in self.sheet(subject).into_iter().flat_map(|sheet| &sheet.relatives) {
            let (heading, note) = match relation {
                Relation::Allows => ("What it allows", "Each may need other things too."),
                Relation::Hinders => ("What it stands in the way of", "Each has a requirement that rules it out."),
                Relation::MakesObsolete => ("What it makes obsolete", ""),
                Relation::FoundOn => ("Where it is found", ""),
                Relation::MayDo => {
                    ("What it may do", "Some enabler of each admits its type. Other conditions may still forbid it.")
                }
            };
            let facts = kinds.iter().map(|(&kind, values)| {
                let links = self.links(values.iter().map(|&value| Subject::Value(kind, value)));
                (self.label(&Subject::Kind(kind)).into(), Text::joined(links, ", "))
            });
            page.section(heading, [Block::Note(note.into()), Block::Facts(facts.collect())]);
        }
    }

    pub fn add_needs(&self, subject: &Subject, page: &mut Page) {
        for (occasion, clauses) in self.sheet(subject).into_iter().flat_map(|sheet| &sheet.conditions) {
            let heading = match occasion {
                Occasion::Getting => "What it needs",
                Occasion::FirstStretch => "What its first stretch needs",
                Occasion::Removal => "What its removal needs",
                Occasion::Appearance => "When it can appear by itself",
                Occasion::Disappearance => "When it can vanish by itself",
                Occasion::Obsolescence => "What makes it obsolete",
            };
            let note = if *occasion == Occasion::Obsolescence && clauses.len() > 1 { "Any one is enough." } else { "" };
            page.section(heading, [Block::Note(note.into()), self.bullets(clauses)]);
        }
    }

    /// Each clause as a sentence.
    pub fn bullets<'w>(&self, clauses: impl IntoIterator<Item = &'w Wording>) -> Block {
        let sentence = |clause| {
            let mut text = self.text(clause).then(".");
            if let Some(first) = text.phrases.first_mut().filter(|first| first.address.is_none()) {
                first.words.get_mut(..1).map(str::make_ascii_uppercase);
            }
            text
        };
        Block::Bullets(clauses.into_iter().map(sentence).collect())
    }
}
