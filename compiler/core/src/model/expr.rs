//! The one typed expression. Conditions, formulas and the values of rules are all made of it.

use std::cmp::Ordering;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use effects_runtime::support::values::{Fold, Operator, Type, Value};

use super::ids::{AttributeId, EffectId, FactId, FormulaId, ModifierId, TableId, VariableId};
use crate::source::Span;

/// It is cheap to clone. Two are equal if they say the same, wherever they are written.
#[derive(Clone, Debug)]
pub struct Expr(Arc<Inner>);

#[derive(Clone, Debug)]
struct Inner {
    kind: ExprKind,
    ty: Type,
    span: Option<Span>,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum ExprKind {
    Constant(Value),
    Variable(VariableId),
    /// The actor that is being asked about: `self`.
    Asked,
    /// A fact, formula, table, effect or modifier. It has one argument for each parameter.
    ///
    /// Each argument is converted to its parameter's type. The result is `none` if the actor is, or if an argument is
    /// and its parameter is not optional.
    Read {
        item: Item,
        /// Whose it is, if not that of the one being asked about.
        actor: Option<Expr>,
        arguments: Vec<Expr>,
    },
    /// `Held.power`. The type of `of` gives the kind.
    Attribute {
        of: Expr,
        attribute: AttributeId,
    },
    Apply(Operator, Vec<Expr>),
    /// A condition that is `none` counts as false.
    If {
        condition: Expr,
        then: Expr,
        otherwise: Expr,
    },
    /// Goes over the members of the set `over`, in their kind's order. A term that is `none` is left out.
    Fold {
        fold: Fold,
        variable: VariableId,
        over: Expr,
        term: Expr,
    },
    /// Stands for something with a mistake in it, which was reported. It evaluates to `none`.
    Error,
}

/// Something with a name that an expression can read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Item {
    Fact(FactId),
    Formula(FormulaId),
    Table(TableId),
    Effect(EffectId),
    /// Its stacks over all instances. It takes no arguments.
    Modifier(ModifierId),
}

impl Expr {
    /// `span` is missing for what a front end adds, and no author wrote.
    pub fn new(kind: ExprKind, ty: Type, span: impl Into<Option<Span>>) -> Self {
        Self(Arc::new(Inner { kind, ty, span: span.into() }))
    }

    #[must_use]
    pub fn constant(value: Value, ty: Type) -> Self {
        Self::new(ExprKind::Constant(value), ty, None)
    }

    pub fn error(span: impl Into<Option<Span>>) -> Self {
        Self::new(ExprKind::Error, Type::ERROR, span)
    }

    /// Says where the author named what a read, or a test of one, refers to: its item at `item`, and its values of
    /// a kind at `values`.
    #[must_use]
    pub fn named_at(mut self, item: Span, values: Span) -> Self {
        self.place(item, values);
        self
    }

    fn place(&mut self, item: Span, values: Span) {
        let span = match self.kind() {
            ExprKind::Constant(Value::One(_) | Value::Set(_)) => values,
            ExprKind::Read { .. } | ExprKind::Apply(..) => item,
            ExprKind::Constant(_)
            | ExprKind::Variable(_)
            | ExprKind::Asked
            | ExprKind::Attribute { .. }
            | ExprKind::If { .. }
            | ExprKind::Fold { .. }
            | ExprKind::Error => return,
        };
        let inner = Arc::make_mut(&mut self.0);
        inner.span = Some(span);
        if let ExprKind::Read { arguments: parts, .. } | ExprKind::Apply(_, parts) = &mut inner.kind {
            for part in parts {
                part.place(item, values);
            }
        }
    }

    #[must_use]
    pub fn kind(&self) -> &ExprKind {
        &self.0.kind
    }

    #[must_use]
    pub fn ty(&self) -> Type {
        self.0.ty
    }

    #[must_use]
    pub fn span(&self) -> Option<Span> {
        self.0.span
    }

    /// Calls `visit` with each expression that this one holds directly.
    pub fn each_child<'a>(&'a self, mut visit: impl FnMut(&'a Self)) {
        match self.kind() {
            ExprKind::Constant(_) | ExprKind::Variable(_) | ExprKind::Asked | ExprKind::Error => {}
            ExprKind::Read { actor, arguments, .. } => actor.iter().chain(arguments).for_each(visit),
            ExprKind::Attribute { of, .. } => visit(of),
            ExprKind::Apply(_, operands) => operands.iter().for_each(visit),
            ExprKind::If { condition, then, otherwise } => [condition, then, otherwise].into_iter().for_each(visit),
            ExprKind::Fold { over, term, .. } => [over, term].into_iter().for_each(visit),
        }
    }

    /// The same expression, with what `map` gives in place of each that it holds directly.
    #[must_use]
    pub fn with_children(&self, mut map: impl FnMut(&Self) -> Self) -> Self {
        let mut kind = self.kind().clone();
        let mut replace = |child: &mut Self| *child = map(child);
        match &mut kind {
            ExprKind::Constant(_) | ExprKind::Variable(_) | ExprKind::Asked | ExprKind::Error => {}
            ExprKind::Read { actor, arguments, .. } => actor.iter_mut().chain(arguments).for_each(replace),
            ExprKind::Attribute { of, .. } => replace(of),
            ExprKind::Apply(_, operands) => operands.iter_mut().for_each(replace),
            ExprKind::If { condition, then, otherwise } => [condition, then, otherwise].into_iter().for_each(replace),
            ExprKind::Fold { over, term, .. } => [over, term].into_iter().for_each(replace),
        }
        Self::new(kind, self.ty(), self.span())
    }

    /// Calls `visit` with this expression and all within it. It does not follow what they read.
    pub fn walk<'a>(&'a self, visit: &mut impl FnMut(&'a Self)) {
        visit(self);
        self.each_child(|child| child.walk(visit));
    }

    /// Whether it is an error node or holds one.
    #[must_use]
    pub fn has_error(&self) -> bool {
        let mut has_error = false;
        self.walk(&mut |part| has_error |= matches!(part.kind(), ExprKind::Error));
        has_error
    }

    fn meaning(&self) -> (&ExprKind, Type) {
        (self.kind(), self.ty())
    }
}

impl PartialEq for Expr {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0) || self.meaning() == other.meaning()
    }
}

impl Eq for Expr {}

impl PartialOrd for Expr {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Ord for Expr {
    fn cmp(&self, other: &Self) -> Ordering {
        self.meaning().cmp(&other.meaning())
    }
}

impl Hash for Expr {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.kind().hash(state);
    }
}
