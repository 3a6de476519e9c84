//! `effects explain`, for a section file.

use std::collections::BTreeSet;

use effects_compiler::interpreter::{Interpreter, Query};
use effects_compiler::model::{Closures, Expr, FactId, Model, Rule, Value};
use effects_compiler::source::Sources;
use effects_runtime::{Decimal, Status};
use serde_json::json;

use super::doubt::Doubts;
use super::remarks::{Cause, Idle, Remarks};
use super::request::Request;
use super::target::Target;
use crate::input::place;
use crate::json::{self, Format};
use crate::output::{GOOD, HEADING, Output, PLAIN};
use crate::{lookup, wording};

pub fn explain(model: Model, sources: &Sources, request: &Request, output: &mut Output) -> anyhow::Result<()> {
    if !request.arg.is_empty() || !request.modifier.is_empty() || request.tooltip {
        anyhow::bail!("`--arg`, `--modifier` and `--tooltip` are only for `.rules` files");
    }
    let effect = lookup::effect(&request.effect, &model)?;
    let interpreter = Interpreter::new(model);
    let model = interpreter.model();
    let target = Target::parse(model, &request.fact)?;
    let (mut query, mut doubts) = (interpreter.query(&target), Doubts::new(model, &target, interpreter.query(&target)));

    let mut terms = vec![None; interpreter.rules(effect).count()];
    for term in query.account(effect, 0, Vec::new()).into_iter().flat_map(|account| account.terms) {
        terms[term.position] = Some((term.status, term.value));
    }
    // Each with what it comes to, in thousandths.
    let (mut counting, mut idle) = (Vec::new(), Vec::new());
    for (rule, term) in interpreter.rules(effect).zip(terms) {
        match term {
            Some((Status::Applied, Value::Number(value))) => counting.push((rule, value.millionths() / 1000)),
            Some((status, _)) => idle.push(beaten(rule, status)),
            None => idle.push(unmet(model, rule, &mut query, &mut doubts)),
        }
    }
    let read = Closures::new(model).of_effect(effect).facts;
    let remarks = remarks(model, idle, &read, &target);

    let (name, amount, formula) =
        (&model[effect].name.rule_name, query.amount(effect), wording::formula(&model[effect]));
    if request.format == Format::Json {
        let counting = counting.iter().map(|&(rule, value)| {
            let mut object = json::rule(model, sources, rule);
            object["operation"] = json::word(rule.op).into();
            object["value"] = json::number(&Decimal::from_thousandths(value));
            object
        });
        let object =
            json!({ "effect": name, "value": amount, "formula": formula, "counting": counting.collect::<Vec<_>>() });
        json::print(remarks.json(object, model, sources), output);
        return Ok(());
    }
    output.line(HEADING, format!("{name} = {amount}"));
    if let Some(formula) = formula {
        output.line(PLAIN, format!("It {formula}."));
    }
    if !counting.is_empty() {
        output.heading("Rules that count");
    }
    for (rule, value) in counting {
        output.placed(GOOD, format!("  {}", wording::rule(model, rule)), &place(sources, rule.span));
        if rule.is_scaled() {
            output.line(PLAIN, format!("      which comes to {}", wording::operation(rule.op, value)));
        }
    }
    remarks.print(model, sources, request.all, output);
    Ok(())
}

fn beaten(rule: &Rule, status: Status) -> Idle<'_> {
    let (cause, reason) = match status {
        Status::Overridden => (Cause::Overridden, "an override replaces it"),
        _ => (Cause::Outranked, "it does not stack with a stronger rule"),
    };
    Idle { rule, reasons: vec![(cause, reason.to_owned())], met: rule.requirements.len(), unmet: 0 }
}

fn unmet<'a>(model: &Model, rule: &'a Rule, query: &mut Query<'_, Target<'_>>, doubts: &mut Doubts<'_>) -> Idle<'a> {
    let (mut reasons, mut met) = (Vec::new(), 0);
    for requirement in &rule.requirements {
        if query.holds(&requirement.condition) {
            met += 1;
            continue;
        }
        let absent = doubts.about(&requirement.condition);
        let names: Vec<_> = absent.into_iter().map(|fact| &*model[fact].name.rule_name).collect();
        reasons.push(match names[..] {
            [] => (Cause::Failed, format!("failed: {}", requirement.english(model))),
            [name] => (Cause::NotGiven, format!("{name} is not given")),
            _ => (Cause::NotGiven, format!("{} are not given", names.join(" and "))),
        });
    }
    for scale in rule.scales().into_iter().filter(|&scale| !query.holds(&Expr::known(model, scale))) {
        reasons.push((Cause::NotGiven, format!("{} is not given", wording::input(model, scale))));
    }
    // Several requirements may wait for one fact.
    let mut told = BTreeSet::new();
    reasons.retain(|(_, reason)| told.insert(reason.clone()));
    Idle { rule, met, unmet: reasons.len(), reasons }
}

fn remarks<'a>(model: &'a Model, idle: Vec<Idle<'a>>, read: &BTreeSet<FactId>, target: &Target<'_>) -> Remarks<'a> {
    let name = |fact: FactId| model[fact].name.rule_name.as_str();
    let absent = || read.iter().copied().filter(|&fact| !target.has(fact));
    // `building` is like `city_buildings`, and `trade_size` like `city_size`.
    let are_alike = |given: FactId, other: FactId| match model.shape(given).kind() {
        Some(kind) => model.shape(other).kind() == Some(kind),
        None => name(given).rsplit('_').next() == name(other).rsplit('_').next(),
    };
    let not_read = target
        .given()
        .filter(|&fact| target.filled_by(fact).is_disjoint(read))
        .map(|fact| (name(fact).to_owned(), absent().filter(|&other| are_alike(fact, other)).map(name).collect()));
    let not_given = absent().map(|fact| (name(fact).to_owned(), model.type_of(fact)));
    Remarks { idle, not_given: not_given.collect(), not_read: not_read.collect() }
}
