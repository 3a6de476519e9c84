//! What a game can ask of a building: what it would give, and whether it is redundant or obsolete.

use std::collections::BTreeMap;

use effects_core::model::{Answer, Expr, FactId, KindId, Method, Rule, Summand, ValueId};

/// What a requirement has to do with buildings.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Plain,
    /// This building must be in range. Asking what it would give takes that for granted.
    Source(ValueId),
    /// Some rival must not be in range. A building whose rules all fail on this is redundant.
    Exclusion,
}

/// The rules that buildings grant.
#[derive(Default)]
pub struct Grants {
    summands: Vec<(ValueId, Summand)>,
    /// For each rule of a building, when a rival shuts it out.
    shut_out: BTreeMap<ValueId, Vec<Expr>>,
}

/// When each building is obsolete.
pub struct Obsolescence {
    /// Markdown.
    pub doc: &'static str,
    pub conditions: Vec<(ValueId, Expr)>,
}

impl Grants {
    /// `roles` has one for each of the rule's requirements.
    pub fn add(&mut self, rule: &Rule, roles: &[Role]) {
        let holding = |matters: &dyn Fn(Role) -> bool| {
            let chosen = rule.requirements.iter().zip(roles).filter(|&(_, &role)| matters(role));
            Expr::all(chosen.map(|(requirement, _)| requirement.condition.clone()))
        };
        for (position, &role) in roles.iter().enumerate() {
            if let Role::Source(building) = role
                && !roles[..position].contains(&role)
            {
                let condition = holding(&|other| other != role);
                self.summands.push((building, Summand { effect: rule.effect, condition, value: rule.value.clone() }));
                self.shut_out.entry(building).or_default().push(!holding(&|other| other == Role::Exclusion));
            }
        }
    }

    /// `fact` names the building in question.
    pub fn into_methods(self, kind: KindId, fact: FactId, obsolescence: Obsolescence) -> Vec<Method> {
        let method = |name, doc, answer| Method { name, doc, kind, fact, answer };
        let redundancy = self.shut_out.into_iter().map(|(building, rules)| (building, Expr::all(rules)));
        vec![
            method(
                "would_give",
                "What this would give the target: the sum of its own rules whose other requirements\n\
                 hold, at any range, whether it is built or not.",
                Answer::Amounts(self.summands),
            ),
            method(
                "is_redundant",
                "Whether this building has rules, and other buildings in range of the target shut out every one of them.",
                Answer::Flag(redundancy.collect()),
            ),
            method("is_obsolete", obsolescence.doc, Answer::Flag(obsolescence.conditions)),
        ]
    }
}
