//! Matches a loaded `.rules` file to a build by name, and says where the two disagree on what a game can see.

use effects_runtime::support::{Interface, Signature};

use super::order::{Order, Side};
use super::pairing::pair;
use crate::diagnostic::Problem;
use crate::model::{AttributeId, EffectId, Item, KindId, Model, Name, ValueId};
use crate::source::Span;

#[derive(Debug)]
pub(super) struct Binding {
    /// The order of each kind's values, by the loaded kind. It is empty for a kind that the build lacks.
    pub(super) values: Vec<Order>,
    pub(super) facts: Order,
    pub(super) modifiers: Order,
    /// It is empty if the build has no modifiers.
    pub(super) clocks: Order,
    /// The build's public effects, in its order.
    pub(super) effects: Vec<EffectId>,
    /// The build's rows, each with the attributes that the build has.
    pub(super) rows: Vec<(KindId, Vec<AttributeId>)>,
}

impl Binding {
    pub(super) fn new(model: &Model, interface: &Interface) -> Result<Self, Vec<Problem>> {
        let mut binder = Binder { model, built_names: vec![None; model.kinds.len()], problems: Vec::new() };
        let kinds = binder.kinds(interface);
        let built_kind = |kind: Option<usize>| kind.map(|kind| (interface.kinds[kind].0, kinds[kind]));
        binder.kind_of("pulses", built_kind(interface.pulse_kind), model.pulse_kind);
        // A game that was built without tags cannot ask for any.
        binder.kind_of("tags", built_kind(interface.tag_kind), interface.tag_kind.and(model.tag_kind));
        let binding = Self {
            modifiers: binder.items("modifier", interface.modifiers, model.modifier_ids().map(Item::Modifier)),
            clocks: binder.clocks(interface),
            facts: binder.items("fact", interface.facts, model.fact_ids().map(Item::Fact)),
            effects: binder.effects(interface.effects),
            rows: interface.rows.iter().filter_map(|&(kind, built)| binder.row(kinds[kind]?, built)).collect(),
            values: binder.built_names.into_iter().map(|names| names.unwrap_or_default().0).collect(),
        };
        if binder.problems.is_empty() { Ok(binding) } else { Err(binder.problems) }
    }
}

struct Binder<'a> {
    model: &'a Model,
    /// For each loaded kind whose values are those of a built one: their order, and what the build calls them.
    built_names: Vec<Option<(Order, &'a [&'a str])>>,
    problems: Vec<Problem>,
}

impl<'a> Binder<'a> {
    /// The loaded kind for each of the build's. A new kind is no error here: a public name that uses one is.
    fn kinds(&mut self, interface: &Interface) -> Vec<Option<KindId>> {
        let model = self.model;
        let loaded: Vec<_> = model.kinds.iter().map(|kind| &kind.name).collect();
        let built: Vec<_> = interface.kinds.iter().map(|&(name, _)| name).collect();
        let kinds: Vec<_> = pair(&built, &loaded).into_iter().map(|kind| kind.map(KindId)).collect();
        for (&kind, &(name, values)) in kinds.iter().zip(interface.kinds) {
            let Some(kind) = kind else {
                self.missing("kind", name, None);
                continue;
            };
            let loaded: Vec<_> = model[kind].values.iter().collect();
            let order = self.order(name, values, &loaded, model[kind].name.span);
            self.built_names[kind.0] = order.map(|order| (order, values));
        }
        kinds
    }

    fn effects(&mut self, built: &[Signature]) -> Vec<EffectId> {
        let model = self.model;
        let is_built = |effect: EffectId| built.iter().any(|&(name, _)| name == model[effect].name.rule_name);
        let wanted: Vec<_> =
            model.effect_ids().filter(|&effect| !model[effect].is_private || is_built(effect)).collect();
        for effect in wanted.iter().map(|&effect| &model[effect]).filter(|effect| effect.is_private) {
            let message = format!("the effect `{}` is private, but the game asks for it", effect.name.rule_name);
            self.problems.push(Problem::error(effect.name.span, message).help(help("take away `private`")));
        }
        let order = self.items("effect", built, wanted.iter().copied().map(Item::Effect));
        (0..order.len()).map(|position| wanted[order.to(Side::Loaded, position)]).collect()
    }

    fn clocks(&mut self, interface: &Interface) -> Order {
        if interface.modifiers.is_empty() {
            return Order::default();
        }
        let loaded: Vec<_> = self.model.clocks.iter().collect();
        self.order("clock", interface.clocks, &loaded, None).unwrap_or_default()
    }

