//! Declares everything that has a name, with its parameters and type, before any formula is read.

use effects_core::diagnostic::Problem;
use effects_core::model::{
    self, Again, Cells, Domain, EffectId, Expr, FactId, Item, ModifierId, Name, Ranking, Sort, Symbol, TableId, Type,
    Value, Variable, VariableId,
};
use effects_core::source::Span;

use super::checker::Checker;
use super::gather::{Entry, Versions};
use super::types::{Actors, name_of};
use crate::limits::{MAX_FACT_ENTRIES, MAX_PARAMETERS};
use crate::syntax::{Declared, Effect, Fact, Formula, Group, Heading, Modifier, Parameter, Table};

/// What is left to lower of each item.
#[derive(Default)]
pub(super) struct Items<'a> {
    pub(super) facts: Vec<(FactId, &'a Fact)>,
    /// By id: the original formula, which gives the type, and a mod's.
    pub(super) lets: Vec<(&'a Formula, Option<&'a Formula>)>,
    pub(super) tables: Vec<(TableId, &'a Table)>,
    pub(super) effects: Vec<(EffectId, &'a Effect)>,
    pub(super) modifiers: Vec<(ModifierId, &'a Modifier)>,
}

/// A replacement keeps what it does not give of the name.
pub(super) fn current_name(versions: Versions<'_>) -> Name {
    let original = name_of(versions.original.heading);
    let Some(Entry { heading, .. }) = versions.replacement else { return original };
    let mut name = name_of(heading);
    if heading.label.is_none() {
        (name.label, name.has_own_label) = (original.label, original.has_own_label);
    }
    if heading.help.is_empty() {
        name.help = original.help;
    }
    name.aliases.retain(|alias| !original.aliases.contains(alias));
    name.aliases.extend(original.aliases);
    name
}

impl<'a> Checker<'a> {
    pub(super) fn declare_clocks(&mut self, clocks: &[&Heading]) {
        for clock in clocks {
            self.names.clocks.insert(clock.name.text.clone(), self.model.add_clock(name_of(clock)));
        }
    }

    pub(super) fn declare_groups(&mut self, groups: &[&Group]) {
        for group in groups {
            let table = group.table.as_ref().and_then(|name| {
                let Some(&item @ Item::Table(table)) = self.names.items.get(&name.text) else {
                    self.unknown_item("table", name, |item| matches!(item, Item::Table(_)));
                    return None;
                };
                self.note_usage(name.span, Symbol::Item(item));
                let is_number = |ty: Type| matches!(ty.sort, Sort::Number(_) | Sort::Error);
                let model::Table { keys, ty, .. } = &self.model[table];
                if !(matches!(keys[..], [key] if is_number(self.model[key].ty)) && is_number(*ty)) {
                    let help =
                        "give it one whole key and numbers for results, as in `table Falloff(rank: 1..): 0.0..1.0`";
                    self.error(name.span, format!("`{}` cannot rank a group", name.text), help);
                }
                Some(table)
            });
            let ranking = table.map_or(Ranking::Best, Ranking::Ranked);
            let id = self.model.add_group(model::Group { name: name_of(&group.heading), ranking });
            self.names.groups.insert(group.heading.name.text.clone(), id);
        }
    }

    pub(super) fn declare_items(&mut self, declared: &[Versions<'a>]) -> Items<'a> {
        let mut items = Items::default();
        for &versions in declared {
            if self.is_refused() {
                break;
            }
            let (item, heading) = (self.declare_item(versions, &mut items), versions.original.heading);
            self.names.items.insert(heading.name.text.clone(), item);
            if versions.replacement.is_some() {
                self.note_usage(heading.name.span, Symbol::Item(item));
            }
        }
        items
    }

    pub(super) fn declare_item(&mut self, versions: Versions<'a>, items: &mut Items<'a>) -> Item {
        let (name, parameters) = (current_name(versions), self.declare_parameters(versions));
        let is_replaced = versions.replacement.is_some();
        match (&versions.original.declaration.declared, &versions.current().declaration.declared) {
            (Declared::Fact(fact), _) => {
                self.check_fact_keys(&parameters, fact.heading.name.span);
                let ty = self.ty(&fact.ty, Actors::Refused);
                let id =
                    self.model.add_fact(model::Fact { name, parameters, ty, default: None, is_world: fact.is_world });
                items.facts.push((id, fact));
                Item::Fact(id)
            }
            (Declared::Let(original), Declared::Let(current)) => {
                let id = self.model.add_formula(model::Formula {
                    name,
                    parameters,
                    ty: Type::ERROR,
                    body: Expr::error(None),
                });
                items.lets.push((&original.body, is_replaced.then_some(&current.body)));
                self.untyped.insert(id);
                Item::Formula(id)
            }
            (Declared::Table(original), Declared::Table(table)) => {
                let (was, ty) = (self.ty(&original.ty, Actors::Refused), self.ty(&table.ty, Actors::Refused));
                if was != ty && was != Type::ERROR && ty != Type::ERROR {
                    self.changed(versions, table.ty.span, "its type", &format!("write `: {}`", self.spelt(was)));
                }
                let cells = Cells::Grid { axes: Vec::new(), cells: vec![Value::None] };
                let id = self.model.add_table(model::Table { name, keys: parameters, ty, cells });
                items.tables.push((id, table));
                Item::Table(id)
            }
            (Declared::Effect(original), Declared::Effect(current)) => {
                let effect = model::Effect { parameters, ..self.effect(name, current) };
                if is_replaced {
                    let was = self.effect(effect.name.clone(), original);
                    self.check_same_effect(versions, &was, &effect);
                }
                let id = self.model.add_effect(effect);
                items.effects.push((id, current));
                Item::Effect(id)
            }
            (_, Declared::Modifier(modifier)) => {
                let stacks =
                    self.add_variable("stacks", Type::of(Sort::Number(Domain::whole(1, i32::MAX.into()))), None);
                let one = Expr::constant(Value::whole(1), Type::WHOLE);
                let (lasts, decay, is_per_source, pulses, tags) = Default::default();
                let (most_stacks, adds, again) = (one.clone(), one, Again::Separate);
                let id = self.model.add_modifier(model::Modifier {
                    name,
                    parameters,
                    stacks,
                    lasts,
                    most_stacks,
                    adds,
                    decay,
                    again,
                    is_per_source,
                    pulses,
                    tags,
                });
                items.modifiers.push((id, modifier));
                Item::Modifier(id)
            }
            _ => unreachable!("only items are gathered as items, and a replacement is of the same sort"),
        }
    }

    /// Nothing else reads the parameters of a `with` that holds only rules.
    pub(super) fn check_withs(&mut self, withs: &[&[Parameter]]) {
        for with in withs {
            self.parameters([with, &[]], Actors::Allowed, MAX_PARAMETERS);
        }
    }

    fn declare_parameters(&mut self, versions: Versions<'_>) -> Vec<VariableId> {
        let actors =
            if matches!(versions.original.keyword(), "let" | "effect") { Actors::Allowed } else { Actors::Refused };
        let mut of =
            |entry: Entry<'_>| self.parameters([entry.with, &entry.heading.parameters], actors, MAX_PARAMETERS);
        let (mut variables, new) = (of(versions.original), versions.replacement.map(of));
        if let Some(new) = new {
            let is_same =
                |(was, is): (&Variable, &Variable)| was.name == is.name && (was.ty == is.ty || is.ty == Type::ERROR);
            if new.len() != variables.len() || !variables.iter().zip(&new).all(is_same) {
                let list: Vec<_> =
                    variables.iter().map(|was| format!("{}: {}", was.name, self.spelt(was.ty))).collect();
                let help = if list.is_empty() {
                    "it has none".to_owned()
                } else {
                    format!("they are `({})`", list.join(", "))
                };
                self.changed(versions, versions.current().heading.name.span, "its parameters", &help);
                // Those who read it go by the old ones, and its own formula may name the new.
                self.names.forgiven.extend(new.into_iter().map(|variable| variable.name));
            } else {
                variables = new;
            }
        }
        variables.into_iter().map(|variable| self.model.add_variable(variable)).collect()
    }

    fn changed(&mut self, versions: Versions<'_>, span: Span, what: &str, help: &str) {
        let name = &versions.original.heading.name;
        let problem = Problem::error(span, format!("what replaces `{}` must keep {what}", name.text));
        self.report(problem.related(name.span, "declared here").help(help));
    }

    fn check_same_effect(&mut self, versions: Versions<'_>, was: &model::Effect, is: &model::Effect) {
        let span = versions.current().heading.name.span;
        match (was.ty.sort, is.ty.sort) {
            _ if was.is_private && !is.is_private => {
                self.changed(versions, span, "it private", "write `replace private effect`");
            }
            _ if is.is_private && !was.is_private => self.changed(versions, span, "it public", "delete `private`"),
            (Sort::Number(was), Sort::Number(is)) if was.is_whole && !is.is_whole => {
                self.changed(versions, span, "it whole", "round it, as in `rounds floor`");
            }
            (Sort::Number(was), Sort::Number(is)) if is.is_whole && !was.is_whole => {
                self.changed(versions, span, "its decimals", "write `: decimal`, or as in `rounds round to 0.01`");
            }
            (Sort::Number(_), Sort::Number(_)) | (Sort::Error, _) | (_, Sort::Error) => {}
            _ if was.ty != is.ty => {
                self.changed(versions, span, "its type", &format!("it is `{}`", self.spelt(was.ty)));
            }
            _ => {}
        }
    }

    fn check_fact_keys(&mut self, parameters: &[VariableId], name: Span) {
        let mut entries = 1_usize;
        for &parameter in parameters {
            match self.model[parameter].clone() {
                Variable { ty: Type { sort: Sort::One(kind), is_optional: false }, .. } => {
                    entries = entries.saturating_mul(self.model[kind].values.len());
                }
                Variable { ty: Type::ERROR, .. } => {}
                Variable { span, .. } => {
                    let help = "name a kind, without `?` or `set`, as in `fact Score(ability: Ability): 1..30`";
                    self.error(span.unwrap_or(name), "a fact's parameter is one value of a kind", help);
                    self.model[parameter].ty = Type::ERROR;
                }
            }
        }
        if entries > MAX_FACT_ENTRIES {
            self.error(
                name,
                format!("this fact has more entries than the limit of {MAX_FACT_ENTRIES}"),
                "give it fewer parameters",
            );
        }
    }

    pub(super) fn fill_defaults(&mut self, facts: &[(FactId, &Fact)]) {
        for &(id, fact) in facts {
            self.model[id].default =
                fact.default.as_ref().and_then(|default| self.constant(default, self.model[id].ty, "a default"));
        }
    }
}
