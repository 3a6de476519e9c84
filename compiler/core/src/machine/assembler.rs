//! The state of assembly: where each value is, which registers are free, and the code so far.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::mem;
use std::sync::Arc;

use super::arithmetic::Chain;
use super::check::Check;
use super::instruction::{Code, General, Instruction, Routine};
use super::layout::Layout;
use super::registers::{Offset, Operand, Register, Target, register_count};
use super::sum::Sum;
use super::uses::{Key, Uses, key};
use crate::model::Model;
use crate::plan::{FunctionId, LoopId, NodeId, Operation, Plan, Width};

/// Where a value is found.
#[derive(Clone, Debug)]
pub(super) enum Place {
    Integer(Operand),
    Fraction([Operand; 2]),
    /// These three are not worked out yet. Whatever uses them does that.
    Sum(Sum),
    /// With the width of its result.
    Chain(Chain, Width),
    /// A flag that is set if they all pass.
    Checks(Vec<Check>),
    /// Each of its parts has a place of its own.
    Several,
}

/// What its callers need to know of a function that has been assembled.
pub(super) struct Assembled {
    pub(super) routine: Routine,
    pub(super) results: Vec<Place>,
    /// The first register that neither it nor anything that it calls uses.
    pub(super) end: usize,
}

pub(super) struct Assembler<'a> {
    pub(super) model: &'a Model,
    pub(super) plan: &'a Plan,
    pub(super) layout: &'a Layout,
    pub(super) functions: &'a HashMap<FunctionId, Assembled>,
    /// The variables of each loop.
    pub(super) variables: HashMap<LoopId, Vec<Target>>,
    /// The first slot of the innermost tally.
    pub(super) tally: Target,
    /// The slots of that tally whose registers are out of date, each with its value.
    pub(super) slots: BTreeMap<usize, Sum>,
    /// The reads that the block under way needs.
    pub(super) reads: BTreeSet<NodeId>,
    pub(super) code: Code,
    /// The first free register, and the greatest that it has been.
    free: usize,
    pub(super) end: usize,
    makes_reads: bool,
    uses: Uses,
    places: HashMap<Key, Place>,
    /// The keys of `places`, from the oldest on.
    placed: Vec<Key>,
    /// For a node that is only ever stored, where that is.
    wanted: HashMap<NodeId, Target>,
}

impl<'a> Assembler<'a> {
    /// For one function. `functions` must have those that it calls.
    pub(super) fn new(
        model: &'a Model,
        plan: &'a Plan,
        layout: &'a Layout,
        functions: &'a HashMap<FunctionId, Assembled>,
        id: FunctionId,
    ) -> Self {
        let reached = &layout.functions[&id];
        let free = reached.callees.iter().map(|callee| functions[callee].end).max().unwrap_or(layout.end);
        Self {
            model,
            plan,
            layout,
            functions,
            variables: HashMap::new(),
            tally: Register::ZERO.nth(0, Width::I32),
            slots: BTreeMap::new(),
            reads: BTreeSet::new(),
            code: Vec::new(),
            free,
            end: free,
            makes_reads: reached.reads_ahead.is_none(),
            uses: Uses::of(plan, &plan[id]),
            places: HashMap::new(),
            placed: Vec::new(),
            wanted: HashMap::new(),
        }
    }

    pub(super) fn emit(&mut self, general: General) {
        self.code.push(general.into());
    }

    /// Code that may not run, or may run many times. It makes all its reads first, in one call to the game.
    pub(super) fn block(&mut self, assemble: impl FnOnce(&mut Self)) -> Code {
        let outer = (mem::take(&mut self.code), mem::take(&mut self.reads), mem::take(&mut self.slots));
        self.scope(assemble);
        let (mut code, reads) = (mem::replace(&mut self.code, outer.0), mem::replace(&mut self.reads, outer.1));
        self.slots = outer.2;
        if self.makes_reads && !reads.is_empty() {
            code.insert(0, General::Read(self.layout.requests_for(&reads)).into());
        }
        code
    }

