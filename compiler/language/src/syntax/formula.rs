//! Formulas as they are written.

use effects_core::limits::MAX_NAME_LENGTH;
use effects_core::model::Ratio;
use effects_core::source::Span;

/// A name, a keyword, or a text without its quotes.
#[derive(Clone, Debug)]
pub struct Word {
    pub text: String,
    pub span: Span,
}

impl Word {
    /// Whether it could be a declared name or a value, and not a parameter or an attribute.
    #[must_use]
    pub fn is_capital(&self) -> bool {
        self.text.starts_with(|c: char| c.is_ascii_uppercase())
    }

    /// The text with its first letter in the other case.
    #[must_use]
    pub fn in_other_case(&self) -> String {
        let mut text: String = self.text.chars().take(MAX_NAME_LENGTH).collect();
        if let Some(first) = text.get_mut(..1) {
            if self.is_capital() { first.make_ascii_lowercase() } else { first.make_ascii_uppercase() }
        }
        text
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Number {
    pub value: Ratio,
    /// Whether it is written with a point, as `1.0` is.
    pub has_point: bool,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub struct Formula {
    pub shape: Shape,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub enum Shape {
    Number(Ratio),
    Flag(bool),
    None,
    /// `Level`, `Score(Dex)`, `foe`, `self`, `min(a, b)`.
    Name(Word, Option<Vec<Formula>>),
    /// `Held.power`, `Type.Fire`, `foe.Armor(Fire)`.
    Member(Box<Formula>, Word, Option<Vec<Formula>>),
    Fold {
        function: Word,
        variable: Word,
        over: Box<Formula>,
        term: Box<Formula>,
    },
    List(Vec<Formula>),
    Bracket(Box<Formula>),
    Negate(Box<Formula>),
    Not(Box<Formula>),
    And(Vec<Formula>),
    Or(Vec<Formula>),
    /// With the span of the operator.
    Binary(Binary, Span, Box<[Formula; 2]>),
    /// The condition and the two branches.
    If(Box<[Formula; 3]>),
    /// It has a mistake, which was reported.
    Error,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Binary {
    Otherwise,
    Equal,
    NotEqual,
    Less,
    AtMost,
    Greater,
    AtLeast,
    Has,
    In,
    Add,
    Subtract,
    Multiply,
    Divide,
}

impl Formula {
    /// The formula without any brackets round it.
    #[must_use]
    pub fn unbracketed(&self) -> &Self {
        match &self.shape {
            Shape::Bracket(inner) => inner.unbracketed(),
            _ => self,
        }
    }

    /// The name that it is, if it is nothing more.
    #[must_use]
    pub fn bare_name(&self) -> Option<&Word> {
        match &self.shape {
            Shape::Name(name, None) => Some(name),
            _ => None,
        }
    }

    /// Calls `visit` with this formula and all within it.
    pub fn walk<'a>(&'a self, visit: &mut impl FnMut(&'a Self)) {
        visit(self);
        let (first, rest): (Option<&Self>, &[Self]) = match &self.shape {
            Shape::Number(_) | Shape::Flag(_) | Shape::None | Shape::Error => (None, &[]),
            Shape::Name(_, arguments) => (None, arguments.as_deref().unwrap_or_default()),
            Shape::Member(of, _, arguments) => (Some(of), arguments.as_deref().unwrap_or_default()),
            Shape::Fold { over, term, .. } => (Some(over), std::slice::from_ref(term)),
            Shape::List(parts) | Shape::And(parts) | Shape::Or(parts) => (None, parts),
            Shape::Bracket(inner) | Shape::Negate(inner) | Shape::Not(inner) => (Some(inner), &[]),
            Shape::Binary(_, _, sides) => (None, &sides[..]),
            Shape::If(parts) => (None, &parts[..]),
        };
        for part in first.into_iter().chain(rest) {
            part.walk(visit);
        }
    }
}
