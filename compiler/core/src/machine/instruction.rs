//! What a plan is assembled into.

use std::sync::Arc;

use effects_runtime::support::Request;

use super::check::Check;
use super::product::Product;
use super::registers::{Operand, Register, Target};
use crate::model::Rounding;
use crate::plan::{Binary, LoopId, Unary};

pub(super) type Code = Vec<Instruction>;

/// A function of the plan.
#[derive(Clone, Debug)]
pub(super) struct Routine {
    pub(super) code: Arc<[Instruction]>,
    /// If it is remembered, the register that is 1 while its results stand.
    pub(super) is_done: Option<Register>,
}

/// With only three, choosing one takes comparisons, which a processor predicts far better than a table of jumps.
#[derive(Clone, Debug)]
#[repr(u8)]
pub(super) enum Instruction {
    Store(Target, Product),
    /// Skips so many instructions, unless all the checks pass.
    SkipUnless(Vec<Check>, usize),
    General(Box<General>),
}

/// Those with the name of an operation or a step of the plan do as it does.
#[derive(Clone, Debug)]
#[rustfmt::skip]
pub(super) enum General {
    Call(Routine),
    /// Reads whose keys are constant.
    Read(Vec<Request>),
    ReadKeyed { request: Request, key: Register },
    /// Here and in `Unary`, an integer stands as a fraction over 1.
    Copy(Target, [Operand; 2]),
    Unary(Target, Unary, [Operand; 2]),
    OfIntegers(Target, Binary, Operand, Operand),
    OfFractions(Target, Binary, [Operand; 2], [Operand; 2]),
    Among { to: Target, position: Register, mask: Arc<[u64]> },
    Band { to: Target, cells: Arc<[i64]>, number: Operand },
    Scale { to: Target, amount: Operand, factor: [Operand; 2], rounding: Rounding, unit: i64 },

    Match { position: Register, arms: Vec<(usize, Code)> },
    EachMember { variable: Register, words: Vec<Register>, body: Code },
    /// The arms are in the order of their modifiers, and share the registers from `variables` on.
    EachInstance { actor: usize, variables: Register, arms: Vec<(usize, Code)> },
    Sorted { id: LoopId, variables: [Target; 4], offers: Code, body: Code },
    Offer { to: LoopId, major: Operand, value: [Operand; 2], minor: Operand },
}

impl From<General> for Instruction {
    fn from(general: General) -> Self {
        Self::General(Box::new(general))
    }
}
