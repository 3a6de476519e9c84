//! One line of an explanation.

use alloc::string::String;
use alloc::vec::Vec;

use super::label::Label;
use super::value::Value;
use crate::{Fixed, Op, Place, Status};

/// One thing that has a value, and what that came from.
///
/// The children of an effect are its **steps**: the base, the lines, the rounding and the limit. The children of a
/// step or a formula are what it reads.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Node {
    pub(crate) role: Role,
    pub(crate) label: Label,
    pub(crate) value: Value,
    pub(crate) arguments: Vec<(Label, Value)>,
    pub(crate) actor: Option<Label>,
    pub(crate) op: Option<Op>,
    pub(crate) status: Status,
    pub(crate) moved: Option<Fixed>,
    pub(crate) rank: Option<usize>,
    pub(crate) instance: Option<Instance>,
    pub(crate) place: Option<(String, u32, u32)>,
    pub(crate) is_repeat: bool,
    pub(crate) children: Vec<Self>,
}

/// What a [`Node`] stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Role {
    /// An effect.
    Effect,
    /// A `let`.
    Formula,
    /// What the game said.
    Fact,
    /// An attribute. Its argument is the value that has it.
    Attribute,
    /// A table's result. Its arguments are the keys.
    Cell,
    /// A modifier that a formula names. Its value is its stacks over all instances.
    Stacks,
    /// The step that an effect starts from.
    Base,
    /// A step that is a line of a rule or of a modifier.
    Line,
    /// The step that rounds.
    Rounding,
    /// The step that brings an amount within the effect's `limit`.
    Limit,
    /// The `when` of a line. Tooltips leave it out.
    Condition,
    /// In a tooltip, a line of a private effect that is looked through. It is no step of its parent.
    IndirectLine,
}

impl Node {
    pub(crate) const fn new(role: Role, label: Label, value: Value) -> Self {
        Self {
            role,
            label,
            value,
            arguments: Vec::new(),
            actor: None,
            op: None,
            status: Status::Applied,
            moved: None,
            rank: None,
            instance: None,
            place: None,
            is_repeat: false,
            children: Vec::new(),
        }
    }

    /// What it stands for.
    #[must_use]
    pub fn role(&self) -> Role {
        self.role
    }

    /// What it is called. A line has the label of its rule or modifier.
    #[must_use]
    pub fn label(&self) -> &Label {
        &self.label
    }

    /// What it comes to. For a line that is 20 for "+20%", after any scaling by its rank.
    #[must_use]
    pub fn value(&self) -> &Value {
        &self.value
    }

    /// Its parameters with their arguments. A modifier's line has those of its instance.
    #[must_use]
    pub fn arguments(&self) -> &[(Label, Value)] {
        &self.arguments
    }

    /// Whose it is: `self`, or the parameter that passed another actor. Data and world facts are nobody's.
    #[must_use]
    pub fn actor(&self) -> Option<&Label> {
        self.actor.as_ref()
    }

    /// What a step does with its value. A rounding adds it, and a limit is `AtLeast` or `AtMost`.
    #[must_use]
    pub fn op(&self) -> Option<Op> {
        self.op
    }

    /// Whether a step counted, and if not, why. Anything else is `Applied`.
    #[must_use]
    pub fn status(&self) -> Status {
        self.status
    }

    /// How far a step of a number moved the amount. Over the steps of one effect, these add up to its value.
    #[must_use]
    pub fn moved(&self) -> Option<Fixed> {
        self.moved
    }

    /// A line's place in a `ranked` group, from 1.
    #[must_use]
    pub fn rank(&self) -> Option<usize> {
        self.rank
    }

    /// The instance that a modifier's line is of.
    #[must_use]
    pub fn instance(&self) -> Option<&Instance> {
        self.instance.as_ref()
    }

    /// Where a line is written, or where something is declared.
    #[must_use]
    pub fn place(&self) -> Option<Place<'_>> {
        self.place.as_ref().map(|(file, line, column)| Place::new(file, *line, *column))
    }

    /// Whether its children are left out, because an earlier node for the same thing has them.
    #[must_use]
    pub fn is_repeat(&self) -> bool {
        self.is_repeat
    }

    /// What its value came from, in the order of the work.
    #[must_use]
    pub fn children(&self) -> &[Self] {
        &self.children
    }
}

/// The state of one modifier on one actor.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Instance {
    pub(crate) stacks: i32,
    pub(crate) source: u64,
    pub(crate) time_left: Vec<(Label, Fixed)>,
}

impl Instance {
    /// How many stacks it has.
    #[must_use]
    pub fn stacks(&self) -> i32 {
        self.stacks
    }

    /// The source that it was applied from, or 0.
    #[must_use]
    pub fn source(&self) -> u64 {
        self.source
    }

    /// Each clock by which it ends, and how much of that is left.
    #[must_use]
    pub fn time_left(&self) -> &[(Label, Fixed)] {
        &self.time_left
    }
}
