//! `bevy_gauge`, which keeps each entity's stats in a graph, and works them out again when an input changes.
//!
//! Each fact is an attribute, and each rule a modifier with an expression. An effect is built as its docs
//! build one, from parts that are added, increased and multiplied. Its numbers are `f32`, so the parts are
//! kept whole, or in halves and quarters, and the one division comes last. Reads go by `AttributeId`, and all
//! writes of a pass share one `AttributesMut`, with no schedule running.
//!
//! Version 0.5.1 visits an attribute only once after a change, so one that the change reaches by two paths can
//! be left stale. Just those, and what reads them, are evaluated again in order, and that is timed too.

use std::collections::HashMap;

use bevy::app::App;
use bevy::ecs::entity::Entity;
use bevy::ecs::system::SystemState;
use bevy_gauge::attribute_id::{AttributeId, Interner};
use bevy_gauge::expr::Dependency;
use bevy_gauge::prelude::{Attributes, AttributesMut, AttributesPlugin, Expr, Modifier, ReduceFn};
use effects_compiler::model::Model;
use effects_runtime::Ruleset;

use crate::formula::{self, Formula, Rivals, Sum, Term};
use crate::layout::{Absence, Layout, Operators};

const OPERATORS: Operators = Operators {
    slot: |position| format!("fact{position}"),
    // It has no bit masks, so each member of a set is an attribute.
    meets: |member, _| member.to_owned(),
    not: |inner| format!("({inner} == 0)"),
    and: "&&",
    or: "||",
};

pub struct Gauge {
    app: App,
    writer: SystemState<AttributesMut<'static, 'static>>,
    effects: Vec<AttributeId>,
    subjects: Vec<Subject>,
}

struct Subject {
    entity: Entity,
    changes: Vec<Change>,
}

struct Change {
    fact: String,
    /// The value after the change, and the one before.
    values: [f32; 2],
    maybe_stale: Vec<AttributeId>,
}

struct Attribute {
    name: String,
    reduce: ReduceFn,
    modifiers: Vec<Expr>,
}

impl Gauge {
    /// Spawns an entity for each target in `before`.
    pub fn new<R: Ruleset>(model: &Model, before: &[R::Target], after: &[R::Target]) -> anyhow::Result<Self> {
        let mut app = App::new();
        app.add_plugins(AttributesPlugin);
        let mut layout = Layout::new(model, 1, Absence::Never);
        let formulas = formula::all(&OPERATORS, &mut layout)?;
        let mut attributes = Vec::new();
        for effect in formula::in_order(&model.reads(), &model.effect_ids().collect::<Vec<_>>()) {
            for (name, reduce, modifiers) in parts(&format!("e{}", effect.0), &formulas[effect.0]) {
                let modifiers = modifiers.iter().map(|source| Expr::compile(source, None)).collect::<Result<_, _>>()?;
                attributes.push(Attribute { name, reduce, modifiers });
            }
        }

        let mut writer = SystemState::<AttributesMut<'_, '_>>::new(app.world_mut());
        let mut subjects = Vec::new();
        for (before, after) in layout.rows::<R>(before).into_iter().zip(layout.rows::<R>(after)) {
            let entity = app.world_mut().spawn(Attributes::new()).id();
            let mut stats = writer.get_mut(app.world_mut())?;
            let mut changes = Vec::new();
            for (position, (before, after)) in before.into_iter().zip(after).enumerate() {
                let fact = (OPERATORS.slot)(position);
                stats.set_base(entity, &fact, before as f32);
                if before != after {
                    let maybe_stale = maybe_stale(&attributes, id(&fact));
                    changes.push(Change { fact, values: [after as f32, before as f32], maybe_stale });
                }
            }
            for Attribute { name, reduce, modifiers } in &attributes {
                for modifier in modifiers {
                    stats.add_modifier_with_reduce(entity, name, Modifier::Expr(modifier.clone()), reduce.clone());
                }
            }
            subjects.push(Subject { entity, changes });
        }
        let effects = model.effect_ids().map(|effect| id(&format!("e{}", effect.0))).collect();
        Ok(Self { app, writer, effects, subjects })
    }

