//! What all the pages draw on, and the words that they share.

use effects_compiler::model::{
    Domain, Expr, ExprKind, Item, KindId, Model, Name, Piece, Ratio, Sort, Symbol, Type, Value, VariableId, Wording,
};
use effects_compiler::source::Sources;

use super::bearing::Bearings;
use super::links::Links;
use crate::cells::members;
use crate::manual::content::{Address, Addresses, Block, Cell, Page, Style, Subject, Text};
use crate::wording::uncapitalised;

pub struct Wiki<'a> {
    pub model: &'a Model,
    pub sources: &'a Sources,
    pub addresses: Addresses<'a>,
    pub links: Links<'a>,
    pub bearings: Bearings,
}

/// The pages that list all of one sort.
pub const EFFECTS: &str = "index";
pub const MODIFIERS: &str = "modifiers";
pub const FACTS: &str = "facts";
pub const TABLES: &str = "tables";

impl Wiki<'_> {
    /// A page that starts with the help of what it is about.
    pub fn page(address: &Address, sort: Text, name: &Name) -> Page {
        let other_names = [&name.rule_name].into_iter().chain(&name.aliases).cloned().collect();
        let mut page = Page { sort, other_names, ..Page::new(address.clone(), &name.label) };
        page.add(Block::Help(name.help.clone()));
        page
    }

    pub fn link(&self, subject: impl Into<Subject>) -> Text {
        self.addresses.link(subject)
    }

    pub fn sort_of(&self, item: Item) -> Text {
        let (sort, list) = match item {
            _ if self.links.is_private(item) => return "Step of a formula".into(),
            Item::Effect(_) | Item::Formula(_) => ("Effect", EFFECTS),
            Item::Modifier(_) => ("Modifier", MODIFIERS),
            Item::Fact(_) => ("Fact", FACTS),
            Item::Table(_) => ("Table", TABLES),
        };
        Text::link(sort, Address::fixed(list))
    }

    pub fn formula(&self, expr: &Expr) -> Text {
        self.linked(&Wording::of_expr(self.model, &self.as_called(expr)))
    }

    /// Names are shown by their labels.
    pub fn linked(&self, wording: &Wording) -> Text {
        let piece = |piece: &Piece| match *piece {
            Piece::Symbol(Symbol::Kind(kind)) => self.link(Subject::Kind(kind)),
            Piece::Symbol(Symbol::Value(kind, value)) => self.link(Subject::Value(kind, value)),
            Piece::Symbol(Symbol::Attribute(kind, attribute)) => {
                let label = uncapitalised(&self.model[kind].attributes[attribute.0].name.label);
                Text::link(label, self.addresses.get(Subject::Kind(kind)))
            }
            Piece::Symbol(Symbol::Item(item)) => self.link(item),
            Piece::Symbol(Symbol::Group(group)) => self.link(Subject::Group(group)),
            Piece::Symbol(Symbol::Clock(clock)) => self.link(Subject::Clock(clock)),
            Piece::Symbol(Symbol::Variable(variable)) => self.variable(variable),
            Piece::Symbol(Symbol::Rule(_)) | Piece::Text(_) | Piece::Number(_) | Piece::Mention(_) => {
                piece.english(self.model).as_ref().into()
            }
        };
        Text::joined(wording.pieces.iter().map(piece), "")
    }

    /// Without the arguments that its author left out: `Power`, and not `Power(move, foe)`. It is only fit to show.
    pub fn as_called(&self, expr: &Expr) -> Expr {
        let shorter = expr.with_children(|child| self.as_called(child));
        let ExprKind::Read { item, actor, arguments } = shorter.kind() else { return shorter };
        let is_left_out = |&(&parameter, argument): &(&VariableId, &Expr)| {
            let name = &self.model[parameter].name;
            // Its span is then that of the whole call.
            let is_written = argument.span().is_some_and(|span| self.sources[span.file].text[span.range()] == *name);
            !is_written && matches!(argument.kind(), ExprKind::Variable(passed) if self.model[*passed].name == *name)
        };
        let left_out = self.model.signature(*item).0.iter().zip(arguments).take_while(is_left_out).count();
        let read = ExprKind::Read { item: *item, actor: actor.clone(), arguments: arguments[left_out..].to_vec() };
        Expr::new(read, expr.ty(), expr.span())
    }

    /// "12", "yes", "Fire, Ice" or "none".
    pub fn value(&self, value: &Value, ty: Type) -> Text {
        match (value, ty.kind()) {
            (Value::Number(number), _) => number.to_string().into(),
            (Value::Flag(flag), _) => if *flag { "yes" } else { "no" }.into(),
            (_, Some(kind)) if !members(value).is_empty() => {
                Text::joined(members(value).iter().map(|&member| self.link(Subject::Value(kind, member))), ", ")
            }
            _ => "none".into(),
        }
    }

    /// It is empty for `none`, so that a table shows what it does have.
    pub fn cell(&self, value: &Value, ty: Type) -> Cell {
        match value {
            Value::Number(number) => Cell::number(number.to_string(), roughly(*number)),
            Value::Flag(false) => Text::from("no").styled(Style::Faint).into(),
            _ if is_blank(value) => Cell::default(),
            _ => self.value(value, ty).into(),
        }
    }

    /// "a whole number from 1 to 60", or "one Weapon, or none".
    pub fn type_in_words(&self, ty: Type) -> Text {
        let kind = |kind: KindId| self.link(Subject::Kind(kind));
        let certain = match ty.sort {
            Sort::Number(domain) => {
                Text::from(if domain.is_whole { "a whole number" } else { "a number" }).then(match limits(domain) {
                    (Some(least), Some(greatest)) => format!(" from {least} to {greatest}"),
                    (Some(least), None) => format!(", at least {least}"),
                    (None, Some(greatest)) => format!(", at most {greatest}"),
                    (None, None) => String::new(),
                })
            }
            Sort::Flag => "yes or no".into(),
            Sort::One(id) => Text::from("one ").then(kind(id)),
            Sort::Set(id) => Text::from("any number of ").then(kind(id)).then(" values"),
            Sort::Actor => return if ty.is_optional { "someone, or no one" } else { "someone" }.into(),
            Sort::Nothing | Sort::Error => return "none".into(),
        };
        certain.then(if ty.is_optional { ", or none" } else { "" })
    }

    /// A term for each parameter.
    pub fn parameters(&self, parameters: &[VariableId]) -> impl Iterator<Item = (Text, Text)> {
        parameters
            .iter()
            .map(|&id| (Text::from("Given ").then(self.variable(id)), self.type_in_words(self.model[id].ty)))
    }

    pub fn variable(&self, id: VariableId) -> Text {
        Text::from(self.model[id].name.as_str()).styled(Style::Code)
    }
}

/// The least and the greatest, where the author set them.
pub fn limits(domain: Domain) -> (Option<Ratio>, Option<Ratio>) {
    let Some((limits, open)) = domain.limits.zip(Domain::I32.limits) else { return (None, None) };
    let end = |end: i64, open: i64| (end != open).then(|| Ratio::from_millionths(end.into()));
    (end(limits.0, open.0), end(limits.1, open.1))
}

/// Whether a spreadsheet would have an empty cell for it.
pub fn is_blank(value: &Value) -> bool {
    match value {
        Value::None | Value::Flag(false) => true,
        Value::Set(members) => members.is_empty(),
        Value::Number(_) | Value::Flag(true) | Value::One(_) | Value::Actor(_) => false,
    }
}

#[allow(clippy::cast_precision_loss, reason = "it is for sorting and plotting")]
pub fn roughly(number: Ratio) -> f64 {
    number.millionths() as f64 / 1e6
}
