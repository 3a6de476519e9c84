//! What a plan is assembled into.

use std::sync::Arc;

use effects_runtime::support::Request;

use super::addend::Addend;
use super::arithmetic::Chain;
use super::check::Check;
use super::registers::{Bit, Offset, Operand, Register, Registers, Target, position};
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

/// With only three, choosing one takes comparisons, and no jump through a table. A copy of one shares its lists.
#[derive(Clone, Debug)]
#[repr(u8)]
pub(super) enum Instruction {
    /// Sets the register to the sum of the other two.
    Add(Register, Offset, Addend),
    Skip(Skip),
    Other(Other),
}

/// How many instructions to skip, and when.
#[derive(Clone, Debug)]
pub(super) enum Skip {
    Always(usize),
    Unless(Arc<[Check]>, usize),
    /// If the bit is set. Otherwise it sets that.
    Once(Bit, usize),
    /// As the cell at a position says, or else as the last one does.
    By(Register, Arc<[usize]>),
}

impl Skip {
    #[inline]
    pub(super) fn count(&self, registers: &mut Registers) -> usize {
        match *self {
            Self::Always(count) => count,
            Self::Unless(ref checks, count) if !Check::all_pass(checks, registers) => count,
            Self::Once(is_done, count) if is_done.set(registers) => count,
            Self::Unless(..) | Self::Once(..) => 0,
            Self::By(at, ref counts) => counts[position(registers[at]).min(counts.len() - 1)],
        }
    }
}

#[derive(Clone, Debug)]
pub(super) enum Other {
    Call(Arc<[Instruction]>),
    Chain(Target, Arc<Chain>),
    EachInstance(Arc<Instances>),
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
    /// Here and in `Unary`, an integer stands as a fraction over 1.
    Copy(Target, [Operand; 2]),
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
        Self::Other(Other::General(Arc::new(general)))
    }
}
