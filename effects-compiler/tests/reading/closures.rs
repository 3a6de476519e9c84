//! What an effect reads through named conditions and other effects.

use effects_compiler::model::{Closures, EffectId, FactId, KindId, Node, Reads, ValueId};

use crate::analyse;

#[test]
fn reads_pass_through_conditions_and_effects() {
    let values: Vec<_> = (0..200).map(|value| format!("\"V{value}\"")).collect();
    let text = format!(
        r#"[datafile]
options = "+effects-1"
[kind_small]
name = "Small"
values = "S0", "S1"
[kind_large]
name = "Large"
values = {}
[fact_small]
name = "Small"
one = "Small"
[fact_unread]
name = "Unread"
flag = TRUE
[fact_large]
name = "Large"
set = "Large"
[effect_inner]
name = "Inner"
[effect_outer]
name = "Outer"
[condition_deep]
name = "Deep"
reqs = {{ "type", "name", "at_least"
"Large", "V0"
"Large", "V199"
"Inner", "", 1
}}
[condition_shallow]
name = "Shallow"
reqs = {{ "type", "name"
"Condition", "Deep"
}}
[rule_inner]
effect = "Inner"
value = 1
reqs = {{ "type", "name"
"Small", "S1"
}}
[rule_outer]
effect = "Outer"
value = 1
reqs = {{ "type", "name"
"Condition", "Shallow"
}}
"#,
        values.join(", ")
    );
    let analysis = analyse(&[("rules.ruleset", text)]);
    let model = analysis.sound_model().unwrap();
    let listed = |reads: &Reads| {
        assert_eq!(Vec::from_iter(&reads.nodes), [&Node::Effect(EffectId(0))]);
        let facts: Vec<_> = reads.facts.iter().map(|&FactId(fact)| fact).collect();
        (facts, reads.values.iter().map(|&(KindId(kind), ValueId(value))| (kind, value)).collect::<Vec<_>>())
    };
    assert_eq!(listed(&model.reads()[1]), (vec![0, 2], vec![(0, 1), (1, 0), (1, 199)]));
    let short = Closures::stopping_at_effects(model).follow(&model.direct_reads()[1]);
    assert_eq!(listed(&short), (vec![2], vec![(1, 0), (1, 199)]));
}
