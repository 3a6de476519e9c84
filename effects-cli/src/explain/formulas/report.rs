//! Prints the tree of an explanation, and then what is not in it.

use anyhow::{Context, ensure};
use effects_compiler::explaining::Explainer;
use effects_compiler::interpreter::{Facts, Interpreter, Query};
use effects_compiler::model::{EffectId, Expr, ExprKind, Item, Model, Rule, Sort, Type, Value, VariableId, Wording};
use effects_compiler::source::Sources;
use effects_runtime::Status;

use super::scene::Scene;
use super::words::Call;
use crate::input::place;
use crate::output::{BAD, Output, PLAIN};
use crate::{cells, lookup, wording};

/// The words of the command line.
pub struct Request<'a> {
    /// The effect, or anything else that a formula can read, with its first arguments.
    pub call: &'a str,
    pub arguments: &'a [String],
    pub facts: &'a [String],
    pub modifiers: &'a [String],
    pub is_for_players: bool,
}

pub fn explain(model: Model, sources: &Sources, request: &Request<'_>, output: &mut Output) -> anyhow::Result<()> {
    let interpreter = Interpreter::new(model);
    let (model, call) = (interpreter.model(), Call::parse(request.call)?);
    ensure!(call.actor.is_none(), "an effect is worked out for `self`, so it takes no name before a dot");
    let item = lookup::item(call.name, model, model.items(), "effect")?;
    let mut scene = Scene::new(&interpreter);
    for flag in request.facts {
        scene.give(flag).with_context(|| format!("in `--fact {flag}`"))?;
    }
    for flag in request.modifiers {
        scene.put_on(flag).with_context(|| format!("in `--modifier {flag}`"))?;
    }
    let arguments = scene.arguments(item, &call.arguments, request.arguments)?;

    let tree = Explainer::new(model, sources).item(&scene, item, arguments.clone());
    let tree = if request.is_for_players { format!("{tree}") } else { format!("{tree:#}") };
    tree.lines().for_each(|line| output.line(PLAIN, line));
    if !request.is_for_players {
        let mut report = Report { model, sources, scene: &scene, query: interpreter.query(&scene) };
        if let Item::Effect(effect) = item {
            report.idle_lines(&interpreter, effect, &arguments, output);
        }
        report.missing_facts(output);
    }
    Ok(())
}

struct Report<'a> {
    model: &'a Model,
    sources: &'a Sources,
    scene: &'a Scene<'a>,
    query: Query<'a, Scene<'a>>,
}

impl Report<'_> {
    fn idle_lines(&mut self, interpreter: &Interpreter, effect: EffectId, arguments: &[Value], output: &mut Output) {
        let (model, instances) = (self.model, self.scene.instances(0));
        let terms = self.query.account(effect, 0, arguments.to_vec()).map(|account| account.terms).unwrap_or_default();
        let own: Vec<_> = model[effect].parameters.iter().copied().zip(arguments.iter().cloned()).collect();
        let mut idle = Vec::new();
        for (position, rule) in interpreter.rules(effect).enumerate() {
            // A modifier that is not on has no line to speak of.
            let on = instances.iter().enumerate().filter(|(_, instance)| Some(instance.modifier) == rule.modifier);
            for instance in on.map(Some).chain(rule.modifier.is_none().then_some(None)) {
                let mut bindings = own.clone();
                if let Some((_, instance)) = instance {
                    let modifier = &model[instance.modifier];
                    bindings.extend(modifier.parameters.iter().copied().zip(instance.arguments.iter().cloned()));
                    bindings.push((modifier.stacks, Value::whole(instance.stacks)));
                }
                let term =
                    terms.iter().find(|term| term.position == position && term.instance == instance.map(|on| on.0));
                let reason = match term.map(|term| term.status) {
                    Some(Status::Overridden) => "an override beats it".to_owned(),
                    Some(Status::Outranked) => "a stronger line of its group counts in its place".to_owned(),
                    Some(_) => continue,
                    None => self.failure(rule, &bindings),
                };
                idle.push((rule, reason));
            }
        }
        if !idle.is_empty() {
            output.heading("Lines that do not count");
        }
        for (rule, reason) in idle {
            output.placed(PLAIN, format!("  {}", wording::line(model, rule)), &place(self.sources, rule.span));
            output.line(BAD, format!("      {reason}"));
        }
    }

    /// The first condition that fails, with the values of what it reads.
    fn failure(&mut self, rule: &Rule, bindings: &[(VariableId, Value)]) -> String {
        let model = self.model;
        let mut conditions = rule.requirements.iter().map(|requirement| &requirement.condition);
        let failed = conditions.find(|condition| self.query.evaluate(condition, 0, bindings) != Value::Flag(true));
        let mut reads = Vec::new();
        outermost_reads(failed.unwrap_or(&rule.value), &mut reads);
        let told = |read: &Expr| {
            let value = self.query.evaluate(read, 0, bindings);
            format!("{} is {}", Wording::of_expr(model, read).english(model), self.written(&value, read.ty()))
        };
        let values: Vec<_> = reads.into_iter().map(told).collect();
        let reason = match failed {
            Some(condition) => format!("failed: {}", Wording::of_condition(model, condition).english(model)),
            None => "its value is none".to_owned(),
        };
        if values.is_empty() { reason } else { format!("{reason}, because {}", values.join(" and ")) }
    }

    fn missing_facts(&mut self, output: &mut Output) {
        let (model, missed) = (self.model, self.scene.missed.take());
        if !missed.is_empty() {
            output.heading("Facts that it reads, and that were not given");
        }
        for (actor, fact, keys) in missed {
            let keys: Vec<_> = keys.into_iter().map(Value::One).collect();
            let names: Vec<_> =
                keys.iter().zip(&model[fact].parameters).map(|(key, &id)| self.written(key, model[id].ty)).collect();
            let names = if names.is_empty() { String::new() } else { format!("({})", names.join(", ")) };
            let owner = if actor == 0 { String::new() } else { format!("{}.", self.scene.actors[actor]) };
            let value = self.query.read(Item::Fact(fact), actor, keys);
            output.line(
                PLAIN,
                format!("  {owner}{}{names} = {}", model[fact].name.rule_name, self.written(&value, model[fact].ty)),
            );
        }
    }

    fn written(&self, value: &Value, ty: Type) -> String {
        match (value, ty.sort) {
            (Value::Actor(actor), Sort::Actor) => self.scene.actors[*actor].clone(),
            _ => cells::written(self.model, value, ty),
        }
    }
}

/// What `expr` reads, each once. It does not look into arguments, and takes a fold as a whole.
fn outermost_reads<'a>(expr: &'a Expr, reads: &mut Vec<&'a Expr>) {
    match expr.kind() {
        ExprKind::Read { .. } | ExprKind::Variable(_) | ExprKind::Attribute { .. } | ExprKind::Fold { .. } => {
            reads.extend((!reads.contains(&expr)).then_some(expr));
        }
        ExprKind::Apply(..) | ExprKind::If { .. } => expr.each_child(|child| outermost_reads(child, reads)),
        ExprKind::Constant(_) | ExprKind::Asked | ExprKind::Error => {}
    }
}
