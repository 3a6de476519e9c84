//! Digests of what things mean, which can be compared between two rulesets.
//!
//! They leave out the names of parameters, the order of operands where it means nothing, and how a constant is spelt.
//! A `let` that only one side has counts as its formula, so renaming one changes nothing.

use std::cell::RefCell;
use std::collections::{BTreeSet, HashMap, HashSet};

use effects_compiler::interpreter::apply;
use effects_compiler::model::{
    Cells, Expr, ExprKind, FormulaId, Item, KindId, Model, ModifierId, Operator, Ratio, Rule, Sort, Time, Type, Value,
    VariableId,
};
use effects_compiler::source::{Sources, Span};

use crate::diff::changes::Place;
use crate::diff::digests::digest;
use crate::input::Ruleset;

/// One side of the comparison.
pub struct Meanings<'a> {
    pub model: &'a Model,
    sources: &'a Sources,
    /// The `let`s of the other side.
    shared: HashSet<&'a str>,
    formulas: RefCell<HashMap<FormulaId, u64>>,
}

impl<'a> Meanings<'a> {
    pub fn new(own: &'a Ruleset, other: &'a Model) -> Self {
        let shared = other.formulas.iter().map(|formula| formula.name.rule_name.as_str()).collect();
        Self { model: &own.model, sources: &own.sources, shared, formulas: RefCell::default() }
    }

    pub fn place(&self, span: impl Into<Option<Span>>) -> Option<Place> {
        Place::of(self.sources, span)
    }

    /// Without an effect's or a modifier's lines, and without a table's cells.
    pub fn item(&self, item: Item) -> u64 {
        let model = self.model;
        let (parameters, ty) = model.signature(item);
        let details = match item {
            Item::Formula(formula) => return self.formula(formula),
            Item::Fact(fact) => {
                digest((model[fact].is_world, model[fact].default.as_ref().map(|value| self.value(value, ty))))
            }
            Item::Table(table) => digest(matches!(model[table].cells, Cells::Smooth(_))),
            Item::Effect(effect) => {
                let effect = &model[effect];
                let base = self.expr(&effect.base, parameters);
                digest((base, effect.rounding, effect.unit, effect.rounds_each, effect.is_private))
            }
            Item::Modifier(modifier) => self.modifier(modifier),
        };
        digest((std::mem::discriminant(&item), self.types(parameters), self.ty(ty), details))
    }

    fn modifier(&self, id: ModifierId) -> u64 {
        let (model, modifier) = (self.model, &self.model[id]);
        let scope = [&modifier.parameters[..], &[modifier.stacks]].concat();
        let time = |time: &Time| (self.expr(&time.amount, &scope), &model[time.clock].rule_name);
        let name = |kind: Option<KindId>, value| kind.map(|kind| &model[kind][value].ident);
        let pulses = modifier.pulses.iter().map(|pulse| {
            digest((time(&pulse.period), name(model.pulse_kind, pulse.event), self.expr(&pulse.amount, &scope)))
        });
        digest((
            self.types(&modifier.parameters),
            modifier.lasts.iter().map(time).collect::<BTreeSet<_>>(),
            [&modifier.most_stacks, &modifier.adds].map(|count| self.expr(count, &scope)),
            modifier.decay.as_ref().map(time),
            (modifier.again as u8, modifier.is_per_source),
            sorted(pulses.collect()),
            modifier.tags.iter().map(|&tag| name(model.tag_kind, tag)).collect::<BTreeSet<_>>(),
        ))
    }

    /// What a line does, and when. A rule's name is not part of either.
    pub fn line(&self, rule: &Rule) -> (u64, u64) {
        let (model, mut scope) = (self.model, self.model[rule.effect].parameters.clone());
        if let Some(modifier) = rule.modifier.map(|id| &model[id]) {
            scope.extend([modifier.stacks].iter().chain(&modifier.parameters));
        }
        let group = rule.group.map(|group| &model[group].name.rule_name);
        (digest((self.expr(&rule.value, &scope), group, rule.priority)), self.expr(&rule.condition(), &scope))
    }

    pub fn ty(&self, ty: Type) -> u64 {
        match ty.kind() {
            Some(kind) => digest((&self.model[kind].name.rule_name, ty.sort == Sort::One(kind), ty.is_optional)),
            None => digest(ty),
        }
    }

    fn types(&self, parameters: &[VariableId]) -> Vec<u64> {
        parameters.iter().map(|&parameter| self.ty(self.model[parameter].ty)).collect()
    }

    pub fn value(&self, value: &Value, ty: Type) -> u64 {
        match (value, ty.kind().map(|kind| &self.model[kind])) {
            (Value::One(value), Some(kind)) => digest((&kind.name.rule_name, &kind[*value].ident)),
            (Value::Set(values), Some(kind)) => {
                digest(values.iter().map(|&value| &kind[value].ident).collect::<BTreeSet<_>>())
            }
            _ => digest(value),
        }
    }

    fn formula(&self, id: FormulaId) -> u64 {
        if let Some(&known) = self.formulas.borrow().get(&id) {
            return known;
        }
        let parameters = &self.model[id].parameters;
        let body = self.expr(&self.model[id].body, parameters);
        let meaning = if parameters.is_empty() { body } else { digest((self.types(parameters), body)) };
        self.formulas.borrow_mut().insert(id, meaning);
        meaning
    }