    /// Afterwards, the values that were worked out within are forgotten, and their registers are free.
    pub(super) fn scope(&mut self, assemble: impl FnOnce(&mut Self)) {
        let (free, placed) = (self.free, self.placed.len());
        assemble(self);
        self.store_slots();
        for key in self.placed.drain(placed..) {
            self.places.remove(&key);
        }
        self.free = free;
    }

    pub(super) fn store_slots(&mut self) {
        for (slot, value) in mem::take(&mut self.slots) {
            self.store_sum(self.tally.first.plus(slot), value);
        }
    }

    /// The first of new registers for `count` values.
    pub(super) fn take(&mut self, count: usize, width: Width) -> Target {
        let first = Register::ZERO.plus(self.free);
        self.free += count * register_count(width);
        self.end = self.end.max(self.free);
        Target { first, width }
    }

    /// Says where a node will be stored, so that it may be worked out there.
    pub(super) fn want(&mut self, node: NodeId, to: Target) {
        if self.uses.is_once((node, None)) && register_count(self.plan[node].width) == register_count(to.width) {
            self.wanted.insert(node, to);
        }
    }

    /// The registers to work a node out into.
    pub(super) fn target_of(&mut self, node: NodeId) -> Target {
        self.wanted.remove(&node).unwrap_or_else(|| self.take(1, self.plan[node].width))
    }

    /// Emits the instruction that works out a node.
    pub(super) fn computed(&mut self, node: NodeId, general: impl FnOnce(Target) -> General) -> Place {
        let to = self.target_of(node);
        self.emit(general(to));
        to.into()
    }

    pub(super) fn store(&mut self, to: Target, from: Place) {
        let instruction = match (to.width, from) {
            (Width::Fraction, from) => {
                for (position, term) in self.fraction(from).into_iter().enumerate() {
                    self.store(to.first.nth(position, Width::I128), Place::Integer(term));
                }
                return;
            }
            (_, Place::Integer(Operand::Narrow(first) | Operand::Wide(first))) if first == to.first => return,
            (Width::I128, Place::Integer(Operand::Wide(first))) => Instruction::Copy(to.first, first),
            (_, from) if from.needs_a_chain() => Instruction::Chain(to, Arc::new(self.chain(from))),
            (Width::I128, from) => {
                let sum = self.sum(from);
                Instruction::Widen(to.first, self.offset(sum))
            }
            (_, from) => {
                let sum = self.sum(from);
                return self.store_sum(to.first, sum);
            }
        };
        self.code.push(instruction);
    }

    /// The sum may read `to`, so only the last instruction sets that.
    fn store_sum(&mut self, to: Register, sum: Sum) {
        let (mut start, addends) = sum.into_parts();
        let (last, mut so_far) = (addends.len() - 1, None);
        for (position, addend) in addends.into_iter().enumerate() {
            let to = if position == last { to } else { *so_far.get_or_insert_with(|| self.take(1, Width::I64).first) };
            self.code.push(Instruction::Add(to, start, addend));
            start = to.into();
        }
    }

    pub(super) fn is_placed(&self, node: NodeId) -> bool {
        self.places.contains_key(&key(self.plan, node))
    }

    /// A value that is used several times is worked out now, unless that saves nothing.
    pub(super) fn set_place(&mut self, key: Key, place: Place) {
        let place =
            if place.is_short() || self.uses.is_once(key) { place } else { Place::Integer(self.operand(place)) };
        self.places.insert(key, place);
        self.placed.push(key);
    }

    /// Gives the parts of a node their places, and returns its own.
    pub(super) fn set_parts(&mut self, whole: NodeId, parts: impl IntoIterator<Item = Place>) -> Place {
        parts.into_iter().enumerate().for_each(|(position, part)| self.set_place((whole, Some(position)), part));
        Place::Several
    }

