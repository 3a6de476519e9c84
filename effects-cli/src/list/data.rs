//! `effects list --format json`, for a section file.

use effects_compiler::model::{self, Attribute, EffectId, Model, Reads, Rule, ValueId};
use effects_runtime::Decimal;
use serde_json::{Value, json};

use super::found::Found;
use crate::input::Ruleset;
use crate::uses::{self, Thing, Uses};
use crate::{json, wording};

pub struct Data<'a> {
    ruleset: &'a Ruleset,
    model: &'a Model,
    uses: &'a Uses<'a>,
    reads: Vec<Reads>,
}

impl<'a> Data<'a> {
    pub fn new(ruleset: &'a Ruleset, uses: &'a Uses<'a>) -> Self {
        Self { ruleset, model: &ruleset.model, uses, reads: ruleset.model.reads() }
    }

    pub fn effects(&self) -> Value {
        let name = |effect: EffectId| &self.model[effect].name.rule_name;
        let mut effects: Vec<_> = self.model.effect_ids().collect();
        effects.sort_by_key(|&effect| name(effect));
        let effects = effects.into_iter().map(|effect| {
            json!({ "name": name(effect), "count": self.uses.rules[effect.0].len(), "reads": self.facts_of(effect) })
        });
        json!({ "effects": effects.collect::<Vec<_>>() })
    }

    pub fn matches(&self, typed: &str, found: &Found<'_>) -> Value {
        let kind = found.kind.map(|kind| {
            let values = self.model[kind].values.iter().map(|value| &value.rule_name);
            json!({ "sort": "kind", "name": self.model[kind].name.rule_name, "values": values.collect::<Vec<_>>() })
        });
        let category = (!found.by_category.is_empty())
            .then(|| json!({ "sort": "category", "name": typed, "affects": self.rules(&found.by_category) }));
        let things = found.things.iter().map(|&thing| self.thing(thing));
        json!({ "matches": kind.into_iter().chain(things).chain(category).collect::<Vec<_>>() })
    }

    fn thing(&self, thing: Thing) -> Value {
        let (model, name) = (self.model, thing.name(self.model));
        let mut object = match thing {
            Thing::Effect(effect) => json!({
                "sort": "effect",
                "formula": wording::formula(&model[effect]),
                "reads": self.facts_of(effect),
                "rules": self.rules(&self.uses.rules[effect.0]),
            }),
            Thing::Value(value) => self.value(value),
            Thing::Fact(fact) => json!({ "sort": "fact", "type": model.type_of(fact) }),
        };
        let readers = self.uses.readers.get(&thing);
        object["name"] = name.rule_name.as_str().into();
        object["help"] = json::help(&name.help);
        let (named, dependents) = (readers.map_or(&[][..], |readers| &readers.direct), self.uses.dependence.of(thing));
        object["affects"] = self.rules(named);
        object["affects_indirectly"] = self.rules(&self.uses.concerned_apart_from(thing, named, &dependents));
        if matches!(thing, Thing::Value(_)) {
            object["starts"] = self.rules(&dependents.starting);
            object["stops"] = self.rules(&dependents.stopping);
            object["needs_another"] = self.rules(&dependents.for_others);
        }
        json::placed(object, &self.ruleset.sources, name.span)
    }

    fn value(&self, (kind, value): uses::Value) -> Value {
        let model = self.model;
        let attributes = uses::attributes(model, kind)
            .iter()
            .map(|attribute| json!({ "name": attribute.name.rule_name, "value": self.cell(attribute, value) }));
        let referrers = self.uses.referrers.get(&(kind, value)).into_iter().flatten().map(|&(attribute, referrer)| {
            let (kind, name) = (&model[referrer.0].name.rule_name, &model[referrer.0][referrer.1].rule_name);
            json!({ "kind": kind, "name": name, "attribute": attribute.name.rule_name })
        });
        json!({
            "sort": "value",
            "kind": model[kind].name.rule_name,
            "attributes": attributes.collect::<Vec<_>>(),
            "named_by": referrers.collect::<Vec<_>>(),
        })
    }

    fn cell(&self, attribute: &Attribute, value: ValueId) -> Value {
        let named = uses::named_by(attribute, value).into_iter();
        let mut names = named.map(|(kind, value)| self.model[kind][value].rule_name.as_str());
        match &attribute.cells[value.0] {
            model::Value::Number(number) => json::number(&Decimal::from_thousandths(number.millionths() / 1000)),
            model::Value::Flag(flag) => (*flag).into(),
            model::Value::One(_) => names.next().into(),
            model::Value::Set(_) => names.collect(),
            model::Value::None | model::Value::Actor(_) => Value::Null,
        }
    }

    fn facts_of(&self, effect: EffectId) -> Value {
        self.reads[effect.0].facts.iter().map(|&fact| self.model[fact].name.rule_name.as_str()).collect()
    }

    fn rules(&self, rules: &[&Rule]) -> Value {
        let with_parts = |rule: &&Rule| {
            let mut object = json::rule(self.model, &self.ruleset.sources, rule);
            object["operation"] = json::word(rule.op).into();
            object["value"] = json::number(&Decimal::from_thousandths(rule.nominal.into()));
            object["requirements"] = rule.requirements.iter().map(|each| each.english(self.model)).collect();
            object
        };
        rules.iter().map(with_parts).collect()
    }
}
