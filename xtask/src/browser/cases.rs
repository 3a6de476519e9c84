//! Random cases for each effect's form, with the interpreter's answer and the game's tooltip.

use std::cell::RefCell;
use std::collections::BTreeSet;

use anyhow::Context;
use effects_compiler::dialect::RealGames;
use effects_compiler::explaining::Explainer;
use effects_compiler::interpreter::Interpreter;
use effects_compiler::model::{Condition, Expr, ExprKind, Item, Model, Rule, Type, Value};
use effects_compiler::source::Sources;
use effects_compiler::text::printable;
use serde_json::json;

use super::dice::{Dice, Named};
use super::scene::{Scene, Stage};

/// For each effect, beside a case for each rule that none of these makes hold.
const CASES_FOR_THE_ADDRESS: usize = 12;
const CASES_FOR_THE_CONTROLS: usize = 2;
/// How many changes may be tried to make one rule hold.
const MOST_CHANGES: usize = 300;

/// Each effect that something can change, with its cases and with how many of its rules hold in one.
pub fn of(model: &Model, sources: &Sources, games: Option<&RealGames>, seed: u64) -> anyhow::Result<serde_json::Value> {
    let (interpreter, explainer) = (Interpreter::new(model.clone()), Explainer::new(model, sources));
    let mut effects = Vec::new();
    for effect in model.effect_ids() {
        let rules: Vec<_> = interpreter.rules(effect).collect();
        if rules.is_empty() && matches!(model[effect].base.kind(), ExprKind::Constant(_)) {
            continue;
        }
        let mut named = Named::default();
        named.follow(&interpreter, vec![Item::Effect(effect)]);
        let is_fixed = named.facts.is_empty() && named.modifiers.is_empty() && model[effect].parameters.is_empty();
        let dice = RefCell::new(Dice::new((seed << 32) + effect.0 as u64));
        let stage = Stage { interpreter: &interpreter, games, effect, named, dice };

        let (mut cases, mut held) = (Vec::new(), BTreeSet::new());
        for number in 0..if is_fixed { 1 } else { CASES_FOR_THE_ADDRESS + CASES_FOR_THE_CONTROLS } {
            cases.push(case(&stage, &explainer, &Scene::new(&stage, number >= CASES_FOR_THE_ADDRESS), &mut held)?);
        }
        for (position, rule) in rules.iter().enumerate() {
            if !held.contains(&position) {
                cases.push(case(&stage, &explainer, &scene_for(&stage, rule), &mut held)?);
            }
        }
        let name = &model[effect].name.ident;
        effects.push(json!({ "name": name, "rules": rules.len(), "held": held.len(), "cases": cases }));
    }
    Ok(effects.into())
}

/// Adds the positions of the rules that hold to `held`.
fn case(
    stage: &Stage<'_>,
    explainer: &Explainer<'_>,
    scene: &Scene<'_>,
    held: &mut BTreeSet<usize>,
) -> anyhow::Result<serde_json::Value> {
    let model = stage.interpreter.model();
    let account = stage.interpreter.query(scene).account(stage.effect, 0, scene.arguments.clone());
    let account = account.context("an argument is missing")?;
    held.extend(account.terms.iter().map(|term| term.position));
    let tree = explainer.item(scene, Item::Effect(stage.effect), scene.arguments.clone());
    // Below its rules, the form has plainer words for the facts of a section file.
    let tooltip = if model.has_formulas { format!("{tree}") } else { format!("{tree:.1}") };
    let mut case = scene.json();
    case["amount"] = in_words(model, &account.value, model[stage.effect].ty).into();
    case["lines"] = tooltip.lines().skip(1).collect();
    case["depth"] = (!model.has_formulas).then_some(1).into();
    Ok(case)
}

fn in_words(model: &Model, value: &Value, ty: Type) -> String {
    match (value, ty.kind()) {
        (Value::Number(number), _) => number.to_string(),
        (Value::Flag(flag), _) => if *flag { "yes" } else { "no" }.to_owned(),
        (Value::One(member), Some(kind)) => printable(&model[kind][*member].label),
        (Value::Set(members), Some(kind)) if !members.is_empty() => {
            members.iter().map(|&member| printable(&model[kind][member].label)).collect::<Vec<_>>().join(", ")
        }
        _ => "none".to_owned(),
    }
}

/// Changes what the first failing test reads, and keeps each change after which no fewer tests hold.
fn scene_for<'a>(stage: &'a Stage<'a>, rule: &Rule) -> Scene<'a> {
    let condition = rule.condition();
    let tests =
        if let Condition::All(parts) = condition.as_condition() { parts } else { std::slice::from_ref(&condition) };
    let mut scene = Scene::new(stage, false);
    rule.modifier.inspect(|&modifier| scene.put_on(0, modifier, &stage.named));
    let failing =
        |scene: &Scene<'_>| -> Vec<_> { tests.iter().filter(|test| !holds(stage, rule, scene, test)).collect() };
    let mut failures = failing(&scene);
    for _ in 0..MOST_CHANGES {
        let Some(test) = failures.first() else { break };
        let (mut changed, mut named) = (scene.clone(), Named::default());
        let items = named.add(test);
        if stage.roll(|dice| dice.one_in(2)) {
            named.follow(stage.interpreter, items);
        }
        changed.asked.take();
        holds(stage, rule, &changed, test);
        changed.change(&named);
        if stage.roll(|dice| dice.one_in(4)) {
            for &modifier in named.modifiers.iter().take(1).chain(&rule.modifier) {
                changed.put_on(0, modifier, &named);
            }
            changed.instances.drain(..changed.instances.len().saturating_sub(8));
        }
        let now_failing = failing(&changed);
        if now_failing.len() <= failures.len() {
            (scene, failures) = (changed, now_failing);
        }
    }
    scene
}

/// The last instance is that of the rule's modifier, if it has one.
fn holds(stage: &Stage<'_>, rule: &Rule, scene: &Scene<'_>, test: &Expr) -> bool {
    let model = stage.interpreter.model();
    let mut bindings: Vec<_> = model[stage.effect].parameters.iter().copied().zip(scene.arguments.clone()).collect();
    if let (Some(modifier), Some((_, instance))) = (rule.modifier, scene.instances.last()) {
        bindings.extend(model[modifier].parameters.iter().copied().zip(instance.arguments.clone()));
        bindings.push((model[modifier].stacks, Value::whole(instance.stacks)));
    }
    stage.interpreter.query(scene).evaluate(test, 0, &bindings) == Value::Flag(true)
}
