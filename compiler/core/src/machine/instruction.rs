//! What a plan is assembled into.

use std::sync::Arc;

use effects_runtime::support::Request;

use super::addend::Addend;
use super::arithmetic::Chain;
use super::check::Check;
use super::registers::{Bit, Offset, Operand, Register, Target};
use crate::model::Rounding;
use crate::plan::{Binary, LoopId, Unary};

pub(super) type Code = Vec<Instruction>;

/// A function of the plan.
#[derive(Clone, Debug)]
pub(super) struct Routine {
    pub(super) code: Arc<[Instruction]>,
    /// If it is remembered, the bit that is set while its results stand.
    pub(super) is_done: Option<Bit>,
}

/// A copy of one shares its lists.
#[derive(Clone, Debug)]
#[repr(u8)]
pub(super) enum Instruction {
    /// Sets the register to the sum of the other two.
    Add(Register, Offset, Addend),

    /// Skips so many instructions, as the next five may.
    Skip(usize),
    Unless(Check, usize),
    UnlessAll(Arc<[Check]>, usize),
    /// If the check passes. It then also sets the register.
    Settle(Check, Register, i32, usize),
    /// If the bit is set. Otherwise it sets that.
    Once(Bit, usize),
    /// As the cell at a position says, or else as the last one does.
    SkipBy(Register, Arc<[usize]>),

    /// These two set an integer of 128 bits: to one of 64, or to another.
    Widen(Register, Offset),
    Copy(Register, Register),
    /// Adds the second such integer to the first.
    AddWide(Register, Register),
    Chain(Target, Arc<Chain>),

    Call(Arc<[Self]>),
    EachInstance(Arc<Instances>),
    Total(Arc<Total>),
    General(Arc<General>),
}

/// A loop over an actor's instances.
#[derive(Debug)]
pub(super) struct Instances {
    pub(super) actor: usize,
    /// How many modifiers the rules have.
    pub(super) modifiers: usize,
    /// The first of the registers that the arms share for an instance's words.
    pub(super) variables: Register,
    /// In the order of their modifiers.
    pub(super) arms: Vec<Arm>,
}

/// The commonest loop, as in `Life +roll`: it adds one clamped word of each of a modifier's instances to a register.
#[derive(Debug)]
pub(super) struct Total {
    /// The same loop, for a reader that has no store. It is of actor 0, and has one arm.
    pub(super) instances: Instances,
    pub(super) to: Register,
    pub(super) word: usize,
    pub(super) limits: (i64, i64),
}

#[derive(Debug)]
pub(super) struct Arm {
    pub(super) modifier: usize,
    /// How many words its instances have.
    pub(super) words: usize,
    pub(super) code: Code,
}

/// Those with the name of an operation or a step of the plan do as it does.
#[derive(Debug)]
#[rustfmt::skip]
pub(super) enum General {
    /// Reads whose keys are constant.
    Read(Vec<Request>),
    ReadKeyed { request: Request, key: Register },
    /// An integer stands as a fraction over 1.
    Unary(Target, Unary, [Operand; 2]),
    /// The fraction in lowest terms.
    Over(Target, Operand, Operand),
    OfFractions(Target, Binary, [Operand; 2], [Operand; 2]),
    Band { to: Target, cells: Arc<[i64]>, number: Operand },
    Scale { to: Target, amount: Operand, factor: [Operand; 2], rounding: Rounding, unit: i64 },

    EachMember { variable: Register, words: Vec<Register>, body: Code },
    Sorted { id: LoopId, variables: [Target; 4], offers: Code, body: Code },
    Offer { to: LoopId, major: Operand, value: [Operand; 2], minor: Operand },
}

impl From<General> for Instruction {
    fn from(general: General) -> Self {
        Self::General(Arc::new(general))
    }
}
