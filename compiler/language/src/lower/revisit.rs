//! Lowers one more declaration among the names of a finished model, which stays as it is.

use std::collections::HashSet;

use effects_core::model::{Item, Model, Symbol, Usage, Variable, VariableId};
use effects_core::source::{Sources, Span};

use super::checker::{Checker, Scope};
use super::gather::{Entry, Versions};
use super::signatures::Items;
use super::types::Actors;
use crate::files::Files;
use crate::limits::MAX_COLUMNS;
use crate::syntax::{Clause, Declaration, Declared, File, Kind, NewAttribute, Parameter, Rows, Rule};

/// The names in declarations that were replaced or removed. The model has nothing of those.
#[derive(Debug, Default)]
pub struct Superseded {
    pub usages: Vec<Usage>,
    /// Their ids go on from those of the model's.
    pub variables: Vec<Variable>,
}

impl Superseded {
    /// It costs next to nothing if no file changes another.
    pub fn find(sources: &mut Sources, trees: &[File], model: &Model, reads_test_rows: bool) -> Self {
        let all = || trees.iter().flat_map(File::each_declaration);
        let changes = |declaration: &Declaration| {
            declaration.replace.is_some()
                || matches!(declaration.declared, Declared::RemoveRule(_) | Declared::RemoveTest(_))
        };
        if !all().any(|(declaration, _)| changes(declaration)) {
            return Self::default();
        }
        let names =
            model.items().map(|item| model.name_of(item)).chain(model.named_rules.iter().map(|rule| &rule.name));
        let current: HashSet<_> =
            names.filter_map(|name| name.span).chain(model.tests.iter().map(|test| test.span)).collect();
        let files = Files::default();
        let mut checker = Checker::resuming(sources, &files, model);
        for (declaration, with) in all() {
            if replaceable_name(&declaration.declared).is_some_and(|name| !current.contains(&name)) {
                checker.revisit(declaration, with, reads_test_rows);
            }
        }
        Self { usages: checker.model.usages, variables: checker.model.variables.split_off(model.variables.len()) }
    }
}

fn replaceable_name(declared: &Declared) -> Option<Span> {
    match (declared, declared.keyword_and_heading()) {
        (Declared::Test(test), _) => Some(test.name.span),
        (_, ("rule" | "modifier" | "let" | "table" | "effect", heading)) => heading.map(|heading| heading.name.span),
        _ => None,
    }
}

impl<'a> Checker<'a> {
    /// With a copy of what `model` declares.
    pub(super) fn resuming(sources: &'a mut Sources, files: &'a Files, model: &Model) -> Self {
        let mut checker = Self::new(sources, files);
        checker.model = Model {
            kinds: model.kinds.clone(),
            variables: model.variables.clone(),
            facts: model.facts.clone(),
            formulas: model.formulas.clone(),
            tables: model.tables.clone(),
            effects: model.effects.clone(),
            groups: model.groups.clone(),
            clocks: model.clocks.clone(),
            modifiers: model.modifiers.clone(),
            tag_kind: model.tag_kind,
            pulse_kind: model.pulse_kind,
            ..Model::default()
        };
        let names = &mut checker.names;
        names.items.extend(model.items().map(|item| (model.name_of(item).rule_name.clone(), item)));
        names.groups.extend(model.group_ids().map(|group| (model[group].name.rule_name.clone(), group)));
        names.clocks.extend(model.clock_ids().map(|clock| (model[clock].rule_name.clone(), clock)));
        for kind in model.kind_ids() {
            names.kinds.insert(model[kind].name.rule_name.clone(), kind);
            for value in model[kind].value_ids() {
                names.values.entry(model[kind][value].in_rules().to_owned()).or_default().push((kind, value));
            }
        }
        checker
    }

    pub(super) fn revisit(&mut self, declaration: &'a Declaration, with: &'a [Parameter], reads_test_rows: bool) {
        let heading = declaration.declared.keyword_and_heading().1;
        let versions =
            heading.map(|heading| Versions { original: Entry { declaration, heading, with }, replacement: None });
        match (&declaration.declared, versions) {
            (Declared::Kind(kind), _) => self.revisit_kind(kind),
            (Declared::Test(test), _) => self.lower_tests(&[test], reads_test_rows),
            (Declared::NewAttribute(new), _) => self.revisit_attribute(new),
            (Declared::Rule(rule), _) if rule.lines.is_empty() => self.revisit_condition(rule, with),
            (Declared::Rule(_), Some(versions)) => self.lower_rules(&[versions]),
            (Declared::Group(_), _) | (_, None) => {}
            (_, Some(versions)) => self.revisit_item(versions),
        }
    }

