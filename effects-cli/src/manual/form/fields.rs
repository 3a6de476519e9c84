//! What a form asks for, in which words, and what each field starts with.

use std::collections::BTreeSet;

use effects_compiler::dialect::{Presence, RealGames};
use effects_compiler::interpreter::{convert, plainest};
use effects_compiler::model::{
    Domain, EffectId, FactId, Input, Item, KindId, Model, Reads, Rule, Sort, Type, Value, ValueId, Variable,
};
use effects_compiler::text::printable;
use serde_json::{Value as Json, json};

use super::needs::{Needs, Use};
use super::stored::{self, Part, Writer};
use crate::wording;

/// A fact with more entries than this shows only those that the reader adds.
const MOST_ENTRIES_SHOWN: usize = 18;

/// `rules` has those of each effect.
pub fn form(model: &Model, rules: &[Vec<&Rule>], games: Option<&RealGames>, effect: EffectId) -> Json {
    let needs = Needs::of(model, rules, effect);
    let inclusions = RealGames::inclusions(model, games.is_some_and(|games| games.is_own_city(effect)));
    let inclusions = if games.is_some() { &inclusions } else { &model.inclusions };
    let asking = Asking { model, games, effect, rules: &rules[effect.0], inclusions, needs: &needs };
    let parameters = || model[effect].parameters.iter().map(|&parameter| &model[parameter]);
    let others = parameters().filter(|parameter| parameter.ty.sort == Sort::Actor).map(|parameter| &*parameter.name);
    let actors = ["self"].into_iter().chain(others).enumerate().map(|(actor, name)| {
        let modifiers = needs.modifiers.iter().filter(|needed| needed.0 == actor);
        json!({
            "name": name,
            "label": name.replace('_', " "),
            "facts": asking.facts(actor, &if actor == 0 { String::new() } else { format!("{name}.") }, false),
            "modifiers": modifiers.map(|needed| Part::Item(Item::Modifier(needed.1)).to_string()).collect::<Json>(),
        })
    });
    json!({
        "effect": Part::Item(Item::Effect(effect)).to_string(),
        "arguments": parameters().map(|parameter| Field::of_argument(model, parameter).json()).collect::<Json>(),
        "actors": actors.collect::<Json>(),
        "world": asking.facts(0, "", true),
    })
}

/// `templates/form/types.d.ts` says what each of these is for.
#[derive(Clone)]
struct Field {
    key: String,
    label: String,
    ty: Type,
    start: Value,
    matters: Option<BTreeSet<ValueId>>,
    offers_none: bool,
    key_kinds: Vec<KindId>,
    within: Vec<String>,
}

impl Field {
    fn new(key: String, label: &str, ty: Type, start: Value) -> Self {
        let (label, offers_none) = (printable(label), ty.is_optional);
        Self { key, label, ty, start, matters: None, offers_none, key_kinds: Vec::new(), within: Vec::new() }
    }

    /// An argument starts with something that shows the rules at work: an actor is there, and a number is not 0.
    fn of_argument(model: &Model, &Variable { ref name, ty, .. }: &Variable) -> Self {
        let start = match ty.sort {
            Sort::Actor => Value::Flag(true),
            Sort::Number(_) => convert(Value::whole(1), ty),
            Sort::Flag | Sort::One(_) | Sort::Set(_) | Sort::Nothing | Sort::Error => {
                plainest(model, Type::of(ty.sort))
            }
        };
        Self::new(name.clone(), &wording::capitalised(name), ty, start)
    }

    fn json(&self) -> Json {
        let matters = self.matters.as_ref().filter(|_| self.ty.kind().is_some());
        json!({
            "key": self.key,
            "label": self.label,
            "type": Writer::default().ty(self.ty),
            "start": stored::value(&self.start),
            "matters": matters.map(|members| members.iter().map(|member| member.0).collect::<Json>()),
            "offersNone": self.offers_none,
            "keyKinds": self.key_kinds.iter().map(|&kind| Part::Kind(kind).to_string()).collect::<Json>(),
            "within": self.within,
        })
    }
}

struct Asking<'a> {
    model: &'a Model,
    games: Option<&'a RealGames>,
    effect: EffectId,
    /// The effect's own.
    rules: &'a [&'a Rule],
    inclusions: &'a [(FactId, FactId)],
    needs: &'a Needs,
}