    /// Changes each entity and reads all its effects, and then does the same to change them back.
    pub fn change_and_read(&mut self, mut take: impl FnMut(i32)) -> anyhow::Result<()> {
        let mut stats = self.writer.get_mut(self.app.world_mut())?;
        for turn in 0..2 {
            for &Subject { entity, ref changes } in &self.subjects {
                for Change { fact, values, maybe_stale } in changes {
                    stats.set_base(entity, fact, values[turn]);
                    for &attribute in maybe_stale {
                        stats.evaluate_id(entity, attribute);
                    }
                }
                let stats = stats.get_attributes(entity).expect("it was spawned with them");
                self.effects.iter().for_each(|&effect| take(truncated(stats.get(effect))));
            }
        }
        Ok(())
    }

    /// Each entity's component, so that a cached read pays for no query.
    pub fn stats(&self) -> Vec<&Attributes> {
        self.subjects.iter().filter_map(|subject| self.app.world().get(subject.entity)).collect()
    }

    pub fn read(&self, stats: &Attributes, effect: usize) -> i32 {
        truncated(stats.get(self.effects[effect]))
    }

    pub fn read_all(&self, stats: &Attributes) -> impl Iterator<Item = i32> {
        self.effects.iter().map(|&effect| truncated(stats.get(effect)))
    }
}

#[expect(clippy::cast_possible_truncation, reason = "amounts are truncated, and its expressions cannot do that")]
fn truncated(amount: f32) -> i32 {
    amount as i32
}

fn id(name: &str) -> AttributeId {
    Interner::global().get_or_intern(name)
}

/// An effect's attributes, each with its modifiers. The last is the amount.
fn parts(name: &str, formula: &Formula) -> Vec<(String, ReduceFn, Vec<String>)> {
    let mut parts = vec![(format!("{name}.added"), ReduceFn::Sum, summands(&formula.added))];
    parts.extend(formula.percent.iter().map(|sum| (format!("{name}.increased"), ReduceFn::Sum, summands(sum))));
    if !formula.multipliers.is_empty() {
        let more = |(guard, over, under): &(Option<String>, i64, i64)| {
            guarded(guard.as_ref(), &((over - under) as f64 / *under as f64).to_string())
        };
        parts.push((format!("{name}.more"), ReduceFn::Product, formula.multipliers.iter().map(more).collect()));
    }
    let mut total = parts.iter().map(|(part, ..)| part.as_str()).collect::<Vec<_>>().join(" * ");
    if formula.divisor != 1 {
        total = format!("{total} / {}", formula.divisor);
    }
    for Term { guard, value } in &formula.overrides {
        total = guard.as_ref().map_or(value.clone(), |holds| format!("({total}) * ({holds} == 0) + {holds} * {value}"));
    }
    if let Some((least, most)) = formula.limits {
        total = format!("clamp({total}, {least}, {most})");
    }
    if total == parts[0].0 {
        return vec![(name.to_owned(), ReduceFn::Sum, summands(&formula.added))];
    }
    parts.push((name.to_owned(), ReduceFn::Sum, vec![total]));
    parts
}

fn summands(sum: &Sum) -> Vec<String> {
    let strongest = |rivals: &Rivals| {
        let pick = if rivals.are_penalties { "min" } else { "max" };
        let terms = rivals.terms.iter().map(|term| guarded(term.guard.as_ref(), &term.value));
        terms.reduce(|best, term| format!("{pick}({best}, {term})"))
    };
    std::iter::once(sum.start.to_string()).chain(sum.parts.iter().filter_map(strongest)).collect()
}

fn guarded(guard: Option<&String>, value: &str) -> String {
    guard.map_or_else(|| value.to_owned(), |guard| format!("{guard} * {value}"))
}

/// The attributes that a change of `fact` reaches by more than one path. Each comes after those that it reads.
fn maybe_stale(attributes: &[Attribute], fact: AttributeId) -> Vec<AttributeId> {
    let mut paths = HashMap::from([(fact, 1)]);
    let mut stale = Vec::new();
    for Attribute { name, modifiers, .. } in attributes {
        let reads = |input| modifiers.iter().any(|expr| expr.dependencies().contains(&Dependency::Local(input)));
        let count: usize = paths.iter().filter(|&(&input, _)| reads(input)).map(|(_, count)| count).sum();
        paths.insert(id(name), count);
        stale.extend((count > 1).then(|| id(name)));
    }
    stale
}
