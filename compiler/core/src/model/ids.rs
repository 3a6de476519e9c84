//! Positions in the model's lists.

macro_rules! define_ids {
    ($($(#[$doc:meta])* $id:ident),* $(,)?) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $id(pub usize);
    )*};
}
pub(crate) use define_ids;

define_ids! {
    KindId,
    FactId,
    FormulaId,
    TableId,
    EffectId,
    GroupId,
    ClockId,
    ModifierId,
    VariableId,
    /// A value's position in its kind.
    ValueId,
    /// An attribute's position among those of its kind.
    AttributeId,
}
