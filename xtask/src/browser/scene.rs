//! Random actors, whose facts are rolled when they are first asked for.

use std::cell::RefCell;
use std::collections::BTreeMap;

use effects_compiler::dialect::RealGames;
use effects_compiler::interpreter::{Facts, Instance, Interpreter, NoFacts};
use effects_compiler::model::{
    Again, Domain, EffectId, FactId, Input, ModifierId, Sort, Type, Value, ValueId, VariableId,
};
use effects_runtime::support::Standing;
use rand::RngExt;
use rand::seq::{IndexedRandom, IteratorRandom};
use serde_json::json;

use super::dice::{Dice, Named};

/// An actor, a fact and its keys.
type Entry = (usize, FactId, Vec<ValueId>);

/// What all the scenes of one effect share.
pub struct Stage<'a> {
    pub interpreter: &'a Interpreter,
    pub games: Option<&'a RealGames>,
    pub effect: EffectId,
    pub named: Named,
    pub dice: RefCell<Dice>,
}

#[derive(Clone)]
pub struct Scene<'a> {
    stage: &'a Stage<'a>,
    /// Whether it has only what the form's controls can say. They offer no absent fact that a game always gives.
    is_for_controls: bool,
    pub arguments: Vec<Value>,
    facts: RefCell<BTreeMap<Entry, Value>>,
    pub instances: Vec<(usize, Instance)>,
    /// What has been asked for since this was last cleared.
    pub asked: RefCell<Vec<Entry>>,
}

impl<'a> Scene<'a> {
    pub fn new(stage: &'a Stage<'a>, is_for_controls: bool) -> Self {
        let (arguments, facts, instances, asked) = Default::default();
        let mut scene = Self { stage, is_for_controls, arguments, facts, instances, asked };
        let count = stage.interpreter.model()[stage.effect].parameters.len();
        scene.arguments = (0..count).map(|position| scene.argument(position, &stage.named)).collect();
        for actor in 0..scene.actors().len() {
            for _ in 0..stage.roll(|dice| dice.0.random_range(0..6)) {
                let modifier = stage.roll(|dice| stage.named.modifiers.iter().choose(&mut dice.0));
                modifier.inspect(|&&modifier| scene.put_on(actor, modifier, &stage.named));
            }
        }
        if is_for_controls {
            scene.widen();
        }
        scene
    }

    /// What goes before the name of each one's facts.
    fn actors(&self) -> Vec<String> {
        let model = self.stage.interpreter.model();
        let parameters = model[self.stage.effect].parameters.iter().map(|&parameter| &model[parameter]);
        let others = parameters.filter(|parameter| parameter.ty.sort == Sort::Actor);
        [String::new()].into_iter().chain(others.map(|parameter| format!("{}.", parameter.name))).collect()
    }

    fn argument(&self, position: usize, named: &Named) -> Value {
        let model = self.stage.interpreter.model();
        let types: Vec<_> = model[self.stage.effect].parameters.iter().map(|&parameter| model[parameter].ty).collect();
        self.stage.roll(|dice| match types[position].sort {
            Sort::Actor if types[position].is_optional && dice.one_in(4) => Value::None,
            Sort::Actor => Value::Actor(types[..=position].iter().filter(|ty| ty.sort == Sort::Actor).count()),
            _ => dice.value(model, types[position], named),
        })
    }

    /// The new instance is the last.
    pub fn put_on(&mut self, actor: usize, id: ModifierId, named: &Named) {
        let (stage, model) = (self.stage, self.stage.interpreter.model());
        let modifier = &model[id];
        if modifier.again != Again::Separate && !modifier.is_per_source {
            self.instances.retain(|(holder, instance)| (*holder, instance.modifier) != (actor, id));
        }
        let roll =
            |&parameter: &VariableId| (parameter, stage.roll(|dice| dice.value(model, model[parameter].ty, named)));
        let bindings: Vec<_> = modifier.parameters.iter().map(roll).collect();
        let most = match stage.interpreter.query(&NoFacts).evaluate(&modifier.most_stacks, 0, &bindings) {
            Value::Number(most) => i32::try_from((most.numerator() / most.denominator()).clamp(1, 12)).unwrap_or(1),
            _ => 1,
        };
        let stacks = stage.roll(|dice| dice.0.random_range(1..=most));
        let arguments = bindings.into_iter().map(|(_, argument)| argument).collect();
        self.instances.push((actor, Instance { modifier: id, stacks, arguments, standing: Standing::default() }));
    }

