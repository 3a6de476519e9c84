//! A row of requirements, once its words are understood.

use super::range::Range;
use super::tables::lists::List;
use super::tables::requirement_types::{REQUIREMENT_TYPES, RequirementType};
use effects_core::model::ValueId;
use effects_core::source::Span;

/// A requirement whose words are all understood.
#[derive(Clone, Copy)]
pub(super) struct Need {
    /// A position in the table of types.
    pub(super) rank: usize,
    pub(super) operand: Operand,
    pub(super) range: Range,
    pub(super) survives: bool,
    pub(super) type_span: Span,
    pub(super) name_span: Span,
    pub(super) span: Span,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Operand {
    Value(List, ValueId),
    Number(i32),
    /// The tech "None", which every player knows.
    NoTech,
    /// The test always has this result.
    Fixed(bool),
}

impl Need {
    /// What a key that names a tech stands for.
    pub(super) fn of_tech(tech: ValueId, range: Range, span: Span) -> Self {
        let rank = REQUIREMENT_TYPES.iter().position(|kind| kind.name == "Tech").expect("the table has this type");
        let operand = Operand::Value(List::Tech, tech);
        Self { rank, operand, range, survives: false, type_span: span, name_span: span, span }
    }

    pub(super) fn kind(&self) -> &'static RequirementType {
        &REQUIREMENT_TYPES[self.rank]
    }

    pub(super) fn building(&self) -> Option<ValueId> {
        if let Operand::Value(List::Building, building) = self.operand { Some(building) } else { None }
    }
}
