//! Writes a whole model as a book.

use effects_runtime::support::book::{self, At, Body, Contents};
use rustc_hash::FxHashMap;

use super::author::{Author, Draft, position_of};
use crate::model::{Cells, EffectId, Expr, Item, Kind, Model, Ranking, Rule, Sort};
use crate::source::{Sources, Span};

/// Where the names of the kinds' values are.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Values {
    InTheBook,
    /// Generated code has them already.
    InEnums,
}

/// The text of a book. `entries` are the effects that a game can ask for, in the order of its build.
#[must_use]
pub fn write_book(model: &Model, sources: &Sources, entries: &[EffectId], values: Values) -> String {
    let (draft, contents) = write_draft(model, sources, entries, values);
    draft.writer.finish(&contents)
}

pub(super) fn write_draft(model: &Model, sources: &Sources, entries: &[EffectId], values: Values) -> (Draft, Contents) {
    let (author, rules) = (Author { model, draft: Draft::default() }, model.rules_by_effect());
    let mut writing = Writing { author, sources, rules: &rules, conditions: FxHashMap::default() };
    let items: Vec<_> = model.items().map(|item| writing.item(item)).collect();
    let kinds: Vec<_> = model.kinds.iter().map(|kind| writing.kind(kind, values)).collect();
    let mut author = writing.author;
    let clocks: Vec<_> = model.clocks.iter().map(|clock| author.name("clock", clock)).collect();
    let modifiers = model.modifiers.iter().map(|modifier| book::Modifier {
        parameters: modifier.parameters.iter().map(|&parameter| author.parameter(parameter)).collect(),
        stacks: modifier.stacks.0,
    });
    let modifiers: Vec<_> = modifiers.collect();
    let groups = model.groups.iter().map(|group| match group.ranking {
        Ranking::Best => book::Group { shares: None },
        Ranking::Ranked(table) => book::Group { shares: Some(position_of(model, Item::Table(table))) },
    });
    let entries = entries.iter().map(|&effect| position_of(model, Item::Effect(effect)));
    let writer = &mut author.draft.writer;
    let contents = Contents {
        items: writer.add_list(&items),
        kinds: writer.add_list(&kinds),
        groups: writer.add_list(&groups.collect::<Vec<_>>()),
        modifiers: writer.add_list(&modifiers),
        clocks: writer.add_list(&clocks),
        entries: writer.add_list(&entries.collect::<Vec<_>>()),
    };
    (author.draft, contents)
}

struct Writing<'a> {
    author: Author<'a>,
    sources: &'a Sources,
    /// Those of each effect.
    rules: &'a [Vec<&'a Rule>],
    /// A rule's `when`, which all its lines of one effect share.
    conditions: FxHashMap<(EffectId, Span), (&'a Expr, At<book::Expr>)>,
}

impl<'a> Writing<'a> {
    fn kind(&mut self, kind: &Kind, values: Values) -> book::Kind {
        let values = (values == Values::InTheBook).then(|| {
            let spellings = kind.values.iter().map(|value| (value.rule_name.clone(), value.label.clone()));
            self.author.draft.writer.add_list(&spellings.collect::<Vec<_>>())
        });
        book::Kind { name: self.author.name("kind", &kind.name), count: kind.values.len(), values }
    }

    fn item(&mut self, item: Item) -> At<book::Item> {
        let model = self.author.model;
        let (sort, is_private, body) = match item {
            Item::Fact(fact) => ("fact", false, Body::Fact { is_world: model[fact].is_world }),
            Item::Formula(formula) => ("let", true, Body::Formula(self.author.expr(&model[formula].body))),
            Item::Table(table) => ("table", false, Body::Table(self.table(&model[table].cells))),
            Item::Effect(effect) => ("effect", model[effect].is_private, Body::Effect(self.effect(effect))),
            Item::Modifier(modifier) => ("modifier", false, Body::Stacks(modifier.0)),
        };
        let (name, (parameters, ty)) = (model.name_of(item), model.signature(item));
        let record = book::Item {
            name: self.author.name(sort, name),
            place: self.author.place(self.sources, name.span),
            is_scaffolding: is_private && !name.has_own_label,
            parameters: parameters.iter().map(|&parameter| self.author.parameter(parameter)).collect(),
            ty,
            body,
        };
        self.author.draft.writer.add(&record)
    }

    fn table(&mut self, cells: &Cells) -> At<book::Table> {
        let writer = &mut self.author.draft.writer;
        let record = match cells {
            Cells::Grid { axes, cells } => book::Table::Grid { axes: axes.clone(), cells: writer.add_list(cells) },
            Cells::Smooth(points) => book::Table::Smooth(points.clone()),
        };
        writer.add(&record)
    }

    fn effect(&mut self, id: EffectId) -> At<book::Effect> {
        let effect = &self.author.model[id];
        let steps = if let Sort::Number(domain) = effect.ty.sort { Some(effect.steps(domain)) } else { None };
        let lines = self.rules[id.0].iter().map(|rule| self.line(rule)).collect();
        let record = book::Effect { base: self.author.expr(&effect.base), steps, lines };
        self.author.draft.writer.add(&record)
    }

    fn line(&mut self, rule: &'a Rule) -> At<book::Line> {
        let (model, author) = (self.author.model, &mut self.author);
        let conditions = rule.requirements.iter().map(|requirement| {
            let (key, condition) = ((rule.effect, requirement.span), &requirement.condition);
            match self.conditions.get(&key) {
                Some(&(known, written)) if known == condition => written,
                _ => self.conditions.entry(key).insert_entry((condition, author.expr(condition))).get().1,
            }
        });
        let sort = if rule.modifier.is_some() { "modifier" } else { "rule" };
        let record = book::Line {
            conditions: conditions.collect(),
            name: author.label(format!("{sort}.{}", rule.section), &rule.source),
            place: author.place(self.sources, Some(rule.span)),
            op: rule.op,
            value: author.expr(&rule.value),
            clears: model.clears(rule),
            group: rule.group.map(|group| model.contest(group)),
            priority: rule.priority,
            modifier: rule.modifier.map(|modifier| modifier.0),
        };
        author.draft.writer.add(&record)
    }
}
