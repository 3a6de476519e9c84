//! What a requirement asks for or rules out, apart from the tests that only come with that.

use effects_core::model::{Condition, Expr, FactId, InputTest, Model, Reference, Requirement, ValueId};

/// "The city has Colossus" is one demand, though it also tests the tech that makes the Colossus obsolete.
#[derive(Clone, Copy)]
pub(super) struct Demand<'a> {
    pub(super) fact: FactId,
    /// One value, or the members of a class.
    pub(super) values: &'a [ValueId],
    pub(super) is_wanted: bool,
}

/// There are several where a requirement of 2.0 rules out the rivals of a group.
pub(super) fn of<'a>(model: &'a Model, requirement: &'a Requirement) -> Vec<Demand<'a>> {
    let is_named = |demand: &Demand<'_>| {
        requirement.references().any(|named| match named {
            Reference::Value(kind, value) => model[demand.fact].ty.kind() == Some(*kind) && demand.values == [*value],
            Reference::Category(_) => true,
            Reference::Fact(_) | Reference::Effect(_) | Reference::Formula(_) => false,
        })
    };
    let mut demands = Vec::new();
    gather(&requirement.condition, true, requirement.is_shared.then_some(model), &mut demands);
    demands.retain(is_named);
    demands
}

/// With a `model`, it looks one level into named conditions.
fn gather<'a>(condition: &'a Expr, is_wanted: bool, model: Option<&'a Model>, demands: &mut Vec<Demand<'a>>) {
    match (condition.as_condition(), model) {
        (Condition::Test(InputTest::Has(fact, values)), _) => demands.push(Demand { fact, values, is_wanted }),
        (Condition::Not(inner), _) => gather(inner, !is_wanted, model, demands),
        (Condition::All(parts) | Condition::Any(parts), _) => {
            for part in parts {
                gather(part, is_wanted, model, demands);
            }
        }
        (Condition::Named(formula), Some(model)) => gather(&model[formula].body, is_wanted, None, demands),
        _ => {}
    }
}
