//! `effects list`, for a `.rules` file.

use std::collections::BTreeSet;

use effects_compiler::interpreter::look_up;
use effects_compiler::model::{
    Expr, ExprKind, Item, KindId, Model, Name, Place, Ranking, Rule, Symbol, Table, Value, ValueId, Wording,
};
use effects_compiler::source::Span;

use crate::input::{Ruleset, place};
use crate::output::{Output, PLAIN};
use crate::wording::count;
use crate::{cells, lookup};

pub fn list(ruleset: &Ruleset, typed: Option<&str>, output: &mut Output) -> anyhow::Result<()> {
    let model = &ruleset.model;
    let mut lister = Lister { ruleset, model, output };
    let Some(typed) = typed else {
        lister.contents();
        return Ok(());
    };
    // One word may name several things, such as a kind and a fact.
    let spaces = name_spaces(model);
    let found_in =
        |space: &Vec<(Symbol, &Name)>| Some(space[lookup::find_symbol(typed, space.iter().map(|each| each.1))?].0);
    let found: Vec<_> = spaces.iter().filter_map(found_in).collect();
    if found.is_empty() {
        let names = spaces.iter().flatten().map(|(symbol, _)| symbol.spelt(model));
        return Err(lookup::unknown(typed, names, "name", "without a name, `effects list` shows what there is"));
    }
    for symbol in found {
        lister.symbol(symbol);
    }
    Ok(())
}

fn name_spaces(model: &Model) -> Vec<Vec<(Symbol, &Name)>> {
    let mut spaces = vec![
        model.kind_ids().map(|kind| (Symbol::Kind(kind), &model[kind].name)).collect(),
        model.items().map(|item| (Symbol::Item(item), model.name_of(item))).collect(),
        model.named_rules.iter().enumerate().map(|(position, rule)| (Symbol::Rule(position), &rule.name)).collect(),
        model.group_ids().map(|group| (Symbol::Group(group), &model[group].name)).collect(),
        model.clock_ids().map(|clock| (Symbol::Clock(clock), &model[clock])).collect(),
    ];
    for kind in model.kind_ids() {
        spaces.push(model[kind].value_ids().map(|value| (Symbol::Value(kind, value), &model[kind][value])).collect());
    }
    spaces
}

struct Lister<'a> {
    ruleset: &'a Ruleset,
    model: &'a Model,
    output: &'a mut Output,
}