    /// Checks the replacements that the model has nothing of. After a mistake, too many names are in doubt.
    pub(super) fn check_overruled(&mut self, overruled: &[Versions<'a>]) {
        let is_in_doubt = self.is_refused() || self.files.trees.iter().any(|tree| tree.has_errors);
        if overruled.is_empty() || is_in_doubt || self.files.is_incomplete || !self.problems.is_empty() {
            return;
        }
        let mut checker = Checker::resuming(self.sources, self.files, &self.model);
        for &versions in overruled {
            match versions.original.declaration.declared {
                Declared::Rule(_) => checker.lower_rules(&[versions]),
                _ => checker.revisit_item(versions),
            }
        }
        self.problems = checker.problems;
    }

    fn revisit_item(&mut self, versions: Versions<'a>) {
        let mut items = Items::default();
        let item = self.declare_item(versions, &mut items);
        let current = self.names.items.get(&versions.original.heading.name.text).copied();
        let parameters = self.parameters_of(item);
        // What replaces it must keep the names of its parameters.
        for (&own, kept) in parameters.iter().zip(current.map(|item| self.parameters_of(item)).unwrap_or_default()) {
            if let Some(span) = self.model[own].span.filter(|_| self.model[own].name == self.model[kept].name) {
                self.note_usage(span, Symbol::Variable(kept));
            }
        }
        for &(body, replacement) in &items.lets {
            let own_let = if let Some(Item::Formula(id)) = current { Some(id) } else { None };
            if let Some((id, replacement)) = own_let.zip(replacement) {
                self.replaced_body(id, body, replacement);
                continue;
            }
            self.scope = Scope { own_let, ..Scope::of(&parameters) };
            self.infer(
                body,
                own_let.filter(|_| versions.original.declaration.replace.is_some()).map(|id| self.model[id].ty.sort),
            );
        }
        self.fill_tables(&items.tables);
        self.fill_defaults(&items.facts);
        self.lower_bases(&items.effects);
        for &(id, written) in &items.modifiers {
            for (clause, _) in &written.clauses {
                match clause {
                    Clause::Tags(tags) => tags.iter().for_each(|tag| _ = self.kinds_at(tag)),
                    Clause::Pulse(_, event, _) => _ = self.kinds_at(event),
                    _ => {}
                }
            }
            self.lower_modifier(id, written, &self.state_read_by_lets());
        }
    }

    fn parameters_of(&self, item: Item) -> Vec<VariableId> {
        if let Item::Modifier(id) = item { &self.model[id].parameters } else { self.model.signature(item).0 }.to_vec()
    }

    /// Until a rule has a line, its `when` could read the parameters of any effect.
    fn revisit_condition(&mut self, rule: &Rule, with: &[Parameter]) {
        let mut variables: Vec<_> = self.model.effects.iter().flat_map(|effect| &effect.parameters).copied().collect();
        for variable in self.parameters([with, &[]], Actors::Allowed, MAX_COLUMNS) {
            variables.push(self.model.add_variable(variable));
        }
        self.scope = Scope::of(&variables);
        rule.when.iter().for_each(|when| _ = self.condition(when));
    }

    fn revisit_kind(&mut self, kind: &Kind) {
        let attributes = self.parameters([&kind.heading.parameters, &[]], Actors::Refused, MAX_COLUMNS);
        let attributes: Vec<_> = attributes.into_iter().map(|variable| self.model.add_variable(variable)).collect();
        let Rows::Written(values) = &kind.values else { return };
        for (value, cells) in values {
            self.scope = Scope { is_constant: true, ..Scope::default() };
            self.probe_arguments(&value.name, &attributes, cells, false);
        }
    }

    fn revisit_attribute(&mut self, new: &NewAttribute) {
        let kinds = self.kinds_at(&new.of).into_iter();
        let mut cells = kinds.filter_map(|kind| Some((kind, self.attribute(kind, &new.attribute.text)?)));
        if let Some((kind, attribute)) = cells.next() {
            self.constant(&new.value, self.model[kind].attributes[attribute.0].ty, "an attribute");
        }
    }
}