impl Asking<'_> {
    fn facts(&self, actor: usize, prefix: &str, of_world: bool) -> Json {
        let needed = self
            .needs
            .facts
            .iter()
            .filter(|&(&(owner, fact), _)| owner == actor && self.model[fact].is_world == of_world);
        let fields = needed.flat_map(|(&(_, fact), used)| self.entries(fact, used, self.field(fact, used, prefix)));
        // The narrow controls share rows, and so they come before those that take a whole one.
        let (wide, narrow): (Vec<_>, Vec<_>) =
            fields.partition(|field| matches!(field.ty.sort, Sort::Set(_)) || !field.key_kinds.is_empty());
        narrow.iter().chain(&wide).map(Field::json).collect()
    }

    fn field(&self, id: FactId, used: &Use, prefix: &str) -> Field {
        let (model, fact) = (self.model, &self.model[id]);
        let start = fact.default.clone().unwrap_or_else(|| plainest(model, fact.ty));
        let label = wording::fact_label(model, Some(self.effect), id);
        let mut field = Field::new(format!("{prefix}{}", fact.name.rule_name), &label, fact.ty, start);
        field.matters.clone_from(&used.members);
        if model.has_formulas { field } else { self.of_section_file(id, field) }
    }

    /// Any of these facts may be absent, but a real game leaves out only some.
    fn of_section_file(&self, fact: FactId, mut field: Field) -> Field {
        let is_one = matches!(field.ty.sort, Sort::One(_));
        let presence = self.games.map(|games| games.presence(self.effect, fact));
        field.offers_none = presence.map_or(is_one, |presence| presence != Presence::Always);
        field.within = self.wider_than(fact).into_iter().map(|wide| self.model[wide].name.rule_name.clone()).collect();
        field.start = match field.ty.sort {
            _ if presence == Some(Presence::Never) => Value::None,
            Sort::One(kind) => self.first_choice(fact, kind, &field).map_or(Value::None, Value::One),
            sort => plainest(self.model, Type::of(sort)),
        };
        self.scaled(Input::Fact(fact), field)
    }

    /// One that the rules name if most of them test the fact, as they do an output. Otherwise one that changes nothing.
    fn first_choice(&self, fact: FactId, kind: KindId, field: &Field) -> Option<ValueId> {
        let testing = self.rules.iter().filter(|rule| {
            let mut reads = Reads::default();
            reads.add_rule(rule);
            reads.facts.contains(&fact)
        });
        let is_central = 2 * testing.count() > self.rules.len();
        if !is_central && field.offers_none && self.games.is_some() {
            return None;
        }
        let is_named = |value: &ValueId| field.matters.as_ref().is_none_or(|members| members.contains(value));
        let values = self.model[kind].value_ids();
        values.clone().find(|value| is_named(value) == is_central).or_else(|| values.clone().next())
    }

    fn wider_than(&self, fact: FactId) -> BTreeSet<FactId> {
        let (mut wider, mut waiting) = (BTreeSet::new(), vec![fact]);
        while let Some(narrow) = waiting.pop() {
            waiting.extend(
                self.inclusions.iter().filter(|pair| pair.0 == narrow && wider.insert(pair.1)).map(|pair| pair.1),
            );
        }
        wider.retain(|&wide| wide != fact && self.needs.facts.contains_key(&(0, wide)));
        wider
    }

    /// A number keeps to what real games can have.
    fn scaled(&self, input: Input, mut field: Field) -> Field {
        if let (Some(games), Sort::Number(_)) = (self.games, field.ty.sort) {
            let limits = games.scale(input).limits;
            field.ty.sort = Sort::Number(Domain::whole(*limits.start(), *limits.end()));
            field.start = convert(field.start, field.ty);
        }
        field
    }

    /// A field for each entry of a fact with parameters, if they are few.
    fn entries(&self, fact: FactId, used: &Use, field: Field) -> Vec<Field> {
        let model = self.model;
        let kinds: Vec<_> = model[fact].parameters.iter().filter_map(|&parameter| model[parameter].ty.kind()).collect();
        let every = || kinds.iter().map(|&kind| model[kind].values.len()).fold(1, usize::saturating_mul);
        if kinds.is_empty() || used.keys.as_ref().map_or_else(every, BTreeSet::len) > MOST_ENTRIES_SHOWN {
            return vec![Field { key_kinds: kinds, ..field }];
        }
        let entry = |keys: Vec<ValueId>| {
            let names = || kinds.iter().zip(&keys).map(|(&kind, &key)| &model[kind][key]);
            let (idents, labels): (Vec<_>, Vec<_>) = names().map(|name| (&*name.ident, &*name.label)).unzip();
            let key = format!("{}({})", field.key, idents.join(","));
            let label = format!("{} ({})", field.label, printable(&labels.join(", ")));
            self.scaled(Input::Entry(fact, keys[0]), Field { key, label, ..field.clone() })
        };
        used.keys.clone().unwrap_or_else(|| combinations(model, &kinds)).into_iter().map(entry).collect()
    }
}

fn combinations(model: &Model, kinds: &[KindId]) -> BTreeSet<Vec<ValueId>> {
    kinds.iter().fold(BTreeSet::from([Vec::new()]), |starts, &kind| {
        starts.iter().flat_map(|start| model[kind].value_ids().map(move |key| [start, &[key][..]].concat())).collect()
    })
}