    /// Changes an argument, or one of the facts that have been asked for.
    pub fn change(&mut self, named: &Named) {
        let (stage, asked) = (self.stage, self.asked.take());
        let position = stage.roll(|dice| (0..self.arguments.len()).choose(&mut dice.0));
        let entry = stage.roll(|dice| asked.choose(&mut dice.0).filter(|_| position.is_none() || !dice.one_in(3)));
        if let Some(entry) = entry {
            let (ty, old) = (self.type_of(entry), self.facts.borrow()[entry].clone());
            let new = stage.roll(|dice| dice.changed(stage.interpreter.model(), ty, &old, named));
            self.facts.get_mut().insert(entry.clone(), new);
        } else if let Some(position) = position {
            self.arguments[position] = self.argument(position, named);
        }
    }

    fn type_of(&self, (_, fact, keys): &Entry) -> Type {
        let model = self.stage.interpreter.model();
        let mut ty = model[*fact].ty;
        ty.is_optional &= model.has_formulas || !self.is_for_controls;
        if let (Some(games), Sort::Number(_)) = (self.stage.games, ty.sort) {
            let limits = games.scale(keys.first().map_or(Input::Fact(*fact), |&key| Input::Entry(*fact, key))).limits;
            ty.sort = Sort::Number(Domain::whole(*limits.start(), *limits.end()));
        }
        ty
    }

    /// The controls keep each set within the wider ones.
    fn widen(&self) {
        let inclusions = RealGames::inclusions(self.stage.interpreter.model(), true);
        for &(narrow, wide) in inclusions.iter().cycle().take(inclusions.len().pow(2)) {
            if let (Some(Value::Set(few)), Some(Value::Set(many))) =
                (self.fact(0, narrow, &[]), self.fact(0, wide, &[]))
            {
                let both = Value::set(few.iter().chain(many.iter()).copied());
                self.facts.borrow_mut().insert((0, wide, Vec::new()), both);
            }
        }
    }

    /// The fields and the modifiers, by the names that an address has for them.
    pub fn json(&self) -> serde_json::Value {
        let (model, actors) = (self.stage.interpreter.model(), self.actors());
        let spelt = |value: &Value, ty: Type| {
            let name = |member: &ValueId| ty.kind().map_or("", |kind| &*model[kind][*member].ident);
            match value {
                Value::None => "none".to_owned(),
                Value::Number(number) => number.to_string(),
                Value::Flag(true) | Value::Actor(_) => "yes".to_owned(),
                Value::Flag(false) => "no".to_owned(),
                Value::One(member) => name(member).to_owned(),
                Value::Set(members) => members.iter().map(name).collect::<Vec<_>>().join(","),
            }
        };
        let passed = |parameters: &[VariableId], arguments: &[Value]| -> Vec<(String, String)> {
            let parameters = parameters.iter().map(|&parameter| &model[parameter]);
            parameters.zip(arguments).map(|(to, value)| (to.name.clone(), spelt(value, to.ty))).collect()
        };
        let mut fields = passed(&model[self.stage.effect].parameters, &self.arguments);
        for ((actor, id, keys), value) in self.facts.borrow().iter() {
            let fact = &model[*id];
            let keys: Vec<_> = keys.iter().map(|&key| Value::One(key)).collect();
            let keys: Vec<_> = passed(&fact.parameters, &keys).into_iter().map(|(_, key)| key).collect();
            let keys = if keys.is_empty() { String::new() } else { format!("({})", keys.join(",")) };
            let key = format!("{}{}{keys}", actors[*actor], fact.name.rule_name);
            fields.extend(self.stage.named.facts.contains(id).then(|| (key, spelt(value, fact.ty))));
        }
        let modifiers = self.instances.iter().map(|(actor, instance)| {
            let (modifier, owner) = (&model[instance.modifier], &actors[*actor]);
            let arguments = passed(&modifier.parameters, &instance.arguments);
            json!({ "owner": owner, "name": modifier.name.rule_name, "arguments": arguments, "stacks": instance.stacks })
        });
        json!({ "fields": fields, "modifiers": modifiers.collect::<Vec<_>>(), "isForControls": self.is_for_controls })
    }
}

impl Stage<'_> {
    pub fn roll<T>(&self, roll: impl FnOnce(&mut Dice) -> T) -> T {
        roll(&mut self.dice.borrow_mut())
    }
}

impl Facts for Scene<'_> {
    fn fact(&self, actor: usize, fact: FactId, keys: &[ValueId]) -> Option<Value> {
        let (stage, entry) = (self.stage, (actor, fact, keys.to_vec()));
        let roll = || stage.roll(|dice| dice.value(stage.interpreter.model(), self.type_of(&entry), &stage.named));
        let value = self.facts.borrow_mut().entry(entry.clone()).or_insert_with(roll).clone();
        self.asked.borrow_mut().push(entry);
        Some(value)
    }

    fn instances(&self, actor: usize) -> Vec<Instance> {
        self.instances.iter().filter(|(holder, _)| *holder == actor).map(|(_, instance)| instance.clone()).collect()
    }
}
