//! Tells that two requirements ask the same, even if what they name is now defined differently.

use std::collections::BTreeSet;

use effects_compiler::model::{Condition, Expr, Input, InputTest, Model, Reference, Requirement, Spelling};

use super::digests::{Digests, digest};

/// A digest of what a requirement names, and of how it tests that. It stays the same when a class of units gains a
/// member, or when another tech makes a building obsolete.
pub fn outline(model: &Model, requirement: &Requirement) -> u64 {
    let wording = requirement.wording();
    let named: Vec<_> = wording.mentions().map(|mention| &mention.of).collect();
    let name = |named: &&Reference| {
        let sort = if let Reference::Category(category) = named { category.sort } else { "" };
        (sort, named.spelt(Spelling::RuleName, model).to_ascii_lowercase())
    };
    let names: Vec<_> = named.iter().map(name).collect();
    let mut tests = Tests { model, named: &named, found: BTreeSet::new() };
    tests.add(&requirement.condition, true);
    digest((names, tests.found))
}

/// A digest of only what a requirement names, and of whether it asks for that or rules it out. It stays the same in a
/// version that tests it by other facts, as when a river is no longer a special and has become an extra.
pub fn gist(model: &Model, requirement: &Requirement) -> u64 {
    let wording = requirement.wording();
    let named: Vec<_> = wording.mentions().map(|mention| &mention.of).collect();
    if !named.iter().any(|named| matches!(named, Reference::Value(..) | Reference::Category(_))) {
        return digest(requirement.english(model));
    }
    let mut tests = Tests { model, named: &named, found: BTreeSet::new() };
    tests.add(&requirement.condition, true);
    let is_wanted = tests.found.iter().flatten().all(|&(_, passes)| passes);
    let names = named.iter().map(|named| named.spelt(Spelling::RuleName, model).to_ascii_lowercase());
    digest((names.collect::<Vec<_>>(), is_wanted))
}

struct Tests<'a> {
    model: &'a Model,
    named: &'a [&'a Reference],
    /// Each test, and whether it must pass. `None` stands for all those that only come with a named value.
    found: BTreeSet<Option<(u64, bool)>>,
}

impl Tests<'_> {
    fn add(&mut self, condition: &Expr, passes: bool) {
        let model = self.model;
        let name = |input| match input {
            Input::Fact(fact) | Input::Entry(fact, _) => &model[fact].name.rule_name,
            Input::Effect(effect) => &model[effect].name.rule_name,
        };
        let test = match condition.as_condition() {
            Condition::Not(inner) => return self.add(inner, !passes),
            Condition::All(parts) | Condition::Any(parts) => {
                return parts.iter().for_each(|part| self.add(part, passes));
            }
            Condition::Constant(_) | Condition::Test(InputTest::Known(_)) => return,
            Condition::Test(InputTest::AtLeast(input, least)) => digest((name(input), least)),
            Condition::Test(InputTest::Has(fact, _)) => digest(name(Input::Fact(fact))),
            Condition::Named(formula) => digest(model[formula].name.rule_name.to_ascii_lowercase()),
            Condition::Other => Digests::new(model).of(condition),
        };
        self.found.insert((!self.only_comes_with_a_value(condition)).then_some((test, passes)));
    }

    /// "The city has Colossus" also tests the tech that makes the Colossus obsolete, and does not name it.
    fn only_comes_with_a_value(&self, test: &Expr) -> bool {
        let names_only_values = self.named.iter().all(|named| matches!(named, Reference::Value(..)));
        let is_named = |fact, value| {
            let kind = self.model.shape(fact).kind();
            kind.is_some_and(|kind| self.named.contains(&&Reference::Value(kind, value)))
        };
        let tests_one = match test.as_condition() {
            Condition::Test(InputTest::Has(fact, values)) => values.iter().any(|&value| is_named(fact, value)),
            Condition::Test(InputTest::AtLeast(Input::Entry(fact, value), _)) => is_named(fact, value),
            _ => false,
        };
        !self.named.is_empty() && names_only_values && !tests_one
    }
}
