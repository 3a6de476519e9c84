//! The state of assembly: where each node is, which registers are free, and the code so far.

use std::collections::{BTreeMap, HashMap};
use std::mem;
use std::rc::Rc;

use super::check::Check;
use super::feeds::Feeds;
use super::instruction::{Code, Instruction};
use super::layout::{Layout, register_count};
use super::registers::{Operand, Register};
use crate::model::Model;
use crate::plan::{FunctionId, How, LoopId, NodeId, Operation, Plan, Width};

/// Where a node's value is found.
#[derive(Clone, Debug)]
pub(super) enum Place {
    Integer(Operand),
    Fraction([Operand; 2]),
    /// A flag that is in no register. Whatever uses it makes the checks itself, which saves an instruction.
    Check(Check),
    Both([Check; 2]),
    Several(Rc<[Self]>),
}

/// What its callers need to know of a function that has been assembled.
pub(super) struct Assembled {
    pub(super) routine: usize,
    pub(super) results: Rc<[Place]>,
    /// The first register that neither it nor anything that it calls uses.
    pub(super) end: usize,
}

/// Feeds of one slot that wait for more of their sort, to become one instruction.
pub(super) struct Waiting {
    pub(super) how: How,
    pub(super) from: Operand,
    pub(super) feeds: Feeds,
}

pub(super) struct Assembler<'a> {
    pub(super) model: &'a Model,
    pub(super) plan: &'a Plan,
    pub(super) layout: &'a Layout,
    pub(super) functions: HashMap<FunctionId, Assembled>,
    pub(super) constants: Vec<i128>,
    /// The variables of each loop.
    pub(super) variables: HashMap<LoopId, Vec<Place>>,
    /// The first register of the innermost tally, and the width of its slots.
    pub(super) tally: (Register, Width),
    /// By the register of a slot of that tally.
    pub(super) waiting: BTreeMap<usize, Waiting>,
    /// By page, the reads that the block under way starts with.
    pub(super) wanted: BTreeMap<usize, u64>,
    /// The first free register, and the greatest that it has been in this function.
    pub(super) free: usize,
    pub(super) end: usize,
    code: Vec<Instruction>,
    places: HashMap<NodeId, Place>,
    /// The keys of `places`, from the oldest on.
    placed: Vec<NodeId>,
    constant_positions: HashMap<i128, usize>,
}

impl<'a> Assembler<'a> {
    pub(super) fn new(model: &'a Model, plan: &'a Plan, layout: &'a Layout) -> Self {
        Self {
            model,
            plan,
            layout,
            functions: HashMap::new(),
            constants: Vec::new(),
            variables: HashMap::new(),
            tally: (Register(0), Width::I32),
            waiting: BTreeMap::new(),
            wanted: BTreeMap::new(),
            free: 0,
            end: 0,
            code: Vec::new(),
            places: HashMap::new(),
            placed: Vec::new(),
            constant_positions: HashMap::new(),
        }
    }

    pub(super) fn emit(&mut self, instruction: Instruction) {
        self.code.push(instruction);
    }

    /// Code that may not run, or may run many times. It makes all its reads first, in one call to the game.
    pub(super) fn block(&mut self, assemble: impl FnOnce(&mut Self)) -> Code {
        let outer = (mem::take(&mut self.code), mem::take(&mut self.wanted), mem::take(&mut self.waiting));
        self.scope(assemble);
        let code = mem::replace(&mut self.code, outer.0);
        let reads = mem::replace(&mut self.wanted, outer.1).into_iter();
        self.waiting = outer.2;
        reads.map(|(page, wanted)| Instruction::Read { page, wanted }).chain(code).collect()
    }

    /// Afterwards, the nodes that were worked out within are forgotten, and their registers are free.
    pub(super) fn scope(&mut self, assemble: impl FnOnce(&mut Self)) {
        let (free, placed) = (self.free, self.placed.len());
        assemble(self);
        self.emit_waiting();
        for node in self.placed.drain(placed..) {
            self.places.remove(&node);
        }
        self.free = free;
    }

    pub(super) fn emit_waiting(&mut self) {
        for (slot, waiting) in mem::take(&mut self.waiting) {
            self.emit_feeds(Register(slot), waiting);
        }
    }

