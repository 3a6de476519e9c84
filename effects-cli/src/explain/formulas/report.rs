//! Prints the tree of an explanation, and then what is not in it.

use anyhow::Context;
use effects_compiler::explaining::Explainer;
use effects_compiler::interpreter::{Facts, Interpreter, Query};
use effects_compiler::model::{EffectId, Expr, ExprKind, Item, Model, Rule, Sort, Type, Value, VariableId, Wording};
use effects_compiler::source::Sources;
use effects_runtime::Status;
use serde_json::json;

use super::scene::{Entry, Scene};
use super::tree;
use super::words::Call;
use crate::explain::remarks::{Cause, Idle, Remarks};
use crate::explain::request::Request;
use crate::json::{self, Format};
use crate::output::{Output, PLAIN};
use crate::{cells, uses};

pub fn explain(model: Model, sources: &Sources, request: &Request, output: &mut Output) -> anyhow::Result<()> {
    let interpreter = Interpreter::new(model);
    let (model, call) = (interpreter.model(), Call::parse(&request.effect)?);
    let item = call.asked_item(model)?;
    let mut scene = Scene::new(&interpreter);
    for flag in &request.fact {
        scene.give(flag).with_context(|| format!("in `--fact {flag}`"))?;
    }
    for flag in &request.modifier {
        scene.put_on(flag).with_context(|| format!("in `--modifier {flag}`"))?;
    }
    let arguments = scene.arguments(item, &call.arguments, &request.arg)?;

    let tree = Explainer::new(model, sources).item(&scene, item, arguments.clone());
    let mut report = Report { interpreter: &interpreter, model, scene: &scene, query: interpreter.query(&scene) };
    let remarks = (!request.tooltip).then(|| report.remarks(item, &arguments));
    if request.format == Format::Json {
        let root = if request.tooltip { tree.tooltip() } else { tree.everything() };
        let name = &model.name_of(item).rule_name;
        let mut object = json!({ "effect": name, "value": tree::value(root.value()), "tree": tree::node(root) });
        if let Some(remarks) = remarks {
            object = remarks.json(object, model, sources);
        }
        json::print(object, output);
        return Ok(());
    }
    let tree = if request.tooltip { format!("{tree}") } else { format!("{tree:#}") };
    tree.lines().for_each(|line| output.line(PLAIN, line));
    if let Some(remarks) = remarks {
        remarks.print(model, sources, request.all, output);
    }
    Ok(())
}

struct Report<'a> {
    interpreter: &'a Interpreter,
    model: &'a Model,
    scene: &'a Scene<'a>,
    query: Query<'a, Scene<'a>>,
}

