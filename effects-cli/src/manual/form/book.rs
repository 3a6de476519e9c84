//! The parts of a model that forms need, each written as JSON when it is first asked for.

use std::collections::{BTreeMap, BTreeSet};

use effects_compiler::interpreter::plainest;
use effects_compiler::model::{
    Again, AttributeId, Axis, Cells, EffectId, Item, Kind, KindId, Model, ModifierId, Name, Ranking, Rule, Sort,
    VariableId, rounding_name,
};
use effects_compiler::text::printable;
use serde_json::{Value as Json, json};

use super::script;
use super::stored::{self, Part, Writer};
use crate::manual::content::{Address, Addresses};
use crate::{json, wording};

pub struct Book<'a> {
    model: &'a Model,
    addresses: &'a Addresses<'a>,
    /// Those of each effect.
    pub rules: Vec<Vec<&'a Rule>>,
    records: BTreeMap<Part, Record>,
}

struct Record {
    json: String,
    mentioned: BTreeSet<Part>,
}

impl<'a> Book<'a> {
    pub fn new(model: &'a Model, addresses: &'a Addresses<'a>) -> Self {
        Self { model, addresses, rules: model.rules_by_effect(), records: BTreeMap::new() }
    }

    /// An effect, and all that it mentions, directly or not.
    pub fn needed_by(&mut self, effect: EffectId) -> BTreeSet<Part> {
        let (mut needed, mut waiting) = (BTreeSet::new(), vec![Part::Item(Item::Effect(effect))]);
        while let Some(part) = waiting.pop() {
            if !needed.insert(part) {
                continue;
            }
            if !self.records.contains_key(&part) {
                self.records.insert(part, self.record(part));
            }
            waiting.extend(&self.records[&part].mentioned);
        }
        needed
    }

    /// In bytes, of a part that is needed.
    pub fn size(&self, part: Part) -> usize {
        self.records[&part].json.len()
    }

