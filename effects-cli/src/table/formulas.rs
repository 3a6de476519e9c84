//! The table of a `.rules` file's effect. Each cell is what `explain` gives for its facts and arguments.

use std::collections::BTreeSet;

use anyhow::{Context, bail};
use effects_compiler::interpreter::Interpreter;
use effects_compiler::model::{Domain, FactId, Item, MILLION, Model, Sort, Type, Value, Wording};

use super::axis::{self, Axis, Label, Point};
use super::sheet::{self, Amount, Request, Sheet};
use crate::explain::formulas::scene::Scene;
use crate::explain::formulas::words::{self, Call};
use crate::{cells, lookup, uses};

pub fn sheet(interpreter: &Interpreter, request: &Request<'_>) -> anyhow::Result<Sheet> {
    let (model, call) = (interpreter.model(), Call::parse(request.effect)?);
    let item = call.asked_item(model)?;
    let axis = |by: &String| axis_of(model, item, by).with_context(|| format!("in `--by {by}`"));
    let (facts, axes): (Vec<_>, Vec<_>) = request.by.iter().map(axis).collect::<anyhow::Result<_>>()?;

    let mut missed = BTreeSet::new();
    let cells = sheet::cells(&axes, |flags| {
        let own = |is_parameter| {
            axes.iter()
                .zip(flags)
                .filter(move |(axis, _)| axis.is_parameter == is_parameter)
                .map(|(_, flags)| &flags[0])
        };
        let mut scene = Scene::new(interpreter);
        for (option, flag) in request.facts.iter().map(|flag| ("fact", flag)).chain(own(false).map(|flag| ("by", flag)))
        {
            scene.give(flag).with_context(|| format!("in `--{option} {flag}`"))?;
        }
        for flag in request.modifiers {
            scene.put_on(flag).with_context(|| format!("in `--modifier {flag}`"))?;
        }
        let named: Vec<_> = request.arguments.iter().chain(own(true)).cloned().collect();
        let arguments = scene.arguments(item, &call.arguments, &named)?;
        let value = interpreter.query(&scene).read(item, 0, arguments);
        for (actor, fact, _) in scene.missed.take() {
            let name = &model[fact].name.rule_name;
            missed.insert(if actor == 0 { name.clone() } else { format!("{}.{name}", scene.actors[actor]) });
        }
        let ty = model.signature(item).1;
        Ok(if value == Value::None { Amount::Nothing } else { Amount::One(label(model, &value, ty)) })
    })?;
    let effect = model.name_of(item).rule_name.clone();
    let read = uses::facts_read_by(model, item);
    let unread = axes.iter().zip(facts).filter(|(_, fact)| fact.is_some_and(|fact| !read.contains(&fact)));
    let not_read = unread.map(|(axis, _)| axis.name.clone()).collect();
    Ok(Sheet { effect, axes, cells, not_given: missed.into_iter().collect(), not_read })
}

/// With its fact, unless it goes over a parameter of `item`. That wins over a fact whose name differs only in case.
fn axis_of(model: &Model, item: Item, by: &str) -> anyhow::Result<(Option<FactId>, Axis)> {
    let (typed, values) = axis::split(by);
    let is_fact = model.facts.iter().any(|fact| fact.name.rule_name == typed);
    let mut parameters = model.signature(item).0.iter().map(|&parameter| &model[parameter]);
    let parameter = parameters.find(|it| it.name == typed || (!is_fact && lookup::is_like(typed, &it.name)));
    let (fact, name, ty) = if let Some(parameter) = parameter {
        (None, parameter.name.clone(), parameter.ty)
    } else {
        let call = Call::parse(typed)?;
        let fact = lookup::one_of(call.name, model.fact_ids().map(|id| (id, &model[id].name)), "fact or parameter")?;
        let actor = call.actor.map(|actor| format!("{actor}.")).unwrap_or_default();
        let keys = if call.arguments.is_empty() { String::new() } else { format!("({})", call.arguments.join(", ")) };
        (Some(fact), format!("{actor}{}{keys}", model[fact].name.rule_name), model[fact].ty)
    };
    let labels = match values {
        Some(values) => listed(model, values, ty)?,
        None => all(model, &name, ty)?,
    };
    let points = labels.into_iter().map(|label| Point::at(&name, label)).collect();
    Ok((fact, Axis { name, is_parameter: parameter.is_some(), points }))
}

fn listed(model: &Model, values: &str, ty: Type) -> anyhow::Result<Vec<Label>> {
    let mut labels = Vec::new();
    for text in words::list(values) {
        if matches!(ty.sort, Sort::Number(_)) && text != "none" {
            labels.extend(axis::numbers(text)?);
            axis::check_size(labels.len())?;
        } else {
            labels.push(label(model, &words::value(model, text, ty)?, ty));
        }
    }
    Ok(labels)
}

/// Every value of a type. For a set, those are the empty set and each member alone.
fn all(model: &Model, name: &str, ty: Type) -> anyhow::Result<Vec<Label>> {
    let is_closed = |limits: (i64, i64)| Domain::I32.limits.is_some_and(|open| open.0 < limits.0 && limits.1 < open.1);
    let labels = |values: Vec<Value>| values.iter().map(|value| label(model, value, ty)).collect();
    let certain = match ty.sort {
        Sort::Flag => vec![Label::Flag(false), Label::Flag(true)],
        Sort::One(kind) => labels(model[kind].value_ids().map(Value::One).collect()),
        Sort::Set(kind) => {
            labels([Value::set([])].into_iter().chain(model[kind].value_ids().map(|it| Value::set([it]))).collect())
        }
        Sort::Number(Domain { is_whole: true, limits: Some(limits) }) if is_closed(limits) => {
            axis::numbers(&format!("{}..{}", limits.0 / MILLION, limits.1 / MILLION))?
        }
        Sort::Number(_) => {
            let ty = Wording::of_type(model, ty).english(model);
            bail!("the type `{ty}` has too many values; list some, as in `{name}=1..10` or `{name}=0..1:0.25`")
        }
        Sort::Actor | Sort::Nothing | Sort::Error => {
            bail!("`{name}` is an actor; go over one of its facts: `{name}.FACT`")
        }
    };
    Ok(ty.is_optional.then(|| label(model, &Value::None, ty)).into_iter().chain(certain).collect())
}

fn label(model: &Model, value: &Value, ty: Type) -> Label {
    match value {
        Value::Number(number) => Label::Number(*number),
        Value::Flag(flag) => Label::Flag(*flag),
        _ => Label::Text(cells::written(model, value, ty)),
    }
}
