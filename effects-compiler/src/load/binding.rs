//! Matches a loaded model to a build by name, since either may have been reordered.

use std::collections::{BTreeSet, HashMap};

use effects_runtime::support::Schema;

use crate::diagnostic::Problem;
use crate::model::{EffectId, FactId, Kind, Model, Name, Node, Reads};
use crate::source::Span;

/// Positions in the build, for what the model's rules read. The rest may be missing.
#[derive(Debug)]
pub(super) struct Binding {
    /// By the build's position.
    pub(super) effects: Vec<EffectId>,
    /// By the model's position.
    pub(super) facts: Vec<Option<usize>>,
    /// By the model's kind and value.
    pub(super) values: Vec<Vec<Option<usize>>>,
}

impl Binding {
    /// The binding, which is of no use unless there are no errors beside it: one for each thing that
    /// the model needs and the build lacks.
    pub(super) fn new(model: &Model, schema: &Schema) -> (Self, Vec<Problem>) {
        let bind_kind = |kind: &Kind| {
            let built = schema.kinds.iter().find(|(name, _)| name.eq_ignore_ascii_case(&kind.name.rule_name));
            positions(kind.values.iter(), built.map_or(&[], |(_, values)| values))
        };
        let fact_names: Vec<_> = schema.facts.iter().map(|&(_, name, _)| name).collect();
        let namesakes = positions(model.facts.iter().map(|fact| &fact.name), &fact_names);
        let bind_fact = |(fact, namesake): (FactId, Option<usize>)| {
            let (position, _, shape) = schema.facts[namesake?];
            shape.eq_ignore_ascii_case(&model.type_of(fact)).then_some(position)
        };
        let to_build = positions(model.effects.iter().map(|effect| &effect.name), schema.effects);
        let mut effects = vec![None; schema.effects.len()];
        for (effect, position) in model.effect_ids().zip(&to_build).filter_map(|(effect, at)| Some((effect, (*at)?))) {
            effects[position] = Some(effect);
        }
        let binding = Self {
            effects: effects.iter().flatten().copied().collect(),
            facts: model.fact_ids().zip(namesakes).map(bind_fact).collect(),
            values: model.kinds.iter().map(bind_kind).collect(),
        };
        let mut problems = binding.unmet_needs(model, &to_build);
        if let Some(dropped) = effects.iter().position(Option::is_none) {
            let message =
                format!("this build asks for the effect `{}`, and the ruleset has none", schema.effects[dropped]);
            problems.push(Problem::error(None, message).help("put it back; to remove it, a rebuild is needed"));
        }
        for file in schema.shaping_files.iter().filter(|file| !model.sibling_files.contains(file)) {
            let problem =
                Problem::error(None, format!("this build was compiled with a `{file}`, and the ruleset has none"));
            problems.push(problem.help("put one in its folder, or let it be found with `data_dir` or `search_parent`"));
        }
        (binding, problems)
    }

    fn unmet_needs(&self, model: &Model, effects: &[Option<usize>]) -> Vec<Problem> {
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
            while let Some(node) = reads.nodes.pop_first() {
                if let Node::Condition(named) = node
                    && followed.insert(named)
                {
                    reads.add_condition(model, &model[named].condition);
                }
            }
            for &fact in reads.facts.iter().filter(|fact| self.facts[fact.0].is_none()) {
                lacks(format!("the fact `{}` as {}", model[fact].name.rule_name, model.type_of(fact)), rule.span);
            }
            for &(kind, value) in reads.values.iter().filter(|(kind, value)| self.values[kind.0][value.0].is_none()) {
                lacks(format!("the {} `{}`", model[kind].name.rule_name, model[kind][value].rule_name), rule.span);
            }
        }
        problems
    }
}

/// Where each name is among `built`. One that was renamed since the build is found by its aliases.
fn positions<'a>(names: impl Iterator<Item = &'a Name>, built: &[&str]) -> Vec<Option<usize>> {
    let exact: HashMap<_, _> = built.iter().copied().zip(0..).collect();
    let folded: HashMap<_, _> = built.iter().map(|name| name.to_ascii_lowercase()).zip(0..).collect();
    let find = |name: &String| exact.get(name.as_str()).or_else(|| folded.get(&name.to_ascii_lowercase())).copied();
    names.map(|name| [&name.rule_name].into_iter().chain(&name.aliases).find_map(find)).collect()
}
