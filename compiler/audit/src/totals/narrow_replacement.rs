//! A wonder that switches a building off in cities where it gives nothing itself.

use std::collections::{BTreeMap, HashMap};

use effects_compiler::lints::narrow_replacement::LINT;
use effects_core::diagnostic::Problem;
use effects_core::model::{FactId, KindId, Model, Requirement, Rule, Shape};
use effects_freeciv::dialect::RealGames;

use super::demands::{self, Demand};
use crate::findings::Findings;
use crate::range::Inclusions;

pub(crate) fn check(model: &Model, findings: &mut Findings) {
    let Some(kind) = model.kind_ids().find(|&kind| model[kind].name.rule_name == "Building") else { return };
    let inclusions = Inclusions::new(model, &RealGames::inclusions(model, true));
    let rules: Vec<_> = (model.rules.iter().filter(|rule| !rule.is_broken()))
        .map(|rule| (rule, buildings_in(model, rule, kind)))
        .collect();

    // By effect and building, one requirement for each range over which the building gives something.
    let mut given = HashMap::<_, BTreeMap<FactId, &Requirement>>::new();
    for (rule, buildings) in &rules {
        for (requirement, demand) in buildings.iter().filter(|(_, demand)| demand.is_wanted) {
            given.entry((rule.effect, demand.values)).or_default().entry(demand.fact).or_insert(requirement);
        }
    }
    for (rule, buildings) in &rules {
        let Some((_, source)) = buildings.iter().find(|(_, demand)| demand.is_wanted) else { continue };
        for (requirement, rival) in buildings.iter().filter(|(_, demand)| !demand.is_wanted) {
            let Some(ranges) = given.get(&(rule.effect, rival.values)) else { continue };
            let is_narrower = |&fact: &FactId| inclusions.wider(fact).contains(&rival.fact);
            if rival.values == source.values || !ranges.keys().all(is_narrower) {
                continue;
            }
            let widest = ranges.iter().min_by_key(|&(&fact, _)| inclusions.wider(fact).len());
            let [source, rival] = [source, rival].map(|demand| &model[kind][demand.values[0]].rule_name);
            let message = format!("`{rival}` switches `{source}` off over a wider range than it replaces it");
            let effect = &model[rule.effect].name.rule_name;
            let problem = Problem::lint(&LINT, requirement.span, message)
                .related(widest.map(|(_, replacement)| replacement.span), "it counts only this far")
                .note(format!("beyond that, a city gets `{effect}` from neither"));
            findings.warn(problem.help("give both requirements the same range"));
        }
    }
}

/// The single buildings that a rule needs or rules out, within some range of the city.
fn buildings_in<'a>(model: &'a Model, rule: &'a Rule, kind: KindId) -> Vec<(&'a Requirement, Demand<'a>)> {
    let named = rule.requirements.iter().filter(|requirement| requirement.category().is_none());
    let all =
        named.flat_map(|requirement| demands::of(model, requirement).into_iter().map(move |it| (requirement, it)));
    all.filter(|(_, demand)| model.shape(demand.fact) == Shape::Set(kind)).collect()
}
