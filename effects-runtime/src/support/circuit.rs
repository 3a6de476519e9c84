//! Works out plain sums for 64 targets at once, with no branch that depends on a target.
//!
//! A wire holds one bit for each target, so one `&` makes a test for all of them. Each fact is read
//! once, and each test is made once, however many of the chosen effects share it.

/// How many targets a wire holds.
pub const LANES: usize = 64;

/// Reads one column for each target: a word whose bits answer tests of one fact.
pub type ReadColumn<I> = fn(usize, I, &mut Column);

/// The conditions of a ruleset's rules, as gates. The wires are the taps, and then the gates.
///
/// A signal is twice a wire's position, plus one for the wire's opposite.
pub struct Circuit {
    /// Each is a column times 64, plus one of its bits. They are in rising order.
    pub taps: &'static [u32],
    /// Where each gate's inputs start, and then where the last one's end.
    pub gates: &'static [u32],
    /// A gate is on where all its inputs are. They are signals of earlier wires.
    pub inputs: &'static [u16],
    /// The same as `gates`, for each effect's terms. An effect that is not in the circuit has none.
    pub effects: &'static [u32],
    /// A signal, and what it adds to its effect. No sum can overflow.
    pub terms: &'static [(u16, i32)],
}

impl Circuit {
    #[inline]
    pub(super) fn terms_of(&self, effect: usize) -> &'static [(u16, i32)] {
        &self.terms[self.effects[effect] as usize..self.effects[effect + 1] as usize]
    }

    #[inline]
    fn inputs_of(&self, gate: usize) -> &'static [u16] {
        &self.inputs[self.gates[gate] as usize..self.gates[gate + 1] as usize]
    }
}

/// The part of a circuit that some effects need, with room for its `WIRES` wires.
pub(super) struct Board<const WIRES: usize> {
    circuit: &'static Circuit,
    /// The wires in use are the first `tap_count` and the rest up to `count`, in rising order.
    used: [u16; WIRES],
    tap_count: usize,
    count: usize,
    wires: [u64; WIRES],
}

impl<const WIRES: usize> Board<WIRES> {
    pub(super) fn new(circuit: &'static Circuit, effects: impl Iterator<Item = usize>) -> Self {
        let mut is_used = [false; WIRES];
        for &(signal, _) in effects.flat_map(|effect| circuit.terms_of(effect)) {
            is_used[usize::from(signal / 2)] = true;
        }
        let taps = circuit.taps.len();
        for wire in (taps..WIRES).rev() {
            if is_used[wire] {
                circuit.inputs_of(wire - taps).iter().for_each(|signal| is_used[usize::from(signal / 2)] = true);
            }
        }
        let mut board = Self { circuit, used: [0; WIRES], tap_count: 0, count: 0, wires: [0; WIRES] };
        for (wire, _) in (0..).zip(is_used).filter(|&(_, is_used)| is_used) {
            board.used[board.count] = wire;
            board.count += 1;
            board.tap_count += usize::from(usize::from(wire) < taps);
        }
        board
    }

    /// Sets the wires for at most [`LANES`] targets.
    pub(super) fn load<I: Clone>(&mut self, targets: &I, read: ReadColumn<I>) {
        let (mut column, mut last) = (Column([[0; LANES]; 8]), usize::MAX);
        for &wire in &self.used[..self.tap_count] {
            let tap = self.circuit.taps[usize::from(wire)] as usize;
            if tap / 64 != last {
                last = tap / 64;
                read(last, targets.clone(), &mut column);
            }
            self.wires[usize::from(wire)] = column.wire(tap % 64);
        }
        for &wire in &self.used[self.tap_count..self.count] {
            let inputs = self.circuit.inputs_of(usize::from(wire) - self.circuit.taps.len());
            self.wires[usize::from(wire)] = inputs.iter().fold(u64::MAX, |all, &signal| all & self.signal(signal));
        }
    }

    /// An effect's amount for each of the targets that were loaded.
    pub(super) fn add_up(&self, effect: usize, sums: &mut [i32; LANES]) {
        // Half of the sums fit in the vector registers.
        for (half, sums) in sums.as_chunks_mut::<32>().0.iter_mut().enumerate() {
            let mut totals = [0; 32];
            for &(signal, value) in self.circuit.terms_of(effect) {
                let lanes = self.signal(signal);
                if lanes == 0 {
                    continue;
                }
                let lanes = lanes >> (32 * half);
                for (totals, byte) in totals.as_chunks_mut::<8>().0.iter_mut().zip(lanes.to_le_bytes()) {
                    totals.iter_mut().zip(&SPREAD[usize::from(byte)]).for_each(|(sum, mask)| *sum += value & mask);
                }
            }
            *sums = totals;
        }
    }

    #[inline]
    fn signal(&self, signal: u16) -> u64 {
        self.wires[usize::from(signal / 2)] ^ u64::from(signal % 2).wrapping_neg()
    }
}

/// For each byte, its bits as masks.
static SPREAD: [[i32; 8]; 256] = {
    let (mut masks, mut cell) = ([[0; 8]; 256], 0);
    while cell < 256 * 8 {
        masks[cell / 8][cell % 8] = if (cell / 8) >> (cell % 8) & 1 == 0 { 0 } else { -1 };
        cell += 1;
    }
    masks
};

/// The bytes of one column, lowest first. Each has a cell for every target, in the order that suits `wire`.
pub struct Column([[u8; LANES]; 8]);

impl Column {
    /// Reads the bits of `TESTED` from each target. The optimiser can then drop the game's work on the others.
    #[inline]
    pub fn fill<const TESTED: u64, I: Iterator>(&mut self, targets: I, word: impl Fn(&I::Item) -> u64) {
        for (lane, target) in (0..LANES).zip(targets) {
            let word = (word(&target) & TESTED).to_le_bytes();
            for (byte, cells) in self.0.iter_mut().enumerate() {
                if TESTED.to_le_bytes()[byte] != 0 {
                    cells[lane % 8 * 8 + lane / 8] = word[byte];
                }
            }
        }
    }

    /// One bit of every target.
    #[inline]
    fn wire(&self, bit: usize) -> u64 {
        const LOWEST_BITS: u64 = u64::from_le_bytes([1; 8]);
        let words = (0..).zip(self.0[bit / 8].as_chunks().0);
        words.fold(0, |wire, (word, &bytes)| wire | (u64::from_le_bytes(bytes) >> (bit % 8) & LOWEST_BITS) << word)
    }
}