impl<'a> Report<'a> {
    fn remarks(&mut self, item: Item, arguments: &[Value]) -> Remarks<'a> {
        let (model, scene) = (self.model, self.scene);
        let idle = if let Item::Effect(effect) = item { self.idle_lines(effect, arguments) } else { Vec::new() };
        let not_given = scene.missed.take().into_iter().map(|entry| {
            let (actor, fact, keys) = &entry;
            let value = self.query.read(Item::Fact(*fact), *actor, keys.iter().copied().map(Value::One).collect());
            (self.entry(&entry), self.written(&value, model[*fact].ty))
        });
        let not_given = not_given.collect();
        let read = uses::facts_read_by(model, item);
        let not_read = scene.given().filter(|(_, fact, _)| !read.contains(fact));
        Remarks { idle, not_given, not_read: not_read.map(|entry| (self.entry(entry), Vec::new())).collect() }
    }

    fn idle_lines(&mut self, effect: EffectId, arguments: &[Value]) -> Vec<Idle<'a>> {
        let (model, instances) = (self.model, self.scene.instances(0));
        let terms = self.query.account(effect, 0, arguments.to_vec()).map(|account| account.terms).unwrap_or_default();
        let own: Vec<_> = model[effect].parameters.iter().copied().zip(arguments.iter().cloned()).collect();
        let mut idle = Vec::new();
        for (position, rule) in self.interpreter.rules(effect).enumerate() {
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
                let (reason, unmet) = match term.map(|term| term.status) {
                    Some(Status::Overridden) => ((Cause::Overridden, "an override beats it".to_owned()), 0),
                    Some(Status::Outranked) => {
                        ((Cause::Outranked, "a stronger line of its group counts in its place".to_owned()), 0)
                    }
                    Some(_) => continue,
                    None => (self.failure(rule, &bindings), self.count_unmet(rule, &bindings).max(1)),
                };
                let met = rule.requirements.len().saturating_sub(unmet);
                idle.push(Idle { rule, reasons: vec![reason], met, unmet });
            }
        }
        idle
    }

    /// The effect stops at the first condition that fails, so the facts that the others lack are not missed.
    fn count_unmet(&self, rule: &Rule, bindings: &[(VariableId, Value)]) -> usize {
        let (missed, mut query) = (self.scene.missed.take(), self.interpreter.query(self.scene));
        let conditions = rule.requirements.iter().map(|requirement| &requirement.condition);
        let count = conditions.filter(|condition| query.evaluate(condition, 0, bindings) != Value::Flag(true)).count();
        self.scene.missed.replace(missed);
        count
    }

    /// The first condition that fails, with the values of what it reads.
    fn failure(&mut self, rule: &Rule, bindings: &[(VariableId, Value)]) -> (Cause, String) {
        let model = self.model;
        let mut conditions = rule.requirements.iter().map(|requirement| &requirement.condition);
        let failed = conditions.find(|condition| self.query.evaluate(condition, 0, bindings) != Value::Flag(true));
        let mut reads = Vec::new();
        outermost_reads(failed.unwrap_or(&rule.value), &mut reads);
        let mut cause = Cause::Failed;
        let told = |read: &Expr| {
            let value = self.query.evaluate(read, 0, bindings);
            let (name, value) = (Wording::of_expr(model, read).english(model), self.written(&value, read.ty()));
            if self.is_fact_not_given(read, bindings) {
                cause = Cause::NotGiven;
                return format!("{name} is {value} (not given)");
            }
            format!("{name} is {value}")
        };
        let values: Vec<_> = reads.into_iter().map(told).collect();
        let reason = match failed {
            Some(condition) => format!("failed: {}", Wording::of_condition(model, condition).english(model)),
            None => "its value is none".to_owned(),
        };
        (cause, if values.is_empty() { reason } else { format!("{reason}, because {}", values.join(" and ")) })
    }

    fn is_fact_not_given(&mut self, read: &Expr, bindings: &[(VariableId, Value)]) -> bool {
        let ExprKind::Read { item: Item::Fact(fact), actor, arguments } = read.kind() else { return false };
        let mut evaluate = |expr| self.query.evaluate(expr, 0, bindings);
        let actor = match actor.as_ref().map(&mut evaluate) {
            None => 0,
            Some(Value::Actor(actor)) => actor,
            // No flag speaks of that actor.
            Some(_) => return true,
        };
        let key = |argument| if let Value::One(key) = evaluate(argument) { Some(key) } else { None };
        let keys: Option<Vec<_>> = arguments.iter().map(key).collect();
        keys.is_some_and(|keys| self.scene.given().all(|given| (given.0, given.1, &given.2) != (actor, *fact, &keys)))
    }

    /// `foe.Ward(Fire)`.
    fn entry(&self, (actor, fact, keys): &Entry) -> String {
        let (model, fact) = (self.model, &self.model[*fact]);
        let names: Vec<_> =
            keys.iter().zip(&fact.parameters).map(|(&key, &id)| self.written(&Value::One(key), model[id].ty)).collect();
        let names = if names.is_empty() { String::new() } else { format!("({})", names.join(", ")) };
        let owner = if *actor == 0 { String::new() } else { format!("{}.", self.scene.actors[*actor]) };
        format!("{owner}{}{names}", fact.name.rule_name)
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
