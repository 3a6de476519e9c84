//! What a front end may attach for its own games, in terms that name none of them.

use super::expr::Expr;
use super::ids::{EffectId, FactId, KindId, ValueId};

/// A question about one value of a kind, such as whether a building is obsolete. It becomes a method of the enum.
#[derive(Clone, Debug)]
pub struct Method {
    pub name: &'static str,
    /// Markdown.
    pub doc: &'static str,
    pub kind: KindId,
    /// The one-valued fact that is set to the value in question while the answer is worked out.
    pub fact: FactId,
    pub answer: Answer,
}

#[derive(Clone, Debug)]
pub enum Answer {
    /// Whether the condition beside the value holds. It never does for a value that is left out.
    Flag(Vec<(ValueId, Expr)>),
    /// For each effect, the sum of the value's summands that hold, clamped to an `i32`.
    Amounts(Vec<(ValueId, Summand)>),
}

#[derive(Clone, Debug)]
pub struct Summand {
    pub effect: EffectId,
    pub condition: Expr,
    /// A whole number. While it is `none` the summand does not count.
    pub value: Expr,
}

/// Ties a ready-made game model of the runtime to the generated enums and to `Facts`. It needs the feature `alloc`.
#[derive(Clone, Debug)]
pub struct Adapter {
    /// The runtime's type, which takes `Rules`. An alias of the same name is generated.
    pub name: &'static str,
    /// Markdown, for the alias.
    pub doc: &'static str,
    /// The runtime's trait that `Rules` implements for it.
    pub binding: &'static str,
    /// That trait's associated types.
    pub types: Vec<(&'static str, KindId)>,
    /// That trait's constants, each a set.
    pub sets: Vec<(&'static str, KindId, Vec<ValueId>)>,
    /// The runtime's type that implements `Facts`.
    pub view: &'static str,
    /// The facts for which the view has a function of the same name.
    pub served: Vec<FactId>,
}
