//! What all of Freeciv's dialects have in common.

use crate::model::{Condition, Model, Name, Predicate, Role, ValueId};
use crate::source::Span;
use crate::syntax::Record;

/// `text` without the `?qualifier:` that only tells translators which sense is meant.
pub fn without_qualifier(text: &str) -> &str {
    text.strip_prefix('?').and_then(|qualified| qualified.split_once(':')).map_or(text, |(_, plain)| plain)
}

/// The name of the thing that `section` defines, with its help text.
pub fn name_of(section: &Record, rule_name: &str, label: &str, span: Span) -> Name {
    let help = section.texts("helptext").map(without_qualifier).collect::<Vec<_>>().join("\n\n");
    Name { label: without_qualifier(label).to_owned(), help, ..Name::new(rule_name, span) }
}

/// A building is redundant where it has rules, and a rival shuts out every one of them.
pub fn redundancy(model: &Model) -> Predicate {
    let mut shut_out = std::collections::BTreeMap::<ValueId, Vec<Condition>>::new();
    for rule in &model.rules {
        for building in rule.granters() {
            let exclusions = rule.requirements.iter().filter(|requirement| requirement.role == Role::Exclusion);
            let unrivalled = Condition::all(exclusions.map(|requirement| requirement.condition.clone()));
            shut_out.entry(building).or_default().push(!unrivalled);
        }
    }
    Predicate {
        method: "is_redundant",
        doc: "Whether this building has rules, and other buildings in range of the target shut out every one of them.",
        conditions: shut_out.into_iter().map(|(building, rules)| (building, Condition::all(rules))).collect(),
    }
}
