//! Reads of facts, `let`s, tables, effects and modifiers, and their arguments.

use effects_core::diagnostic::Problem;
use effects_core::model::{Expr, ExprKind, Item, Operator, Ratio, Sort, Symbol, Type, Variable, VariableId};
use effects_core::source::Span;

use super::checker::Checker;
use super::fit::operation;
use super::formulas::literal;
use crate::syntax::{Formula, Word};

impl Checker<'_> {
    /// `actor` is what stands before the dot.
    pub(super) fn read(
        &mut self,
        item: Item,
        name: &Word,
        actor: Option<Expr>,
        written: &[Formula],
        hint: Option<Sort>,
        span: Span,
    ) -> Expr {
        self.note_usage(name.span, Symbol::Item(item));
        match item {
            Item::Formula(formula) if self.is_own_let(item) || self.untyped.contains(&formula) => {
                return self.circular(item, name);
            }
            Item::Fact(fact) if actor.is_some() && self.model[fact].is_world => {
                return self.world_fact_of_actor(name, span);
            }
            Item::Table(_) if actor.is_some() => {
                return self.fail(
                    span,
                    format!("`{}` is a table, which belongs to no actor", name.text),
                    "write it without the dot",
                );
            }
            Item::Modifier(_) if !written.is_empty() => {
                let help = format!("write `{}` alone, for its stacks or for whether it is there", name.text);
                return self.fail(span, "in a formula, a modifier takes no arguments", help);
            }
            _ => {}
        }
        let (parameters, ty) = self.model.signature(item);
        let parameters = parameters.to_vec();
        let Some(arguments) = self.arguments(name, &parameters, written, actor.is_some(), span) else {
            return Expr::error(span);
        };
        let passes_none = |(argument, &parameter): (&Expr, &VariableId)| {
            argument.ty().is_optional && !self.model[parameter].ty.is_optional
        };
        let may_be_none = actor.as_ref().is_some_and(|actor| actor.ty().is_optional)
            || arguments.iter().zip(&parameters).any(passes_none);
        let ty = if may_be_none && ty != Type::ERROR { ty.optional() } else { ty };
        let actor = actor.filter(|actor| !matches!(actor.kind(), ExprKind::Asked));
        let read = Expr::new(ExprKind::Read { item, actor, arguments }, ty, span);
        if matches!(item, Item::Modifier(_)) && hint == Some(Sort::Flag) {
            return operation(Operator::Greater, vec![read, literal(Ratio::ZERO, span)], Type::FLAG, span);
        }
        read
    }

    fn circular(&mut self, item: Item, name: &Word) -> Expr {
        let reader = self.scope.own_let.map_or(name.text.as_str(), |reader| &self.model[reader].name.rule_name);
        let through = if self.is_own_let(item) { String::new() } else { format!(", through `{}`", name.text) };
        let message = format!("`{reader}` depends on itself{through}");
        self.needed_untyped |= !self.is_own_let(item);
        self.fail(name.span, message, "nothing may, whatever its arguments: use a table, or a fold such as `sum`")
    }

    pub(super) fn world_fact_of_actor(&mut self, name: &Word, span: Span) -> Expr {
        let problem = Problem::error(span, format!("`{}` is a world fact, which belongs to no actor", name.text));
        let actor = Span::new(span.file, span.range().start..name.span.range().start);
        self.report(problem.help(format!("write `{}` without the dot", name.text)).fix(actor, ""));
        Expr::error(span)
    }

    /// One argument for each parameter. Those that are left out, from the first on, are variables of the same names.
    pub(super) fn arguments(
        &mut self,
        name: &Word,
        parameters: &[VariableId],
        written: &[Formula],
        is_after_dot: bool,
        span: Span,
    ) -> Option<Vec<Expr>> {
        if self.probe_arguments(name, parameters, written, is_after_dot) {
            return None;
        }
        let Some(left_out) = parameters.len().checked_sub(written.len()) else {
            let takes = match parameters.len() {
                0 => "no arguments".to_owned(),
                1 => "one argument".to_owned(),
                count => format!("{count} arguments"),
            };
            let message = format!("`{}` takes {takes}, and has {} here", name.text, written.len());
            self.error(span, message, format!("write `{}`", self.call_form(name, parameters)));
            return None;
        };
        let mut arguments = Vec::with_capacity(parameters.len());
        for &parameter in &parameters[..left_out] {
            arguments.push(self.left_out(name, parameters, parameter, written, is_after_dot, span)?);
        }
        for (formula, &parameter) in written.iter().zip(&parameters[left_out..]) {
            arguments.push(self.expect(formula, self.model[parameter].ty));
        }
        Some(arguments)
    }

    fn left_out(
        &mut self,
        name: &Word,
        parameters: &[VariableId],
        parameter: VariableId,
        written: &[Formula],
        is_after_dot: bool,
        span: Span,
    ) -> Option<Expr> {
        let Variable { name: wanted, ty, .. } = self.model[parameter].clone();
        let is_here = self.variable(&wanted).is_some() || self.scope.ambiguous.contains(&wanted);
        let is_passed = written.iter().any(|argument| argument.bare_name().is_some_and(|name| name.text == wanted));
        if is_after_dot && ty.sort == Sort::Actor {
            let help = format!(
                "write every argument: `{}`, where `{wanted}` is often `self`",
                self.call_form(name, parameters)
            );
            self.error(span, format!("after a dot, the actor `{wanted}` cannot be left out"), help);
            return None;
        }
        let message = if is_passed && is_here {
            format!("`{wanted}` is left out of `{}`, and is also passed for a later parameter", name.text)
        } else if is_here {
            // The two must keep one name, so both are used where nothing is written.
            for variable in self.variable(&wanted).into_iter().chain([parameter]) {
                self.note_usage(name.span.end(), Symbol::Variable(variable));
            }
            let argument = self.read_variable(&Word { text: wanted.clone(), span });
            let before = self.problems.len();
            let (found, argument) = (argument.ty(), self.fit(argument, ty, span));
            if self.problems.len() == before {
                return Some(argument);
            }
            self.problems.truncate(before);
            format!(
                "`{}` takes `{wanted}: {}`, and the `{wanted}` here is `{}`",
                name.text,
                self.spelt(ty),
                self.spelt(found)
            )
        } else {
            format!("`{}` needs `{wanted}`, and there is none here to pass", name.text)
        };
        let none = if ty.is_optional { format!(", where `{wanted}` may be `none`") } else { String::new() };
        self.error(span, message, format!("write every argument: `{}`{none}", self.call_form(name, parameters)));
        None
    }

    /// "Damage(move, foe)".
    fn call_form(&self, name: &Word, parameters: &[VariableId]) -> String {
        let names: Vec<_> = parameters.iter().map(|&parameter| self.model[parameter].name.as_str()).collect();
        if names.is_empty() { name.text.clone() } else { format!("{}({})", name.text, names.join(", ")) }
    }
}
