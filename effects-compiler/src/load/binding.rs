//! Matches a loaded model to a build by name, since either may have been reordered.

use std::collections::{BTreeSet, HashMap};

use effects_runtime::support::Schema;

use crate::diagnostic::Problem;
use crate::model::{EffectId, FactId, Model, Name, Reads, ValueId};
use crate::source::Span;

/// Positions in the build, for what the model's rules read. The rest may be missing.
#[derive(Debug)]
pub(super) struct Binding {
    /// By the build's position.
    pub(super) effects: Vec<Option<EffectId>>,
    /// By the model's position.
    pub(super) facts: Vec<Option<usize>>,
    pub(super) kinds: Vec<KindBinding>,
}

#[derive(Debug)]
pub(super) struct KindBinding {
    pub(super) to_build: Vec<Option<usize>>,
    pub(super) from_build: Vec<Option<ValueId>>,
}

impl Binding {
    /// The binding, and an error for everything that the model needs and the build lacks.
    pub(super) fn new(model: &Model, schema: &Schema) -> (Self, Vec<Problem>) {
        let effects = KindBinding::new(model.effects.iter().map(|effect| &effect.name), schema.effects);
        let bind_kind = |kind: &crate::model::Kind| {
            let built = schema.kinds.iter().find(|(name, _)| name.eq_ignore_ascii_case(&kind.name.rule_name));
            KindBinding::new(kind.values.iter(), built.map_or(&[], |(_, values)| values))
        };
        let bind_fact = |fact: FactId| {
            let (name, shape) = (&model[fact].name.rule_name, model.type_of(fact));
            let built = schema
                .facts
                .iter()
                .find(|built| built.1.eq_ignore_ascii_case(name) && built.2.eq_ignore_ascii_case(&shape));
            built.map(|built| built.0)
        };
        let binding = Self {
            effects: effects.from_build.iter().map(|effect| effect.map(|effect| EffectId(effect.0))).collect(),
            facts: model.fact_ids().map(bind_fact).collect(),
            kinds: model.kinds.iter().map(bind_kind).collect(),
        };
        let mut problems = binding.unmet_needs(model, &effects.to_build);
        if let Some(dropped) = binding.effects.iter().position(Option::is_none) {
            let message =
                format!("this build asks for the effect `{}`, and the ruleset has none", schema.effects[dropped]);
            problems.push(Problem::error(None, message).help("put it back; to remove it, a rebuild is needed"));
        }
        (binding, problems)
    }

    fn unmet_needs(&self, model: &Model, effects: &[Option<usize>]) -> Vec<Problem> {
        let direct = model.direct_reads();
        let mut reported = BTreeSet::new();
        let mut problems = Vec::new();
        // Shared between the rules, so that each named condition is followed once.
        let mut followed = BTreeSet::new();
        let mut lacks = |what: String, span: Span| {
            if reported.insert(what.clone()) {
                let problem =
                    Problem::error(span, format!("this rule needs {what}, which this build of the game lacks"));
                problems.push(problem.help("a rebuild is needed, with this ruleset"));
            }
        };
        for rule in &model.rules {
            if effects[rule.effect.0].is_none() {
                lacks(format!("the effect `{}`", model[rule.effect].name.rule_name), rule.span);
            }
            let mut reads = Reads::default();
            reads.add_rule(model, rule);
            reads.nodes.retain(|node| matches!(node, crate::model::Node::Condition(_)) && followed.insert(*node));
            let reads = model.follow(reads, &direct);
            for &fact in reads.facts.iter().filter(|fact| self.facts[fact.0].is_none()) {
                lacks(format!("the fact `{}` as {}", model[fact].name.rule_name, model.type_of(fact)), rule.span);
            }
            for &(kind, value) in
                reads.values.iter().filter(|(kind, value)| self.kinds[kind.0].to_build[value.0].is_none())
            {
                lacks(format!("the {} `{}`", model[kind].name.rule_name, model[kind][value].rule_name), rule.span);
            }
        }
        problems
    }
}

impl KindBinding {
    /// A name that was renamed since the build is found by its aliases.
    fn new<'a>(names: impl Iterator<Item = &'a Name>, built: &[&str]) -> Self {
        let exact: HashMap<_, _> = built.iter().copied().zip(0..).collect();
        let folded: HashMap<_, _> = built.iter().map(|name| name.to_ascii_lowercase()).zip(0..).collect();
        let find = |name: &String| exact.get(name.as_str()).or_else(|| folded.get(&name.to_ascii_lowercase())).copied();
        let to_build: Vec<Option<usize>> =
            names.map(|name| [&name.rule_name].into_iter().chain(&name.aliases).find_map(find)).collect();
        let mut from_build = vec![None; built.len()];
        for (value, position) in to_build.iter().enumerate().filter_map(|(value, position)| Some((value, (*position)?)))
        {
            from_build[position] = Some(ValueId(value));
        }
        Self { to_build, from_build }
    }
}
