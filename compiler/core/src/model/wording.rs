//! What something was written as. It becomes English only when it is shown, and nothing reads that back.

use std::borrow::Cow;

use super::ids::{EffectId, FactId, FormulaId, KindId, ValueId};
use super::outline::Symbol;
use crate::source::Span;

/// "the player knows Mysticism" is the text "the player knows ", and then a mention of a tech.
#[derive(Clone, Debug, Default)]
pub struct Wording {
    pub pieces: Vec<Piece>,
}

#[derive(Clone, Debug)]
pub enum Piece {
    Text(Cow<'static, str>),
    Number(i64),
    Mention(Mention),
    /// Something declared, as a formula spells it.
    Symbol(Symbol),
}

/// One place where an author names something.
#[derive(Clone, Debug)]
pub struct Mention {
    pub of: Reference,
    pub spelling: Spelling,
    pub span: Span,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Reference {
    Value(KindId, ValueId),
    Fact(FactId),
    Effect(EffectId),
    Formula(FormulaId),
    Category(Box<Category>),
}

/// Which of its names shows a thing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Spelling {
    Label,
    RuleName,
}

/// A name for several values of a kind, such as a class of units. A condition has only its members.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Category {
    /// "unit class".
    pub sort: &'static str,
    pub name: String,
    /// What players see.
    pub label: String,
    /// Whether no value can be in two categories of this sort.
    pub is_exclusive: bool,
}

/// The parts of a clause that rules out one name. Several such clauses can then share them, as in "the government is
/// not Anarchy or Despotism", or give way to the names that are left.
#[derive(Clone, Debug)]
pub struct Denial {
    /// "the government is not ".
    pub lead: Wording,
    /// "the government is ".
    pub opposite_lead: Wording,
    pub named: Mention,
    /// What follows the name.
    pub ending: Wording,
}

impl Wording {
    pub fn push(&mut self, piece: impl Into<Piece>) {
        self.pieces.push(piece.into());
    }

    #[must_use]
    pub fn names(&self, symbol: Symbol) -> bool {
        self.pieces.iter().any(|piece| matches!(piece, Piece::Symbol(named) if *named == symbol))
    }

    pub fn mentions(&self) -> impl Iterator<Item = &Mention> {
        self.pieces.iter().filter_map(|piece| match piece {
            Piece::Mention(mention) => Some(mention),
            Piece::Text(_) | Piece::Number(_) | Piece::Symbol(_) => None,
        })
    }
}

impl<Pieces: Into<Vec<Piece>>> From<Pieces> for Wording {
    fn from(pieces: Pieces) -> Self {
        Self { pieces: pieces.into() }
    }
}

impl Piece {
    /// A mention that shows what players see.
    #[must_use]
    pub fn label(of: Reference, span: Span) -> Self {
        Self::Mention(Mention { of, spelling: Spelling::Label, span })
    }

    /// A mention that shows what rules say.
    #[must_use]
    pub fn rule_name(of: Reference, span: Span) -> Self {
        Self::Mention(Mention { of, spelling: Spelling::RuleName, span })
    }
}

impl From<&'static str> for Piece {
    fn from(text: &'static str) -> Self {
        Self::Text(Cow::Borrowed(text))
    }
}

impl From<Symbol> for Piece {
    fn from(symbol: Symbol) -> Self {
        Self::Symbol(symbol)
    }
}

impl From<String> for Piece {
    fn from(text: String) -> Self {
        Self::Text(Cow::Owned(text))
    }
}
