//! `effects list`, for a `.rules` file.

use std::collections::BTreeSet;

use effects_compiler::interpreter::look_up;
use effects_compiler::model::{
    EffectId, Expr, ExprKind, Item, KindId, Model, Name, Place, Ranking, Rule, Symbol, Table, Value, ValueId, Wording,
};
use serde_json::json;

use super::page::{Entry, Page, Title};
use crate::input::Ruleset;
use crate::json::{self, Format};
use crate::output::Output;
use crate::wording::{self, count};
use crate::{cells, lookup};

pub fn list(ruleset: &Ruleset, typed: Option<&str>, format: Format, output: &mut Output) -> anyhow::Result<()> {
    let Ruleset { model, sources, .. } = ruleset;
    let pages = typed.map_or_else(|| Ok(vec![contents(model)]), |typed| pages_of(model, typed))?;
    match format {
        Format::Text => pages.iter().for_each(|page| page.print(sources, output)),
        Format::Json if typed.is_none() => json::print(pages[0].json(sources), output),
        Format::Json => {
            json::print(json!({ "matches": pages.iter().map(|page| page.json(sources)).collect::<Vec<_>>() }), output);
        }
    }
    Ok(())
}

/// One word may name several things, such as a kind and a fact.
fn pages_of<'a>(model: &'a Model, typed: &str) -> anyhow::Result<Vec<Page<'a>>> {
    let spaces = name_spaces(model);
    let found_in =
        |space: &Vec<(Symbol, &Name)>| Some(space[lookup::find_symbol(typed, space.iter().map(|each| each.1))?].0);
    let found: Vec<_> = spaces.iter().filter_map(found_in).collect();
    if found.is_empty() {
        let names = spaces.iter().flatten().map(|(symbol, _)| symbol.spelt(model));
        return Err(lookup::unknown(typed, names, "name", "without a name, `effects list` shows what there is"));
    }
    let page = |symbol| {
        let mut lister = Lister { model, page: Page::default() };
        lister.symbol(symbol);
        lister.page
    };
    Ok(found.into_iter().map(page).collect())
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

fn contents(model: &Model) -> Page<'_> {
    let lines = model.rules_by_effect();
    let heading = |item| Wording::of_heading(model, item).english(model);
    let typed =
        |item| format!("{}: {}", heading(item), Wording::of_type(model, model.signature(item).1).english(model));
    let typed_entry = |item| entry(model.name_of(item), typed(item));
    let effects = |is_private| {
        let chosen = model.effect_ids().filter(|&id| model[id].is_private == is_private);
        let text = |id: EffectId| format!("{}  ({})", typed(Item::Effect(id)), count(lines[id.0].len(), "line"));
        chosen.map(|id| entry(&model[id].name, text(id))).collect()
    };
    let modifier = |id| {
        let clauses: Vec<_> = Wording::of_clauses(model, id).iter().map(|clause| clause.english(model)).collect();
        entry(&model[id].name, format!("{}  {}", heading(Item::Modifier(id)), clauses.join("  ")))
    };
    let kind = |id: KindId| {
        entry(&model[id].name, format!("{}  ({})", model[id].name.rule_name, count(model[id].values.len(), "value")))
    };
    let mut sections: Vec<(_, Vec<_>)> = vec![
        ("Effects", effects(false)),
        ("Facts", model.fact_ids().map(Item::Fact).map(typed_entry).collect()),
        ("Modifiers", model.modifier_ids().map(modifier).collect()),
        ("Clocks", model.clocks.iter().map(|clock| entry(clock, clock.rule_name.clone())).collect()),
        ("Kinds", model.kind_ids().map(kind).collect()),
        ("Tables", model.table_ids().map(Item::Table).map(typed_entry).collect()),
        ("Private effects", effects(true)),
        ("Formulas", model.formula_ids().map(|id| entry(&model[id].name, heading(Item::Formula(id)))).collect()),
    ];
    for (_, entries) in &mut sections {
        entries.sort_unstable_by(|a, b| a.text.cmp(&b.text));
    }
    Page { sections, ..Page::default() }
}

/// Fills the page of one name.
struct Lister<'a> {
    model: &'a Model,
    page: Page<'a>,
}