    pub(super) fn emit_feeds(&mut self, to: Register, Waiting { how, from, feeds }: Waiting) {
        self.emit(match how {
            _ if feeds.is_empty() => Instruction::Copy { to, from },
            How::Add => Instruction::Sum(to, from, feeds.into()),
            How::Raise => Instruction::Raise(to, from, feeds.into()),
            How::Lower => Instruction::Lower(to, from, feeds.into()),
            How::Join => Instruction::Join(to, from, feeds.into()),
            How::Multiply | How::Scale { .. } => unreachable!("their order matters, so they never wait"),
        });
    }

    pub(super) fn take_registers(&mut self, count: usize) -> Register {
        self.free += count;
        self.end = self.end.max(self.free);
        Register(self.free - count)
    }

    /// Emits the instruction that works out a value into new registers.
    pub(super) fn computed(&mut self, width: Width, instruction: impl FnOnce(Register) -> Instruction) -> Place {
        let to = self.take_registers(register_count(width));
        self.emit(instruction(to));
        Place::at(to, width)
    }

    pub(super) fn copy(&mut self, to: Register, width: Width, from: &Place) {
        for (offset, from) in self.operands_at(from, width).into_iter().enumerate() {
            self.emit(Instruction::Copy { to: to.plus(offset), from });
        }
    }

    pub(super) fn is_placed(&self, node: NodeId) -> bool {
        self.places.contains_key(&node)
    }

    pub(super) fn set_place(&mut self, node: NodeId, place: Place) {
        self.places.insert(node, place);
        self.placed.push(node);
    }

    /// The node must be at hand, or worked out.
    pub(super) fn place(&mut self, node: NodeId) -> Place {
        match self.plan[node].operation {
            Operation::Integer(number) => Place::Integer(self.constant(number)),
            Operation::Flag(flag) => Place::Integer(self.constant(flag.into())),
            Operation::Fraction(ratio) => {
                Place::Fraction([self.constant(ratio.numerator()), self.constant(ratio.denominator())])
            }
            Operation::Parameter(parameter) => Place::Integer(self.layout.parameters[&parameter].into()),
            Operation::Variable(id, position) => self.variables[&id][position].clone(),
            _ => self.places[&node].clone(),
        }
    }

    fn constant(&mut self, number: i128) -> Operand {
        Operand::constant(*self.constant_positions.entry(number).or_insert_with(|| {
            self.constants.push(number);
            self.constants.len() - 1
        }))
    }

    pub(super) fn integer(&mut self, node: NodeId) -> Operand {
        let place = self.place(node);
        self.integer_at(&place)
    }

    pub(super) fn integer_at(&mut self, place: &Place) -> Operand {
        let checks: &[Check] = match place {
            Place::Integer(operand) => return *operand,
            Place::Check(check) => &[*check],
            Place::Both(checks) => checks,
            Place::Fraction(_) | Place::Several(_) => unreachable!("the plan wants an integer here"),
        };
        let to = self.take_registers(1);
        self.emit(Instruction::All { to, checks: checks.into() });
        to.into()
    }

    /// An integer becomes a fraction over 1.
    pub(super) fn fraction(&mut self, node: NodeId) -> [Operand; 2] {
        let place = self.place(node);
        self.fraction_at(&place)
    }

    fn fraction_at(&mut self, place: &Place) -> [Operand; 2] {
        if let Place::Fraction(terms) = place { *terms } else { [self.integer_at(place), self.constant(1)] }
    }

    /// One for each register that a value of this width takes.
    pub(super) fn operands_at(&mut self, place: &Place, width: Width) -> Vec<Operand> {
        if width == Width::Fraction { self.fraction_at(place).into() } else { vec![self.integer_at(place)] }
    }

    /// Whether a flag is set.
    pub(super) fn check(&mut self, node: NodeId) -> Check {
        let place = self.place(node);
        if let Place::Check(check) = place {
            return check;
        }
        match self.integer_at(&place).register() {
            Ok(register) => Check::bits(register, u64::MAX, 0).opposite(),
            Err(constant) if self.constants[constant] == 0 => Check::NEVER,
            Err(_) => Check::ALWAYS,
        }
    }
}

impl Place {
    pub(super) fn at(register: Register, width: Width) -> Self {
        if width == Width::Fraction { Self::Fraction(register.pair()) } else { Self::Integer(register.into()) }
    }

    /// Values of one width, side by side.
    pub(super) fn row(first: Register, width: Width, count: usize) -> impl Iterator<Item = Self> {
        (0..count).map(move |position| Self::at(first.plus(position * register_count(width)), width))
    }
}
