//! Every name in the files and cells, by its place, with what it means.

use std::collections::HashMap;

use effects_core::model::{AttributeId, Model, Symbol, VariableId};
use effects_core::source::{FileId, Span};
use effects_language::syntax::{Declaration, Declared, File, Parameter, TypeForm, Word};

use super::files::{file_named, inside_quotes, name_of_file};
use super::ruleset::Ruleset;
use crate::answers::{Position, Reference};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Meaning {
    /// Never a rule. Of the variables that one parameter of a `with` declares, it is the first.
    Symbol(Symbol),
    /// By where it is first declared. The model lacks the rules and tests that were removed.
    Rule(Span),
    Test(Span),
    File(FileId),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Mention {
    pub(super) span: Span,
    pub(super) meaning: Meaning,
    pub(super) is_declaration: bool,
}

pub(super) struct Index {
    /// In order. A parameter in a line of several effects has one for each.
    pub(super) mentions: Vec<Mention>,
    /// In order: at the end of each name whose arguments are left out, the parameters and what is passed for them.
    pub(super) left_out: Vec<Mention>,
}

impl Index {
    pub(super) fn new(ruleset: &Ruleset) -> Self {
        let (of_model, mentions, named) = Default::default();
        let mut indexer = Indexer { ruleset, model: &ruleset.model, of_model, mentions, named };
        indexer.add_model();
        indexer.of_model = std::mem::take(&mut indexer.mentions);
        indexer.of_model.sort_unstable();
        ruleset.trees.iter().for_each(|tree| indexer.add_tree(tree));
        let mut mentions = [indexer.of_model, indexer.mentions].concat();
        mentions.sort();
        mentions.dedup_by(|later, earlier| {
            let is_same = (later.span, later.meaning) == (earlier.span, earlier.meaning);
            earlier.is_declaration |= is_same && later.is_declaration;
            is_same
        });
        let left_out = mentions.extract_if(.., |mention| mention.span.range().is_empty()).collect();
        Self { mentions, left_out }
    }

    /// Those of the name that the cursor is in, or just after.
    pub(super) fn at(&self, at: Position) -> &[Mention] {
        let started = self.mentions.partition_point(|mention| start(mention) <= (at.file, at.offset));
        let Some(last) = self.mentions[..started].last() else { return &[] };
        if last.span.file != at.file || last.span.range().end < at.offset {
            return &[];
        }
        &self.mentions[self.mentions.partition_point(|mention| mention.span < last.span)..started]
    }

    pub(super) fn in_file(&self, file: FileId) -> &[Mention] {
        let rest = &self.mentions[self.mentions.partition_point(|mention| mention.span.file < file)..];
        &rest[..rest.partition_point(|mention| mention.span.file == file)]
    }

    /// In order, and each place once.
    pub(super) fn references(&self, meanings: &[Meaning]) -> Vec<Reference> {
        let found: Vec<_> = self.mentions.iter().filter(|mention| meanings.contains(&mention.meaning)).collect();
        let places = found.chunk_by(|a, b| a.span == b.span);
        places
            .map(|all| Reference { span: all[0].span, is_declaration: all.iter().any(|one| one.is_declaration) })
            .collect()
    }
}

fn start(mention: &Mention) -> (FileId, usize) {
    (mention.span.file, mention.span.range().start)
}

struct Indexer<'a> {
    ruleset: &'a Ruleset,
    model: &'a Model,
    /// Those that the model knows of, in order.
    of_model: Vec<Mention>,
    mentions: Vec<Mention>,
    /// By set of names, which is a keyword or else empty, and by name.
    named: HashMap<(&'static str, &'a str), Meaning>,
}

impl<'a> Indexer<'a> {
    fn add(&mut self, span: Span, meaning: Meaning, is_declaration: bool) {
        self.mentions.push(Mention { span, meaning, is_declaration });
    }

