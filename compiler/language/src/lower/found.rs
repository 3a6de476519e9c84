//! What is found at an editor's cursor.

use effects_core::model::{FormulaId, KindId, Sort, Variable};

#[derive(Clone, Debug, Default)]
pub struct Probe {
    /// `None` if the cursor is on no name of a formula, or if a mistake before it hides what is wanted.
    pub wanted: Option<Wanted>,
    /// Those that can be read there. No two have one name.
    pub variables: Vec<Variable>,
    /// The `let` that the cursor is in, which cannot read itself.
    pub own_let: Option<FormulaId>,
    pub is_constant: bool,
    pub is_in_test: bool,
    /// The innermost brackets of arguments around the cursor.
    pub call: Option<Call>,
    pub(super) offset: usize,
}

#[derive(Clone, Debug)]
pub enum Wanted {
    /// The start of something of one of these sorts, or of anything if there are none.
    Operand(Vec<Sort>),
    /// What follows a dot. Before the dot is the name of `kind`, or something of one of the sorts in `owners`.
    Member { kind: Option<KindId>, owners: Vec<Sort>, hint: Option<Sort> },
    /// What a fold goes over.
    Members,
}

#[derive(Clone, Debug)]
pub struct Call {
    pub name: String,
    /// There are none for a function that is built in.
    pub parameters: Vec<Variable>,
    /// The position of the parameter at the cursor, if that can be told.
    pub active: Option<usize>,
}
