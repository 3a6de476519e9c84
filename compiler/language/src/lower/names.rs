//! What a name in a formula stands for.

use effects_core::diagnostic::{MOST_LISTED, Problem, quoted_list};
use effects_core::model::{Expr, ExprKind, Item, KindId, Sort, Symbol, Type, Value, ValueId};
use effects_core::source::Span;

use super::checker::Checker;
use super::readings::kind_of;
use crate::syntax::{Formula, Path, Word};

impl Checker<'_> {
    pub(super) fn name(&mut self, name: &Word, arguments: Option<&[Formula]>, hint: Option<Sort>, span: Span) -> Expr {
        match (name.is_capital(), arguments) {
            (true, None) => self.bare_name(name, hint),
            (true, Some(arguments)) => match self.names.items.get(&name.text) {
                Some(&item) => self.read(item, name, None, arguments, hint, span),
                None => self.unknown_call(name),
            },
            (false, None) => self.read_variable(name),
            (false, Some(arguments)) => self.function(name, arguments, span),
        }
    }

    fn bare_name(&mut self, name: &Word, hint: Option<Sort>) -> Expr {
        let wanted = hint.and_then(kind_of).and_then(|kind| Some((kind, self.names.value(kind, &name.text)?)));
        let values = self.names.values_called(&name.text);
        let declared =
            self.names.items.get(&name.text).copied().filter(|&item| values.is_empty() || !self.is_own_let(item));
        let fits = |item| match (self.model.signature(item).1.sort, hint) {
            _ if self.scope.is_constant => false,
            (Sort::One(kind), Some(Sort::Set(of))) => kind == of,
            (sort, hint) => Some(sort) == hint,
        };
        match (declared, wanted, values) {
            (Some(item), ..) if wanted.is_none() || fits(item) => self.read(item, name, None, &[], hint, name.span),
            (_, Some((kind, value)), _) | (_, _, &[(kind, value)]) if !self.may_be_missing_value(name, hint, kind) => {
                self.value(kind, value, name.span, name.span)
            }
            (_, _, [] | [_]) => self.unknown_name(name, hint),
            _ if hint == Some(Sort::Error) || self.is_forgiven(name) => Expr::error(name.span),
            (_, _, [(kind, _), ..]) => {
                if let Some(wanted) = hint {
                    self.mismatch(Sort::One(*kind), wanted, name.span)
                } else {
                    let kinds: Vec<_> = values.iter().map(|&(kind, _)| kind).collect();
                    self.ambiguous_value(name, &kinds);
                    Expr::error(name.span)
                }
            }
        }
    }

    /// Whether `name`, though it is a value of `kind`, may mean something that could not be read.
    fn may_be_missing_value(&self, name: &Word, hint: Option<Sort>, kind: KindId) -> bool {
        let wanted = hint.and_then(kind_of);
        wanted != Some(kind)
            && (self.names.forgiven.contains(&name.text)
                || wanted.is_some_and(|kind| self.names.incomplete.contains(&kind)))
    }

    pub(super) fn ambiguous_value(&mut self, name: &Word, kinds: &[KindId]) {
        let full = |&kind: &KindId| format!("{}.{}", self.model[kind].name.rule_name, name.text);
        let choices: Vec<_> = kinds.iter().take(MOST_LISTED).map(full).collect();
        let help = format!("write {}", quoted_list(choices.iter().map(String::as_str)));
        self.error(name.span, format!("`{}` is a value of several kinds", name.text), help);
    }

    fn value(&mut self, kind: KindId, value: ValueId, name: Span, span: Span) -> Expr {
        self.note_usage(name, Symbol::Value(kind, value));
        Expr::new(ExprKind::Constant(Value::One(value)), Type::of(Sort::One(kind)), span)
    }

    /// The value that `path` names, which must be of `kind`.
    pub(super) fn value_at(&mut self, path: &Path, kind: KindId) -> Option<ValueId> {
        if let Some(written) = &path.kind {
            let named = self.kind_named(written)?;
            if named != kind {
                self.mismatch(Sort::One(named), Sort::One(kind), written.span.to(path.value.span));
                return None;
            }
        }
        self.value_named(kind, &path.value)
    }

    fn value_named(&mut self, kind: KindId, name: &Word) -> Option<ValueId> {
        let value = self.names.value(kind, &name.text);
        match value {
            Some(value) => self.note_usage(name.span, Symbol::Value(kind, value)),
            None => self.unknown_value(kind, name),
        }
        value
    }

    /// The kinds that `path` may be a value of. If there are none, that is reported.
    pub(super) fn kinds_at(&mut self, path: &Path) -> Vec<KindId> {
        if let Some(kind) = &path.kind {
            return self
                .kind_named(kind)
                .filter(|&kind| self.value_named(kind, &path.value).is_some())
                .into_iter()
                .collect();
        }
        let kinds: Vec<_> = self.names.values_called(&path.value.text).iter().map(|&(kind, _)| kind).collect();
        if kinds.is_empty() && self.names.incomplete.is_empty() {
            let known = self.names.values.keys().map(String::as_str);
            self.report_some(self.unknown_problem("value", &path.value, known, "declare a kind that has it"));
        }
        kinds
    }

    pub(super) fn read_variable(&mut self, name: &Word) -> Expr {
        if name.text == "self" {
            return Expr::new(ExprKind::Asked, Type::of(Sort::Actor), name.span);
        }
        if self.scope.ambiguous.contains(&name.text) && self.variable(&name.text).is_none() {
            let message = format!("both the modifier and the effect have a parameter `{}`", name.text);
            return self.fail(
                name.span,
                message,
                "rename the modifier's; or narrow the line with it, as in `Resist(element) +5`",
            );
        }
        let Some(variable) = self.variable(&name.text) else { return self.unknown_variable(name) };
        // An argument that is left out has no name of its own.
        if self.sources.text(name.span) == name.text {
            self.note_usage(name.span, Symbol::Variable(variable));
        }
        Expr::new(ExprKind::Variable(variable), self.model[variable].ty, name.span)
    }

    pub(super) fn member(
        &mut self,
        of: &Formula,
        name: &Word,
        arguments: Option<&[Formula]>,
        hint: Option<Sort>,
        span: Span,
    ) -> Expr {
        if !name.is_capital() {
            return self.read_attribute(of, name, span);
        }
        if let Some(kind_name) = of.bare_name().filter(|of| of.is_capital() && arguments.is_none())
            && let Some(&kind) = self.names.kinds.get(&kind_name.text)
            && (self.names.value(kind, &name.text).is_some() || self.attribute(kind, &name.in_other_case()).is_none())
        {
            self.note_usage(kind_name.span, Symbol::Kind(kind));
            return self
                .value_named(kind, name)
                .map_or_else(|| Expr::error(span), |value| self.value(kind, value, name.span, span));
        }
        let owner = self.infer(of, None);
        match (owner.ty().sort, self.names.items.get(&name.text).copied()) {
            (Sort::Error, _) => {}
            (Sort::Actor, Some(item)) => {
                return self.read(item, name, Some(owner), arguments.unwrap_or_default(), hint, span);
            }
            (Sort::Actor, None) => self.unknown_item("name", name, |_| true),
            (sort, _) => self.no_attribute(sort, of, name),
        }
        Expr::error(span)
    }

    fn read_attribute(&mut self, owner: &Formula, name: &Word, span: Span) -> Expr {
        let of = self.infer(owner, self.owner_of(owner, name).map(Sort::One));
        if let Sort::One(kind) = of.ty().sort
            && let Some(attribute) = self.attribute(kind, &name.text)
        {
            self.note_usage(name.span, Symbol::Attribute(kind, attribute));
            let ty = self.model[kind].attributes[attribute.0].ty;
            let ty = if of.ty().is_optional && ty != Type::ERROR { ty.optional() } else { ty };
            return Expr::new(ExprKind::Attribute { of, attribute }, ty, span);
        }
        self.no_attribute(of.ty().sort, owner, name);
        Expr::error(span)
    }

    fn no_attribute(&mut self, sort: Sort, of: &Formula, name: &Word) {
        let help = match sort {
            Sort::Error => return,
            Sort::Actor => return self.unknown_item("name", name, |_| true),
            Sort::One(kind) => return self.unknown_attribute(kind, name),
            Sort::Set(_) => format!(
                "write `count({0})`, or go over it, as in `sum(for x in {0}: x.{1})`",
                self.written(of.span),
                name.text
            ),
            Sort::Number(_) | Sort::Flag | Sort::Nothing => {
                "a dot follows an actor, a kind, or a value with attributes".to_owned()
            }
        };
        let message = format!("`{}` is {}, which has no `{}`", self.written(of.span), self.described(sort), name.text);
        self.report(Problem::error(name.span, message).help(help));
    }

    pub(super) fn unknown_attribute(&mut self, kind: KindId, name: &Word) {
        let kind = &self.model[kind];
        let known = || kind.attributes.iter().map(|attribute| attribute.name.rule_name.as_str());
        let help = match quoted_list(known().take(MOST_LISTED)) {
            list if list.is_empty() => {
                format!("`{}` has none: declare them in brackets after its name", kind.name.rule_name)
            }
            list => format!("use {list}"),
        };
        self.report_some(self.unknown_problem(
            &format!("attribute of `{}`:", kind.name.rule_name),
            name,
            known(),
            &help,
        ));
    }

    fn unknown_call(&mut self, name: &Word) -> Expr {
        let known = self.names.items.keys().map(String::as_str).chain(super::functions::names());
        self.report_some(self.unknown_problem("name", name, known, "declare it, or `use` the file that does"));
        Expr::error(name.span)
    }

    /// The item that `name` stands for, if `pick` takes it. `what` is for the messages: "effect".
    pub(super) fn item_named<T>(
        &mut self,
        name: &Word,
        what: &str,
        pick: fn(Item) -> Option<T>,
        help: &str,
    ) -> Option<T> {
        let Some(&item) = self.names.items.get(&name.text) else {
            let known =
                self.names.items.iter().filter(|(_, item)| pick(**item).is_some()).map(|(name, _)| name.as_str());
            self.report_some(self.unknown_problem(what, name, known, "declare it, or `use` the file that does"));
            return None;
        };
        self.note_usage(name.span, Symbol::Item(item));
        if pick(item).is_none() && !self.is_forgiven(name) {
            let article = if what.starts_with('e') { "an" } else { "a" };
            self.error(
                name.span,
                format!("`{}` is {}, where {article} {what} is wanted", name.text, super::unknown::sort_of(item)),
                help,
            );
        }
        pick(item)
    }
}
