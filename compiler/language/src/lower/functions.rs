//! The built-in functions and folds.

use effects_core::diagnostic::{Problem, quoted_list};
use effects_core::model::{Expr, ExprKind, Fold, Item, Operator, Ratio, Rounding, Sort, Type, Value};
use effects_core::source::Span;

use super::checker::Checker;
use super::fit::{computed, constant_number, is_error, may_have_fraction, operation};
use super::formulas::arithmetic;
use super::readings::kind_of;
use crate::syntax::{Formula, Word};

pub(super) const ROUNDINGS: [(&str, Rounding); 5] = [
    ("floor", Rounding::Floor),
    ("ceil", Rounding::Ceil),
    ("trunc", Rounding::Trunc),
    ("round", Rounding::Round),
    ("round_half_down", Rounding::RoundHalfDown),
];

/// With its arguments, as a message shows them.
const FUNCTIONS: [(&str, Operator, &[&str]); 7] = [
    ("min", Operator::Min, &["a", "b"]),
    ("max", Operator::Max, &["a", "b"]),
    ("abs", Operator::Abs, &["x"]),
    ("clamp", Operator::Clamp, &["x", "low", "high"]),
    ("sqrt", Operator::Sqrt, &["x"]),
    ("pow", Operator::Pow, &["base", "exponent"]),
    ("mod", Operator::Mod, &["a", "b"]),
];

const FOLDS: [(&str, Fold); 8] = [
    ("sum", Fold::Sum),
    ("product", Fold::Product),
    ("any", Fold::Any),
    ("all", Fold::All),
    ("count", Fold::Count),
    ("min", Fold::Min),
    ("max", Fold::Max),
    ("best", Fold::Best),
];

pub(super) fn names<'a>() -> impl Iterator<Item = &'a str> {
    let functions = FUNCTIONS.iter().map(|(name, ..)| *name).chain(ROUNDINGS.iter().map(|(name, _)| *name));
    functions.chain(FOLDS.iter().map(|(name, _)| *name))
}

