//! The names that a ruleset declares: its kinds, facts, effects and named conditions.

use super::facts::{self, DeclaredFact};
use super::form::Form;
use super::layout::Layout;
use super::naming::{self, Item};
use super::numbers;
use crate::dialect::formulas;
use crate::dialect::names::{Names, Origin};
use crate::syntax::{Data, Section};
use effects_core::diagnostic::Report;
use effects_core::model::{Domain, Effect, Kind, Model, Sort, Stacking, Type};

pub(super) const VALUE_COLUMNS: [&str; 5] = ["name", "label", "help", "rust_name", "aliases"];
const STACKINGS: [(&str, Stacking); 3] = [("Sum", Stacking::Sum), ("Max", Stacking::Max), ("Min", Stacking::Min)];

/// Kinds, values, effects and conditions are at the same positions as in the model.
pub(super) struct Vocabulary {
    /// By kind.
    pub(super) values: Vec<Names>,
    pub(super) fact_names: Names,
    /// By the position of its name. `None` after an error.
    pub(super) facts: Vec<Option<DeclaredFact>>,
    pub(super) effects: Names,
    pub(super) conditions: Names,
}

impl Vocabulary {
    /// Declares all but the conditions.
    pub(super) fn read(layout: &Layout<'_>, model: &mut Model, report: &mut Report) -> Self {
        let mut kinds = layout.names("kind", "declare it in a `[kind_...]` section");
        let mut vocabulary = Self {
            values: Vec::new(),
            fact_names: layout.names("fact", "declare it in a `[fact_...]` section"),
            facts: Vec::new(),
            effects: layout.names("effect", "declare it in an `[effect_...]` section"),
            conditions: layout.names("condition", "declare it in a `[condition_...]` section"),
        };
        for section in &layout.kinds {
            vocabulary.read_kind(section, &mut kinds, layout, model, report);
        }
        for section in &layout.facts {
            let form = Form::new(section, &facts::KEYS, &[], report);
            if let Some(name) = naming::declare(form, Item::Method, &mut vocabulary.fact_names, report) {
                vocabulary.facts.push(facts::read(form, name, &mut kinds, model, report));
            }
        }
        for section in &layout.effects {
            vocabulary.read_effect(section, model, report);
        }
        naming::check_aliases(vocabulary.fact_names.list().iter(), report);
        naming::check_aliases(vocabulary.effects.list().iter(), report);
        vocabulary
    }

    fn read_kind(
        &mut self,
        section: &Section,
        kinds: &mut Names,
        layout: &Layout<'_>,
        model: &mut Model,
        report: &mut Report,
    ) {
        let form = Form::new(section, &["name", "values", "help", "rust_name"], &["values"], report);
        let Some(name) = naming::declare(form, Item::TypeOrVariant, kinds, report) else { return };
        let mut values = layout.names(&name.rule_name, format!("add it to `values` in `[{}]`", section.name));
        for value in form.texts("values", report) {
            if values.is_full() {
                break;
            }
            naming::add(naming::plain(value, report), &mut values, report);
        }
        for row in form.rows("values", &VALUE_COLUMNS, report) {
            naming::declare(row, Item::TypeOrVariant, &mut values, report);
        }
        let mut listed = form.entry("values").into_iter().flat_map(|entry| &entry.values);
        if form.is_damaged || listed.any(|value| !matches!(value.data, Data::Text(_))) {
            values.set_origin(Origin::Damaged);
        }
        naming::check_aliases(values.list().iter(), report);
        model.add_kind(Kind { values: values.list().to_vec(), ..Kind::new(name) });
        self.values.push(values);
    }

    fn read_effect(&mut self, section: &Section, model: &mut Model, report: &mut Report) {
        let keys = ["name", "base", "limits", "stacking", "label", "help", "rust_name", "aliases"];
        let form = Form::new(section, &keys, &[], report);
        let base = formulas::from_thousandths(numbers::thousandths(form, "base", report).unwrap_or(0));
        let (least, greatest) = numbers::bounds(form, "limits", report).unwrap_or((i32::MIN, i32::MAX));
        let ty = Type::of(Sort::Number(Domain::whole(least.into(), greatest.into())));
        let stacking = form.choice("stacking", &STACKINGS, report).unwrap_or(Stacking::Sum);
        if let Some(name) = naming::declare(form, Item::TypeOrVariant, &mut self.effects, report) {
            model.add_effect(Effect { ty, base, stacking, refuses_overflow: false, ..Effect::sum(name) });
        }
    }
}
