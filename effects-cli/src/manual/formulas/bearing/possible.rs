//! What an expression can give, as far as its type, a table or a kind's rows tell.

use std::collections::BTreeSet;

use effects_compiler::interpreter::{convert, look_up};
use effects_compiler::model::{Cells, Expr, ExprKind, Item, Model, TableId, Value, VariableId};

use super::logic::constant;
use crate::cells;
use crate::manual::formulas::lookup::alike;

pub struct Possible<'a> {
    model: &'a Model,
    /// For each table, and each of its keys, one of each row.
    keys: Vec<Vec<Vec<Value>>>,
    results: Vec<BTreeSet<&'a Value>>,
    /// For each kind, and each of its attributes.
    cells: Vec<Vec<BTreeSet<&'a Value>>>,
}

impl<'a> Possible<'a> {
    pub fn new(model: &'a Model) -> Self {
        let (mut keys, mut results) = (Vec::new(), Vec::new());
        for table in &model.tables {
            let axis = |position| {
                let keys = cells::keys(model, table, position, None);
                alike(table, position, keys.len()).iter().map(|rows| keys[rows[0]].1.clone()).collect()
            };
            keys.push((0..table.keys.len()).map(axis).collect());
            results.push(match &table.cells {
                Cells::Grid { cells, .. } => cells.iter().collect(),
                Cells::Smooth(_) => BTreeSet::new(),
            });
        }
        let cells = model.kinds.iter().map(|kind| kind.attributes.iter().map(|at| at.cells.iter().collect()).collect());
        Self { model, keys, results, cells: cells.collect() }
    }

    /// It says no only where that is certain.
    pub fn may_be(&self, expr: &Expr, value: &Value) -> bool {
        match (value, expr.kind()) {
            (Value::None, _) => may_be_none(expr),
            (Value::One(_), ExprKind::Read { item: Item::Table(table), .. }) => self.results[table.0].contains(value),
            (Value::One(_), ExprKind::Attribute { of, attribute }) => {
                of.ty().kind().is_none_or(|kind| self.cells[kind.0][attribute.0].contains(value))
            }
            _ => true,
        }
    }

    /// What a table gives whatever those of its keys are that are not known.
    pub fn only_result(&self, id: TableId, arguments: &[Expr]) -> Option<Value> {
        let table = &self.model[id];
        let known =
            |(argument, &key): (&Expr, &VariableId)| Some(convert(constant(argument)?.clone(), self.model[key].ty));
        let mut keys: Vec<_> = arguments.iter().zip(&table.keys).map(known).collect();
        let Some(open) = keys.iter().position(Option::is_none) else {
            return Some(look_up(table, &keys.into_iter().collect::<Option<Vec<_>>>()?));
        };
        keys[open] = Some(Value::None);
        let mut keys = keys.into_iter().collect::<Option<Vec<_>>>()?;
        let mut results = self.keys[id.0][open].iter().map(|key| {
            keys[open] = key.clone();
            look_up(table, &keys)
        });
        let first = results.next()?;
        let is_certain = first == Value::None || !may_be_none(&arguments[open]);
        (is_certain && results.all(|result| result == first)).then_some(first)
    }
}

/// Its type may still say that it can be, from before a slot within it was known.
pub fn may_be_none(expr: &Expr) -> bool {
    match expr.kind() {
        ExprKind::Constant(value) => *value == Value::None,
        ExprKind::Apply(_, operands) => expr.ty().is_optional && operands.iter().any(may_be_none),
        _ => expr.ty().is_optional,
    }
}
