//! Gathers completions.

use std::ops::Range;

use effects_core::model::{AttributeId, Item, KindId, Model, Symbol, Variable};

use crate::answers::{Category, Completion, Draft};
use crate::rules::describe::{category, detail, help, name_of, type_of};
use crate::rules::glossary::{self, Function};
use crate::rules::index::Meaning;
use crate::rules::ruleset::Ruleset;

pub(super) struct List<'a> {
    pub(super) ruleset: &'a Ruleset,
    pub(super) model: &'a Model,
    pub(super) draft: Draft<'a>,
    replaces: Range<usize>,
    pub(super) completions: Vec<Completion>,
}

impl<'a> List<'a> {
    pub(super) fn new(ruleset: &'a Ruleset, draft: Draft<'a>, replaces: Range<usize>) -> Self {
        Self { ruleset, model: &ruleset.model, draft, replaces, completions: Vec::new() }
    }

    /// What there is of the word before the cursor.
    pub(super) fn typed(&self) -> &'a str {
        &self.draft.text[self.replaces.start..self.draft.offset]
    }

    /// The text before the word, without blanks at its end.
    pub(super) fn before(&self) -> &'a str {
        self.draft.text[..self.replaces.start].trim_end()
    }

    /// An empty `detail` or `documentation` is none.
    pub(super) fn add(
        &mut self,
        label: &str,
        category: Category,
        detail: String,
        documentation: String,
    ) -> &mut Completion {
        let [detail, documentation] = [detail, documentation].map(|text| Some(text).filter(|text| !text.is_empty()));
        let (label, text, replaces) = (label.to_owned(), label.to_owned(), self.replaces.clone());
        self.completions.push(Completion { label, category, detail, documentation, replaces, text });
        self.completions.last_mut().expect("one was just added")
    }

    pub(super) fn symbol(&mut self, symbol: Symbol) -> &mut Completion {
        let model = self.model;
        let detail = match symbol {
            Symbol::Value(kind, _) => model[kind].name.rule_name.clone(),
            Symbol::Attribute(kind, attribute) => type_of(model, model[kind].attributes[attribute.0].ty),
            Symbol::Item(item) => detail(model, item),
            Symbol::Variable(variable) => type_of(model, model[variable].ty),
            Symbol::Kind(_) | Symbol::Group(_) | Symbol::Clock(_) | Symbol::Rule(_) => String::new(),
        };
        let help = name_of(model, symbol).map(help).unwrap_or_default();
        self.add(symbol.spelt(model), category(model, Meaning::Symbol(symbol)), detail, help)
    }

    pub(super) fn symbols(&mut self, symbols: impl IntoIterator<Item = Symbol>) {
        symbols.into_iter().for_each(|symbol| _ = self.symbol(symbol));
    }

    pub(super) fn items(&mut self, items: impl IntoIterator<Item = Item>) {
        self.symbols(items.into_iter().map(Symbol::Item));
    }

    pub(super) fn values(&mut self, kinds: impl IntoIterator<Item = KindId>) {
        for kind in kinds {
            self.symbols(self.model[kind].value_ids().map(|value| Symbol::Value(kind, value)));
        }
    }

    pub(super) fn attributes(&mut self, kind: KindId) {
        self.symbols(
            (0..self.model[kind].attributes.len()).map(|position| Symbol::Attribute(kind, AttributeId(position))),
        );
    }

    pub(super) fn variables<'v>(&mut self, variables: impl IntoIterator<Item = &'v Variable>) {
        for variable in variables {
            self.add(&variable.name, Category::Parameter, type_of(self.model, variable.ty), String::new());
        }
    }

    pub(super) fn functions(&mut self, functions: &[Function]) {
        for function in functions {
            self.add(function.name, Category::Formula, function.heading(), function.help.to_owned());
        }
    }

    pub(super) fn keywords(&mut self, keywords: &[&str]) {
        for keyword in keywords {
            let help = glossary::keyword(keyword).or_else(|| Some(glossary::function(keyword)?.help));
            self.add(keyword, Category::Keyword, String::new(), help.unwrap_or_default().to_owned());
        }
    }
}
