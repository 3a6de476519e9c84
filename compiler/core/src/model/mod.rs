//! What a ruleset means, whatever its syntax. It keeps what the author meant, and every name is resolved.

mod closures;
mod condition;
mod dependencies;
mod effect;
mod english;
mod expr;
mod extras;
mod formula;
mod ids;
mod kind;
mod modifier;
mod name;
mod notation;
mod numbered;
mod outline;
mod places;
mod ruleset;
mod signature;
mod table;
mod test;
mod timing;
mod wording;

pub use closures::Closures;
pub use condition::{Condition, Input, InputTest};
pub use dependencies::{Node, Reads};
pub use effect::{Effect, Group, Ranking, Requirement, Rule};
pub use effects_runtime::Op;
pub use effects_runtime::support::values::{Axis, Domain, Fold, MILLION, Operator, Sort, Type, Value};
pub use effects_runtime::support::{Again, Ratio, Rounding, Stacking};
pub use expr::{Expr, ExprKind, Item};
pub use extras::{Adapter, Answer, Method, Summand};
pub use formula::{Fact, Formula, Shape, Variable};
pub(crate) use ids::define_ids;
pub use ids::{
    AttributeId, ClockId, EffectId, FactId, FormulaId, GroupId, KindId, ModifierId, TableId, ValueId, VariableId,
};
pub use kind::{Attribute, Kind};
pub use modifier::{Modifier, Pulse, Time};
pub use name::Name;
pub use notation::{fold_name, rounding_name, written_range};
pub use outline::{NamedRule, Symbol, Usage};
pub use places::Place;
pub use ruleset::Model;
pub use table::{Cells, Table};
pub use test::{Run, Test, TestStep};
pub use timing::{Timing, TimingFormula};
pub use wording::{Category, Denial, Mention, Piece, Reference, Spelling, Wording};
