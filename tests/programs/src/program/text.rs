//! A program as a designer would write it, but with every bracket.

use std::collections::BTreeSet;

use super::dice::Dice;
use super::tree::{Body, Effect, Formula, Item, Key, Line, MILLION, Program, Sort, Step, Type, Value, WIDEST};

impl Program {
    pub fn text(&self) -> String {
        let mut declarations: Vec<_> = (0..self.kinds.len()).map(|kind| self.kind(kind)).collect();
        for (group, table) in self.groups.iter().enumerate() {
            let ranking = table.map_or("best".into(), |table| format!("ranked {}", self.items[table].name));
            declarations.push(format!("group Group{group}: {ranking}"));
        }
        for (position, item) in self.items.iter().enumerate() {
            declarations.push(self.item(position));
            let rule = |(number, line)| format!("rule Of{}_{number}: {line}", item.name);
            declarations.extend(self.lines(item, None).enumerate().map(rule));
        }
        if let Some(seed) = self.shuffle {
            Dice::new(seed).shuffle(&mut declarations);
        }
        declarations.join("\n") + "\n"
    }

    fn kind(&self, position: usize) -> String {
        let kind = &self.kinds[position];
        let mut attributes: Vec<_> = kind.attributes.iter().enumerate().collect();
        if self.shuffle.is_some() {
            attributes.reverse();
        }
        let values = kind.order.iter().map(|&value| {
            let cells = attributes.iter().map(|(_, (ty, cells))| constant(&cells[value], ty.sort));
            member(position, value) + &arguments(cells)
        });
        let attributes = arguments(attributes.iter().map(|(number, (of, _))| format!("a{number}: {}", ty(*of))));
        format!("kind Kind{position}{attributes} {{ {} }}", list(values))
    }

    fn item(&self, position: usize) -> String {
        let item = &self.items[position];
        let heading =
            item.name.clone() + &arguments(item.parameters.iter().map(|(name, of)| format!("{name}: {}", ty(*of))));
        let result = ty(item.ty);
        match &item.body {
            Body::Fact { is_world } => format!("{}fact {heading}: {result}", if *is_world { "world " } else { "" }),
            Body::Modifier => {
                let lines: Vec<_> = self.items.iter().flat_map(|item| self.lines(item, Some(position))).collect();
                format!("modifier {heading} {{\n  stacks  adds m0  per source\n  {}\n}}", lines.join("\n  "))
            }
            Body::Let(formula) => format!("let {heading} = {}", self.formula(formula)),
            Body::Table { rows, rest } => {
                let row = |(keys, cell): &(Vec<Key>, Value)| {
                    let keys: Vec<_> =
                        keys.iter().zip(&item.parameters).map(|(each, (_, of))| key(each, *of)).collect();
                    format!("{}: {}", keys.join(" "), constant(cell, item.ty.sort))
                };
                let rest = rest.iter().map(|rest| format!("else: {}", constant(rest, item.ty.sort)));
                format!("table {heading}: {result} {{ {} }}", list(rows.iter().map(row).chain(rest)))
            }
            Body::Smooth(points) => {
                let points = points.iter().map(|&(key, cell)| format!("{}: {}", number(key), number(cell)));
                format!("table {heading}: {result} smooth {{ {} }}", list(points))
            }
            Body::Effect(effect) => self.effect(&heading, item.ty, effect),
        }
    }

    fn effect(&self, heading: &str, of: Type, effect: &Effect) -> String {
        let (private, base) = (if effect.is_private { "private " } else { "" }, self.formula(&effect.base));
        if !of.is_number() {
            return format!("{private}effect {heading}: {} = {base}", ty(of));
        }
        let to = if effect.unit == MILLION { String::new() } else { format!(" to {}", number(effect.unit)) };
        let each = if effect.rounds_each { " each" } else { "" };
        let limit = if of.limits == WIDEST {
            String::new()
        } else {
            format!(" limit {}..{}", number(of.limits.0), number(of.limits.1))
        };
        format!("{private}effect {heading} = {base}  rounds {}{to}{each}{limit}", effect.rounding)
    }

    /// The lines of an effect that are in this modifier, or in none.
    fn lines<'a>(&'a self, item: &'a Item, modifier: Option<usize>) -> impl Iterator<Item = String> + 'a {
        let lines = if let Body::Effect(effect) = &item.body { &effect.lines[..] } else { &[] };
        lines.iter().filter(move |line| line.modifier == modifier).map(|line| self.line(&item.name, line))
    }