    /// For one use of a node that is at hand, or worked out.
    pub(super) fn place(&mut self, node: NodeId) -> Place {
        match self.plan[node].operation {
            Operation::Integer(number) => Place::Integer(Operand::Constant(number)),
            Operation::Flag(flag) => Place::Integer(Operand::Constant(flag.into())),
            Operation::Fraction(ratio) => {
                Place::Fraction([ratio.numerator(), ratio.denominator()].map(Operand::Constant))
            }
            Operation::Parameter(parameter) => Place::Integer(Operand::Narrow(self.layout.parameters[&parameter])),
            Operation::Variable(id, position) => self.variables[&id][position].into(),
            _ => {
                let place = self.places.get_mut(&key(self.plan, node)).expect("a node is worked out before its use");
                if place.is_short() { place.clone() } else { mem::replace(place, Place::Several) }
            }
        }
    }

    /// The value must fit 64 bits. So must that of an offset and of a register.
    pub(super) fn sum(&mut self, place: Place) -> Sum {
        match place {
            Place::Integer(operand) => operand.low_half().into(),
            Place::Sum(sum) => sum,
            Place::Chain(..) => self.operand(place).low_half().into(),
            Place::Checks(checks) => Sum::only_if(&checks, 1),
            Place::Fraction(_) | Place::Several => unreachable!("the plan wants an integer here"),
        }
    }

    pub(super) fn offset(&mut self, sum: Sum) -> Offset {
        sum.as_offset().unwrap_or_else(|| self.register(Place::Sum(sum)).into())
    }

    pub(super) fn register(&mut self, place: Place) -> Register {
        let sum = self.sum(place);
        if let Some(Offset { register, constant: 0 }) = sum.as_offset() {
            return register;
        }
        let to = self.take(1, Width::I64).first;
        self.store_sum(to, sum);
        to
    }

    pub(super) fn operand(&mut self, place: Place) -> Operand {
        match place {
            Place::Integer(operand) => operand,
            Place::Chain(_, width) => {
                let to = self.take(1, width);
                self.store(to, place);
                self.operand(to.into())
            }
            _ => Operand::Narrow(self.register(place)),
        }
    }

    /// An integer becomes a fraction over 1.
    pub(super) fn fraction(&mut self, place: Place) -> [Operand; 2] {
        if let Place::Fraction(terms) = place { terms } else { [self.operand(place), Operand::Constant(1)] }
    }

    /// Those that all pass if a flag is set.
    pub(super) fn checks(&mut self, place: Place) -> Vec<Check> {
        match place {
            Place::Checks(checks) => checks,
            Place::Integer(Operand::Constant(0)) => vec![Check::NEVER],
            Place::Integer(Operand::Constant(_)) => Vec::new(),
            _ => vec![Check::any(self.register(place), u64::MAX)],
        }
    }

    /// One use of a node, in one of the forms above.
    pub(super) fn using<T>(&mut self, node: NodeId, form: impl FnOnce(&mut Self, Place) -> T) -> T {
        let place = self.place(node);
        form(self, place)
    }
}

impl Place {
    fn needs_a_chain(&self) -> bool {
        match *self {
            Self::Integer(Operand::Constant(number)) => i64::try_from(number).is_err(),
            _ => matches!(self, Self::Chain(..)),
        }
    }

    fn is_short(&self) -> bool {
        match self {
            Self::Integer(_) | Self::Fraction(_) | Self::Several => true,
            Self::Sum(_) | Self::Chain(..) => false,
            Self::Checks(checks) => checks.len() <= 2,
        }
    }
}

impl From<Target> for Place {
    fn from(Target { first, width }: Target) -> Self {
        match width {
            Width::Flag | Width::I32 | Width::I64 | Width::Several => Self::Integer(Operand::Narrow(first)),
            Width::I128 => Self::Integer(Operand::Wide(first)),
            Width::Fraction => Self::Fraction([first, first.plus(2)].map(Operand::Wide)),
        }
    }
}