    /// Checks the kind of the pulses or of the tags. `built` is the name of the build's, and the loaded kind for that.
    fn kind_of(&mut self, what: &str, built: Option<(&str, Option<KindId>)>, loaded: Option<KindId>) {
        let Some(name) = loaded.map(|kind| &self.model[kind].name) else { return };
        let has = match built {
            Some((_, kind)) if kind == loaded => return,
            Some((old, _)) => format!("takes them from `{old}`"),
            None => "has none".to_owned(),
        };
        let message = format!("the {what} are of the kind `{}`: this build of the game {has}", name.rule_name);
        self.problems.push(Problem::error(name.span, message).help(help("change them back")));
    }

    /// The order of some facts, effects or modifiers, which must be those of the build and have their signatures.
    fn items(&mut self, what: &str, built: &[Signature], loaded: impl Iterator<Item = Item>) -> Order {
        let (model, items) = (self.model, loaded.collect::<Vec<_>>());
        let built_names: Vec<_> = built.iter().map(|&(name, _)| name).collect();
        let names: Vec<_> = items.iter().map(|&item| model.name_of(item)).collect();
        for (partner, &(_, old)) in pair(&built_names, &names).into_iter().zip(built) {
            let Some(position) = partner else { continue };
            let new = model.rust_signature_naming(items[position], |kind, value| self.built_name(kind, value));
            self.compare(what, names[position], old, &new);
        }
        self.order(what, &built_names, &names, None).unwrap_or_default()
    }

    /// The loaded attribute for each built one. Further attributes are the rules' own affair.
    fn row(&mut self, id: KindId, built: &[Signature]) -> Option<(KindId, Vec<AttributeId>)> {
        let (model, kind) = (self.model, &self.model[id]);
        let find = |&(name, old): &Signature| {
            let Some(position) = kind.attributes.iter().position(|attribute| attribute.name.rule_name == name) else {
                self.missing("attribute", &format!("{}.{name}", kind.name.rule_name), kind.name.span);
                return None;
            };
            let (attribute, new) = (&kind.attributes[position], model.rust_type(kind.attributes[position].ty));
            self.compare("attribute", &attribute.name, &format!(": {old}"), &format!(": {new}"));
            Some(AttributeId(position))
        };
        let attributes: Vec<_> = built.iter().map(find).collect();
        Some((id, attributes.into_iter().collect::<Option<_>>()?))
    }

    /// The order of two lists that must have the same names. `list` is where the loaded ones are declared.
    fn order(&mut self, what: &str, built: &[&str], loaded: &[&Name], list: Option<Span>) -> Option<Order> {
        let (partners, mut is_new) = (pair(built, loaded), vec![true; loaded.len()]);
        for (name, &partner) in built.iter().zip(&partners) {
            match partner {
                Some(position) => is_new[position] = false,
                None => self.missing(what, name, list),
            }
        }
        for (name, _) in loaded.iter().zip(is_new).filter(|&(_, is_new)| is_new) {
            let message = format!("the {what} `{}` is new: this build of the game lacks it", name.rule_name);
            let way_out = match what {
                "effect" => "make it `private`, if only rules read it",
                "fact" | "clock" => "take it out",
                _ => "if it was renamed, give its old name with `was`",
            };
            self.problems.push(Problem::error(name.span, message).help(help(way_out)));
        }
        let to_loaded: Vec<_> = partners.into_iter().collect::<Option<_>>()?;
        (to_loaded.len() == loaded.len()).then(|| Order::new(to_loaded))
    }

    fn built_name(&self, kind: KindId, value: ValueId) -> &'a str {
        match &self.built_names[kind.0] {
            Some((order, names)) => names[order.to(Side::Built, value.0)],
            None => &self.model[kind][value].rule_name,
        }
    }

    fn missing(&mut self, what: &str, name: &str, span: Option<Span>) {
        let message = format!("the {what} `{name}` is missing: this build of the game has it");
        self.problems.push(Problem::error(span, message).help(help("put it back")));
    }

    fn compare(&mut self, what: &str, name: &Name, old: &str, new: &str) {
        if old != new {
            let Name { rule_name, span, .. } = name;
            let message =
                format!("the {what} `{rule_name}{new}` has changed: this build of the game has `{rule_name}{old}`");
            self.problems.push(Problem::error(*span, message).help(help("change it back")));
        }
    }
}

fn help(way_out: &str) -> String {
    format!("a rebuild is needed, with this ruleset; or else {way_out}")
}
