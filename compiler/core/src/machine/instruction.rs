//! What a plan is assembled into.

use std::sync::Arc;

use effects_runtime::support::Request;

use super::check::Check;
use super::feeds::Feeds;
use super::registers::{Operand, Register};
use crate::model::Rounding;
use crate::plan::{Binary, LoopId, Unary};

pub(super) type Code = Box<[Instruction]>;

#[derive(Debug, Default)]
pub(super) struct Program {
    pub(super) routines: Vec<Routine>,
    pub(super) constants: Vec<i128>,
    /// The reads whose keys are constant, 64 to a page. Register n has a bit for each of page n that has been made.
    pub(super) pages: Vec<Vec<Request>>,
}

/// A function of the plan.
#[derive(Debug)]
pub(super) struct Routine {
    pub(super) code: Code,
    /// If it is remembered, the register that is 1 while its results stand.
    pub(super) is_done: Option<Register>,
}

/// Those with the name of an operation or a step of the plan do as it does.
#[derive(Debug)]
#[repr(u8)]
pub(super) enum Instruction {
    /// Makes those of a page's `wanted` reads that the query has not yet made.
    Read {
        page: usize,
        wanted: u64,
    },
    ReadKeyed {
        request: Request,
        key: Operand,
    },
    /// By position among the routines.
    Call(usize),
    Copy {
        to: Register,
        from: Operand,
    },
    All {
        to: Register,
        checks: Box<[Check]>,
    },
    Among {
        to: Register,
        position: Operand,
        mask: Arc<[u64]>,
    },
    Select {
        to: Register,
        check: Check,
        then: Operand,
        otherwise: Operand,
    },
    Lookup {
        to: Register,
        cells: Arc<[i64]>,
        position: Operand,
    },
    Band {
        to: Register,
        cells: Arc<[i64]>,
        number: Operand,
    },
    Scale {
        to: Register,
        amount: Operand,
        factor: [Operand; 2],
        rounding: Rounding,
        unit: i64,
    },

    // The commonest operations on integers have instructions of their own, which saves a second dispatch.
    Add(Register, Operand, Operand),
    Multiply(Register, Operand, Operand),
    Min(Register, Operand, Operand),
    Max(Register, Operand, Operand),
    Divide(Register, Operand, Operand, Rounding),
    /// An integer stands as a fraction over 1.
    Unary(Register, Unary, [Operand; 2]),
    OfIntegers(Register, Binary, Operand, Operand),
    OfFractions(Register, Binary, [Operand; 2], [Operand; 2]),

    // Each feeds an operand, and writes the result to a register.
    Sum(Register, Operand, Box<Feeds>),
    Raise(Register, Operand, Box<Feeds>),
    Lower(Register, Operand, Box<Feeds>),
    Join(Register, Operand, Box<Feeds>),

    Branch {
        check: Check,
        then: Code,
        otherwise: Code,
    },
    Match {
        position: Operand,
        arms: Box<[(usize, Code)]>,
    },
    EachMember {
        variable: Register,
        words: Box<[Operand]>,
        body: Code,
    },
    /// The arms are in the order of their modifiers, and share the registers from `variables` on.
    EachInstance {
        actor: usize,
        variables: Register,
        arms: Box<[(usize, Code)]>,
    },
    /// The variables are the major key, the value as a fraction, the minor key and the rank.
    Sorted {
        id: LoopId,
        variables: Register,
        offers: Code,
        body: Code,
    },
    Offer {
        to: LoopId,
        major: Operand,
        value: [Operand; 2],
        minor: Operand,
    },
}
