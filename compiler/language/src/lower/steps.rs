//! Tests and their steps.

use effects_core::model::{self, Domain, Expr, ExprKind, Item, ModifierId, Ratio, Sort, TestStep, Type, VariableId};

use super::checker::{Checker, Scope};
use super::fit::{constant_number, is_error};
use super::types::Actors;
use crate::limits::MAX_COLUMNS;
use crate::syntax::{Formula, Place, Shape, Step, Test, Word};

impl Checker<'_> {
    pub(super) fn lower_tests(&mut self, tests: &[&Test], reads_rows: bool) {
        for test in tests {
            let variables = self.parameters([&test.parameters, &[]], Actors::Refused, MAX_COLUMNS);
            let parameters: Vec<_> = variables.into_iter().map(|variable| self.model.add_variable(variable)).collect();
            let runs = match (&test.from, parameters.is_empty()) {
                (None, true) => vec![model::Run { arguments: Vec::new(), span: test.name.span, row: None }],
                (Some(file), false) if reads_rows => self.read_runs(file, &parameters),
                (Some(_), false) => Vec::new(),
                _ => {
                    let help = "write both, as in `test \"levels\"(level: 1..60) from \"levels.csv\"`";
                    self.error(test.name.span, "a test's parameters and its spreadsheet go together", help);
                    Vec::new()
                }
            };
            self.scope = Scope { pulsed: Some(Vec::new()), ..Scope::of(&parameters) };
            self.declare_actors(test);
            self.probe_scope();
            let actors = self.scope.variables[parameters.len()..].to_vec();
            let steps = test.steps.iter().filter_map(|(step, span)| Some((self.step(step)?, *span))).collect();
            let pulsed = self.scope.pulsed.take().unwrap_or_default();
            self.model.tests.push(model::Test {
                name: test.name.text.clone(),
                span: test.name.span,
                parameters,
                sheet: test.from.as_ref().map(|file| file.text.clone()),
                runs,
                actors,
                pulsed,
                steps,
            });
        }
    }

    /// A new name in lower case before a dot, in any step, is an actor.
    fn declare_actors(&mut self, test: &Test) {
        let mut names: Vec<&Word> = Vec::new();
        for (step, span) in &test.steps {
            let (place, formula) = match step {
                Step::Given(place, value) => (Some(place), Some(value)),
                Step::Apply(place, source) | Step::Remove(place, source) => (Some(place), source.as_ref()),
                Step::RemoveTagged(formula) | Step::Expect(formula) => (None, Some(formula)),
                Step::Wait(time) => (None, Some(&time.amount)),
                Step::Broken => {
                    let words =
                        self.sources.text(*span).split(|c: char| !c.is_ascii_alphanumeric() && !"_.".contains(c));
                    self.names.forgiven.extend(words.filter_map(|word| Some(word.split_once('.')?.0.to_owned())));
                    continue;
                }
            };
            names.extend(place.and_then(|place| place.actor.as_ref()));
            for formula in place.into_iter().flat_map(|place| &place.arguments).chain(formula) {
                formula.walk(&mut |part| match &part.shape {
                    Shape::Member(of, member, _) if member.is_capital() => names.extend(of.bare_name()),
                    _ => {}
                });
            }
        }
        let most = self.scope.variables.len() + MAX_COLUMNS;
        for name in names.into_iter().filter(|name| !name.is_capital() && name.text != "self") {
            if self.variable(&name.text).is_some() {
                continue;
            }
            if self.scope.variables.len() == most {
                return self.refuse(
                    name.span,
                    format!("this actor is past the limit of {MAX_COLUMNS} in one test"),
                    "split the test",
                );
            }
            let actor = self.add_variable(&name.text, Type::of(Sort::Actor), name.span);
            self.scope.variables.push(actor);
        }
    }

    fn step(&mut self, step: &Step) -> Option<TestStep> {
        Some(match step {
            Step::Given(place, value) => {
                let pick = |item| if let Item::Fact(fact) = item { Some(fact) } else { None };
                let fact = self.item_named(
                    &place.name,
                    "fact",
                    pick,
                    "only facts are given: give those that it is worked out from, or `apply` a modifier",
                )?;
                if place.actor.is_some() && self.model[fact].is_world {
                    self.world_fact_of_actor(&place.name, place.span);
                }
                let keys = self.present_arguments(place, &self.model[fact].parameters.clone());
                let value = self.exactly(value, self.model[fact].ty, "this fact");
                TestStep::Given { actor: self.actor_of(place), fact, keys: keys?, value }
            }
            Step::Apply(place, source) => {
                let modifier = self.modifier_at(place)?;
                let arguments = self.present_arguments(place, &self.model[modifier].parameters.clone())?;
                TestStep::Apply {
                    actor: self.actor_of(place),
                    modifier,
                    arguments,
                    source: self.source(source.as_ref()),
                }
            }
            Step::Remove(place, source) => {
                if !place.arguments.is_empty() {
                    self.error(
                        place.span,
                        "`remove` takes no arguments",
                        format!("write `remove {}`, for all its instances", place.name.text),
                    );
                }
                TestStep::Remove {
                    actor: self.actor_of(place),
                    modifier: self.modifier_at(place)?,
                    source: self.source(source.as_ref()),
                }
            }
            Step::RemoveTagged(tag) => {
                let Some(kind) = self.model.tag_kind else {
                    self.error(tag.span, "no modifier has tags", "give one a clause such as `tags Debuff`");
                    return None;
                };
                TestStep::RemoveTagged(self.exactly(tag, Type::of(Sort::One(kind)), "a tag"))
            }
            Step::Wait(time) => {
                let amount = self.exactly(&time.amount, Type::of(Sort::Number(Domain::DECIMAL)), "a time");
                if constant_number(&amount).is_some_and(|amount| amount < Ratio::ZERO) {
                    self.error(time.amount.span, "time cannot go back", "wait for 0 or more");
                }
                TestStep::Wait(model::Time { amount, clock: self.clock_named(&time.clock)? })
            }
            Step::Expect(condition) => TestStep::Expect(self.condition(condition)),
            Step::Broken => return None,
        })
    }

    fn modifier_at(&mut self, place: &Place) -> Option<ModifierId> {
        let pick = |item| if let Item::Modifier(modifier) = item { Some(modifier) } else { None };
        self.item_named(&place.name, "modifier", pick, "only modifiers are applied and removed; a fact is `given`")
    }

    /// `None` for `self`.
    fn actor_of(&mut self, place: &Place) -> Option<VariableId> {
        let name = place.actor.as_ref()?;
        let actor = self.read_variable(name);
        match self.fit(actor, Type::of(Sort::Actor), name.span).kind() {
            ExprKind::Variable(actor) => Some(*actor),
            _ => None,
        }
    }

    fn present_arguments(&mut self, place: &Place, parameters: &[VariableId]) -> Option<Vec<Expr>> {
        let arguments = self.arguments(&place.name, parameters, &place.arguments, false, place.span)?;
        let each = arguments.into_iter().zip(parameters).map(|(argument, &parameter)| {
            if self.model[parameter].ty.is_optional || is_error(&argument) {
                argument
            } else {
                self.present(argument, "this argument")
            }
        });
        Some(each.collect())
    }

    fn source(&mut self, source: Option<&Formula>) -> Option<Expr> {
        source.map(|source| self.exactly(source, Type::of(Sort::Number(Domain::I32)), "a source"))
    }
}