impl Lister<'_> {
    fn contents(&mut self) {
        let (model, lines) = (self.model, self.model.rules_by_effect());
        let heading = |item| Wording::of_heading(model, item).english(model);
        let typed =
            |item| format!("{}: {}", heading(item), Wording::of_type(model, model.signature(item).1).english(model));
        let effects = |is_private| {
            let chosen = model.effect_ids().filter(|&id| model[id].is_private == is_private);
            chosen.map(|id| format!("{}  ({})", typed(Item::Effect(id)), count(lines[id.0].len(), "line"))).collect()
        };
        let modifier = |id| {
            let clauses: Vec<_> = Wording::of_clauses(model, id).iter().map(|clause| clause.english(model)).collect();
            format!("{}  {}", heading(Item::Modifier(id)), clauses.join("  "))
        };
        let kind = |id: KindId| format!("{}  ({})", model[id].name.rule_name, count(model[id].values.len(), "value"));
        let sections: [(_, Vec<_>); 8] = [
            ("Effects", effects(false)),
            ("Facts", model.fact_ids().map(Item::Fact).map(typed).collect()),
            ("Modifiers", model.modifier_ids().map(modifier).collect()),
            ("Clocks", model.clocks.iter().map(|clock| clock.rule_name.clone()).collect()),
            ("Kinds", model.kind_ids().map(kind).collect()),
            ("Tables", model.table_ids().map(Item::Table).map(typed).collect()),
            ("Private effects", effects(true)),
            ("Formulas", model.formula_ids().map(Item::Formula).map(heading).collect()),
        ];
        for (title, mut entries) in sections {
            entries.sort_unstable();
            self.section(title, entries.into_iter().map(|entry| (entry, None)));
        }
    }

    fn symbol(&mut self, symbol: Symbol) {
        let model = self.model;
        match symbol {
            Symbol::Item(item) => self.item(item),
            Symbol::Kind(kind) => {
                self.title(Wording::of_kind(model, kind).english(model), &model[kind].name);
                model[kind].value_ids().for_each(|value| self.entry(&cells::row(model, kind, value), None));
            }
            Symbol::Value(kind, value) => self.value(kind, value),
            Symbol::Rule(position) => {
                let name = &model.named_rules[position].name;
                self.title(format!("rule {}", name.rule_name), name);
                self.lines(|rule| rule.modifier.is_none() && rule.section == name.rule_name);
            }
            Symbol::Group(group) => {
                self.title(Wording::of_group(model, group).english(model), &model[group].name);
                self.lines(|rule| rule.group == Some(group));
            }
            Symbol::Clock(clock) => {
                self.title(format!("clock {}", model[clock].rule_name), &model[clock]);
                let counts = |id: &_| Wording::of_clauses(model, *id).iter().any(|clause| clause.names(symbol));
                let users = model.modifier_ids().filter(counts).map(|id| Place::Item(Item::Modifier(id)));
                self.places("Counted by", users.collect());
            }
            Symbol::Attribute(..) | Symbol::Variable(_) => {}
        }
    }

    fn item(&mut self, item: Item) {
        let model = self.model;
        self.title(Wording::of_item(model, item).english(model), model.name_of(item));
        match item {
            Item::Effect(effect) => self.lines(|rule| rule.effect == effect),
            Item::Modifier(modifier) => {
                for clause in Wording::of_clauses(model, modifier) {
                    self.entry(&clause.english(model), None);
                }
                self.lines(|rule| rule.modifier == Some(modifier));
            }
            Item::Table(table) => {
                self.cells(&model[table]);
                let groups = model.group_ids().filter(|&group| model[group].ranking == Ranking::Ranked(table));
                self.section(
                    "Ranks",
                    groups.map(|id| (Wording::of_group(model, id).english(model), model[id].name.span)),
                );
            }
            Item::Fact(_) | Item::Formula(_) => {}
        }
        self.readers("Read by", |part| matches!(part.kind(), ExprKind::Read { item: read, .. } if *read == item));
    }

    fn cells(&mut self, table: &Table) {
        let model = self.model;
        let axes: Vec<_> = (0..table.keys.len()).map(|position| cells::keys(model, table, position, None)).collect();
        cells::each_cell(&axes, |keys| {
            let (names, keys): (Vec<_>, Vec<_>) = keys.iter().map(|&key| key.clone()).unzip();
            let cell = look_up(table, &keys);
            if cell != Value::None {
                self.entry(&format!("{}: {}", names.join(" "), cells::written(model, &cell, table.ty)), None);
            }
        });
    }

    fn value(&mut self, kind: KindId, value: ValueId) {
        let model = self.model;
        self.title(format!("{}.{}", model[kind].name.rule_name, cells::row(model, kind, value)), &model[kind][value]);
        let holds = |cell: &Value| match cell {
            Value::One(one) => *one == value,
            Value::Set(values) => values.contains(&value),
            Value::None | Value::Number(_) | Value::Flag(_) | Value::Actor(_) => false,
        };
        // A fold over the whole kind names none of its values.
        let is_whole_kind =
            |cell: &Value| matches!(cell, Value::Set(values) if values.len() == model[kind].values.len());
        self.readers("Named by", |part| {
            part.ty().kind() == Some(kind)
                && matches!(part.kind(), ExprKind::Constant(cell) if holds(cell) && !is_whole_kind(cell))
        });
        let mut holders = Vec::new();
        for owner in &model.kinds {
            for attribute in owner.attributes.iter().filter(|attribute| attribute.ty.kind() == Some(kind)) {
                let rows = owner.values.iter().zip(&attribute.cells).filter(|(_, cell)| holds(cell));
                holders.extend(rows.map(|(row, _)| (format!("{}.{}", row.ident, attribute.name.rule_name), row.span)));
            }
        }
        self.section("In the cells", holders);
        let uses =
            |&id: &_| Wording::of_clauses(model, id).iter().any(|clause| clause.names(Symbol::Value(kind, value)));
        self.places(
            "In the clauses of",
            model.modifier_ids().filter(uses).map(|id| Place::Item(Item::Modifier(id))).collect(),
        );
    }

    fn lines(&mut self, is_chosen: impl Fn(&Rule) -> bool) {
        let chosen =
            self.model.rule_positions_by_effect().concat().into_iter().filter(|&at| is_chosen(&self.model.rules[at]));
        self.places("Lines", chosen.map(Place::Rule).collect());
    }

    fn readers(&mut self, title: &str, is_it: impl Fn(&Expr) -> bool) {
        let mut places = BTreeSet::new();
        self.model.each_expr(|place, expr| expr.walk(&mut |part| places.extend(is_it(part).then_some(place))));
        self.places(title, places.into_iter().collect());
    }

    fn places(&mut self, title: &str, places: Vec<Place>) {
        let model = self.model;
        let entry = |place| match place {
            Place::Item(item) => (Wording::of_item(model, item).english(model), model.name_of(item).span),
            Place::Rule(at) => (crate::wording::line(model, &model.rules[at]), Some(model.rules[at].span)),
            Place::Test(at) => (format!("test \"{}\"", model.tests[at].name), Some(model.tests[at].span)),
        };
        self.section(title, places.into_iter().map(entry));
    }

    fn title(&mut self, title: String, name: &Name) {
        self.output.heading(title);
        name.help
            .split("\n\n")
            .filter(|paragraph| !paragraph.is_empty())
            .for_each(|text| self.output.wrapped("  ## ", text));
    }

    /// It is left out if it is empty.
    fn section(&mut self, title: &str, entries: impl IntoIterator<Item = (String, Option<Span>)>) {
        for (position, (text, span)) in entries.into_iter().enumerate() {
            if position == 0 {
                self.output.heading(title);
            }
            self.entry(&text, span);
        }
    }

    fn entry(&mut self, text: &str, span: Option<Span>) {
        match span {
            Some(span) => self.output.placed(PLAIN, format!("  {text}"), &place(&self.ruleset.sources, span)),
            None => self.output.line(PLAIN, format!("  {text}")),
        }
    }
}