    /// A variable is known by its position in `scope`.
    fn expr(&self, expr: &Expr, scope: &[VariableId]) -> u64 {
        if let Some(value) = constant(expr) {
            return self.value(&value, expr.ty());
        }
        let of = |part: &Expr| self.expr(part, scope);
        match expr.kind() {
            ExprKind::Variable(variable) => digest(("variable", scope.iter().position(|known| known == variable))),
            ExprKind::Read { item, actor, arguments } => {
                let name = self.model.name_of(*item).rule_name.as_str();
                let read = match *item {
                    Item::Formula(formula) if !self.shared.contains(name) => self.formula(formula),
                    _ => digest(name),
                };
                let parts = || (actor.as_ref().map(of), arguments.iter().map(of).collect::<Vec<_>>());
                if actor.is_none() && arguments.is_empty() { read } else { digest((read, parts())) }
            }
            ExprKind::Attribute { of: row, attribute } => {
                digest((of(row), row.ty().kind().map(|kind| &self.model[kind].attributes[attribute.0].name.rule_name)))
            }
            ExprKind::Apply(operator, operands) => self.operation(*operator, operands, scope),
            ExprKind::If { condition, then, otherwise } => digest(("if", [condition, then, otherwise].map(of))),
            ExprKind::Fold { fold, variable, over, term } => {
                // A kind that gains a value is one change, and not one for each fold over it.
                let whole_kind = over.ty().kind().map(|kind| &self.model[kind]).filter(|kind| {
                    matches!(over.kind(), ExprKind::Constant(Value::Set(values)) if values.len() == kind.values.len())
                });
                let over = whole_kind.map_or_else(|| of(over), |kind| digest(&kind.name.rule_name));
                digest((fold, over, self.expr(term, &[scope, &[*variable]].concat())))
            }
            leaf @ (ExprKind::Constant(_) | ExprKind::Asked | ExprKind::Error) => digest(leaf),
        }
    }

    /// Its constants and signs are gathered, so `-1 per Level` is `-Level`.
    fn product(&self, operator: Operator, operands: &[Expr], scope: &[VariableId]) -> u64 {
        let sign = |operator| if operator == Operator::Negate { -Ratio::ONE } else { Ratio::ONE };
        let (mut scale, mut factors, mut open) = (sign(operator), Vec::new(), Vec::from_iter(operands));
        while let Some(factor) = open.pop() {
            match (constant(factor), factor.kind()) {
                (Some(Value::Number(number)), _) => scale = scale * number,
                (_, ExprKind::Apply(inner @ (Operator::Multiply | Operator::Negate), operands)) => {
                    scale = scale * sign(*inner);
                    open.extend(operands);
                }
                _ => factors.push(self.expr(factor, scope)),
            }
        }
        match factors[..] {
            [only] if scale == Ratio::ONE => only,
            _ => digest((Operator::Multiply, scale, sorted(factors))),
        }
    }

    fn operation(&self, operator: Operator, operands: &[Expr], scope: &[VariableId]) -> u64 {
        use Operator::{
            Add, All, Any, AtLeast, AtMost, Equal, Greater, In, Less, Max, Min, Multiply, NotEqual, SetOf, Union,
        };
        let of = |part: &Expr| self.expr(part, scope);
        let (operator, parts) = match (operator, operands) {
            (Greater, [a, b]) => (Less, vec![of(b), of(a)]),
            (AtLeast, [a, b]) => (AtMost, vec![of(b), of(a)]),
            (In, [a, set]) => match constant(set) {
                Some(Value::Set(only)) if only.len() == 1 => {
                    (Equal, sorted(vec![of(a), self.value(&Value::One(only[0]), set.ty())]))
                }
                _ => (In, vec![of(a), of(set)]),
            },
            (Equal | NotEqual | SetOf, _) => (operator, sorted(operands.iter().map(of).collect())),
            (Multiply | Operator::Negate, _) => return self.product(operator, operands, scope),
            (Add | All | Any | Min | Max | Union, _) => {
                let mut parts = Vec::new();
                flatten(operator, operands, &mut parts);
                if let [only] = parts[..] {
                    return of(only);
                }
                (operator, sorted(parts.into_iter().map(of).collect()))
            }
            _ => (operator, operands.iter().map(of).collect()),
        };
        digest((operator, parts))
    }
}

fn flatten<'a>(operator: Operator, operands: &'a [Expr], parts: &mut Vec<&'a Expr>) {
    for operand in operands {
        match operand.kind() {
            ExprKind::Apply(inner, operands) if *inner == operator && constant(operand).is_none() => {
                flatten(operator, operands, parts);
            }
            _ => parts.push(operand),
        }
    }
}

fn constant(expr: &Expr) -> Option<Value> {
    match expr.kind() {
        ExprKind::Constant(value) => Some(value.clone()),
        ExprKind::Apply(operator, operands) => {
            Some(apply(*operator, &operands.iter().map(constant).collect::<Option<Vec<_>>>()?))
        }
        _ => None,
    }
}

fn sorted(mut digests: Vec<u64>) -> Vec<u64> {
    digests.sort_unstable();
    digests
}
