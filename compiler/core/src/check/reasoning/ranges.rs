//! The numbers that an expression can come to while it is not `none`.

use super::assuming::{beside, is_whole};
use super::interval::Interval;
use super::knowledge::{EQUAL, Knowledge};
use super::reasoner::{Reasoner, Trust};
use crate::interpreter::look_up;
use crate::model::{
    AttributeId, Cells, Expr, ExprKind, Fold, Item, Operator, Ratio, Rounding, TableId, Type, Value, VariableId,
};

impl Reasoner<'_> {
    pub(in crate::check) fn range(&self, expr: &Expr, knowledge: &Knowledge) -> Interval {
        self.step(knowledge, Interval::ANY, || {
            let own = self.own_range(expr, knowledge);
            let Some(known) = knowledge.of(expr) else { return own };
            let mut range = own.meet(known.range);
            range.skips_zero |= !known.allows(&Value::whole(0));
            if is_whole(expr) {
                let end = |end: Ratio, rounding, inwards| {
                    let end = Ratio::whole(end.round(rounding));
                    if known.never.contains(&Value::Number(end)) { end + inwards } else { end }
                };
                range.least = end(range.least, Rounding::Ceil, Ratio::ONE);
                range.greatest = end(range.greatest, Rounding::Floor, -Ratio::ONE);
            }
            range
        })
    }

    fn own_range(&self, expr: &Expr, knowledge: &Knowledge) -> Interval {
        match expr.kind() {
            ExprKind::Constant(value) => of_cells([value]),
            ExprKind::Variable(variable) => self.variable(*variable, expr.ty()),
            ExprKind::Read { item, actor, arguments } => self.read(*item, actor.is_some(), arguments, knowledge),
            ExprKind::Attribute { of, attribute } if self.trust == Trust::Contents => {
                self.attribute(of, *attribute, knowledge)
            }
            ExprKind::Apply(operator, operands) => self.operation_range(*operator, operands, knowledge),
            ExprKind::If { condition, then, otherwise } => {
                let branch = |truth, value| {
                    let mut knowledge = knowledge.clone();
                    if self.assume(condition, truth, &mut knowledge) {
                        self.range(value, &knowledge)
                    } else {
                        Interval::EMPTY
                    }
                };
                branch(true, then).hull(branch(false, otherwise))
            }
            ExprKind::Fold { fold, over, term, .. } => self.fold(*fold, over, term, knowledge),
            ExprKind::Attribute { .. } | ExprKind::Asked | ExprKind::Error => Interval::declared(expr.ty()),
        }
    }

    fn variable(&self, variable: VariableId, ty: Type) -> Interval {
        let Some(&modifier) = self.stacks.get(&variable) else { return Interval::declared(ty) };
        let most = self.range(&self.model[modifier].most_stacks, &Knowledge::default()).greatest;
        Interval::new(Ratio::ONE, most.max(Ratio::ONE))
    }

    fn operation_range(&self, operator: Operator, operands: &[Expr], knowledge: &Knowledge) -> Interval {
        match (operator, operands) {
            (Operator::Count, [set]) => return self.size(set, knowledge),
            (Operator::Multiply, [a, b]) if a == b => return self.range(a, knowledge).square(),
            _ => {}
        }
        let ranges: Vec<_> = operands.iter().map(|operand| self.range(operand, knowledge)).collect();
        let range = Interval::apply(operator, &ranges);
        let (Operator::Subtract, [a, b]) = (operator, operands) else { return range };
        let is_never = |a, b: &Expr| match (knowledge.of(a), b.kind()) {
            (Some(known), ExprKind::Constant(value)) => !known.allows(value),
            _ => false,
        };
        let orders = knowledge.orders(a, b);
        let skips_zero = orders & EQUAL == 0 || is_never(a, b) || is_never(b, a);
        range.meet(Interval { skips_zero, ..beside(Interval::ZERO, orders, is_whole(a) && is_whole(b)) })
    }

    fn size(&self, set: &Expr, knowledge: &Knowledge) -> Interval {
        if let ExprKind::Constant(Value::Set(values)) = set.kind() {
            return Interval::point(Interval::up_to(values.len()).greatest);
        }
        let has_one = (knowledge.of(set))
            .is_some_and(|known| !known.allows(&Value::set([])) || known.members.iter().any(|&(_, has)| has));
        let sizes = set.ty().kind().map_or(Interval::ANY, |kind| Interval::up_to(self.model[kind].values.len()));
        let count = Expr::new(ExprKind::Apply(Operator::Count, vec![set.clone()]), Type::WHOLE, None);
        let known = knowledge.of(&count).map_or(Interval::ANY, |known| known.range);
        sizes.meet(known).meet(Interval::at_least(if has_one { Ratio::ONE } else { Ratio::ZERO }))
    }

    fn fold(&self, fold: Fold, over: &Expr, term: &Expr, knowledge: &Knowledge) -> Interval {
        let size = self.size(over, knowledge);
        // What is known of another fold's variable is not known of this one's.
        let each = || self.range(term, &Knowledge::default());
        match fold {
            Fold::Sum if term.ty().is_optional => each().hull(Interval::ZERO).times(size),
            Fold::Sum => each().times(size),
            Fold::Product => each().repeated(),
            Fold::Count => size.hull(Interval::ZERO),
            Fold::Min | Fold::Max => each(),
            Fold::Any | Fold::All | Fold::Best => Interval::ANY,
        }
    }

    fn read(&self, item: Item, is_of_another: bool, arguments: &[Expr], knowledge: &Knowledge) -> Interval {
        let (parameters, ty) = self.model.signature(item);
        let mut bindings = self.bindings(parameters, arguments);
        if is_of_another || !matches!(item, Item::Formula(_)) {
            bindings.retain(|(_, argument)| matches!(argument.kind(), ExprKind::Constant(_)));
        }
        match (item, self.trust) {
            (Item::Formula(formula), _) => {
                let body = self.instance(&self.model[formula].body, &bindings);
                if is_of_another { self.range(&body, &Knowledge::default()) } else { self.range(&body, knowledge) }
            }
            (Item::Table(table), Trust::Contents) => self.table(table, &bindings),
            (Item::Effect(effect), Trust::Contents) => {
                let given = |parameter| bindings.iter().find(|(bound, _)| bound == parameter);
                let arguments =
                    parameters.iter().map(|id| given(id).map_or_else(|| Expr::error(None), |found| found.1.clone()));
                let read = ExprKind::Read { item, actor: None, arguments: arguments.collect() };
                self.remember(Expr::new(read, ty, None), || self.effect(effect, &bindings))
            }
            (Item::Fact(_) | Item::Modifier(_) | Item::Table(_) | Item::Effect(_), _) => Interval::declared(ty),
        }
    }

    fn table(&self, id: TableId, constants: &[(VariableId, Expr)]) -> Interval {
        let table = &self.model[id];
        let key =
            |(_, key): &(_, Expr)| if let ExprKind::Constant(key) = key.kind() { Some(key.clone()) } else { None };
        if constants.len() == table.keys.len() {
            return of_cells([&look_up(table, &constants.iter().filter_map(key).collect::<Vec<_>>())]);
        }
        let read = ExprKind::Read { item: Item::Table(id), actor: None, arguments: Vec::new() };
        self.remember(Expr::new(read, table.ty, None), || match &table.cells {
            Cells::Grid { cells, .. } => of_cells(cells),
            Cells::Smooth(points) => {
                let ends =
                    points.iter().fold(Interval::EMPTY, |so_far, &(_, point)| so_far.hull(Interval::point(point)));
                Interval { skips_zero: false, ..ends }
            }
        })
    }

    fn attribute(&self, of: &Expr, attribute: AttributeId, knowledge: &Knowledge) -> Interval {
        let Some(kind) = of.ty().kind() else { return Interval::ANY };
        let cells = &self.model[kind].attributes[attribute.0].cells;
        match (of.kind(), knowledge.of(of)) {
            (ExprKind::Constant(Value::One(value)), _) => of_cells(cells.get(value.0)),
            (_, Some(known))
                if self.spend(cells.len() * (1 + known.never.len() + known.only.as_ref().map_or(0, Vec::len))) =>
            {
                let allowed =
                    self.model[kind].value_ids().zip(cells).filter(|&(value, _)| known.allows(&Value::One(value)));
                of_cells(allowed.map(|(_, cell)| cell))
            }
            _ => {
                let any = ExprKind::Attribute { of: Expr::constant(Value::None, of.ty()), attribute };
                self.remember(Expr::new(any, Type::FRACTION, None), || of_cells(cells))
            }
        }
    }
}

fn of_cells<'a>(cells: impl IntoIterator<Item = &'a Value>) -> Interval {
    let mut range = Interval { skips_zero: true, ..Interval::EMPTY };
    for cell in cells {
        if let Value::Number(number) = *cell {
            range.least = range.least.min(number);
            range.greatest = range.greatest.max(number);
            range.skips_zero &= number.numerator() != 0;
        }
    }
    range
}
