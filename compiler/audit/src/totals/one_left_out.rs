//! A series of rules, one for each government or the like, that misses exactly one.

use std::collections::{BTreeMap, BTreeSet, HashSet};

use effects_compiler::lints::one_left_out::LINT;
use effects_core::diagnostic::Problem;
use effects_core::model::{Expr, FactId, Model, Requirement, Rule, Shape, ValueId};
use effects_freeciv::dialect::RealGames;

use super::demands::{self, Demand};
use crate::files::File;
use crate::findings::Findings;
use crate::ruleset::Ruleset;

/// For these, 0 is a choice like any other: no waste, no change to the empire's size, no further steps.
const OFTEN_ZERO: [&str; 5] =
    ["Output_Waste", "Output_Waste_By_Distance", "Output_Waste_By_Rel_Distance", "Empire_Size_Mod", "Empire_Size_Step"];

/// What the rules of a series share.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Pattern<'a> {
    /// The one-valued fact that tells them apart.
    fact: FactId,
    /// Whether each names a class of its values.
    is_by_class: bool,
    /// The conditions of their other requirements.
    rest: BTreeSet<&'a Expr>,
}

/// The first rule for each value or class.
type Series<'a> = BTreeMap<&'a [ValueId], &'a Rule>;

/// One effect's rules.
#[derive(Default)]
struct Survey<'a> {
    series: BTreeMap<Pattern<'a>, Series<'a>>,
    /// What any of them asks for or rules out.
    named: HashSet<(FactId, &'a [ValueId])>,
    /// What each needs, leaving aside the values that it rules out.
    needs: BTreeSet<BTreeSet<&'a Expr>>,
}

pub(crate) fn check(ruleset: &Ruleset<'_>, games: &RealGames, findings: &mut Findings) {
    let model = ruleset.model;
    let governments = ruleset.section(File::Governments, "governments");
    let anarchy = governments.and_then(|section| section.text("during_revolution").or(section.text("when_anarchy")));
    for (effect, rules) in model.effects.iter().zip(model.rules_by_effect()) {
        if OFTEN_ZERO.contains(&&*effect.name.rule_name) || rules.iter().any(|rule| rule.is_broken()) {
            continue;
        }
        let survey = Survey::of(model, &rules);
        for (pattern, series) in survey.series.iter().filter(|(_, series)| is_table(series)) {
            let Some((what, name, values)) = only_one_missing(model, games, pattern, series) else { continue };
            let is_meant = survey.named.contains(&(pattern.fact, &values[..]))
                || [&pattern.rest, &BTreeSet::new()].into_iter().any(|needs| survey.needs.contains(needs))
                || (what == "ai level" && matches!(name, "Human" | "Away"))
                || (what == "government" && anarchy.is_some_and(|anarchy| anarchy.eq_ignore_ascii_case(name)));
            let Some(first) = series.values().map(|rule| rule.span).min().filter(|_| !is_meant) else { continue };
            let effect = &effect.name.rule_name;
            let message = format!("`{name}` has no rule for `{effect}` like this one, and every other {what} has");
            let problem = Problem::lint(&LINT, first, message).note(format!("so these rules give `{name}` nothing"));
            findings
                .warn(problem.help("add a rule for it, or if that is meant, `; effects: allow(one_left_out)` here"));
        }
    }
}

impl<'a> Survey<'a> {
    fn of(model: &'a Model, rules: &[&'a Rule]) -> Self {
        let mut survey = Self::default();
        for &rule in rules {
            let choices: Vec<_> = rule.requirements.iter().map(|requirement| choice(model, requirement)).collect();
            let conditions = |keeps: &dyn Fn(usize) -> bool| {
                let kept = rule.requirements.iter().enumerate().filter(|&(position, _)| keeps(position));
                kept.map(|(_, requirement)| &requirement.condition).collect()
            };
            survey.needs.insert(conditions(&|position| choices[position].is_none_or(|demand| demand.is_wanted)));
            for (position, demand) in choices.iter().enumerate().filter_map(|(position, it)| Some((position, (*it)?))) {
                survey.named.insert((demand.fact, demand.values));
                if demand.is_wanted {
                    let is_by_class = rule.requirements[position].category().is_some();
                    let pattern =
                        Pattern { fact: demand.fact, is_by_class, rest: conditions(&|other| other != position) };
                    survey.series.entry(pattern).or_default().entry(demand.values).or_insert(rule);
                }
            }
        }
        survey
    }
}

/// What a requirement says of a one-valued fact, if it names one value or one class.
fn choice<'a>(model: &'a Model, requirement: &'a Requirement) -> Option<Demand<'a>> {
    let is_plain = requirement.category().is_none_or(|category| category.is_exclusive);
    let demand = demands::of(model, requirement).into_iter().next().filter(|_| is_plain)?;
    matches!(model.shape(demand.fact), Shape::One(kind) if !model[kind].is_inferred).then_some(demand)
}

/// Two rules of one value are just a bonus that two share.
fn is_table(series: &Series<'_>) -> bool {
    series.len() > 2 || series.values().map(|rule| rule.nominal).collect::<BTreeSet<_>>().len() > 1
}

/// What sort of thing it is, its name and its values.
fn only_one_missing<'a>(
    model: &'a Model,
    games: &'a RealGames,
    pattern: &Pattern<'_>,
    series: &Series<'_>,
) -> Option<(String, &'a str, Vec<ValueId>)> {
    let (what, name, values) = if pattern.is_by_class {
        let sorting = games.classifications.iter().find(|sorting| sorting.fact == pattern.fact)?;
        let classes = Some(&sorting.classes).filter(|classes| classes.len() == series.len() + 1)?;
        let (name, members) = classes.iter().find(|(_, members)| !series.contains_key(&members[..]))?;
        (sorting.name, name, members.clone())
    } else {
        let kind = Some(&model[model[pattern.fact].ty.kind()?]).filter(|kind| kind.values.len() == series.len() + 1)?;
        let value = kind.value_ids().find(|&value| !series.contains_key(&[value][..]))?;
        (&*model[pattern.fact].name.rule_name, &kind[value].rule_name, vec![value])
    };
    Some((what.replace('_', " "), name, values))
}
