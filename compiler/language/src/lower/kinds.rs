//! Kinds, their values, and the attributes of those.

use std::collections::{BTreeMap, HashMap};

use effects_core::diagnostic::Problem;
use effects_core::limits::MAX_VALUES;
use effects_core::model::{self, Attribute, AttributeId, KindId, Name, Symbol, Value, ValueId};

use super::changes::Change;
use super::checker::Checker;
use super::sheets::Records;
use super::types::{Actors, in_words, name_of};
use crate::limits::MAX_COLUMNS;
use crate::syntax::{Formula, Heading, Kind, NewAttribute, Rows};

/// Where a kind's attributes are written. They may name values of any kind, so they are read once all are known.
pub(super) enum Unfilled<'a> {
    Written(Vec<&'a (Heading, Vec<Formula>)>),
    /// With the row of each value.
    Sheet(Records, Vec<usize>),
}

impl<'a> Checker<'a> {
    pub(super) fn declare_kinds(&mut self, kinds: &[&'a Kind]) -> Vec<Unfilled<'a>> {
        for Kind { heading, .. } in kinds {
            if heading.name.text == "Actor" {
                self.error(
                    heading.name.span,
                    "`Actor` is the type of those who have facts",
                    "give the kind another name",
                );
            }
            self.names.kinds.insert(heading.name.text.clone(), self.model.add_kind(model::Kind::new(name_of(heading))));
        }
        self.model.kind_ids().zip(kinds).map(|(id, kind)| self.declare_kind(id, kind)).collect()
    }

    fn declare_kind(&mut self, id: KindId, kind: &'a Kind) -> Unfilled<'a> {
        for attribute in self.parameters([&kind.heading.parameters, &[]], Actors::Refused, MAX_COLUMNS) {
            let name = Name {
                label: in_words(&attribute.name),
                is_case_sensitive: true,
                ..Name::new(attribute.name, attribute.span)
            };
            self.model[id].attributes.push(Attribute { name, doc: None, ty: attribute.ty, cells: Vec::new() });
        }
        let unfilled = match &kind.values {
            Rows::Written(values) => {
                if values.is_empty() {
                    self.error(
                        kind.heading.name.span,
                        "a kind needs at least one value",
                        "write them between the braces",
                    );
                }
                let is_new = |(value, _): &&(Heading, _)| self.add_value(id, &value.name.text, name_of(value));
                Unfilled::Written(values.iter().filter(is_new).collect())
            }
            Rows::From(file) => {
                if let Some((records, rows)) = self.read_values(id, file) {
                    Unfilled::Sheet(records, rows)
                } else {
                    self.names.incomplete.insert(id);
                    Unfilled::Written(Vec::new())
                }
            }
        };
        let values = std::mem::take(&mut self.model[id].values);
        self.check_former_names(&values);
        self.spend_cells(values.len() * self.model[id].attributes.len(), kind.heading.name.span);
        self.model[id].values = values;
        unfilled
    }

    /// Whether it is new. Rules write it as `written`.
    pub(super) fn add_value(&mut self, kind: KindId, written: &str, name: Name) -> bool {
        let count = self.model[kind].values.len();
        if let Some(span) = name.span.filter(|_| count == MAX_VALUES && !self.is_refused()) {
            let message = format!(
                "`{}` is past the limit of {MAX_VALUES} values of `{}`",
                name.rule_name, self.model[kind].name.rule_name
            );
            self.refuse(span, message, "use fewer");
        }
        if self.is_refused() {
            return false;
        }
        let values = self.names.values.entry(written.to_owned()).or_default();
        if let Some(&(_, first)) = values.last().filter(|(last, _)| *last == kind) {
            let problem = Problem::error(name.span, format!("`{written}` is declared twice"));
            self.report(
                problem.related(self.model[kind][first].span, "the first").help("rename or delete one of them"),
            );
            return false;
        }
        values.push((kind, ValueId(count)));
        self.model[kind].values.push(name);
        true
    }

    /// A saved game must be able to tell which is meant.
    pub(super) fn check_former_names(&mut self, names: &[Name]) {
        if names.iter().all(|name| name.aliases.is_empty()) {
            return;
        }
        let mut owners: HashMap<&str, &Name> = names.iter().map(|name| (name.rule_name.as_str(), name)).collect();
        for (name, alias) in names.iter().flat_map(|name| name.aliases.iter().map(move |alias| (name, alias))) {
            if let Some(other) = owners.insert(alias, name) {
                let message = format!(
                    "`{}` was \"{alias}\", but in a saved game that already means `{}`",
                    name.rule_name, other.rule_name
                );
                self.report(
                    Problem::error(name.span, message)
                        .related(other.span, "declared here")
                        .help("delete this former name"),
                );
            }
        }
    }

    pub(super) fn fill_attributes(&mut self, kinds: Vec<Unfilled<'_>>) {
        for (kind, unfilled) in self.model.kind_ids().zip(kinds) {
            match unfilled {
                _ if self.is_refused() => return,
                Unfilled::Written(values) => {
                    for (value, cells) in values {
                        self.fill_value(kind, value, cells);
                    }
                }
                Unfilled::Sheet(records, rows) => self.read_attributes(kind, &records, &rows),
            }
        }
    }

    fn fill_value(&mut self, kind: KindId, value: &Heading, written: &[Formula]) {
        let attributes = &self.model[kind].attributes;
        let (count, name) = (attributes.len(), &value.name);
        if written.len() != count {
            let names: Vec<_> = attributes.iter().map(|attribute| attribute.name.rule_name.as_str()).collect();
            let message = match names.get(written.len()) {
                Some(missing) => format!("`{}` lacks its attribute `{missing}`", name.text),
                None => format!("`{}` has more attributes than its kind declares", name.text),
            };
            let help = if names.is_empty() {
                format!("write `{}`", name.text)
            } else {
                format!("write `{}({})`", name.text, names.join(", "))
            };
            self.error(name.span, message, help);
        }
        for position in 0..count {
            let ty = self.model[kind].attributes[position].ty;
            let cell = written
                .get(position)
                .filter(|_| written.len() == count)
                .and_then(|cell| self.constant(cell, ty, "an attribute"));
            self.model[kind].attributes[position].cells.push(cell.unwrap_or(Value::None));
        }
    }

    pub(super) fn replace_attributes(&mut self, replacements: &[&NewAttribute]) {
        if self.is_refused() {
            return;
        }
        let mut changes: BTreeMap<_, Vec<_>> = BTreeMap::new();
        for &new in replacements {
            if let Some(cell) = self.replaced_cell(new) {
                let value = self.constant(&new.value, self.model[cell.0].attributes[cell.2.0].ty, "an attribute");
                changes
                    .entry(cell)
                    .or_default()
                    .push(Change::new(new.of.value.span.to(new.attribute.span), Some(value)));
            }
        }
        for ((kind, value, attribute), changes) in changes {
            let what = format!(
                "{}.{}",
                self.model[kind][value].in_rules(),
                self.model[kind].attributes[attribute.0].name.rule_name
            );
            if let Some(Change { new: Some(Some(cell)), .. }) = self.winner(&what, changes) {
                self.model[kind].attributes[attribute.0].cells[value.0] = cell;
            }
        }
    }

    fn replaced_cell(&mut self, new: &NewAttribute) -> Option<(KindId, ValueId, AttributeId)> {
        let mut kinds = self.kinds_at(&new.of);
        let first = *kinds.first()?;
        kinds.retain(|&kind| self.attribute(kind, &new.attribute.text).is_some());
        let [kind] = kinds[..] else {
            if kinds.is_empty() {
                self.unknown_attribute(first, &new.attribute);
            } else {
                self.ambiguous_value(&new.of.value, &kinds);
            }
            return None;
        };
        let (value, attribute) = (self.value_at(&new.of, kind)?, self.attribute(kind, &new.attribute.text)?);
        self.note_usage(new.attribute.span, Symbol::Attribute(kind, attribute));
        self.may_change(&new.of.value, self.model[kind].name.span?).then_some((kind, value, attribute))
    }
}