    fn add_model(&mut self) {
        let model = self.model;
        let items = model.items().map(|item| ("", Symbol::Item(item)));
        let kinds = model.kind_ids().map(|kind| ("kind", Symbol::Kind(kind)));
        let groups = model.group_ids().map(|group| ("group", Symbol::Group(group)));
        let clocks = model.clock_ids().map(|clock| ("clock", Symbol::Clock(clock)));
        let all = items.chain(kinds).chain(groups).chain(clocks);
        self.named.extend(all.map(|(set, symbol)| ((set, symbol.spelt(model)), Meaning::Symbol(symbol))));

        for kind in model.kind_ids() {
            let values = model[kind].value_ids().map(|value| (model[kind][value].span, Symbol::Value(kind, value)));
            let attributes = (model[kind].attributes.iter().enumerate())
                .map(|(position, attribute)| (attribute.name.span, Symbol::Attribute(kind, AttributeId(position))));
            for (span, symbol) in values.chain(attributes) {
                if let Some(span) = span {
                    self.add(span, Meaning::Symbol(symbol), true);
                }
            }
        }
        let mut variables: HashMap<Span, VariableId> = HashMap::new();
        for (variable, span) in model.variable_ids().filter_map(|id| Some((id, model[id].span?))) {
            let first = *variables.entry(span).or_insert(variable);
            self.add(span, Meaning::Symbol(Symbol::Variable(first)), true);
        }
        for usage in &model.usages {
            let symbol = match usage.of {
                Symbol::Rule(_) => None,
                // `stacks` is declared nowhere.
                Symbol::Variable(variable) => model[variable].span.map(|span| Symbol::Variable(variables[&span])),
                symbol => Some(symbol),
            };
            if let Some(symbol) = symbol {
                self.add(usage.span, Meaning::Symbol(symbol), false);
            }
        }
    }

    fn add_tree(&mut self, tree: &'a File) {
        for (declaration, _) in tree.each_declaration() {
            self.add_declaration(declaration);
            if let Some(name) = name_of_file(&declaration.declared)
                && let Some(file) = file_named(self.ruleset, name)
            {
                self.add(inside_quotes(self.ruleset, name.span), Meaning::File(file), false);
            }
        }
    }

    fn add_declaration(&mut self, declaration: &'a Declaration) {
        match (&declaration.declared, declaration.declared.keyword_and_heading()) {
            (Declared::Rule(rule), _) => {
                let name = &rule.heading.name;
                self.named.entry(("rule", &name.text)).or_insert(Meaning::Rule(name.span));
                self.add_named("rule", name, true);
            }
            (Declared::Test(test), _) => {
                let span = inside_quotes(self.ruleset, test.name.span);
                self.named.insert(("test", &test.name.text), Meaning::Test(span));
                self.add(span, Meaning::Test(span), true);
            }
            (Declared::RemoveRule(name), _) => self.add_named("rule", name, false),
            (Declared::RemoveTest(name), _) => {
                self.add_named("test", &Word { span: inside_quotes(self.ruleset, name.span), ..name.clone() }, false);
            }
            (Declared::Clocks(clocks), _) => clocks.iter().for_each(|clock| self.add_named("clock", &clock.name, true)),
            (Declared::With(parameters, inside), _) => {
                if !inside.iter().any(|inner| matches!(inner.declared, Declared::Let(_) | Declared::Effect(_))) {
                    for parameter in parameters {
                        self.add_untaken(parameter, declaration.span);
                    }
                }
            }
            (_, (set @ ("kind" | "group"), Some(heading))) => self.add_named(set, &heading.name, true),
            (_, (_, Some(heading))) => self.add_named("", &heading.name, true),
            (_, (_, None)) => {}
        }
    }

    fn add_named(&mut self, set: &'static str, name: &Word, is_declaration: bool) {
        if let Some(meaning) = self.named.get(&(set, name.text.as_str())).copied() {
            self.add(name.span, meaning, is_declaration);
        }
    }

    /// A `with` that holds only rules gives its parameters to nothing. It stands for those that the rules read.
    fn add_untaken(&mut self, parameter: &Parameter, with: Span) {
        if let TypeForm::Named(kind) | TypeForm::Set(kind) = &parameter.ty.form {
            self.add_named("kind", kind, false);
        }
        let rest = &self.of_model[self.of_model.partition_point(|mention| mention.span < with)..];
        let is_read = |meaning: &Meaning| match *meaning {
            Meaning::Symbol(Symbol::Variable(variable)) => self.model[variable].name == parameter.name.text,
            _ => false,
        };
        let inside = rest.iter().take_while(|mention| mention.span <= with.end());
        let read: Vec<_> = inside.map(|mention| mention.meaning).filter(is_read).collect();
        for meaning in read {
            self.add(parameter.name.span, meaning, false);
        }
    }
}