impl Checker<'_> {
    pub(super) fn function(&mut self, name: &Word, arguments: &[Formula], span: Span) -> Expr {
        let text = name.text.as_str();
        let rounding =
            || ROUNDINGS.iter().find(|(word, _)| *word == text).map(|&(_, how)| (Operator::Round(how), &["x"][..]));
        let found = FUNCTIONS.iter().find(|(word, ..)| *word == text).map(|&(_, operator, takes)| (operator, takes));
        let Some((operator, takes)) = found.or_else(rounding) else {
            return self.other_function(name, arguments, span);
        };
        let takes_more = matches!(operator, Operator::Min | Operator::Max);
        if arguments.len() < takes.len() || (arguments.len() > takes.len() && !takes_more) {
            let message = format!(
                "`{text}` takes {}{}, and has {} here",
                takes.len(),
                if takes_more {
                    " or more numbers"
                } else if takes.len() > 1 {
                    " numbers"
                } else {
                    " number"
                },
                arguments.len()
            );
            return self.fail(span, message, format!("write `{text}({})`", takes.join(", ")));
        }
        let operands = self.numbers(arguments);
        if operator != Operator::Pow {
            return arithmetic(operator, operands, span);
        }
        let is_natural = constant_number(&operands[1]).is_some_and(|exponent| exponent >= Ratio::ZERO);
        let is_whole = is_natural && !operands.iter().any(may_have_fraction);
        let ty = computed(is_whole, operands.iter().any(|operand| operand.ty().is_optional));
        operation(operator, operands, ty, span)
    }

    fn other_function(&mut self, name: &Word, arguments: &[Formula], span: Span) -> Expr {
        match (name.text.as_str(), arguments) {
            ("count", [set]) => {
                let set = self.fold_set(set);
                let ty = computed(true, set.ty().is_optional);
                operation(Operator::Count, vec![set], ty, span)
            }
            ("pulsed", [event]) => self.pulsed(event, span),
            (text, _) if FOLDS.iter().any(|(fold, _)| *fold == text) => self.fail(
                span,
                format!("`{text}` goes over a set or a kind"),
                format!("write `{text}(for x in Set: ...)`"),
            ),
            ("rand" | "random" | "roll", _) => {
                self.fail(span, "rules have no random numbers", "let the game roll, and pass a parameter")
            }
            _ => {
                let known = names().chain(self.names.items.keys().map(String::as_str)).chain(["pulsed"]);
                let help = format!("use {}", quoted_list(names().take(FUNCTIONS.len() + ROUNDINGS.len())));
                self.report_some(self.unknown_problem("function", name, known, &help));
                Expr::error(span)
            }
        }
    }

    fn pulsed(&mut self, event: &Formula, span: Span) -> Expr {
        let (Some(_), Some(kind)) = (&self.scope.pulsed, self.model.pulse_kind) else {
            return match self.scope.pulsed {
                // The modifier that would have the pulse may be the one with the mistake.
                Some(_) if !self.problems.is_empty() || self.files.trees.iter().any(|file| file.has_errors) => {
                    Expr::error(span)
                }
                Some(_) => {
                    self.fail(span, "no modifier has a pulse", "give one a clause such as `every 1 Turn: Hurt 5`")
                }
                None => self.fail(
                    span,
                    "only a test can read `pulsed`",
                    "the game is handed each pulse, and may keep a fact of them",
                ),
            };
        };
        let found = self.expect(event, Type::of(Sort::One(kind)));
        let &ExprKind::Constant(Value::One(event)) = found.kind() else {
            return if is_error(&found) {
                found
            } else {
                self.fail(event.span, "`pulsed` takes a value by its name", "write it as in `pulsed(Hurt)`")
            };
        };
        let known =
            self.scope.pulsed.iter().flatten().find(|(_, other)| *other == event).map(|&(variable, _)| variable);
        let variable = known.unwrap_or_else(|| {
            let variable =
                self.add_variable(&format!("pulsed({})", self.model[kind][event].in_rules()), Type::FRACTION, None);
            self.scope.pulsed.get_or_insert_default().push((variable, event));
            variable
        });
        Expr::new(ExprKind::Variable(variable), Type::FRACTION, span)
    }

    fn fold_set(&mut self, over: &Formula) -> Expr {
        if let Some(item) = over.bare_name().and_then(|name| self.names.items.get(&name.text)) {
            // It may turn out to be a set.
            self.needed_untyped |=
                matches!(item, Item::Formula(id) if self.untyped.contains(id)) && !self.is_own_let(*item);
        }
        if let Some((kind, name)) = self.whole_kind(over).zip(over.bare_name()) {
            self.kind_named(name);
            if !self.spend_terms(self.model[kind].values.len() / 8, over.span) {
                return Expr::error(over.span);
            }
            return Expr::new(
                ExprKind::Constant(Value::set(self.model[kind].value_ids())),
                Type::of(Sort::Set(kind)),
                over.span,
            );
        }
        let set = self.infer(over, self.readings(over).hint().and_then(kind_of).map(Sort::Set));
        match set.ty().sort {
            Sort::One(kind) | Sort::Set(kind) => self.fit(set, Type::of(Sort::Set(kind)), over.span),
            Sort::Error => set,
            found => {
                let message = format!(
                    "`{}` is {}, and a set or a kind is wanted",
                    self.written(over.span),
                    self.described(found)
                );
                self.fail(over.span, message, "name a kind or a set, or write a list such as `[Fire, Ice]`")
            }
        }
    }

    pub(super) fn fold(
        &mut self,
        function: &Word,
        variable: &Word,
        over: &Formula,
        term: &Formula,
        span: Span,
    ) -> Expr {
        let Some(&(_, fold)) = FOLDS.iter().find(|(name, _)| *name == function.text) else {
            self.report(Problem::unknown("fold", &function.text, function.span, FOLDS.iter().map(|(name, _)| *name)));
            return Expr::error(span);
        };
        let over = self.fold_set(over);
        let member = over.ty().kind().map_or(Type::ERROR, |kind| Type::of(Sort::One(kind)));
        let variable = self.add_variable(&variable.text, member, variable.span);
        self.scope.variables.push(variable);
        let term =
            if matches!(fold, Fold::Any | Fold::All | Fold::Count) { self.condition(term) } else { self.number(term) };
        self.scope.variables.pop();
        let has_member = matches!(over.kind(), ExprKind::Constant(Value::Set(members)) if !members.is_empty());
        let may_lack_terms = !has_member || term.ty().is_optional;
        let (is_whole, is_optional) = (!may_have_fraction(&term), over.ty().is_optional);
        let ty = match fold {
            _ if is_error(&over) || is_error(&term) => Type::ERROR,
            Fold::Sum | Fold::Product | Fold::Count => computed(is_whole, is_optional),
            Fold::Any | Fold::All => Type { is_optional, ..Type::FLAG },
            Fold::Min | Fold::Max => computed(is_whole, may_lack_terms),
            Fold::Best => Type { is_optional: may_lack_terms, ..member },
        };
        Expr::new(ExprKind::Fold { fold, variable, over, term }, ty, span)
    }
}
