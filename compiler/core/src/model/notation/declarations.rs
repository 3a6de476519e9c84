//! Facts, formulas, tables, effects, modifiers, kinds and groups. Lines, rows and cells are not part of these.

use effects_runtime::support::{Again, Ratio, Rounding};

use super::expressions::rounding_name;
use super::values::written_range;
use super::writer::{Binding, Writer};
use crate::model::{
    AttributeId, Cells, Effect, Expr, ExprKind, GroupId, Item, KindId, MILLION, Model, Modifier, ModifierId, Ranking,
    Sort, Symbol, Time, Value, VariableId, Wording,
};

impl Wording {
    /// `effect Damage(foe: Actor?) = Strength / 2 rounds floor limit 1..999`.
    #[must_use]
    pub fn of_item(model: &Model, item: Item) -> Self {
        Writer::wording(model, |writer| _ = writer.item(item))
    }

    /// `Damage(foe: Actor?)`.
    #[must_use]
    pub fn of_heading(model: &Model, item: Item) -> Self {
        Writer::wording(model, |writer| _ = writer.heading(item))
    }

    /// `lasts 3 Turn`, `stacks 5` and so on. It always says what applying the modifier again does.
    #[must_use]
    pub fn of_clauses(model: &Model, modifier: ModifierId) -> Vec<Self> {
        let Modifier { lasts, most_stacks, adds, decay, again, is_per_source, pulses, tags, .. } = &model[modifier];
        let is = |expr: &Expr, number: i32| *expr.kind() == ExprKind::Constant(Value::whole(number));
        let mut clauses = Vec::new();
        let mut clause = |is_said: bool, write: &dyn Fn(&mut Writer<'_>)| {
            clauses.extend(is_said.then(|| Writer::wording(model, write)));
        };
        clause(!lasts.is_empty(), &|writer| _ = writer.put("lasts ").joined(" or ", lasts, Writer::time));
        clause(is(most_stacks, i32::MAX), &|writer| _ = writer.put("stacks"));
        clause(!is(most_stacks, i32::MAX) && !is(most_stacks, 1), &|writer| {
            writer.put("stacks ").expr(most_stacks, Binding::Atom);
        });
        clause(!is(adds, 1), &|writer| _ = writer.put("adds ").expr(adds, Binding::Product));
        if let Some(period) = decay {
            clause(true, &|writer| _ = writer.put("decays every ").time(period));
        }
        clause(true, &|writer| _ = writer.put("again ").put(again_name(*again)));
        clause(*is_per_source, &|writer| _ = writer.put("per source"));
        for (pulse, kind) in pulses.iter().zip(model.pulse_kind.iter().cycle()) {
            clause(true, &|writer| {
                writer.put("every ").time(&pulse.period).put(": ").put(Symbol::Value(*kind, pulse.event));
                writer.put(" ").expr(&pulse.amount, Binding::Product);
            });
        }
        if let Some(kind) = model.tag_kind {
            clause(!tags.is_empty(), &|writer| {
                writer.put("tags ").joined(", ", tags, |writer, &tag| writer.put(Symbol::Value(kind, tag)));
            });
        }
        clauses
    }

    /// `kind Weapon(power: 1..99)`.
    #[must_use]
    pub fn of_kind(model: &Model, kind: KindId) -> Self {
        Writer::wording(model, |writer| {
            writer.put("kind ").put(Symbol::Kind(kind));
            if !model[kind].attributes.is_empty() {
                writer.put("(").joined(", ", model[kind].attributes.iter().enumerate(), |writer, (position, each)| {
                    writer.put(Symbol::Attribute(kind, AttributeId(position))).put(": ").ty(each.ty)
                });
                writer.put(")");
            }
        })
    }

    /// `group Status: best`.
    #[must_use]
    pub fn of_group(model: &Model, group: GroupId) -> Self {
        Writer::wording(model, |writer| {
            writer.put("group ").put(Symbol::Group(group));
            match model[group].ranking {
                Ranking::Best => writer.put(": best"),
                Ranking::Ranked(table) => writer.put(": ranked ").put(Symbol::Item(Item::Table(table))),
            };
        })
    }
}

impl Writer<'_> {
    fn item(&mut self, item: Item) -> &mut Self {
        let model = self.model;
        match item {
            Item::Fact(fact) => {
                let fact = &model[fact];
                self.put(if fact.is_world { "world fact " } else { "fact " }).heading(item).put(": ").ty(fact.ty);
                if let Some(default) = &fact.default { self.put(" = ").value(default, fact.ty) } else { self }
            }
            Item::Formula(formula) => self.put("let ").heading(item).put(" = ").expr(&model[formula].body, Binding::If),
            Item::Table(table) => {
                self.put("table ").heading(item).put(": ").ty(model[table].ty);
                if matches!(model[table].cells, Cells::Smooth(_)) { self.put(" smooth") } else { self }
            }
            Item::Effect(effect) => {
                let effect = &model[effect];
                self.put(if effect.is_private { "private effect " } else { "effect " }).heading(item).effect(effect)
            }
            Item::Modifier(_) => self.put("modifier ").heading(item),
        }
    }

    fn heading(&mut self, item: Item) -> &mut Self {
        let model = self.model;
        let parameters = if let Item::Modifier(id) = item { &model[id].parameters } else { model.signature(item).0 };
        self.put(Symbol::Item(item));
        if parameters.is_empty() {
            self
        } else {
            self.put("(").joined(", ", parameters.iter().copied(), Self::parameter).put(")")
        }
    }

    fn parameter(&mut self, parameter: VariableId) -> &mut Self {
        let ty = self.model[parameter].ty;
        self.put(Symbol::Variable(parameter)).put(": ").ty(ty)
    }

    /// What follows an effect's parameters.
    fn effect(&mut self, effect: &Effect) -> &mut Self {
        let Sort::Number(domain) = effect.ty.sort else {
            return self.put(": ").ty(effect.ty).put(" = ").expr(&effect.base, Binding::If);
        };
        let cuts = effect.rounding == Rounding::Trunc && !effect.rounds_each;
        let is_decimal = cuts && effect.unit == 1;
        let has_whole_base = matches!(effect.base.ty().sort, Sort::Number(base) if base.is_whole);
        let says_enough = is_decimal || (cuts && effect.unit == MILLION && has_whole_base);
        self.put(if is_decimal { ": decimal = " } else { " = " }).expr(&effect.base, Binding::If);
        if !says_enough {
            self.put(" rounds ").put(rounding_name(effect.rounding));
            if effect.unit != MILLION {
                self.put(" to ").put(Ratio::from_millionths(effect.unit.into()).to_string());
            }
            if effect.rounds_each {
                self.put(" each");
            }
        }
        if let Some(range) = written_range(domain) { self.put(" limit ").put(range) } else { self }
    }

    fn time(&mut self, time: &Time) -> &mut Self {
        self.expr(&time.amount, Binding::Product).put(" ").put(Symbol::Clock(time.clock))
    }
}

fn again_name(again: Again) -> &'static str {
    match again {
        Again::Refresh => "refresh",
        Again::Extend => "extend",
        Again::Keep => "keep",
        Again::Highest => "highest",
        Again::Separate => "separate",
    }
}
