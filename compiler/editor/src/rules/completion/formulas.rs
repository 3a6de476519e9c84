//! What may come next in a formula: first what is of the wanted type, and then what leads to that through a dot.

use effects_core::model::{Item, KindId, Model, Sort, Symbol, Type, Variable};
use effects_language::{Probe, Wanted};

use super::list::List;
use crate::rules::glossary::{self, BEST, OF_CONDITIONS, OF_NUMBERS, PULSED, ROUNDINGS};

/// How well something does where some sorts are wanted, from the best.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Fit {
    Itself,
    /// As the start of something longer: `Held.power` for a number, or `Level > 3` for a condition.
    AsStart,
    Not,
}

impl List<'_> {
    pub(super) fn formula(&mut self, probe: &Probe) {
        match &probe.wanted {
            None if self.before().ends_with('.') => {}
            None => self.operand(probe, &[]),
            Some(Wanted::Operand(sorts)) => self.operand(probe, sorts),
            Some(Wanted::Member { kind, owners, hint }) => self.member(*kind, owners, hint.as_slice()),
            Some(Wanted::Members) => self.members(probe),
        }
        let function =
            probe.call.as_ref().filter(|call| call.active == Some(0)).and_then(|call| glossary::function(&call.name));
        if function.is_some_and(|function| {
            function.is_fold() && self.before().strip_suffix('(').is_some_and(|before| before.ends_with(function.name))
        }) {
            self.keywords(&["for"]);
            self.completions.rotate_right(1);
        }
    }

    fn operand(&mut self, probe: &Probe, wanted: &[Sort]) {
        let model = self.model;
        let kinds: Vec<_> = wanted.iter().filter_map(|&sort| Type::of(sort).kind()).collect();
        for &kind in &kinds {
            self.wanted_values(kind, probe.is_constant);
        }
        // What could be left out may as well be written.
        let parameters = probe.call.iter().filter(|_| self.before().ends_with('(')).flat_map(|call| &call.parameters);
        let names: Vec<_> = parameters.map(|parameter| &parameter.name).collect();
        let fit_of_variable = |variable: &Variable| {
            fit(model, variable.ty, wanted).min(if names.contains(&&variable.name) { Fit::AsStart } else { Fit::Not })
        };
        for rank in [Fit::Itself, Fit::AsStart].into_iter().filter(|_| !probe.is_constant) {
            self.variables(probe.variables.iter().filter(|variable| fit_of_variable(variable) == rank));
            let others = model.items().filter(|&item| probe.own_let.map(Item::Formula) != Some(item));
            self.items(others.filter(|&item| fit_of_item(model, item, wanted) == rank));
        }
        if kinds.is_empty() && !probe.is_constant {
            self.values_as_start(wanted);
        }
        self.own_words(probe, wanted);
    }

    /// What a fold could go over.
    fn members(&mut self, probe: &Probe) {
        let model = self.model;
        let is_set = |ty: Type| matches!(ty.sort, Sort::Set(_));
        let leads_to_set = |ty: Type| match ty.sort {
            Sort::One(kind) => model[kind].attributes.iter().any(|attribute| is_set(attribute.ty)),
            sort => sort == Sort::Actor || is_set(ty),
        };
        self.variables(probe.variables.iter().filter(|variable| leads_to_set(variable.ty)));
        self.items(model.items().filter(|&item| leads_to_set(model.signature(item).1)));
        self.symbols(model.kind_ids().map(Symbol::Kind));
    }

    fn wanted_values(&mut self, kind: KindId, is_constant: bool) {
        let model = self.model;
        let of_kind = model.items().filter(|&item| !is_constant && model.signature(item).1.kind() == Some(kind));
        let hiding: Vec<_> = of_kind.map(|item| model.name_of(item).rule_name.as_str()).collect();
        for value in model[kind].value_ids() {
            let completion = self.symbol(Symbol::Value(kind, value));
            if hiding.contains(&completion.label.as_str()) {
                completion.text = format!("{}.{}", model[kind].name.rule_name, completion.label);
            }
        }
    }

    /// `Axe.power`, `Fire in Types` and `Type.Fire` are rare, and values are many. So these wait for a first letter.
    fn values_as_start(&mut self, wanted: &[Sort]) {
        let model = self.model;
        let Some(letter) = self.typed().get(..1).map(str::to_ascii_uppercase) else { return };
        for kind in model.kind_ids().filter(|&kind| fit(model, Type::of(Sort::One(kind)), wanted) != Fit::Not) {
            let values = model[kind].value_ids().filter(|&value| model[kind][value].in_rules().starts_with(&letter));
            self.symbols(values.map(|value| Symbol::Value(kind, value)));
            self.symbols(model[kind].name.rule_name.starts_with(&letter).then_some(Symbol::Kind(kind)));
        }
    }

    fn own_words(&mut self, probe: &Probe, wanted: &[Sort]) {
        let is_open = matches!(wanted, [] | [Sort::Flag]);
        if is_open {
            self.keywords(&["not", "true", "false"]);
        }
        self.keywords(&["none"]);
        if probe.is_constant {
            return;
        }
        self.keywords(if wanted == [Sort::Actor] { &["self"] } else { &["if", "self"] });
        if is_open || matches!(wanted, [Sort::Number(_)]) {
            self.functions(&OF_NUMBERS);
            self.functions(&ROUNDINGS);
            self.functions(if probe.is_in_test { &[PULSED] } else { &[] });
        }
        if is_open {
            self.functions(&OF_CONDITIONS);
        }
        if is_open || matches!(wanted, [Sort::One(_)]) {
            self.functions(&[BEST]);
        }
    }

    fn member(&mut self, kind: Option<KindId>, owners: &[Sort], wanted: &[Sort]) {
        let model = self.model;
        for owner in owners {
            match *owner {
                Sort::One(kind) => self.attributes(kind),
                Sort::Actor => {
                    let is_own = |item: &Item| match *item {
                        Item::Fact(fact) => !model[fact].is_world,
                        Item::Table(_) => false,
                        Item::Formula(_) | Item::Effect(_) | Item::Modifier(_) => true,
                    };
                    for rank in [Fit::Itself, Fit::AsStart] {
                        self.items(
                            model.items().filter(is_own).filter(|&item| fit_of_item(model, item, wanted) == rank),
                        );
                    }
                }
                Sort::Number(_) | Sort::Flag | Sort::Set(_) | Sort::Nothing | Sort::Error => {}
            }
        }
        self.values(kind);
    }
}

fn fit_of_item(model: &Model, item: Item, wanted: &[Sort]) -> Fit {
    let is_condition = matches!(item, Item::Modifier(_)) && wanted == [Sort::Flag];
    if is_condition { Fit::Itself } else { fit(model, model.signature(item).1, wanted) }
}

fn fit(model: &Model, ty: Type, wanted: &[Sort]) -> Fit {
    let gives = |ty: Type| {
        wanted.iter().any(|&wanted| match (ty.sort, wanted) {
            (Sort::Number(_), Sort::Number(_)) => true,
            (Sort::One(kind), Sort::Set(of)) => kind == of,
            (found, wanted) => found == wanted,
        })
    };
    match ty.sort {
        _ if wanted.is_empty() || gives(ty) => Fit::Itself,
        _ if wanted == [Sort::Flag] => Fit::AsStart,
        // Its mistake hides its type.
        Sort::Error | Sort::Actor => Fit::AsStart,
        Sort::One(kind) if model[kind].attributes.iter().any(|attribute| gives(attribute.ty)) => Fit::AsStart,
        Sort::Number(_) | Sort::Flag | Sort::One(_) | Sort::Set(_) | Sort::Nothing => Fit::Not,
    }
}
