//! The names for each sort of place.

use effects_compiler::lints::LINTS;
use effects_core::model::{Domain, Item, Sort, Symbol};
use effects_core::text::markdown;
use effects_language::syntax::{Declared, File, Mended, Slot};
use effects_language::{EXTENSION, Probe};

use super::list::List;
use crate::answers::Category;
use crate::rules::glossary::{AGAIN, ROUNDINGS};
use crate::rules::markdown::prose;

impl List<'_> {
    pub(super) fn slot(&mut self, slot: &Slot, mended: Option<&Mended>) {
        let model = self.model;
        let probe = || mended.map(|mended| Probe::new(model, mended)).unwrap_or_default();
        let is_after_dot = self.before().ends_with('.');
        match slot {
            Slot::Formula => self.formula(&probe()),
            Slot::Effect => self.items(model.effect_ids().map(Item::Effect)),
            Slot::Fact | Slot::Modifier => {
                if *slot == Slot::Fact {
                    self.items(model.fact_ids().filter(|&id| !(is_after_dot && model[id].is_world)).map(Item::Fact));
                } else {
                    self.items(model.modifier_ids().map(Item::Modifier));
                }
                if !is_after_dot {
                    self.variables(probe().variables.iter().filter(|variable| variable.ty.sort == Sort::Actor));
                }
            }
            Slot::Clock => self.symbols(model.clock_ids().map(Symbol::Clock)),
            Slot::Group => self.symbols(model.group_ids().map(Symbol::Group)),
            Slot::Priority => {
                let is_whole = |&item: &Item| {
                    let (parameters, ty) = model.signature(item);
                    parameters.is_empty() && matches!(ty.sort, Sort::Number(Domain { is_whole: true, .. }))
                };
                self.items(model.formula_ids().map(Item::Formula).filter(is_whole));
            }
            Slot::Table => self.items(model.table_ids().filter(|&id| model[id].keys.len() == 1).map(Item::Table)),
            Slot::Kind => self.symbols(model.kind_ids().map(Symbol::Kind)),
            Slot::Type => {
                self.symbols(model.kind_ids().map(Symbol::Kind));
                self.keywords(&["number", "decimal", "flag", "set", "Actor"]);
            }
            Slot::Rounding => self.functions(&ROUNDINGS),
            Slot::Again => self.keywords(&AGAIN.map(|(word, _)| word)),
            // The first tag or pulse chooses the kind.
            Slot::Tag => self.values(model.kind_ids().filter(|&id| model.tag_kind.is_none_or(|kind| kind == id))),
            Slot::Pulse => self.values(model.kind_ids().filter(|&id| model.pulse_kind.is_none_or(|kind| kind == id))),
            Slot::ValueOf(kind) => self.values(self.ruleset.kind(kind)),
            Slot::Declared(keyword) => self.declared(keyword),
            Slot::Cell(before_dot) => self.replaced_cell(before_dot.as_deref()),
            Slot::RulesFile => self.paths(&[EXTENSION]),
            Slot::Sheet => self.paths(&["csv", "tsv"]),
            Slot::Test => {
                let file = self.draft.file;
                for test in model.tests.iter().filter(|test| test.span.file != file) {
                    self.add(&test.name, Category::Test, String::new(), String::new());
                }
            }
            Slot::Lint => {
                for lint in LINTS {
                    self.add(lint.name, Category::Keyword, String::new(), markdown(lint.summary));
                }
            }
        }
    }

    fn declared(&mut self, keyword: &str) {
        let model = self.model;
        match keyword {
            "rule" => {
                // The model lacks those that are removed.
                for (declaration, _) in self.ruleset.trees.iter().flat_map(File::each_declaration) {
                    if let (Declared::Rule(rule), None) = (&declaration.declared, declaration.replace) {
                        self.add(&rule.heading.name.text, Category::Rule, String::new(), prose(&rule.heading.help));
                    }
                }
            }
            "let" => self.items(model.formula_ids().map(Item::Formula)),
            "table" => self.items(model.table_ids().map(Item::Table)),
            "effect" => self.items(model.effect_ids().map(Item::Effect)),
            "modifier" => self.items(model.modifier_ids().map(Item::Modifier)),
            _ => {}
        }
    }

    fn replaced_cell(&mut self, before_dot: Option<&str>) {
        let model = self.model;
        let kinds = model.kind_ids().filter(|&kind| !model[kind].attributes.is_empty());
        let Some(name) = before_dot else { return self.values(kinds) };
        for kind in kinds.filter(|&kind| model[kind].values.iter().any(|value| value.in_rules() == name)) {
            self.attributes(kind);
        }
        self.values(self.ruleset.kind(name));
    }
}