    /// A script that brings these parts, which are needed.
    pub fn script(&self, parts: &[Part]) -> String {
        let (mut items, mut kinds, mut attributes) = (Vec::new(), Vec::new(), Vec::new());
        for part in parts {
            let list = match part {
                Part::Item(_) => &mut items,
                Part::Kind(_) => &mut kinds,
                Part::Attribute(..) => &mut attributes,
            };
            list.push(format!("\n\"{part}\":{}", self.records[part].json));
        }
        let [items, kinds, attributes] = [items, kinds, attributes].map(|list| list.join(","));
        script::of_book(&format!(r#"{{"items":{{{items}}},"kinds":{{{kinds}}},"attributes":{{{attributes}}}}}"#))
    }

    fn record(&self, part: Part) -> Record {
        let mut writer = Writer::default();
        let json = match part {
            Part::Item(item) => self.item(item, &mut writer),
            Part::Kind(id) => kind(&self.model[id]),
            Part::Attribute(kind, attribute) => self.attribute(kind, attribute, &mut writer),
        };
        Record { json: json.to_string(), mentioned: writer.mentioned }
    }

    fn item(&self, item: Item, writer: &mut Writer) -> Json {
        let model = self.model;
        let (name, (parameters, ty)) = (model.name_of(item), model.signature(item));
        let (mut json, is_private) = match item {
            Item::Fact(fact) => {
                let default = model[fact].default.clone().unwrap_or_else(|| plainest(model, ty));
                (json!({ "is": "fact", "isWorld": model[fact].is_world, "default": stored::value(&default) }), false)
            }
            Item::Formula(formula) => (json!({ "is": "formula", "body": writer.expr(&model[formula].body) }), true),
            Item::Table(id) => (table(&model[id].cells), false),
            Item::Effect(effect) => (self.effect(effect, writer), model[effect].is_private),
            Item::Modifier(modifier) => (self.modifier(modifier, writer), false),
        };
        json["name"] = name.rule_name.as_str().into();
        let label = if let Item::Fact(fact) = item { &wording::fact_label(model, None, fact) } else { &name.label };
        json["label"] = printable(label).into();
        json["page"] = self.addresses.get(item).map(|page| page.to_string()).into();
        json["isScaffolding"] = (is_private && !name.has_own_label).into();
        json["parameters"] = self.parameters(parameters, writer);
        json["type"] = writer.ty(ty);
        json
    }

    fn parameters(&self, parameters: &[VariableId], writer: &mut Writer) -> Json {
        let parameter = |&id: &VariableId| {
            let (name, ty) = (&self.model[id].name, writer.ty(self.model[id].ty));
            json!({ "name": name, "label": name.replace('_', " "), "variable": id.0, "type": ty })
        };
        parameters.iter().map(parameter).collect()
    }

    fn effect(&self, id: EffectId, writer: &mut Writer) -> Json {
        let effect = &self.model[id];
        let steps = if let Sort::Number(domain) = effect.ty.sort { Some(effect.steps(domain)) } else { None };
        let steps = steps.map(|steps| {
            json!({
                "stacking": json::word(steps.stacking),
                "rounding": rounding_name(steps.rounding),
                "unit": steps.unit,
                "roundsEach": steps.rounds_each,
                "limits": stored::limits(steps.limits),
            })
        });
        let mut json = json!({ "is": "effect", "base": writer.expr(&effect.base), "steps": steps });
        json["lines"] =
            self.rules[id.0].iter().zip(1..).map(|(rule, number)| self.line(rule, number, writer)).collect();
        json
    }

    fn line(&self, rule: &Rule, number: usize, writer: &mut Writer) -> Json {
        let model = self.model;
        let group = rule.group.map(|group| {
            let shares = match model[group].ranking {
                Ranking::Best => None,
                Ranking::Ranked(table) => Some(writer.part(Part::Item(Item::Table(table)))),
            };
            json!({ "number": group.0, "shares": shares })
        });
        let circumstances = (!model.has_formulas).then(|| printable(&wording::circumstances(model, rule)));
        json!({
            "label": printable(&rule.source),
            "circumstances": circumstances,
            "anchor": Address::anchor_of_rule(number),
            "op": json::word(rule.op),
            "conditions": writer.exprs(rule.requirements.iter().map(|requirement| &requirement.condition)),
            "value": writer.expr(&rule.value),
            "clears": model.clears(rule),
            "group": group,
            "priority": rule.priority,
            "modifier": rule.modifier.map(|modifier| writer.part(Part::Item(Item::Modifier(modifier)))),
        })
    }

    fn modifier(&self, id: ModifierId, writer: &mut Writer) -> Json {
        let modifier = &self.model[id];
        json!({
            "is": "modifier",
            "takes": self.parameters(&modifier.parameters, writer),
            "stacks": modifier.stacks.0,
            "mostStacks": writer.expr(&modifier.most_stacks),
            "isSingle": modifier.again != Again::Separate && !modifier.is_per_source,
            "formerNames": modifier.name.aliases,
        })
    }

    fn attribute(&self, kind: KindId, id: AttributeId, writer: &mut Writer) -> Json {
        let attribute = &self.model[kind].attributes[id.0];
        json!({
            "label": printable(&wording::capitalised(&attribute.name.label)),
            "kind": writer.part(Part::Kind(kind)),
            "type": writer.ty(attribute.ty),
            "cells": attribute.cells.iter().map(stored::value).collect::<Json>(),
        })
    }
}

/// An address calls a value by its identifier, which needs no escaping.
fn kind(kind: &Kind) -> Json {
    let values = || kind.values.iter();
    let former = values().enumerate().flat_map(|(position, name)| {
        name.aliases.iter().map(move |alias| json!([Name::new(alias, None).ident, position]))
    });
    json!({
        "label": printable(&kind.name.label),
        "names": values().map(|name| name.ident.as_str()).collect::<Json>(),
        "labels": values().map(|name| printable(&name.label)).collect::<Json>(),
        "formerNames": former.collect::<Json>(),
    })
}

fn table(cells: &Cells) -> Json {
    match cells {
        Cells::Grid { axes, cells } => {
            let axes = axes.iter().map(|axis| match axis {
                Axis::Values(size) => json!({ "size": size }),
                Axis::Sparse { rows, size } => json!({ "size": size, "rows": rows }),
                Axis::Bands(starts) => {
                    json!({ "size": axis.size(), "starts": starts.iter().map(i32::to_string).collect::<Json>() })
                }
            });
            let cells: Json = cells.iter().map(stored::value).collect();
            json!({ "is": "table", "axes": axes.collect::<Json>(), "cells": cells })
        }
        Cells::Smooth(points) => {
            let points = points.iter().map(|&(key, height)| json!([key.to_string(), stored::ratio(height)]));
            json!({ "is": "table", "points": points.collect::<Json>() })
        }
    }
}
