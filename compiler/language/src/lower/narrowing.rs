//! Turns what narrows a line, as in `Damage(Fire) +5`, into tests of the effect's parameters.

use effects_core::diagnostic::quoted_list;
use effects_core::model::{EffectId, Expr, ExprKind, KindId, Operator, Requirement, Sort, Type, VariableId};

use super::checker::Checker;
use super::fit::{operation, set_of};
use super::readings::kind_of;
use crate::syntax::{Formula, Shape, Word};

impl Checker<'_> {
    pub(super) fn narrowing(&mut self, effect: EffectId, name: &Word, written: &[Formula]) -> Vec<Requirement> {
        let mut requirements = Vec::new();
        let mut by_kind: Vec<(KindId, Vec<(&Formula, Expr)>)> = Vec::new();
        for formula in written {
            match self.narrowing_value(effect, name, formula) {
                Ok((kind, value)) => match by_kind.iter_mut().find(|(other, _)| *other == kind) {
                    Some((_, values)) => values.push((formula, value)),
                    None => by_kind.push((kind, vec![(formula, value)])),
                },
                Err(condition) => requirements.push(self.requirement(condition, "it is ".to_owned(), formula.span)),
            }
        }
        let is_broken = requirements.iter().any(|each| matches!(each.condition.kind(), ExprKind::Error));
        for (kind, values) in by_kind {
            let mut parameters = self.parameters_of_kind(effect, kind);
            if let [only] = parameters[..]
                && self.model[only].ty.sort == Sort::Set(kind)
            {
                parameters = vec![only; values.len()];
            }
            if parameters.len() == values.len() {
                requirements.extend(
                    parameters
                        .into_iter()
                        .zip(values)
                        .map(|(parameter, (formula, value))| self.narrowed(parameter, formula, value)),
                );
                continue;
            }
            let span = values[0].0.span.to(values[values.len() - 1].0.span);
            requirements.push(Requirement::broken(span));
            if !is_broken {
                let names = quoted_list(parameters.iter().map(|&parameter| self.model[parameter].name.as_str()))
                    .replace(" or ", " and ");
                let kind = &self.model[kind].name.rule_name;
                let message =
                    format!("`{}` takes a value of `{kind}` for {names}, and has {} here", name.text, values.len());
                let help = match parameters.len() {
                    1 => format!("for any of several, write a list: `[{}]`", self.written(span)),
                    _ => "give one for each, in order; or test one after `when`".to_owned(),
                };
                self.error(span, message, help);
            }
        }
        requirements
    }

    fn parameters_of_kind(&self, effect: EffectId, kind: KindId) -> Vec<VariableId> {
        self.model[effect]
            .parameters
            .iter()
            .copied()
            .filter(|&parameter| self.model[parameter].ty.kind() == Some(kind))
            .collect()
    }

    /// The value or list, and its kind. If it has no kind, the condition that stands for it.
    fn narrowing_value(&mut self, effect: EffectId, name: &Word, formula: &Formula) -> Result<(KindId, Expr), Expr> {
        let types: Vec<_> = self.model[effect].parameters.iter().map(|&parameter| self.model[parameter].ty).collect();
        let mut kinds: Vec<_> = types.iter().filter_map(|ty| ty.kind()).collect();
        kinds.dedup();
        let taken = self.readings(formula).filter(|sort| kind_of(sort).is_some_and(|kind| kinds.contains(&kind)));
        let only = if let [only] = kinds[..] { Some(only) } else { None };
        let hint = taken.hint().and_then(kind_of).or(only).map(Sort::One);
        let value = self.infer(formula, if types.contains(&Type::ERROR) { Some(Sort::Error) } else { hint });
        let is_list = matches!(formula.unbracketed().shape, Shape::List(_));
        let (written, span) = (self.written(formula.span), formula.span);
        match value.ty().sort {
            Sort::Error => Err(value),
            _ if types.contains(&Type::ERROR) => Err(Expr::error(span)),
            Sort::Nothing => Err(Expr::flag(false)),
            Sort::Set(_) if !is_list => {
                let help = format!("test it after `when`, as in `when element in {written}`");
                Err(self.fail(span, "only a value or a written list narrows a line, and this is another set", help))
            }
            Sort::One(kind) | Sort::Set(kind) if kinds.contains(&kind) => Ok((kind, value)),
            Sort::One(kind) | Sort::Set(kind) => {
                let message = format!(
                    "`{written}` is of the kind `{}`, and `{}` has no parameter of it",
                    self.model[kind].name.rule_name, name.text
                );
                Err(self.fail(span, message, "give the effect one, or test a fact after `when`"))
            }
            found => {
                let message =
                    format!("only a value of a kind narrows a line, and `{written}` is {}", self.described(found));
                Err(self.fail(span, message, "compare the parameter after `when`"))
            }
        }
    }

    fn narrowed(&self, parameter: VariableId, formula: &Formula, value: Expr) -> Requirement {
        let (span, ty) = (formula.span, self.model[parameter].ty);
        let read = Expr::new(ExprKind::Variable(parameter), ty, span);
        let (operator, operands, verb) = match (ty.sort, value.ty().sort) {
            (Sort::Set(_), Sort::Set(_)) => (Operator::HasAny, vec![read, value], "has one of"),
            (Sort::Set(_), _) => (Operator::In, vec![value, read], "has"),
            (_, Sort::Set(_)) => (Operator::In, vec![read, value], "in"),
            // `none` would equal `none`.
            (Sort::One(kind), _) if ty.is_optional && value.ty().is_optional => {
                (Operator::In, vec![read, set_of(vec![value], Sort::Set(kind), span)], "=")
            }
            _ => (Operator::Equal, vec![read, value], "="),
        };
        self.requirement(
            operation(operator, operands, Type::FLAG, span),
            format!("{} {verb} ", self.model[parameter].name),
            span,
        )
    }
}