impl<'a> Lister<'a> {
    fn symbol(&mut self, symbol: Symbol) {
        let model = self.model;
        match symbol {
            Symbol::Item(item) => self.item(item),
            Symbol::Kind(kind) => {
                self.title("kind", Wording::of_kind(model, kind).english(model), &model[kind].name);
                self.page.entries.extend(model[kind].value_ids().map(|value| cells::row(model, kind, value)));
            }
            Symbol::Value(kind, value) => self.value(kind, value),
            Symbol::Rule(position) => {
                let name = &model.named_rules[position].name;
                self.title("rule", format!("rule {}", name.rule_name), name);
                self.lines(|rule| rule.modifier.is_none() && rule.section == name.rule_name);
            }
            Symbol::Group(group) => {
                self.title("group", Wording::of_group(model, group).english(model), &model[group].name);
                self.lines(|rule| rule.group == Some(group));
            }
            Symbol::Clock(clock) => {
                self.title("clock", format!("clock {}", model[clock].rule_name), &model[clock]);
                let counts = |id: &_| Wording::of_clauses(model, *id).iter().any(|clause| clause.names(symbol));
                let users = model.modifier_ids().filter(counts).map(|id| Place::Item(Item::Modifier(id)));
                self.places("Counted by", users.collect());
            }
            Symbol::Attribute(..) | Symbol::Variable(_) => {}
        }
    }

    fn item(&mut self, item: Item) {
        let model = self.model;
        self.title(wording::sort_of(item), Wording::of_item(model, item).english(model), model.name_of(item));
        match item {
            Item::Effect(effect) => self.lines(|rule| rule.effect == effect),
            Item::Modifier(modifier) => {
                self.page
                    .entries
                    .extend(Wording::of_clauses(model, modifier).iter().map(|clause| clause.english(model)));
                self.lines(|rule| rule.modifier == Some(modifier));
            }
            Item::Table(table) => {
                self.cells(&model[table]);
                let groups = model.group_ids().filter(|&group| model[group].ranking == Ranking::Ranked(table));
                let groups = groups.map(|id| entry(&model[id].name, Wording::of_group(model, id).english(model)));
                self.page.sections.push(("Ranks", groups.collect()));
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
                self.page.entries.push(format!("{}: {}", names.join(" "), cells::written(model, &cell, table.ty)));
            }
        });
    }

    fn value(&mut self, kind: KindId, value: ValueId) {
        let model = self.model;
        self.title(
            "value",
            format!("{}.{}", model[kind].name.rule_name, cells::row(model, kind, value)),
            &model[kind][value],
        );
        let holds = |cell: &Value| cells::members(cell).contains(&value);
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
                holders.extend(
                    rows.map(|(row, _)| entry(row, format!("{}.{}", row.in_rules(), attribute.name.rule_name))),
                );
            }
        }
        self.page.sections.push(("In the cells", holders));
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

    fn readers(&mut self, title: &'static str, is_it: impl Fn(&Expr) -> bool) {
        let mut places = BTreeSet::new();
        self.model.each_expr(|place, expr| expr.walk(&mut |part| places.extend(is_it(part).then_some(place))));
        self.places(title, places.into_iter().collect());
    }

    fn places(&mut self, title: &'static str, places: Vec<Place>) {
        let model = self.model;
        let entry = |place| match place {
            Place::Item(item) => entry(model.name_of(item), Wording::of_item(model, item).english(model)),
            Place::Rule(at) => {
                let rule = &model.rules[at];
                Entry { name: &rule.section, text: wording::line(model, rule), span: Some(rule.span) }
            }
            Place::Test(at) => {
                let test = &model.tests[at];
                Entry { name: &test.name, text: format!("test \"{}\"", test.name), span: Some(test.span) }
            }
        };
        self.page.sections.push((title, places.into_iter().map(entry).collect()));
    }

    fn title(&mut self, sort: &'static str, text: String, name: &'a Name) {
        self.page.title = Some(Title { sort, name, text });
    }
}

fn entry(name: &Name, text: String) -> Entry<'_> {
    Entry { name: &name.rule_name, text, span: name.span }
}
