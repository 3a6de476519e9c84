//! The actors that the flags describe.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};

use anyhow::{Context, bail, ensure};
use effects_compiler::interpreter::{Facts, Instance, Interpreter, NoFacts};
use effects_compiler::model::{Again, FactId, Item, Model, Ratio, Sort, Value, ValueId, VariableId, Wording};
use effects_runtime::support::Standing;

use super::words::{self, Call};
use crate::lookup;

/// An actor, a fact and its keys.
pub type Entry = (usize, FactId, Vec<ValueId>);

pub struct Scene<'a> {
    interpreter: &'a Interpreter,
    model: &'a Model,
    /// Their names. The first is `self`.
    pub actors: Vec<String>,
    facts: BTreeMap<Entry, Value>,
    instances: Vec<(usize, Instance)>,
    /// What was asked for, and not given.
    pub missed: RefCell<BTreeSet<Entry>>,
}

impl<'a> Scene<'a> {
    pub fn new(interpreter: &'a Interpreter) -> Self {
        let (facts, instances, missed) = Default::default();
        Self { interpreter, model: interpreter.model(), actors: vec!["self".to_owned()], facts, instances, missed }
    }

    /// The facts that the flags give.
    pub fn given(&self) -> impl Iterator<Item = &Entry> {
        self.facts.keys()
    }

    /// `Level=3`, `foe.Score(Dex)=14`, or `Mounted` for a flag.
    pub fn give(&mut self, flag: &str) -> anyhow::Result<()> {
        let model = self.model;
        let (call, text) = flag.split_once('=').map_or((flag, None), |(call, text)| (call, Some(text)));
        let call = Call::parse(call)?;
        let id = lookup::one_of(call.name, model.fact_ids().map(|id| (id, &model[id].name)), "fact")?;
        let (fact, actor) = (&model[id], self.actor(call.actor));
        ensure!(actor == 0 || !fact.is_world, "`{}` is a world fact, which belongs to no actor", call.name);
        let keys = self.values(Item::Fact(id), &fact.parameters, &call.arguments)?;
        let keys =
            keys.into_iter().filter_map(|key| if let Value::One(key) = key { Some(key) } else { None }).collect();
        let text = text.or((fact.ty.sort == Sort::Flag).then_some("true"));
        let value =
            words::value(model, text.with_context(|| format!("`{}` needs `=` and a value", call.name))?, fact.ty)?;
        ensure!(self.facts.insert((actor, id, keys), value).is_none(), "`{}` is given twice", call.name);
        Ok(())
    }

    /// `Brute(9)`, or `foe.Poison:3` for three stacks.
    pub fn put_on(&mut self, flag: &str) -> anyhow::Result<()> {
        let model = self.model;
        let (call, stacks) = flag.rsplit_once(':').filter(|(_, stacks)| !stacks.contains(')')).unwrap_or((flag, "1"));
        let call = Call::parse(call)?;
        let id = lookup::one_of(call.name, model.modifier_ids().map(|id| (id, &model[id].name)), "modifier")?;
        let (modifier, actor) = (&model[id], self.actor(call.actor));
        let arguments = self.values(Item::Modifier(id), &modifier.parameters, &call.arguments)?;

        let bindings: Vec<_> = modifier.parameters.iter().copied().zip(arguments.iter().cloned()).collect();
        let most = match self.interpreter.query(&NoFacts).evaluate(&modifier.most_stacks, 0, &bindings) {
            Value::Number(most) => most.max(Ratio::ONE),
            _ => Ratio::ONE,
        };
        let count = stacks.trim().parse().ok().filter(|&count: &i32| count >= 1 && Ratio::whole(count.into()) <= most);
        let stacks = count.with_context(|| format!("`{stacks}` is no number of stacks from 1 to {most}"))?;
        let is_on = self.instances.iter().any(|(holder, instance)| *holder == actor && instance.modifier == id);
        if is_on && modifier.again != Again::Separate && !modifier.is_per_source {
            bail!("an actor has only one instance of `{0}`; give any stacks after it, as in `{0}:2`", call.name);
        }
        self.instances.push((actor, Instance { modifier: id, stacks, arguments, standing: Standing::default() }));
        Ok(())
    }

    /// The arguments of `item`: the first in `written`, and others by `named`, which holds `name=value`.
    ///
    /// An actor that is left out is the one of that name. Anything else that is optional is then `none`.
    pub fn arguments(&mut self, item: Item, written: &[&str], named: &[String]) -> anyhow::Result<Vec<Value>> {
        let (model, described) = (self.model, self.actors.clone());
        let (parameters, heading) = (model.signature(item).0, Wording::of_heading(model, item).english(model));
        ensure!(written.len() <= parameters.len(), "there are too many arguments for `{heading}`");
        let mut texts: Vec<_> = (0..parameters.len()).map(|position| written.get(position).copied()).collect();
        for flag in named {
            let (name, text) = flag.split_once('=').with_context(|| format!("`--arg {flag}` needs `=` and a value"))?;
            let position = parameters.iter().position(|&parameter| lookup::is_like(name, &model[parameter].name));
            let position = position.with_context(|| format!("`{heading}` has no parameter `{name}`"))?;
            ensure!(texts[position].replace(text).is_none(), "`{name}` is given twice");
        }
        let mut arguments = Vec::new();
        for (parameter, text) in parameters.iter().map(|&id| &model[id]).zip(texts) {
            let (name, ty) = (&parameter.name, parameter.ty);
            arguments.push(match text.map(str::trim) {
                None if ty.sort == Sort::Actor && (!ty.is_optional || described.contains(name)) => {
                    Value::Actor(self.actor(Some(name)))
                }
                None if ty.is_optional => Value::None,
                None => bail!("`{heading}` needs `{name}`: write it in brackets, or as `--arg {name}=...`"),
                Some(text) if ty.sort == Sort::Actor && text != "none" => Value::Actor(self.actor(Some(text))),
                Some(text) => words::value(model, text, ty).with_context(|| format!("for `{name}`"))?,
            });
        }
        // A misspelt actor would otherwise be silently ignored.
        if let Some(unread) = (1..described.len()).find(|&actor| !arguments.contains(&Value::Actor(actor))) {
            bail!("the actor `{}` is no argument of `{heading}`", described[unread]);
        }
        Ok(arguments)
    }

    fn values(&self, item: Item, parameters: &[VariableId], written: &[&str]) -> anyhow::Result<Vec<Value>> {
        let model = self.model;
        let heading = Wording::of_heading(model, item).english(model);
        ensure!(parameters.len() == written.len(), "give one value for each parameter of `{heading}`");
        parameters
            .iter()
            .zip(written)
            .map(|(&parameter, text)| words::value(model, text, model[parameter].ty))
            .collect()
    }

    fn actor(&mut self, name: Option<&str>) -> usize {
        let name = name.unwrap_or("self");
        self.actors.iter().position(|known| known == name).unwrap_or_else(|| {
            self.actors.push(name.to_owned());
            self.actors.len() - 1
        })
    }
}

impl Facts for Scene<'_> {
    fn fact(&self, actor: usize, fact: FactId, keys: &[ValueId]) -> Option<Value> {
        let entry = (actor, fact, keys.to_vec());
        let value = self.facts.get(&entry).cloned();
        self.missed.borrow_mut().extend(value.is_none().then_some(entry));
        value
    }

    fn instances(&self, actor: usize) -> Vec<Instance> {
        self.instances.iter().filter(|(holder, _)| *holder == actor).map(|(_, instance)| instance.clone()).collect()
    }
}
