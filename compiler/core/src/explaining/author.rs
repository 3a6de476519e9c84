//! Writes names, places and expressions into a book.

use effects_runtime::support::book::{self, At, Writer};
use rustc_hash::FxHashMap;

use crate::model::{AttributeId, Expr, ExprKind, Item, KindId, Model, Name, Value, VariableId};
use crate::source::{FileId, Sources, Span};

/// A book so far, with where those things are that many records refer to.
#[derive(Clone, Default)]
pub(super) struct Draft {
    pub(super) writer: Writer,
    /// By key.
    names: FxHashMap<String, At<book::Name>>,
    files: FxHashMap<FileId, At<String>>,
    attributes: FxHashMap<(KindId, AttributeId), At<book::Attribute>>,
}

pub(super) struct Author<'a> {
    pub(super) model: &'a Model,
    pub(super) draft: Draft,
}

impl Author<'_> {
    pub(super) fn label(&mut self, key: String, label: &str) -> At<book::Name> {
        let Draft { writer, names, .. } = &mut self.draft;
        *names.entry(key).or_insert_with_key(|key| writer.add(&book::Name { key: key.clone(), label: label.into() }))
    }

    /// Its key is `sort.Name`.
    pub(super) fn name(&mut self, sort: &str, name: &Name) -> At<book::Name> {
        self.label(format!("{sort}.{}", name.rule_name), &name.label)
    }

    pub(super) fn place(&mut self, sources: &Sources, span: Option<Span>) -> Option<book::Place> {
        let (span, Draft { writer, files, .. }) = (span?, &mut self.draft);
        let file = *files.entry(span.file).or_insert_with(|| writer.add(&sources[span.file].name));
        let (line, column) = sources[span.file].line_and_column(span);
        Some(book::Place { file, line, column })
    }

    pub(super) fn parameter(&mut self, id: VariableId) -> book::Parameter {
        let variable = &self.model[id];
        let name = self.label(format!("parameter.{}", variable.name), &variable.name.replace('_', " "));
        book::Parameter { name, variable: id.0, ty: variable.ty }
    }

    pub(super) fn expr(&mut self, expr: &Expr) -> At<book::Expr> {
        let record = match expr.kind() {
            ExprKind::Constant(value) => book::Expr::Constant(value.clone()),
            ExprKind::Variable(variable) => book::Expr::Variable(variable.0),
            ExprKind::Asked => book::Expr::Asked,
            ExprKind::Read { item, actor, arguments } => book::Expr::Read {
                item: position_of(self.model, *item),
                actor: actor.as_ref().map(|actor| self.expr(actor)),
                arguments: self.exprs(arguments),
            },
            ExprKind::Attribute { of, attribute } => match of.ty().kind() {
                Some(kind) => book::Expr::Attribute { of: self.expr(of), attribute: self.attribute(kind, *attribute) },
                None => book::Expr::Constant(Value::None),
            },
            ExprKind::Apply(operator, operands) => book::Expr::Apply(*operator, self.exprs(operands)),
            ExprKind::If { condition, then, otherwise } => book::Expr::If {
                condition: self.expr(condition),
                then: self.expr(then),
                otherwise: self.expr(otherwise),
            },
            ExprKind::Fold { fold, variable, over, term } => {
                book::Expr::Fold { fold: *fold, variable: variable.0, over: self.expr(over), term: self.expr(term) }
            }
            ExprKind::Error => book::Expr::Constant(Value::None),
        };
        self.draft.writer.add(&record)
    }

    fn exprs(&mut self, exprs: &[Expr]) -> Vec<At<book::Expr>> {
        exprs.iter().map(|expr| self.expr(expr)).collect()
    }

    /// An attribute is written when it is first read, so the book lacks those that only the game reads.
    fn attribute(&mut self, kind: KindId, id: AttributeId) -> At<book::Attribute> {
        if let Some(&written) = self.draft.attributes.get(&(kind, id)) {
            return written;
        }
        let (owner, attribute) = (&self.model[kind].name, &self.model[kind].attributes[id.0]);
        // Rules spell it in lower case, and it starts a line of a tooltip.
        let mut letters = attribute.name.label.chars();
        let label: String = letters.next().map(|first| first.to_ascii_uppercase()).into_iter().chain(letters).collect();
        let name = self.label(format!("attribute.{}.{}", owner.rule_name, attribute.name.rule_name), &label);
        let cells = self.draft.writer.add_list(&attribute.cells);
        let written = self.draft.writer.add(&book::Attribute { name, kind, ty: attribute.ty, cells });
        self.draft.attributes.insert((kind, id), written);
        written
    }
}

/// An item's position among [`Model::items`], which is the order of a book.
pub(super) fn position_of(model: &Model, item: Item) -> usize {
    let (lists_before, position) = match item {
        Item::Fact(fact) => (0, fact.0),
        Item::Formula(formula) => (1, formula.0),
        Item::Table(table) => (2, table.0),
        Item::Effect(effect) => (3, effect.0),
        Item::Modifier(modifier) => (4, modifier.0),
    };
    let lengths = [model.facts.len(), model.formulas.len(), model.tables.len(), model.effects.len()];
    lengths[..lists_before].iter().sum::<usize>() + position
}
