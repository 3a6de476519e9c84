//! Hashes expressions by the names that they read, so that those of two models can be compared.

use std::collections::{BTreeSet, HashMap};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::mem::discriminant;

use effects_compiler::model::{Condition, Expr, ExprKind, FormulaId, InputTest, Item, Model, Operator, Value};

pub struct Digests<'a> {
    model: &'a Model,
    formulas: HashMap<FormulaId, u64>,
}

impl<'a> Digests<'a> {
    pub fn new(model: &'a Model) -> Self {
        Self { model, formulas: HashMap::new() }
    }

    /// One for each part of a condition that must hold.
    pub fn of_parts(&mut self, condition: &Expr) -> BTreeSet<u64> {
        match condition.as_condition() {
            Condition::All(parts) => parts.iter().map(|part| self.of(part)).collect(),
            _ => BTreeSet::from([self.of(condition)]),
        }
    }

    /// A rule's value without the number that it starts with: "2 for each ring" and "3 for each ring" are alike.
    pub fn of_scaling(&mut self, value: &Expr) -> u64 {
        match value.kind() {
            ExprKind::Constant(Value::Number(_)) => digest("a number"),
            ExprKind::Apply(operator, operands) if !operands.is_empty() => {
                let others: Vec<_> = operands[1..].iter().map(|operand| self.of(operand)).collect();
                digest((operator, self.of_scaling(&operands[0]), others))
            }
            _ => self.of(value),
        }
    }

    /// A formula counts as its body, whatever it is called.
    pub fn of(&mut self, expr: &Expr) -> u64 {
        let model = self.model;
        match expr.as_condition() {
            Condition::Named(formula) => return self.of_formula(formula),
            // A fact that has become a set is reported once, and not in each rule.
            Condition::Test(InputTest::Has(fact, values)) => {
                let kind = model[fact].ty.kind().map(|kind| &model[kind]);
                let names: BTreeSet<_> = values.iter().filter_map(|&value| Some(&kind?[value].rule_name)).collect();
                return digest((&model[fact].name.rule_name, names));
            }
            _ => {}
        }
        let mut children = Vec::new();
        expr.each_child(|child| children.push(self.of(child)));
        if matches!(expr.kind(), ExprKind::Apply(Operator::All | Operator::Any, _)) {
            children.sort_unstable();
            children.dedup();
        }
        let own = match expr.kind() {
            ExprKind::Constant(value) => self.of_constant(value, expr),
            ExprKind::Variable(variable) => digest(&model[*variable].name),
            ExprKind::Read { item: Item::Formula(formula), .. } => self.of_formula(*formula),
            ExprKind::Read { item, .. } => digest((discriminant(item), &model.name_of(*item).rule_name)),
            ExprKind::Attribute { of, attribute } => {
                digest(of.ty().kind().map(|kind| &model[kind].attributes[attribute.0].name.rule_name))
            }
            ExprKind::Apply(operator, _) => digest(operator),
            ExprKind::Fold { fold, variable, .. } => digest((fold, &model[*variable].name)),
            ExprKind::Asked | ExprKind::If { .. } | ExprKind::Error => 0,
        };
        digest((discriminant(expr.kind()), own, children))
    }

    fn of_formula(&mut self, formula: FormulaId) -> u64 {
        let (model, known) = (self.model, self.formulas.get(&formula).copied());
        let digest = known.unwrap_or_else(|| self.of(&model[formula].body));
        self.formulas.insert(formula, digest);
        digest
    }

    fn of_constant(&self, value: &Value, expr: &Expr) -> u64 {
        let name = |&value| expr.ty().kind().map(|kind| &self.model[kind][value].rule_name);
        match value {
            Value::One(value) => digest(name(value)),
            Value::Set(values) => digest(values.iter().map(name).collect::<BTreeSet<_>>()),
            Value::None | Value::Number(_) | Value::Flag(_) | Value::Actor(_) => digest(value),
        }
    }
}

pub fn digest(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}
