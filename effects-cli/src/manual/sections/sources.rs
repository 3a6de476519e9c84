//! What each rule asks for or rules out, in the terms of its sentence: a class, and not each of its members.

use std::collections::{BTreeMap, BTreeSet};

use effects_compiler::model::{
    Condition, Expr, FormulaId, Input, InputTest, Item, Model, Reference, Requirement, Rule,
};

use crate::manual::content::Subject;
use crate::wording::{self, Says};

/// For each subject, the rules that it has a part in, and whether each wants it. They are in the order of the effects.
pub type Sources<'a> = BTreeMap<Subject, Vec<(&'a Rule, bool)>>;

pub fn index<'a>(model: &Model, rules: &[Vec<&'a Rule>]) -> Sources<'a> {
    let mut index = Sources::new();
    for &rule in rules.iter().flatten() {
        for (subject, is_wanted) in of_rule(model, rule) {
            index.entry(subject).or_default().push((rule, is_wanted));
        }
    }
    index
}

/// For each subject, the named conditions that mention it.
pub fn conditions_by_subject(model: &Model) -> BTreeMap<Subject, BTreeSet<FormulaId>> {
    let mut conditions = BTreeMap::<_, BTreeSet<_>>::new();
    for (&condition, requirements) in &model.written_conditions {
        for named in requirements.iter().flat_map(Requirement::references) {
            conditions.entry(named.into()).or_default().insert(condition);
        }
    }
    conditions
}

pub fn of_rule(model: &Model, rule: &Rule) -> BTreeSet<(Subject, bool)> {
    let mut found = of_requirements(model, &rule.requirements);
    found.extend(rule.scales().into_iter().map(|input| (subject_of(model, input), true)));
    found
}

fn of_requirements(model: &Model, requirements: &[Requirement]) -> BTreeSet<(Subject, bool)> {
    let mut finder = Finder { model, found: BTreeSet::new(), followed: BTreeSet::new() };
    for clause in wording::clauses(model, requirements) {
        match clause.says {
            Says::OneOf(names) => finder.found.extend(names.iter().map(|name| ((&name.of).into(), true))),
            Says::NoneOf(names) => finder.found.extend(names.iter().map(|name| ((&name.of).into(), false))),
            Says::AsWritten(requirement) => match requirement.category() {
                Some(category) => {
                    finder.found.insert((Subject::Category(category.clone()), requirement.denial.is_none()));
                }
                None => finder.add(requirement),
            },
        }
    }
    finder.found
}

struct Finder<'a> {
    model: &'a Model,
    found: BTreeSet<(Subject, bool)>,
    followed: BTreeSet<(FormulaId, bool)>,
}

impl Finder<'_> {
    fn add(&mut self, requirement: &Requirement) {
        self.follow(&requirement.condition, true);
        // A row that negates a named condition reads its opposite, which has no name of the author's.
        let mut read = BTreeSet::new();
        requirement.condition.each_leaf(&mut |_, leaf| {
            if let Condition::Named(formula) = leaf {
                read.insert(formula);
            }
        });
        for named in requirement.references() {
            if let Reference::Formula(formula) = named {
                self.found.insert((named.into(), read.contains(formula)));
            }
        }
    }

    fn follow(&mut self, condition: &Expr, is_wanted: bool) {
        let model = self.model;
        match condition.as_condition() {
            Condition::Not(inner) => self.follow(inner, !is_wanted),
            Condition::All(parts) | Condition::Any(parts) => parts.iter().for_each(|part| self.follow(part, is_wanted)),
            Condition::Test(InputTest::Has(fact, values)) => {
                let subjects = values.iter().map(|&value| subject_of(model, Input::Entry(fact, value)));
                self.found.extend(subjects.map(|subject| (subject, is_wanted)));
            }
            Condition::Test(InputTest::AtLeast(input, _)) => {
                self.found.insert((subject_of(model, input), is_wanted));
            }
            // Freeciv's are what ends a building, or its rivals.
            Condition::Named(formula) if model.written_conditions.is_empty() => {
                if self.followed.insert((formula, is_wanted)) {
                    self.follow(&model[formula].body, is_wanted);
                }
            }
            Condition::Named(_) | Condition::Test(InputTest::Known(_)) | Condition::Constant(_) | Condition::Other => {}
        }
    }
}

fn subject_of(model: &Model, input: Input) -> Subject {
    match input {
        Input::Fact(fact) => Item::Fact(fact).into(),
        Input::Entry(fact, value) => {
            model.shape(fact).kind().map_or(Item::Fact(fact).into(), |kind| Subject::Value(kind, value))
        }
        Input::Effect(effect) => Item::Effect(effect).into(),
    }
}
