//! Positions in the model's lists.

pub use effects_runtime::support::values::{KindId, ValueId};

macro_rules! define_ids {
    ($($(#[$doc:meta])* $id:ident),* $(,)?) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $id(pub usize);
    )*};
}
pub(crate) use define_ids;

define_ids! {
    FactId,
    FormulaId,
    TableId,
    EffectId,
    GroupId,
    ClockId,
    ModifierId,
    VariableId,
    /// An attribute's position among those of its kind.
    AttributeId,
}