    fn line(&self, effect: &str, line: &Line) -> String {
        let operator = match line.step {
            Step::Add | Step::Percent if line.is_minus => "-",
            Step::Add | Step::Percent => "+",
            Step::Multiply => "*",
            Step::Override => "= ",
            Step::AtLeast => "at least ",
            Step::AtMost => "at most ",
        };
        let parts = [
            line.narrowing.as_ref().map(|(_, kind, values)| format!("({})", members(*kind, values))),
            Some(format!(" {operator}{}", self.formula(&line.value))),
            (line.step == Step::Percent).then(|| "%".to_owned()),
            line.per.as_ref().map(|(size, counted)| format!(" per {} ({})", number(*size), self.formula(counted))),
            line.group.map(|group| format!(" in Group{group}")),
            (line.priority != 0).then(|| format!(" priority {}", line.priority)),
            line.when.as_ref().map(|condition| format!(" when {}", self.formula(condition))),
        ];
        parts.into_iter().flatten().fold(effect.to_owned(), |text, part| text + &part)
    }

    fn formula(&self, formula: &Formula) -> String {
        let all = |formulas: &[Formula]| formulas.iter().map(|formula| self.formula(formula)).collect::<Vec<_>>();
        match formula {
            Formula::Constant(Value::Number(value @ ..0), _) => format!("({})", number(*value)),
            Formula::Constant(value, sort) => constant(value, *sort),
            Formula::Variable(name) => name.clone(),
            Formula::Read { actor, item, arguments: passed } => {
                let actor = actor.as_ref().map_or(String::new(), |actor| format!("{actor}."));
                format!("{actor}{}{}", self.items[*item].name, arguments(all(passed)))
            }
            Formula::Attribute { of, attribute, .. } => format!("{}.a{attribute}", self.formula(of)),
            Formula::Call(name, operands) => match (*name, &all(operands)[..]) {
                ("if", [condition, then, otherwise]) => format!("(if {condition} then {then} else {otherwise})"),
                ("-" | "not", [operand]) => format!("({name} {operand})"),
                ("as set", [value]) => value.clone(),
                ("[", members) => format!("[{}]", members.join(", ")),
                (_, operands) => format!("{name}({})", operands.join(", ")),
            },
            Formula::Binary(operator, sides) => format!("({})", all(&sides[..]).join(&format!(" {operator} "))),
            Formula::Fold { fold, variable, kind, set, term } => {
                let over = set.as_ref().map_or_else(|| format!("Kind{kind}"), |set| self.formula(set));
                format!("{fold}(for {variable} in {over}: {})", self.formula(term))
            }
        }
    }
}

fn ty(ty: Type) -> String {
    let decimal = |limit: i128| number(limit) + if limit % MILLION == 0 { ".0" } else { "" };
    let certain = match ty.sort {
        Sort::Whole if ty.limits == WIDEST => "number".to_owned(),
        Sort::Whole => format!("{}..{}", number(ty.limits.0), number(ty.limits.1)),
        Sort::Fraction if ty.limits == WIDEST => "decimal".to_owned(),
        Sort::Fraction => format!("{}..{}", decimal(ty.limits.0), decimal(ty.limits.1)),
        Sort::Flag => "flag".to_owned(),
        Sort::One(kind) => format!("Kind{kind}"),
        Sort::Set(kind) => format!("set Kind{kind}"),
        Sort::Actor => "Actor".to_owned(),
    };
    if ty.is_optional { certain + "?" } else { certain }
}

fn key(key: &Key, of: Type) -> String {
    match key {
        Key::Between(first, last) if first == last => number(*first),
        Key::Between(first, last) => format!("{}..{}", number(*first), number(*last)),
        Key::Among(values) => members(of.kind().unwrap(), values),
    }
}

fn constant(value: &Value, sort: Sort) -> String {
    let kind = || Type::of(sort, false).kind().unwrap();
    match value {
        Value::None | Value::Actor(_) => "none".to_owned(),
        Value::Number(value) => number(*value),
        Value::Flag(flag) => flag.to_string(),
        Value::One(value) => member(kind(), *value),
        Value::Set(values) => members(kind(), values),
    }
}

fn number(millionths: i128) -> String {
    let (sign, size) = (if millionths < 0 { "-" } else { "" }, millionths.abs());
    format!("{sign}{}.{:06}", size / MILLION, size % MILLION).trim_end_matches('0').trim_end_matches('.').to_owned()
}

fn member(kind: usize, value: usize) -> String {
    format!("{}{value}", ["A", "B", "C"][kind])
}

fn members(kind: usize, values: &BTreeSet<usize>) -> String {
    format!("[{}]", list(values.iter().map(|&value| member(kind, value))))
}

fn arguments(parts: impl IntoIterator<Item = String>) -> String {
    let text = list(parts);
    if text.is_empty() { text } else { format!("({text})") }
}

fn list(parts: impl IntoIterator<Item = String>) -> String {
    parts.into_iter().collect::<Vec<_>>().join(", ")
}
