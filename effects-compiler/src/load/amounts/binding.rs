//! Matches a loaded model to a build by name, since either may have been reordered.

use std::collections::{BTreeSet, HashMap};

use effects_runtime::support::Schema;

use crate::diagnostic::Problem;
use crate::model::{EffectId, FactId, Kind, Model, Name, Node, Reads};
use crate::source::Span;

/// For each of the model's names, its positions in the build.
///
/// There are none for what the build lacks. There are several where the file has made one of the build's names an
/// alias of another, and then the name itself comes first.
pub(super) type Positions = Vec<Vec<usize>>;

#[derive(Debug)]
pub(super) struct Binding {
    /// By the build's position.
    pub(super) effects: Vec<EffectId>,
    pub(super) facts: Positions,
    /// By the model's kind.
    pub(super) values: Vec<Positions>,
}

impl Binding {
    /// The binding, which is of no use unless there are no errors beside it: one for each thing that
    /// the model needs and the build lacks.
    ///
    /// The model's kinds gain the values that only the build has. No rule names them, but a fact may be one of them.
    pub(super) fn new(model: &mut Model, schema: &Schema) -> (Self, Vec<Problem>) {
        let values = model.kinds.iter_mut().map(|kind| bind_kind(kind, schema)).collect();
        let fact_names: Vec<_> = schema.facts.iter().map(|&(_, name, _)| name).collect();
        let namesakes = positions(model.facts.iter().map(|fact| &fact.name), &fact_names);
        let bind_fact = |(fact, namesakes): (FactId, Vec<usize>)| {
            let fits = |&namesake: &usize| schema.facts[namesake].2.eq_ignore_ascii_case(&model.type_of(fact));
            let usable = if namesakes.first().is_some_and(fits) { namesakes } else { Vec::new() };
            usable.into_iter().filter(fits).map(|namesake| schema.facts[namesake].0).collect()
        };
        let to_build = positions(model.effects.iter().map(|effect| &effect.name), schema.effects);
        let effects = owners(&to_build, schema.effects.len());
        let binding = Self {
            effects: effects.iter().flatten().copied().map(EffectId).collect(),
            facts: model.fact_ids().zip(namesakes).map(bind_fact).collect(),
            values,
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

    fn unmet_needs(&self, model: &Model, effects: &Positions) -> Vec<Problem> {
        let mut reported = BTreeSet::new();
        let mut problems = Vec::new();
        // Shared between the rules, so that each formula is followed once.
        let mut followed = BTreeSet::new();
        let mut lacks = |what: String, span: Span| {
            if reported.insert(what.clone()) {
                let problem =
                    Problem::error(span, format!("this rule needs {what}, which this build of the game lacks"));
                problems.push(problem.help("a rebuild is needed, with this ruleset"));
            }
        };
        for rule in &model.rules {
            if effects[rule.effect.0].is_empty() {
                lacks(format!("the effect `{}`", model[rule.effect].name.rule_name), rule.span);
            }
            let mut reads = Reads::default();
            reads.add_rule(rule);
            while let Some(node) = reads.nodes.pop_first() {
                if let Node::Formula(formula) = node
                    && followed.insert(formula)
                {
                    reads.add_expr(&model[formula].body);
                }
            }
            for &fact in reads.facts.difference(&model.optional_facts).filter(|fact| self.facts[fact.0].is_empty()) {
                lacks(format!("the fact `{}` as {}", model[fact].name.rule_name, model.type_of(fact)), rule.span);
            }
            for &(kind, value) in reads.values.iter().filter(|(kind, value)| self.values[kind.0][value.0].is_empty()) {
                lacks(format!("the {} `{}`", model[kind].name.rule_name, model[kind][value].rule_name), rule.span);
            }
        }
        problems
    }
}

fn bind_kind(kind: &mut Kind, schema: &Schema) -> Positions {
    let built = schema.kinds.iter().find(|(name, _)| name.eq_ignore_ascii_case(&kind.name.rule_name));
    let built = built.map_or(&[][..], |(_, values)| values);
    let mut values = positions(kind.values.iter(), built);
    for (position, _) in owners(&values, built.len()).iter().enumerate().filter(|(_, owner)| owner.is_none()) {
        kind.values.push(Name::new(built[position], None));
        values.push(vec![position]);
    }
    values
}

/// Where each name and its aliases are among `built`.
fn positions<'a>(names: impl Iterator<Item = &'a Name>, built: &[&str]) -> Positions {
    let exact: HashMap<_, _> = built.iter().copied().zip(0..).collect();
    let folded: HashMap<_, _> = built.iter().map(|name| name.to_ascii_lowercase()).zip(0..).collect();
    let find = |name: &String| exact.get(name.as_str()).or_else(|| folded.get(&name.to_ascii_lowercase())).copied();
    let find_all = |name: &Name| {
        let mut seen = BTreeSet::new();
        [&name.rule_name].into_iter().chain(&name.aliases).filter_map(find).filter(|&at| seen.insert(at)).collect()
    };
    names.map(find_all).collect()
}

/// For each of the build's `count` positions, the model's.
pub(super) fn owners(positions: &Positions, count: usize) -> Vec<Option<usize>> {
    let mut owners = vec![None; count];
    for (owner, positions) in positions.iter().enumerate() {
        for &position in positions {
            owners[position] = Some(owner);
        }
    }
    owners
}
